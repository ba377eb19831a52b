//! One step of a thruster drive.

use glam::{Mat3, Vec3};

use crate::property::*;

use super::nearest::NEAR;
use super::{Acceleration, Allocator, Balance, Priority, Rest, ThrusterSettings};
use crate::body::BodySnapshot;
use crate::power::DrivePower;
use crate::response::decay_gain;
use crate::station::Station;

/// A smaller error than this, in m/s or rad/s, is left alone.
const STILL: f32 = 1e-5;

/// An error is closed as if it were at least this many m/s or rad/s, so that it ends.
const CREEP: f32 = 0.005;

record! {
    /// What the pilot asks for.
    #[derive(Copy)]
    pub struct ThrusterInput {
        /// Along this node's axes, each from −1 to 1 and held until changed. Forward is −Z.
        linear: Vec3 = Vec3::ZERO, INPUT.named("linear_input").group("Input").signed();
        /// About this node's axes, each from −1 to 1 and held until changed. Positive X lifts the
        /// nose, positive Y turns left and positive Z rolls left.
        angular: Vec3 = Vec3::ZERO, INPUT.named("angular_input").group("Input").signed();
    }
}

/// What one step of the drive depends on.
#[derive(Clone, Copy, Debug)]
pub struct ThrusterStep<'a> {
    /// The drive's tuning.
    pub settings: &'a ThrusterSettings,
    /// The pilot's request.
    pub input: ThrusterInput,
    /// The ship's factor on speed. Its factor on thrust is already in the thrusters.
    pub power: DrivePower,
    /// The drive's own axes in the world.
    pub axes: Mat3,
    /// The body that carries the drive.
    pub body: &'a BodySnapshot,
    /// The gravity that nothing else holds, in m/s².
    pub gravity: Vec3,
    /// The accelerations, linear and angular, that would cancel the body's damping.
    pub undamping: (Vec3, Vec3),
    /// The motion that counts as none, if the drive has a reference.
    pub rest: Option<Rest>,
    /// The step's length, in s.
    pub dt: f32,
}

impl ThrusterStep<'_> {
    /// Sets the allocator's throttles for this step.
    pub fn fly(&self, allocator: &mut Allocator, station: &mut Station, balance: &mut Balance) {
        let linear = self.input.linear.clamp_length_max(1.0);
        let angular = self.input.angular.clamp_length_max(1.0);
        if self.settings.flight_assist {
            self.hold((linear, angular), allocator, station, balance);
        } else {
            let wanted = Acceleration {
                linear: share_of_most(allocator, linear, Acceleration::linear).linear,
                angular: share_of_most(allocator, angular, Acceleration::angular).angular,
            };
            allocator.allocate(&[(wanted, Priority::Travel)]);
        }
    }

    /// The speed at full input, in m/s.
    pub(super) fn top_speed(&self) -> f32 {
        self.settings.max_speed * self.power.speed
    }

    pub(super) fn assist(&self, linear: Vec3, angular: Vec3) -> [(Acceleration, Priority); 4] {
        let Self { settings, dt, .. } = *self;
        let inward = self.axes.transpose();
        let (velocity, spin) = (inward * self.body.velocity, inward * self.body.spin);
        let (undamp, unspin) = self.undamping;

        let target = linear * settings.max_speed * self.power.speed;
        // The target turns with the ship. Without the last term, the course would lag the nose.
        let push = close(target - velocity, settings.linear_response, dt)
            + inward * undamp
            + spin.cross(target);
        let mut gap = angular * settings.max_turn_rate - spin;
        if let Some(rest) = self.rest {
            gap += inward * rest.aligning;
        }
        let turn = close(gap, settings.angular_response, dt) + inward * unspin;

        // Drift is asked for apart, or weak side thrusters would hold back the main engines.
        let heading = linear.normalize_or_zero();
        let travel = heading * push.dot(heading);
        let weight = inward * -self.gravity;
        [
            (Acceleration::linear(travel), Priority::Travel),
            (
                Acceleration::linear(significant(push - travel)),
                Priority::Course,
            ),
            (Acceleration::linear(weight), Priority::Weight),
            (Acceleration::angular(significant(turn)), Priority::Attitude),
        ]
    }
}

/// The acceleration that takes an error of velocity or spin to zero.
pub(super) fn close(error: Vec3, rate: f32, dt: f32) -> Vec3 {
    let size = error.length();
    if size < STILL {
        return Vec3::ZERO;
    }
    error * (decay_gain(rate, dt) * (CREEP / size).max(1.0)).min(1.0 / dt)
}

/// An acceleration, unless it is too slight to light a thruster for.
pub(super) fn significant(acceleration: Vec3) -> Vec3 {
    if acceleration.length_squared() < STILL * STILL {
        Vec3::ZERO
    } else {
        acceleration
    }
}

