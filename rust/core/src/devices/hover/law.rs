//! One step of a powered hover drive.

use glam::{Mat3, Vec3};

use crate::property::*;

use super::HoverSettings;
use crate::attitude::turn_between;
use crate::body::BodySnapshot;
use crate::power::DrivePower;
use crate::response::{decay_gain, ease, stable_gain};
use crate::station::Station;

/// Below this speed in m/s, spin in rad/s and tilt in rad, an idle ship has settled.
const SETTLED: f32 = 0.005;

/// With less of its forward axis on the level than this, a ship is on its nose or tail.
const ON_END: f32 = 0.1;

record! {
    /// What the pilot asks for.
    #[derive(Copy)]
    pub struct HoverInput {
        /// From −1 (sink) to 1 (rise), held until changed.
        climb: f32 = 0.0, INPUT.named("climb_input").group("Input").signed();
        /// From −1 (reverse) to 1 (forward), held until changed.
        forward: f32 = 0.0, INPUT.named("forward_input").group("Input").signed();
        /// From −1 (left) to 1 (right), held until changed.
        turn: f32 = 0.0, INPUT.named("turn_input").group("Input").signed();
        /// From −1 (slide left) to 1 (slide right), held until changed. It needs a [member strafe_speed].
        strafe: f32 = 0.0, INPUT.named("strafe_input").group("Input").signed().sparse();
        /// From 0 to 1, held until changed. It takes this share off the forward and sideways speed
        /// that is asked for, and slows the ship to that by at least this share of [member acceleration].
        brake: f32 = 0.0, INPUT.named("brake_input").group("Input").share().sparse();
    }
}

record! {
    /// What a hover drive carries from step to step.
    #[derive(Copy)]
    pub struct HoverState {
        /// The turn input as eased.
        turn: f32 = 0.0, STATE.signed();
        /// Along the level heading, in m/s.
        forward_speed: f32 = 0.0, STATE;
        /// Against gravity, in m/s.
        climb_rate: f32 = 0.0, STATE;
        /// Idle, still and level: the ship needs nothing but its weight taken away.
        settled: bool = false, STATE;
    }
}

/// What one step of the drive depends on.
#[derive(Clone, Copy, Debug)]
pub struct HoverStep<'a> {
    /// The drive's tuning.
    pub settings: &'a HoverSettings,
    /// The pilot's request.
    pub input: HoverInput,
    /// The ship's factors on thrust and speed.
    pub power: DrivePower,
    /// The drive's own axes in the world.
    pub axes: Mat3,
    /// The body that carries the drive.
    pub body: &'a BodySnapshot,
    /// The step's length, in s.
    pub dt: f32,
}

