//! Builds the extension's libraries and puts them where `pintle.gdextension` expects them.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::Path;

use anyhow::Result;

use crate::workspace::Workspace;
use crate::{files, process};

/// The builds of the extension. All are optimised.
#[derive(Clone, Copy)]
pub enum Library {
    /// For the editor and the games that it starts. Holds the F1 help.
    Editor,
    /// For exported games.
    Export,
    /// The editor library with its heap counted, for the benchmark.
    Counted,
}

impl Library {
    /// The library's path inside the addon, on this platform.
    pub fn path(self) -> String {
        let feature_tag = match self {
            Self::Editor | Self::Counted => "editor",
            Self::Export => "template",
        };
        let architecture = if ARCH == "aarch64" { "arm64" } else { ARCH };
        format!("bin/{DLL_PREFIX}pintle.{OS}.{feature_tag}.{architecture}{DLL_SUFFIX}")
    }
}

/// Whether `file`, a path from `res://`, is a built library.
pub fn is_library(file: &Path) -> bool {
    file.starts_with("addons/pintle/bin")
}

/// Builds `library` and copies it into the addon at `addon`.
pub fn install(workspace: &Workspace, library: Library, addon: &Path) -> Result<()> {
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--release", "--package", "pintle"]);
    let target = match library {
        Library::Editor => {
            cargo.args(["--features", "editor"]);
            workspace.target.clone()
        }
        Library::Counted => {
            cargo.args(["--features", "editor,count-heap"]);
            workspace.target.clone()
        }
        // Cargo gives both builds one file name, so in one folder each would evict the other.
        Library::Export => workspace.target.join("export"),
    };
    process::run(cargo.arg("--target-dir").arg(&target))?;
    let built = target.join(format!("release/{DLL_PREFIX}pintle{DLL_SUFFIX}"));
    files::update(&built, &addon.join(library.path()))
}
