//! What a flat surface does to a body in one step, worked out much as the engines do.

use glam::{Vec3, Vec4};

use crate::body::BodySnapshot;

/// The passes over the points of contact.
const PASSES: usize = 12;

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

/// A velocity and a spin, which impulses change.
#[derive(Clone, Copy, Default)]
struct Motion(Vec3, Vec3);

impl Motion {
    fn at(&self, lever: Vec3) -> Vec3 {
        self.0 + self.1.cross(lever)
    }

    /// An impulse is given per kg.
    fn push(&mut self, body: &BodySnapshot, lever: Vec3, impulse: Vec3) {
        self.0 += impulse;
        self.1 += body.inverse_inertia * lever.cross(impulse) * body.mass;
    }
}

/// The speed that a unit impulse along `way` gives to the point that it acts on.
fn mobility(body: &BodySnapshot, lever: Vec3, way: Vec3) -> f32 {
    let arm = lever.cross(way);
    1.0 + arm.dot(body.inverse_inertia * arm) * body.mass
}

/// A corner that is at the surface.
struct Touch {
    /// From the centre of mass.
    lever: Vec3,
    /// In m. It is negative inside.
    gap: f32,
    /// The impulses so far: against the surface, along it, and to get out of it.
    given: (f32, Vec3, f32),
}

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
    /// would have its velocity and spin.
    pub(super) fn meet(&self, surface: &Surface, body: &BodySnapshot, dt: f32) -> Change {
        let (normal, origin) = (surface.normal, body.pose.origin - surface.point);
        let touches = self.points(body, normal).map(|it| Touch {
            lever: it - body.center_of_mass,
            gap: (origin + it).dot(normal),
            given: Default::default(),
        });
        let mut touches: Vec<_> = touches.filter(|it| it.gap < self.margin).collect();
        touches.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        touches.truncate(MOST_POINTS);
        if touches.first().is_none_or(|it| it.gap < -DEEPEST) {
            return Change::default();
        }
        let free = Motion(body.velocity - surface.velocity, body.spin);
        let (mut motion, mut escape) = (free, Motion::default());
        for _ in 0..PASSES {
            for Touch { lever, gap, given } in &mut touches {
                let (lever, ease) = (*lever, mobility(body, *lever, normal));
                let rebound = -surface.bounce * free.at(lever).dot(normal).min(0.0);
                let lack = rebound - gap.max(0.0) / dt - motion.at(lever).dot(normal);
                let push = (lack / ease).max(-given.0);
                motion.push(body, lever, normal * push);
                given.0 += push;

                let slide = motion.at(lever).reject_from_normalized(normal);
                let wanted = given.1 - slide / mobility(body, lever, slide.normalize_or_zero());
                let drag = wanted.clamp_length_max(surface.friction * given.0.max(0.0)) - given.1;
                motion.push(body, lever, drag);
                given.1 += drag;

                let lack = self.bias * (-*gap - self.slop).max(0.0) / dt;
                let push = ((lack - escape.at(lever).dot(normal)) / ease).max(-given.2);
                escape.push(body, lever, normal * push);
                given.2 += push;
            }
        }
        let (velocity, spin) = (motion.0 - free.0, motion.1 - free.1);
        let turn = (spin + escape.1) * dt;
        let change = Change {
            travel: (velocity + escape.0) * dt - turn.cross(body.center_of_mass),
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
        skin.meet(&surface, &body, 0.01)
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
    fn a_body_that_is_clear_or_leaving_feels_nothing() {
        assert_eq!(meet(Vec4::W * 0.9, FLOOR, Vec3::NEG_Y).velocity, Vec3::ZERO);
        assert_eq!(meet(Vec4::W, FLOOR, Vec3::Y).velocity, Vec3::ZERO);
    }
}
