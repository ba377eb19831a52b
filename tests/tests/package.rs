//! Installs the release zip as a user would: into an empty project outside the checkout.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use pintle_tests::{Engine, Log, Project, TIMEOUT, capture};
use xtask::extension::Library;
use xtask::workspace::Workspace;
use xtask::{files, godot, package, project};
use zip::ZipArchive;

static ZIP: LazyLock<PathBuf> = LazyLock::new(|| {
    let workspace = Workspace::locate().unwrap();
    package::write(&workspace, &workspace.target.join("tmp")).unwrap()
});

fn open_zip() -> Result<ZipArchive<File>> {
    Ok(ZipArchive::new(File::open(&*ZIP)?)?)
}

/// A new, imported game that has the zip's contents, one hover ship and one template.
fn new_game() -> Result<Project> {
    let game = Project::empty(&godot::find()?)?;
    open_zip()?.extract(game.path())?;
    game.write("flight.gd", include_str!("../fixtures/package/flight.gd"))?;
    game.write(
        "flight.tscn",
        include_str!("../fixtures/package/flight.tscn"),
    )?;
    game.write(
        "ships/ship.xml",
        include_str!("../fixtures/package/ship.xml"),
    )?;
    game.write(
        "ships/wedge.obj",
        include_str!("../fixtures/templates/wedge.obj"),
    )?;
    game.set("application/run/main_scene", r#""res://flight.tscn""#)?;
    game.import()?.ensure_clean()?;
    Ok(game)
}

fn fly(mut game: Command, exported: bool) -> Result<()> {
    let log = capture(game.args(["--fixed-fps", "60"]), TIMEOUT)?;
    log.ensure_clean()?;
    assert!(
        (reading(&log, "speed ")? - 25.0).abs() < 0.05,
        "{}",
        log.text
    );
    assert!(reading(&log, "height ")?.abs() < 0.05, "{}", log.text);
    for source in ["res", "user"] {
        let speed = reading(&log, &format!("{source} template's speed "))?;
        let length = reading(&log, &format!("{source} model's length "))?;
        assert!(
            (speed - 15.0).abs() < 0.1 && (length - 4.0).abs() < 0.01,
            "{}",
            log.text
        );
    }
    assert!(
        log.text.contains(&format!("exported {exported}")),
        "{}",
        log.text
    );
    Ok(())
}

fn reading(log: &Log, name: &str) -> Result<f32> {
    let value = log.text.lines().find_map(|line| line.strip_prefix(name));
    Ok(value
        .with_context(|| format!("no {name}in:\n{}", log.text))?
        .parse()?)
}

#[test]
fn the_zip_holds_the_addon_and_the_demo_and_nothing_else() -> Result<()> {
    let mut zip = open_zip()?;
    for name in zip.file_names() {
        assert!(
            name.starts_with("addons/pintle/") || name.starts_with("demo/"),
            "{name}"
        );
    }
    let libraries = [Library::Editor.path(), Library::Export.path()];
    for name in [
        "README.md",
        "LICENSE",
        "docs/.gdignore",
        &libraries[0],
        &libraries[1],
    ] {
        zip.by_name(&format!("addons/pintle/{name}"))
            .with_context(|| name.to_owned())?;
    }
    let notice = std::io::read_to_string(zip.by_name("addons/pintle/THIRD_PARTY_LICENSES.md")?)?;
    for expected in [
        "| godot-core ",
        "MPL-2.0",
        "| glam ",
        "Permission is hereby granted",
    ] {
        assert!(notice.contains(expected), "{expected}");
    }
    assert!(
        !notice.contains("| clap "),
        "a crate that is not shipped is listed"
    );
    Ok(())
}

#[test]
fn a_ship_flies_and_the_demo_starts_in_a_project_that_has_only_the_zip() -> Result<()> {
    let game = new_game()?;
    for engine in Engine::ALL {
        game.set("physics/3d/physics_engine", engine.setting())?;
        fly(game.godot(), false)?;
    }
    let mut demo = game.godot();
    demo.args(["--quit-after", "10", "res://demo/menu/menu.tscn"]);
    capture(&mut demo, TIMEOUT)?.ensure_clean()
}

#[test]
fn an_editor_that_quits_at_once_after_its_first_start_does_not_crash() -> Result<()> {
    let game = Project::empty(&godot::find()?)?;
    open_zip()?.extract(game.path())?;
    std::fs::remove_dir_all(game.path().join("demo"))?;
    game.import()?.ensure_clean()
}

#[test]
#[cfg_attr(
    target_os = "macos",
    ignore = "the official macOS template needs both architectures' libraries"
)]
fn a_ship_flies_in_an_exported_game() -> Result<()> {
    let game = new_game()?;
    game.write("export_presets.cfg", &export_preset()?)?;
    for engine in Engine::ALL {
        game.set("physics/3d/physics_engine", engine.setting())?;
        let folder = game.path().with_file_name(engine.name());
        let program = folder.join(format!("my game{EXE_SUFFIX}"));
        files::make_folder(&folder)?;
        capture(
            game.godot()
                .args(["--export-release", "Game"])
                .arg(&program),
            TIMEOUT,
        )?
        .ensure_clean()?;

        let mut exported = Command::new(program);
        project::move_home(exported.arg("--headless"), &folder);
        fly(exported, true)?;
    }
    Ok(())
}

fn export_preset() -> Result<String> {
    let template = godot::find_release_template(&godot::find()?)?;
    let platform = if cfg!(windows) {
        "Windows Desktop"
    } else {
        "Linux"
    };
    let architecture = ARCH.replace("aarch64", "arm64");
    Ok(format!(
        r#"[preset.0]
name="Game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter="*.xml"
exclude_filter=""

[preset.0.options]
custom_template/release={template:?}
binary_format/architecture="{architecture}"
"#
    ))
}
