//! `ForceNode.get_forces`.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::body::Wrench;
use pintle_core::devices::force::Force;

use super::named::sample;
use crate::engine::{Body, find, id_of, is_authority, vector3};
use crate::runtime::{Context, Rig};

#[derive(Default)]
pub struct Listing {
    applied: bool,
    total: Wrench,
    entries: Array<VarDictionary>,
}

impl Listing {
    /// The forces on `node` and their sum, in world axes.
    pub fn of(cx: &mut Context, node: &Gd<PhysicsBody3D>) -> Option<Self> {
        let rig = Rig::find(cx, id_of(node)).unwrap_or_else(Rig::provisional);
        sample(cx, &rig);
        let body = Body::new(find::<PhysicsBody3D>(id_of(node)).filter(|it| it.is_inside_tree())?);
        rig.place_devices(cx);
        let (snapshot, ship) = (rig.probe.get(cx).at_node(&body), rig.ship.get(cx));
        let (mut forces, rack) = (ship.pushes.clone(), ship.rack::<Force>());
        let mut simulated = is_authority(node) || !forces.is_empty();
        for force in rack.all().iter().filter(|force| force.is_working()) {
            let output = force.output(rack.shared.followed(force), ship.power().thrust);
            let placed = force
                .settings
                .place(output, &force.fitting.mount, &snapshot);
            forces.push((force.fitting.id, placed));
            simulated |= force.switches.simulate_on_all_peers;
        }
        let moves = body
            .dynamic()
            .is_some_and(|it| !it.is_using_custom_integrator());
        let mut listing = Self {
            applied: moves && simulated,
            ..Self::default()
        };
        for (node, force) in forces
            .into_iter()
            .filter_map(|(id, it)| Some((find::<Node>(id)?, it)))
        {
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

    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "applied" => self.applied,
            "force" => vector3(self.total.force),
            "torque" => vector3(self.total.torque),
            "forces" => &self.entries,
        }
    }
}
