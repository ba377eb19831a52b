//! Exporting a project as a player gets it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::platform::{Platform, System};
use crate::process::{self, Log};
use crate::project::Project;
use crate::{files, godot};

const TIMEOUT: Duration = Duration::from_secs(300);

/// A preset's choice of all the files that Godot takes by itself.
pub const ALL_RESOURCES: &str =
    "export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"";

/// Exports `game` into the folder `name` beside it, with `choice` as the preset's choice of files
/// and the release template that goes with `godot`. Returns what the editor printed, and the
/// program or the page.
pub fn release(
    game: &Project,
    (name, choice): (&str, &str),
    (platform, godot): (Platform, &Path),
) -> Result<(Log, PathBuf)> {
    let (exporter, file) = match platform.0 {
        System::Windows => ("Windows Desktop", "my game.exe"),
        System::Web { .. } => ("Web", "index.html"),
        _ => ("Linux", "my game"),
    };
    let (template, option) = match platform.0 {
        System::Web { threads } => (
            godot::find_web_template(godot, threads)?,
            format!("variant/thread_support={threads}"),
        ),
        _ => (
            godot::find_release_template(godot)?,
            format!("binary_format/architecture={:?}", platform.1.tag()),
        ),
    };
    let preset = format!(
        r#"[preset.0]
name="Game"
platform="{exporter}"
runnable=true
{choice}

[preset.0.options]
custom_template/release={template:?}
{option}
"#
    );
    game.write("export_presets.cfg", &preset)?;

    let folder = game.path().with_file_name(name);
    let program = folder.join(file);
    files::make_folder(&folder)?;
    let mut editor = game.own_godot();
    editor.args(["--export-release", "Game"]).arg(&program);
    Ok((process::capture(&mut editor, TIMEOUT)?, program))
}
