//! The PilotSeat class.

mod controls;
mod mouse;

use std::cell::Cell;
use std::rc::Rc;

use glam::{DVec2, Vec2, Vec3};
use godot::classes::{Engine, InputEvent};
use godot::prelude::*;
use pintle_core::devices::seat::{Seat, turned};
use pintle_core::devices::thruster::Thruster;
use pintle_core::property::Value;
use pintle_core::ship::Id;

use super::view::set_together;
use super::{Registered, inspect, ship_node};
use crate::engine::{ToCore, vector3};
use crate::runtime::{Behaviour, Companion, Context, Guarded, Member, Rig};
use controls::{Bindings, is_typing};
use mouse::Mouse;

ship_node! {
    /// Lets the player fly the body above, with no script.
    ///
    /// While occupied, it writes the inputs of every drive on the body, each physics step. A
    /// control follows its input action if the project defines one of that name, and otherwise a
    /// key and the gamepad. Disable the seat to hand over to a script with the ship still piloted.
    pub struct PilotSeat(Seat, Manning), switchable;
}

impl Registered for PilotSeat {}

#[godot_api]
impl PilotSeat {
    /// Someone has got in or out.
    #[signal]
    fn occupied_changed(occupied: bool);

    /// Whether the player at this machine flies the ship from this seat. Online, that is true only on
    /// the peer that simulates the ship, or on its [member ShipReplicator.pilot_peer] if it has one.
    #[func]
    fn has_controls(&self) -> bool {
        inspect(self, |cx, member| {
            let rig = member.rig(cx).filter(|it| !it.steered.get())?;
            let pilot = rig.ship.get(cx).pilot(rig.has_authority(cx))?.fitting.id;
            Some(pilot == member.id)
        })
    }

    /// The key and the gamepad's control that the seat follows while the Input Map lacks
    /// [param action], such as [member fire_action]. It is empty for a name that the seat does not use.
    #[func]
    fn get_default_events(&self, action: StringName) -> Array<Gd<InputEvent>> {
        inspect(self, |cx, member| {
            member.read_as::<Seat, _>(cx, |seat| {
                Bindings::of(&seat.actions).default_events(&action, seat.gamepad)
            })
        })
    }

    /// The direction of the world that the ship turns to under [member mouse_aim]. It follows the
    /// mouse between physics steps too, so a camera can look along it. With no aim, it is this node's −Z.
    #[func]
    fn get_aim_direction(&self) -> Vector3 {
        inspect(self, |cx, member| {
            let (node, seat) = (
                member.node()?,
                member.read_as::<Seat, _>(cx, |it| (it.aim, gain(it)))?,
            );
            let aimed = member.rig(cx).filter(|_| seat.0 != Vec3::ZERO).map(|rig| {
                let top = rig
                    .ship
                    .get(cx)
                    .rack::<Seat>()
                    .shared
                    .aiming
                    .as_ref()
                    .map(|it| it.top);
                let pending = rig.companion::<Keys>(cx).pending(cx, &node).0;
                top.map_or(seat.0, |top| turned(seat.0, pending * seat.1, top))
            });
            let axes = if node.is_inside_tree() {
                node.get_global_basis()
            } else {
                node.get_basis()
            };
            Some(aimed.map_or_else(|| -axes.col_c().normalized_or_zero(), vector3))
        })
    }

    /// Moves the aim to a direction of the world. [constant Vector3.ZERO] puts it back on the nose,
    /// as after a respawn.
    #[func(gd_self)]
    fn set_aim_direction(this: Gd<Self>, direction: Vector3) {
        let direction = direction.to_core();
        let unit = direction
            .as_dvec3()
            .try_normalize()
            .map_or(direction, |it| it.as_vec3());
        set_together(&this, [("aim", Value::Vector(unit))]);
    }
}

/// From the mouse's pixels to a look to the right and up, in rad.
fn gain(seat: &Seat) -> Vec2 {
    Vec2::new(1.0, if seat.mouse_inverted { 1.0 } else { -1.0 }) * seat.mouse_sensitivity
}

/// A seat's behaviour: having the keys read.
#[derive(Default)]
struct Manning;

impl Behaviour for Manning {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        rig.companion::<Keys>(cx).bindings.replace(cx, None);
    }

    fn changed(&self, cx: &Context, member: &Member, _: &str) {
        member.rig(cx).inspect(|rig| self.joined(cx, member, rig));
    }
}

/// The one reader of `Input`, with the bindings of the seat that last had the controls.
#[derive(Default)]
struct Keys {
    bindings: Guarded<Option<(Id, Bindings)>>,
    /// The mouse's travel as last read, and in which physics frame.
    mouse: Cell<Option<(DVec2, u64)>>,
}

impl Keys {
    /// The mouse's travel since the last step, and what to note once that is used. What it did in a
    /// pause or while the seat was empty does not count.
    fn pending(&self, cx: &Context, node: &Node) -> (Vec2, (DVec2, u64)) {
        let now = (
            Mouse::travel(cx, node),
            Engine::singleton().get_physics_frames(),
        );
        let last = self.mouse.get().filter(|last| last.1 + 1 >= now.1);
        (
            last.map_or(Vec2::ZERO, |last| (now.0 - last.0).as_vec2()),
            now,
        )
    }
}

impl Companion for Keys {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        let (mut ship, mut known) = (rig.ship.get_mut(cx), self.bindings.get_mut(cx));
        if let Some(seat) = ship.pilot(rig.has_authority(cx)) {
            known.take_if(|(id, _)| *id != seat.fitting.id);
            let (_, bindings) =
                known.get_or_insert_with(|| (seat.fitting.id, Bindings::of(&seat.actions)));
            let typing = rig.body().is_some_and(|body| is_typing(&body.node));
            let mut command =
                bindings.read(seat.gamepad, !ship.rack::<Thruster>().is_empty(), typing);
            if let Some(body) = rig.body().filter(|_| seat.mouse_aim) {
                let (travel, now) = self.pending(cx, &body.node);
                command.look = travel * gain(seat);
                self.mouse.set(Some(now));
            }
            ship.rack_mut::<Seat>().shared.command = command;
        }
        false
    }
}
