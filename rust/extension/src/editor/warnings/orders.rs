//! Warnings about autopilots whose orders would fail.

use godot::classes::Path3D;
use godot::prelude::*;
use pintle_core::devices::autopilot::{Autopilot, Order};
use pintle_core::devices::dock::Dock;
use pintle_core::devices::hover::Hover;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::thruster::Thruster;
use pintle_core::devices::weapon::Weapon;
use pintle_core::ship::Id;

use crate::editor::review::Ship;
use crate::engine::{find, id_of};
use crate::runtime::{Context, Member};
use crate::survey::Draft;

pub fn autopilot(cx: &Context, id: Id, ship: &Ship) -> Vec<Option<String>> {
    // A draft is not read again when only a target changes.
    let order = Member::find(id)
        .and_then(|member| member.read_as::<Autopilot, _>(cx, |it| (it.order, it.target)));
    let (order, target) = order.unwrap_or_default();
    vec![
        no_drive(&ship.draft),
        bad_target(order, target.and_then(find), ship),
        unarmed(order, &ship.draft),
        portless(order, &ship.draft),
    ]
}

fn no_drive(draft: &Draft) -> Option<String> {
    let ship = &draft.ship;
    let has_none = ship.rack::<Hover>().is_empty()
        && ship.rack::<Thruster>().is_empty()
        && ship.rack::<Rocket>().is_empty();
    has_none.then(|| {
        "The body has no drive for this autopilot to fly.\n\
         Add a HoverDrive, a ThrusterDrive or a RocketEngine."
            .to_owned()
    })
}

fn bad_target(order: Order, target: Option<Gd<Node3D>>, ship: &Ship) -> Option<String> {
    let Some(target) = target.filter(|it| it.is_inside_tree()) else {
        return order.needs_target().then(|| {
            "This order needs a target, so it will fail.\n\
             Assign Target, or set Order to None and give the order from a script."
                .to_owned()
        });
    };
    let name = target.get_name();
    if matches!(order, Order::None | Order::Hold) {
        None
    } else if id_of(&target) == id_of(&ship.body) || ship.body.is_ancestor_of(&target) {
        Some(format!(
            "The target \"{name}\" is on this ship, so it moves along and is never reached.\n\
             Choose a node that is not beneath the body."
        ))
    } else if order == Order::Dock && !target.is_class("ShipDock") {
        Some(format!(
            "The target \"{name}\" is not a port.\n\
             Assign a ShipDock of the other ship to Target."
        ))
    } else if order != Order::FollowPath {
        None
    } else if let Ok(path) = target.try_cast::<Path3D>() {
        let curve = path.get_curve().filter(|it| it.get_point_count() > 1);
        (!curve.is_some_and(|it| it.get_baked_length() > 1e-3)).then(|| {
            format!(
                "The path \"{name}\" has no length.\n\
                 Give it a Curve with at least two points that lie apart."
            )
        })
    } else {
        Some(format!(
            "The target \"{name}\" is not a path.\n\
             Assign a Path3D to Target, or set Order to Follow."
        ))
    }
}

fn portless(order: Order, draft: &Draft) -> Option<String> {
    (order == Order::Dock && draft.ship.rack::<Dock>().is_empty()).then(|| {
        "The ship has nothing to dock with.\nAdd a ShipDock that faces outward.".to_owned()
    })
}

fn unarmed(order: Order, draft: &Draft) -> Option<String> {
    (order == Order::Attack && draft.ship.rack::<Weapon>().is_empty()).then(|| {
        "The ship has nothing to attack with.\n\
         Add a ShipWeapon, or set Order to Intercept to ram the target."
            .to_owned()
    })
}
