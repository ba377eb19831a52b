//! The ThrusterDrive class.

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::thruster::{Acceleration, ThrusterInput};

use super::{Thruster, survey};
use crate::later;
use crate::member::{This, get_settings, hide_if, member_of, notify, set_settings, ship_node};

/// The properties that do nothing without flight assist.
const ASSIST_ONLY: [&str; 4] = [
    "max_speed",
    "max_turn_rate",
    "linear_response",
    "angular_response",
];

ship_node! {
    /// Flies the [RigidBody3D] above on its thrusters, wherever they stand and however many survive.
    ///
    /// A thruster is a [ForceNode] with [member ForceNode.allocated] set. Each physics step, the
    /// drive finds the throttles that move and turn the ship as asked. What the thrusters cannot
    /// give in full comes weaker, but in the same direction. Steer it with a [PilotSeat] or with
    /// [method control].
    pub struct ThrusterDrive(Thruster), switchable {
        /// Whether someone is aboard. The inputs are ignored while nobody is, though
        /// [member flight_assist] still holds the ship. A [PilotSeat] sets this.
        #[export]
        piloted: bool => piloted,
        /// What reaction wheels give about each of this node's axes, in rad/s². They are used
        /// before the thrusters, and let a lopsided ship fly straight.
        #[export(range = (0.0, 720.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s²"))]
        gyro_acceleration: f64 => settings.gyro_acceleration,

        /// If on, the inputs ask for a share of [member max_speed] and [member max_turn_rate],
        /// gravity is held, and releasing them stops the ship. If off, they ask for a share of the
        /// acceleration that is available in their direction, and the ship coasts.
        #[export_group(name = "Flight Assist")]
        #[export]
        flight_assist: bool,
        /// The speed at full input, in m/s.
        #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s"))]
        max_speed: f64 => settings.max_speed,
        /// The rate of turn at full input, in rad/s.
        #[export(range = (0.0, 360.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        max_turn_rate: f64 => settings.max_turn_rate,
        /// How fast the velocity follows the input while there is thrust to spare, in 1/s.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        linear_response: f64 => settings.linear_response,
        /// How fast the spin follows the input while there is torque to spare, in 1/s.
        #[export(range = (0.0, 40.0, 0.01, or_greater, suffix = "/s"))]
        angular_response: f64 => settings.angular_response,

        /// Along this node's axes, each from −1 to 1 and held until changed. Forward is −Z.
        #[export_group(name = "Input")]
        #[export(range = (-1.0, 1.0, 0.01))]
        linear_input: Vector3 => input.linear,
        /// About this node's axes, each from −1 to 1 and held until changed. Positive X lifts the
        /// nose, positive Y turns left and positive Z rolls left.
        #[export(range = (-1.0, 1.0, 0.01))]
        angular_input: Vector3 => input.angular,
    }
}

#[godot_api]
impl INode3D for ThrusterDrive {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(!self.get_flight_assist(), &ASSIST_ONLY, property);
    }
}

#[godot_api]
impl ThrusterDrive {
    /// What the ship can do on some half-axis has changed by more than 1%: a thruster was lost,
    /// repaired or moved, or mass or power changed. It comes at most once in a physics step.
    #[signal]
    fn authority_changed();

    #[func]
    fn get_flight_assist(&self) -> bool {
        self.member.role.borrow().settings.flight_assist
    }

    #[func(gd_self)]
    fn set_flight_assist(this: impl This<ThrusterDrive>, value: bool) {
        let member = this.member();
        member.edit("flight_assist", |drive| {
            if std::mem::replace(&mut drive.settings.flight_assist, value) != value {
                member.link.emit("property_list_changed", []);
            }
        });
    }

    /// Sets [member linear_input] and [member angular_input] at once.
    #[func(gd_self)]
    fn control(this: Gd<Self>, linear: Vector3, angular: Vector3) {
        let member = member_of(&this);
        if let Some(linear) = member.accept("linear_input", linear)
            && let Some(angular) = member.accept("angular_input", angular)
        {
            member.edit("input", |drive| {
                drive.input = ThrusterInput { linear, angular }
            });
        }
    }

    /// The most that the ship can now accelerate along `direction`, in m/s², without turning or
    /// sliding. `direction` is in this node's axes. Gravity is left out. It is 0 while the drive
    /// is inactive.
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
        get_settings(&self.member)
    }

    /// Applies a preset, which may be partial. An unknown key or a bad value is an error, and
    /// changes nothing.
    #[func(gd_self)]
    fn set_settings(this: Gd<Self>, settings: AnyDictionary) -> Error {
        set_settings(&member_of(&this), &settings)
    }
}

fn most(
    drive: &Gd<ThrusterDrive>,
    name: &str,
    way: Vector3,
    kind: fn(Vec3) -> Acceleration,
) -> f32 {
    let member = member_of(drive);
    let most = member
        .accept::<Vec3>(name, way)
        .and_then(|way| survey::most(&member, kind(way.as_dvec3().normalize_or_zero().as_vec3())));
    later::flush();
    most.unwrap_or_default()
}
