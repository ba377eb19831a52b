//! A body's mass properties, before any engine has stepped it.

use glam::{DMat3, DVec3, Mat3, Vec3};

use crate::body::{BodySnapshot, Pose};
use crate::damage::{MassSum, Solid};

/// How a body's mass is spread, in its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// In kg.
    pub mass: f32,
    /// The centre of mass, in m.
    pub center: Vec3,
    /// In 1/(kg·m²).
    pub inverse_inertia: Mat3,
}

impl MassProperties {
    /// As GodotPhysics3D works them out: each shape's mass lies at its origin, and any but a sphere
    /// turns like the box around it. `center` and the positive parts of `inertia` override that.
    pub fn lumped(
        mass: f32,
        shapes: &[(Solid, Pose)],
        center: Option<Vec3>,
        inertia: Vec3,
    ) -> Self {
        let volume = |(solid, pose): &(Solid, Pose)| {
            f64::from(solid.volume()) * f64::from(pose.scale().element_product())
        };
        let total: f64 = shapes.iter().map(volume).sum();
        let shapes = if total > 0.0 { shapes } else { &[] };
        let shares = || shapes.iter().map(|shape| (shape, volume(shape) / total));
        let center = center.map_or_else(
            || {
                shares()
                    .map(|((_, pose), share)| pose.origin.as_dvec3() * share)
                    .sum()
            },
            |center| center.as_dvec3(),
        );
        let per_kg: DMat3 = shares()
            .map(|((solid, pose), share)| (own(solid, pose) + offset(pose, center)) * share)
            .sum();
        let mut tensor = match shapes {
            [] => DMat3::IDENTITY,
            _ => per_kg * f64::from(mass),
        };
        for axis in (0..3).filter(|&axis| inertia[axis] > 0.0) {
            tensor.col_mut(axis)[axis] = inertia[axis].into();
        }
        Self {
            mass,
            center: center.as_vec3(),
            inverse_inertia: tensor.inverse_or_zero().as_mat3(),
        }
    }

    /// The body at rest at `pose`.
    pub fn at(&self, pose: Pose) -> BodySnapshot {
        BodySnapshot {
            pose,
            center_of_mass: pose.basis * self.center,
            mass: self.mass,
            inverse_inertia: pose.rotation * self.inverse_inertia * pose.rotation.transpose(),
            ..BodySnapshot::default()
        }
    }
}

impl From<MassSum> for MassProperties {
    fn from(sum: MassSum) -> Self {
        Self {
            mass: sum.mass(),
            center: sum.center(),
            inverse_inertia: Mat3::from_diagonal(sum.inertia().recip()),
        }
    }
}

/// A shape's inertia per kg about its own origin.
fn own(solid: &Solid, pose: &Pose) -> DMat3 {
    let size = solid.size().as_dvec3();
    let spread = size * size / if solid.is_ball() { 20.0 } else { 12.0 };
    let axes = pose.rotation.as_dmat3();
    axes * DMat3::from_diagonal(DVec3::splat(spread.element_sum()) - spread) * axes.transpose()
}

/// What standing away from `center` adds to it.
fn offset(pose: &Pose, center: DVec3) -> DMat3 {
    let r = pose.origin.as_dvec3() - center;
    DMat3::IDENTITY * r.length_squared() - DMat3::from_cols(r * r.x, r * r.y, r * r.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(side: f32, at: Vec3) -> (Solid, Pose) {
        let solid = Solid::cuboid(Vec3::ZERO, Vec3::splat(side));
        (solid, Pose::new(Mat3::IDENTITY, at))
    }

    fn inertia(body: &MassProperties) -> Vec3 {
        body.inverse_inertia.inverse().diagonal()
    }

    #[test]
    fn shapes_share_the_mass_by_volume() {
        // 8 kg at x = 0 and 1 kg at x = 9.
        let shapes = [cube(2.0, Vec3::ZERO), cube(1.0, Vec3::X * 9.0)];
        let body = MassProperties::lumped(9.0, &shapes, None, Vec3::ZERO);
        assert!(body.center.abs_diff_eq(Vec3::X, 1e-6));
        assert!(inertia(&body).abs_diff_eq(Vec3::new(5.5, 77.5, 77.5), 1e-3));
    }

    #[test]
    fn a_given_center_and_inertia_win() {
        let ball = [(Solid::capsule(1.0, 0.0), Pose::IDENTITY)];
        let body = MassProperties::lumped(10.0, &ball, Some(Vec3::Y), Vec3::X * 7.0);
        assert_eq!(body.center, Vec3::Y);
        assert!(inertia(&body).abs_diff_eq(Vec3::new(7.0, 4.0, 14.0), 1e-3));
    }

    #[test]
    fn a_body_with_no_shape_can_still_turn() {
        let body = MassProperties::lumped(3.0, &[], None, Vec3::ZERO);
        assert_eq!((body.center, inertia(&body)), (Vec3::ZERO, Vec3::ONE));
    }
}
