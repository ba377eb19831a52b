//! Drag, fins and steering.

use glam::{Mat3, Quat, Vec3};

use super::settings::SEA_LEVEL_AIR;
use super::{RocketInput, RocketSettings, RocketState};
use crate::attitude::turn_between;
use crate::body::{BodySnapshot, STANDARD_GRAVITY};
use crate::response::{decay_gain, stable_gain};

/// Below this speed, in m/s, there is no drag.
const STILL_AIR: f32 = 0.5;

/// Below this speed in m/s and spin in rad/s, a rocket under gravity is standing on something.
const RESTING: f32 = 0.1;

/// A spin error under this, in rad/s, is left alone, so that a steady rocket can sleep.
const STEADY: f32 = 1e-5;

/// Drag divided by speed, in 1/s.
pub(crate) fn drag_rate(terminal_speed: f32, air_density: f32, speed: f32) -> f32 {
    if speed < STILL_AIR || terminal_speed == 0.0 {
        return 0.0;
    }
    STANDARD_GRAVITY * air_density * speed / (terminal_speed * terminal_speed).max(f32::EPSILON)
}

/// What one step of a rocket's drag and steering depends on.
#[derive(Clone, Copy, Debug)]
pub struct Airframe<'a> {
    /// The rocket's tuning.
    pub settings: &'a RocketSettings,
    /// The pilot's request.
    pub input: &'a RocketInput,
    /// Holds the eased stick.
    pub state: &'a RocketState,
    /// The share of full thrust in this step.
    pub burn: f32,
    /// 1 is the air that the settings describe, 0 a vacuum.
    pub air_density: f32,
    /// The engine's own axes in the world.
    pub axes: Mat3,
    /// The body that carries the engine.
    pub body: &'a BodySnapshot,
    /// The step's length, in s.
    pub dt: f32,
}

