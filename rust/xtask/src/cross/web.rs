//! Builds the web's libraries, as side modules for Emscripten to load.

use std::path::Path;

use anyhow::{Context, Result};

use super::{add_to_rust, ask_rustc, output};
use crate::extension::Library;
use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{files, process};

const PROFILE: &str = "web";

/// Godot's templates have SIMD, and provide the C library.
const FLAGS: [&str; 5] = [
    // A higher level runs Binaryen, of which conda-forge's Emscripten has too old a one.
    "-Clink-arg=-O1",
    "-Clink-arg=-sSIDE_MODULE=2",
    "-Ctarget-feature=+simd128",
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
];
const THREAD_FLAGS: [&str; 2] = ["-Clink-arg=-pthread", "-Ctarget-feature=+atomics"];

pub fn install(
    workspace: &Workspace,
    platform: Platform,
    threads: bool,
    addon: &Path,
) -> Result<()> {
    which::which("emcc").ok().context(
        "the web's libraries need Emscripten 4.0 on PATH: \
        see https://emscripten.org/docs/getting_started, or install conda-forge's `emscripten`",
    )?;
    let source = ask_rustc(workspace, &["sysroot"])?.join("lib/rustlib/src/rust/library");
    add_to_rust(workspace, &source, ["component", "rust-src"])?;

    eprintln!("Building the library for {platform}");
    let (features, more_flags) = match threads {
        true => ("web,threads", THREAD_FLAGS.as_slice()),
        false => ("web-nothreads", [].as_slice()),
    };
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--package", "pintle", "--profile", PROFILE]);
    cargo.args(["--no-default-features", "--features", features]);
    // The standard library must be built with the same flags, which stable Cargo does only if told.
    cargo.args(["--target", &platform.rust_target()]);
    cargo.arg("-Zbuild-std=std,panic_abort");
    cargo.env("RUSTC_BOOTSTRAP", "1");
    cargo.env("RUSTFLAGS", [&FLAGS, more_flags].concat().join(" "));
    process::run_aside(&mut cargo)?;
    let place = addon.join(Library::Export.path(platform));
    files::update(&output(workspace, platform, PROFILE), &place)
}
