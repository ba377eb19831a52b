//! Installs the release zip as a user would: into an empty project outside the checkout.
//!
//! The zip is built for this machine, unless `$PINTLE_ZIP` or `$PINTLE_PLATFORM` asks for a finished one.

use std::collections::BTreeSet;
use std::env;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use pintle_tests::{Engine, Log, Project, TIMEOUT, capture};
use xtask::extension::Library;
use xtask::guest::{Emulator, Guest};
use xtask::package::Libraries;
use xtask::platform::Platform;
use xtask::workspace::Workspace;
use xtask::{export, files, godot, package, project};
use zip::ZipArchive;

static ZIP: LazyLock<PathBuf> = LazyLock::new(|| {
    let workspace = Workspace::locate().unwrap();
    if env::var_os("PINTLE_ZIP").is_some() || Guest::platform().unwrap().is_some() {
        return package::existing(&workspace).unwrap();
    }
    let folder = workspace.target.join("tmp");
    let libraries = Libraries {
        this_machine: true,
        portable: Vec::new(),
    };
    package::write(&workspace, &libraries, &folder).unwrap()
});

fn guest() -> Result<Option<Guest>> {
    Guest::find(&Workspace::locate()?)
}

/// The platform that games are played on.
fn platform() -> Result<Platform> {
    Guest::platform()?.map_or_else(Platform::host, Ok)
}

fn open_zip() -> Result<ZipArchive<File>> {
    Ok(ZipArchive::new(File::open(&*ZIP)?)?)
}

/// A new, imported game that has the zip's contents, one hover ship and one template.
fn new_game() -> Result<Project> {
    let game = Project::empty(&godot::find()?)?.played_by(guest()?)?;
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

fn fly(game: &mut Command, exported: bool) -> Result<()> {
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
    for line in [
        &format!("exported {exported}"),
        "freed body is refused true",
    ] {
        assert!(log.text.contains(line), "{}", log.text);
    }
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
    let platform = platform()?;
    let libraries = Library::DESKTOP.map(|library| library.path(platform));
    for name in [
        "README.md",
        "CHANGELOG.md",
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
fn the_extension_file_names_the_libraries_that_a_release_builds() -> Result<()> {
    let text = files::read_text(&Workspace::locate()?.addon().join("pintle.gdextension"))?;
    let named: BTreeSet<_> = text
        .lines()
        .filter(|it| it.contains("bin/"))
        .map(str::to_owned)
        .collect();
    let mut built = BTreeSet::new();
    for platform @ Platform(system, processor) in Platform::all() {
        for library in Library::released(platform) {
            let tags = [system.tag(), library.tag(), processor.tag()].join(".");
            built.insert(format!("{tags} = {:?}", library.path(platform)));
        }
    }
    assert_eq!(named, built);
    Ok(())
}

#[test]
fn a_ship_flies_and_the_demo_starts_in_a_project_that_has_only_the_zip() -> Result<()> {
    let game = new_game()?;
    for engine in Engine::ALL {
        game.set("physics/3d/physics_engine", engine.setting())?;
        fly(&mut game.godot(), false)?;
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

/// A preset's ways to choose files, each with what it has ticked and its filter for other files.
const EXPORT_MODES: [(&str, &str, &str); 5] = [
    ("all_resources", "", ""),
    ("scenes", r#"export_files=["res://flight.tscn"]"#, "ships/*"),
    (
        "resources",
        r#"export_files=["res://flight.tscn"]"#,
        "ships/*",
    ),
    (
        "exclude",
        r#"export_files=["res://demo/menu/menu.tscn"]"#,
        "",
    ),
    ("customized", r#"customized_files={"res://": "keep"}"#, ""),
];

#[test]
#[cfg_attr(target_os = "macos", ignore = "it cannot start an app bundle")]
fn a_ship_flies_in_an_exported_game_whichever_way_its_files_are_chosen() -> Result<()> {
    let game = new_game()?;
    for (mode, ticked, included) in EXPORT_MODES {
        for engine in Engine::ALL {
            game.set("physics/3d/physics_engine", engine.setting())?;
            let name = format!("{mode} on {}", engine.name());
            let filters = format!("include_filter={included:?}\nexclude_filter=\"\"");
            let choice = format!("export_filter={mode:?}\n{ticked}\n{filters}");
            let (log, mut exported) = export(&game, &name, &choice)?;
            log.ensure_clean().context(name.clone())?;
            fly(exported.arg("--headless"), true).context(name)?;
        }
    }
    Ok(())
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "it cannot start an app bundle")]
fn an_exported_game_that_excludes_the_addon_is_warned_of() -> Result<()> {
    let choice =
        "export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"addons/*\"";
    let (log, _) = export(&new_game()?, "bare", choice)?;
    let advice = "stop excluding the folder addons/pintle";
    assert!(log.text.contains(advice), "{}", log.text);
    Ok(())
}

/// Exports `game` into the folder `name` beside it, with `choice` as the preset's choice of files.
/// Returns what the editor printed, and the command that starts the game.
fn export(game: &Project, name: &str, choice: &str) -> Result<(Log, Command)> {
    let platform = platform()?;
    let godot = match guest()? {
        Some(guest) => guest.godot,
        None => godot::find()?,
    };
    let (log, program) = export::release(game, (name, choice), (platform, &godot))?;
    let folder = game.path().with_file_name(name);
    let mut exported = Emulator::find(platform)?.command(&program);
    project::move_home(&mut exported, &folder);
    Ok((log, exported))
}
