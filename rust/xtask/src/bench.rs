//! Runs the benchmarks in `tests/bench`, which print their own tables.

use anyhow::Result;

use crate::extension::{self, Library};
use crate::process;
use crate::project::Project;
use crate::stage::Stage;
use crate::workspace::Workspace;

/// Runs the cases whose names contain `filter`: times on the editor library, then memory on
/// one that counts its allocations.
pub fn run(workspace: &Workspace, filter: &str) -> Result<()> {
    let project = Stage::prepare(workspace)?.project()?;
    project.set("physics/3d/physics_engine", r#""Jolt Physics""#)?;
    project.set("physics/common/physics_interpolation", "false")?;
    run_script(&project, "speed", filter)?;
    if "online".contains(filter) {
        run_script(&project, "online", filter)?;
    }
    if "memory".contains(filter) {
        extension::install(
            workspace,
            Library::Counted,
            &project.path().join("addons/pintle"),
        )?;
        run_script(&project, "memory", filter)?;
    }
    Ok(())
}

fn run_script(project: &Project, name: &str, filter: &str) -> Result<()> {
    let script = format!("res://tests/bench/{name}.gd");
    process::run(project.godot().args([
        "--no-header",
        "--fixed-fps",
        "60",
        "--script",
        &script,
        "--",
        filter,
    ]))
}
