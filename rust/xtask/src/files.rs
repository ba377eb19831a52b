//! File operations whose errors name the file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// The files beneath `folder`, relative to it and sorted. Hidden ones, such as `.godot`, are left out.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, |entry| {
        !entry.file_name().to_string_lossy().starts_with('.')
    })
}

/// Like [`list`], with the hidden files.
pub fn list_with_hidden(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, |_| true)
}

fn walk(folder: &Path, include: fn(&DirEntry) -> bool) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let mut files = Vec::new();
    for entry in entries.into_iter().filter_entry(include) {
        let entry = entry?;
        if entry.path().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// A relative path as Godot and zip files spell it, with forward slashes.
pub fn portable(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Reads a whole file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a whole text file.
pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a whole file, making its folders.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    make_parent(path)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Copies `from` to `to`, unless they are alike already.
pub fn update(from: &Path, to: &Path) -> Result<()> {
    let contents = read(from)?;
    if let Ok(old) = fs::read(to) {
        if old == contents {
            return Ok(());
        }
        // Writing over a library in place would crash a Godot that has it loaded.
        fs::remove_file(to).with_context(|| format!("cannot replace {}", to.display()))?;
    }
    write(to, contents)
}

/// Copies everything beneath `from`, hidden files too, into `to`.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    list_with_hidden(from)?
        .iter()
        .try_for_each(|file| update(&from.join(file), &to.join(file)))
}

/// Waits until no other process or thread is working on `folder`. Dropping the result lets them in.
pub fn lock(folder: &Path) -> Result<File> {
    let path = folder.with_added_extension("lock");
    make_parent(&path)?;
    File::create(&path)
        .and_then(|file| file.lock().map(|()| file))
        .with_context(|| format!("cannot lock {}", path.display()))
}

/// Makes a folder and those above it.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

fn make_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), make_folder)
}
