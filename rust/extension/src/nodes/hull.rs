//! The ModularShip class.

use godot::classes::{RigidBody3D, World3D};
use godot::prelude::*;
use pintle_core::devices::hull::Hull;
use pintle_core::property::Value;

use super::part::{ShipPart, collider_argument, damageable};
use super::view::set_together;
use super::{Registered, call, inspect, look, on_main_thread, ship_node};
use crate::damage::{self, Blast, Section, staging};
use crate::engine::{object_argument, walk};

ship_node! {
    /// The hull of a ship that is made of [ShipPart]s, with its shield, boost and power.
    ///
    /// Put one under the body, and the parts anywhere under the same body. It takes the damage
    /// that they forward, and hits on shapes that are no part's. When it is destroyed, so is every
    /// part, and the ship's drives and weapons stop. It also fires a rocket's stages: see
    /// [method next_stage].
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

    /// The shield has taken [param amount] of a hit. On a replica [param source] is `null`, and
    /// hits that come close together are told as one.
    #[signal]
    fn shield_hit(amount: f64, source: Variant);

    /// One of the ship's parts has been destroyed.
    #[signal]
    fn part_destroyed(part: Gd<ShipPart>);

    /// A part has left the ship as [param piece], a live ship that is now in the tree.
    #[signal]
    fn separated(piece: Gd<RigidBody3D>);

    /// A stage has been fired. Its engines are lit, and its parts leave before the next physics step.
    #[signal]
    fn staged(stage: i64);

    /// The [member PartEffect.message] of a part that has been destroyed.
    #[signal]
    fn announced(message: GString);

    /// Deals a hit to the part or hull that owns a shape, from the result of a ray, a shape cast,
    /// a contact or an area's signal. It returns `false` if the collider has neither.
    #[func]
    fn apply_hit(collider: Variant, shape_index: i64, amount: f64, source: Variant) -> bool {
        let struck = on_main_thread("ModularShip", |cx| {
            let collider = collider_argument(cx, "ModularShip.apply_hit", &collider);
            let section = damage::section_at(cx, collider?, shape_index)?;
            damage::queue_hit(cx, section, (amount, ""), source);
            Some(())
        });
        struck.flatten().is_some()
    }

    /// Sets off a blast in [param world], which is a [World3D] or any [Node3D] in one. Every ship in
    /// reach takes it once, as by [method apply_blast], and meets it with its [member resistances]
    /// to [param damage_type].
    ///
    /// Loose bodies are pushed away by [param impulse] N·s, which falls off as the damage does. By
    /// default that is as much as [param amount]. Outside a physics step the push comes with the next.
    #[func]
    fn blast(
        world: Variant,
        center: Vector3,
        radius: f64,
        amount: f64,
        source: Variant,
        #[opt(default = "")] damage_type: GString,
        #[opt(default = -1.0)] impulse: f64,
    ) {
        on_main_thread("ModularShip", |cx| {
            let is_finite =
                center.is_finite() && [radius, amount, impulse].iter().all(|it| it.is_finite());
            let refusal = "center, radius, amount and impulse must be finite";
            let world =
                world_argument(&world).and_then(|it| is_finite.then_some(it).ok_or(refusal.into()));
            let blast = Blast {
                center,
                radius,
                amount,
                kind: damage_type.to_string(),
                source,
            };
            match world {
                Ok(_) if radius <= 0.0 => {}
                Ok(world) => damage::explode(
                    cx,
                    &world,
                    blast,
                    if impulse < 0.0 { amount } else { impulse },
                ),
                Err(cause) => cx.error(format!("ModularShip.blast: {cause}. Nothing was changed.")),
            }
        });
    }

    /// Hits the hull and each living part once: with [param amount] where its nearest shape touches
    /// [param center], a global position, falling evenly to nothing at [param radius] m.
    #[func(gd_self)]
    fn apply_blast(this: Gd<Self>, center: Vector3, radius: f64, amount: f64, source: Variant) {
        let blast = Blast {
            center,
            radius,
            amount,
            kind: String::new(),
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

    /// Fires the lowest stage that is left, and returns its number, or 0 if there is none. Each
    /// engine with that [member RocketEngine.stage] lights at the ship's throttle, and each part
    /// with that [member ShipPart.stage] separates. A [PilotSeat] has a key for this.
    ///
    /// Outside the tree and on another peer's ship it logs an error and returns 0.
    #[func(gd_self)]
    fn next_stage(this: Gd<Self>) -> i64 {
        let stage = call(&this, |cx, hull| staging::advance(cx, hull));
        stage.flatten().unwrap_or(0)
    }

    /// The numbers of the stages that are left, in the order in which they fire.
    #[func]
    fn get_stages(&self) -> Array<i64> {
        inspect(self, |cx, hull| {
            staging::survey(cx, hull, |ship, _| ship.stages().into_iter().collect())
        })
    }

    /// The speed that the ship can still gain in a vacuum, in m/s, over what is lit and all the
    /// stages that are left. It takes each stage to be fired as the engines that it drops burn out.
    /// It is [constant @GDScript.INF] with an engine that never runs out.
    ///
    /// It counts the [RocketEngine]s, or with none the [ForceNode]s that burn tanks. It works
    /// outside the tree too.
    #[func]
    fn get_delta_v(&self) -> f64 {
        inspect(self, |cx, hull| {
            Some(staging::survey(cx, hull, staging::forecast)?.delta_v())
        })
    }

    /// The part of [method get_delta_v] that comes before the next stage, in m/s. At 0 it is time
    /// for [method next_stage].
    #[func]
    fn get_stage_delta_v(&self) -> f64 {
        inspect(self, |cx, hull| {
            Some(staging::survey(cx, hull, staging::forecast)?.present_delta_v())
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

fn world_argument(value: &Variant) -> Result<Gd<World3D>, String> {
    let object = object_argument::<Object>(value).map_err(|cause| format!("the world {cause}"))?;
    let world = object.and_then(|object| match object.try_cast::<Node3D>() {
        Ok(node) => node.is_inside_tree().then(|| node.get_world_3d())?,
        Err(other) => other.try_cast().ok(),
    });
    world.ok_or("the world must be a World3D, or a Node3D in the tree".into())
}

damageable!(ModularShip);
