//! What a ship's systems do to its drives.

/// Factors that a ship puts on all of its drives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrivePower {
    /// Multiplies thrust, but never lift.
    pub thrust: f32,
    /// Multiplies speed limits.
    pub speed: f32,
}

impl Default for DrivePower {
    fn default() -> Self {
        Self {
            thrust: 1.0,
            speed: 1.0,
        }
    }
}
