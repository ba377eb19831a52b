//! The release zip, laid out for Godot's Asset Library.

mod inspect;
mod licences;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::extension::{self, Library};
use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{cross, files};
use inspect::Headers;

const FILE_NAME: &str = concat!("pintle-", env!("CARGO_PKG_VERSION"), ".zip");
/// The files at the top of the checkout that go into the addon.
const PAPERS: &[&str] = &["README.md", "CHANGELOG.md", "LICENSE"];

/// Which libraries a zip holds.
#[derive(Clone, Copy)]
pub enum Libraries<'a> {
    /// This machine's, from its own linker. They may need what only this machine has.
    ThisMachine,
    /// Those of some platforms, fit to release.
    Portable(&'a [Platform]),
}

/// The zip that was written earlier: `$PINTLE_ZIP`, else the one in `dist`.
pub fn existing(workspace: &Workspace) -> Result<PathBuf> {
    let chosen = workspace.path_from("PINTLE_ZIP")?;
    let path = chosen.unwrap_or_else(|| workspace.dist().join(FILE_NAME));
    ensure!(
        path.exists(),
        "there is no {}; run `cargo xtask package --all`",
        path.display()
    );
    Ok(path)
}

/// Writes `pintle-<version>.zip` into `folder`, and returns its path.
///
/// It holds `addons/pintle` and `demo`, and nothing that could replace a file of the user's.
pub fn write(workspace: &Workspace, libraries: Libraries, folder: &Path) -> Result<PathBuf> {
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

fn add_libraries(workspace: &Workspace, libraries: Libraries, addon: &Path) -> Result<()> {
    let platforms = match libraries {
        Libraries::ThisMachine => {
            for library in Library::RELEASED {
                extension::install(workspace, library, addon)?;
            }
            &[Platform::host()?]
        }
        Libraries::Portable(platforms) => {
            cross::install(workspace, platforms, addon)?;
            platforms
        }
    };
    for &platform in platforms {
        for path in Library::RELEASED.map(|library| library.path(platform)) {
            check(&addon.join(&path), platform, libraries)
                .with_context(|| format!("{path} is not fit for the zip"))?;
            eprintln!("Checked {path}");
        }
    }
    Ok(())
}

fn check(library: &Path, platform: Platform, libraries: Libraries) -> Result<()> {
    let headers = Headers::read(&files::read(library)?)?;
    headers.ensure_for(platform)?;
    match libraries {
        Libraries::ThisMachine => Ok(()),
        Libraries::Portable(_) => headers.ensure_portable(),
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
