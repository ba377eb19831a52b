//! The HoverDrive class.

use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::hover::{HoverInput, LiftMode};

use super::Hover;
use crate::member::{get_settings, hide_if, member_of, notify, set_settings, ship_node};

ship_node! {
    /// Makes the [RigidBody3D] above a hover ship, which floats, stays upright and flies where it is told.
    ///
    /// The ship drives along this node's −Z, always on the level, and handles the same at any
    /// mass. Steer it with a [PilotSeat] or with [method control]. Left alone, it stops and sleeps.
    pub struct HoverDrive(Hover), switchable {
        /// Whether someone is aboard. The inputs are ignored while nobody is. A [PilotSeat] sets this.
        #[export]
        piloted: bool => piloted,
        /// Stays afloat with nobody aboard. Otherwise the drive powers down and the ship falls.
        #[export]
        park_when_empty: bool => settings.park_when_empty,
        /// What holds the ship up: the drive itself, or the body's [HoverPad]s.
        #[export(enum = (Free, Pads))]
        lift_mode: i64 => lift_mode,

        /// The speed at full forward, in m/s.
        #[export_group(name = "Speed")]
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
        top_speed: f64 => settings.top_speed,
        /// The speed at full reverse, as a share of [member top_speed].
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        reverse_speed: f64 => settings.reverse_speed,
        /// The speed of rising and sinking, in m/s.
        #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m/s"))]
        climb_speed: f64 => settings.climb_speed,
        /// The most that the drive changes its velocity by, in m/s². Raise it for tighter turns.
        /// With [constant LIFT_PADS] it limits only speeding up and braking, and [member grip] does the cornering.
        #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s²"))]
        acceleration: f64 => settings.acceleration,
        /// How fast the velocity follows the inputs, in 1/s. A low value slides and a high one bites.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        grip: f64 => settings.grip,
        /// Cancels the body's damping while flying, so that the speeds set here are the real ones.
        #[export]
        compensate_damping: bool => compensate_damping,

        /// The rate of turn at full lock, in rad/s.
        #[export_group(name = "Attitude")]
        #[export(range = (0.0, 360.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        yaw_rate: f64 => settings.yaw_rate,
        /// How fast the turn follows [member turn_input], in full locks per second. 0 follows at once.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        turn_input_rate: f64 => settings.turn_input_rate,
        /// How fast the ship rights itself, in 1/s.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        level_rate: f64 => settings.level_rate,
        /// The lean into a full turn, in rad, reached at half of [member top_speed]. It is for looks only.
        #[export(range = (-74.0, 74.0, 0.1, radians_as_degrees))]
        bank_angle: f64 => settings.bank_angle,
        /// The dip of the nose at full forward, in rad. It is for looks only.
        #[export(range = (-74.0, 74.0, 0.1, radians_as_degrees))]
        pitch_angle: f64 => settings.pitch_angle,
        /// How fast the body's spin follows the drive, in 1/s.
        #[export(range = (0.0, 40.0, 0.01, or_greater, suffix = "/s"))]
        attitude_response: f64 => settings.attitude_response,

        /// From −1 (sink) to 1 (rise), held until changed.
        #[export_group(name = "Input")]
        #[export(range = (-1.0, 1.0, 0.01))]
        climb_input: f64 => input.climb,
        /// From −1 (reverse) to 1 (forward), held until changed.
        #[export(range = (-1.0, 1.0, 0.01))]
        forward_input: f64 => input.forward,
        /// From −1 (left) to 1 (right), held until changed.
        #[export(range = (-1.0, 1.0, 0.01))]
        turn_input: f64 => input.turn,
    }
}

#[godot_api]
impl INode3D for HoverDrive {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let rides = self.member.role.borrow().lift_mode == LiftMode::Pads;
        hide_if(rides, &["climb_speed", "climb_input"], property);
    }
}

#[godot_api]
impl HoverDrive {
    /// The drive cancels gravity, and the ship flies at any height.
    #[constant]
    const LIFT_FREE: i64 = LiftMode::Free as i64;
    /// [HoverPad]s carry the ship. The drive pushes and steers in the plane of the ground beneath
    /// them; in the air it only steers and levels. [member climb_input] does nothing.
    #[constant]
    const LIFT_PADS: i64 = LiftMode::Pads as i64;

    /// The result of [method is_powered] has changed.
    #[signal]
    fn power_changed(powered: bool);

    /// Sets [member climb_input], [member forward_input] and [member turn_input] at once.
    #[func(gd_self)]
    fn control(this: Gd<Self>, climb: f64, forward: f64, right: f64) {
        let member = member_of(&this);
        let inputs = [
            ("climb_input", climb),
            ("forward_input", forward),
            ("turn_input", right),
        ];
        if let Some([climb, forward, turn]) = member.accept_all(inputs) {
            member.edit("input", |hover| {
                hover.input = HoverInput {
                    climb,
                    forward,
                    turn,
                }
            });
        }
    }

    /// Whether the drive runs: it is enabled, not destroyed, and piloted or set to park.
    #[func]
    fn is_powered(&self) -> bool {
        self.member.is_powered()
    }

    /// The speed along the level heading as of the last step, in m/s. Negative is backward.
    /// On [HoverPad]s it is the speed along and over the ground.
    #[func]
    fn get_forward_speed(&self) -> f32 {
        self.member.role.borrow().state.forward_speed
    }

    /// The speed against gravity as of the last step, in m/s. On [HoverPad]s it is the speed away from the ground.
    #[func]
    fn get_climb_rate(&self) -> f32 {
        self.member.role.borrow().state.climb_rate
    }

    /// The turn as eased by [member turn_input_rate], from −1 (left) to 1 (right).
    #[func]
    fn get_turn(&self) -> f32 {
        self.member.role.borrow().state.turn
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
