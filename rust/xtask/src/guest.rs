//! Runs the zip's libraries in another platform's Godot, under Wine or QEMU.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::platform::{Platform, Processor, System};
use crate::workspace::Workspace;
use crate::{cache, godot};

/// The Godot that plays games in tests when `$PINTLE_PLATFORM` is set. This machine's own Godot
/// still imports and exports them.
#[derive(Clone)]
pub struct Guest {
    /// What it is built for.
    pub platform: Platform,
    /// The editor or an export template.
    pub godot: PathBuf,
    /// What runs its programs here.
    pub emulator: Emulator,
}

impl Guest {
    /// The platform that `$PINTLE_PLATFORM` names, if any.
    pub fn platform() -> Result<Option<Platform>> {
        let name = env::var("PINTLE_PLATFORM").ok();
        let name = name.filter(|name| !name.is_empty());
        let platform = name.map(|name| name.parse()).transpose();
        platform.context("PINTLE_PLATFORM is wrong")
    }

    /// The guest that the environment asks for, if any. A browser is none, as it runs no program.
    pub fn find(workspace: &Workspace) -> Result<Option<Self>> {
        let Some(platform) = Self::platform()?.filter(|it| !Platform::WEB.contains(it)) else {
            return Ok(None);
        };
        let emulator = Emulator::find(platform)?;
        let godot = match workspace.path_from("PINTLE_PLATFORM_GODOT")? {
            Some(godot) => godot,
            None => godot::find_for(platform)?,
        };
        Ok(Some(Self {
            platform,
            godot,
            emulator,
        }))
    }
}

/// A way to run one platform's programs on this machine.
#[derive(Clone)]
pub enum Emulator {
    /// They are this machine's own.
    None,
    /// Wine, with a Windows folder of its own in the cache.
    Wine {
        /// The `wine` program.
        program: PathBuf,
        /// Its `$WINEPREFIX`.
        prefix: PathBuf,
    },
    /// QEMU's user mode.
    Qemu {
        /// The `qemu-*` program.
        program: PathBuf,
        /// The model of processor that it plays.
        cpu: &'static str,
    },
}

impl Emulator {
    /// Looks on `PATH` for what can run programs built for `platform`.
    pub fn find(platform: Platform) -> Result<Self> {
        let host = Platform::host()?;
        match platform.0 {
            _ if platform == host => Ok(Self::None),
            System::Windows if platform.1 == host.1 => Ok(Self::Wine {
                program: which::which("wine").ok().context("install Wine")?,
                prefix: cache::folder("wine")?,
            }),
            System::Linux if host.0 == System::Linux => {
                let name = format!("qemu-{}", platform.1.gnu_name());
                let program = which::which(&name).or_else(|_| which::which(name + "-static"));
                let advice = "install QEMU's user mode (on Debian, qemu-user-static)";
                let cpu = match platform.1 {
                    // A later model authenticates pointers, which makes Godot several times slower.
                    Processor::Arm64 => "cortex-a72",
                    _ => "max",
                };
                let program = program.ok().context(advice)?;
                Ok(Self::Qemu { program, cpu })
            }
            _ => bail!("programs for {platform} cannot run on {host}"),
        }
    }

    /// The command that starts `program`.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = match self {
            Self::None => return Command::new(program),
            Self::Wine { program, prefix } => {
                let mut wine = Command::new(program);
                wine.env("WINEPREFIX", prefix).env("WINEDEBUG", "-all");
                wine
            }
            Self::Qemu { program, cpu } => {
                let mut qemu = Command::new(program);
                qemu.args(["-cpu", cpu]);
                qemu
            }
        };
        command.arg(program);
        command
    }
}
