//! Where things are in the checkout, and how to call Cargo there.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;

/// The checkout that holds the current directory.
pub struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// Cargo's build folder.
    pub target: PathBuf,
}

impl Workspace {
    /// Asks Cargo, so that `CARGO_TARGET_DIR` and a moved checkout are honoured.
    pub fn locate() -> Result<Self> {
        let text = process::stdout(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
        let metadata: Value = serde_json::from_str(&text)?;
        let path = |key: &str| {
            let path = metadata[key].as_str().map(PathBuf::from);
            path.with_context(|| format!("`cargo metadata` gave no {key}"))
        };
        Ok(Self {
            root: path("workspace_root")?,
            target: path("target_directory")?,
        })
    }

    /// The demo project.
    pub fn godot_project(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// The addon inside the demo project.
    pub fn addon(&self) -> PathBuf {
        self.godot_project().join("addons/pintle")
    }

    /// Where imports keep the editor's settings and caches, away from the user's own.
    pub fn godot_home(&self) -> PathBuf {
        self.target.join("godot/home")
    }

    /// A Cargo command that runs at the top of the checkout.
    pub fn cargo(&self) -> Command {
        let mut command = cargo();
        command.current_dir(&self.root);
        command
    }
}

fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // The outer Cargo describes this crate in these. Some build scripts watch them, and would rerun.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}
