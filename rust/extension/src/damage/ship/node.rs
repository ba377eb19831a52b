//! The ModularShip class.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use pintle_core::damage::PowerRouting;

use super::Ship;
use crate::damage::part::ShipPart;
use crate::damage::section::{Section, damageable, walk};
use crate::damage::{blast, hit};
use crate::member::{This, member_of, notify, ship_node};

ship_node! {
    /// The hull of a ship that is made of [ShipPart]s, with its shield, boost and power.
    ///
    /// Put one under the body, and the parts anywhere under the same body. It takes the damage
    /// that they forward, and hits on shapes that are no part's. When it is destroyed, so is every
    /// part, and the ship's drives and weapons stop.
    pub struct ModularShip(Ship) {
        /// Turrets attack the ships of other teams.
        #[export]
        team: i64 => team,
        /// The hull's own mass, in kg. Above 0, the body's mass, centre of mass and inertia are
        /// kept true to the hull and the parts still aboard. At 0 they are left alone.
        #[export(range = (0.0, 10000.0, 0.001, or_greater, suffix = "kg"))]
        hull_mass: f64 => hull_mass,

        /// The hull's health when whole.
        #[export_group(name = "Health")]
        #[export(range = (0.001, 1000.0, 0.001, or_greater))]
        max_health: f64 => vitals.health.max,
        /// The hull's health at the start. Negative is [member max_health].
        #[export(range = (-1.0, 1000.0, 0.001, or_greater))]
        initial_health: f64 => vitals.health.initial,
        /// What is left. It is not saved with the scene. Writing it destroys and revives, on any peer.
        health: f64,
        /// The share of a direct hit on the hull that is split among the living parts attached to it.
        #[export(range = (0.0, 1.0, 0.01))]
        damage_sharing: f64 => vitals.armour.sharing,
        /// The damage to the part struck, per m/s of closing speed above
        /// [member collision_damage_threshold].
        #[export_subgroup(name = "Collisions", prefix = "collision_")]
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "per m/s"))]
        collision_damage: f64 => impact.damage,
        /// The closing speed up to which a collision does no damage, in m/s.
        #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m/s"))]
        collision_damage_threshold: f64 => impact.threshold,

        /// The damage that the shield can take. One shield covers every part.
        #[export_group(name = "Shield")]
        #[export(range = (0.0, 1000.0, 0.1, or_greater))]
        max_shield: f64 => systems.shield.max,
        /// What is left of the shield. It starts full, and is not saved with the scene.
        shield: f64,
        /// The share of each hit that the shield takes while it lasts.
        #[export(range = (0.0, 1.0, 0.01))]
        shield_absorption: f64 => systems.shield.absorption,
        /// How much shield comes back per second.
        #[export_subgroup(name = "Recharge", prefix = "shield_recharge_")]
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "/s"))]
        shield_recharge_rate: f64 => systems.shield.recharge_rate,
        /// The time from a hit until the shield recharges, in s.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        shield_recharge_delay: f64 => systems.shield.recharge_delay,

        /// Asks for boost, held until changed. [method is_boost_active] says whether it is given.
        #[export_group(name = "Boost")]
        #[export]
        boosting: bool => systems.state.boosting,
        /// The size of the boost pool. 0 is a ship with no boost.
        #[export(range = (0.0, 1000.0, 0.1, or_greater))]
        max_boost: f64 => systems.boost.max,
        /// What is left of the pool. It starts full, and is not saved with the scene.
        boost: f64,
        /// Multiplies the drives' thrust and speed limits during a boost.
        #[export(range = (1.0, 10.0, 0.01, or_greater, or_less))]
        boost_factor: f64 => systems.boost.factor,
        /// How much of the pool a second of boost uses.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "/s"))]
        boost_drain_rate: f64 => systems.boost.drain_rate,
        /// How much of the pool comes back per second without boost.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "/s"))]
        boost_recharge_rate: f64 => systems.boost.recharge_rate,
        /// How long the boost is locked once the pool has run out, in s.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
        boost_cooldown: f64 => systems.boost.cooldown,

        /// The engines' weight. Divided by the mean of the three weights, it multiplies thrust.
        #[export_group(name = "Power")]
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        engine_power: f64 => systems.state.power.engines,
        /// The shield's weight. Divided by the mean of the three, it multiplies the recharge rate.
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        shield_power: f64 => systems.state.power.shields,
        /// The weapons' weight. Divided by the mean of the three, it multiplies the rate of fire.
        #[export(range = (0.0, 3.0, 0.01, or_greater))]
        weapon_power: f64 => systems.state.power.weapons,

        /// Takes damage and recharges on every peer, not only on the body's multiplayer authority.
        /// Use it for props that each peer simulates for itself.
        #[export_group(name = "Multiplayer")]
        #[export]
        simulate_on_all_peers: bool,
    }
}

