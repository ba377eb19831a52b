//! Builds the libraries for Linux, Windows and macOS, with zig as the linker.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{add_rust_target, output};
use crate::extension::{Library, RELEASE_PROFILE};
use crate::platform::{Platform, System};
use crate::workspace::Workspace;
use crate::{files, process, python};

/// The oldest glibc that Godot's own Linux builds run on.
pub const OLDEST_GLIBC: (u32, u32) = (2, 28);
/// The first macOS for both processors. Left to itself, zig asks for a recent one.
const OLDEST_MACOS: &str = "11.0";
const TOOLS: [(&str, &str); 2] = [("cargo-zigbuild", "0.24.1"), ("ziglang", "0.17.1")];

/// Builds both libraries of each of `platforms`, and copies them into the addon at `addon`.
pub fn install(workspace: &Workspace, platforms: &[Platform], addon: &Path) -> Result<()> {
    for platform in platforms {
        add_rust_target(workspace, &platform.rust_target())?;
    }
    let tools = python::tools(&TOOLS)?;
    let names: Vec<_> = platforms.iter().map(Platform::to_string).collect();
    for (step, library) in (1..).zip(Library::DESKTOP) {
        let (tag, names) = (library.tag(), names.join(", "));
        eprintln!("[{step}/2] Building the {tag} library for {names}");
        // One call for all lets Cargo keep every core busy.
        let mut cargo = zigbuild(workspace, &tools);
        cargo.args(["--package", "pintle", "--profile", RELEASE_PROFILE]);
        cargo.args(["--features", library.features()]);
        cargo.args(platforms.iter().map(|&platform| target_option(platform)));
        process::run_aside(&mut cargo)?;
        for &platform in platforms {
            let place = addon.join(library.path(platform));
            files::update(&output(workspace, platform, RELEASE_PROFILE), &place)?;
        }
    }
    Ok(())
}

fn zigbuild(workspace: &Workspace, tools: &Path) -> Command {
    let program = |name: &str| tools.join(format!("{name}{EXE_SUFFIX}"));
    let mut cargo = workspace.cargo_plugin(&program("cargo-zigbuild"));
    cargo.arg("zigbuild");
    cargo.env("CARGO_ZIGBUILD_PYTHON_PATH", program("python"));
    // Their caches go when the tools do.
    let cache = tools.with_file_name("cache");
    cargo.env("CARGO_ZIGBUILD_CACHE_DIR", &cache);
    cargo.env("ZIG_GLOBAL_CACHE_DIR", &cache);
    cargo.env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS);
    cargo
}

fn target_option(platform: Platform) -> String {
    let option = format!("--target={}", platform.rust_target());
    match (platform.0, OLDEST_GLIBC) {
        (System::Linux, (major, minor)) => format!("{option}.{major}.{minor}"),
        _ => option,
    }
}
