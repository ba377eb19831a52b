//! Tools from PyPI, each in a Python environment of its own in the user's cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cache, process};

/// Installs `packages`, given by name and version, on first use. Returns the folder of their programs.
pub fn tools(packages: &[(&str, &str)]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) {
        ("python", "Scripts")
    } else {
        ("python3", "bin")
    };
    let spell = |joint: &str| -> Vec<String> {
        let spell_one = |(name, version): &(&str, &str)| format!("{name}{joint}{version}");
        packages.iter().map(spell_one).collect()
    };
    let names = spell(" ").join(" and ");
    let folder = cache::folder(&spell("-").join("-"))?;
    let programs = folder.join(programs);
    cache::fill_once(&folder, || {
        eprintln!("Installing {names} into {}", folder.display());
        process::run_aside(Command::new(python).args(["-m", "venv"]).arg(&folder))
            .context("install Python 3 with venv (on Debian, python3-venv)")?;
        let mut pip = Command::new(programs.join("python"));
        pip.args(["-m", "pip", "install", "--quiet"]);
        process::run_aside(pip.args(spell("==")))
    })
    .with_context(|| format!("cannot install {names}"))?;
    Ok(programs)
}
