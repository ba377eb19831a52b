//! Builds the extension's libraries and puts them where `pintle.gdextension` expects them.

use std::path::Path;

use anyhow::Result;

use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{files, process};

/// Cargo's profile with link-time optimisation.
pub const RELEASE_PROFILE: &str = "dist";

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
    /// Those that the zip holds for a platform that the editor runs on.
    pub const DESKTOP: [Self; 2] = [Self::Editor, Self::Export];

    /// Those that the zip holds for `platform`.
    pub fn released(platform: Platform) -> &'static [Self] {
        match Platform::DESKTOP.contains(&platform) {
            true => &Self::DESKTOP,
            false => &[Self::Export],
        }
    }

    /// The library's path inside the addon.
    pub fn path(self, Platform(system, processor): Platform) -> String {
        let name = ["pintle", system.tag(), self.tag(), processor.tag()].join(".");
        format!("bin/{}", system.library_file(&name))
    }

    /// The feature tag of the builds of Godot that load it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Editor | Self::Counted => "editor",
            Self::Export => "template",
        }
    }

    /// The features of the `pintle` crate.
    pub fn features(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Export => "",
            Self::Counted => "editor,count-heap",
        }
    }
}

/// Whether `file`, a path from `res://`, is a built library.
pub fn is_library(file: &Path) -> bool {
    file.starts_with("addons/pintle/bin")
}

/// Builds `library` for this machine and copies it into the addon at `addon`.
pub fn install(workspace: &Workspace, library: Library, addon: &Path) -> Result<()> {
    let host = Platform::host()?;
    let profile = match library {
        // Rebuilt after every edit, so it must link quickly.
        Library::Editor | Library::Counted => "release",
        Library::Export => RELEASE_PROFILE,
    };
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--package", "pintle", "--profile", profile]);
    process::run(cargo.args(["--features", library.features()]))?;
    let folder = workspace.target.join(profile);
    let built = folder.join(host.0.library_file("pintle"));
    files::update(&built, &addon.join(library.path(host)))
}
