//! Godot's vectors as glam's, and back.

use glam::{Mat3, Vec3};
use godot::prelude::*;
use pintle_core::body::Pose;

/// A Godot value that the core knows under another type.
pub trait ToCore {
    /// The core's type.
    type Core;

    /// The same value, for the core.
    fn to_core(self) -> Self::Core;
}

impl ToCore for Vector3 {
    type Core = Vec3;

    fn to_core(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToCore for Basis {
    type Core = Mat3;

    fn to_core(self) -> Mat3 {
        let [x, y, z] = self.rows;
        Mat3::from_cols(x.to_core(), y.to_core(), z.to_core()).transpose()
    }
}

impl ToCore for Transform3D {
    type Core = Pose;

    #[inline]
    fn to_core(self) -> Pose {
        Pose::new(self.basis.to_core(), self.origin.to_core())
    }
}

/// The same vector, for Godot.
pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::new(vector.x, vector.y, vector.z)
}

/// The same matrix, for Godot.
pub fn basis(matrix: Mat3) -> Basis {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(vector3);
    Basis::from_cols(x, y, z)
}
