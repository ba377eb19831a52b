//! Sharing a ship's mass among new parts, by volume.

use fnv::FnvHashSet;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Id, Ship};

use super::meshes;
use crate::damage::lading::own_figures;
use crate::engine::ToCore;
use crate::scan::{Collider, Scan};

/// What a hull with no shape keeps of the ship's mass. With none, the parts' would not count.
const HULL_SHARE: f64 = 0.001;

pub struct Share {
    /// Of the new parts, in kg/m³.
    pub density: f64,
    /// The new `hull_mass`, if that changes.
    pub hull: Option<f64>,
}

impl Share {
    /// For new parts of `volume` m³, which will take the collision nodes that are `spoken_for`. They
    /// are as dense as the parts that have a mass. If none has, they share the ship's with the hull.
    pub fn of(
        volume: f64,
        body: &Gd<PhysicsBody3D>,
        ship: &Ship,
        scan: &Scan,
        spoken_for: impl Fn(Id) -> bool,
    ) -> Self {
        let mass_of = |part| ship.get::<Part>(part).map_or(0.0, |it| it.mass);
        let weighed = scan
            .colliders
            .iter()
            .filter(|it| it.part.is_some_and(|it| mass_of(it) > 0.0));
        let parts: FnvHashSet<_> = weighed.clone().filter_map(|it| it.part).collect();
        let known_volume: f64 = weighed.map(volume_of).sum();
        let stated = ship.hull().map(|it| it.mass).filter(|&it| it > 0.0);
        if stated.is_some() && known_volume > 0.0 {
            return Self {
                density: parts.into_iter().map(mass_of).sum::<f64>() / known_volume,
                hull: None,
            };
        }
        let own = body.clone().try_cast().ok().and_then(|it| own_figures(&it));
        let whole = stated.or(own.map(|it| it.mass.into())).unwrap_or(1.0);
        let hull = scan
            .colliders
            .iter()
            .filter(|it| it.part.is_none() && !spoken_for(it.node));
        let hull_volume: f64 = hull.map(volume_of).sum();
        let kept = whole * (hull_volume / (hull_volume + volume)).max(HULL_SHARE);
        Self {
            density: (whole - kept) / volume,
            hull: Some(kept),
        }
    }
}

fn volume_of(collider: &Collider) -> f64 {
    let placed = collider.placed();
    let outlines =
        placed.filter_map(|(shape, at)| meshes::outline(shape, |it| (at * it).to_core()));
    outlines.map(|it| it.volume()).sum()
}
