//! `ForceNode.get_forces`.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::body::Wrench;
use pintle_core::force::PlacedForce;

use super::current_output;
use crate::rig::{Rig, is_authority};
use crate::vectors::vector3;

#[derive(Default)]
struct Listing {
    applied: bool,
    total: Wrench,
    entries: Array<VarDictionary>,
}

/// The forces on `body` and their sum, in world axes.
pub fn list_forces(body: Option<Gd<PhysicsBody3D>>) -> VarDictionary {
    let listing = match body.filter(Gd::is_instance_valid) {
        Some(body) => list(&Rig::of(body)).unwrap_or_default(),
        None => {
            godot_error!("ForceNode.get_forces: the body is null or has been freed.");
            Listing::default()
        }
    };
    vdict! {
        "applied" => listing.applied,
        "force" => vector3(listing.total.force),
        "torque" => vector3(listing.total.torque),
        "forces" => &listing.entries,
    }
}

fn list(rig: &Rig) -> Option<Listing> {
    let members = rig.crew.forces.all().clone();
    // This can run users' getters, so the body is only looked at afterwards.
    let outputs: Vec<f32> = members
        .iter()
        .map(|member| current_output(member))
        .collect();
    let snapshot = rig.probe.borrow().at_node(rig.body()?);

    let mut forces: Vec<(InstanceId, PlacedForce)> = rig.ledger.borrow().clone();
    let mut simulated = is_authority(rig.body()?) || !forces.is_empty();
    for (member, output) in members
        .iter()
        .zip(outputs)
        .filter(|(member, _)| member.link.is_active())
    {
        let placed = member
            .role
            .borrow()
            .settings
            .place(output, &member.link.mount(), &snapshot);
        forces.push((member.link.id()?, placed));
        simulated |= member.link.on_all_peers.get();
    }

    let dynamic = rig
        .rigid()
        .is_some_and(|rigid| !rigid.is_freeze_enabled() && !rigid.is_using_custom_integrator());
    let mut listing = Listing {
        applied: dynamic && simulated,
        ..Listing::default()
    };
    for (id, force) in forces {
        let Ok(node) = Gd::<Node>::try_from_instance_id(id) else {
            continue;
        };
        listing.total += force.wrench();
        listing.entries.push(&vdict! {
            "node" => &node,
            "force" => vector3(force.force),
            "torque" => vector3(force.torque),
            "point" => vector3(snapshot.world_center() + force.lever),
        });
    }
    Some(listing)
}
