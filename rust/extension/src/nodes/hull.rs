//! The ModularShip class.

use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::devices::hull::Hull;
use pintle_core::property::Value;

use super::part::{ShipPart, collider_argument, damageable};
use super::view::set_together;
use super::{Registered, call, inspect, look, on_main_thread, ship_node};
use crate::damage::{self, Blast, Section};
use crate::engine::walk;

ship_node! {
    /// The hull of a ship that is made of [ShipPart]s, with its shield, boost and power.
    ///
    /// Put one under the body, and the parts anywhere under the same body. It takes the damage
    /// that they forward, and hits on shapes that are no part's. When it is destroyed, so is every
    /// part, and the ship's drives and weapons stop.
    pub struct ModularShip(Hull, Section);
}

impl Registered for ModularShip {}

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

    /// A part has left the ship as [param piece], a live ship that is now in the tree.
    #[signal]
    fn separated(piece: Gd<RigidBody3D>);

    /// The [member PartEffect.message] of a part that has been destroyed.
    #[signal]
    fn announced(message: GString);

    /// Deals a hit to the part or hull that owns a shape, from the result of a ray, a shape cast,
    /// a contact or an area's signal. It returns `false` if the collider has neither.
    #[func]
    fn apply_hit(collider: Variant, shape_index: i64, amount: f64, source: Variant) -> bool {
        let struck = on_main_thread("ModularShip", |cx| {
            let collider = collider_argument(cx, "ModularShip.apply_hit", &collider);
            collider.is_some_and(|it| damage::apply_hit(cx, (it, shape_index), amount, source))
        });
        struck == Some(true)
    }

    /// Hits the hull and each living part once: with [param amount] where its nearest shape touches
    /// [param center], a global position, falling evenly to nothing at [param radius] m.
    #[func(gd_self)]
    fn apply_blast(this: Gd<Self>, center: Vector3, radius: f64, amount: f64, source: Variant) {
        let blast = Blast {
            center,
            radius,
            amount,
            source,
        };
        call(&this, |cx, hull| damage::blast(cx, hull, blast));
    }

    /// Takes [param amount] from the hull, past the shield and unshared. Each part's
    /// [signal ShipPart.damage_forwarded] is connected to this.
    #[func(gd_self)]
    fn apply_forwarded_damage(this: Gd<Self>, amount: f64, source: Variant) {
        call(&this, |cx, hull| {
            damage::take_forwarded(cx, hull, amount, source)
        });
    }

    /// The ship's parts in tree order, destroyed ones included.
    #[func]
    fn get_parts(&self) -> Array<Gd<ShipPart>> {
        inspect(self, |cx, hull| {
            let mut parts = Array::new();
            walk(&*damage::root_of(cx, hull)?, |node| {
                parts.extend(node.clone().try_cast::<ShipPart>().ok());
                true
            });
            Some(parts)
        })
    }

    /// Sets [member engine_power], [member shield_power] and [member weapon_power] at once.
    #[func(gd_self)]
    fn set_power(this: Gd<Self>, engines: f64, shields: f64, weapons: f64) {
        set_together(
            &this,
            [
                ("engine_power", Value::Double(engines)),
                ("shield_power", Value::Double(shields)),
                ("weapon_power", Value::Double(weapons)),
            ],
        );
    }

    /// Whether the last step was boosted: [member boosting] was set, and the pool was neither
    /// empty nor locked.
    #[func]
    fn is_boost_active(&self) -> bool {
        look(self, |it| it.systems.state.boosted)
    }
}

damageable!(ModularShip);
