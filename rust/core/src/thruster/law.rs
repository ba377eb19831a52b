//! One step of a thruster drive. It carries nothing from step to step.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Acceleration, Allocator, Priority, ThrusterSettings};
use crate::body::BodySnapshot;
use crate::power::DrivePower;
use crate::response::decay_gain;

/// A smaller error than this, in m/s or rad/s, is left alone.
const STILL: f32 = 1e-5;

/// An error is closed as if it were at least this many m/s or rad/s, so that it ends.
const CREEP: f32 = 0.005;

/// What the pilot asks for, in the drive's axes, each component from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ThrusterInput {
    /// Along the axes: forward is −Z.
    pub linear: Vec3,
    /// About the axes, anticlockwise: +Y turns left.
    pub angular: Vec3,
}

impl ThrusterInput {
    /// Brings each component into −1..1.
    pub fn clamp(&mut self) {
        for input in [&mut self.linear, &mut self.angular] {
            *input = input.clamp(Vec3::NEG_ONE, Vec3::ONE);
        }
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
    /// The step's length, in s.
    pub dt: f32,
}

impl ThrusterStep<'_> {
    /// Sets the allocator's throttles for this step.
    pub fn fly(&self, allocator: &mut Allocator) {
        let linear = self.input.linear.clamp_length_max(1.0);
        let angular = self.input.angular.clamp_length_max(1.0);
        if self.settings.flight_assist {
            allocator.allocate(&self.assist(linear, angular));
        } else {
            let wanted = Acceleration {
                linear: share_of_most(allocator, linear, Acceleration::linear).linear,
                angular: share_of_most(allocator, angular, Acceleration::angular).angular,
            };
            allocator.allocate(&[(wanted, Priority::Travel)]);
        }
    }

    fn assist(&self, linear: Vec3, angular: Vec3) -> [(Acceleration, Priority); 4] {
        let Self { settings, dt, .. } = *self;
        let inward = self.axes.transpose();
        let (velocity, spin) = (inward * self.body.velocity, inward * self.body.spin);
        let (undamp, unspin) = self.undamping;

        let target = linear * settings.max_speed * self.power.speed;
        // The target turns with the ship. Without the last term, the course would lag the nose.
        let push = close(target - velocity, settings.linear_response, dt)
            + inward * undamp
            + spin.cross(target);
        let turn = close(
            angular * settings.max_turn_rate - spin,
            settings.angular_response,
            dt,
        ) + inward * unspin;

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
fn close(error: Vec3, rate: f32, dt: f32) -> Vec3 {
    let size = error.length();
    if size < STILL {
        return Vec3::ZERO;
    }
    error * (decay_gain(rate, dt) * (CREEP / size).max(1.0)).min(1.0 / dt)
}

/// An acceleration, unless it is too slight to light a thruster for.
fn significant(acceleration: Vec3) -> Vec3 {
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
    let mut reach = allocator.reach(wanted);
    if reach == 0.0 {
        wanted = allocator.envelope().keep_possible(wanted);
        reach = allocator.reach(wanted);
    }
    let kept = wanted.linear + wanted.angular;
    kind(kept * (kept.length() * reach))
}
