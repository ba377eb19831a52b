//! Finds a Godot editor binary, or fetches one.

mod debian;
mod download;
mod official;
mod version;

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::platform::{Platform, System};
use version::Version;

const ADVICE: &str = "Install Godot 4.6 or later from https://godotengine.org/download, \
    then put it on PATH as `godot` or set GODOT to its path";
const NO_TEMPLATE: &str = "no release export template: install the templates from the editor's \
    Editor menu, or set GODOT_TEMPLATE to the path of one";

/// The path of a Godot that can load the extension: `$GODOT`, else one on `PATH`, else Debian's
/// package or the official release, unpacked into the user's cache.
pub fn find() -> Result<PathBuf> {
    let found = if let Some(name) = env::var_os("GODOT").filter(|name| !name.is_empty()) {
        named(&name).with_context(|| format!("GODOT is set to {}", name.display()))
    } else if let Some(godot) = on_path() {
        Ok(godot)
    } else if debian::is_this_system() {
        debian::editor(Platform::host()?.1).context("cannot unpack Debian's Godot package")
    } else {
        official::editor().context("cannot fetch the official Godot release")
    };
    found.map_err(|error| anyhow::anyhow!("{error:#}\n{ADVICE}."))
}

/// A Godot that is built for `platform`, which need not be this machine's.
pub fn find_for(platform: Platform) -> Result<PathBuf> {
    if platform == Platform::host()? {
        return find();
    }
    ensure!(
        platform.0 == System::Linux && debian::is_this_system(),
        "set PINTLE_PLATFORM_GODOT to the path of a Godot for {platform}"
    );
    debian::editor(platform.1).context("cannot unpack Debian's Godot package")
}

/// The release export template that goes with the editor binary `godot`: `$GODOT_TEMPLATE`, else
/// the one that Debian puts beside the editor, else the official one.
pub fn find_release_template(godot: &Path) -> Result<PathBuf> {
    if let Some(path) = chosen_template() {
        return path;
    }
    let beside = godot.with_file_name(format!("godot-template-release{EXE_SUFFIX}"));
    if beside.exists() {
        return Ok(beside);
    }
    official::release_template(&Version::of(godot)?).context(NO_TEMPLATE)
}

/// The web template with extension support that goes with the editor binary `godot`:
/// `$GODOT_TEMPLATE`, else the official one.
pub fn find_web_template(godot: &Path, threads: bool) -> Result<PathBuf> {
    let name = match threads {
        true => "web_dlink_release.zip",
        false => "web_dlink_nothreads_release.zip",
    };
    let official = || official::template(&Version::of(godot)?, name).context(NO_TEMPLATE);
    chosen_template().unwrap_or_else(official)
}

fn chosen_template() -> Option<Result<PathBuf>> {
    let path = env::var_os("GODOT_TEMPLATE").filter(|path| !path.is_empty())?;
    Some(std::path::absolute(path).map_err(Into::into))
}

fn named(name: &OsStr) -> Result<PathBuf> {
    let godot = which::which(name)
        .ok()
        .context("there is no such program")?;
    let version = Version::of(&godot)?;
    ensure!(version.is_supported(), "Godot {version} is too old");
    Ok(godot)
}

fn on_path() -> Option<PathBuf> {
    ["godot", "godot4"]
        .into_iter()
        .filter_map(|name| which::which_all(name).ok())
        .flatten()
        .find(|godot| Version::of(godot).is_ok_and(|version| version.is_supported()))
}
