//! `cargo xtask lint`.

mod gdscript;

use anyhow::{Result, ensure};
use clap::ValueEnum;

pub use gdscript::check_types;

use crate::process;
use crate::stage::Stage;
use crate::workspace::Workspace;

/// A group of checks that can run alone.
#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// rustfmt and clippy
    Rust,
    /// gdformat and gdlint
    Gdscript,
    /// Godot's own checker, on the addon and the demo
    Types,
}

/// Runs one part, or all of them. A part that fails does not stop the next.
pub fn run(workspace: &Workspace, only: Option<Part>) -> Result<()> {
    let parts = only
        .as_ref()
        .map_or(Part::value_variants(), std::slice::from_ref);
    let mut failures = Vec::new();
    for part in parts {
        let result = match part {
            Part::Rust => rust(workspace),
            Part::Gdscript => gdscript::check_style(workspace),
            Part::Types => {
                Stage::prepare(workspace).and_then(|stage| check_types(&stage.project()?))
            }
        };
        failures.extend(result.err().map(|error| format!("{error:#}")));
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

fn rust(workspace: &Workspace) -> Result<()> {
    process::run(workspace.cargo().args(["fmt", "--all", "--check"]))?;
    // The extension is checked apart, as it is built, so that the godot crate is checked only once.
    let selections: [&[&str]; 2] = [
        &["--workspace", "--exclude", "pintle", "--all-targets"],
        &[
            "--package",
            "pintle",
            "--features",
            "editor",
            "--release",
            "--lib",
            "--examples",
        ],
    ];
    for selection in selections {
        let mut clippy = workspace.cargo();
        process::run(
            clippy
                .arg("clippy")
                .args(selection)
                .args(["--", "--deny", "warnings"]),
        )?;
    }
    Ok(())
}
