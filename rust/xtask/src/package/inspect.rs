//! Checks that Godot could load a library, by reading its headers.

use anyhow::{Context, Result, bail, ensure};
use object::read::{ImportFlags, NameOrOrdinal};
use object::{Architecture, BinaryFormat, File, Object, ObjectSegment, macho};

use crate::cross::{ANDROID_PAGE, OLDEST_GLIBC};
use crate::platform::{Platform, Processor, System};

/// The `entry_symbol` of `pintle.gdextension`.
pub const ENTRY: &str = "gdext_rust_init";

/// What a library's headers say.
#[derive(Clone, Debug)]
pub struct Headers {
    platform: Platform,
    has_entry: bool,
    /// The libraries that it loads.
    needs: Vec<String>,
    /// The latest version of glibc from which it takes a symbol.
    glibc: Option<(u32, u32)>,
    has_signature: bool,
    /// The least alignment of its segments, in bytes.
    alignment: u64,
}

impl Headers {
    /// Reads an ELF, PE or Mach-O file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let file = File::parse(bytes).context("it is not a library")?;
        let platform = platform(&file)?;
        let entry = match platform.0 {
            System::Macos | System::Ios => format!("_{ENTRY}"),
            _ => ENTRY.to_owned(),
        };
        let mut headers = Self {
            platform,
            has_entry: false,
            needs: Vec::new(),
            glibc: None,
            has_signature: has_signature(&file)?,
            alignment: file
                .segments()
                .map(|it| it.align())
                .min()
                .unwrap_or_default(),
        };
        for export in file.exports()? {
            headers.has_entry |= export?.name() == NameOrOrdinal::Name(entry.as_bytes());
        }
        for library in file.import_libraries()? {
            let name = String::from_utf8_lossy(library?.name());
            headers.needs.push(name.into_owned());
        }
        for import in file.imports()? {
            if let ImportFlags::Elf { version, .. } = import?.flags() {
                headers.glibc = headers.glibc.max(version.and_then(glibc_version));
            }
        }
        Ok(headers)
    }

    /// Fails unless this is Pintle's kind of library, for `platform`.
    pub fn ensure_for(&self, platform: Platform) -> Result<()> {
        ensure!(
            self.platform == platform,
            "it is built for {}, not {platform}",
            self.platform
        );
        ensure!(self.has_entry, "it does not export {ENTRY}");
        ensure!(
            self.has_signature || platform != Platform(System::Macos, Processor::Arm64),
            "it has no code signature, so macOS would refuse it"
        );
        ensure!(
            self.alignment >= ANDROID_PAGE || platform.0 != System::Android,
            "it is aligned to {} bytes, so a phone with 16 KB pages would refuse it",
            self.alignment
        );
        Ok(())
    }

    /// Fails if it needs something that a player's machine may lack.
    pub fn ensure_portable(&self) -> Result<()> {
        let system = self.platform.0;
        if let Some(name) = self.needs.iter().find(|name| !comes_with(system, name)) {
            bail!("it needs {name}, which is no part of the system");
        }
        let (major, minor) = self.glibc.unwrap_or_default();
        ensure!(
            (major, minor) <= OLDEST_GLIBC,
            "it needs glibc {major}.{minor}, where Godot needs only {}.{}",
            OLDEST_GLIBC.0,
            OLDEST_GLIBC.1
        );
        Ok(())
    }
}

fn platform(file: &File) -> Result<Platform> {
    let system = match file.format() {
        BinaryFormat::Elf if file.section_by_name(".note.android.ident").is_some() => {
            System::Android
        }
        BinaryFormat::Elf => System::Linux,
        BinaryFormat::Pe => System::Windows,
        BinaryFormat::MachO if is_for_ios(file)? => System::Ios,
        BinaryFormat::MachO => System::Macos,
        other => bail!("its format is {other:?}"),
    };
    let processor = match file.architecture() {
        Architecture::X86_64 => Processor::X86_64,
        Architecture::Aarch64 => Processor::Arm64,
        other => bail!("its processor is {other:?}"),
    };
    Ok(Platform(system, processor))
}

fn is_for_ios(file: &File) -> Result<bool> {
    let File::MachO64(file) = file else {
        return Ok(false);
    };
    let version = file.build_version()?;
    Ok(version.is_some_and(|it| it.0.platform.get(file.endian()) == macho::PLATFORM_IOS))
}

fn has_signature(file: &File) -> Result<bool> {
    if let File::MachO64(file) = file {
        for command in file.macho_load_commands()? {
            if command?.cmd() == macho::LC_CODE_SIGNATURE {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Reads a symbol's version, such as `GLIBC_2.2.5`.
fn glibc_version(version: &[u8]) -> Option<(u32, u32)> {
    let mut numbers = str::from_utf8(version.strip_prefix(b"GLIBC_")?)
        .ok()?
        .split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Whether every installation of `system` has the library `name`.
fn comes_with(system: System, name: &str) -> bool {
    let beginnings: &[&str] = match system {
        System::Linux => &[
            "ld-linux-",
            "libc.so.",
            "libdl.so.",
            "libgcc_s.so.",
            "libm.so.",
            "libpthread.so.",
        ],
        // The first is the family that holds Windows 10's own C runtime.
        System::Windows => &[
            "api-ms-win-",
            "advapi32.dll",
            "bcryptprimitives.dll",
            "kernel32.dll",
            "ntdll.dll",
            "userenv.dll",
            "ws2_32.dll",
        ],
        System::Macos | System::Ios => &["/usr/lib/"],
        System::Android => &["libc.so", "libdl.so", "liblog.so", "libm.so"],
        System::Web { .. } => &[],
    };
    let name = name.to_lowercase();
    beginnings.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests;
