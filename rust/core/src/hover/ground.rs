//! One step of a hover drive that leaves lift to pads.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{HoverInput, HoverState, HoverStep};
use crate::body::BodySnapshot;
use crate::pad::Stance;
use crate::response::decay_gain;

/// What holds a hover ship up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LiftMode {
    /// The drive cancels gravity.
    #[default]
    Free,
    /// The body's pads do, so the ship follows the ground.
    Pads,
}

impl Stance {
    /// `body` as its drive sees it: up is the ground's normal, and the ground stands still.
    pub fn seen_from_ground(&self, body: &BodySnapshot) -> BodySnapshot {
        self.footing.map_or(*body, |footing| BodySnapshot {
            velocity: body.velocity - footing.velocity,
            up: footing.normal,
            up_spin: footing.curve + footing.spin.project_onto_normalized(footing.normal),
            ..*body
        })
    }
}

impl HoverStep<'_> {
    /// The drive's accelerations, linear and angular, for a body
    /// [seen from the ground](Stance::seen_from_ground). In the air it only steers and levels.
    pub fn ride(&self, state: &mut HoverState, stance: &Stance) -> (Vec3, Vec3) {
        self.ease_turn(state);
        let idle = HoverInput {
            climb: self.input.climb,
            ..HoverInput::default()
        };
        state.settled = stance.resting && self.input == idle && state.turn == 0.0;
        if state.settled {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let heading = self.heading();
        let traction = stance
            .footing
            .map_or(Vec3::ZERO, |_| self.traction(heading));
        (traction, self.steer(heading, state.turn))
    }

    /// `acceleration` limits only the push along the heading. Sideways the grip acts as a keel, so
    /// that a craft can corner harder than it speeds up.
    fn traction(&self, heading: Vec3) -> Vec3 {
        let Self { settings, body, .. } = *self;
        let limit = settings.acceleration * self.power.thrust;
        let target = heading * self.forward_speed() * self.power.speed;
        let pull = (target - body.velocity) * decay_gain(settings.grip, self.dt);
        // The drive holds the ship on slopes up to 60°. From there the hold fades, to none on a wall.
        let purchase = (-2.0 * body.gravity.normalize_or_zero().dot(body.up)).clamp(0.0, 1.0);
        let hold = (-body.gravity * purchase).reject_from_normalized(body.up);
        let right = heading.cross(body.up);
        heading * (pull + hold).dot(heading).min(limit).max(-limit)
            + right * (pull + hold.clamp_length_max(limit)).dot(right)
    }
}
