//! The release zip, laid out for Godot's Asset Library.

mod inspect;
mod licences;
mod wasm;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::extension::{self, Library};
use crate::platform::{Platform, System};
use crate::workspace::Workspace;
use crate::{cross, files};
use inspect::Headers;

const FILE_NAME: &str = concat!("pintle-", env!("CARGO_PKG_VERSION"), ".zip");
/// The files at the top of the checkout that go into the addon.
const PAPERS: &[&str] = &["README.md", "CHANGELOG.md", "LICENSE"];

/// Which libraries a zip holds.
pub struct Libraries {
    /// This machine's, from its own linker. They may need what only this machine has.
    pub this_machine: bool,
    /// Those of some platforms, fit to release.
    pub portable: Vec<Platform>,
}

/// The zip that was written earlier: `$PINTLE_ZIP`, else the one in `dist`.
pub fn existing(workspace: &Workspace) -> Result<PathBuf> {
    let chosen = workspace.path_from("PINTLE_ZIP")?;
    let path = chosen.unwrap_or_else(|| workspace.dist().join(FILE_NAME));
    ensure!(
        path.exists(),
        "there is no {}; run `cargo xtask package`",
        path.display()
    );
    Ok(path)
}

/// Copies the libraries of `platform` from that zip into the addon at `addon`.
pub fn unpack_libraries(workspace: &Workspace, platform: Platform, addon: &Path) -> Result<()> {
    let path = existing(workspace)?;
    let mut zip = ZipArchive::new(File::open(&path)?)
        .with_context(|| format!("cannot read {}", path.display()))?;
    for library in Library::released(platform) {
        let (library, mut bytes) = (library.path(platform), Vec::new());
        zip.by_name(&format!("addons/pintle/{library}"))
            .with_context(|| {
                let zip = path.display();
                format!("{zip} has no {library}; run `cargo xtask package --platform {platform}`")
            })?
            .read_to_end(&mut bytes)?;
        files::write(&addon.join(library), bytes)?;
    }
    Ok(())
}

/// Writes `pintle-<version>.zip` into `folder`, and returns its path.
///
/// It holds `addons/pintle` and `demo`, and nothing that could replace a file of the user's.
pub fn write(workspace: &Workspace, libraries: &Libraries, folder: &Path) -> Result<PathBuf> {
    let contents = TempDir::new()?;
    assemble(workspace, contents.path())?;
    add_libraries(workspace, libraries, &contents.path().join("addons/pintle"))?;
    let path = folder.join(FILE_NAME);
    files::make_folder(folder)?;
    compress(contents.path(), &path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

fn assemble(workspace: &Workspace, contents: &Path) -> Result<()> {
    let project = workspace.godot_project();
    for file in files::list(&project)? {
        let ships = file.starts_with("addons/pintle") || file.starts_with("demo");
        if ships && !extension::is_library(&file) {
            files::update(&project.join(&file), &contents.join(&file))?;
        }
    }

    let addon = contents.join("addons/pintle");
    for name in PAPERS {
        files::update(&workspace.root.join(name), &addon.join(name))?;
    }
    // The README links to the manual. Godot is told not to import its pictures.
    files::copy_folder(&workspace.root.join("docs"), &addon.join("docs"))?;
    files::write(&addon.join("docs/.gdignore"), "")?;
    files::write(
        &addon.join("THIRD_PARTY_LICENSES.md"),
        licences::notice(workspace)?,
    )
}

fn add_libraries(workspace: &Workspace, libraries: &Libraries, addon: &Path) -> Result<()> {
    cross::install(workspace, &libraries.portable, addon)?;
    let mut platforms = libraries.portable.clone();
    if libraries.this_machine {
        for library in Library::DESKTOP {
            extension::install(workspace, library, addon)?;
        }
        platforms.push(Platform::host()?);
    }
    for platform in platforms {
        for library in Library::released(platform) {
            let (path, portable) = (
                library.path(platform),
                libraries.portable.contains(&platform),
            );
            check(&files::read(&addon.join(&path))?, platform, portable)
                .with_context(|| format!("{path} is not fit for the zip"))?;
            eprintln!("Checked {path}");
        }
    }
    Ok(())
}

fn check(library: &[u8], platform: Platform, portable: bool) -> Result<()> {
    if let System::Web { threads } = platform.0 {
        return wasm::ensure_loadable(library, threads);
    }
    let headers = Headers::read(library)?;
    headers.ensure_for(platform)?;
    match portable {
        true => headers.ensure_portable(),
        false => Ok(()),
    }
}

fn compress(contents: &Path, path: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(path)?);
    for file in files::list_with_hidden(contents)? {
        zip.start_file(files::portable(&file), SimpleFileOptions::default())?;
        zip.write_all(&files::read(&contents.join(file))?)?;
    }
    zip.finish()?;
    Ok(())
}
