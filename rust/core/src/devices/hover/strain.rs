//! Steering off something that holds the hull, such as a wall.
//!
//! Steering is no match for the thrust and the grip that press a hull to a wall, and more torque
//! would only flip the craft. So when a contact stalls a turn, the drive lets go, and its
//! push comes back as the craft comes round.

use glam::Vec3;

use super::HoverStep;
use crate::response::decay_gain;
use crate::ship::{Ship, Tick};

/// A turn has stalled below this share of its rate, if it also loses this share of its steering.
const STALLED: f32 = 0.5;

/// A contact blocks the drive if it takes away this share of the push.
const BLOCKED: f32 = 0.5;

/// Above this share of the top speed a craft only grazes a wall, and keeps its thrust and grip.
const CRAWL: f32 = 0.25;

/// The push comes back over the time that it takes to turn this far, in rad.
const RESPITE: f32 = 1.0;

/// What a drive remembers of a turn. It changes nothing while the body touches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strain {
    /// The last step's push, in m/s². None while the drive does not turn.
    pushed: Option<Vec3>,
    /// The velocity and the spin that the last step gave a body that touched nothing.
    expected: Option<(Vec3, Vec3)>,
    /// What is left of the respite, from 1 to 0.
    respite: f32,
}

impl Strain {
    /// Follows the body's velocity and spin being changed by something other than a push.
    pub(crate) fn shift(&mut self, velocity: Vec3, spin: Vec3) {
        self.expected = self.expected.map(|it| (it.0 + velocity, it.1 + spin));
    }

    /// What is left of the drive's `push`, in m/s², during a `turn` from −1 to 1.
    #[inline]
    pub(super) fn ease(&mut self, push: Vec3, step: &HoverStep, turn: f32, tick: &Tick) -> Vec3 {
        if turn == 0.0 {
            return push;
        }
        // A body that has not been stepped is new here, or restored to another moment.
        if !tick.at.stepped {
            *self = Self::default();
        }
        let (body, yaw) = (tick.at.body, -turn * step.settings.yaw_rate);
        let level = push.reject_from_normalized(step.body.up);
        self.respite = (self.respite - yaw.abs() * step.dt / RESPITE).max(0.0);
        if let Some((pushed, (velocity, spin))) = self.pushed.zip(self.expected.take())
            && is_stalled(step, yaw, spin - body.spin)
            && is_blocked(step, pushed, velocity - body.velocity)
        {
            self.respite = 1.0;
        }
        let withheld = level * (1.0 - (1.0 - self.respite).powi(2));
        self.pushed = Some(level - withheld);
        push - withheld
    }
}

/// Whether the turn at `yaw` rad/s makes little headway, for want of the spin that is `missing`.
fn is_stalled(step: &HoverStep, yaw: f32, missing: Vec3) -> bool {
    let (axis, rate) = (step.body.up * yaw.signum(), yaw.abs());
    let short = rate - (step.body.spin - step.body.up_spin).dot(axis);
    let steering = short.min(rate) * decay_gain(step.settings.attitude_response, step.dt);
    short > STALLED * rate && missing.dot(axis) > STALLED * steering * step.dt
}

/// Whether the `push` gets the craft nowhere, for want of the velocity that is `missing`.
fn is_blocked(step: &HoverStep, push: Vec3, missing: Vec3) -> bool {
    let speed = step
        .body
        .velocity
        .reject_from_normalized(step.body.up)
        .length();
    missing.dot(push) > BLOCKED * push.length_squared() * step.dt
        && speed < CRAWL * step.settings.top_speed
}

/// Notes where the whole step should take a turning body. It comes after every push.
#[inline]
pub(crate) fn expect(ship: &mut Ship, tick: &Tick) {
    for drive in &mut ship.devices.hovers.items {
        match &mut drive.device.strain {
            Strain { pushed: None, .. } => {}
            Strain {
                expected: expected @ None,
                ..
            } => {
                let mut body = *tick.at.body;
                body.advance(tick.outcome.wrench, tick.at.dt);
                *expected = Some((body.velocity, body.spin));
            }
            // The drive has not turned in this step.
            stale => *stale = Strain::default(),
        }
    }
}
