//! What a flat surface does to a body in one step, worked out much as the engines do.

use glam::{Mat3A, Vec3, Vec3A, Vec4};

use super::touch::{Motion, Touch, settle};
use crate::body::BodySnapshot;

/// The most points that are taken to touch at once.
const MOST_POINTS: usize = 8;

/// A body that is further into a surface than this many m has gone round its edge.
const DEEPEST: f32 = 0.3;

/// A plane that a body has touched.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Toward the body.
    pub normal: Vec3,
    /// A point of it.
    pub point: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// Between the two.
    pub friction: f32,
    /// Likewise.
    pub bounce: f32,
    /// From 0 for one that gives way at once, to 1 for one that nothing moves.
    pub firmness: f32,
}

/// A body's outside, and the rule by which its engine keeps that out of others.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// In the body's space, each with its radius as `w`.
    pub corners: Vec<Vec4>,
    /// A corner this many m from a surface is already kept from passing it.
    pub margin: f32,
    /// One may be this many m inside.
    pub slop: f32,
    /// The share of any further depth that a step takes away.
    pub bias: f32,
}

/// A change to a body's motion over one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    /// Of its origin, in m.
    pub travel: Vec3,
    /// In rad.
    pub turn: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl Change {
    pub fn plus(self, other: Self, share: f32) -> Self {
        Self {
            travel: self.travel + other.travel * share,
            turn: self.turn + other.turn * share,
            velocity: self.velocity + other.velocity * share,
            spin: self.spin + other.spin * share,
        }
    }
}

/// The impulse per kg that each touching corner of a [`Skin`] was given. A like step starts from it.
pub(super) type Grip = [(usize, Vec3); MOST_POINTS];