damageable!(ModularShip, Hull);
ship_node!(@switch ModularShip, simulate_on_all_peers, on_all_peers);

#[godot_api]
impl INode3D for ModularShip {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl ModularShip {
    /// The hull has lost [param amount] of health, to a direct hit or to forwarded damage.
    #[signal]
    fn damaged(amount: f64, source: Variant);

    /// [member health] has changed, for any reason.
    #[signal]
    fn health_changed(health: f64);

    /// The hull has run out of health.
    #[signal]
    fn destroyed(source: Variant);

    /// The hull was destroyed and lives again.
    #[signal]
    fn repaired();

    /// [member shield] has changed.
    #[signal]
    fn shield_changed(shield: f64);

    /// One of the ship's parts has been destroyed.
    #[signal]
    fn part_destroyed(part: Gd<ShipPart>);

    /// The [member PartEffect.message] of a part that has been destroyed.
    #[signal]
    fn announced(message: GString);

    /// Deals a hit to the part or hull that owns a shape, from the result of a ray, a shape cast,
    /// a contact or an area's signal. It returns `false` if the collider has neither.
    #[func]
    fn apply_hit(
        collider: Option<Gd<Object>>,
        shape_index: i64,
        amount: f64,
        source: Variant,
    ) -> bool {
        collider.is_some_and(|collider| {
            hit::apply_hit(
                collider.instance_id_unchecked(),
                shape_index,
                amount,
                source,
            )
        })
    }

    /// Hits the hull and each living part once: with [param amount] where its nearest shape touches
    /// [param center], a global position, falling evenly to nothing at [param radius] m.
    #[func(gd_self)]
    fn apply_blast(this: Gd<Self>, center: Vector3, radius: f64, amount: f64, source: Variant) {
        blast::apply(&member_of(&this), center, radius, amount, source);
    }

    /// Takes [param amount] from the hull, past the shield and unshared. Each part's
    /// [signal ShipPart.damage_forwarded] is connected to this.
    #[func(gd_self)]
    fn apply_forwarded_damage(this: Gd<Self>, amount: f64, source: Variant) {
        Section::Hull(member_of(&this)).take_forwarded(amount, source);
    }

    /// The ship's parts in tree order, destroyed ones included.
    #[func(gd_self)]
    fn get_parts(this: Gd<Self>) -> Array<Gd<ShipPart>> {
        let mut parts = Array::new();
        if let Some(root) = Section::Hull(member_of(&this)).root() {
            walk(&root, |node| {
                parts.extend(node.clone().try_cast::<ShipPart>().ok());
                true
            });
        }
        parts
    }

    /// Sets [member engine_power], [member shield_power] and [member weapon_power] at once.
    #[func(gd_self)]
    fn set_power(this: Gd<Self>, engines: f64, shields: f64, weapons: f64) {
        let member = member_of(&this);
        if let Some(engines) = member.accept("engine_power", engines)
            && let Some(shields) = member.accept("shield_power", shields)
            && let Some(weapons) = member.accept("weapon_power", weapons)
        {
            member.edit("power", |ship| {
                ship.systems.state.power = PowerRouting {
                    engines,
                    shields,
                    weapons,
                }
            });
        }
    }

    /// Whether the last step was boosted: [member boosting] was set, and the pool was neither
    /// empty nor locked.
    #[func]
    fn is_boost_active(&self) -> bool {
        self.member.role.borrow().systems.state.boosted
    }

    #[func]
    fn get_shield(&self) -> f64 {
        self.member.role.borrow().systems.shield_left()
    }

    #[func(gd_self)]
    fn set_shield(this: impl This<ModularShip>, value: f64) {
        let member = this.member();
        if let Some(level) = member.accept("shield", value) {
            member.edit("shield", |ship| ship.systems.state.shield.set(level));
        }
    }

    #[func]
    fn get_boost(&self) -> f64 {
        self.member.role.borrow().systems.boost_left()
    }

    #[func(gd_self)]
    fn set_boost(this: impl This<ModularShip>, value: f64) {
        let member = this.member();
        if let Some(level) = member.accept("boost", value) {
            member.edit("boost", |ship| ship.systems.state.boost.set(level));
        }
    }
}
