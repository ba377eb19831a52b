//! Configuration warnings. Each says what is wrong, and then what to do.

mod lift;
mod lookup;
mod orders;
mod parts;
mod ports;
mod propellant;
mod stages;
mod weapons;

use godot::classes::RigidBody3D;
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;
use pintle_core::devices::force::Force;
use pintle_core::devices::replicator::Replicator;
use pintle_core::devices::thruster::Thruster;
use pintle_core::ship::Id;

use super::review::Ship;
use crate::engine::{id_of, walk};
use crate::nodes::flat_body_above;
use crate::nodes::outfit::blocked_from_within;
use crate::runtime::{Context, Member, member_of};

/// The classes that need a RigidBody3D, where the rest make do with any body.
const PUSHERS: [&str; 6] = [
    "ForceNode",
    "HoverDrive",
    "HoverPad",
    "RocketEngine",
    "ShipAutopilot",
    "ThrusterDrive",
];

/// The warnings for `node`, which is on `ship`.
pub fn find(cx: &mut Context, node: &Gd<Node3D>, ship: Option<&Ship>) -> Vec<String> {
    let Some(ship) = ship else {
        return Vec::from_iter(flat_body_above(node).or_else(|| no_body(node)));
    };
    if PUSHERS.iter().any(|&class| node.is_class(class))
        && let Some(warning) = unmovable(ship)
    {
        return vec![warning];
    }
    let (id, draft) = (id_of(node), &*ship.draft);
    if let Some(warning) = propellant::find(id, draft) {
        return vec![warning];
    }
    let found = match draft.ship.device(id).map(|device| device.class()) {
        Some("ForceNode") => vec![no_drive(id, ship), unheld_value(cx, node)],
        Some("RocketEngine") => vec![lift::rocket(id, draft)],
        Some("ThrusterDrive") => {
            let is_held = ship.body.get_axis_lock(BodyAxis::LINEAR_Y);
            vec![lift::thrusters(id, draft, is_held)]
        }
        Some("HoverDrive") => vec![lift::hover(id, draft)],
        Some("HoverPad") => vec![lift::pad(id, draft)],
        Some("ShipAutopilot") => orders::autopilot(cx, id, ship),
        Some("ShipWeapon") => vec![weapons::find(id, draft)],
        Some("ShipDock") => vec![ports::backward(id, draft)],
        Some("ModularShip") => vec![
            parts::spare_hull(id, draft),
            parts::unshared_mass(id, draft),
        ],
        Some("ShipReplicator") => vec![spare_replicator(id, ship)],
        Some("ShipPart") => parts::part(cx, node, draft),
        _ => vec![unarmed(node)],
    };
    let is_first = draft.scan.devices.first().is_some_and(|it| it.id == id);
    let blocked = is_first.then(|| blocked_from_within(&ship.body)).flatten();
    let found = found.into_iter().chain([stages::find(id, draft), blocked]);
    found.flatten().collect()
}

fn no_body(node: &Gd<Node3D>) -> Option<String> {
    // A scene whose root is a part or a turret is made to be put on a body elsewhere.
    let is_component = lookup::lineage(node.clone().upcast())
        .last()
        .is_some_and(|root| member_of(&root).is_some());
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

fn spare_replicator(id: Id, ship: &Ship) -> Option<String> {
    (ship
        .draft
        .ship
        .rack::<Replicator>()
        .all()
        .first()?
        .fitting
        .id
        != id)
        .then(|| {
            "This body has another ShipReplicator, so this one does nothing.\n\
         Remove it. A part that separates is given its own."
                .to_owned()
        })
}

fn no_drive(force: Id, ship: &Ship) -> Option<String> {
    (ship.draft.ship.get::<Force>(force)?.allocated
        && ship.draft.ship.rack::<Thruster>().is_empty())
    .then(|| {
        "This force is allocated, but the body has no ThrusterDrive to throttle it.\n\
         Add a ThrusterDrive, or switch off Allocated."
            .to_owned()
    })
}

fn unheld_value(cx: &mut Context, force: &Gd<Node3D>) -> Option<String> {
    let name = Member::find(id_of(force))?
        .read_as::<Force, _>(cx, |it| StringName::from(&it.scale_value))?;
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
        walk(node, |node| {
            unarmed &= !node.is_class("ShipWeapon");
            unarmed
        });
    }
    unarmed.then(|| {
        "This turret has nothing to fire.\nAdd a ShipWeapon beneath it, at the muzzle.".to_owned()
    })
}
