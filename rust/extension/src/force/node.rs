//! The ForceNode class.

use godot::classes::PhysicsBody3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::force::Space;

use super::{Force, current_output, listing};
use crate::member::{hide_if, member_of, notify, ship_node};

ship_node! {
    /// A force and a torque on the [RigidBody3D] above, applied by every physics step.
    ///
    /// Use it for a thruster, a fan or the wind on a sail. It acts where the node stands, at any
    /// depth beneath the body, and a body can carry any number.
    pub struct ForceNode(Force), switchable {
        /// The push, in N, along the axes of [member space].
        #[export(range = (-1000.0, 1000.0, 0.001, or_less, or_greater, hide_slider, suffix = "N"))]
        force: Vector3 => settings.force,
        /// The twist, in N·m, about the axes of [member space].
        #[export(range = (-1000.0, 1000.0, 0.001, or_less, or_greater, hide_slider, suffix = "N·m"))]
        torque: Vector3 => settings.torque,
        /// Whether [member force] and [member torque] turn with this node or are fixed in the
        /// world. The node's scale never changes them.
        #[export(enum = (Local, World))]
        space: i64 => settings.space,
        /// Makes this a thruster: the body's [ThrusterDrive] throttles it between nothing and its
        /// stated force. With no active drive it gives nothing.
        #[export]
        allocated: bool => allocated,

        /// Pushes through the centre of mass, wherever [member point] is, so the force turns nothing.
        #[export_group(name = "Point")]
        #[export]
        through_center_of_mass: bool => settings.through_center_of_mass,
        /// Where the force acts, in m. Away from the centre of mass it also turns the body.
        #[export(range = (-1000.0, 1000.0, 0.001, or_less, or_greater, hide_slider, suffix = "m"))]
        point: Vector3 => settings.point,
        /// Whether [member point] moves with this node, scale included, or is fixed in the world.
        #[export(enum = (Local, World))]
        point_space: i64 => settings.point_space,

        /// A factor on the force and the torque, such as a trim.
        #[export_group(name = "Strength")]
        #[export(range = (0.0, 1.0, 0.001, or_less, or_greater))]
        force_scale: f64 => settings.scale,
        /// The name of a number that multiplies the force and the torque as well, read every step.
        /// It is a property or metadata of this node or the nearest ancestor that has it, such as
        /// a script's `var throttle`. While none has, the force is 0.
        #[export]
        scale_value: StringName => scale_value,
    }
}

#[godot_api]
impl INode3D for ForceNode {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(
            self.get_through_center_of_mass(),
            &["point", "point_space"],
            property,
        );
    }
}

#[godot_api]
impl ForceNode {
    /// In this node's own frame, which moves and turns with the body.
    #[constant]
    const SPACE_LOCAL: i64 = Space::Local as i64;
    /// In the world's frame.
    #[constant]
    const SPACE_WORLD: i64 = Space::World as i64;

    /// The factor now on the force, for flames and sound: [member force_scale] times the named
    /// value, or 0 while the node is inactive. If it is [member allocated], that is multiplied by
    /// its throttle as of the last step, and by the ship's engine power and boost.
    #[func(gd_self)]
    fn get_output(this: Gd<Self>) -> f32 {
        current_output(&member_of(&this))
    }

    /// What acts on `body`, in world axes: `{applied, force, torque, forces}`.
    ///
    /// `force` (N) and `torque` (N·m, about the centre of mass) are the sums. `forces` holds a
    /// `{node, force, torque, point}` for each active ForceNode at its current value, and for each
    /// other Pintle node as of the last step. `applied` is false for a body that is static,
    /// kinematic, frozen or simulated by another peer.
    #[func]
    fn get_forces(body: Option<Gd<PhysicsBody3D>>) -> VarDictionary {
        listing::list_forces(body)
    }
}
