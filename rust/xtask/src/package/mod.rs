//! The release zip, laid out for Godot's Asset Library.

mod licences;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::extension::{self, Library};
use crate::files;
use crate::workspace::Workspace;

/// Writes `pintle-<version>.zip` into `folder`, with this platform's libraries, and returns its path.
///
/// It holds `addons/pintle` and `demo`, and nothing that could replace a file of the user's.
pub fn write(workspace: &Workspace, folder: &Path) -> Result<PathBuf> {
    let contents = TempDir::new()?;
    assemble(workspace, contents.path())?;
    let path = folder.join(format!("pintle-{}.zip", env!("CARGO_PKG_VERSION")));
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
    for name in ["README.md", "LICENSE"] {
        files::update(&workspace.root.join(name), &addon.join(name))?;
    }
    // The README links to the manual. Godot is told not to import its pictures.
    files::copy_folder(&workspace.root.join("docs"), &addon.join("docs"))?;
    files::write(&addon.join("docs/.gdignore"), "")?;
    files::write(
        &addon.join("THIRD_PARTY_LICENSES.md"),
        licences::notice(workspace)?,
    )?;

    extension::install(workspace, Library::Editor, &addon)?;
    extension::install(workspace, Library::Export, &addon)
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
