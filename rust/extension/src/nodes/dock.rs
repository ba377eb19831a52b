//! The ShipDock class.

use godot::global::Error;
use godot::prelude::*;
use pintle_core::devices::dock::Dock;

use super::{Registered, call, look, ship_node};
use crate::docking::{self, Couples};
use crate::engine::{find, id_of, object_argument};

ship_node! {
    /// A docking port that faces −Z. Two of them join their ships, which then move as one.
    ///
    /// Each ship keeps its own body, health, team and node paths. The heaviest that has a working
    /// drive flies them all, and the others' drives stand by. A port on a body that forces cannot
    /// move holds its partner to that.
    pub struct ShipDock(Dock, Couples), switchable;
}

impl Registered for ShipDock {}

#[godot_api]
impl ShipDock {
    /// It has docked with [param partner]. Both ports emit this.
    #[signal]
    fn docked(partner: Option<Gd<ShipDock>>);

    /// It has let its partner go, or one of the two has been destroyed, freed or switched off.
    #[signal]
    fn released();

    /// Docks with [param other], a [ShipDock] on another ship. Ports within 2 m are drawn together.
    /// From further, the lighter ship is put in its place with the next physics step.
    ///
    /// It logs nothing. It returns [constant ERR_INVALID_PARAMETER] for a port that is null, freed
    /// or on this ship, [constant ERR_ALREADY_IN_USE] if either is taken, [constant ERR_UNAVAILABLE]
    /// if either is inactive, [constant ERR_CYCLIC_LINK] if the ships are joined by other ports, and
    /// [constant ERR_UNAUTHORIZED] if another peer simulates either.
    #[func(gd_self)]
    fn dock(this: Gd<Self>, other: Variant) -> Error {
        let outcome = call(&this, |cx, member| match object_argument::<Self>(&other) {
            Ok(Some(other)) => docking::dock(cx, member.id, id_of(&other)),
            _ => Err(Error::ERR_INVALID_PARAMETER),
        });
        outcome.map_or(Error::ERR_UNAVAILABLE, |it| it.err().unwrap_or(Error::OK))
    }

    /// Lets the partner go, if there is one. With the next physics step the ships are pushed apart
    /// along this port's axis, at [param speed] in m/s.
    #[func(gd_self)]
    fn release(this: Gd<Self>, #[opt(default = 0.0)] speed: f64) {
        call(&this, |cx, member| docking::release(cx, member, speed));
    }

    /// The port that this one is docked with, or `null`.
    #[func]
    fn get_partner(&self) -> Option<Gd<ShipDock>> {
        look(self, |it| it.partner).and_then(find)
    }
}
