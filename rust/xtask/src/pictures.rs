//! Takes the manual's pictures from the demo and the editor.

use std::process::Command;

use anyhow::Result;

use crate::stage::Stage;
use crate::workspace::Workspace;
use crate::{files, godot, process};

/// Plays the scenes whose names contain `filter`, and writes a picture of each. It needs a display.
pub fn take(workspace: &Workspace, filter: &str) -> Result<()> {
    let project = Stage::prepare(workspace)?.project()?;
    let folder = workspace.root.join("docs/pictures");
    files::make_folder(&folder)?;
    let mut godot = Command::new(godot::find()?);
    godot.arg("--path").arg(project.path());
    godot.args([
        "--audio-driver",
        "Dummy",
        "--fixed-fps",
        "60",
        "--resolution",
        "1152x648",
    ]);
    godot.args(["--script", "res://tests/pictures/take.gd", "--"]);
    process::run(godot.arg(&folder).arg(filter))?;
    if "editor".contains(filter) {
        let mut editor = project.visible_editor("res://tests/pictures/editor.gd")?;
        process::run(editor.arg(folder))?;
    }
    Ok(())
}
