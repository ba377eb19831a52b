//! The body and the ModularShip that a separating part is given.

use godot::classes::{ClassDb, PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::devices::hull::Hull;
use pintle_core::property::{Access, Value};
use pintle_core::ship::{Device, Id};

use crate::damage::effect::{self, bases};
use crate::damage::lading::own_figures;
use crate::engine::{find, id_of};
use crate::runtime::{Context, Member, Rig};

/// What a piece takes from its ship's body, as far as that has them.
const BODY_SETTINGS: [&str; 24] = [
    "collision_layer",
    "collision_mask",
    "collision_priority",
    "disable_mode",
    "input_ray_pickable",
    "physics_material_override",
    "gravity_scale",
    "linear_damp_mode",
    "linear_damp",
    "angular_damp_mode",
    "angular_damp",
    "continuous_cd",
    "can_sleep",
    "lock_rotation",
    "axis_lock_linear_x",
    "axis_lock_linear_y",
    "axis_lock_linear_z",
    "axis_lock_angular_x",
    "axis_lock_angular_y",
    "axis_lock_angular_z",
    "process_mode",
    "physics_interpolation_mode",
    "top_level",
    "visible",
];

/// What it does not take from the ModularShip. It starts whole, and the shield stays with the ship.
const NOT_INHERITED: [&str; 5] = [
    "hull_mass",
    "initial_health",
    "health",
    "max_shield",
    "shield",
];

/// The nodes of a piece.
#[derive(Clone, Copy)]
pub struct Piece {
    pub body: Id,
    pub hull: Id,
}

impl Piece {
    /// An empty piece outside the tree, for a part of the ship on `rig`.
    pub fn new(cx: &mut Context, rig: &Rig, part: Id) -> Option<Self> {
        let ship = rig.body()?.node.clone();
        let name = format!("{}{}", ship.get_name(), find::<Node>(part)?.get_name());
        let hull = ClassDb::singleton().instantiate(Hull::CLASS);
        let (mut hull, mut body) = (hull.try_to::<Gd<Node>>().ok()?, RigidBody3D::new_alloc());
        hull.set_name(Hull::CLASS);
        body.set_name(&name.replace('@', ""));
        body.add_child(&hull);
        body.set_multiplayer_authority(ship.get_multiplayer_authority());
        for property in BODY_SETTINGS {
            let value = bases::base(cx, rig.id, property);
            if !value.is_nil() {
                body.set(property, &value);
            }
        }
        let (body, hull) = (id_of(&body), id_of(&hull));
        let piece = Self { body, hull };
        piece.inherit(cx, rig);
        Some(piece)
    }

    /// The settings count as changed in play, so that a save holds them.
    fn inherit(&self, cx: &mut Context, rig: &Rig) -> Option<()> {
        let own = Member::find(self.hull)?;
        own.adjust(cx, |it| it.fitting_mut().originals = Some(Vec::new()));
        let hull = rig.ship.get(cx).hull()?.fitting.id;
        let hull = rig.member(cx, hull)?;
        for (index, property) in own.read(cx, |it| it.properties().collect::<Vec<_>>())? {
            if property.access != Access::None && !NOT_INHERITED.contains(&property.name) {
                let value = effect::unaffected(cx, &hull, index)?;
                own.adjust(cx, |it| it.store(index, it.admit(index, value).ok()?));
            }
        }
        Some(())
    }

    /// Gives it the mass of `part` on `rig`, unless the game has given it one.
    pub(super) fn weigh(&self, cx: &Context, rig: &Rig, part: Id) -> Option<()> {
        let own = (rig.rigid().as_ref().and_then(own_figures)).map_or(0.0, |it| it.mass);
        let (hull_mass, mass) = rig.ship.get(cx).piece_masses(part, own);
        let mut body = find::<RigidBody3D>(self.body)?;
        if body.get_mass() == 1.0 {
            body.set_mass(mass);
        }
        let hull = Member::find(self.hull)?;
        let unset = |it: &dyn pintle_core::ship::AnyDevice| {
            let (index, _) = it.find("hull_mass")?;
            (it.read(index).number() == Some(0.0)).then_some(index)
        };
        hull.write(cx, hull.read(cx, unset)??, Value::Double(hull_mass));
        Some(())
    }

    /// Whether the game has left its body be.
    pub fn exists(&self) -> bool {
        find::<PhysicsBody3D>(self.body).is_some()
    }

    /// Frees one that is not needed after all.
    pub fn free(&self) {
        if let Some(mut body) = find::<Node>(self.body) {
            body.queue_free();
        }
    }
}
