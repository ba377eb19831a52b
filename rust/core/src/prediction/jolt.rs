//! What the world did to a body in one step, and doing that again on a slightly different path.
//!
//! A replay cannot ask the engine. It adds what was felt, and the difference that the new path makes
//! to a simple contact: a push that just stops the body, and friction of `grip` times that push.

use glam::{Quat, Vec3};

use crate::body::BodySnapshot;
use crate::replica::Sample;

/// A body within this many m of a surface touches it.
const SKIN: f32 = 0.02;

/// A body that is slower than this many m/s along a surface may be stuck to it.
const CREEP: f32 = 0.35;

/// A smaller change of velocity than this, in m/s, is rounding.
const FAINTEST: f32 = 2e-3;

/// A larger one, from no surface that is known, is a blow and no steady force.
const BLOW: f32 = 1.0;

/// A surface that the body was touching.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Toward the body.
    pub normal: Vec3,
    /// Where the body's origin would be if it just touched.
    pub touching: Vec3,
    /// In m/s.
    pub velocity: Vec3,
}

impl Surface {
    fn slide(&self, velocity: Vec3) -> Vec3 {
        (velocity - self.velocity).reject_from_normalized(self.normal)
    }

    /// How far a body at `origin` is from it, in m.
    fn clearance(&self, origin: Vec3) -> f32 {
        (origin - self.touching).dot(self.normal)
    }
}

/// How much friction surfaces have lately given for their push.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    /// Sums that fade, in m/s. One step alone says little.
    friction: f32,
    push: f32,
}

impl Default for Grip {
    /// That of Godot's default material.
    fn default() -> Self {
        Self {
            friction: 0.05,
            push: 0.05,
        }
    }
}

impl Grip {
    /// Takes in a step. One that has left the body stuck may have used only some of its friction.
    pub fn learn(&mut self, jolt: &Jolt) {
        let slides = |it: &Surface| it.slide(jolt.left).length() > CREEP;
        if let Some(Surface { normal, .. }) = jolt.surface.filter(slides) {
            let friction = jolt.velocity.reject_from_normalized(normal).length();
            self.friction = 0.9 * self.friction + friction;
            self.push = 0.9 * self.push + jolt.velocity.dot(normal).max(0.0);
        }
    }

    /// What a `push` of a surface does to a body at `velocity`. Friction never reverses a slide.
    fn respond(&self, surface: &Surface, velocity: Vec3, push: f32) -> Vec3 {
        let grip = (self.friction / self.push.max(FAINTEST)).min(2.0);
        surface.normal * push - surface.slide(velocity).clamp_length_max(grip * push)
    }
}

/// The difference between a step and the same in empty space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jolt {
    travel: Vec3,
    turn: Vec3,
    pub velocity: Vec3,
    spin: Vec3,
    /// The velocity that it left.
    left: Vec3,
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
            left: actual.velocity,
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

    /// Acts on a `body` that has just flown a step of `dt`. That began at `now`, and began at `then`
    /// when this was felt.
    pub fn repeat(&self, body: &mut BodySnapshot, (now, then): (Vec3, Vec3), grip: &Grip, dt: f32) {
        let (lacking, mut extra) = (self.left - body.velocity, Vec3::ZERO);
        let share = match (self.surface).filter(|it| self.velocity.dot(it.normal) > FAINTEST) {
            Some(it) if it.clearance(now) > it.clearance(then).max(0.0) + SKIN => 0.0,
            Some(it) => {
                let needed = lacking.dot(it.normal).max(0.0);
                let felt = self.velocity.dot(it.normal);
                // A weaker push turns the body less, too.
                let share = (needed / felt).min(1.0);
                extra = grip.respond(&it, body.velocity, needed)
                    - grip.respond(&it, self.left - self.velocity, felt) * share;
                share
            }
            None if self.is_steady() => 1.0,
            // The authority's word may include it already.
            None => (lacking.dot(self.velocity) / self.velocity.length_squared()).min(1.0),
        };
        if share > 0.0 && (self.velocity + self.spin + self.travel).length_squared() > 1e-12 {
            let mut sample = Sample::of(body);
            let turn = Quat::from_scaled_axis(self.turn * share);
            sample.position += self.travel * share + extra * dt;
            sample.rotation = (turn * sample.rotation).normalize();
            sample.velocity += self.velocity * share + extra;
            sample.spin += self.spin * share;
            *body = sample.moving(body);
        }
    }

    /// Has its surface stop a `body` that has flown a step from `now`, where one from `then` met nothing.
    pub fn block(&self, body: &mut BodySnapshot, (now, then): (Vec3, Vec3), grip: &Grip, dt: f32) {
        let is_met = |it: &Surface| it.clearance(now) < (it.clearance(then) - SKIN / 4.0).min(0.0);
        if let Some(surface) = self.surface.filter(is_met) {
            let push = (-body.velocity.dot(surface.normal)).max(0.0);
            let change = grip.respond(&surface, body.velocity, push);
            body.velocity += change;
            body.pose.origin += change * dt;
        }
    }
}
