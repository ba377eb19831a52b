//! Explosions, which hit every part within reach.

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::damage::blast_share;

use super::hit::commit;
use super::section::Section;
use super::{ShipRef, survey};
use crate::later;
use crate::vectors::ToCore;

/// Hits the hull and each living part once, by the distance from `center` to its nearest shape.
pub fn apply(ship: &ShipRef, center: Vector3, radius: f64, amount: f64, source: Variant) {
    let hull = Section::Hull(Rc::clone(ship));
    let Some(center) = ship.accept("center", center) else {
        return;
    };
    let Some((radius, amount)) = hull.accept("radius", radius).zip(hull.admit(amount)) else {
        return;
    };
    let Some(rig) = ship.link.rig() else {
        return;
    };
    survey::refresh(&rig);
    later::flush();
    let Some(pose) = rig.body().map(|body| body.get_global_transform().to_core()) else {
        return;
    };
    let center = pose.local_point(center);
    let scale = pose.scale().max_element();

    let mut hits = Vec::new();
    for (part, solids) in rig.crew.structure.layout.borrow().solids() {
        let section = part.map_or_else(|| hull.clone(), Section::Part);
        let distances = solids.iter().map(|solid| solid.distance(center) * scale);
        let share = blast_share(distances.fold(f32::INFINITY, f32::min).into(), radius);
        if share > 0.0 && !section.is_destroyed() {
            hits.push((section, amount * share));
        }
    }
    let total: f64 = hits.iter().map(|(_, amount)| amount).sum();
    if total > 0.0 {
        // The shield covers every part alike, whichever comes first in the tree.
        let through = ship.absorb(total) / total;
        commit(source, |change| {
            for (section, amount) in hits {
                change.strike(section, amount * through);
            }
        });
    }
}
