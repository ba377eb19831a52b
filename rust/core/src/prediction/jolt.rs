//! What the world did to a body in one step, and doing that again on a slightly different path.
//!
//! A replay cannot ask the engine. But a surface pushes as hard as it takes to stop the body, and
//! friction and spin grow with that push. So the one that was felt is scaled to the one now needed.

use glam::{Quat, Vec3};

use crate::body::{BodySnapshot, Pose};
use crate::replica::Sample;

/// A body within this many m of a surface touches it.
const SKIN: f32 = 0.02;

/// A smaller change of velocity than this, in m/s, is rounding.
const FAINTEST: f32 = 2e-3;

/// A larger one, from no surface that is known, is a blow and no steady force.
const BLOW: f32 = 1.0;

/// A surface that the body was touching.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Toward the body.
    pub normal: Vec3,
    /// Where they meet, in the world.
    pub point: Vec3,
    /// The same along the body's own axes, from its origin.
    pub corner: Vec3,
    /// In m/s.
    pub velocity: Vec3,
}

impl Surface {
    /// How far the corner of a body at `pose` is from it, in m.
    fn clearance(&self, pose: &Pose) -> f32 {
        (pose.origin - self.point + pose.rotation * self.corner).dot(self.normal)
    }
}

/// The difference between a step and the same in empty space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jolt {
    travel: Vec3,
    turn: Vec3,
    pub velocity: Vec3,
    spin: Vec3,
    /// The velocity and the spin that it left.
    left: (Vec3, Vec3),
    /// What it came from, unless that was a script or a joint.
    pub surface: Option<Surface>,
}

impl Jolt {
    /// For a body that would have been `free`, and is `actual`.
    pub fn between(free: &Sample, actual: &Sample) -> Self {
        let turn = actual.rotation * free.rotation.inverse();
        Self {
            travel: actual.position - free.position,
            turn: 2.0 * turn.xyz() * turn.w.signum(),
            velocity: actual.velocity - free.velocity,
            spin: actual.spin - free.spin,
            left: (actual.velocity, actual.spin),
            surface: None,
        }
    }

    pub fn is_felt(&self) -> bool {
        self.velocity.length() > FAINTEST
    }

    /// Whether the next step is likely to have the same.
    pub fn is_steady(&self) -> bool {
        self.velocity.length() < BLOW
    }

    /// Whether its surface is also there in other steps.
    pub fn is_from_scenery(&self) -> bool {
        self.surface.is_some_and(|it| it.velocity == Vec3::ZERO)
    }

    /// Whether a body at `now` meets its surface, in a step that did not when it began at `then`.
    pub fn is_met(&self, now: &Pose, then: &Pose) -> bool {
        (self.surface)
            .is_some_and(|it| it.clearance(now) < (it.clearance(then) - SKIN / 4.0).min(0.0))
    }

    /// Whether a body at `now` misses its surface, in a step that met that when it began at `then`.
    pub fn is_missed(&self, now: &Pose, then: &Pose) -> bool {
        (self.surface).is_some_and(|it| it.clearance(now) > it.clearance(then).max(0.0) + SKIN)
    }

    /// Acts on a `body` that has just flown a step of `dt`.
    pub fn act(&self, body: &mut BodySnapshot, dt: f32) {
        let (lacking, lacking_spin) = (self.left.0 - body.velocity, self.left.1 - body.spin);
        let pushing = (self.surface).filter(|it| self.velocity.dot(it.normal) > FAINTEST);
        let share = match pushing {
            Some(Surface { normal, corner, .. }) => {
                let lever = body.pose.rotation * corner - body.center_of_mass;
                // A push that hardly turns the body is spread over a face, and not at that corner.
                let is_pointed =
                    self.spin.cross(lever).dot(normal) > 0.3 * self.velocity.dot(normal);
                let lever = lever * f32::from(is_pointed);
                let along = |velocity: Vec3, spin: Vec3| (velocity + spin.cross(lever)).dot(normal);
                along(lacking, lacking_spin) / along(self.velocity, self.spin)
            }
            None if self.is_steady() => 1.0,
            // The authority's word may include it already.
            None => (lacking.dot(self.velocity) / self.velocity.length_squared()).min(1.0),
        };
        if share <= 0.0 || (self.velocity + self.spin + self.travel).length_squared() < 1e-12 {
            return;
        }
        let (mut velocity, mut spin) = (self.velocity * share, self.spin * share);
        if let Some(surface) = pushing.filter(|_| share > 1.0) {
            // Friction stops a slide, and does not reverse it.
            let slide = (body.velocity - surface.velocity).reject_from_normalized(surface.normal);
            let friction = velocity.reject_from_normalized(surface.normal);
            let most = slide.length().max(friction.length() / share);
            velocity += friction.clamp_length_max(most) - friction;
            // Much more of a turn would soon have brought another corner down.
            spin = self.spin * share.min(3.0);
        }
        let (mut sample, share) = (Sample::of(body), share.min(1.0));
        let turn = spin * dt + (self.turn - self.spin * dt) * share;
        sample.position += velocity * dt + (self.travel - self.velocity * dt) * share;
        sample.rotation = (Quat::from_scaled_axis(turn) * sample.rotation).normalize();
        sample.velocity += velocity;
        sample.spin += spin;
        *body = sample.moving(body);
    }
}
