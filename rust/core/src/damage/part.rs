//! What a part weighs, and what becomes of it.

use super::LARGEST;

/// What becomes of a destroyed part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DestroyMode {
    /// It vanishes.
    Hide = 0,
    /// It stays as a solid wreck.
    Keep = 1,
    /// It flies off.
    Detach = 2,
}

/// A part's settings, other than its health and armour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartSettings {
    /// In kg.
    pub mass: f64,
    /// What becomes of it.
    pub destroy_mode: DestroyMode,
    /// How long its debris lasts, in s. 0 is for good.
    pub debris_lifetime: f64,
}

impl Default for PartSettings {
    fn default() -> Self {
        Self {
            mass: 0.0,
            destroy_mode: DestroyMode::Hide,
            debris_lifetime: 10.0,
        }
    }
}

impl PartSettings {
    /// What the debris of massless parts weighs, in kg.
    pub const TOKEN_MASS: f64 = 1.0;

    /// Brings every field into range.
    pub fn clamp(&mut self) {
        self.mass = self.mass.clamp(0.0, LARGEST);
        self.debris_lifetime = self.debris_lifetime.clamp(0.0, LARGEST);
    }
}
