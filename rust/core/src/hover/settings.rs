//! How a hover ship handles.

use serde::{Deserialize, Serialize};

use crate::preset::Settings;

/// The steepest lean, in rad. At a right angle the ship would lose its heading.
const STEEPEST_LEAN: f32 = 1.3;

/// A hover drive's tuning. None of it depends on the ship's mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HoverSettings {
    /// Forward, in m/s.
    pub top_speed: f32,
    /// Backward, as a share of `top_speed`.
    pub reverse_speed: f32,
    /// Up or down, in m/s.
    pub climb_speed: f32,
    /// The most that the drive changes its velocity by, in m/s².
    pub acceleration: f32,
    /// How fast the velocity follows the request, in 1/s.
    pub grip: f32,
    /// At full lock, in rad/s.
    pub yaw_rate: f32,
    /// How fast the turn follows its input, in full locks per second. 0 follows at once.
    pub turn_input_rate: f32,
    /// How fast the ship rights itself, in 1/s.
    pub level_rate: f32,
    /// The lean into a full turn at speed, in rad.
    pub bank_angle: f32,
    /// The dip of the nose at full forward, in rad.
    pub pitch_angle: f32,
    /// How fast the spin follows the request, in 1/s.
    pub attitude_response: f32,
    /// Stay powered with nobody aboard.
    pub park_when_empty: bool,
}

impl Default for HoverSettings {
    fn default() -> Self {
        Self {
            top_speed: 25.0,
            reverse_speed: 0.5,
            climb_speed: 8.0,
            acceleration: 12.0,
            grip: 2.0,
            yaw_rate: 1.5,
            turn_input_rate: 4.0,
            level_rate: 4.0,
            bank_angle: 0.3,
            pitch_angle: 0.1,
            attitude_response: 8.0,
            park_when_empty: true,
        }
    }
}

impl Settings for HoverSettings {
    fn clamp(&mut self) {
        for quantity in [
            &mut self.top_speed,
            &mut self.climb_speed,
            &mut self.acceleration,
            &mut self.grip,
            &mut self.turn_input_rate,
            &mut self.level_rate,
            &mut self.attitude_response,
        ] {
            *quantity = quantity.clamp(0.0, 1e5);
        }
        self.reverse_speed = self.reverse_speed.clamp(0.0, 100.0);
        self.yaw_rate = self.yaw_rate.clamp(0.0, 100.0);
        self.bank_angle = self.bank_angle.clamp(-STEEPEST_LEAN, STEEPEST_LEAN);
        self.pitch_angle = self.pitch_angle.clamp(-STEEPEST_LEAN, STEEPEST_LEAN);
    }
}
