//! Flight assist for a ship that hangs on its thrust, and tilts to move.
//!
//! The tilt follows its target critically damped, at a `pace` that the ship's torque can keep up. So
//! the velocity that the ship would have if it levelled off now is known:
//!
//! `velocity + 2·acceleration / pace + jerk / pace²`.
//!
//! The law steers that one, which answers at once. The true velocity trails it and never passes it.

use glam::{Mat3, Vec3};

use super::law::{close, significant};
use super::leverage::Leverage;
use super::{Allocator, Balance, Heading, ThrusterSettings, ThrusterStep};
use crate::attitude::turn_between;
use crate::body::BodySnapshot;
use crate::response::{decay_gain, stable_gain};
use crate::station::Station;

/// Weaker gravity than this, in m/s², is nothing to lean against.
const WEIGHTLESS: f32 = 0.01;

/// The share of the spare lift that tilting may use. The rest is for turning and climbing.
const SPENT: f32 = 0.5;

/// The share of its weight that a ship still holds as it starts down, so that it can steer.
pub(super) const LEAST_SUPPORT: f32 = 0.25;

/// The cosine of the tilt beyond which a ship only rights itself, and its thrust fades: 60°.
const TOPPLED: f32 = 0.5;

/// How many times its usual level acceleration a ship puts up with in order to climb.
const DASH: f32 = 1.25;

/// The pace is set for a tilt of at least this, in rad.
const SLIGHTEST: f32 = 0.2;

/// A ship with no lift to spare still turns with this share of its best, at the cost of height.
const LAST_RESORT: f32 = 0.1;

/// How a drive with `auto_tilt` can now follow a wanted level velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TiltResponse {
    /// The most level acceleration that tilting gives, in m/s². Damping takes its share of that, and
    /// side thrusters add to it.
    pub acceleration: f32,
    /// By how many seconds the velocity trails a wanted one that changes more gently than that.
    pub lag: f32,
    /// The part of `lag` by which the acceleration trails the one that the drive has decided on.
    pub tilt_lag: f32,
    /// In 1/s.
    pace: f32,
    /// The pitch or roll that costs no height at the steepest tilt, in rad/s².
    turning: f32,
}

impl TiltResponse {
    /// That of a ship under `gravity` m/s², unless it has nothing to tilt with or against. Its cargo
    /// takes a `load` in m/s² and a `trim` in rad/s².
    pub(super) fn of(
        settings: &ThrusterSettings,
        leverage: &Leverage,
        gravity: f32,
        (load, trim): (f32, Vec3),
        dt: f32,
    ) -> Option<Self> {
        if !(settings.tilts() && leverage.can_tilt() && gravity > WEIGHTLESS) {
            return None;
        }
        let (weight, trim) = (gravity + load, trim.x.abs() + trim.z.abs());
        let thrust = weight + SPENT * (leverage.lift_at(trim) - weight).max(0.0);
        let steepest = (weight / thrust).acos().min(settings.max_tilt);
        let turning =
            (leverage.turning_at(weight / steepest.cos())).min(leverage.turning_at(weight));
        let turning = (turning - trim).max(LAST_RESORT * leverage.turning_at(0.5 * leverage.lift));
        // Cargo adds to the inertia about as it does to the weight.
        let keen = (turning * gravity / weight / steepest.max(SLIGHTEST)).sqrt();
        let damping = stable_gain(decay_gain(settings.angular_response, dt), dt);
        let pace = keen.min(0.5 * damping);
        let gain = decay_gain(settings.linear_response, dt).min(pace);
        (pace > 1e-3).then(|| Self {
            acceleration: gravity * steepest.tan(),
            lag: 2.0 / pace + 1.0 / gain.max(1e-6),
            tilt_lag: 2.0 / pace,
            pace,
            turning,
        })
    }
}

/// A tilting ship's motion in one step, as the law sees it. Vectors are in world axes.
struct Hanging {
    response: TiltResponse,
    /// Less its reference's motion and its cargo's stray.
    body: BodySnapshot,
    /// What keeps that motion as it is, in m/s² and rad/s².
    keep: (Vec3, Vec3),
    /// The direction of the lift.
    axis: Vec3,
    /// The axes of the input.
    level: Mat3,
    /// The true spin, less that of up around a planet, in rad/s.
    spin: Vec3,
    /// The part of that which changes the heading.
    yaw: f32,
    /// What that is to be.
    wanted_yaw: f32,
    /// As much of that as the ship is truly doing, without what its rolling adds.
    steady_yaw: f32,
}

