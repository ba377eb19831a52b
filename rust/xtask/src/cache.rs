//! Tools kept in the user's cache folder, shared by every checkout.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::files;

/// The folder for `name` under `$PINTLE_CACHE`, or under `pintle` in the user's cache.
pub fn folder(name: &str) -> Result<PathBuf> {
    let cache = env::var_os("PINTLE_CACHE")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("pintle")))
        .context("this user has no cache folder; set PINTLE_CACHE to one")?;
    Ok(std::path::absolute(cache.join(name))?)
}

/// Calls `install` to fill `folder`, unless an earlier call finished. An interrupted one starts again.
pub fn fill_once(folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let _lock = files::lock(folder)?;
    let finished = folder.join("finished");
    if finished.exists() {
        return Ok(());
    }
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    files::make_folder(folder)?;
    install()?;
    files::write(&finished, "")
}
