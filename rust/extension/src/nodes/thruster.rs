//! The ThrusterDrive class.

use glam::Vec3;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::thruster::{Acceleration, Thruster};
use pintle_core::property::Value;

use super::view::{get_settings, set_settings, set_together};
use super::{Registered, add_property, call, force, presets, ship_node};
use crate::engine::{ToCore, find, id_of, object_argument, unchecked};
use crate::runtime::Plain;

ship_node! {
    /// Flies the [RigidBody3D] above on its thrusters, wherever they stand and however many survive.
    ///
    /// A thruster is a [ForceNode] with [member ForceNode.allocated] set. Each physics step, the
    /// drive finds the throttles that move and turn the ship as asked. What the thrusters cannot
    /// give in full comes weaker, but in the same direction. Where that direction is out of reach,
    /// it flies the nearest within 22.5°. Steer it with a [PilotSeat] or with [method control].
    pub struct ThrusterDrive(Thruster, Plain), switchable;
}

impl Registered for ThrusterDrive {
    fn add_own_properties() {
        presets::add::<Self>(
            Thruster::PRESETS,
            "How the ship flies, in one step. It sets [member flight_assist] and \
             [member compensate_damping], and reads as the preset that they match.",
        );
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<Node3D>>>("reference"),
            "A node whose motion counts as rest, such as a carrier. With [member flight_assist], \
             the inputs are relative to it, and a ship that is left alone keeps its place and its \
             heading beside it. One that is freed, outside the tree or on this ship counts as none.",
            |cx, member| {
                let reference = member.read_as::<Thruster, _>(cx, |it| it.reference)??;
                Some(find::<Node3D>(reference).to_variant())
            },
            |cx, member, value| {
                let reference = object_argument::<Node3D>(value)?.as_ref().map(id_of);
                member.adjust_as::<Thruster>(cx, |it| it.set_reference(reference));
                member.follow(cx, "reference");
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ThrusterDrive {
    /// The settings match no preset. Choosing it changes nothing.
    #[constant]
    const PRESET_CUSTOM: i64 = 0;
    /// The ship holds its place and its heading when it is left alone.
    #[constant]
    const PRESET_ASSISTED: i64 = 1;
    /// The inputs work the thrusters directly, and the ship falls freely through a vacuum.
    #[constant]
    const PRESET_LANDER: i64 = 2;

    /// What the ship can do on some half-axis has changed by more than 1%: a thruster was lost,
    /// repaired or moved, or mass or power changed. It comes at most once in a physics step.
    #[signal]
    fn authority_changed();

    /// Sets [member linear_input] and [member angular_input] at once.
    #[func(gd_self)]
    fn control(this: Gd<Self>, linear: Vector3, angular: Vector3) {
        set_together(
            &this,
            [
                ("linear_input", Value::Vector(linear.to_core())),
                ("angular_input", Value::Vector(angular.to_core())),
            ],
        );
    }

    /// The most that the ship can now accelerate along `direction`, in m/s², without turning or
    /// sliding. `direction` is in this node's axes. Gravity is left out. Where the ship flies the
    /// nearest direction instead, it is what that gives along this one. It is 0 while the drive is
    /// inactive.
    #[func(gd_self)]
    fn get_max_acceleration(this: Gd<Self>, direction: Vector3) -> f32 {
        most(&this, "direction", direction, Acceleration::linear)
    }

    /// The most that the ship can now accelerate about `axis`, in rad/s², without moving or
    /// turning any other way. `axis` is in this node's axes. It is 0 while the drive is inactive.
    #[func(gd_self)]
    fn get_max_angular_acceleration(this: Gd<Self>, axis: Vector3) -> f32 {
        most(&this, "axis", axis, Acceleration::angular)
    }

    /// The drive's tuning by property name, as a preset for [method set_settings].
    #[func]
    fn get_settings(&self) -> VarDictionary {
        get_settings(self)
    }

    /// Applies a preset, which may be partial. An unknown key or a bad value is an error, and
    /// changes nothing.
    #[func(gd_self)]
    fn set_settings(this: Gd<Self>, settings: AnyDictionary) -> Error {
        set_settings(&this, &settings)
    }
}

/// The most that the ship can do in a direction as of now, between ticks too.
fn most(
    drive: &Gd<ThrusterDrive>,
    name: &str,
    way: Vector3,
    kind: fn(Vec3) -> Acceleration,
) -> f32 {
    let most = call(drive, |cx, member| {
        if !way.is_finite() {
            member.refuse(
                cx,
                format_args!("{name} must be a finite vector, not {way}"),
            );
            return None;
        }
        let rig = member.rig(cx)?;
        force::sample(cx, &rig);
        let body = rig.body()?;
        rig.place_devices(cx);
        let (now, locks) = (
            rig.probe.get(cx).weighed_at_node(body)?,
            unchecked::angular_locks(&body.node)?,
        );
        let now = rig.laden(cx, &now).unwrap_or(now);
        let ship = rig.ship.get(cx).propulsion(member.id, &now, locks.into())?;
        Some(ship.reach(kind(way.to_core().as_dvec3().normalize_or_zero().as_vec3())))
    });
    most.flatten().unwrap_or_default()
}