impl ThrusterStep<'_> {
    /// Flies with assist by tilting.
    pub(super) fn tilt(
        &self,
        (response, leverage): (TiltResponse, &Leverage),
        allocator: &mut Allocator,
        station: &mut Station,
        balance: &mut Balance,
        heading: &mut Heading,
    ) {
        let (up, gravity, dt) = (self.body.up, self.gravity.length(), self.dt);
        let wanted = self.input.linear.clamp_length_max(1.0) * self.top_speed();
        station.observe(self.body, wanted.y, dt);
        let trim = balance.trim_alone(self, station);

        let mut body = station.steadied(self.body);
        let mut keep = self.relate(&mut body);
        keep.0 += body.up_spin.cross(self.body.velocity);
        let (axis, spin) = (self.axes * leverage.axis, self.body.spin - body.up_spin);
        let upright = axis.dot(up);
        let yaw = spin.dot(axis + up) / (1.0 + upright.max(0.0));
        let rest = self.rest.unwrap_or_default();
        let wanted_yaw = self.input.angular.y * self.settings.max_turn_rate
            + (rest.spin + rest.aligning).dot(up);
        let within = |bound: f32, rate: f32| rate.min(bound.max(0.0)).max(bound.min(0.0));
        let ship = Hanging {
            response,
            body,
            keep,
            axis,
            level: heading.axes(self.axes, up),
            spin,
            yaw,
            wanted_yaw,
            steady_yaw: within(
                within(wanted_yaw, yaw),
                spin.dot(axis) / upright.max(TOPPLED),
            ),
        };

        let spare = (leverage.lift - gravity).max(0.0);
        let push = match station.is_idle() {
            true => 0.0,
            false => station.push(spare, (-gravity, spare), dt),
        };
        let gap = up * (wanted.y - body.velocity.dot(up));
        let rise = (close(gap, self.settings.linear_response, dt) + keep.0).dot(up);
        let most = leverage.lift * upright.max(TOPPLED) - gravity - push;
        let rise = rise.min(most.max(0.0)).max((LEAST_SUPPORT - 1.0) * gravity);
        let (aside, turn) = self.lean(&ship, wanted.with_y(0.0), gravity + rise, allocator);

        let aslant = axis.cross(up).length();
        // Half of the rate at which the ship would begin to weave.
        let following =
            (gravity + rise) * upright.max(0.0) / (wanted.with_y(0.0).length() * aslant).max(1e-6);
        heading.advance(
            self.axes,
            up,
            ship.steady_yaw * dt,
            decay_gain(following, dt) * dt,
        );

        let support = gravity + rise + push;
        let share = upright.max(0.0) / upright.max(TOPPLED).powi(2);
        let lift = ((support - (self.axes * aside).dot(up)) * share).min(leverage.lift);
        // A ship that is tilted too far would regain its height at the cost of a wild dash sideways.
        let weight = gravity + station.load;
        let sideways = weight * (DASH * response.acceleration / gravity).max(1.0);
        let lift = lift.min((sideways / aslant).max(weight * share));
        // A toppled ship has no height to keep, and gives all that it has to righting itself.
        let spent = if upright < TOPPLED {
            0.5 * leverage.lift
        } else {
            weight / upright
        };
        let limit = (leverage.turning_at(spent) - trim.length()).max(response.turning);
        let turn = self.axes.transpose() * turn;
        let kept = (limit / (turn.x.abs() + turn.z.abs())).min(1.0);
        let turn = significant(turn * Vec3::new(kept, 1.0, kept) + trim);
        allocator.allocate_hanging((leverage.axis, lift.max(0.0)), aside, turn);

        let shortfall = support - (self.axes * allocator.given().linear).dot(up);
        if shortfall.abs() > 1e-3 * gravity && spare > 0.0 {
            station.fall_short(shortfall, dt);
        }
    }

    /// The push from side thrusters, in the drive's axes, and the angular acceleration that lead to a
    /// `wanted` velocity in the level axes. The ship's thrust gives `support` m/s² upward.
    fn lean(
        &self,
        ship: &Hanging,
        wanted: Vec3,
        support: f32,
        allocator: &Allocator,
    ) -> (Vec3, Vec3) {
        let (up, axis, response) = (ship.body.up, ship.axis, &ship.response);
        let flat = |vector: Vec3| vector.reject_from_normalized(up);
        let most = response.acceleration * (support / self.gravity.length()).min(1.0);
        // Side thrusters go first, and the ship tilts for the rest.
        let divide = |push: Vec3| {
            let push = (ship.level.transpose() * push).with_y(0.0);
            let sides = allocator.envelope().along(push);
            let aside = push.clamp(-sides, sides);
            (aside, (ship.level * (push - aside)).clamp_length_max(most))
        };
        let leaning = |push: Vec3| (up * support + push).normalize_or(up);

        // What keeps the wanted velocity turns with the heading, and so does the tilt that gives it.
        let wanted = ship.level * wanted;
        let reference_yaw = self.rest.map_or(0.0, |rest| rest.spin.dot(up));
        let steady = flat(ship.keep.0) + up.cross(wanted) * (ship.steady_yaw - reference_yaw);
        let steady_lean = divide(steady).1;
        let swing = up.reject_from_normalized(leaning(steady_lean)) * ship.steady_yaw;

        let upright = axis.dot(up).max(TOPPLED);
        let acceleration = flat(axis) * (support / upright) - steady_lean;
        let jerk = flat((ship.spin - swing).cross(axis)) * (support / upright);
        let levelled =
            flat(ship.body.velocity) + (acceleration * 2.0 + jerk / response.pace) / response.pace;
        let gain = 1.0 / (response.lag - response.tilt_lag);
        let (aside, lean) = divide(steady + (wanted - levelled) * gain);

        let footing = (axis.dot(up) / TOPPLED).clamp(0.0, 1.0);
        let gap = turn_between(axis, leaning(lean * footing), self.axes.z_axis);
        let braked = (response.turning * gap.length()).sqrt();
        let tilting = (gap * 0.5 * response.pace).clamp_length_max(braked) + swing;
        let across = |vector: Vec3| vector.reject_from_normalized(axis);
        let turn = across((tilting - ship.spin) * 2.0 * response.pace + self.undamping.1);

        let gap = axis * (ship.wanted_yaw * footing - ship.yaw);
        let twist = close(gap, self.settings.angular_response, self.dt).dot(axis)
            + ship.keep.1.dot(axis)
            - turn.dot(up) / (1.0 + upright);
        (significant(aside * footing), turn + axis * twist)
    }
}
