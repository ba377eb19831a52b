//! How a pad rides.

use serde::{Deserialize, Serialize};

/// No sheet travels further than this many hover heights, and no smooth pad feels ground beyond it.
const LONGEST_REACH: f32 = 1.5;

/// What makes a pad's push.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadMode {
    /// The average of the sheets: a steady ride.
    #[default]
    Smooth,
    /// Each sheet that hits: a living bob.
    Sheets,
}

/// A pad's tuning. None of it depends on the body's mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PadSettings {
    /// From the pad to the ground at rest, in m.
    pub hover_height: f32,
    /// What makes the push.
    pub mode: PadMode,
    /// Sheets sent per second.
    pub sheet_rate: f32,
    /// Relative to the pad, in m/s.
    pub sheet_speed: f32,
    /// How far a sheet's reach may lie from `hover_height`, as a share of it.
    pub reach_variation: f32,
    /// Picks the sequence of reaches.
    pub random_seed: i64,
}

impl Default for PadSettings {
    fn default() -> Self {
        Self {
            hover_height: 1.0,
            mode: PadMode::default(),
            sheet_rate: 12.0,
            sheet_speed: 12.0,
            reach_variation: 0.25,
            random_seed: 0,
        }
    }
}

impl PadSettings {
    /// Brings every field into its meaningful range.
    pub fn clamp(&mut self) {
        self.hover_height = self.hover_height.clamp(0.01, 1000.0);
        self.sheet_rate = self.sheet_rate.clamp(1.0, 240.0);
        self.sheet_speed = self.sheet_speed.clamp(0.1, 1e4);
        self.reach_variation = self.reach_variation.clamp(0.0, LONGEST_REACH - 1.0);
    }

    /// The greatest distance at which the pad stands on the ground, in m.
    pub fn reach(&self) -> f32 {
        LONGEST_REACH * self.hover_height
    }
}
