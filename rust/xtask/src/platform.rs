//! The platforms that Pintle has libraries for.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

/// An operating system.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    /// Linux, with glibc.
    Linux,
    /// Windows 10 or later.
    Windows,
    /// macOS.
    Macos,
    /// Android 7 or later.
    Android,
    /// iOS.
    Ios,
    /// A browser.
    Web {
        /// The game is exported with threads.
        threads: bool,
    },
}

/// A kind of processor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Processor {
    /// Intel's and AMD's.
    X86_64,
    /// 64-bit Arm.
    Arm64,
    /// WebAssembly.
    Wasm32,
}

/// A system on a processor. It is spelled with Godot's feature tags: `windows.x86_64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform(pub System, pub Processor);

impl System {
    /// Godot's feature tags.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Macos => "macos",
            Self::Android => "android",
            Self::Ios => "ios",
            Self::Web { threads: false } => "web.nothreads",
            Self::Web { threads: true } => "web.threads",
        }
    }

    /// The file name of the shared library called `name`.
    pub fn library_file(self, name: &str) -> String {
        match self {
            Self::Linux | Self::Android => format!("lib{name}.so"),
            Self::Windows => format!("{name}.dll"),
            Self::Macos | Self::Ios => format!("lib{name}.dylib"),
            Self::Web { .. } => format!("{name}.wasm"),
        }
    }
}

impl Processor {
    /// Godot's feature tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Arm64 => "arm64",
            Self::Wasm32 => "wasm32",
        }
    }

    /// Its name in Rust's targets, Debian's folders and QEMU's programs.
    pub fn gnu_name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Arm64 => "aarch64",
            Self::Wasm32 => "wasm32",
        }
    }
}

impl Platform {
    /// Those that the editor runs on.
    pub const DESKTOP: [Self; 6] = [
        Self(System::Linux, Processor::X86_64),
        Self(System::Linux, Processor::Arm64),
        Self(System::Windows, Processor::X86_64),
        Self(System::Windows, Processor::Arm64),
        Self(System::Macos, Processor::X86_64),
        Self(System::Macos, Processor::Arm64),
    ];

    /// The web, without threads and with them.
    pub const WEB: [Self; 2] = [
        Self(System::Web { threads: false }, Processor::Wasm32),
        Self(System::Web { threads: true }, Processor::Wasm32),
    ];

    /// Every platform that `pintle.gdextension` names.
    pub fn all() -> impl Iterator<Item = Self> {
        let phones = [System::Android, System::Ios].map(|it| Self(it, Processor::Arm64));
        Self::DESKTOP.into_iter().chain(Self::WEB).chain(phones)
    }

    /// This machine's platform.
    pub fn host() -> Result<Self> {
        Self::DESKTOP
            .into_iter()
            .find(|Self(system, processor)| system.tag() == OS && processor.gnu_name() == ARCH)
            .with_context(|| format!("Pintle has no library for {OS} on {ARCH}"))
    }

    /// The Rust target that its released libraries are built for. Those for Windows are not MSVC's,
    /// whose runtime a new PC lacks.
    pub fn rust_target(self) -> String {
        let system = match self {
            Self(System::Linux, _) => "unknown-linux-gnu",
            Self(System::Windows, Processor::X86_64) => "pc-windows-gnu",
            Self(System::Windows, _) => "pc-windows-gnullvm",
            Self(System::Macos, _) => "apple-darwin",
            Self(System::Android, _) => "linux-android",
            Self(System::Ios, _) => "apple-ios",
            Self(System::Web { .. }, _) => "unknown-emscripten",
        };
        format!("{}-{system}", self.1.gnu_name())
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0.tag(), self.1.tag())
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::all()
            .find(|it| it.to_string() == name)
            .with_context(|| {
                let names: Vec<_> = Self::all().map(|it| it.to_string()).collect();
                let names = names.join(", ");
                format!("there is no platform `{name}`; choose from {names}")
            })
    }
}
