//! How a thruster ship handles.

use serde::{Deserialize, Serialize};

use crate::preset::Settings;

/// A thruster drive's tuning. How hard the ship accelerates is up to its thrusters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThrusterSettings {
    /// Inputs ask for a velocity and a spin, not for accelerations, and gravity is held.
    pub flight_assist: bool,
    /// At full input, in m/s.
    pub max_speed: f32,
    /// At full input, in rad/s.
    pub max_turn_rate: f32,
    /// How fast the velocity follows the request while thrust is to spare, in 1/s.
    pub linear_response: f32,
    /// How fast the spin follows the request while torque is to spare, in 1/s.
    pub angular_response: f32,
    /// What reaction wheels give about each axis, in rad/s².
    pub gyro_acceleration: f32,
}

impl Default for ThrusterSettings {
    fn default() -> Self {
        Self {
            flight_assist: true,
            max_speed: 50.0,
            max_turn_rate: 1.5,
            linear_response: 4.0,
            angular_response: 8.0,
            gyro_acceleration: 0.0,
        }
    }
}

impl Settings for ThrusterSettings {
    fn clamp(&mut self) {
        for quantity in [
            &mut self.max_speed,
            &mut self.linear_response,
            &mut self.angular_response,
        ] {
            *quantity = quantity.clamp(0.0, 1e5);
        }
        self.max_turn_rate = self.max_turn_rate.clamp(0.0, 100.0);
        self.gyro_acceleration = self.gyro_acceleration.clamp(0.0, 1e3);
    }
}
