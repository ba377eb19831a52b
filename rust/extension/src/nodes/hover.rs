//! The HoverDrive class.

use godot::global::Error;
use godot::prelude::*;
use pintle_core::devices::hover::{Hover, LiftMode};
use pintle_core::property::Value;

use super::view::{get_settings, set_settings, set_together};
use super::wheels::Lands;
use super::{Registered, look, ship_node};

ship_node! {
    /// Makes the [RigidBody3D] above a hover ship, which floats, stays upright and flies where it is told.
    ///
    /// The ship drives along this node's −Z, always on the level, and handles the same at any
    /// mass. Steer it with a [PilotSeat] or with [method control]. Left alone, it stops and sleeps.
    /// It holds its height under cargo.
    pub struct HoverDrive(Hover, Lands), switchable;
}

impl Registered for HoverDrive {}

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
        set_together(
            &this,
            [
                ("climb_input", Value::Double(climb)),
                ("forward_input", Value::Double(forward)),
                ("turn_input", Value::Double(right)),
            ],
        );
    }

    /// Whether the drive runs: it is enabled, not destroyed, and piloted or set to park.
    #[func]
    fn is_powered(&self) -> bool {
        look(self, |it| it.is_powered())
    }

    /// The speed along the level heading as of the last step, in m/s. Negative is backward.
    /// On [HoverPad]s it is the speed along and over the ground.
    #[func]
    fn get_forward_speed(&self) -> f32 {
        look(self, |it| it.state.forward_speed)
    }

    /// The speed against gravity as of the last step, in m/s. On [HoverPad]s it is the speed away from the ground.
    #[func]
    fn get_climb_rate(&self) -> f32 {
        look(self, |it| it.state.climb_rate)
    }

    /// The turn as eased by [member turn_input_rate], from −1 (left) to 1 (right).
    #[func]
    fn get_turn(&self) -> f32 {
        look(self, |it| it.state.turn)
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
