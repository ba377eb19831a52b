//! From keys, sticks and input actions to a pilot's command.

use godot::classes::{Input, InputMap};
use godot::global::{JoyAxis, Key};
use godot::prelude::*;

/// The share of a stick's travel that counts as centred, as for Godot's own actions.
const DEAD_ZONE: f32 = 0.2;

/// What the pilot asks for, each from −1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Command {
    pub climb: f32,
    pub forward: f32,
    pub right: f32,
}

/// The input action for each control.
pub struct Actions {
    pub up: StringName,
    pub down: StringName,
    pub forward: StringName,
    pub back: StringName,
    pub left: StringName,
    pub right: StringName,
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
        }
    }
}

impl Actions {
    /// The command as of now, with `device` as the gamepad.
    pub fn read(&self, device: i64) -> Command {
        let reader = Reader {
            input: Input::singleton(),
            map: InputMap::singleton(),
            device: device as i32,
        };
        Command {
            climb: reader.strength(&self.up, Key::SPACE, JoyAxis::TRIGGER_RIGHT, 1.0)
                - reader.strength(&self.down, Key::V, JoyAxis::TRIGGER_LEFT, 1.0),
            forward: reader.strength(&self.forward, Key::W, JoyAxis::LEFT_Y, -1.0)
                - reader.strength(&self.back, Key::S, JoyAxis::LEFT_Y, 1.0),
            right: reader.strength(&self.right, Key::D, JoyAxis::LEFT_X, 1.0)
                - reader.strength(&self.left, Key::A, JoyAxis::LEFT_X, -1.0),
        }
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
        let strength = if self.map.has_action(action) {
            self.input.get_action_strength(action)
        } else if self.input.is_physical_key_pressed(key) {
            1.0
        } else if self.device >= 0 {
            (self.input.get_joy_axis(self.device, axis) * half - DEAD_ZONE) / (1.0 - DEAD_ZONE)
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
