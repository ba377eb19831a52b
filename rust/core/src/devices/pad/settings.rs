//! How a pad rides.

use crate::property::*;

/// No sheet travels further than this many hover heights, and no smooth pad feels ground beyond it.
const LONGEST_REACH: f32 = 1.5;

/// What makes a pad's push.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadMode {
    /// The average of the sheets: a steady ride.
    #[default]
    Smooth,
    /// Each sheet that hits: a living bob.
    Sheets,
}

impl Choice for PadMode {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Smooth, "Smooth", "MODE_SMOOTH"),
        (Self::Sheets, "Sheets", "MODE_SHEETS"),
    ];
}

/// Each peer sends its own sheets by these, and rides by them if it takes the ship over.
const SHARED: Property = SETTING.sent(true);

record! {
    /// A pad's tuning. None of it depends on the body's mass.
    #[derive(Copy)]
    pub struct PadSettings {
        /// The distance from this node to the ground at rest, in m. The pad reaches 1.5 times as far.
        hover_height: f32 = 1.0, SHARED.within(0.01, 1000.0).slider(0.01, 10.0, 0.01).unit("m");
        /// Whether the pad pushes steadily, or only as its sheets hit the ground.
        mode: PadMode = PadMode::Smooth, SHARED;
        /// The most that the pad pulls its share of the body toward ground in reach, in m/s². It holds
        /// a craft over crests, and on a ceiling if it exceeds gravity. It also stiffens the ride.
        adhesion: f32 = 0.0, SHARED.within(0.0, 1e4).slider(0.0, 200.0, 0.1).unit("m/s²");
        /// The sheets sent per second. More of them give a smaller, quicker bob. In
        /// [constant MODE_SMOOTH] the sheets are only seen and heard.
        sheet_rate: f32 = 12.0,
            SHARED.group("Sheets").within(1.0, 240.0).slider(1.0, 60.0, 0.1).unit("/s");
        /// How fast a sheet travels away from the pad, in m/s.
        sheet_speed: f32 = 12.0,
            SHARED.group("Sheets").within(0.1, 1e4).slider(0.1, 50.0, 0.1).unit("m/s");
        /// How much a sheet's reach varies either side of [member hover_height], as a share of it.
        reach_variation: f32 = 0.25,
            SHARED.group("Sheets").within(0.0, LONGEST_REACH as f64 - 1.0).slider(0.0, 0.5, 0.01);
        /// Picks the sequence of reaches: the same seed gives the same ride. The pads of one body
        /// draw different sequences from the same seed.
        random_seed: i64 = 0, SHARED.group("Sheets");
    }
}

impl PadSettings {
    /// The greatest distance at which the pad stands on the ground, in m.
    pub fn reach(&self) -> f32 {
        LONGEST_REACH * self.hover_height
    }
}
