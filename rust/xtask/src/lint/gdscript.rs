//! Checks on GDScript.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::project::Project;
use crate::workspace::Workspace;
use crate::{files, process, python};

/// Runs gdformat and gdlint on every script.
pub fn check_style(workspace: &Workspace) -> Result<()> {
    let tools = python::tools(&[("gdtoolkit", "4.5.0")])?;
    let run = |tool: &str, options: &[&str]| {
        let mut command = Command::new(tools.join(tool));
        command.current_dir(&workspace.root);
        process::run(
            command
                .args(options)
                .args(["godot_project", "rust", "tests"]),
        )
    };
    let format = run("gdformat", &["--check"]);
    format.and(run("gdlint", &[]))
}

/// Has Godot load the addon's and the demo's scripts and scenes, with untyped declarations as errors.
pub fn check_types(project: &Project) -> Result<()> {
    project.set("debug/gdscript/warnings/enable", "true")?;
    project.set("debug/gdscript/warnings/untyped_declaration", "2")?;
    // By default Godot leaves `res://addons` unchecked.
    project.set(
        "debug/gdscript/warnings/directory_rules",
        r#"{"res://addons": 1}"#,
    )?;
    project.write("load_scripts.gd", include_str!("load_scripts.gd"))?;

    let scripts: Vec<_> = files::list(&project.path())?
        .iter()
        .filter(|file| file.starts_with("addons") || file.starts_with("demo"))
        .filter(|file| {
            file.extension()
                .is_some_and(|kind| kind == "gd" || kind == "tscn")
        })
        .map(|file| format!("res://{}", files::portable(file)))
        .collect();
    let mut godot = project.godot();
    godot
        .args(["--script", "res://load_scripts.gd", "--"])
        .args(&scripts);
    let log = process::capture(&mut godot, Duration::from_secs(120))?;
    log.ensure_clean().context("Godot's checker found faults")?;
    ensure!(
        log.text.contains("Loaded every script"),
        "Godot's checker stopped early:\n{}",
        log.text
    );
    eprintln!(
        "Godot's checker passed {} scripts and scenes",
        scripts.len()
    );
    Ok(())
}
