//! Runs the benchmarks in `tests/bench`, which print their own tables.

use std::process::Command;

use anyhow::Result;

use crate::extension::{self, Library};
use crate::platform::Platform;
use crate::project::{Project, move_home};
use crate::stage::Stage;
use crate::workspace::Workspace;
use crate::{export, godot, process};

/// Runs the cases whose names contain `filter`: times in a release export, or in the editor's binary
/// if asked, and then memory on a library that counts its allocations.
pub fn run(workspace: &Workspace, filter: &str, in_editor: bool) -> Result<()> {
    let project = Stage::prepare(workspace)?.project()?;
    let addon = project.path().join("addons/pintle");
    project.set("physics/3d/physics_engine", r#""Jolt Physics""#)?;
    project.set("physics/common/physics_interpolation", "false")?;
    project.set(
        "application/run/main_scene",
        r#""res://tests/bench/start.tscn""#,
    )?;
    project.set("application/run/flush_stdout_on_print", "true")?;
    let is_wanted = |name: &str| name.contains(filter) || filter.to_lowercase().starts_with(name);
    if filter != "memory" {
        let game = match in_editor {
            true => None,
            false => {
                extension::install(workspace, Library::Export, &addon)?;
                let target = (Platform::host()?, &*godot::find()?);
                let (log, game) =
                    export::release(&project, ("game", export::ALL_RESOURCES), target)?;
                log.ensure_success()?;
                Some(game)
            }
        };
        let start = || {
            game.as_ref()
                .map_or_else(|| project.godot(), |it| headless(it, &project))
        };
        run_script(start(), "speed", filter)?;
        for (script, title) in [("battles", "battle"), ("online", "online")] {
            if is_wanted(title) {
                run_script(start(), script, filter)?;
            }
        }
    }
    if is_wanted("memory") {
        extension::install(workspace, Library::Counted, &addon)?;
        run_script(project.godot(), "memory", filter)?;
    }
    Ok(())
}

fn headless(game: &std::path::Path, project: &Project) -> Command {
    let mut command = Command::new(game);
    move_home(
        command.arg("--headless"),
        &project.path().with_file_name("game"),
    );
    command
}

fn run_script(mut godot: Command, name: &str, filter: &str) -> Result<()> {
    process::run(godot.args(["--no-header", "--fixed-fps", "60", "--", name, filter]))
}
