//! Flying a hover drive, which goes where its nose points.

use glam::Vec3;

use super::turning::{self, yaw_between};
use super::{Attitude, Drive, MARGIN, Need, STILL, Situation, Wanted, nose_of, within};
use crate::devices::hover::{Hover, HoverInput, HoverSettings, LiftMode};
use crate::response::decay_gain;
use crate::ship::Fitted;

/// The lag along the heading and of the height, in s.
const LAG: f32 = 0.15;

/// Below this speed, in m/s, a ship backs up to a place behind it and does not turn round.
const SHUFFLE: f32 = 3.0;

/// Below this speed, in m/s, the nose is free.
const IDLE: f32 = 0.2;

/// A slow ship sets off once its heading is within this cosine of the one that it steers for.
const LINED_UP: f32 = 0.9;

/// A ship that makes twice this many m/s along its course does not wait for that.
const UNDER_WAY: f32 = 5.0;

/// The share of the turn that the ship would coast through which a plan allows for. It steers
/// against the rest, which is quicker than waiting for it.
const COASTED: f32 = 0.8;

/// The share of its braking that a ship has across its course, where it has to turn in order to stop.
const SWERVING: f32 = 0.4;

pub(super) struct HoverFlight<'a> {
    at: Situation<'a>,
    drive: &'a mut Hover,
    /// Against gravity, or the ground's normal.
    up: Vec3,
    /// The level heading.
    heading: Vec3,
    nose: Vec3,
    /// The ground's velocity and its spin about `up`.
    rest: (Vec3, f32),
    /// The grip, in 1/s.
    gain: f32,
}

impl<'a> HoverFlight<'a> {
    pub fn new(at: Situation<'a>, drive: &'a mut Fitted<Hover>) -> Self {
        let footing = at.footing.filter(|_| drive.lift_mode == LiftMode::Pads);
        let up = footing.map_or(at.body.up, |it| it.normal);
        let nose = nose_of(at.body.axes(&drive.fitting.mount));
        Self {
            at,
            up,
            heading: nose.reject_from_normalized(up).normalize_or_zero(),
            nose,
            rest: footing.map_or_else(Default::default, |it| (it.velocity, it.spin.dot(up))),
            gain: decay_gain(drive.settings.grip, at.dt).max(1e-6),
            drive: &mut drive.device,
        }
    }

    fn settings(&self) -> &HoverSettings {
        &self.drive.settings
    }

    fn is_free(&self) -> bool {
        self.drive.lift_mode == LiftMode::Free
    }

    fn limit(&self) -> f32 {
        self.settings().acceleration * self.at.power.thrust * self.at.efficiency
    }

    /// The seconds that it takes for a turn to get under way.
    fn steering_lag(&self) -> f32 {
        let settings = self.settings();
        let easing = match settings.turn_input_rate {
            0.0 => 0.0,
            rate => 0.5 / rate,
        };
        easing + 1.0 / decay_gain(settings.attitude_response, self.at.dt).max(0.1)
    }

    /// Steers for `direction`, which turns at `spin` rad/s.
    fn steer(&mut self, direction: Vec3, spin: f32) {
        let (settings, dt) = (self.settings(), self.at.dt);
        let angle = yaw_between(self.heading, direction, self.up);
        let turning = self.at.body.spin.dot(self.up);
        let spin = spin - self.rest.1;
        if settings.yaw_rate == 0.0 || spin == 0.0 && turning::is_done(angle, turning) {
            self.drive.input.turn = 0.0;
            return;
        }
        let response = decay_gain(settings.attitude_response, dt).max(1e-3);
        let coasting = (turning - self.rest.1 - spin) * (1.0 / response - dt);
        let braking = settings.yaw_rate
            * match settings.turn_input_rate {
                0.0 => 2.0 * response,
                rate => rate.min(2.0 * response),
            };
        let rate = spin + turning::rate(angle - COASTED * coasting, braking, dt);
        self.drive.input.turn = (-rate / settings.yaw_rate).clamp(-1.0, 1.0);
    }

