//! Finds a Godot editor binary.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The path of a Godot that can load the extension.
pub fn find() -> Result<PathBuf> {
    let name = env::var_os("GODOT").context("set GODOT to the path of Godot 4.6 or later")?;
    which::which(&name).with_context(|| format!("GODOT is {}, which is no program", name.display()))
}
