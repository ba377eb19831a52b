//! The command line of `cargo xtask`.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;
use xtask::extension::{self, Library};
use xtask::package::Libraries;
use xtask::platform::Platform;
use xtask::workspace::Workspace;
use xtask::{api, bench, godot, lint, package, pictures, process, project, resave};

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
    /// Add new classes and members to the listing of the public API
    Api,
    /// Time Pintle beside the same laws in GDScript
    Bench {
        /// Run only the cases whose names contain this
        #[arg(default_value = "")]
        filter: String,
        /// Time them in the editor's binary, and not in a release export
        #[arg(long)]
        editor: bool,
    },
    /// Take the manual's pictures again. This needs a display
    Pictures {
        /// Take only those whose names contain this
        #[arg(default_value = "")]
        filter: String,
    },
    /// Save every scene of the addon and the demo as the editor would
    Resave,
    /// Write the zip into dist. Without options it is quick, and only for this machine
    Package {
        /// Build the libraries of Linux, Windows and macOS, fit for any machine
        #[arg(long)]
        all: bool,
        /// Add the web's libraries. This needs Emscripten
        #[arg(long)]
        web: bool,
        /// Like --all, for one platform, such as windows.x86_64 or android.arm64. It can be repeated
        #[arg(long)]
        platform: Vec<Platform>,
    },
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
    match task {
        Task::Demo { arguments } => process::run(open_project()?.args(arguments))?,
        Task::Editor { arguments } => {
            process::run(open_project()?.arg("--editor").args(arguments))?
        }
        Task::Build => {
            let workspace = Workspace::locate()?;
            extension::install(&workspace, Library::Editor, &workspace.addon())?;
        }
        Task::Godot => println!("{}", godot::find()?.display()),
        Task::Api => api::record(&Workspace::locate()?)?,
        Task::Bench { filter, editor } => bench::run(&Workspace::locate()?, &filter, editor)?,
        Task::Pictures { filter } => pictures::take(&Workspace::locate()?, &filter)?,
        Task::Resave => resave::run(&Workspace::locate()?)?,
        Task::Package { all, web, platform } => {
            let workspace = Workspace::locate()?;
            let is_wanted = |it: &Platform| {
                platform.contains(it)
                    || all && Platform::DESKTOP.contains(it)
                    || web && Platform::WEB.contains(it)
            };
            let libraries = Libraries {
                this_machine: !all && platform.is_empty(),
                portable: Platform::all().filter(is_wanted).collect(),
            };
            let zip = package::write(&workspace, &libraries, &workspace.dist())?;
            println!("{}", zip.display());
        }
        Task::Lint { part } => lint::run(&Workspace::locate()?, part)?,
    }
    Ok(())
}

/// Builds and imports the demo project, and returns the command that opens it.
fn open_project() -> Result<Command> {
    let workspace = Workspace::locate()?;
    let godot = godot::find()?;
    extension::install(&workspace, Library::Editor, &workspace.addon())?;
    eprintln!("Importing the project");
    let folder = workspace.godot_project();
    project::import(&godot, &folder, &workspace.godot_home())?;
    let mut command = Command::new(godot);
    command.arg("--path").arg(folder);
    Ok(command)
}
