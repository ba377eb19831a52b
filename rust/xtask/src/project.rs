//! A throwaway Godot project, and running Godot in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;
use crate::guest::{Emulator, Guest};
use crate::process::{self, Log};

const IMPORT_TIMEOUT: Duration = Duration::from_secs(300);

/// A project in a temporary folder, deleted on drop. Its path has a space, as users' paths do.
pub struct Project {
    godot: PathBuf,
    guest: Option<Guest>,
    temporary: TempDir,
}

impl Project {
    /// A project with nothing in it but `project.godot`, to be run by the binary `godot`.
    pub fn empty(godot: &Path) -> Result<Self> {
        let project = Self {
            godot: godot.to_owned(),
            guest: None,
            temporary: TempDir::with_prefix("pintle ")?,
        };
        project.write("project.godot", "config_version=5\n")?;
        Ok(project)
    }

    /// Has `guest`, if there is one, play the game from now on.
    pub fn played_by(self, guest: Option<Guest>) -> Result<Self> {
        // Wine ignores `move_home`, so only a name of its own keeps this game's `user://` private.
        if let Some(Emulator::Wine { .. }) = guest.as_ref().map(|guest| &guest.emulator) {
            let name = self.temporary.path().file_name().unwrap_or_default();
            self.set("application/config/use_custom_user_dir", "true")?;
            self.set(
                "application/config/custom_user_dir_name",
                &format!("{name:?}"),
            )?;
        }
        Ok(Self { guest, ..self })
    }

    /// The folder that is `res://`.
    pub fn path(&self) -> PathBuf {
        self.temporary.path().join("project")
    }

    /// Writes a file, given its path from `res://`.
    pub fn write(&self, path: &str, contents: &str) -> Result<()> {
        files::write(&self.path().join(path), contents)
    }

    /// Changes a project setting. `value` is spelled as in `project.godot`, so a string has quotes.
    pub fn set(&self, setting: &str, value: &str) -> Result<()> {
        let (section, key) = setting
            .split_once('/')
            .with_context(|| format!("`{setting}` is not the full path of a project setting"))?;
        let old = files::read_text(&self.path().join("project.godot"))?;
        self.write(
            "project.godot",
            &format!("{old}\n[{section}]\n{key}={value}\n"),
        )
    }

    /// Headless Godot in this project, with a `user://` and editor settings of its own.
    pub fn godot(&self) -> Command {
        let Some(guest) = &self.guest else {
            return self.own_godot();
        };
        let godot = guest.emulator.command(&guest.godot);
        headless(godot, &self.path(), &self.home())
    }

    /// How long to wait for a game that may take `timeout` on this machine's own Godot.
    pub fn patience(&self, timeout: Duration) -> Duration {
        timeout * if self.guest.is_some() { 20 } else { 1 }
    }

    /// Like [`Self::godot`], but never a guest.
    pub fn own_godot(&self) -> Command {
        headless(Command::new(&self.godot), &self.path(), &self.home())
    }

    /// The headless editor, with the tool script at the `res://` path `script` as an autoload.
    /// Further arguments reach it through `OS.get_cmdline_user_args()`.
    pub fn editor(&self, script: &str) -> Result<Command> {
        self.edit_with(self.own_godot(), script)
    }

    /// Like [`Self::editor`], but in a window. It needs a display.
    pub fn visible_editor(&self, script: &str) -> Result<Command> {
        let mut godot = Command::new(&self.godot);
        godot.args(["--audio-driver", "Dummy", "--path"]);
        move_home(godot.arg(self.path()), &self.home());
        self.edit_with(godot, script)
    }

    fn edit_with(&self, mut godot: Command, script: &str) -> Result<Command> {
        // On its first start, the editor would open the main scene over the script's own.
        self.set("application/run/main_scene", "\"\"")?;
        self.set("autoload/Errand", &format!("\"{script}\""))?;
        godot.args(["--editor", "--fixed-fps", "60", "--"]);
        Ok(godot)
    }

    /// Imports the project, as the editor does on opening it.
    pub fn import(&self) -> Result<Log> {
        import(&self.godot, &self.path(), &self.home())
    }

    fn home(&self) -> PathBuf {
        self.temporary.path().join("home")
    }
}

/// Imports the project in `folder`, keeping the editor's own files in `home`.
pub fn import(godot: &Path, folder: &Path, home: &Path) -> Result<Log> {
    // An editor that first meets an extension in mid-import can crash as it exits.
    let extensions = folder.join(".godot/extension_list.cfg");
    if !extensions.exists() {
        files::write(&extensions, "res://addons/pintle/pintle.gdextension\n")?;
    }
    let log = process::capture(
        headless(Command::new(godot), folder, home).arg("--import"),
        IMPORT_TIMEOUT,
    )?;
    log.ensure_success()
        .with_context(|| format!("Godot could not import {}", folder.display()))?;
    Ok(log)
}

fn headless(mut command: Command, folder: &Path, home: &Path) -> Command {
    command.args(["--headless", "--path"]).arg(folder);
    move_home(&mut command, home);
    command
}

/// Makes the Godot that `command` starts keep its settings, caches and `user://` in `home`.
pub fn move_home(command: &mut Command, home: &Path) {
    let variables: &[&str] = if cfg!(windows) {
        &["APPDATA", "LOCALAPPDATA"]
    } else if cfg!(target_os = "macos") {
        &["HOME"]
    } else {
        &["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"]
    };
    command.envs(variables.iter().map(|variable| (variable, home)));
}
