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
    #[inline]
    pub fn new(basis: Mat3, origin: Vec3) -> Self {
        let rotation = match is_rotation(basis) {
            true => basis,
            false => orthonormalize(basis).unwrap_or(Mat3::IDENTITY),
        };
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

    /// Carries a point of the outer frame into this one.
    pub fn local_point(&self, outer: Vec3) -> Vec3 {
        self.inverse_basis() * (outer - self.origin)
    }

    /// Carries a pose of this frame into the outer one.
    pub fn carry(&self, local: &Self) -> Self {
        Self::new(self.basis * local.basis, self.point(local.origin))
    }

    /// This pose in the space of `frame`, when both are given in the same outer frame.
    pub fn seen_from(&self, frame: &Self) -> Self {
        Self::new(
            frame.inverse_basis() * self.basis,
            frame.local_point(self.origin),
        )
    }

    /// The length of each axis.
    #[inline]
    pub fn scale(&self) -> Vec3 {
        if self.basis == self.rotation {
            return Vec3::ONE;
        }
        Vec3::new(
            self.basis.x_axis.length(),
            self.basis.y_axis.length(),
            self.basis.z_axis.length(),
        )
    }

    fn inverse_basis(&self) -> Mat3 {
        self.basis.inverse_or_zero()
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Nearly every body's basis is one, and this test costs a fraction of making it so.
#[inline]
fn is_rotation(basis: Mat3) -> bool {
    (basis.transpose() * basis).abs_diff_eq(Mat3::IDENTITY, 1e-6)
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
    fn a_pose_seen_from_another_leads_to_the_same_points() {
        let frame = Pose::new(Mat3::from_rotation_x(0.7) * 2.0, Vec3::Y);
        let pose = Pose::new(Mat3::from_rotation_y(1.1), Vec3::X);
        let through_frame = frame.point(pose.seen_from(&frame).point(Vec3::ONE));
        assert!(through_frame.abs_diff_eq(pose.point(Vec3::ONE), 1e-5));
        assert!(frame.scale().abs_diff_eq(Vec3::splat(2.0), 1e-6));
    }

    #[test]
    fn a_collapsed_basis_counts_as_unrotated() {
        assert_eq!(Pose::new(Mat3::ZERO, Vec3::ZERO).rotation, Mat3::IDENTITY);
    }
}