impl Skin {
    /// The point of `body` that is furthest against `normal`, as an offset from its origin.
    pub fn lowest(&self, body: &BodySnapshot, normal: Vec3) -> Vec3 {
        let lowest =
            (self.points(body, normal)).min_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)));
        lowest.unwrap_or_default()
    }

    fn points(&self, body: &BodySnapshot, normal: Vec3) -> impl Iterator<Item = Vec3> {
        let (basis, scale) = (body.pose.basis, body.pose.scale().max_element());
        (self.corners.iter()).map(move |it| basis * it.truncate() - normal * it.w * scale)
    }

    /// What `surface` does in a step of `dt` that starts at the pose of `body`, and in empty space
    /// would have its velocity and spin. The `grip` is a guess, and is brought up to date.
    pub(super) fn meet(
        &self,
        surface: &Surface,
        body: &BodySnapshot,
        grip: &mut Grip,
        dt: f32,
    ) -> Change {
        let (normal, origin) = (surface.normal, body.pose.origin - surface.point);
        let corners = self.points(body, normal).enumerate();
        let corners = corners.map(|(index, it)| ((origin + it).dot(normal), index, it));
        let mut corners: Vec<_> = corners.filter(|it| it.0 < self.margin).collect();
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        corners.truncate(MOST_POINTS);
        let guess = std::mem::take(grip);
        if corners.first().is_none_or(|it| it.0 < -DEEPEST) {
            return Change::default();
        }
        let across = normal.any_orthonormal_vector();
        let outward = Mat3A::from_cols(across.into(), normal.cross(across).into(), normal.into());
        let inward = outward.transpose();
        let inverse_inertia = inward * Mat3A::from(body.inverse_inertia * body.mass) * outward;
        let local = |vector: Vec3| inward * Vec3A::from(vector);
        let free = Motion(local(body.velocity - surface.velocity), local(body.spin));
        let (mut motion, mut escape) = (free, Motion::default());
        let touches = corners.iter().map(|&(gap, index, corner)| {
            let mut touch = Touch::new(local(corner - body.center_of_mass), inverse_inertia);
            let rebound = -surface.bounce * touch.velocity(&free).z.min(0.0);
            let lift = self.bias * (-gap - self.slop).max(0.0) / dt;
            touch.least = (rebound - gap.max(0.0) / dt, lift);
            if let Some(known) = guess.iter().find(|it| it.0 == index && it.1.is_finite()) {
                touch.assume(&mut motion, local(known.1));
            }
            touch
        });
        let mut touches: Vec<_> = touches.collect();
        settle(&mut touches, |it| it.hold(&mut motion, surface.friction));
        settle(&mut touches, |it| it.lift(&mut escape));

        let world = |vector: Vec3A| Vec3::from(outward * vector);
        for ((kept, corner), touch) in grip.iter_mut().zip(corners).zip(&touches) {
            *kept = (corner.1, world(touch.impulse()));
        }
        let (velocity, spin) = (world(motion.0 - free.0), world(motion.1 - free.1));
        let turn = (spin + world(escape.1)) * dt;
        let change = Change {
            travel: (velocity + world(escape.0)) * dt - turn.cross(body.center_of_mass),
            turn,
            velocity,
            spin,
        };
        let is_finite = (change.travel + change.spin).is_finite();
        Change::default().plus(
            if is_finite { change } else { Change::default() },
            surface.firmness,
        )
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;

    const FLOOR: Surface = Surface {
        normal: Vec3::Y,
        point: Vec3::NEG_Y,
        velocity: Vec3::ZERO,
        friction: 0.0,
        bounce: 0.0,
        firmness: 1.0,
    };

    fn meet(corner: Vec4, surface: Surface, velocity: Vec3) -> Change {
        let skin = Skin {
            corners: vec![corner],
            margin: 0.02,
            ..Skin::default()
        };
        let body = BodySnapshot {
            velocity,
            mass: 2.0,
            inverse_inertia: Mat3::IDENTITY / 0.8,
            ..BodySnapshot::default()
        };
        skin.meet(&surface, &body, &mut Grip::default(), 0.01)
    }

    #[test]
    fn a_ball_that_grips_rolls_on_at_five_sevenths_of_its_speed() {
        let rough = Surface {
            friction: 1.0,
            ..FLOOR
        };
        let change = meet(Vec4::W, rough, Vec3::new(7.0, -3.0, 0.0));
        assert!(change.velocity.abs_diff_eq(Vec3::new(-2.0, 3.0, 0.0), 1e-4));
        assert!(change.spin.abs_diff_eq(Vec3::Z * -5.0, 1e-4));
    }

    #[test]
    fn a_corner_off_the_centre_stops_and_turns_the_body() {
        // The impulse per kg is 7 / (1 + m r² / I) = 2.
        let change = meet(Vec4::new(1.0, -1.0, 0.0, 0.0), FLOOR, Vec3::NEG_Y * 7.0);
        assert!(change.velocity.abs_diff_eq(Vec3::Y * 2.0, 1e-4));
        assert!(change.spin.abs_diff_eq(Vec3::Z * 5.0, 1e-4));
    }

    #[test]
    fn a_sliding_box_is_braked_by_its_friction_whatever_the_guess() {
        let skin = Skin {
            corners: [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .map(|(x, z)| Vec4::new(x, -1.0, z, 0.0))
                .into(),
            margin: 0.02,
            ..Skin::default()
        };
        let rough = Surface {
            friction: 0.5,
            ..FLOOR
        };
        let sliding = |velocity| BodySnapshot {
            velocity,
            mass: 1.5,
            inverse_inertia: Mat3::IDENTITY,
            ..BodySnapshot::default()
        };
        let mut grip = Grip::default();
        for (way, sinking) in [
            (Vec3::X, 0.2),
            (Vec3::X, 0.2),
            (Vec3::Z, 1.0),
            (-Vec3::X, 0.1),
        ] {
            let body = sliding(way * 10.0 - Vec3::Y * sinking);
            let change = skin.meet(&rough, &body, &mut grip, 0.01);
            let expected = (Vec3::Y - 0.5 * way) * sinking;
            assert!(change.velocity.abs_diff_eq(expected, 1e-3), "{change:?}");
            assert!(change.spin.length() < 2e-3, "{change:?}");
        }
        let leaving = skin.meet(&rough, &sliding(Vec3::ONE), &mut grip, 0.01);
        assert!(leaving.velocity.length() < 1e-5, "{leaving:?}");
    }

    #[test]
    fn a_body_that_is_clear_or_leaving_feels_nothing() {
        assert_eq!(meet(Vec4::W * 0.9, FLOOR, Vec3::NEG_Y).velocity, Vec3::ZERO);
        assert_eq!(meet(Vec4::W, FLOOR, Vec3::Y).velocity, Vec3::ZERO);
    }
}
