//! The ShipTurret class.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::Turret;
use crate::member::{hide_if, notify, ship_node};

ship_node! {
    /// Turns itself toward enemies and fires the [ShipWeapon]s beneath it, on any [PhysicsBody3D].
    ///
    /// Place it at the pivot, with +Y up and the barrels along −Z: that is its rest, from which
    /// the limits count. Everything beneath it turns along. It leads moving targets, and holds
    /// fire while its own ship, a teammate or an obstacle is in the way.
    pub struct ShipTurret(Turret), switchable {
        /// The node to attack, whatever its team. Once it is freed or destroyed, or if it is
        /// `null`, the turret chooses for itself.
        #[export_group(name = "Targets")]
        #[export]
        target: Option<Gd<Node3D>> => target,
        /// With no [member target], attacks the nearest that it can see and reach among the living
        /// ships of other teams and the members of [member target_group].
        #[export]
        auto_target: bool => auto_target,
        /// A group of further [Node3D]s to attack. Ships of the turret's own team are still spared.
        #[export]
        target_group: StringName => target_group,
        /// The turret's side, on a body with no [ModularShip]. Otherwise the ship's team counts.
        #[export]
        team: i64 => team,

        /// The furthest turn to the right, in rad, which is negative. From −180° to 180° it turns freely.
        #[export_group(name = "Limits")]
        #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
        min_yaw: f64 => settings.min_yaw,
        /// The furthest turn to the left, in rad.
        #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
        max_yaw: f64 => settings.max_yaw,
        /// The lowest that the barrels dip, in rad.
        #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
        min_pitch: f64 => settings.min_pitch,
        /// The highest that the barrels rise, in rad.
        #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
        max_pitch: f64 => settings.max_pitch,
        /// The most that yaw and pitch each change by, in rad/s.
        #[export(range = (0.0, 720.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        turn_rate: f64 => settings.turn_rate,
        /// How far off a weapon may point and still fire, in rad.
        #[export(range = (0.1, 45.0, 0.1, or_greater, radians_as_degrees))]
        aim_tolerance: f64 => settings.aim_tolerance,

        /// The turn to the left of rest, in rad. Write it to aim a disabled turret or a replica.
        yaw: f64 => state.aim.yaw,
        /// The rise above rest, in rad. Write it to aim a disabled turret or a replica.
        pitch: f64 => state.aim.pitch,
        /// The yaw and pitch that the node's transform now holds, in rad. It is stored so that a
        /// copy of an aiming turret finds its rest again. Do not write it.
        #[export(storage)]
        posed_aim: Vector2 => swivel.posed,
    }
}

#[godot_api]
impl INode3D for ShipTurret {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(!self.get_auto_target(), &["target_group"], property);
        // godot-rust ignores `storage` on a property with accessors.
        hide_if(true, &["posed_aim"], property);
    }
}

#[godot_api]
impl ShipTurret {
    /// The result of [method get_current_target] has changed.
    #[signal]
    fn target_changed(target: Option<Gd<Node3D>>);

    /// What the turret is tracking, or `null`. A ship that it chose is given as its body.
    #[func]
    fn get_current_target(&self) -> Option<Gd<Node3D>> {
        let track = self.member.role.borrow().track?;
        Gd::try_from_instance_id(track.node).ok()
    }
}
