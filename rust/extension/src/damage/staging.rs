//! Firing a ship's stages, and foreseeing what they give.

use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::ship::Ship;
use pintle_core::staging::Forecast;

use super::hit::is_local;
use super::lading::own_figures;
use crate::engine::body_above;
use crate::runtime::{Context, Member};
use crate::scan::Scan;

/// Fires the next stage of the ship that `hull` is on, and returns its number. A refusal is logged.
pub fn advance(cx: &mut Context, hull: &Member) -> Option<i64> {
    let local = is_local(cx, hull);
    let cause = match hull.rig(cx).filter(|rig| rig.body().is_some()) {
        Some(rig) if local => return rig.edit(cx, Ship::next_stage),
        Some(_) => "another peer is its body's authority",
        None => "it is not on a body in the running scene",
    };
    hull.refuse(cx, format_args!("it cannot stage, since {cause}"));
    None
}

/// Looks at the ship that `hull` is on, in play or not.
pub fn survey<T>(
    cx: &Context,
    hull: &Member,
    look: impl FnOnce(&Ship, &Gd<PhysicsBody3D>) -> T,
) -> Option<T> {
    let body = body_above(&*hull.node()?)?;
    Some(match hull.rig(cx) {
        Some(rig) => {
            rig.place_devices(cx);
            look(&rig.ship.get(cx), &body)
        }
        None => {
            let scan = Scan::read(cx, &body, &Scan::default(), &Default::default());
            look(&scan.copy_ship(cx, &body), &body)
        }
    })
}

/// What the stages of `ship` will give it on `body`. Engines move only a rigid one.
pub fn forecast(ship: &Ship, body: &Gd<PhysicsBody3D>) -> Forecast {
    let rigid = body.clone().try_cast::<RigidBody3D>().ok();
    let own = rigid.as_ref().and_then(own_figures);
    own.map(|it| ship.forecast(it.mass)).unwrap_or_default()
}
