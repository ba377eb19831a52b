//! Throttle, fuel and stick.

use glam::Vec3;

use crate::property::*;

use super::RocketSettings;
use crate::body::BodySnapshot;
use crate::response::ease;

record! {
    /// What the pilot or autopilot asks for.
    #[derive(Copy)]
    pub struct RocketInput {
        /// From −1 (closes the throttle) to 1 (opens it), held until changed.
        throttle: f32 = 0.0, INPUT.named("throttle_input").group("Input").signed();
        /// From −1 to 1, held until changed. Positive tips the nose toward this node's −Z.
        pitch: f32 = 0.0, INPUT.named("pitch_input").group("Input").signed();
        /// From −1 to 1, held until changed. Positive tips the nose toward this node's +X.
        roll: f32 = 0.0, INPUT.named("roll_input").group("Input").signed();
        /// The world direction that a centred stick seeks instead of "up". See [method steer_toward].
        direction: Vec3 = Vec3::ZERO, INPUT.named("steer_direction").group("Input");
    }
}

impl RocketInput {
    /// The same request with nobody at the keys.
    pub fn unpiloted(&self) -> Self {
        Self {
            direction: self.direction,
            ..Self::default()
        }
    }
}

record! {
    /// What a rocket carries from step to step. In f32, a slow burn's steps would round to nothing.
    #[derive(Copy)]
    pub struct RocketState {
        /// From 0 (closed) to 1 (full). It stays where it is left.
        throttle: f32 = 0.0,
            CONTROL.group("Engine").within(0.0, 1.0).total().written().slider(0.0, 1.0, 0.001);
        /// The share of the tank that is left, from 0 to 1. It reads 1 while [member burn_time] is 0.
        /// With a [member specific_impulse] it reads its [PropellantTank]s, and writing it does nothing.
        fuel: f64 = 1.0, CONTROL.group("Engine").within(0.0, 1.0).total().slider(0.0, 1.0, 0.001);
        /// The pitch input as eased.
        pitch: f32 = 0.0, STATE.signed();
        /// The roll input as eased.
        roll: f32 = 0.0, STATE.signed();
        /// Along the nose, in m/s.
        speed: f32 = 0.0, STATE;
        /// Against gravity, in m/s.
        climb_rate: f32 = 0.0, STATE;
    }
}

impl RocketState {
    /// Brings throttle and fuel into range. An engine that is not `running` has a closed throttle.
    pub fn clamp(&mut self, running: bool) {
        self.throttle = if running {
            self.throttle.clamp(0.0, 1.0)
        } else {
            0.0
        };
        self.fuel = self.fuel.clamp(0.0, 1.0);
    }

    /// The share of the tank that is left; an unlimited tank is always full.
    pub fn fuel_left(&self, settings: &RocketSettings) -> f64 {
        if settings.burn_time == 0.0 {
            1.0
        } else {
            self.fuel
        }
    }

    /// Updates the readouts.
    pub fn observe(&mut self, nose: Vec3, body: &BodySnapshot) {
        self.speed = body.velocity.dot(nose);
        self.climb_rate = body.velocity.dot(body.up);
    }

    /// Moves throttle and stick after the keys.
    pub fn follow(
        &mut self,
        settings: &RocketSettings,
        input: &RocketInput,
        running: bool,
        dt: f32,
    ) {
        self.throttle += input.throttle * settings.throttle_rate * dt;
        self.pitch = ease(self.pitch, input.pitch, settings.stick_rate, dt);
        self.roll = ease(self.roll, input.roll, settings.stick_rate, dt);
        self.clamp(running);
    }

    /// Burns one step's fuel, and returns the share of full thrust that it paid for.
    pub fn burn(&mut self, settings: &RocketSettings, dt: f32) -> f32 {
        if settings.burn_time == 0.0 {
            return self.throttle;
        }
        let full_step = f64::from(dt) / f64::from(settings.burn_time);
        let used = (full_step * f64::from(self.throttle)).min(self.fuel);
        self.fuel -= used;
        (used / full_step) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn burning_takes_an_open_throttle_and_fuel_or_an_unlimited_tank() {
        for (throttle, fuel, burn_time, burning) in [
            (0.5, 0.5, 9.0, true),
            (0.0, 0.5, 9.0, false),
            (0.5, 0.0, 9.0, false),
            (0.5, 0.0, 0.0, true),
        ] {
            let settings = RocketSettings {
                burn_time,
                ..RocketSettings::default()
            };
            let mut state = RocketState {
                throttle,
                fuel,
                ..RocketState::default()
            };
            assert_eq!(state.burn(&settings, 0.1) > 0.0, burning, "{state:?}");
        }
    }

    #[test]
    fn keys_throttle_and_fuel_are_brought_into_range() {
        let mut input = RocketInput {
            throttle: -3.0,
            pitch: 0.5,
            roll: 3.0,
            direction: Vec3::ZERO,
        };
        input.clamp_fields();
        assert_eq!([input.throttle, input.pitch, input.roll], [-1.0, 0.5, 1.0]);
        for (running, throttle) in [(true, 1.0), (false, 0.0)] {
            let mut state = RocketState {
                throttle: 3.0,
                fuel: -1.0,
                ..RocketState::default()
            };
            state.clamp(running);
            assert_eq!((state.throttle, state.fuel), (throttle, 0.0));
        }
    }

    #[test]
    fn without_a_pilot_only_the_direction_is_kept() {
        let sought = RocketInput {
            direction: Vec3::X,
            ..RocketInput::default()
        };
        assert_eq!(
            RocketInput {
                pitch: 1.0,
                ..sought
            }
            .unpiloted(),
            sought
        );
    }
}
