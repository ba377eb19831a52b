//! Keeps the listing of the public API, which a suite holds every later version to.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::stage::Stage;
use crate::workspace::Workspace;
use crate::{files, process};

/// Adds what Godot now reports to the listing. Nothing is ever taken out.
pub fn record(workspace: &Workspace) -> Result<()> {
    let project = Stage::prepare(workspace)?.project()?;
    project.set("debug/gdscript/warnings/enable", "false")?;
    let mut godot = project.godot();
    godot.args([
        "--no-header",
        "--script",
        "res://tests/support/print_api.gd",
    ]);
    let current = process::stdout(&mut godot)?;

    let path = workspace.root.join("tests/fixtures/api.txt");
    let recorded = files::read_text(&path)?;
    let lines: BTreeSet<_> = recorded.lines().chain(current.lines()).collect();
    files::write(&path, Vec::from_iter(lines).join("\n") + "\n")
}
