//! Reads a Godot binary's version.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process;

/// The major and minor version that `pintle.gdextension` asks for.
const MINIMUM: (u32, u32) = (4, 6);

/// A version. It displays as the editor names its folder of export templates: `4.6.3.stable`.
pub struct Version {
    number: (u32, u32),
    name: String,
}

impl Version {
    pub fn of(godot: &Path) -> Result<Self> {
        let log = process::capture(
            Command::new(godot).arg("--version"),
            Duration::from_secs(60),
        )?;
        let version = log.text.lines().find_map(Self::parse);
        version.with_context(|| format!("`--version` gave no Godot version: {}", log.text.trim()))
    }

    pub fn is_supported(&self) -> bool {
        self.number >= MINIMUM
    }

    fn parse(line: &str) -> Option<Self> {
        let fields: Vec<_> = line.trim().split('.').collect();
        let number = (fields.first()?.parse().ok()?, fields.get(1)?.parse().ok()?);
        let status = fields
            .iter()
            .position(|field| field.starts_with(char::is_alphabetic))?;
        let end = status + usize::from(fields.get(status + 1) == Some(&"mono"));
        Some(Self {
            number,
            name: fields[..=end].join("."),
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
