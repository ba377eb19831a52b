//! The command line of `cargo xtask`.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;
use xtask::extension::{self, Library};
use xtask::workspace::Workspace;
use xtask::{godot, lint, process, project};

/// Builds, runs, lints and packages Pintle.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the extension and start the demo
    Demo {
        /// Arguments for Godot
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Build the extension and open the demo project in the editor
    Editor {
        /// Arguments for Godot
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Build the extension into godot_project/addons/pintle/bin
    Build,
    /// Print the path of Godot, fetching it if need be
    Godot,
    /// Check formatting, lints and types
    Lint {
        /// Check only this part
        part: Option<lint::Part>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::locate()?;
    match task {
        Task::Demo { arguments } => process::run(open_project(&workspace)?.args(arguments)),
        Task::Editor { arguments } => {
            process::run(open_project(&workspace)?.arg("--editor").args(arguments))
        }
        Task::Build => extension::install(&workspace, Library::Editor, &workspace.addon()),
        Task::Godot => {
            println!("{}", godot::find()?.display());
            Ok(())
        }
        Task::Lint { part } => lint::run(&workspace, part),
    }
}

/// Builds and imports the demo project, and returns the command that opens it.
fn open_project(workspace: &Workspace) -> Result<Command> {
    let godot = godot::find()?;
    extension::install(workspace, Library::Editor, &workspace.addon())?;
    eprintln!("Importing the project");
    let folder = workspace.godot_project();
    project::import(&godot, &folder, &workspace.godot_home())?;
    let mut command = Command::new(godot);
    command.arg("--path").arg(folder);
    Ok(command)
}
