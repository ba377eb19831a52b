//! The scenes that ship survive a visit to the editor.

use anyhow::{Result, ensure};
use pintle_tests::{Engine, project};
use xtask::resave;
use xtask::workspace::Workspace;

#[test]
fn opening_and_saving_every_scene_changes_no_file() -> Result<()> {
    let checkout = Workspace::locate()?.godot_project();
    let changed = resave::changes(&project(Engine::Jolt)?, &checkout)?;
    ensure!(
        changed.is_empty(),
        "the editor changed {changed:#?}\nAfter editing a scene by hand, run `cargo xtask resave`."
    );
    Ok(())
}
