//! The PilotSeat class.

mod controls;

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::seat::Seat;
use pintle_core::devices::thruster::Thruster;
use pintle_core::ship::Id;

use super::{Registered, ship_node};
use crate::runtime::{Behaviour, Companion, Context, Guarded, Member, Rig};
use controls::{Bindings, is_typing};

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
}

/// A seat's behaviour: having the keys read.
#[derive(Default)]
struct Manning;

impl Behaviour for Manning {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        rig.companion::<Keys>(cx).0.replace(cx, None);
    }

    fn changed(&self, cx: &Context, member: &Member, _: &str) {
        member.rig(cx).inspect(|rig| self.joined(cx, member, rig));
    }
}

/// The one reader of `Input`, with the bindings of the seat that last had the controls.
#[derive(Default)]
struct Keys(Guarded<Option<(Id, Bindings)>>);

impl Companion for Keys {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        let (mut ship, mut known) = (rig.ship.get_mut(cx), self.0.get_mut(cx));
        if let Some(seat) = ship.pilot(rig.has_authority(cx)) {
            known.take_if(|(id, _)| *id != seat.fitting.id);
            let (_, bindings) =
                known.get_or_insert_with(|| (seat.fitting.id, Bindings::of(&seat.actions)));
            let typing = rig.body().is_some_and(|body| is_typing(&body.node));
            let command = bindings.read(seat.gamepad, !ship.rack::<Thruster>().is_empty(), typing);
            ship.rack_mut::<Seat>().shared.command = command;
        }
        false
    }
}
