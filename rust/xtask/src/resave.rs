//! Has the editor save every scene, so that a user who opens and saves one changes nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::project::Project;
use crate::stage::Stage;
use crate::workspace::Workspace;
use crate::{files, process};

const TIMEOUT: Duration = Duration::from_secs(600);

/// Rewrites the checkout's scenes in the editor's own form.
pub fn run(workspace: &Workspace) -> Result<()> {
    let project = Stage::prepare(workspace)?.project()?;
    let checkout = workspace.godot_project();
    for file in changes(&project, &checkout)? {
        files::update(&project.path().join(&file), &checkout.join(&file))?;
        eprintln!("Wrote {}", file.display());
    }
    Ok(())
}

/// Opens, saves and reopens each scene of the addon and the demo in `project`, and lists the files
/// that then differ from those in `original`. Any error or warning from the editor fails.
pub fn changes(project: &Project, original: &Path) -> Result<Vec<PathBuf>> {
    let shipped = || -> Result<Vec<PathBuf>> {
        let mut files = files::list(&project.path())?;
        files.retain(|file| file.starts_with("addons") || file.starts_with("demo"));
        files.retain(|file| !crate::extension::is_library(file));
        Ok(files)
    };
    let scenes = shipped()?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|kind| kind == "tscn"))
        .map(|file| format!("res://{}", files::portable(&file)));

    project.write("resave.gd", include_str!("resave.gd"))?;
    let mut editor = project.editor("res://resave.gd")?;
    let log = process::capture(editor.args(scenes), TIMEOUT)?;
    log.ensure_clean()?;
    ensure!(
        log.text.contains("Saved every scene"),
        "the editor stopped early:\n{}",
        log.text
    );

    let mut files = shipped()?;
    files.retain(|file| {
        fs::read(project.path().join(file)).ok() != fs::read(original.join(file)).ok()
    });
    Ok(files)
}
