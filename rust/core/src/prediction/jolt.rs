//! What the world did to a body in one step, and doing that again on a slightly different path.
//!
//! A replay cannot ask the engine. It works out what the nearest known surface does on the new path,
//! and adds what that leaves unexplained on the old one, as far as the two are alike.

use glam::{Quat, Vec3};

use super::contact::{Change, Grip, Skin, Surface};
use crate::body::BodySnapshot;
use crate::replica::Sample;

/// A body within this many m of a surface touches it.
const NEAR: f32 = 0.02;

/// A smaller change of velocity than this, in m/s, is rounding.
const FAINTEST: f32 = 2e-3;

/// A larger one, from no surface that is known, is a blow and no steady force.
const BLOW: f32 = 1.0;

/// The difference between a step and the same in empty space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jolt {
    pub felt: Change,
    /// The body as the step began, with the velocity and spin that empty space would have left.
    flown: BodySnapshot,
    /// What it came from, unless that was a script or a joint.
    pub surface: Option<Surface>,
    /// What that surface accounts for. Every replay of the step needs it.
    explained: Change,
    grip: Grip,
}

/// A body at the pose of `start`, which moves as `free` does.
fn poised(start: &BodySnapshot, free: &BodySnapshot) -> BodySnapshot {
    BodySnapshot {
        velocity: free.velocity,
        spin: free.spin,
        ..*start
    }
}

impl Jolt {
    /// For a body that was at `start`, would have been `free`, and is `actual`.
    pub fn between(start: &BodySnapshot, free: &BodySnapshot, actual: &BodySnapshot) -> Self {
        let turn = Sample::of(actual).rotation * Sample::of(free).rotation.inverse();
        Self {
            felt: Change {
                travel: actual.pose.origin - free.pose.origin,
                turn: 2.0 * turn.xyz() * turn.w.signum(),
                velocity: actual.velocity - free.velocity,
                spin: actual.spin - free.spin,
            },
            flown: poised(start, free),
            ..Self::default()
        }
    }

    /// Puts it down to a `surface`, which a body with this `skin` has met in its step of `dt`. The
    /// step before had the `last`.
    pub fn blame(&mut self, surface: Surface, (skin, last): (&Skin, Option<&Self>), dt: f32) {
        (self.surface, self.grip) = (Some(surface), last.map(|it| it.grip).unwrap_or_default());
        self.explained = skin.meet(&surface, &self.flown, &mut self.grip, dt);
    }

    /// One that is yet to be felt, by a `body` that has just had this.
    pub fn next(&self, body: &BodySnapshot) -> Self {
        let mut next = Self {
            flown: *body,
            ..Self::default()
        };
        if self.is_steady() && self.surface.is_none() {
            next.felt = self.felt;
        } else if self.is_steady() {
            next = *self;
        }
        next
    }

    pub fn is_felt(&self) -> bool {
        self.felt.velocity.length() > FAINTEST
    }

    /// Whether the next step is likely to have the same.
    fn is_steady(&self) -> bool {
        self.felt.velocity.length() < BLOW
    }

    /// Its surface, if that is also there in other steps.
    pub fn scenery(&self) -> Option<Surface> {
        self.surface.filter(|it| it.velocity == Vec3::ZERO)
    }

    /// Where it leaves a `body` that has just flown a step of `dt` from `start`, near a `wall`.
    /// `None` if it does not move the body.
    pub fn repeat(
        &self,
        (start, body): (&BodySnapshot, &BodySnapshot),
        (skin, wall): (&Skin, Option<Surface>),
        dt: f32,
    ) -> Option<Sample> {
        let paths = [self.flown, poised(start, body)];
        let surface = self.surface.or(wall);
        let meet = |path| {
            let change = surface.map(|it| skin.meet(&it, path, &mut { self.grip }, dt));
            change.unwrap_or_default()
        };
        let (old, new) = match self.surface {
            Some(_) => (self.explained, meet(&paths[1])),
            None => (meet(&paths[0]), meet(&paths[1])),
        };
        let [was, is, felt] = [old, new, self.felt].map(|it| it.velocity.length());
        let share = match self.surface {
            _ if was.max(is) > FAINTEST => 1.0 - (is - was).abs() / was.max(is).max(felt),
            Some(it) => {
                let gap = |path: BodySnapshot| {
                    let lowest = skin.lowest(&path, it.normal);
                    (path.pose.origin + lowest - it.point).dot(it.normal)
                };
                f32::from(gap(paths[1]) < gap(paths[0]).max(0.0) + NEAR)
            }
            None if self.is_steady() => 1.0,
            // The authority's word may include it already.
            None => {
                let lacking = self.flown.velocity + self.felt.velocity - body.velocity;
                (lacking.dot(self.felt.velocity) / (felt * felt)).clamp(0.0, 1.0)
            }
        };
        let change = new.plus(self.felt.plus(old, -1.0), share);
        ((change.velocity + change.spin + change.travel).length_squared() > 1e-12).then(|| {
            let mut sample = Sample::of(body);
            sample.position += change.travel;
            sample.rotation = (Quat::from_scaled_axis(change.turn) * sample.rotation).normalize();
            sample.velocity += change.velocity;
            sample.spin += change.spin;
            sample
        })
    }
}
