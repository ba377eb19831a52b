//! Builds the released libraries of any platform on this machine.

mod desktop;
mod phones;
mod web;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::platform::{Platform, System};
use crate::process;
use crate::workspace::Workspace;
pub use desktop::OLDEST_GLIBC;
pub use phones::ANDROID_PAGE;

/// Builds the libraries of each of `platforms`, and copies them into the addon at `addon`.
pub fn install(workspace: &Workspace, platforms: &[Platform], addon: &Path) -> Result<()> {
    let mut desktops = Vec::new();
    // These need tools of the user's, so a missing one is told of before the long build.
    for &platform in platforms {
        match platform.0 {
            System::Web { threads } => web::install(workspace, platform, threads, addon)?,
            System::Android => phones::android(workspace, platform, addon)?,
            System::Ios => phones::ios(workspace, platform, addon)?,
            System::Linux | System::Windows | System::Macos => desktops.push(platform),
        }
    }
    match desktops.is_empty() {
        true => Ok(()),
        false => desktop::install(workspace, &desktops, addon),
    }
}

fn add_rust_target(workspace: &Workspace, target: &str) -> Result<()> {
    let folder = ask_rustc(workspace, &["target-libdir", "--target", target])?;
    add_to_rust(workspace, &folder, ["target", target])
}

fn ask_rustc(workspace: &Workspace, question: &[&str]) -> Result<PathBuf> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&workspace.root);
    let answer = process::stdout(rustc.arg("--print").args(question))?;
    Ok(answer.trim().into())
}

/// Has rustup add a target or a component, unless its `folder` is there.
fn add_to_rust(workspace: &Workspace, folder: &Path, [kind, name]: [&str; 2]) -> Result<()> {
    if folder.exists() {
        return Ok(());
    }
    eprintln!("Adding the Rust {kind} {name}");
    let mut rustup = Command::new("rustup");
    rustup.current_dir(&workspace.root);
    process::run_aside(rustup.args([kind, "add", name])).with_context(|| {
        format!(
            "Rust lacks the {kind} {name}. Install Rust with rustup (https://rustup.rs), \
            or add that {kind} in the way that you installed Rust"
        )
    })
}

/// Where Cargo leaves the library of `platform`.
fn output(workspace: &Workspace, platform: Platform, profile: &str) -> PathBuf {
    let folder = workspace.target.join(platform.rust_target());
    folder.join(profile).join(platform.0.library_file("pintle"))
}