    /// The heading that gives a level `course`, and how fast that turns.
    fn heading_for(&self, course: Vec3, change: Vec3, velocity: Vec3) -> (Vec3, f32) {
        let (way, speed) = course.normalize_and_length();
        let across = |it: Vec3| (it.reject_from_normalized(way)).reject_from_normalized(self.up);
        // The grip turns the velocity toward the nose, so the nose leads by what is to be gained.
        let drift = across(velocity) * (1.0 / self.side_lag(way) - self.gain).max(0.0);
        let lead = (across(self.at.push_for(change)) - drift) / self.gain;
        let heading = (course + lead.clamp_length_max(speed)).normalize_or_zero();
        let behind = way.dot(self.heading) < -0.5 && speed < SHUFFLE;
        let backs = behind && self.settings().reverse_speed > 0.0;
        let spin = way.cross(change).dot(self.up) / speed.max(SHUFFLE);
        (if backs { -heading } else { heading }, spin)
    }

    /// `push`, with no more along the heading than the grip leaves. The two share one limit in free
    /// flight, so a ship that was asked for more would slide wide.
    fn sparing(&self, push: Vec3, velocity: Vec3) -> Vec3 {
        if !self.is_free() {
            return push;
        }
        let limit = self.settings().acceleration * self.at.power.thrust;
        let grip = self.gain * velocity.dot(self.heading.cross(self.up));
        let left = (limit * limit - grip * grip)
            .max(0.5 * limit * limit)
            .sqrt();
        let (ahead, rise) = (push.dot(self.heading), push.dot(self.up));
        let excess = |it: f32, most: f32| (it.abs() - most).max(0.0).copysign(it);
        push - self.heading * excess(ahead, left) - self.up * excess(rise, limit)
    }

    /// Sets the inputs that have the drive pull toward `target`, in m/s.
    fn pull(&mut self, target: Vec3, velocity: Vec3) {
        let (settings, power) = (self.settings(), self.at.power.speed);
        let share = |speed: f32, most: f32| match most * power > 0.0 {
            true => (speed / (most * power)).clamp(-1.0, 1.0),
            false => 0.0,
        };
        let (ahead, speed) = (target.dot(self.heading), velocity.dot(self.heading));
        let gear = if ahead < 0.0 {
            settings.reverse_speed
        } else {
            1.0
        };
        let mut input = HoverInput {
            forward: share(ahead, gear * settings.top_speed),
            strafe: share(
                target.dot(self.heading.cross(self.up)),
                settings.strafe_speed,
            ),
            climb: share(target.dot(self.up), settings.climb_speed) * f32::from(self.is_free()),
            turn: self.drive.input.turn,
            brake: 0.0,
        };
        // Neither a coasting craft nor one with a weak reverse slows in time by its throttle alone.
        let glides = settings.coasting && !self.is_free();
        let slowing = (speed - ahead) * speed.signum() * self.gain;
        if slowing > 0.0 && (glides && ahead * speed >= 0.0 || input.forward == -1.0 || gear == 0.0)
        {
            let limit = (settings.acceleration * self.at.power.thrust).max(1e-6);
            input.brake = (slowing / limit).min(1.0);
            input.forward = input.forward.max(0.0) * f32::from(ahead < speed);
        }
        self.drive.input = input;
    }
}

