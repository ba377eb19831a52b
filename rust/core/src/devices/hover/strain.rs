//! Turning against something that holds the hull, such as a wall.
//!
//! Steering alone is no match for the thrust that presses a nose to a wall. So the drive compares
//! the body's motion with what its last step should have made it, and adds the yaw that went missing.

use glam::Vec3;

use super::HoverStep;
use crate::response::decay_gain;
use crate::ship::{Ship, Tick};

/// How fast the added yaw builds, in multiples of the steering's own per second.
const BUILD_RATE: f32 = 20.0;

/// A loss below this share of the steering's full strength is left alone.
const SLIGHT: f32 = 0.1;

/// No point of a hull is taken to lie further out than this many radii of gyration.
const LONGEST_LEVER: f32 = 10.0;

/// The most that is added, as a multiple of what thrust and grip resist at one radius of gyration.
const HARDEST: f32 = 6.0;

/// What a drive remembers of a turn. It adds nothing while the body touches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strain {
    /// The yaw added in the last step, about up, in rad/s². None while the drive does not turn.
    added: Option<f32>,
    /// The velocity and the spin that the last step gave a body that touched nothing.
    expected: Option<(Vec3, Vec3)>,
}

impl Strain {
    /// The angular acceleration to add to the steering, for a `turn` from −1 to 1.
    #[inline]
    pub(super) fn push(&mut self, step: &HoverStep, turn: f32, tick: &Tick) -> Vec3 {
        if turn == 0.0 {
            return Vec3::ZERO;
        }
        let body = tick.at.body;
        // A body that has not been stepped is new here, or restored to another moment.
        let missing = (self.expected.filter(|_| tick.at.stepped))
            .map(|(velocity, spin)| (velocity - body.velocity, spin - body.spin));
        let side = -turn.signum();
        let before = self.added.unwrap_or(0.0) * side;
        let added = side * missing.map_or(0.0, |it| make_up(step, turn, before.max(0.0), it));
        (self.added, self.expected) = (Some(added), None);
        step.body.up * added
    }
}

/// The yaw to add, in rad/s² toward the turn, for the velocity and the spin that are missing.
fn make_up(step: &HoverStep, turn: f32, before: f32, (velocity, spin): (Vec3, Vec3)) -> f32 {
    let (settings, body, dt) = (step.settings, step.body, step.dt);
    let axis = -body.up * turn.signum();
    let per_radius = (body.mass * axis.dot(body.inverse_inertia * axis))
        .max(0.0)
        .sqrt();
    // A contact pushes as well as turns. A torque that comes with no push is the game's own.
    let contact = velocity.reject_from_normalized(body.up).length() * LONGEST_LEVER * per_radius;
    let lost = spin.dot(axis).min(contact) / dt;
    let (rate, gain) = (
        turn.abs() * settings.yaw_rate,
        decay_gain(settings.attitude_response, dt),
    );
    if lost <= SLIGHT * rate * gain {
        return 0.0;
    }
    let steering = (rate - (body.spin - body.up_spin).dot(axis)).min(rate) * gain;
    let thrust = settings.acceleration * step.power.thrust;
    lost.min(before + steering * (BUILD_RATE * dt).min(1.0))
        .min(HARDEST * (thrust * per_radius + settings.grip * rate))
        .max(0.0)
}

/// Notes where the whole step should take a turning body. It comes after every push.
#[inline]
pub(crate) fn expect(ship: &mut Ship, tick: &Tick) {
    for drive in &mut ship.devices.hovers.items {
        match &mut drive.device.strain {
            Strain { added: None, .. } => {}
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
