//! Warnings about ships that will not get off the ground, or stay level on it.

use godot::classes::area_3d::SpaceOverride;
use godot::classes::{Area3D, EditorInterface};
use godot::prelude::*;
use pintle_core::body::STANDARD_GRAVITY;
use pintle_core::design::Balance;
use pintle_core::hover::LiftMode;
use pintle_core::thruster::Acceleration;

use crate::editor::flight::propulsion;
use crate::editor::review::Ship;
use crate::hover::node::HoverDrive;
use crate::member::member_of;
use crate::pad::node::HoverPad;
use crate::rocket::node::RocketEngine;
use crate::thruster::node::ThrusterDrive;

/// Thrust has to beat the weight by this factor. A `thrust` of 1 is 9.81 m/s² against Godot's 9.8.
const MARGIN: f32 = 1.002;

const IN_SPACE: &str = "For a ship in space, set the body's Gravity Scale to 0.";

pub fn rocket(rocket: &Gd<RocketEngine>, ship: &Ship) -> Option<String> {
    let plan = &ship.plan;
    let thrust = plan.rocket_thrust? * plan.power.thrust * STANDARD_GRAVITY;
    let is_alone = plan.lift_mode.is_none() && plan.pads.is_empty() && plan.thrusters.is_empty();
    let is_enabled = member_of(rocket).link.enabled.get();
    (is_enabled && is_alone && is_outweighed(thrust, ship)).then(|| {
        format!(
            "The thrust is no more than the weight, so the rocket cannot lift off.\n\
             Raise Thrust until the body's engines add up to more than {:.2}. {IN_SPACE}",
            plan.gravity.length() / (STANDARD_GRAVITY * plan.power.thrust.max(0.01))
        )
    })
}

pub fn thrusters(drive: &Gd<ThrusterDrive>, ship: &Ship) -> Option<String> {
    let plan = &ship.plan;
    let propulsion = propulsion(plan, drive.instance_id())?;
    if plan.thrusters.is_empty() {
        return (propulsion.gyro_acceleration == 0.0).then(|| {
            "The body has no thrusters.\nAdd ForceNodes, and switch on Allocated on each.".into()
        });
    }
    if plan.lift_mode.is_some() || !plan.pads.is_empty() || plan.rocket_thrust.is_some() {
        return None;
    }
    let up = -plan.gravity.try_normalize()?;
    let up = (plan.pose.rotation * propulsion.axes).transpose() * up;
    let lift = propulsion.reach(Acceleration::linear(up));
    (member_of(drive).link.enabled.get() && is_outweighed(lift, ship)).then(|| {
        format!(
            "The thrusters lift with {lift:.1} m/s² against {:.1} m/s² of gravity, so the ship cannot rise.\n\
             Add upward thrust around the centre of mass, or lower the mass. {IN_SPACE}",
            plan.gravity.length()
        )
    })
}

pub fn hover(drive: &Gd<HoverDrive>, ship: &Ship) -> Option<String> {
    let needs_pads = member_of(drive).role.borrow().lift_mode == LiftMode::Pads;
    (needs_pads && ship.plan.pads.is_empty()).then(|| {
        "Lift Mode is Pads, but the body has no enabled HoverPad.\n\
         Put one under each corner, or set Lift Mode to Free."
            .to_owned()
    })
}

pub fn pad(pad: &Gd<HoverPad>, ship: &Ship) -> Option<String> {
    let plan = &ship.plan;
    let is_held_level = plan.load.is_kept_level || plan.lift_mode == Some(LiftMode::Free);
    let warning = match plan.balance? {
        _ if is_held_level || !member_of(pad).link.enabled.get() => return None,
        Balance::Outside => {
            "The pads do not surround the centre of mass, so the body will tip over.\n\
             Move or add pads until the yellow marker lies between them, seen from above."
        }
        Balance::InLine if plan.lift_mode.is_none() => {
            "The pads do not surround the centre of mass, so the body can roll over.\n\
             Add pads on either side, add a HoverDrive, or lock the body's rotation."
        }
        _ => return None,
    };
    Some(warning.to_owned())
}

/// Whether an acceleration in m/s² loses to gravity. That is unknown where an area changes it.
fn is_outweighed(lift: f32, ship: &Ship) -> bool {
    let gravity = ship.plan.gravity.length();
    gravity > 0.0 && lift <= gravity * MARGIN && !has_gravity_area()
}

fn has_gravity_area() -> bool {
    let root = EditorInterface::singleton().get_edited_scene_root();
    root.is_some_and(|root| {
        let areas = root.find_children_ex("*").type_("Area3D").done();
        areas
            .iter_shared()
            .filter_map(|area| area.try_cast::<Area3D>().ok())
            .any(|area| area.get_gravity_space_override_mode() != SpaceOverride::DISABLED)
    })
}
