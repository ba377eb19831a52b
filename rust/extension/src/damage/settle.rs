//! Bringing a body's shapes, debris and mass into line with its parts, once for many changes.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::{collisions, debris, mass, shapes, survey};
use crate::later;
use crate::member::Link;
use crate::rig::{Listener, Rig};

/// What a rig's structure has yet to do.
#[derive(Default)]
pub struct Agenda {
    /// The nodes under the body have changed since the last survey.
    pub stale: Cell<bool>,
    due: Cell<bool>,
    /// The first survey is arranged.
    greeted: Cell<bool>,
    /// Hears that a shape has changed, or the nodes around it have.
    pub listener: Listener,
}

/// Has the ship settle at the end of this frame, or before its next step if that comes first.
pub fn request(rig: &Rc<Rig>) {
    if let Some(body) = rig.body()
        && !rig.crew.structure.agenda.due.replace(true)
    {
        let rig = Rc::downgrade(rig);
        body.clone().run_deferred_gd(move |_| {
            if let Some(rig) = rig.upgrade() {
                settle(&rig);
            }
        });
    }
}

/// Notes that nodes or shapes under the body have changed.
pub fn reshape(rig: &Rc<Rig>) {
    rig.crew.structure.agenda.stale.set(true);
    request(rig);
}

/// Follows a part or a hull joining a body. On a new ship it arranges that, by the time the body
/// is ready, a copy of a battered ship is whole and the mass is right.
pub fn welcome(link: &Link, rig: &Rc<Rig>) {
    reshape(rig);
    if let Some(mut node) = link.node().filter(|node| !node.is_node_ready())
        && rig.body().is_some_and(|body| !body.is_node_ready())
        && !rig.crew.structure.agenda.greeted.replace(true)
    {
        let rig = Rc::downgrade(rig);
        let assemble = Callable::from_fn("assemble", move |_| {
            if let Some(rig) = rig.upgrade() {
                survey::refresh(&rig);
                later::flush();
                mass::weigh(&rig);
            }
        });
        node.connect_flags("ready", &assemble, ConnectFlags::ONE_SHOT);
    }
}

/// The work that can run a user's code, and so comes before a step reads the body.
pub fn prepare(rig: &Rc<Rig>, dt: f32) {
    // The last step's contacts go by the shapes' numbers, which settling can change.
    collisions::deal(rig, dt);
    settle(rig);
    rig.crew.structure.watches.poll();
}

/// Does now what [`request`] has put off. It runs users' code.
pub fn settle(rig: &Rc<Rig>) {
    let agenda = &rig.crew.structure.agenda;
    if !agenda.due.replace(false) {
        return;
    }
    if rig.body().is_none() {
        // Or a pooled ship would throw its debris wherever it comes back.
        return rig.crew.structure.leaving.borrow_mut().clear();
    }

    if !agenda.stale.get() && rig.crew.structure.beat.has_changed() {
        agenda.stale.set(true);
    }
    survey::refresh(rig);
    later::flush();
    shapes::update(rig);
    debris::throw(rig);
    mass::weigh(rig);
    collisions::listen(rig);
    rig.wake();
    later::flush();
}