impl HoverStep<'_> {
    /// Updates the readouts, which hold for an unpowered drive too.
    #[inline]
    pub fn observe(&self, state: &mut HoverState) {
        state.forward_speed = self.body.velocity.dot(self.heading());
        state.climb_rate = self.body.velocity.dot(self.body.up);
    }

    /// The drive's accelerations, linear and angular. Weight and damping come on top.
    /// A ship that is `busy` holding its height does not settle.
    pub fn fly(&self, state: &mut HoverState, busy: bool) -> (Vec3, Vec3) {
        self.ease_turn(state);
        let settled = !busy && self.is_settled(state.turn);
        match (std::mem::replace(&mut state.settled, settled), settled) {
            // The last creep is taken out once, or an undamped ship would drift for ever.
            (false, true) => (-self.body.velocity / self.dt, -self.body.spin / self.dt),
            (true, true) => (Vec3::ZERO, Vec3::ZERO),
            (_, false) => {
                let heading = self.heading();
                (self.drive(heading), self.steer(heading, state.turn))
            }
        }
    }

    /// The same for a ship that holds its height. Cargo and climbing share `acceleration`.
    #[inline]
    pub fn hold(&self, state: &mut HoverState, station: &mut Station) -> (Vec3, Vec3) {
        let (up, dt) = (self.body.up, self.dt);
        let climb = self.input.climb * self.settings.climb_speed * self.power.speed;
        station.observe(self.body, climb, dt);
        if station.is_idle() {
            return self.fly(state, false);
        }
        let body = &station.steadied(self.body);
        let (linear, angular) = HoverStep { body, ..*self }.fly(state, true);
        let limit = self.limit();
        let spent = (linear - body.up_spin.cross(body.velocity)).dot(up);
        let push = station.push(limit, (-limit - spent, limit - spent), dt);
        (linear + up * push, angular)
    }

    /// Drops an input along a locked axis, which would take the others' share of `acceleration`.
    /// `freedom` is asked only while an input moves nothing, since it calls the engine.
    #[inline]
    pub(super) fn confine(&mut self, mut freedom: impl FnMut() -> Vec3) {
        let (heading, BodySnapshot { up, velocity, .. }) = (self.heading(), *self.body);
        for (input, way) in [
            (&mut self.input.forward, heading),
            (&mut self.input.strafe, heading.cross(up)),
            (&mut self.input.climb, up),
        ] {
            if *input != 0.0
                && velocity.dot(way).abs() < SETTLED
                && (way * freedom()).length_squared() < 1e-6 * way.length_squared()
            {
                *input = 0.0;
            }
        }
    }

    pub(super) fn ease_turn(&self, state: &mut HoverState) {
        let rate = self.settings.turn_input_rate;
        state.turn = ease(state.turn, self.input.turn, rate, self.dt);
    }

    /// The most that the drive pushes with, in m/s².
    pub(super) fn limit(&self) -> f32 {
        self.settings.acceleration * self.power.thrust
    }

    /// What the brake leaves of the forward input.
    fn throttle(&self) -> f32 {
        self.input.forward * (1.0 - self.input.brake)
    }

    /// The speed that the pilot asks for to the right, in m/s.
    fn strafe_speed(&self) -> f32 {
        self.input.strafe * (1.0 - self.input.brake) * self.settings.strafe_speed
    }

    /// The velocity that the pilot asks for over the level, in m/s, before the ship's power.
    pub(super) fn level_velocity(&self, heading: Vec3) -> Vec3 {
        let share = if self.input.forward < 0.0 {
            self.settings.reverse_speed
        } else {
            1.0
        };
        heading * (self.throttle() * share * self.settings.top_speed)
            + heading.cross(self.body.up) * self.strafe_speed()
    }

    /// Whether the pilot asks for no motion over the level, and the eased `turn` has run out.
    pub(super) fn is_idle(&self, turn: f32) -> bool {
        [self.throttle(), self.strafe_speed(), self.input.turn, turn] == [0.0; 4]
    }

    fn is_settled(&self, turn: f32) -> bool {
        let small = |vector: Vec3| vector.length_squared() < SETTLED * SETTLED;
        self.is_idle(turn)
            && self.input.climb == 0.0
            && small(self.body.velocity)
            && small(self.body.spin)
            && (self.settings.level_rate == 0.0 || small(self.axes.y_axis - self.body.up))
    }

    /// The forward axis flattened onto the level, or zero for a ship on its nose or tail.
    #[inline]
    pub(super) fn heading(&self) -> Vec3 {
        let level = (-self.axes.z_axis).reject_from_normalized(self.body.up);
        let length = level.length();
        if length > ON_END {
            level / length
        } else {
            Vec3::ZERO
        }
    }

    fn drive(&self, heading: Vec3) -> Vec3 {
        let Self {
            settings,
            input,
            power,
            body,
            dt,
            ..
        } = *self;
        let climb = body.up * input.climb * settings.climb_speed;
        let target = (self.level_velocity(heading) + climb) * power.speed;
        let pull = (target - body.velocity) * decay_gain(settings.grip, dt);
        // Level flight round a planet is a curve; left to the grip, the ship would spiral outward.
        let curve = body.up_spin.cross(body.velocity);
        self.brake(pull, target).clamp_length_max(self.limit()) + curve
    }

    pub(super) fn steer(&self, heading: Vec3, turn: f32) -> Vec3 {
        let Self {
            settings,
            axes,
            body,
            dt,
            ..
        } = *self;
        let level_speed = body.velocity.reject_from_normalized(body.up).length();
        let fade = (level_speed / (0.5 * settings.top_speed).max(f32::EPSILON)).min(1.0);
        let lean = heading * (self.throttle() * settings.pitch_angle).tan()
            + heading.cross(body.up) * (turn * settings.bank_angle * fade).tan();
        let tilt = turn_between(
            axes.y_axis,
            (body.up + lean).normalize_or(body.up),
            axes.z_axis,
        );
        let yaw = -body.up * turn * settings.yaw_rate;
        let spin = tilt * stable_gain(settings.level_rate, dt) + yaw + body.up_spin;
        (spin - body.spin) * decay_gain(settings.attitude_response, dt)
    }
}
