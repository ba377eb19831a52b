//! Debian's Godot package, unpacked into the user's cache with the libraries it needs.
//!
//! Debian's stable releases have no Godot 4.6, so apt is given a private state that knows only a
//! newer suite. It needs no root and changes nothing on the system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::guest::Emulator;
use crate::platform::{Platform, Processor, System};
use crate::{cache, files, process};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each of these packages holds a program of the same name.
const PROGRAMS: [&str; 2] = ["godot", "godot-template-release"];

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

/// The editor binary for `processor`, unpacked on first use. The release template lies beside it.
pub fn editor(processor: Processor) -> Result<PathBuf> {
    let mut name = format!("godot-debian-{SUITE}");
    if processor != Platform::host()?.1 {
        name = format!("{name}-{}", processor.tag());
    }
    let folder = cache::folder(&name)?;
    let root = folder.join("root");
    cache::fill_once(&folder, || {
        eprintln!("Unpacking Debian's Godot into {}", folder.display());
        let apt = folder.join("apt");
        for package in download(&apt, processor)? {
            process::run_aside(
                Command::new("dpkg-deb")
                    .arg("--extract")
                    .arg(package)
                    .arg(&root),
            )?;
        }
        fs::remove_dir_all(apt)?;
        relink(&root, processor)
    })?;
    Ok(root.join("usr/bin/godot"))
}

/// Downloads the packages and all that they depend on, keeping apt's state in `state`.
fn download(state: &Path, processor: Processor) -> Result<Vec<PathBuf>> {
    let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
    let mut query = Command::new("apt-get");
    let sources =
        process::stdout(query.args(["indextargets", "--no-release-info", "--format", format]))?;
    let mirror = mirror(&sources).context("apt's sources name no Debian mirror")?;

    files::write(
        &state.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;
    files::write(&state.join("status"), "")?;
    for folder in ["lists/partial", "archives/partial", "empty"] {
        files::make_folder(&state.join(folder))?;
    }
    process::run_aside(apt_get(state, processor).args(["update", "--error-on=any"]))?;
    let install = [
        "install",
        "--yes",
        "--download-only",
        "--no-install-recommends",
        "patchelf",
    ];
    process::run_aside(apt_get(state, processor).args(install).args(PROGRAMS))?;

    let archives = state.join("archives");
    let names = files::list(&archives)?.into_iter();
    let packages = names.filter(|name| name.extension().is_some_and(|kind| kind == "deb"));
    Ok(packages.map(|name| archives.join(name)).collect())
}

/// Picks Debian's main archive from lines of `URI release component`.
fn mirror(sources: &str) -> Option<&str> {
    let candidates = sources.lines().filter_map(|line| {
        let (uri, release) = line.strip_suffix(" main")?.split_once(' ')?;
        // Security updates, backports and most other vendors have a hyphen in the release's name.
        (!release.contains('-') && !uri.contains("security")).then_some(uri)
    });
    candidates.min_by_key(|uri| !uri.trim_end_matches('/').ends_with("/debian"))
}

fn apt_get(state: &Path, processor: Processor) -> Command {
    let mut apt = Command::new("apt-get");
    apt.arg("-qq");
    let architecture = match processor {
        Processor::X86_64 => "amd64",
        other => other.tag(),
    };
    for option in ["APT::Architecture", "APT::Architectures"] {
        apt.arg("-o").arg(format!("{option}={architecture}"));
    }
    for (option, path) in [
        ("Dir::Etc::SourceList", "sources.list"),
        ("Dir::Etc::SourceParts", "empty"),
        ("Dir::Etc::Preferences", "preferences"),
        ("Dir::Etc::PreferencesParts", "empty"),
        ("Dir::State::Lists", "lists"),
        ("Dir::State::status", "status"),
        ("Dir::Cache", ""),
    ] {
        apt.arg("-o")
            .arg(format!("{option}={}", state.join(path).display()));
    }
    // Run by root, apt would download as a user who cannot reach root's cache.
    for option in [
        "APT::Sandbox::User=root",
        "APT::Default-Release=",
        "Debug::NoLocking=true",
    ] {
        apt.args(["-o", option]);
    }
    apt
}

/// Points the programs at the newer C library unpacked beside them. Starting them through its
/// loader would not do: the editor starts games by its own path, and would start the loader.
fn relink(root: &Path, processor: Processor) -> Result<()> {
    let emulator = Emulator::find(Platform(System::Linux, processor))?;
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", processor.gnu_name()));
    let find = |prefix: &str| -> Result<PathBuf> {
        let names = files::list(&libraries)?;
        let name = names
            .iter()
            .find(|name| name.to_string_lossy().starts_with(prefix));
        Ok(libraries.join(name.with_context(|| format!("the packages hold no {prefix}"))?))
    };
    let loader = find("ld-linux")?;
    let patchelf = || {
        let mut command = emulator.command(&loader);
        command
            .arg("--library-path")
            .arg(&libraries)
            .arg(root.join("usr/bin/patchelf"));
        command
    };

    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in PROGRAMS {
        let mut patch = patchelf();
        patch.arg("--set-interpreter").arg(&loader);
        // Unlike RUNPATH, RPATH also serves the libraries that libraries load.
        patch.args(["--force-rpath", "--set-rpath", &search_path]);
        process::run_aside(patch.arg(root.join("usr/bin").join(program)))?;
    }
    // This library's own RUNPATH names a system folder, and switches the RPATH off.
    process::run_aside(
        patchelf()
            .arg("--remove-rpath")
            .arg(find("libpulse.so.0.")?),
    )
}

#[cfg(test)]
mod tests {
    use super::mirror;

    #[test]
    fn the_main_archive_is_picked_among_other_sources() {
        let sources = "\
            https://vendor.example/linux/debian/ bookworm stable\n\
            https://editor.example/repos/code/ stable main\n\
            http://mirror.example/debian-security/ bookworm-security main\n\
            http://backports.example/debian/ bookworm-backports main\n\
            http://mirror.example/debian/ bookworm main\n";
        assert_eq!(mirror(sources), Some("http://mirror.example/debian/"));
    }

    #[test]
    fn a_list_of_mirrors_will_do() {
        let list = "mirror+file:/etc/apt/mirrors/debian.list/";
        assert_eq!(mirror(&format!("{list} trixie main")), Some(list));
    }

    #[test]
    fn security_updates_alone_are_no_mirror() {
        assert_eq!(
            mirror("http://mirror.example/debian-security/ trixie-security main"),
            None
        );
    }
}
