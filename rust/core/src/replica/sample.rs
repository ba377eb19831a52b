//! A body's motion at one moment, and between and beyond such moments.

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::body::{BodySnapshot, Pose};

/// The most that a coordinate, a speed or a time can be. Products of such stay finite.
const LARGEST: f32 = 1e12;

/// A move that the speeds leave unexplained by this much, in m, is a teleport.
const TELEPORT: f32 = 5.0;

/// A change of velocity beyond this many m/s² is a collision.
pub const BLOW: f32 = 150.0;

/// Where a body is and how it moves, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// On the authority's clock, in simulated s.
    pub time: f64,
    /// Of the body's origin, in m.
    pub position: Vec3,
    /// Of unit length.
    pub rotation: Quat,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub spin: Vec3,
    /// The centre of mass along the body's own axes, in m.
    pub center: Vec3,
}

impl Sample {
    /// The motion of `body`.
    pub fn of(body: &BodySnapshot) -> Self {
        Self {
            time: 0.0,
            position: body.pose.origin,
            rotation: Quat::from_mat3(&body.pose.rotation).normalize(),
            velocity: body.velocity,
            spin: body.spin,
            center: body.pose.rotation.transpose() * body.center_of_mass,
        }
    }

    /// `body` in this motion, with its own scale, centre of mass and inertia.
    pub fn moving(&self, body: &BodySnapshot) -> BodySnapshot {
        let rotation = Mat3::from_quat(self.rotation);
        let turn = rotation * body.pose.rotation.transpose();
        BodySnapshot {
            pose: Pose::new(
                rotation * Mat3::from_diagonal(body.pose.scale()),
                self.position,
            ),
            center_of_mass: turn * body.center_of_mass,
            inverse_inertia: turn * body.inverse_inertia * turn.transpose(),
            velocity: self.velocity,
            spin: self.spin,
            ..*body
        }
    }

    /// Whether every number is one that a body can have.
    pub fn is_sound(&self) -> bool {
        let small = |vector: &Vec3| vector.abs().cmple(Vec3::splat(LARGEST)).all();
        (0.0..=LARGEST.into()).contains(&self.time)
            && self.rotation.is_normalized()
            && [self.position, self.velocity, self.center]
                .iter()
                .all(small)
            && small(&(self.spin * 1e6))
    }

    /// Whether only the time differs.
    pub fn repeats(&self, other: &Self) -> bool {
        let time = other.time;
        Self { time, ..*self } == *other
    }

    /// The body after coasting for `duration` seconds.
    pub fn ahead(&self, duration: f32) -> Self {
        let mut ahead = *self;
        ahead.time += f64::from(duration);
        ahead.position += self.velocity * duration;
        if self.spin != Vec3::ZERO {
            ahead.rotation =
                (Quat::from_scaled_axis(self.spin * duration) * self.rotation).normalize();
            ahead.position += self.rotation * self.center - ahead.rotation * self.center;
        }
        ahead
    }

    /// Whether the body cannot have flown from here to `next` in `duration` seconds.
    pub fn is_teleported_to(&self, next: &Self, duration: f32) -> bool {
        let speed = self.origin_velocity().length() + next.origin_velocity().length();
        self.position.distance(next.position) > TELEPORT + speed * duration
    }

    /// The body at a `time` between this sample and the later `next`.
    pub fn toward(&self, next: &Self, time: f64) -> Self {
        let span = (next.time - self.time) as f32;
        let share = ((time - self.time) / (next.time - self.time)) as f32;
        if next.repeats(self) {
            return Self { time, ..*self };
        }
        if self.is_teleported_to(next, span) {
            return self.ahead(share * span);
        }
        let chord = next.position - self.position;
        let (leaving, arriving) = (self.origin_velocity() * span, next.origin_velocity() * span);
        let mut position = self.position + chord * share;
        // A parabola follows curves, but would swing wide of a collision or of a scripted move.
        if chord.distance(0.5 * (leaving + arriving)) < 0.25 * chord.length() {
            position += 0.5 * (leaving - arriving) * share * (1.0 - share);
        }
        // A replica has to run into things at the speed at which its ship did.
        let struck = self.velocity.distance(next.velocity) > BLOW * span;
        Self {
            time,
            position,
            rotation: self.rotation.slerp(next.rotation, share).normalize(),
            velocity: (self.velocity).lerp(next.velocity, share * f32::from(!struck)),
            spin: self.spin.lerp(next.spin, share),
            center: self.center,
        }
    }

    fn origin_velocity(&self) -> Vec3 {
        self.velocity - self.spin.cross(self.rotation * self.center)
    }
}
