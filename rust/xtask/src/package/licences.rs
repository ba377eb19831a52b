//! The notice for the crates that are compiled into the extension.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{files, process};

const INTRODUCTION: &str = "\
# Third-party licences

Pintle's libraries contain the Rust standard library (MIT OR Apache-2.0, copyright the Rust Project
Contributors, <https://github.com/rust-lang/rust>) and the crates below, unmodified. Ship this file
with a game that uses Pintle.

The linker adds parts of Zig's runtime (MIT, <https://ziglang.org>), of LLVM's libunwind (Apache-2.0
WITH LLVM-exception, <https://llvm.org>) and, on Windows, of the mingw-w64 runtime (ZPL-2.1 and the
public domain, <https://www.mingw-w64.org>). On Android it adds the NDK's start-up code (BSD-2-Clause,
<https://android.googlesource.com/platform/bionic>).

The Mozilla Public License 2.0 (MPL-2.0) is at <https://mozilla.org/MPL/2.0/>. It covers the files
of those crates alone, not Pintle or your game.

| Crate | Licence | Source |
|---|---|---|
";

/// Lists the crates in Markdown, followed by each distinct licence text that they come with.
pub fn notice(workspace: &Workspace) -> Result<String> {
    let mut notice = INTRODUCTION.to_owned();
    let mut crates_by_text = BTreeMap::<String, Vec<String>>::new();
    for package in linked_packages(workspace)? {
        let field = |key: &str| {
            package[key]
                .as_str()
                .with_context(|| format!("crate {} has no {key}", package["name"]))
        };
        let (name, licence) = (field("name")?, field("license")?);
        writeln!(
            notice,
            "| {name} {} | {licence} | <{}> |",
            field("version")?,
            field("repository")?
        )?;

        let texts = licence_texts(&Path::new(field("manifest_path")?).with_file_name(""))?;
        // The MPL asks only for a link to its text.
        ensure!(
            !texts.is_empty() || licence == "MPL-2.0",
            "crate {name} comes with no licence text"
        );
        for text in texts {
            crates_by_text
                .entry(text)
                .or_default()
                .push(name.to_owned());
        }
    }

    let mut sections: Vec<_> = crates_by_text
        .iter()
        .map(|(text, crates)| (crates.join(", "), text))
        .collect();
    sections.sort();
    for (crates, text) in sections {
        write!(notice, "\n## {crates}\n\n```text\n{text}\n```\n")?;
    }
    Ok(notice)
}

/// Cargo's records of the published crates that the extension links, on any platform.
fn linked_packages(workspace: &Workspace) -> Result<Vec<Value>> {
    let mut tree = workspace.cargo();
    tree.args([
        "tree",
        "--package=pintle",
        "--features=editor",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--no-dedupe",
    ]);
    tree.args(Platform::all().map(|platform| format!("--target={}", platform.rust_target())));
    let tree = process::stdout(&mut tree)?;
    let metadata = process::stdout(workspace.cargo().args(["metadata", "--format-version=1"]))?;
    let mut metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages: Vec<Value> = serde_json::from_value(metadata["packages"].take())?;
    // The workspace's own crates have a path after their version, and so match no line.
    packages.retain(|package| {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let entry = format!("{} v{}", field("name"), field("version"));
        tree.lines().any(|line| line == entry)
    });
    Ok(packages)
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let is_licence = |name: &str| {
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    files::list(folder)?
        .iter()
        .filter(|file| is_licence(&file.to_string_lossy().to_uppercase()))
        .map(|file| Ok(files::read_text(&folder.join(file))?.trim_end().to_owned()))
        .collect()
}
