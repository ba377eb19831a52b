//! Flying on one engine, by turning the whole ship.

use std::f32::consts::PI;

use glam::Vec3;

use super::{Chase, Situation, Wanted, within};

/// The steepest lean against gravity, in rad.
const STEEPEST: f32 = 0.5;

/// The share of its thrust that a plan counts on, beyond the weight.
const MARGIN: f32 = 0.95;

/// The share of its weight that a ship holds as it starts down, so that it can steer.
const LEAST_SUPPORT: f32 = 0.3;

/// Gravity that is a smaller share of the thrust than this is nothing to lean against.
const WEIGHTLESS: f32 = 0.02;

/// A weightless ship that wants less than this many m/s² keeps its attitude.
const IDLE: f32 = 2e-3;

/// For this many seconds before it hits, a ship that chases burns in full, whatever its top speed.
const ENDGAME: f32 = 3.0;

/// An engine, and how quickly the ship can point it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectoring {
    /// The way that it pushes.
    pub axis: Vec3,
    /// What it gives at full throttle, in m/s².
    pub thrust: f32,
    /// The seconds from a closed throttle to a full one.
    pub spool: f32,
    /// The ship's rate of turn while it holds its weight, in rad/s.
    pub turn_rate: f32,
    /// What starting and stopping add to a turn, in s.
    pub turn_lag: f32,
    /// In m/s².
    pub gravity: Vec3,
}

impl Vectoring {
    /// Up and the weight, for a ship that hangs on its engine.
    pub fn hanging(&self) -> Option<(Vec3, f32)> {
        let (up, weight) = (-self.gravity).normalize_and_length();
        (weight > WEIGHTLESS * self.thrust).then_some((up, weight))
    }

    /// The steepest lean that leaves it thrust to spare, in rad.
    pub fn lean(&self) -> f32 {
        let weight = self.gravity.length();
        let spent = weight + 0.5 * (self.thrust - weight).max(0.0);
        (weight / spent.max(1e-6)).acos().min(STEEPEST)
    }

    fn swing(&self, angle: f32) -> f32 {
        angle / self.turn_rate.max(1e-3) + self.turn_lag
    }

    pub fn push(&self, way: Vec3) -> f32 {
        let Some((up, weight)) = self.hanging() else {
            return MARGIN * self.thrust;
        };
        let vertical = match way.dot(up) > 0.0 {
            true => (self.thrust - weight).max(0.0),
            false => (1.0 - LEAST_SUPPORT) * weight,
        };
        // With less support, the same lean gives less.
        let level = weight * self.lean().tan();
        let slant = level / (1.0 + self.lean().tan() * (-way.dot(up)).max(0.0) * 2.0);
        MARGIN * within(way, up, slant, vertical)
    }

    /// The lags across gravity and along it, in s.
    fn lags(&self, at: &Situation) -> (f32, f32) {
        let throttle = at.steady((0.35 * self.spool).max(0.25));
        match self.hanging() {
            Some(_) => (self.swing(self.lean()) + 2.0 * self.turn_lag, throttle),
            None => {
                let lag = 0.7 * self.swing(PI) + throttle;
                (lag, lag)
            }
        }
    }

    pub fn lag(&self, at: &Situation, way: Vec3) -> f32 {
        let (level, vertical) = self.lags(at);
        let run = way.cross(self.gravity.normalize_or_zero()).length();
        vertical + (level - vertical).max(0.0) * (3.0 * run).min(1.0)
    }

    /// The direction for the engine, or zero for any, and the share of its thrust. `drag` is what the
    /// air and the damping do to the ship, in m/s².
    pub fn burn(&self, at: &Situation, wanted: &Wanted, drag: Vec3) -> (Vec3, f32) {
        let (gap, (level_lag, lag)) = (wanted.velocity - at.body.velocity, self.lags(at));
        let steady = wanted.acceleration - self.gravity - drag - at.bias;
        if let Some(chase) = &wanted.chase {
            return self.dash(chase, steady - wanted.acceleration, gap.dot(chase.line));
        }
        let Some((up, weight)) = self.hanging() else {
            let push = steady + gap / lag;
            let (way, size) = push.normalize_and_length();
            // Thrust that is far off its direction would only have to be undone.
            let lined_up = (5.0 * (way.dot(self.axis) - 0.8)).clamp(0.0, 1.0);
            let needed = size > IDLE;
            return (way * f32::from(needed), size * lined_up / self.thrust);
        };
        let tangent = self.lean().tan();
        let aside = (steady + gap / level_lag).reject_from_normalized(up);
        let steering = (aside.length() / tangent).min(LEAST_SUPPORT * weight);
        // A throttle that opens evenly has to start half of its travel before it is needed.
        let short = gap.dot(up);
        let lag = lag.max(0.5 * self.spool * f32::from(short < 0.0));
        let support = (steady.dot(up) + short / lag)
            .max(steering)
            .min(self.thrust);
        let spare = (self.thrust.powi(2) - support.powi(2)).max(0.0).sqrt();
        let footing = support.max(LEAST_SUPPORT * weight);
        let aside = aside.clamp_length_max((footing * tangent).min(spare.max(0.2 * self.thrust)));
        let upright = self.axis.dot(up);
        let thrust = support * upright.max(0.0) / upright.max(0.5).powi(2);
        (
            (up * footing + aside).normalize_or(up),
            thrust / self.thrust,
        )
    }

    /// Keeps to the `chase` first, on top of a `steady` push, and gains what it is `short` of its
    /// speed with all that is left.
    fn dash(&self, chase: &Chase, steady: Vec3, short: f32) -> (Vec3, f32) {
        let aside = (steady + chase.sidestep).reject_from_normalized(chase.line);
        let aside = aside.clamp_length_max(0.9 * self.thrust);
        let spare = (self.thrust.powi(2) - aside.length_squared())
            .max(0.0)
            .sqrt();
        // With no thrust ahead, each correction would swing the ship broadside.
        let least = if chase.time < ENDGAME {
            spare
        } else {
            0.25 * spare
        };
        let ahead = (steady.dot(chase.line) + 2.0 * short).max(least).min(spare);
        let (direction, size) = (aside + chase.line * ahead).normalize_and_length();
        let lined_up = (2.0 * direction.dot(self.axis)).clamp(0.1, 1.0);
        (direction, size * lined_up / self.thrust)
    }
}