impl Drive for HoverFlight<'_> {
    fn flaw(&self) -> Option<&'static str> {
        let settings = self.settings();
        if !self.drive.piloted {
            Some("the HoverDrive is not piloted")
        } else if self.limit() * settings.grip * settings.top_speed * self.at.power.speed == 0.0 {
            Some("the HoverDrive has no thrust")
        } else {
            None
        }
    }

    fn bearing(&self) -> (Vec3, Vec3) {
        (self.heading, self.up)
    }

    fn top_speed(&self, way: Vec3) -> f32 {
        let settings = self.settings();
        self.at.power.speed
            * match self.is_free() {
                true => within(way, self.up, settings.top_speed, settings.climb_speed),
                false => settings.top_speed,
            }
    }

    fn push(&self, way: Vec3) -> f32 {
        let (settings, limit) = (self.settings(), self.limit());
        let most = match self.is_free() {
            true => {
                let spare = limit - self.drive.station.load * way.dot(self.up).max(0.0);
                let climb = self.gain * settings.climb_speed * self.at.power.speed;
                within(way, self.up, limit, climb).min(spare.max(0.1 * limit))
            }
            // Holding a slope comes out of the same limit.
            false => (limit + self.at.body.gravity.dot(way).min(0.0)).max(0.1 * limit),
        };
        MARGIN * most
    }

    fn cornering(&self, way: Vec3) -> f32 {
        // At 30° of slide, the grip pulls with half of the speed.
        let grip = 0.5 * self.gain * self.settings().top_speed;
        match self.is_free() {
            true => 0.8 * self.push(way).min(grip),
            false => 0.5 * grip,
        }
    }

    fn side_braking(&self, way: Vec3, flow: Vec3) -> f32 {
        let (run, across) = (way.cross(self.up), way.cross(flow.normalize_or_zero()));
        1.0 - (1.0 - SWERVING) * run.length().min(across.length()) * flow.length().min(1.0)
    }

    fn lag(&self, _way: Vec3) -> f32 {
        self.at.steady(LAG)
    }

    fn side_lag(&self, way: Vec3) -> f32 {
        let run = (3.0 * way.cross(self.up).length()).min(1.0);
        (2.5 * self.steering_lag() * run).max(self.lag(way))
    }

    fn turn_rate(&self) -> f32 {
        self.settings().yaw_rate
    }

    fn rest(&self) -> Vec3 {
        self.rest.0
    }

    fn ground(&self) -> Option<Vec3> {
        (!self.is_free()).then_some(self.up)
    }

    fn pitches(&self) -> bool {
        false
    }

    fn fly(&mut self, wanted: &Wanted) {
        let (body, attitude) = (self.at.body, &wanted.attitude);
        let (velocity, mut course) = (body.velocity - self.rest.0, wanted.velocity - self.rest.0);
        let level = course.reject_from_normalized(self.up);
        let strafes = self.settings().strafe_speed * self.at.power.speed > level.length();
        let points = attitude.nose != Vec3::ZERO
            && (attitude.need == Need::Aimed || attitude.need == Need::Asked && strafes);
        let mut onward = wanted.acceleration;
        if points || level.length() < IDLE {
            self.point(attitude);
        } else {
            let (heading, spin) = self.heading_for(level, wanted.acceleration, velocity);
            self.steer(heading, spin + self.rest.1);
            // A ship that drove on as it turned would circle a goal that is near.
            let lined_up = (heading.dot(self.heading) - LINED_UP) / (1.0 - LINED_UP);
            let hurry = 4.0 * level.length() / self.top_speed(self.heading).max(1e-3) - 3.0;
            let hurry = hurry.max(velocity.dot(level.normalize()) / UNDER_WAY - 1.0);
            let withheld = 1.0 - (2.0 * lined_up).max(hurry).max(f32::from(strafes)).min(1.0);
            course -= level * withheld;
            onward -= onward.reject_from_normalized(self.up) * withheld;
        }
        let idle = course == Vec3::ZERO && wanted.acceleration == Vec3::ZERO;
        let target = if idle && velocity.length() < STILL && self.at.bias == Vec3::ZERO {
            Vec3::ZERO
        } else {
            let change = onward + (course - velocity) / self.lag(self.heading);
            let damping = velocity * body.linear_damp * f32::from(!self.drive.compensate_damping);
            velocity + self.sparing(self.at.push_for(change + damping), velocity) / self.gain
        };
        self.pull(target, velocity);
    }

    fn point(&mut self, attitude: &Attitude) {
        let spin = match attitude.nose == Vec3::ZERO {
            true => self.rest.1,
            false => attitude.spin.dot(self.up),
        };
        // A gun may be canted to the nose, and the nose dips, so only the yaw between the two counts.
        let turn =
            glam::Quat::from_axis_angle(self.up, yaw_between(self.nose, attitude.nose, self.up));
        self.steer(turn * self.heading, spin);
    }
}

pub(super) fn release(drive: &mut Hover, all: bool) {
    match all {
        true => drive.input = HoverInput::default(),
        false => drive.input.turn = 0.0,
    }
}
