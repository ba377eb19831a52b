//! The pinned official release of Godot.

use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::download;
use super::version::Version;
use crate::cache;

const RELEASE: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot-builds/releases/download";

// The checksums are from `releases/godot-4.6.3-stable.json` in godotengine/godot-builds.
const TEMPLATES_SHA512: &str = "da606b61c10157844f8300172df374472665f95015495cb1a7cd132c40ede404faa96cc1016a4b9662db9909ddea69632c4948b2cd11163438dad4808881fb68";

/// One platform's files. A `*` stands for `Godot_v` and the release.
struct Build {
    archive: &'static str,
    sha512: &'static str,
    editor: &'static str,
    release_template: &'static str,
}

fn build() -> Result<Build> {
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => Build {
            archive: "*_linux.x86_64.zip",
            sha512: "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823eba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
            editor: "*_linux.x86_64",
            release_template: "linux_release.x86_64",
        },
        ("linux", "aarch64") => Build {
            archive: "*_linux.arm64.zip",
            sha512: "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda46e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
            editor: "*_linux.arm64",
            release_template: "linux_release.arm64",
        },
        ("windows", "x86_64") => Build {
            archive: "*_win64.exe.zip",
            sha512: "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
            editor: "*_win64_console.exe",
            release_template: "windows_release_x86_64.exe",
        },
        ("windows", "aarch64") => Build {
            archive: "*_windows_arm64.exe.zip",
            sha512: "927f182b0a722e6fa80f70262c89862adedcd539c9700a5526749a30a6bcec0b979d0d9faa0fed9d8b4362dc8b4ee0e3b0ddc708995906705ea004062bc7d294",
            editor: "*_windows_arm64_console.exe",
            release_template: "windows_release_arm64.exe",
        },
        ("macos", _) => Build {
            archive: "*_macos.universal.zip",
            sha512: "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b65787c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
            editor: "Godot.app/Contents/MacOS/Godot",
            release_template: "macos.zip",
        },
        _ => bail!("it has no build for {OS} on {ARCH}"),
    })
}

/// The editor binary, downloaded on first use.
pub fn editor() -> Result<PathBuf> {
    let build = build()?;
    let folder = cache::folder(&format!("godot-{RELEASE}"))?;
    unpack_once(&url(build.archive), build.sha512, &folder)?;
    Ok(folder.join(expand(build.editor)))
}

/// This machine's release template, as [`template`] finds it.
pub fn release_template(version: &Version) -> Result<PathBuf> {
    template(version, build()?.release_template)
}

/// The template of this `name` that the editor has installed for `version`, else a downloaded one.
pub fn template(version: &Version, name: &str) -> Result<PathBuf> {
    let data = dirs::data_dir().context("this user has no data folder")?;
    let data = data.join(if OS == "linux" { "godot" } else { "Godot" });
    let installed = data.join(format!("export_templates/{version}/{name}"));
    if installed.exists() {
        return Ok(installed);
    }
    ensure!(
        version.to_string() == RELEASE.replace('-', "."),
        "{} is missing",
        installed.display()
    );

    let folder = cache::folder(&format!("godot-{RELEASE}-{name}"))?;
    cache::fill_once(&folder, || {
        let mut archive = download::zip(&url("*_export_templates.tpz"), TEMPLATES_SHA512)?;
        let mut template = archive.by_name(&format!("templates/{name}"))?;
        io::copy(&mut template, &mut File::create(folder.join(name))?)?;
        Ok(())
    })?;
    Ok(folder.join(name))
}

fn unpack_once(url: &str, sha512: &str, folder: &Path) -> Result<()> {
    cache::fill_once(folder, || Ok(download::zip(url, sha512)?.extract(folder)?))
}

fn url(file: &str) -> String {
    format!("{RELEASES_URL}/{RELEASE}/{}", expand(file))
}

fn expand(name: &str) -> String {
    name.replace('*', &format!("Godot_v{RELEASE}"))
}

#[cfg(test)]
mod tests;
