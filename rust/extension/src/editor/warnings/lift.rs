//! Warnings about ships that will not get off the ground, or stay level on it.

use glam::Vec3;
use godot::classes::area_3d::SpaceOverride;
use godot::classes::{Area3D, EditorInterface};
use godot::obj::Singleton;
use pintle_core::body::STANDARD_GRAVITY;
use pintle_core::design::Balance;
use pintle_core::devices::hover::{Hover, LiftMode};
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::thruster::{Acceleration, Thruster};
use pintle_core::ship::Id;

use crate::survey::Draft;
use crate::survey::losses::{check, propulsion};

/// Thrust has to beat the weight by this factor. A `thrust` of 1 is 9.81 m/s² against Godot's 9.8.
const MARGIN: f32 = 1.002;

const IN_SPACE: &str = "For a ship in space, set the body's Gravity Scale to 0.";

pub fn rocket(rocket: Id, draft: &Draft) -> Option<String> {
    let thrust = draft.rocket_thrust()? * draft.ship.power().thrust * STANDARD_GRAVITY;
    let is_alone =
        draft.lift_mode().is_none() && !draft.has_pads() && draft.thrusters().next().is_none();
    let engine = draft.ship.get::<Rocket>(rocket)?;
    (engine.switches.enabled && is_alone && is_outweighed(thrust, draft)).then(|| {
        let least = draft.gravity.length() / draft.ship.power().thrust.max(0.01);
        let (setting, least) = match draft.mass.filter(|_| engine.settings.thrust_force > 0.0) {
            Some(body) => ("Thrust Force", format!("{:.0} N", least * body.mass)),
            None => ("Thrust", format!("{:.2}", least / STANDARD_GRAVITY)),
        };
        let engines = match engine.stage {
            0 => "the body's engines",
            _ => "the first stage's engines",
        };
        format!(
            "The thrust is no more than the weight, so the rocket cannot lift off.\n\
             Raise {setting} until {engines} add up to more than {least}. {IN_SPACE}"
        )
    })
}

/// A ship that `is_held` at its height by a locked axis needs no lift.
pub fn thrusters(drive: Id, draft: &Draft, is_held: bool) -> Option<String> {
    let propulsion = propulsion(draft, drive)?;
    if draft.thrusters().next().is_none() {
        return (propulsion.gyro_acceleration == 0.0).then(|| {
            "The body has no thrusters.\nChoose Ship > Fit Thrusters above the 3D view. Or add ForceNodes with a Force, and switch on Allocated on each.".into()
        });
    }
    if draft.lift_mode().is_some() || draft.has_pads() || draft.rocket_thrust().is_some() {
        return None;
    }
    let up = -draft.gravity.try_normalize()?;
    let up = (draft.pose.rotation * propulsion.axes).transpose() * up;
    let (check, drive) = (check(draft, drive)?, draft.ship.get::<Thruster>(drive)?);
    // A ship that levels itself may start at any tilt.
    let lift = propulsion.reach(Acceleration::linear(if check.tilts { Vec3::Y } else { up }));
    if !drive.switches.enabled {
        None
    } else if !is_held && is_outweighed(lift, draft) {
        Some(format!(
            "The thrusters lift with {lift:.1} m/s² against {:.1} m/s² of gravity, so the ship cannot rise.\n\
             Add upward thrust around the centre of mass, or lower the mass. {IN_SPACE}",
            draft.gravity.length()
        ))
    } else if drive.settings.tilts() && !check.tilts {
        Some("Auto Tilt does nothing, since the ship cannot lift along this node's +Y and tilt as it does.\n\
             Spread upward thrusters around the centre of mass, or raise Gyro Acceleration.".into())
    } else {
        check.needs_tilt.then(|| {
            "The thrusters only lift, so Linear Input cannot move the ship sideways or stop its drift.\n\
             Switch on Auto Tilt, or add side thrusters.".into()
        })
    }
}

pub fn hover(drive: Id, draft: &Draft) -> Option<String> {
    let needs_pads = draft.ship.get::<Hover>(drive)?.lift_mode == LiftMode::Pads;
    (needs_pads && !draft.has_pads()).then(|| {
        "Lift Mode is Pads, but the body has no enabled HoverPad.\n\
         Put one under each corner, or set Lift Mode to Free."
            .to_owned()
    })
}

pub fn pad(pad: Id, draft: &Draft) -> Option<String> {
    let is_held_level =
        draft.load.as_ref()?.is_kept_level || draft.lift_mode() == Some(LiftMode::Free);
    let warning = match draft.balance()? {
        _ if is_held_level || !draft.ship.device(pad)?.switched().enabled => return None,
        Balance::Outside => {
            "The pads do not surround the centre of mass, so the body will tip over.\n\
             Move or add pads until the yellow marker lies between them, seen from above."
        }
        Balance::InLine if draft.lift_mode().is_none() => {
            "The pads do not surround the centre of mass, so the body can roll over.\n\
             Add pads on either side, add a HoverDrive, or lock the body's rotation."
        }
        _ => return None,
    };
    Some(warning.to_owned())
}

/// Whether an acceleration in m/s² loses to gravity. That is unknown where an area changes it.
fn is_outweighed(lift: f32, draft: &Draft) -> bool {
    let gravity = draft.gravity.length();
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
