//! The ShipPart class.

use godot::builtin::AnyArray;
use godot::classes::{RigidBody3D, Shape3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::part::{DestroyMode, Part};
use pintle_core::property::Value;
use pintle_core::ship::Id;

use super::properties::write;
use super::{Registered, add_property, call, look, on_main_thread, ship_node};
use crate::damage::effect::PartEffect;
use crate::damage::{self, Section, separation};
use crate::engine::{find, id_of, object_argument};
use crate::runtime::{Context, Member};

type EffectList = Array<Option<Gd<PartEffect>>>;

ship_node! {
    /// A piece of a ship that has its own health and can be shot off.
    ///
    /// Put it anywhere under a body. Parts beneath it are attached to it, and drives, forces and
    /// weapons beneath it stop when it is destroyed. It is made of its [member shape], the
    /// [CollisionShape3D]s beneath it, and the body's own shapes and models that are named after
    /// it: `Wing`, `Wing2` or `Wing_tip` for a part called `Wing`.
    pub struct ShipPart(Part, Section);
}

impl Registered for ShipPart {
    fn add_own_properties() {
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<Shape3D>>>("shape"),
            "A collision shape at this node, which is given to the body.",
            |cx, member| Some(member.behaviour.shape(cx).to_variant()),
            |cx, member, value| {
                let shape = object_argument(value)?;
                if let Some(section) = member.behaviour::<Section>() {
                    section.shape.replace(cx, shape);
                }
                member.follow(cx, "shape");
                Ok(())
            },
        );
        add_property::<Self>(
            &PropertyInfo::new_export::<EffectList>("effects"),
            "What damage to this part does to the rest of the ship.",
            |cx, member| {
                Some(
                    member
                        .behaviour::<Section>()?
                        .effects
                        .get(cx)
                        .list
                        .to_variant(),
                )
            },
            |cx, member, value| {
                let list = effect_list(value).ok_or("must be an array of PartEffects")?;
                if let Some(section) = member.behaviour::<Section>() {
                    section.effects.get_mut(cx).list = list;
                }
                member.follow(cx, "effects");
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ShipPart {
    /// A destroyed part vanishes, with its shapes and its mass.
    #[constant]
    const DESTROY_HIDE: i64 = DestroyMode::Hide as i64;
    /// A destroyed part stays as a solid wreck, for as long as what holds it does.
    #[constant]
    const DESTROY_KEEP: i64 = DestroyMode::Keep as i64;
    /// A destroyed part flies off as a new body, with copies of its meshes and shapes.
    #[constant]
    const DESTROY_DETACH: i64 = DestroyMode::Detach as i64;
    /// A destroyed part vanishes, and each living part attached to it separates as a live ship.
    #[constant]
    const DESTROY_SEVER: i64 = DestroyMode::Sever as i64;

    /// A hit has cost the part [param amount] of health.
    #[signal]
    fn damaged(amount: f64, source: Variant);

    /// [member health] has changed, for any reason.
    #[signal]
    fn health_changed(health: f64);

    /// The part has run out of health, or what holds it has.
    #[signal]
    fn destroyed(source: Variant);

    /// The part was destroyed and lives again.
    #[signal]
    fn repaired();

    /// The share of a hit that is the hull's. A [ModularShip] connects to this; with none, your
    /// own health script can.
    #[signal]
    fn damage_forwarded(amount: f64, source: Variant);

    /// The part's debris has been added beside the ship, by the end of the frame that destroyed it.
    #[signal]
    fn detached(debris: Gd<RigidBody3D>);

    /// Has this part, with all beneath it, fly on as a live ship of the same team, pushed off at
    /// [param speed] m/s. It returns the new body, which takes the nodes and enters the tree just
    /// before the ship's next physics step: see [signal ModularShip.separated].
    ///
    /// A destroyed part, one outside the tree and one on another peer's ship log an error and
    /// return `null`. A part that has separated already returns its piece.
    #[func(gd_self)]
    fn separate(this: Gd<Self>, #[opt(default = 0.0)] speed: f64) -> Option<Gd<RigidBody3D>> {
        find(call(&this, |cx, part| {
            separation::request(cx, part, speed)
        })??)
    }

    /// The part that owns a shape, from the result of a ray, a shape cast, a contact or an area's
    /// signal. It is `null` for the hull, and for anything that is not a ship.
    #[func]
    fn find_part(collider: Variant, shape_index: i64) -> Option<Gd<ShipPart>> {
        on_main_thread("ShipPart", |cx| {
            let collider = collider_argument(cx, "ShipPart.find_part", &collider)?;
            find(damage::section_at(cx, collider, shape_index)?.id)
        })?
    }
}

/// An untyped array will do too, as for the engine's own properties. GDScript passes one for
/// `$Wing.effects = [effect]`.
fn effect_list(value: &Variant) -> Option<EffectList> {
    let convert = |array: AnyArray| array.iter_shared().map(|it| it.try_to().ok()).collect();
    value
        .try_to::<AnyArray>()
        .ok()?
        .try_cast_array()
        .map_or_else(convert, Some)
}

/// The collider of a physics query, or `None`, with an error unless it is null.
pub(super) fn collider_argument(cx: &Context, function: &str, value: &Variant) -> Option<Id> {
    let refuse = |cause: &String| cx.error(format!("{function}: the collider {cause}."));
    object_argument::<Object>(value)
        .inspect_err(refuse)
        .ok()?
        .as_ref()
        .map(id_of)
}

pub(super) fn set_resistance(cx: &Context, section: &Member, kind: String, factor: f64) {
    let admitted = section.read(cx, |device| {
        let (index, _) = device.find("resistances")?;
        let Value::Factors(mut factors) = device.read(index) else {
            return None;
        };
        factors.insert(kind, factor);
        Some((index, device.admit(index, Value::Factors(factors))))
    });
    match admitted.flatten() {
        Some((index, Ok(value))) => write(cx, section, index, value),
        Some((_, Err(cause))) => section.refuse(cx, cause),
        None => {}
    }
}

/// Gives a class the methods that parts and hulls share.
macro_rules! damageable {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Deals a hit of [param amount]. Like every method that damages or repairs, it does
            /// nothing on a peer that is not the body's multiplayer authority.
            #[func(gd_self)]
            fn apply_damage(this: Gd<Self>, amount: f64) {
                call(&this, |cx, member| {
                    damage::hit(cx, member, (amount, ""), Variant::nil())
                });
            }

            /// Deals a hit of [param amount]. The signals pass on [param source], which can be anything.
            #[func(gd_self)]
            fn apply_damage_from(this: Gd<Self>, amount: f64, source: Variant) {
                call(&this, |cx, member| {
                    damage::hit(cx, member, (amount, ""), source)
                });
            }

            /// Deals a hit of [param amount] that meets the [member resistances] to [param damage_type].
            #[func(gd_self)]
            fn apply_typed_damage(
                this: Gd<Self>,
                amount: f64,
                damage_type: StringName,
                source: Variant,
            ) {
                let kind = damage_type.to_string();
                call(&this, |cx, member| {
                    damage::hit(cx, member, (amount, &kind), source)
                });
            }

            /// Sets one of the [member resistances]: 0 takes none of that damage, and 2 takes double.
            #[func(gd_self)]
            fn set_resistance(this: Gd<Self>, damage_type: StringName, factor: f64) {
                call(&this, |cx, member| {
                    super::part::set_resistance(cx, member, damage_type.to_string(), factor)
                });
            }

            /// Gives back [param amount] of health. That revives what is destroyed, unless it is
            /// attached to something that is destroyed too. Each part needs its own repair.
            #[func(gd_self)]
            fn repair(this: Gd<Self>, amount: f64) {
                call(&this, |cx, member| damage::repair(cx, member, amount));
            }

            /// Destroys this and every part attached to it, whatever the shield and health.
            #[func(gd_self)]
            fn destroy(this: Gd<Self>) {
                call(&this, |cx, member| damage::destroy(cx, member));
            }

            /// Whether [member health] is 0.
            #[func]
            fn is_destroyed(&self) -> bool {
                look(self, |it| it.health.level() == 0.0)
            }

            /// Reads the ship's shapes again before the next step. Call it after you change the body's
            /// shape owners from code. Changes to nodes are noticed without this.
            #[func(gd_self)]
            fn refresh_shapes(this: Gd<Self>) {
                call(&this, |cx, member| {
                    member.rig(cx).map(|rig| rig.reshape(cx))
                });
            }
        }
    };
}
pub(super) use damageable;

damageable!(ShipPart);
