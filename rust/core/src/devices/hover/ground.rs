//! One step of a hover drive that leaves lift to pads.

use glam::Vec3;

use crate::property::Choice;

use super::{HoverState, HoverStep};
use crate::body::BodySnapshot;
use crate::devices::pad::{Stance, Surge};
use crate::response::decay_gain;

/// A craft that is pulled downhill by this many m/s², for all its drive's hold, does not park.
const SLIPPING: f32 = 0.004;

/// What holds a hover ship up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LiftMode {
    /// The drive cancels gravity.
    #[default]
    Free,
    /// The body's pads do, so the ship follows the ground.
    Pads,
}

impl Choice for LiftMode {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Free, "Free", "LIFT_FREE"),
        (Self::Pads, "Pads", "LIFT_PADS"),
    ];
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
        let (hold, slip) = self.hold_on_slope(stance.adhesion);
        state.settled = stance.resting
            && stance.surge == Surge::NONE
            && self.is_idle(state.turn)
            && slip.length() < SLIPPING;
        if state.settled {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let heading = self.heading();
        let traction = stance
            .footing
            .map_or(Vec3::ZERO, |_| self.traction(heading, hold));
        // Left to the grip, ground that speeds up or turns would slide away beneath the craft.
        let Surge {
            linear, angular, ..
        } = stance.surge;
        (traction + linear, self.steer(heading, state.turn) + angular)
    }

    /// The push that keeps the craft from sliding downhill, and the pull that it leaves, in m/s².
    ///
    /// The hold is whole on slopes up to 60°. From there it fades, to none on a wall. `adhesion`
    /// presses the craft to the ground as its weight does.
    fn hold_on_slope(&self, adhesion: f32) -> (Vec3, Vec3) {
        let BodySnapshot { gravity, up, .. } = *self.body;
        let pressed =
            adhesion / gravity.length().max(f32::EPSILON) - gravity.normalize_or_zero().dot(up);
        let purchase = (2.0 * pressed).clamp(0.0, 1.0);
        let hold = (-gravity * purchase).reject_from_normalized(up);
        (hold, gravity.reject_from_normalized(up) + hold)
    }

    /// `acceleration` limits the push along the heading, and a strafe. Against a slide the grip acts
    /// as a keel, so that a craft can corner harder than it speeds up.
    fn traction(&self, heading: Vec3, hold: Vec3) -> Vec3 {
        let Self { settings, body, .. } = *self;
        let (limit, gain) = (self.limit(), decay_gain(settings.grip, self.dt));
        let target = self.level_velocity(heading) * self.power.speed;
        let pull = self.coast((target - body.velocity) * gain, target, heading);
        let pull = self.brake(pull, target);
        let right = heading.cross(body.up);
        let (aside, keel) = (pull.dot(right), (-body.velocity * gain).dot(right));
        let beyond = match self.input.strafe * settings.strafe_speed {
            0.0 => 0.0,
            _ => aside - aside.min(keel.max(limit)).max(keel.min(-limit)),
        };
        heading * (pull + hold).dot(heading).min(limit).max(-limit)
            + right * ((pull + hold.clamp_length_max(limit)).dot(right) - beyond)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::assert_close;
    use crate::devices::hover::{HoverInput, HoverSettings};
    use crate::devices::pad::Footing;
    use crate::power::DrivePower;

    const FLAT: Footing = Footing {
        normal: Vec3::Y,
        curve: Vec3::ZERO,
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
    };
    const STANDING: Stance = Stance {
        footing: Some(FLAT),
        resting: false,
        surge: Surge::NONE,
        adhesion: 0.0,
    };

    /// The push, and whether the ship has settled. A gap in speed halves in the quarter-second step,
    /// which takes 2 m/s² for each m/s. Top speed is 50 m/s and the limit is 18 m/s².
    fn ride(stance: Stance, forward: f32, velocity: Vec3, gravity: Vec3) -> (Vec3, bool) {
        let step = HoverStep {
            settings: &HoverSettings {
                grip: 4.0 * std::f32::consts::LN_2,
                ..HoverSettings::default()
            },
            input: HoverInput {
                forward,
                climb: 1.0,
                ..HoverInput::default()
            },
            power: DrivePower {
                thrust: 1.5,
                speed: 2.0,
            },
            axes: glam::Mat3::IDENTITY,
            body: &BodySnapshot {
                velocity,
                gravity,
                ..BodySnapshot::default()
            },
            dt: 0.25,
        };
        let mut state = HoverState::default();
        (step.ride(&mut state, &stance).0, state.settled)
    }

    #[test]
    fn the_drive_sees_the_ground_as_still_and_level() {
        let footing = Some(Footing {
            normal: Vec3::X,
            curve: Vec3::Z,
            velocity: Vec3::new(1.0, 2.0, 3.0),
            spin: Vec3::new(4.0, 5.0, 6.0),
        });
        let body = BodySnapshot {
            velocity: Vec3::splat(5.0),
            ..BodySnapshot::default()
        };
        let seen = Stance {
            footing,
            ..STANDING
        }
        .seen_from_ground(&body);
        assert_close(seen.velocity, [4.0, 3.0, 2.0]);
        assert_close(seen.up, Vec3::X);
        assert_close(seen.up_spin, [4.0, 0.0, 1.0]);
        assert_eq!(Stance::default().seen_from_ground(&body), body);
    }

    #[test]
    fn traction_is_limited_along_the_heading_only_and_absent_in_the_air() {
        let push = |stance, forward, velocity: [f32; 3]| {
            ride(stance, forward, velocity.into(), Vec3::ZERO).0
        };
        assert_close(push(STANDING, 0.1, [3.0, 7.0, -1.0]), [-6.0, 0.0, -8.0]);
        assert_close(push(STANDING, 1.0, [20.0, 0.0, 0.0]), [-40.0, 0.0, -18.0]);
        assert_close(push(STANDING, -1.0, [0.0; 3]), [0.0, 0.0, 18.0]);
        assert_close(push(Stance::default(), 1.0, [3.0; 3]), Vec3::ZERO);
    }

    #[test]
    fn the_hold_on_a_slope_is_whole_to_sixty_degrees_and_gone_on_a_wall() {
        for (cosine, share) in [(0.8_f32, 1.0), (0.5, 1.0), (0.25, 0.5), (0.0, 0.0)] {
            let downhill = Vec3::new(6.0, 0.0, 8.0) * cosine.acos().sin();
            let gravity = downhill - Vec3::Y * 10.0 * cosine;
            assert_close(
                ride(STANDING, 0.0, Vec3::ZERO, gravity).0,
                -downhill * share,
            );
        }
    }

    #[test]
    fn a_ship_settles_only_at_rest_with_no_request_to_drive() {
        for (resting, forward, settled) in
            [(true, 0.0, true), (true, 1.0, false), (false, 0.0, false)]
        {
            let stance = Stance {
                resting,
                ..STANDING
            };
            assert_eq!(ride(stance, forward, Vec3::ZERO, Vec3::ZERO).1, settled);
        }
    }
}
