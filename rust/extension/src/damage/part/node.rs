//! The ShipPart class.

use godot::classes::notify::Node3DNotification;
use godot::classes::{RigidBody3D, Shape3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::damage::DestroyMode;

use super::Part;
use crate::damage::effect::EffectList;
use crate::damage::hit::section_at;
use crate::damage::reshape;
use crate::damage::section::{Section, damageable};
use crate::member::{This, hide_if, member_of, notify, ship_node};

ship_node! {
    /// A piece of a ship that has its own health and can be shot off.
    ///
    /// Put it anywhere under a body. Parts beneath it are attached to it, and drives, forces and
    /// weapons beneath it stop when it is destroyed. It is made of its [member shape], the
    /// [CollisionShape3D]s beneath it, and the body's own shapes and models that are named after
    /// it: `Wing`, `Wing2` or `Wing_tip` for a part called `Wing`.
    pub struct ShipPart(Part) {
        /// A collision shape at this node, which is given to the body.
        #[export]
        shape: Option<Gd<Shape3D>>,
        /// In kg. It counts toward the body's once [member ModularShip.hull_mass] is set, and is
        /// the mass of the debris.
        #[export(range = (0.0, 1000.0, 0.001, or_greater, suffix = "kg"))]
        mass: f64 => settings.mass,

        /// The health when whole.
        #[export_group(name = "Health")]
        #[export(range = (0.001, 1000.0, 0.001, or_greater))]
        max_health: f64 => vitals.health.max,
        /// The health at the start. Negative is [member max_health].
        #[export(range = (-1.0, 1000.0, 0.001, or_greater))]
        initial_health: f64 => vitals.health.initial,
        /// What is left. It is not saved with the scene. Writing it destroys and revives, on any peer.
        health: f64,
        /// The share of a hit that this part loses. The rest goes to [signal damage_forwarded].
        #[export(range = (0.0, 1.0, 0.01))]
        damage_absorption: f64 => vitals.armour.absorption,
        /// The share of a hit that is first split among the living parts attached to this one.
        #[export(range = (0.0, 1.0, 0.01))]
        damage_sharing: f64 => vitals.armour.sharing,
        /// Also forwards what the part absorbs beyond its health. Otherwise that is discarded.
        #[export]
        forward_overkill: bool => vitals.armour.forward_overkill,

        /// What becomes of the part when it is destroyed. Its node always stays.
        #[export_group(name = "Destruction")]
        #[export(enum = (Hide = 0, Keep = 1, Detach = 2))]
        destroy_mode: i64 => settings.destroy_mode,
        /// How long the debris lasts, in s. 0 leaves it for you to free.
        #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
        debris_lifetime: f64 => settings.debris_lifetime,
        /// What damage to this part does to the rest of the ship.
        #[export]
        effects: EffectList,
    }
}

damageable!(ShipPart, Part);

#[godot_api]
impl INode3D for ShipPart {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        notify(self, what);
        let reshapes = [
            N::LOCAL_TRANSFORM_CHANGED,
            N::CHILD_ORDER_CHANGED,
            N::PATH_RENAMED,
        ];
        if reshapes.contains(&what)
            && let Some(rig) = self.member.link.rig()
        {
            reshape(&rig);
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let detaches = self.member.role.borrow().settings.destroy_mode == DestroyMode::Detach;
        hide_if(!detaches, &["debris_lifetime"], property);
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

    /// The part that owns a shape, from the result of a ray, a shape cast, a contact or an area's
    /// signal. It is `null` for the hull, and for anything that is not a ship.
    #[func]
    fn find_part(collider: Option<Gd<Object>>, shape_index: i64) -> Option<Gd<ShipPart>> {
        let section = section_at(collider?.instance_id_unchecked(), shape_index);
        crate::later::flush();
        section?.link().node()?.try_cast().ok()
    }

    #[func]
    fn get_shape(&self) -> Option<Gd<Shape3D>> {
        self.member.role.borrow().shape.clone()
    }

    #[func(gd_self)]
    fn set_shape(this: impl This<ShipPart>, value: Option<Gd<Shape3D>>) {
        this.member().edit("shape", |part| part.shape = value);
    }

    #[func]
    fn get_effects(&self) -> EffectList {
        EffectList(self.member.role.borrow().effects.list.clone())
    }

    #[func(gd_self)]
    fn set_effects(this: impl This<ShipPart>, value: EffectList) {
        this.member()
            .edit("effects", |part| part.effects.list = value.0);
    }
}
