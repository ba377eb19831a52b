//! One pad and the ground beneath it, for the length of a step.

use glam::Vec3;

use super::{PadMode, PadSettings};
use crate::body::{BodySnapshot, Pose};

/// The most that a pad accelerates loose ground by, in m/s². The full weight of a heavy craft
/// would shoot a pebble through the floor.
const HARDEST_PRESS: f32 = 200.0;

/// How far a pad that is level with the centre of mass may lie beneath the ground and still lift its
/// body out, in m.
const DEEPEST: f32 = 0.5;

/// Below this speed along a pad's axis, in m/s, its body may be lying on the ground.
const AGROUND: f32 = 1.0;

/// Where a pad's ray meets the ground. Vectors are in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// From the pad, in m.
    pub distance: f32,
    /// The ground's unit normal.
    pub normal: Vec3,
    /// The ground's velocity at this spot, in m/s.
    pub velocity: Vec3,
    /// The ground's spin, in rad/s.
    pub spin: Vec3,
    /// From the ground's centre of mass to this spot, in m.
    pub lever: Vec3,
    /// How much this spot accelerates when pressed, in 1/kg. It is 0 for ground that cannot be pushed.
    pub give: f32,
}

impl Contact {
    /// The force on the ground from a pad that pushes with `push` N, or pulls if that is negative.
    pub fn press(&self, push: f32) -> Vec3 {
        let most = HARDEST_PRESS / self.give;
        -self.normal * push.min(most).max(-most)
    }
}

/// A working pad. Vectors are in world axes.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// The pad's tuning.
    pub settings: PadSettings,
    /// From the centre of mass to where the pad pushes, in m.
    pub lever: Vec3,
    /// From the centre of mass to the pad itself, in m. Sharing the weight moves only `lever`.
    pub(super) place: Vec3,
    /// The pad's own +Y.
    pub axis: Vec3,
    /// The ground within [`sight`](Self::sight).
    pub contact: Option<Contact>,
    /// The ground is the same body as in the last step.
    pub familiar: bool,
    /// The ground is too light to be carried along by.
    pub flimsy: bool,
    /// The ground that such litter lies on.
    pub bed: Option<Contact>,
    /// The rate of the sheets' recent hits, as a share of the rate of sending.
    pub flux: f32,
    /// Whether the pad faces the way that the body's pads do as a whole. Otherwise it is a bumper.
    pub carries: bool,
    /// The share of the body's weight that falls to this pad.
    pub share: f32,
    /// The outcome, along the ground's normal, in N. Of a pull beyond its adhesion, only the torque counts.
    pub push: f32,
    pub(super) spring: super::law::Spring,
}

impl Support {
    /// A pad that stands at `mount` on `body`, and has yet to look for ground.
    #[inline]
    pub fn new(settings: PadSettings, mount: &Pose, body: &BodySnapshot) -> Self {
        let place = body.lever(mount.origin);
        Self {
            settings,
            lever: place,
            place,
            axis: body.pose.rotation * mount.rotation.y_axis,
            contact: None,
            familiar: false,
            flimsy: false,
            bed: None,
            flux: 0.0,
            carries: true,
            share: 0.0,
            push: 0.0,
            spring: Default::default(),
        }
    }

    /// How far to look for ground, in m: beyond the reach by two steps of falling, so that no
    /// speed carries the pad through it unseen.
    pub fn sight(&self, body: &BodySnapshot, dt: f32) -> f32 {
        self.settings.reach() + 2.0 * dt * (-body.velocity.dot(self.axis)).max(0.0)
    }

    /// How far behind itself a pad that sees no ground looks for it, in m. One on a hull's underside
    /// is in the ground while the hull lies there, and so is one that sticks out beneath it.
    pub fn hindsight(&self, body: &BodySnapshot) -> Option<f32> {
        (body.velocity.dot(self.axis).abs() < AGROUND).then(|| {
            DEEPEST
                .min(self.settings.hover_height)
                .max(-self.lever.dot(self.axis))
        })
    }

