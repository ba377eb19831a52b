//! From keys, sticks and input actions to a pilot's command.

use glam::Vec3;
use godot::classes::{Input, InputMap};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use pintle_core::thruster::ThrusterInput;

/// The share of a stick's travel that counts as centred, as for Godot's own actions.
const DEAD_ZONE: f32 = 0.2;

/// What the pilot asks for, each from −1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub climb: f32,
    pub forward: f32,
    pub right: f32,
    /// Positive slides right.
    pub strafe: f32,
    /// Positive lifts the nose.
    pub pitch: f32,
    /// Positive rolls right.
    pub roll: f32,
    pub boost: bool,
    pub fire: bool,
}

impl From<Command> for ThrusterInput {
    fn from(command: Command) -> Self {
        Self {
            linear: Vec3::new(command.strafe, command.climb, -command.forward),
            angular: Vec3::new(command.pitch, -command.right, -command.roll),
        }
    }
}

/// The input action for each control.
pub struct Actions {
    pub up: StringName,
    pub down: StringName,
    pub forward: StringName,
    pub back: StringName,
    pub left: StringName,
    pub right: StringName,
    pub strafe_left: StringName,
    pub strafe_right: StringName,
    pub pitch_up: StringName,
    pub pitch_down: StringName,
    pub roll_left: StringName,
    pub roll_right: StringName,
    pub boost: StringName,
    pub fire: StringName,
}

impl Default for Actions {
    fn default() -> Self {
        Self {
            up: "ship_up".into(),
            down: "ship_down".into(),
            forward: "ship_forward".into(),
            back: "ship_back".into(),
            left: "ship_left".into(),
            right: "ship_right".into(),
            strafe_left: "ship_strafe_left".into(),
            strafe_right: "ship_strafe_right".into(),
            pitch_up: "ship_pitch_up".into(),
            pitch_down: "ship_pitch_down".into(),
            roll_left: "ship_roll_left".into(),
            roll_right: "ship_roll_right".into(),
            boost: "ship_boost".into(),
            fire: "ship_fire".into(),
        }
    }
}

impl Actions {
    /// The command as of now, with `device` as the gamepad. Strafe, pitch and roll are read only
    /// for a ship with `six_axes`.
    pub fn read(&self, device: i64, six_axes: bool) -> Command {
        let reader = Reader {
            input: Input::singleton(),
            map: InputMap::singleton(),
            device: device as i32,
        };
        let mut command = Command {
            climb: reader.strength(&self.up, Key::SPACE, JoyAxis::TRIGGER_RIGHT, 1.0)
                - reader.strength(&self.down, Key::V, JoyAxis::TRIGGER_LEFT, 1.0),
            forward: reader.strength(&self.forward, Key::W, JoyAxis::LEFT_Y, -1.0)
                - reader.strength(&self.back, Key::S, JoyAxis::LEFT_Y, 1.0),
            right: reader.strength(&self.right, Key::D, JoyAxis::LEFT_X, 1.0)
                - reader.strength(&self.left, Key::A, JoyAxis::LEFT_X, -1.0),
            boost: reader.button(&self.boost, Key::SHIFT, JoyButton::LEFT_STICK) > 0.0,
            fire: reader.button(&self.fire, Key::F, JoyButton::A) > 0.0,
            ..Command::default()
        };
        if six_axes {
            command.strafe = reader.button(&self.strafe_right, Key::E, JoyButton::RIGHT_SHOULDER)
                - reader.button(&self.strafe_left, Key::Q, JoyButton::LEFT_SHOULDER);
            command.pitch = reader.strength(&self.pitch_up, Key::UP, JoyAxis::RIGHT_Y, 1.0)
                - reader.strength(&self.pitch_down, Key::DOWN, JoyAxis::RIGHT_Y, -1.0);
            command.roll = reader.strength(&self.roll_right, Key::RIGHT, JoyAxis::RIGHT_X, 1.0)
                - reader.strength(&self.roll_left, Key::LEFT, JoyAxis::RIGHT_X, -1.0);
        }
        command
    }
}

struct Reader {
    input: Gd<Input>,
    map: Gd<InputMap>,
    device: i32,
}

impl Reader {
    /// From 0 to 1: the action if the project defines it, else the key or one half of the axis.
    fn strength(&self, action: &StringName, key: Key, axis: JoyAxis, half: f32) -> f32 {
        self.control(action, key, || {
            (self.input.get_joy_axis(self.device, axis) * half - DEAD_ZONE) / (1.0 - DEAD_ZONE)
        })
    }

    /// The same, with a button for the axis.
    fn button(&self, action: &StringName, key: Key, button: JoyButton) -> f32 {
        self.control(action, key, || {
            f32::from(self.input.is_joy_button_pressed(self.device, button))
        })
    }

    fn control(&self, action: &StringName, key: Key, gamepad: impl FnOnce() -> f32) -> f32 {
        let strength = if self.map.has_action(action) {
            self.input.get_action_strength(action)
        } else if self.input.is_physical_key_pressed(key) {
            1.0
        } else if self.device >= 0 {
            gamepad()
        } else {
            0.0
        };
        if strength > 0.0 {
            strength.min(1.0)
        } else {
            0.0
        }
    }
}
