//! What shots and turrets need to know of the ships that they attack.

use godot::prelude::*;

use crate::damage::section::Section;
use crate::damage::{fleet, hit};
use crate::later;
use crate::rig::Rig;

/// The team of a body's ModularShip.
pub fn team_of(body: InstanceId) -> Option<i64> {
    let hull = Rig::find(body)?.crew.structure.hull()?;
    Some(hull.role.borrow().team)
}

/// Whether a node is a destroyed part, or its body a destroyed ship.
pub fn is_destroyed(node: &Gd<Node3D>, body: Option<InstanceId>) -> bool {
    let hull = body.and_then(|body| Rig::find(body)?.crew.structure.hull());
    hull.is_some_and(|hull| hull.role.borrow().vitals.down)
        || Section::of(&node.clone().upcast()).is_some_and(|part| part.is_destroyed())
}

/// The bodies of the living ships of every other team.
pub fn ships_against(team: i64) -> Vec<InstanceId> {
    let mut bodies = Vec::new();
    fleet::for_each_living_ship(|other, body| {
        if other != team {
            bodies.push(body.instance_id());
        }
    });
    bodies
}

/// Queues damage to the part or hull that owns a shape. It is found now, as shapes can be renumbered.
pub fn hurt(collider: InstanceId, shape: i32, damage: f32, source: InstanceId) {
    if let Some(section) = hit::section_at(collider, shape.into()) {
        later::run(move || {
            let source = Gd::<Object>::try_from_instance_id(source).ok();
            if section.link().node().is_some() {
                section.apply_damage(damage.into(), source.to_variant());
            }
        });
    }
}
