//! Configuration warnings. Each says what is wrong, and then what to do.

mod lift;
mod lookup;
mod parts;

use godot::classes::RigidBody3D;
use godot::prelude::*;

use super::review::Ship;
use crate::damage::section::walk;
use crate::damage::{ModularShip, ShipPart};
use crate::force::node::ForceNode;
use crate::hover::node::HoverDrive;
use crate::member::member_of;
use crate::pad::node::HoverPad;
use crate::rocket::node::RocketEngine;
use crate::thruster::node::ThrusterDrive;

/// The classes that need a RigidBody3D, where the rest make do with any body.
const PUSHERS: [&str; 5] = [
    "ForceNode",
    "HoverDrive",
    "HoverPad",
    "RocketEngine",
    "ThrusterDrive",
];

/// The warnings for `node`, which is on `ship`. It can run the getters of users' tool scripts.
pub fn find(node: &Gd<Node3D>, ship: Option<&Ship>) -> Vec<String> {
    let Some(ship) = ship else {
        return no_body(node).into_iter().collect();
    };
    if PUSHERS.iter().any(|&class| node.is_class(class))
        && let Some(warning) = unmovable(ship)
    {
        return vec![warning];
    }
    let found = match_class! { node.clone(),
        force @ ForceNode => vec![no_drive(&force, ship), unheld_value(&force)],
        rocket @ RocketEngine => vec![lift::rocket(&rocket, ship)],
        drive @ ThrusterDrive => vec![lift::thrusters(&drive, ship)],
        drive @ HoverDrive => vec![lift::hover(&drive, ship)],
        pad @ HoverPad => vec![lift::pad(&pad, ship)],
        hull @ ModularShip => vec![parts::spare_hull(&hull, ship)],
        part @ ShipPart => parts::part(&part, ship),
        _ => vec![unarmed(node)],
    };
    found.into_iter().flatten().collect()
}

fn no_body(node: &Gd<Node3D>) -> Option<String> {
    // A scene whose root is a part or a turret is made to be put on a body elsewhere.
    let is_component = lookup::lineage(node.clone().upcast())
        .last()
        .is_some_and(|root| super::review::is_enlisted(root.instance_id()));
    (!is_component).then(|| {
        "There is no physics body above this node, so it does nothing.\n\
         Move it beneath a RigidBody3D."
            .to_owned()
    })
}

fn unmovable(ship: &Ship) -> Option<String> {
    let name = ship.body.get_name();
    match ship.body.clone().try_cast::<RigidBody3D>() {
        Ok(rigid) => rigid.is_using_custom_integrator().then(|| {
            format!(
                "\"{name}\" has a custom integrator, so it ignores every force.\n\
                 Switch off Solver > Custom Integrator on it."
            )
        }),
        Err(body) => Some(format!(
            "\"{name}\" is of type {}, which forces cannot move.\n\
             Change its type to RigidBody3D.",
            body.get_class()
        )),
    }
}

fn no_drive(force: &Gd<ForceNode>, ship: &Ship) -> Option<String> {
    (member_of(force).role.borrow().allocated && ship.plan.drives.is_empty()).then(|| {
        "This force is allocated, but the body has no ThrusterDrive to throttle it.\n\
         Add a ThrusterDrive, or switch off Allocated."
            .to_owned()
    })
}

fn unheld_value(force: &Gd<ForceNode>) -> Option<String> {
    let name = member_of(force).role.borrow().scale_value.clone();
    let holds = |node: Gd<Node>| lookup::holds_value(&node, &name);
    (!name.is_empty() && !lookup::lineage(force.clone().upcast()).any(holds)).then(|| {
        format!(
            "Neither this node nor any above it has a number called \"{name}\", so the force is 0.\n\
             Declare \"var {name} := 0.0\" in a script on one of them, or clear Scale Value."
        )
    })
}

fn unarmed(node: &Gd<Node3D>) -> Option<String> {
    let mut unarmed = node.is_class("ShipTurret");
    if unarmed {
        walk(&node.clone().upcast(), |node| {
            unarmed &= !node.is_class("ShipWeapon");
            unarmed
        });
    }
    unarmed.then(|| {
        "This turret has nothing to fire.\nAdd a ShipWeapon beneath it, at the muzzle.".to_owned()
    })
}
