//! Runs Pintle's tests inside real, headless Godot.
//!
//! A test that needs more than a GDScript suite starts from [`project`]:
//!
//! ```ignore
//! let project = pintle_tests::project(Engine::Jolt)?;
//! let mut godot = project.godot();
//! godot.args(["--script", "res://tests/fixtures/server.gd"]);
//! capture(&mut godot, TIMEOUT)?.ensure_clean()?;
//! ```

pub mod browser;
mod report;
mod suite;

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
pub use report::verdict;
pub use suite::{Suite, suite_command};
use xtask::guest::Guest;
use xtask::package;
pub use xtask::process::{Log, Running, capture};
pub use xtask::project::Project;
use xtask::stage::Stage;
use xtask::workspace::Workspace;

/// How long a run of Godot may take before it counts as hung.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// One of Godot's 3D physics engines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// Jolt Physics.
    Jolt,
    /// GodotPhysics3D.
    GodotPhysics,
}

impl Engine {
    /// Both engines.
    pub const ALL: [Self; 2] = [Self::Jolt, Self::GodotPhysics];

    /// The engine's name in test names and suite headers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jolt => "jolt",
            Self::GodotPhysics => "godot_physics",
        }
    }

    /// The engine as a value of the `physics/3d/physics_engine` setting.
    pub fn setting(self) -> &'static str {
        match self {
            Self::Jolt => r#""Jolt Physics""#,
            Self::GodotPhysics => r#""GodotPhysics3D""#,
        }
    }
}

/// A private, imported project on `engine` that holds the addon, `res://demo` and `res://tests`.
/// The first call builds the extension. With `$PINTLE_PLATFORM`, games run on the zip's libraries.
pub fn project(engine: Engine) -> Result<Project> {
    static STAGE: OnceLock<Result<(Workspace, Option<Guest>, Stage)>> = OnceLock::new();
    let prepared = STAGE.get_or_init(|| {
        let workspace = Workspace::locate()?;
        let (guest, stage) = (Guest::find(&workspace)?, Stage::prepare(&workspace)?);
        Ok((workspace, guest, stage))
    });
    let (workspace, guest, stage) = prepared.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let project = stage.project()?.played_by(guest.clone())?;
    if let Some(platform) = Guest::platform()? {
        package::unpack_libraries(workspace, platform, &project.path().join("addons/pintle"))?;
    }
    project.set("physics/3d/physics_engine", engine.setting())?;
    // Tests need no type annotations, whatever the demo project demands.
    project.set("debug/gdscript/warnings/enable", "false")?;
    Ok(project)
}
