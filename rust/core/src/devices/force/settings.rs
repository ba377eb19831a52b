//! A force and a torque that a body carries.
//!
//! `F = factor·force`, and about the centre of mass `τ = factor·torque + (point − centre) × F`.

use glam::{Mat3, Vec3};

use crate::property::*;

use crate::body::{BodySnapshot, Pose, Wrench};

/// The largest factor on a force.
pub const LARGEST_FACTOR: f32 = 1e12;

/// The frame that a vector is given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    /// The node's own, which moves and turns with the body.
    #[default]
    Local,
    /// The world's.
    World,
}

impl Choice for Space {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Local, "Local", "SPACE_LOCAL"),
        (Self::World, "World", "SPACE_WORLD"),
    ];
}

/// A replica shows the same flames by these.
pub(super) const SHARED: Property = SETTING.sent(true);

record! {
    /// One force as its user states it. The ranges keep the fields' products finite.
    #[derive(Copy)]
    pub struct ForceSettings {
        /// The push, in N, along the axes of [member space].
        force: Vec3 = Vec3::ZERO,
            SHARED.within(-1e15, 1e15).slider(-1000.0, 1000.0, 0.001).unit("N");
        /// The twist, in N·m, about the axes of [member space].
        torque: Vec3 = Vec3::ZERO,
            SHARED.within(-1e15, 1e15).slider(-1000.0, 1000.0, 0.001).unit("N·m");
        /// Whether [member force] and [member torque] turn with this node or are fixed in the
        /// world. The node's scale never changes them.
        space: Space = Space::Local, SHARED;
        /// Pushes through the centre of mass, wherever [member point] is, so the force turns nothing.
        through_center_of_mass: bool = false, SHARED.group("Point").mode();
        /// Where the force acts, in m. Away from the centre of mass it also turns the body.
        point: Vec3 = Vec3::ZERO,
            SHARED.group("Point").within(-1e7, 1e7).slider(-1000.0, 1000.0, 0.001).unit("m");
        /// Whether [member point] moves with this node, scale included, or is fixed in the world.
        point_space: Space = Space::Local, SHARED.group("Point");
        /// A factor on the force and the torque, such as a trim.
        scale: f32 = 1.0, SHARED.named("force_scale").group("Strength").slider(0.0, 1.0, 0.001);
    }
}

/// A force as it acts at one moment, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlacedForce {
    /// In N.
    pub force: Vec3,
    /// In N·m, without what the lever adds.
    pub torque: Vec3,
    /// From the centre of mass to where the force acts, in m.
    pub lever: Vec3,
}

impl PlacedForce {
    /// This force turned by `rotation` about the centre of mass, and `factor` times as strong.
    pub fn transformed(&self, rotation: Mat3, factor: f32) -> Self {
        Self {
            force: rotation * self.force * factor,
            torque: rotation * self.torque * factor,
            lever: rotation * self.lever,
        }
    }

    /// The same push, taken about the centre of mass.
    pub fn wrench(&self) -> Wrench {
        Wrench {
            force: self.force,
            torque: self.torque + self.lever.cross(self.force),
        }
    }
}

impl From<Wrench> for PlacedForce {
    fn from(Wrench { force, torque }: Wrench) -> Self {
        Self {
            force,
            torque,
            lever: Vec3::ZERO,
        }
    }
}

impl ForceSettings {
    /// The whole factor on force and torque, given the number that the force follows.
    pub fn output(&self, followed: f32) -> f32 {
        (self.scale * followed).clamp(-LARGEST_FACTOR, LARGEST_FACTOR)
    }

    /// The force at `output` times its stated size, on a node that stands at `mount` on `body`.
    pub fn place(&self, output: f32, mount: &Pose, body: &BodySnapshot) -> PlacedForce {
        let to_world = |vector: Vec3| match self.space {
            Space::Local => body.pose.rotation * (mount.rotation * vector) * output,
            Space::World => vector * output,
        };
        let lever = match self.point_space {
            _ if self.through_center_of_mass => Vec3::ZERO,
            Space::Local => body.lever(mount.point(self.point)),
            Space::World => self.point - body.pose.origin - body.center_of_mass,
        };
        PlacedForce {
            force: to_world(self.force),
            torque: to_world(self.torque),
            lever,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The body is turned a quarter about +Z, so its +X is the world's +Y. The node is twice life size.
    fn wrench(settings: ForceSettings) -> Wrench {
        let body = BodySnapshot {
            pose: Pose::new(
                Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z),
                Vec3::X * 10.0,
            ),
            center_of_mass: Vec3::Y,
            ..BodySnapshot::default()
        };
        let mount = Pose::new(Mat3::IDENTITY * 2.0, Vec3::X * 2.0);
        let stated = ForceSettings {
            force: Vec3::Y,
            torque: Vec3::X,
            point: Vec3::X,
            scale: 6.0,
            ..settings
        };
        stated.place(stated.output(0.5), &mount, &body).wrench()
    }

    #[test]
    fn a_local_force_turns_with_the_body_and_its_point_is_scaled() {
        let expected = Wrench {
            force: Vec3::X * -3.0,
            torque: Vec3::new(0.0, 3.0, 9.0),
        };
        assert_eq!(wrench(ForceSettings::default()), expected);
    }

    #[test]
    fn a_world_force_at_a_world_point_ignores_the_pose() {
        let world = ForceSettings {
            space: Space::World,
            point_space: Space::World,
            ..Default::default()
        };
        assert_eq!(
            wrench(world),
            Wrench {
                force: Vec3::Y * 3.0,
                torque: Vec3::new(3.0, 0.0, -27.0)
            }
        );
    }

    #[test]
    fn through_the_centre_of_mass_only_the_stated_torque_turns() {
        let central = ForceSettings {
            through_center_of_mass: true,
            ..Default::default()
        };
        assert_eq!(wrench(central).torque, Vec3::Y * 3.0);
    }

    #[test]
    fn a_transformed_force_turns_whole_and_its_lever_keeps_its_length() {
        let quarter = Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z);
        let placed = PlacedForce {
            force: Vec3::X,
            torque: Vec3::Y * 2.0,
            lever: Vec3::X * 5.0,
        };
        let expected = PlacedForce {
            force: Vec3::Y * 3.0,
            torque: Vec3::X * -6.0,
            lever: Vec3::Y * 5.0,
        };
        assert_eq!(placed.transformed(quarter, 3.0), expected);
        assert_eq!(PlacedForce::from(placed.wrench()).wrench(), placed.wrench());
    }

    #[test]
    fn clamping_leaves_ordinary_settings_alone() {
        let vector = Vec3::new(-5.0, 0.0, 5.0);
        let stated = ForceSettings {
            force: vector,
            torque: vector,
            point: vector,
            scale: -2.0,
            ..Default::default()
        };
        let mut clamped = stated;
        clamped.clamp_fields();
        assert_eq!(clamped, stated);
    }
}
