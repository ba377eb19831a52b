//! The ShipWeapon class.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::Weapon;
use crate::member::{member_of, notify, ship_node};
use crate::vectors::vector3;

ship_node! {
    /// A gun on the [PhysicsBody3D] above, which fires from this node's origin along its −Z.
    ///
    /// Shots are drawn for you, pass through their own ship and never skip a thin target. They
    /// damage the [ShipPart] or [ModularShip] that they hit; for anything else, use [signal hit].
    /// On a peer that does not simulate the body, shots are shown but do nothing.
    pub struct ShipWeapon(Weapon), switchable {
        /// Holds the trigger. A [ShipTurret] above, or else a [PilotSeat] on the body, sets this.
        #[export]
        firing: bool => state.firing,
        /// The damage of one shot.
        #[export(range = (0.0, 200.0, 0.1, or_greater))]
        damage: f64 => settings.damage,
        /// Shots per second, up to 1000. The ship's weapon power multiplies it.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "/s"))]
        fire_rate: f64 => settings.fire_rate,

        /// How far a shot flies, in m, as seen from a ship that holds its course.
        #[export_group(name = "Shots")]
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "m"))]
        max_range: f64 => settings.max_range,
        /// The speed of a shot, in m/s, on top of the ship's own. 0 makes it a beam, which hits at once.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "m/s"))]
        projectile_speed: f64 => settings.projectile_speed,
        /// The physics layers of the bodies that shots hit.
        #[export(flags_3d_physics)]
        collision_mask: u32 => collision_mask,
        /// The colour of a shot and of its impact.
        #[export]
        shot_color: Color => color,
        /// How thick a shot is drawn, in m. It is for looks only, and 0 draws nothing.
        #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
        shot_size: f64 => settings.shot_size,
    }
}

#[godot_api]
impl INode3D for ShipWeapon {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl ShipWeapon {
    /// A shot has left.
    #[signal]
    fn fired();

    /// A shot has hit [param collider] at [param point], in world space, and has dealt its damage.
    #[signal]
    fn hit(collider: Option<Gd<Object>>, point: Vector3);

    /// Fires one shot in the next physics step, if the weapon is active and has reloaded by then.
    #[func(gd_self)]
    fn fire(this: Gd<Self>) {
        let member = member_of(&this);
        member.edit("fire", |weapon| {
            weapon.state.pulled = member.link.is_active()
        });
    }

    /// How far the reload has come, from 0 (just fired) to 1 (ready).
    #[func]
    fn get_charge(&self) -> f64 {
        1.0 - self.member.role.borrow().state.reload
    }

    /// Where this weapon's projectiles are, in world space, oldest first. Use it to draw your own.
    #[func]
    fn get_shots(&self) -> PackedVector3Array {
        let Some(airspace) = self.member.role.borrow().airspace.clone() else {
            return PackedVector3Array::new();
        };
        let shots = airspace.shots.borrow();
        shots
            .iter()
            .filter(|shot| Some(shot.weapon) == self.member.link.id())
            .filter_map(|shot| shot.flight.position().map(vector3))
            .collect()
    }
}
