//! Everything that the laws know about a body, read once per step.

use glam::{DMat3, DVec3, Mat3, Quat, Vec3};

use super::{Pose, Wrench};

/// Beyond this many m/s² or rad/s², a body's state could overflow within a session.
const LARGEST_ACCELERATION: f32 = 1e6;

/// A body at the start of a step. Vectors are in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySnapshot {
    /// The body's frame in the world.
    pub pose: Pose,
    /// The centre of mass as an offset from the body's origin, in m. Offsets stay exact far
    /// from the world's origin, where positions do not.
    pub center_of_mass: Vec3,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub spin: Vec3,
    /// In kg.
    pub mass: f32,
    /// In 1/(kg·m²). The row and column of a locked axis may be zero.
    pub inverse_inertia: Mat3,
    /// The gravity that the body feels, in m/s².
    pub gravity: Vec3,
    /// The unit vector that opposes gravity.
    pub up: Vec3,
    /// How fast `up` turns as the body rounds a planet, in rad/s.
    pub up_spin: Vec3,
    /// The engine's damping of velocity, in 1/s.
    pub linear_damp: f32,
    /// The engine's damping of spin, in 1/s.
    pub angular_damp: f32,
}

impl Default for BodySnapshot {
    /// A unit body at rest at the origin, weightless and undamped.
    fn default() -> Self {
        Self {
            pose: Pose::IDENTITY,
            center_of_mass: Vec3::ZERO,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            mass: 1.0,
            inverse_inertia: Mat3::IDENTITY,
            gravity: Vec3::ZERO,
            up: Vec3::Y,
            up_spin: Vec3::ZERO,
            linear_damp: 0.0,
            angular_damp: 0.0,
        }
    }
}

impl BodySnapshot {
    /// The inverse inertia in the body's own axes.
    pub fn local_inverse_inertia(&self) -> Mat3 {
        self.pose.rotation.transpose() * self.inverse_inertia * self.pose.rotation
    }

    /// The world axes of a node that stands at `mount` on this body.
    #[inline]
    pub fn axes(&self, mount: &Pose) -> Mat3 {
        self.pose.rotation * mount.rotation
    }

    /// From the centre of mass to a point given in the body's own space.
    pub fn lever(&self, local_point: Vec3) -> Vec3 {
        self.pose.basis * local_point - self.center_of_mass
    }

    /// The centre of mass as a point of the world.
    pub fn world_center(&self) -> Vec3 {
        self.pose.origin + self.center_of_mass
    }

    /// The wrench that gives this body an acceleration in m/s² and another in rad/s².
    #[inline]
    pub fn wrench_for(&self, linear: Vec3, angular: Vec3) -> Wrench {
        Wrench {
            force: linear * self.mass,
            torque: self.torque_for(angular),
        }
    }

    /// The torque that gives an angular acceleration. Locked axes get none.
    pub fn torque_for(&self, angular: Vec3) -> Vec3 {
        if angular == Vec3::ZERO {
            return Vec3::ZERO;
        }
        // In f32 the determinant of a heavy ship's tensor underflows.
        let tensor = self.inverse_inertia.as_dmat3();
        let diagonal = tensor.diagonal();
        let largest = diagonal.max_element();
        let locked = diagonal.cmple(DVec3::splat(largest * 1e-9));
        let filler = DVec3::select(locked, DVec3::splat(largest), DVec3::ZERO);
        let free = DVec3::select(locked, DVec3::ZERO, angular.as_dvec3());
        (tensor + DMat3::from_diagonal(filler))
            .try_inverse()
            .map_or(Vec3::ZERO, |inertia| (inertia * free).as_vec3())
    }

    /// The accelerations, linear and angular, that undo the engine's damping for one step.
    ///
    /// Both engines integrate `v' = v·max(0, 1 − damp·dt) + a·dt`.
    #[inline]
    pub fn undamping(&self, dt: f32) -> (Vec3, Vec3) {
        let undo = |damp: f32| damp.min(1.0 / dt);
        (
            self.velocity * undo(self.linear_damp),
            self.spin * undo(self.angular_damp),
        )
    }

    /// Moves a body that touches nothing on by a step, as both engines do.
    pub fn advance(&mut self, wrench: Wrench, dt: f32) {
        let kept = |damp: f32| (1.0 - damp * dt).max(0.0);
        let acceleration = self.gravity + wrench.force / self.mass;
        self.velocity = self.velocity * kept(self.linear_damp) + acceleration * dt;
        self.spin = self.spin * kept(self.angular_damp) + self.inverse_inertia * wrench.torque * dt;
        // The body turns about its centre of mass, and not about its origin.
        let turn = Mat3::from_quat(Quat::from_scaled_axis(self.spin * dt));
        let center = turn * self.center_of_mass;
        let origin = self.pose.origin + (self.velocity * dt + (self.center_of_mass - center));
        self.pose = Pose::new(turn * self.pose.basis, origin);
        self.center_of_mass = center;
        self.inverse_inertia = turn * self.inverse_inertia * turn.transpose();
    }