    /// The velocity that has kept the body's centre of mass over one spot of `ground` in the last step.
    pub(super) fn drift(&self, ground: &Contact, dt: f32) -> Vec3 {
        if ground.spin == Vec3::ZERO {
            return ground.velocity;
        }
        let to_center = self.axis * ground.distance - self.place;
        // A body moves along the chord of each step's arc, and not along its tangent.
        let inward = ground
            .spin
            .cross(ground.spin.cross(ground.lever + to_center));
        ground.velocity + ground.spin.cross(to_center) - inward * (0.5 * dt)
    }

    /// The contact, if it is within reach.
    pub fn ground(&self) -> Option<&Contact> {
        self.contact
            .as_ref()
            .filter(|contact| contact.distance <= self.settings.reach())
    }

    /// What the craft goes by: the ground in reach, or the bed of litter in reach.
    pub(super) fn foothold(&self) -> Option<&Contact> {
        (self.ground()).and_then(|ground| match self.flimsy {
            true => self.bed.as_ref(),
            false => Some(ground),
        })
    }

    /// The most that the pad can pull with in this step, in m/s². Litter gives it no hold.
    pub(super) fn adhesion(&self) -> f32 {
        let holds = self.carries && !self.flimsy && self.ground().is_some();
        self.settings.adhesion * f32::from(holds)
    }

    pub(super) fn is_smooth(&self) -> bool {
        self.settings.mode == PadMode::Smooth
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{DT, assert_close, assert_near};
    use crate::devices::pad::PadStep;

    fn falling(speed: f32) -> (Support, BodySnapshot) {
        let body = BodySnapshot {
            velocity: Vec3::NEG_Y * speed,
            ..BodySnapshot::default()
        };
        (
            Support::new(PadSettings::default(), &Pose::IDENTITY, &body),
            body,
        )
    }

    #[test]
    fn a_pad_presses_back_on_the_ground_but_spares_a_pebble() {
        let press = |give, push| {
            Contact {
                normal: Vec3::Y,
                give,
                ..Contact::default()
            }
            .press(push)
        };
        assert_close(press(0.0, 5000.0), [0.0, -5000.0, 0.0]);
        // A quarter of a kilogram at 200 m/s².
        assert_close(press(4.0, 5000.0), [0.0, -50.0, 0.0]);
        assert_close(press(4.0, -10.0), [0.0, 10.0, 0.0]);
    }

    #[test]
    fn a_pad_looks_two_steps_of_falling_beyond_its_reach() {
        for (speed, sight) in [(30.0, 7.5), (-30.0, 1.5)] {
            let (mut pad, body) = falling(speed);
            assert_near(pad.sight(&body, 0.1), sight, 1e-5);
            pad.settings.hover_height = 3.0;
            assert_near(pad.sight(&body, 0.1), sight + 3.0, 1e-5);
        }
    }

    /// In m/s², for a weightless body with ground in sight but out of reach.
    fn braking(speed: f32, distance: f32) -> f32 {
        let (mut pad, body) = falling(speed);
        pad.share = 1.0;
        pad.contact = Some(Contact {
            distance,
            normal: Vec3::Y,
            ..Contact::default()
        });
        let mut pads = [pad];
        PadStep {
            body: &body,
            gravity: Vec3::ZERO,
            footing: None,
            dt: DT,
        }
        .solve(&mut pads);
        pads[0].push / body.mass
    }

    #[test]
    fn a_hard_landing_is_braked_evenly_to_one_spot_above_the_ground() {
        let stop =
            |speed: f32, distance| distance - speed * speed / (2.0 * braking(speed, distance));
        let spot = stop(40.0, 2.0);
        assert!(spot > 0.0 && spot < 0.5, "stops at {spot} m");
        assert_near(stop(90.0, 3.0), spot, 1e-3);
    }

    #[test]
    fn a_landing_that_one_g_would_stop_is_left_to_the_spring() {
        // One g stops 7 m/s in 2.5 m, and 7.7 m/s in 3 m.
        assert_near(braking(6.9, 3.0), 0.0, 1e-3);
        assert!(braking(7.8, 3.0) > 9.81);
    }
}
