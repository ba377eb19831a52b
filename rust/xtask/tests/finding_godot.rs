//! `cargo xtask godot` with `$GODOT` and `PATH`. No case here gets as far as fetching.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

struct Machine {
    disk: TempDir,
    path: Vec<PathBuf>,
}

impl Machine {
    fn new() -> Self {
        let disk = TempDir::with_prefix("a machine ").unwrap();
        Self {
            disk,
            path: Vec::new(),
        }
    }

    /// Puts a program that reports `version` at the end of `PATH`.
    fn install(&mut self, name: &str, version: &str) -> PathBuf {
        let folder = self.disk.path().join(version);
        fs::create_dir(&folder).unwrap();
        symlink(
            fs::canonicalize("tests/fixtures/print_version").unwrap(),
            folder.join(name),
        )
        .unwrap();
        self.path.push(folder.clone());
        folder.join(name)
    }

    /// The standard output on success, or else the standard error.
    fn find(&self, godot_variable: impl AsRef<Path>) -> Result<String, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .arg("godot")
            .env("GODOT", godot_variable.as_ref())
            .env("PATH", env::join_paths(&self.path).unwrap())
            // No folder can be made under a file, so any attempt to fetch stops before it starts.
            .env("PINTLE_CACHE", "Cargo.toml/cache")
            .output()
            .unwrap();
        if output.status.success() {
            return Ok(String::from_utf8(output.stdout).unwrap());
        }
        assert!(output.stdout.is_empty());
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

fn line(path: &Path) -> Result<String, String> {
    Ok(format!("{}\n", path.display()))
}

#[test]
fn the_variable_comes_before_the_path() {
    let mut machine = Machine::new();
    machine.install("godot", "4.7.stable.official.1234");
    let chosen = machine.install("mine", "4.6.rc1.mono.custom_build");
    assert_eq!(machine.find(&chosen), line(&chosen));
    assert_eq!(machine.find("mine"), line(&chosen));
}

#[test]
fn older_versions_on_the_path_are_passed_over() {
    let mut machine = Machine::new();
    machine.install("godot", "3.6.2.stable.official.1234");
    machine.install("godot", "4.5.1.stable.official.1234");
    machine.install("godot", "not godot at all");
    let newest = machine.install("godot4", "4.10.stable.official.1234");
    assert_eq!(machine.find(""), line(&newest));
}

#[test]
fn a_bad_variable_is_an_error_even_with_a_good_path() {
    let mut machine = Machine::new();
    machine.install("godot", "4.6.3.stable.official.1234");
    let old = machine.install("old", "4.5.1.stable.official.1234");
    let other = machine.install("other", "hello");
    for (variable, cause) in [
        (old, "Godot 4.5.1.stable is too old"),
        (other, "gave no Godot version: hello"),
        (PathBuf::from("/no/such/godot"), "no such program"),
    ] {
        let error = machine.find(variable).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("Install Godot 4.6 or later"),
            "{error}"
        );
    }
}

#[test]
fn a_failed_fetch_says_what_to_install() {
    let error = Machine::new().find("").unwrap_err();
    assert!(
        error.contains("cannot create") && error.contains("Install Godot 4.6 or later"),
        "{error}"
    );
}