    /// `wrench`, cut down to what cannot poison the body. The engine checks nothing itself.
    #[inline]
    pub fn tame(&self, wrench: Wrench) -> Wrench {
        let cut = |push: Vec3, acceleration: Vec3| match acceleration.abs().max_element() {
            _ if !(push.is_finite() && acceleration.is_finite()) => Vec3::ZERO,
            size if size > LARGEST_ACCELERATION => push * (LARGEST_ACCELERATION / size),
            _ => push,
        };
        // An inertia that the engine has yet to work out reads as infinite, so mass sets a limit too.
        let torque = cut(wrench.torque, wrench.torque / self.mass);
        Wrench {
            force: cut(wrench.force, wrench.force / self.mass),
            torque: cut(torque, self.inverse_inertia * torque),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_inverse_inertia(inverse_inertia: Mat3) -> BodySnapshot {
        BodySnapshot {
            inverse_inertia,
            ..BodySnapshot::default()
        }
    }

    #[test]
    fn torque_follows_the_inertia_of_a_very_heavy_body() {
        let body = with_inverse_inertia(Mat3::from_diagonal(Vec3::new(1e-15, 2e-15, 4e-15)));
        assert!((body.torque_for(Vec3::ONE) / 1e15).abs_diff_eq(Vec3::new(1.0, 0.5, 0.25), 1e-5));
    }

    #[test]
    fn locked_axes_get_no_torque() {
        let body = with_inverse_inertia(Mat3::from_diagonal(Vec3::new(0.0, 0.5, 0.0)));
        assert_eq!(body.torque_for(Vec3::ONE), Vec3::Y * 2.0);
        assert_eq!(
            with_inverse_inertia(Mat3::ZERO).torque_for(Vec3::ONE),
            Vec3::ZERO
        );
    }

    #[test]
    fn undamping_gives_back_no_more_than_damping_takes() {
        let body = BodySnapshot {
            velocity: Vec3::X,
            spin: Vec3::Y,
            linear_damp: 0.5,
            angular_damp: 100.0,
            ..BodySnapshot::default()
        };
        assert_eq!(body.undamping(0.25), (Vec3::X * 0.5, Vec3::Y * 4.0));
    }

    #[test]
    fn taming_drops_the_non_finite_and_caps_the_huge() {
        let body = BodySnapshot {
            mass: 2.0,
            ..BodySnapshot::default()
        };
        let tamed = body.tame(Wrench {
            force: Vec3::X * 1e30,
            torque: Vec3::NAN,
        });
        assert!(tamed.force.abs_diff_eq(Vec3::X * 2e6, 1.0));
        assert_eq!(tamed.torque, Vec3::ZERO);
        let unknown_inertia = with_inverse_inertia(Mat3::ZERO).tame(Wrench {
            force: Vec3::ZERO,
            torque: Vec3::X * 1e30,
        });
        assert!(unknown_inertia.torque.abs_diff_eq(Vec3::X * 1e6, 1.0));
        let mild = Wrench {
            force: Vec3::ONE,
            torque: Vec3::ONE,
        };
        assert_eq!(body.tame(mild), mild);
    }

    #[test]
    fn taming_limits_a_torque_by_both_mass_and_inertia() {
        let torque = |mass, inverse_inertia: f32, size: f32| {
            let body = BodySnapshot {
                mass,
                ..with_inverse_inertia(Mat3::IDENTITY * inverse_inertia)
            };
            body.tame(Wrench {
                force: Vec3::ZERO,
                torque: Vec3::X * size,
            })
            .torque
            .x
        };
        assert!((torque(4.0, 0.0, 1e9) - 4e6).abs() < 1.0);
        assert!((torque(4.0, 100.0, 1e9) - 1e4).abs() < 1.0);
        assert_eq!(torque(4.0, f32::NAN, 1.0), 0.0);
    }

    #[test]
    fn inertia_and_centre_are_carried_between_the_body_and_the_world() {
        // The body's X, Y and Z lie along the world's Y, Z and X.
        let body = BodySnapshot {
            pose: Pose::new(Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X), Vec3::X * 5.0),
            center_of_mass: Vec3::Y,
            ..with_inverse_inertia(Mat3::from_diagonal(Vec3::new(1.0, 2.0, 3.0)))
        };
        assert_eq!(
            body.local_inverse_inertia(),
            Mat3::from_diagonal(Vec3::new(2.0, 3.0, 1.0))
        );
        assert_eq!(body.world_center(), Vec3::new(5.0, 1.0, 0.0));
    }
}