/// The share that `input` asks for of the most that the ship has in that direction.
fn share_of_most(
    allocator: &mut Allocator,
    input: Vec3,
    kind: fn(Vec3) -> Acceleration,
) -> Acceleration {
    let mut wanted = kind(input);
    let (mut reach, exact) = allocator.search(wanted);
    if !exact {
        wanted = allocator.possible(wanted);
        (reach, _) = allocator.search(wanted);
    }
    let kept = wanted.linear + wanted.angular;
    // A direction that is only bent loses nothing by that.
    let near = kept.length() >= NEAR * input.length();
    kind(kept * (if near { input } else { kept }.length() * reach))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{assert_close, assert_near};
    use crate::devices::force::PlacedForce;
    use crate::devices::thruster::Propulsion;

    /// Halves a gap in a quarter-second step, which takes 2 m/s² for each m/s.
    const HALVING: f32 = 4.0 * std::f32::consts::LN_2;

    fn step<'a>(settings: &'a ThrusterSettings, body: &'a BodySnapshot) -> ThrusterStep<'a> {
        ThrusterStep {
            settings,
            input: ThrusterInput {
                linear: Vec3::NEG_Z * 0.5,
                angular: Vec3::Y * 0.5,
            },
            power: DrivePower {
                thrust: 1.0,
                speed: 3.0,
            },
            axes: Mat3::IDENTITY,
            body,
            gravity: Vec3::NEG_Y * 10.0,
            undamping: (Vec3::new(0.1, 0.2, 0.3), Vec3::X * 0.4),
            rest: None,
            dt: 0.25,
        }
    }

    #[test]
    fn the_assist_asks_for_travel_course_weight_and_attitude_apart() {
        let settings = ThrusterSettings {
            max_speed: 10.0,
            max_turn_rate: 3.0,
            linear_response: HALVING,
            angular_response: HALVING,
            ..ThrusterSettings::default()
        };
        let body = BodySnapshot {
            velocity: Vec3::new(0.0, 4.0, -5.0),
            spin: Vec3::Y * 0.2,
            ..BodySnapshot::default()
        };
        let step = step(&settings, &body);
        let [travel, course, weight, attitude] = step
            .assist(step.input.linear, step.input.angular)
            .map(|request| request.0);
        // 10 m/s short of 15 m/s, which takes 3 m/s² to the left to swing round at 0.2 rad/s.
        assert_close(travel.linear, [0.0, 0.0, -20.0 + 0.3]);
        assert_close(course.linear, [-3.0 + 0.1, -8.0 + 0.2, 0.0]);
        assert_close(weight.linear, [0.0, 10.0, 0.0]);
        assert_close(attitude.angular, [0.4, 2.0 * (1.5 - 0.2), 0.0]);
    }

    #[test]
    fn a_small_error_ends_without_overshoot_and_a_tiny_one_is_left() {
        // As if it were 5 mm/s, then all of it in one step, then nothing.
        for (error, expected) in [(0.004, 0.01), (0.001, 0.004), (5e-6, 0.0)] {
            assert_near(close(Vec3::X * error, HALVING, 0.25).x, expected, 1e-6);
        }
        assert_eq!(significant(Vec3::X * 5e-6), Vec3::ZERO);
        assert_eq!(significant(Vec3::X * 1e-4), Vec3::X * 1e-4);
    }

    #[test]
    fn unassisted_half_an_input_is_half_of_what_the_ship_has() {
        let engine = PlacedForce {
            force: Vec3::NEG_Z * 8.0,
            ..PlacedForce::default()
        };
        let mut ship = Propulsion::new(vec![engine], 1.0, Mat3::IDENTITY);
        ship.gyro_acceleration = 3.0;
        let mut allocator = Allocator::new(&ship);
        let settings = ThrusterSettings {
            flight_assist: false,
            ..ThrusterSettings::default()
        };
        step(&settings, &BodySnapshot::default()).fly(
            &mut allocator,
            &mut Station::default(),
            &mut Balance::default(),
        );
        assert_near(allocator.throttles().sum(), 0.5, 1e-3);
        assert_close(allocator.gyro(), [0.0, 1.5, 0.0]);
    }

    #[test]
    fn inputs_are_brought_into_range() {
        let wild = Vec3::new(-3.0, 0.5, 3.0);
        let mut input = ThrusterInput {
            linear: wild,
            angular: -wild,
        };
        input.clamp_fields();
        assert_close(input.linear, [-1.0, 0.5, 1.0]);
        assert_close(input.angular, [1.0, -0.5, -1.0]);
    }
}
