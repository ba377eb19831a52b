//! Every ModularShip in the running scene, for those that look for targets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::ShipRef;
use super::ship::Ship;
use crate::member::Member;

thread_local! {
    static FLEET: RefCell<BTreeMap<InstanceId, Weak<Member<Ship>>>> = RefCell::default();
}

pub(super) fn enlist(ship: &ShipRef) {
    if let Some(id) = ship.link.id() {
        FLEET.with_borrow_mut(|fleet| fleet.insert(id, Rc::downgrade(ship)));
    }
}

pub(super) fn discharge(ship: &ShipRef) {
    if let Some(id) = ship.link.id() {
        FLEET.with_borrow_mut(|fleet| fleet.remove(&id));
    }
}

/// Shows `visit` the team and body of each living ship, in any world. It must run no user code.
pub fn for_each_living_ship(mut visit: impl FnMut(i64, &Gd<PhysicsBody3D>)) {
    FLEET.with_borrow(|fleet| {
        for ship in fleet.values().filter_map(Weak::upgrade) {
            let team = ship.role.borrow().team;
            if let Some(rig) = ship.link.rig().filter(|_| !ship.link.wrecked.get())
                && let Some(body) = rig.body()
            {
                visit(team, body);
            }
        }
    });
}
