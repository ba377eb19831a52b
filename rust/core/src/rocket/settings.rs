//! How a rocket flies.

use serde::{Deserialize, Serialize};

use crate::body::STANDARD_GRAVITY;
use crate::power::DrivePower;
use crate::preset::Settings;

/// A rocket's tuning. None of it depends on the rocket's mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RocketSettings {
    /// At full throttle, as a multiple of the weight under standard gravity.
    pub thrust: f32,
    /// Seconds of fuel at full throttle. 0 never runs out.
    pub burn_time: f32,
    /// Where drag equals the standard weight, in m/s. 0 is no drag.
    pub terminal_speed: f32,
    /// The gimbal's turn at full stick and full throttle, in rad/s.
    pub steer_rate: f32,
    /// The steering thrusters' turn at full stick, in rad/s.
    pub rcs_rate: f32,
    /// How fast the fins turn the nose into the airflow, in 1/s.
    pub stability: f32,
    /// Where the fins reach full effect, in m/s.
    pub fin_speed: f32,
    /// The fastest that the rocket stands itself up, in rad/s.
    pub upright: f32,
    /// How fast the spin follows the request, in 1/s.
    pub attitude_response: f32,
    /// How fast the keys move the throttle, in full throttles per second.
    pub throttle_rate: f32,
    /// How fast the stick follows its input, in full travels per second. 0 follows at once.
    pub stick_rate: f32,
}

impl Default for RocketSettings {
    fn default() -> Self {
        Self {
            thrust: 2.0,
            burn_time: 60.0,
            terminal_speed: 90.0,
            steer_rate: 0.8,
            rcs_rate: 0.3,
            stability: 1.5,
            fin_speed: 40.0,
            upright: 0.5,
            attitude_response: 4.0,
            throttle_rate: 0.5,
            stick_rate: 3.0,
        }
    }
}

impl RocketSettings {
    /// What the engine alone gives at full throttle, in m/s².
    pub fn max_acceleration(&self, power: DrivePower) -> f32 {
        self.thrust * power.thrust * STANDARD_GRAVITY
    }
}

impl Settings for RocketSettings {
    fn clamp(&mut self) {
        for quantity in [
            &mut self.terminal_speed,
            &mut self.stability,
            &mut self.fin_speed,
            &mut self.attitude_response,
            &mut self.throttle_rate,
            &mut self.stick_rate,
        ] {
            *quantity = quantity.clamp(0.0, 1e5);
        }
        for turn_rate in [&mut self.steer_rate, &mut self.rcs_rate, &mut self.upright] {
            *turn_rate = turn_rate.clamp(0.0, 100.0);
        }
        self.thrust = self.thrust.clamp(0.0, 1e4);
        self.burn_time = self.burn_time.clamp(0.0, 1e9);
    }
}
