//! Where one frame stands in another.

use glam::{Mat3, Vec3};

/// A transform whose rotation is kept apart from its scale: points take both, directions only
/// the rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The frame's origin, in m.
    pub origin: Vec3,
    /// The frame's axes, scale included.
    pub basis: Mat3,
    /// The frame's axes at unit length and right angles.
    pub rotation: Mat3,
}

impl Pose {
    /// No offset, rotation or scale.
    pub const IDENTITY: Self = Self {
        origin: Vec3::ZERO,
        basis: Mat3::IDENTITY,
        rotation: Mat3::IDENTITY,
    };

    /// A basis that is scaled to nothing has no directions, and counts as unrotated.
    pub fn new(basis: Mat3, origin: Vec3) -> Self {
        let rotation = orthonormalize(basis).unwrap_or(Mat3::IDENTITY);
        Self {
            origin,
            basis,
            rotation,
        }
    }

    /// Carries a point of this frame into the outer one.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.origin + self.basis * local
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

fn orthonormalize(basis: Mat3) -> Option<Mat3> {
    let x = basis.x_axis.try_normalize()?;
    let y = basis.y_axis.reject_from_normalized(x).try_normalize()?;
    let z = x.cross(y);
    Some(Mat3::from_cols(x, y, z * z.dot(basis.z_axis).signum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scale_moves_points_but_not_directions() {
        let turn = Mat3::from_rotation_z(std::f32::consts::FRAC_PI_2);
        let pose = Pose::new(
            turn * Mat3::from_diagonal(Vec3::new(2.0, 3.0, -4.0)),
            Vec3::X,
        );
        assert!(
            pose.point(Vec3::ONE)
                .abs_diff_eq(Vec3::new(-2.0, 2.0, -4.0), 1e-5)
        );
        assert!((pose.rotation * Vec3::ONE).abs_diff_eq(Vec3::new(-1.0, 1.0, -1.0), 1e-5));
    }

    #[test]
    fn a_collapsed_basis_counts_as_unrotated() {
        assert_eq!(Pose::new(Mat3::ZERO, Vec3::ZERO).rotation, Mat3::IDENTITY);
    }
}
