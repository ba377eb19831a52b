//! PilotSeat: the one node that reads `Input`.

mod controls;
mod node;

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::hover::HoverInput;
use pintle_core::rocket::RocketInput;

use crate::member::{Member, Role};
use crate::rig::{Rig, Roster, Tick};
use controls::{Actions, Command};

/// A PilotSeat's data.
pub struct Seat {
    pub occupied: bool,
    actions: Actions,
    /// The gamepad's index, or −1 for none.
    device: i64,
    /// What `occupied_changed` last said.
    announced: bool,
}

impl Default for Seat {
    fn default() -> Self {
        Self {
            occupied: true,
            actions: Actions::default(),
            device: 0,
            announced: true,
        }
    }
}

/// A rig's seats.
#[derive(Default)]
pub struct Seats {
    pub roster: Roster<Seat>,
    /// A seat wrote the drives' inputs on the last tick.
    in_control: Cell<bool>,
    /// A seat has left since the last tick. Its whole ship may be leaving, so the drives are told
    /// only if another tick comes.
    vacated: Cell<bool>,
}

impl Seats {
    /// Whether anyone is seated, if there is a seat at all.
    pub fn occupied(&self) -> Option<bool> {
        self.roster
            .all()
            .iter()
            .map(|seat| seat.role.borrow().occupied)
            .reduce(|a, b| a || b)
    }
}

impl Role for Seat {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.seats.roster
    }

    fn clamp(&mut self) {
        self.device = self.device.clamp(-1, i32::MAX.into());
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        let rig = member.link.rig();
        if let Some(rig) = rig.as_ref().filter(|_| property == "occupied") {
            board(rig);
            rig.crew
                .hovers
                .all()
                .iter()
                .for_each(|hover| hover.announce());
            rig.crew
                .rockets
                .all()
                .iter()
                .for_each(|rocket| rocket.announce());
        }
        if let Some(rig) = &rig {
            let_go_if_unmanned(rig);
        }
        let seat = &mut *member.role.borrow_mut();
        if std::mem::replace(&mut seat.announced, seat.occupied) != seat.occupied {
            member
                .link
                .emit("occupied_changed", [seat.occupied.to_variant()]);
        }
    }

    fn joined(_: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        board(rig);
    }

    fn left(_: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        rig.crew.seats.vacated.set(true);
        let_go_if_unmanned(rig);
    }
}

fn is_manned(seat: &Member<Seat>) -> bool {
    seat.role.borrow().occupied && seat.link.is_active()
}

/// Tells the drives whether anyone is aboard.
fn board(rig: &Rig) {
    let Some(occupied) = rig.crew.seats.occupied() else {
        return;
    };
    rig.crew
        .hovers
        .all()
        .iter()
        .for_each(|hover| hover.role.borrow_mut().piloted = occupied);
    rig.crew
        .rockets
        .all()
        .iter()
        .for_each(|rocket| rocket.role.borrow_mut().piloted = occupied);
    for drive in rig.crew.thrusters.roster.all().iter() {
        drive.role.borrow_mut().piloted = occupied;
    }
}

/// Releases the keys at once, so that a script which takes over in the same frame is not overwritten.
fn let_go_if_unmanned(rig: &Rig) {
    let seats = &rig.crew.seats;
    if !seats.roster.all().iter().any(|seat| is_manned(seat)) && seats.in_control.replace(false) {
        feed(rig, Command::default());
    }
}

fn feed(rig: &Rig, command: Command) {
    let Command {
        climb,
        forward,
        right,
        ..
    } = command;
    crate::weapon::set_trigger(rig, command.fire);
    for drive in rig.crew.thrusters.roster.all().iter() {
        drive.role.borrow_mut().input = command.into();
    }
    for ship in rig.crew.structure.ships.all().iter() {
        ship.role.borrow_mut().systems.state.boosting = command.boost;
    }
    for hover in rig.crew.hovers.all().iter() {
        hover.role.borrow_mut().input = HoverInput {
            climb,
            forward,
            turn: right,
        };
    }
    for rocket in rig.crew.rockets.all().iter() {
        let input = &mut rocket.role.borrow_mut().input;
        *input = RocketInput {
            throttle: climb,
            pitch: forward,
            roll: right,
            ..*input
        };
    }
}

/// Feeds the drives from the first occupied seat.
pub fn step(tick: &mut Tick) {
    let seats = &tick.rig.crew.seats;
    if seats.vacated.take() {
        board(tick.rig);
    }
    let seat = seats
        .roster
        .first(|seat| is_manned(seat) && tick.acts(&seat.link));
    let was_in_control = seats.in_control.replace(seat.is_some());
    if let Some(seat) = seat {
        let seat = seat.role.borrow();
        let six_axes = !tick.rig.crew.thrusters.roster.all().is_empty();
        feed(tick.rig, seat.actions.read(seat.device, six_axes));
        tick.watching = true;
    } else if was_in_control {
        feed(tick.rig, Command::default());
    }
}
