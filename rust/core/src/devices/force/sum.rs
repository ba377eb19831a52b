//! Any number of forces that are fixed on a body, for the price of one.
//!
//! With the body's axes `bₖ` and points `pᵢ`, `Σ (Σₖ pᵢₖ·bₖ) × Fᵢ = Σₖ bₖ × (Σ pᵢₖ·Fᵢ)`. So three
//! sums of forces give the torque of them all, however the body is turned or scaled.

use glam::{Mat3, Vec3};

use super::{ForceSettings, LARGEST_FACTOR, Space};
use crate::body::{BodySnapshot, Pose, Wrench};

/// Forces that share a [`Space`] and follow one number. Vectors are in the body's axes or the world's.
#[derive(Clone, Copy, Debug)]
pub struct ForceSum {
    space: Space,
    /// The forces through the centre of mass, and the stated torques.
    central: Wrench,
    /// The forces that act at a point.
    placed: Vec3,
    /// The same, weighted by each coordinate of their points.
    moments: [Vec3; 3],
    /// Of the forces' `scale`s.
    largest_scale: f32,
}

impl ForceSum {
    /// No forces yet.
    pub fn new(space: Space) -> Self {
        Self {
            space,
            central: Wrench::ZERO,
            placed: Vec3::ZERO,
            moments: [Vec3::ZERO; 3],
            largest_scale: 0.0,
        }
    }

    /// Whether a force can be part of a sum. One at a point of the world cannot.
    pub fn takes(force: &ForceSettings) -> bool {
        force.through_center_of_mass || force.point_space == Space::Local
    }

    /// Adds a force on a node that stands at `mount`.
    pub fn add(&mut self, settings: &ForceSettings, mount: &Pose) {
        let axes = self.turn(mount) * settings.scale;
        let force = axes * settings.force;
        self.largest_scale = self.largest_scale.max(settings.scale.abs());
        self.central.torque += axes * settings.torque;
        if settings.through_center_of_mass {
            self.central.force += force;
            return;
        }
        self.placed += force;
        let point = mount.point(settings.point);
        for (moment, coordinate) in self.moments.iter_mut().zip(point.to_array()) {
            *moment += force * coordinate;
        }
    }

    /// What the forces do to `body` at `followed` times their size, and the part of the force
    /// that acts at points.
    pub fn act(&self, followed: f32, body: &BodySnapshot) -> (Wrench, Vec3) {
        let limit = LARGEST_FACTOR / self.largest_scale;
        let (axes, factor) = (self.turn(&body.pose), followed.clamp(-limit, limit));
        let to_world = |vector: Vec3| axes * vector * factor;
        let placed = to_world(self.placed);
        let mut torque = to_world(self.central.torque) - body.center_of_mass.cross(placed);
        for (axis, moment) in self.moments.into_iter().enumerate() {
            torque += body.pose.basis.col(axis).cross(to_world(moment));
        }
        let force = to_world(self.central.force) + placed;
        (Wrench { force, torque }, placed)
    }

    fn turn(&self, frame: &Pose) -> Mat3 {
        match self.space {
            Space::Local => frame.rotation,
            Space::World => Mat3::IDENTITY,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn a_sum_acts_as_its_forces_do_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || Vec3::from_array([(); 3].map(|()| 4.0 * random.f32() - 2.0));
        let pose = |[turn, scale, origin]: [Vec3; 3]| {
            let rotation = Mat3::from_quat(Quat::from_scaled_axis(turn));
            Pose::new(rotation * Mat3::from_diagonal(scale + 3.0), origin)
        };
        for space in [Space::Local, Space::World] {
            let body = BodySnapshot {
                pose: pose([vector(), vector(), vector()]),
                center_of_mass: vector(),
                ..BodySnapshot::default()
            };
            let (mut sum, mut expected) = (ForceSum::new(space), Wrench::ZERO);
            for index in 0..10 {
                let force = ForceSettings {
                    force: vector(),
                    torque: vector(),
                    point: vector(),
                    scale: vector().x,
                    through_center_of_mass: index % 3 == 0,
                    space,
                    point_space: Space::Local,
                };
                let mount = pose([vector(), vector(), vector()]);
                sum.add(&force, &mount);
                expected += force.place(force.output(-0.7), &mount, &body).wrench();
            }
            let (wrench, _) = sum.act(-0.7, &body);
            assert!(wrench.force.abs_diff_eq(expected.force, 1e-4));
            assert!(wrench.torque.abs_diff_eq(expected.torque, 1e-3));
        }
    }
}