impl Airframe<'_> {
    /// The air that the settings describe.
    pub const STANDARD_AIR: f32 = 1.0;

    /// Whether the rocket stands unlit and untouched. Steering it then would only keep it awake.
    ///
    /// A body `on_wheels` never reads as still: its velocity includes the suspension's impulse.
    pub fn is_resting(&self, on_wheels: bool) -> bool {
        let still = self.body.velocity.length() < RESTING && self.body.spin.length() < RESTING;
        self.burn == 0.0
            && self.stick_is_centered()
            && self.input.direction == Vec3::ZERO
            && self.body.gravity != Vec3::ZERO
            && (still || on_wheels)
    }

    /// Air drag in m/s², by `drag_area` or `terminal_speed`. It never does more than stop the body.
    pub fn drag(&self) -> Vec3 {
        if self.settings.drag_area > 0.0 {
            return self.area_drag(Vec3::ZERO);
        }
        let speed = self.body.velocity.length();
        let rate = drag_rate(self.settings.terminal_speed, self.air_density, speed);
        self.body.velocity * -rate.min(1.0 / self.dt)
    }

    /// The drag by `drag_area` at the middle of a step in which all else gives `others`, in m/s².
    pub(super) fn area_drag(&self, others: Vec3) -> Vec3 {
        let (velocity, dt) = (self.body.velocity, self.dt);
        if velocity.length() < STILL_AIR {
            return Vec3::ZERO;
        }
        let factor = 0.5 * SEA_LEVEL_AIR * self.air_density * self.settings.drag_area;
        let (factor, undragged) = (factor / self.body.mass, velocity + others * (dt / 2.0));
        // The root of `middle = undragged − factor·|middle|·middle·dt/2`.
        let middle =
            undragged * 2.0 / (1.0 + (1.0 + 2.0 * factor * dt * undragged.length()).sqrt());
        (middle * -(factor * middle.length())).clamp_length_max((velocity / dt + others).length())
    }

    /// The angular acceleration, in rad/s², from gimbal, steering thrusters and fins.
    pub fn steer(&self) -> Vec3 {
        let Self { state, axes, .. } = *self;
        let stick = axes
            .y_axis
            .cross(axes.x_axis * state.roll - axes.z_axis * state.pitch);
        let spin = stick * self.rate() + self.fins() + self.seek(self.rate());
        let error = spin - self.body.spin;
        if error.length_squared() < STEADY * STEADY {
            return Vec3::ZERO;
        }
        error * self.response()
    }

    /// The rate of turn at full stick, in rad/s.
    fn rate(&self) -> f32 {
        self.settings.steer_rate * self.burn + self.settings.rcs_rate
    }

    /// The share of their full effect that the fins have.
    fn bite(&self) -> f32 {
        match self.settings.stability > 0.0 {
            true => self.air_pressure(self.settings.fin_speed).min(1.0),
            false => 0.0,
        }
    }

    /// The spin that the fins ask for, in rad/s.
    pub(crate) fn fins(&self) -> Vec3 {
        let nose = self.axes.y_axis;
        let wind = self.body.velocity.normalize_or(nose);
        turn_between(nose, wind, self.axes.x_axis)
            * stable_gain(self.settings.stability * self.bite(), self.dt)
    }

    /// How fast the spin follows what is asked for, in 1/s.
    fn response(&self) -> f32 {
        let settings = self.settings;
        let thrusters = if settings.rcs_rate > 0.0 { 1.0 } else { 0.0 };
        let gimbal = if settings.steer_rate > 0.0 {
            self.burn
        } else {
            0.0
        };
        let control = (gimbal + thrusters + self.bite()).min(1.0);
        decay_gain(settings.attitude_response * control, self.dt)
    }

    /// What the steering can always stop a turn with, in rad/s².
    pub(crate) fn braking(&self) -> f32 {
        self.response() * (self.rate() - self.fins().length()).max(0.1 * self.rate())
    }

    /// The direction to seek, for the spin to come as near to `wanted` as it can in this step.
    pub(crate) fn direction_for(&self, wanted: Vec3) -> Vec3 {
        let (nose, spin) = (self.axes.y_axis, self.body.spin);
        let asked = spin + (wanted - spin) / (self.response() * self.dt).max(1e-6) - self.fins();
        let asked = asked
            .reject_from_normalized(nose)
            .clamp_length_max(self.rate());
        let gain = stable_gain(self.settings.attitude_response, self.dt).max(1e-6);
        Quat::from_scaled_axis((asked / gain).clamp_length_max(3.0)) * nose
    }

    /// The speed, in m/s, up to which `steering` rad/s hold the nose `angle` rad off the airflow.
    pub(crate) fn speed_against_fins(&self, angle: f32, steering: f32) -> f32 {
        let bite = steering / (self.settings.stability * angle);
        match bite < 1.0 && self.air_density > 0.0 {
            true => self.settings.fin_speed * (bite / self.air_density).sqrt(),
            false => f32::INFINITY,
        }
    }

    /// The spin that a centred stick asks for. `upright` caps a rate: as a gain it would lose to the fins.
    fn seek(&self, steering_rate: f32) -> Vec3 {
        if !self.stick_is_centered() {
            return Vec3::ZERO;
        }
        let (target, cap) = match self.input.direction.as_dvec3().try_normalize() {
            Some(direction) => (direction.as_vec3(), steering_rate),
            None => (self.body.up, self.settings.upright.min(steering_rate)),
        };
        let error = turn_between(self.axes.y_axis, target, self.axes.x_axis);
        (error * stable_gain(self.settings.attitude_response, self.dt)).clamp_length_max(cap)
    }

    fn stick_is_centered(&self) -> bool {
        [
            self.input.pitch,
            self.input.roll,
            self.state.pitch,
            self.state.roll,
        ] == [0.0; 4]
    }

    /// Dynamic pressure, as a multiple of that at `reference` m/s in standard air.
    fn air_pressure(&self, reference: f32) -> f32 {
        self.air_density * self.body.velocity.length_squared()
            / (reference * reference).max(f32::EPSILON)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{DT, test_body};

    fn rests(on_wheels: bool, change: fn(&mut BodySnapshot, &mut RocketInput, &mut f32)) -> bool {
        let (mut body, mut input, mut burn) = (test_body(), RocketInput::default(), 0.0);
        change(&mut body, &mut input, &mut burn);
        let airframe = Airframe {
            settings: &RocketSettings::default(),
            input: &input,
            state: &RocketState::default(),
            burn,
            air_density: 1.0,
            axes: Mat3::IDENTITY,
            body: &body,
            dt: DT,
        };
        airframe.is_resting(on_wheels)
    }

    #[test]
    fn a_rocket_rests_only_while_still_unlit_untouched_and_under_gravity() {
        for on_wheels in [false, true] {
            assert!(rests(on_wheels, |_, _, _| ()));
            assert_eq!(
                rests(on_wheels, |body, _, _| body.velocity.x = 0.2),
                on_wheels
            );
            assert_eq!(rests(on_wheels, |body, _, _| body.spin.x = 0.2), on_wheels);
            assert!(!rests(on_wheels, |body, _, _| body.gravity = Vec3::ZERO));
            assert!(!rests(on_wheels, |_, input, _| input.roll = 0.1));
            assert!(!rests(on_wheels, |_, input, _| input.direction = Vec3::X));
            assert!(!rests(on_wheels, |_, _, burn| *burn = 0.1));
        }
    }

    #[test]
    fn a_nearly_still_rocket_gets_no_drag_and_no_steering() {
        let airframe = Airframe {
            settings: &RocketSettings {
                upright: 0.0,
                stability: 0.0,
                ..RocketSettings::default()
            },
            input: &RocketInput::default(),
            state: &RocketState::default(),
            burn: 1.0,
            air_density: 1.0,
            axes: Mat3::IDENTITY,
            body: &BodySnapshot {
                velocity: Vec3::Y * 0.4,
                spin: Vec3::X * 5e-6,
                ..test_body()
            },
            dt: DT,
        };
        assert_eq!(
            (airframe.drag(), airframe.steer()),
            (Vec3::ZERO, Vec3::ZERO)
        );
    }
}
