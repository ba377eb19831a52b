//! Builds the libraries for Android and iOS, with the linkers of their own kits.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{add_rust_target, output};
use crate::extension::{Library, RELEASE_PROFILE};
use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{files, process};

/// The largest page of an Android phone, in bytes. A library that is aligned to less fails there.
pub const ANDROID_PAGE: u64 = 16384;
/// The oldest API level and the oldest iOS that Godot runs on.
const OLDEST_ANDROID: u32 = 24;
const OLDEST_IOS: &str = "14.0";

pub fn android(workspace: &Workspace, platform: Platform, addon: &Path) -> Result<()> {
    let mut cargo = cargo(workspace, platform);
    cargo.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", ndk_linker()?);
    cargo.arg(format!("-Clink-arg=-Wl,-z,max-page-size={ANDROID_PAGE}"));
    build(workspace, platform, cargo, addon)
}

pub fn ios(workspace: &Workspace, platform: Platform, addon: &Path) -> Result<()> {
    which::which("xcrun")
        .ok()
        .context("the library for iOS needs Xcode, and so a Mac")?;
    let mut cargo = cargo(workspace, platform);
    cargo.env("IPHONEOS_DEPLOYMENT_TARGET", OLDEST_IOS);
    // Godot's exporter renames the library as it wraps it in a framework.
    cargo.arg("-Clink-arg=-Wl,-headerpad_max_install_names");
    build(workspace, platform, cargo, addon)
}

fn ndk_linker() -> Result<PathBuf> {
    let ndk = env::var_os("ANDROID_NDK_HOME").filter(|it| !it.is_empty());
    let ndk = ndk.context("the library for Android needs the NDK: set ANDROID_NDK_HOME to it")?;
    let (host, suffix) = match env::consts::OS {
        "windows" => ("windows", ".cmd"),
        "macos" => ("darwin", ""),
        _ => ("linux", ""),
    };
    let linker = Path::new(&ndk).join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/aarch64-linux-android{OLDEST_ANDROID}-clang{suffix}"
    ));
    ensure!(
        linker.exists(),
        "ANDROID_NDK_HOME is no NDK: there is no {}",
        linker.display()
    );
    Ok(linker)
}

/// Further arguments go to rustc.
fn cargo(workspace: &Workspace, platform: Platform) -> Command {
    let mut cargo = workspace.cargo();
    cargo.args(["rustc", "--lib", "--package", "pintle"]);
    cargo.args(["--profile", RELEASE_PROFILE]);
    cargo.args(["--target", &platform.rust_target(), "--"]);
    cargo
}

fn build(
    workspace: &Workspace,
    platform: Platform,
    mut cargo: Command,
    addon: &Path,
) -> Result<()> {
    add_rust_target(workspace, &platform.rust_target())?;
    eprintln!("Building the library for {platform}");
    process::run_aside(&mut cargo)?;
    let place = addon.join(Library::Export.path(platform));
    files::update(&output(workspace, platform, RELEASE_PROFILE), &place)
}
