//! Where things are in the checkout, and how to call Cargo there.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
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

    /// Where the zip is written.
    pub fn dist(&self) -> PathBuf {
        self.root.join("dist")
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

    /// Like [`Self::cargo`], for a `program` that calls Cargo in its turn.
    pub fn cargo_plugin(&self, program: &Path) -> Command {
        let mut command = outside_this_crate(Command::new(program));
        command.current_dir(&self.root);
        command
    }

    /// The file that the environment's `variable` names, from the top of the checkout, if it is set.
    pub fn path_from(&self, variable: &str) -> Result<Option<PathBuf>> {
        let Some(path) = env::var_os(variable).filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let path = self.root.join(path);
        ensure!(
            path.is_file(),
            "{variable} names {}, which is not a file",
            path.display()
        );
        Ok(Some(path))
    }
}

fn cargo() -> Command {
    outside_this_crate(Command::new(env::var_os("CARGO").unwrap_or("cargo".into())))
}

fn outside_this_crate(mut command: Command) -> Command {
    // The outer Cargo describes this crate in these. Some build scripts watch them, and would rerun.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}
