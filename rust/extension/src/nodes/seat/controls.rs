//! From keys, sticks and input actions to a pilot's command.

use godot::classes::{Input, InputEventKey, InputMap, LineEdit, TextEdit, Viewport};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use pintle_core::devices::seat::{Actions, Command};

/// The share of a stick's travel that counts as centred, as for Godot's own actions.
const DEAD_ZONE: f32 = 0.2;

/// The input action for each control.
pub struct Bindings {
    up: StringName,
    down: StringName,
    forward: StringName,
    back: StringName,
    left: StringName,
    right: StringName,
    strafe_left: StringName,
    strafe_right: StringName,
    pitch_up: StringName,
    pitch_down: StringName,
    roll_left: StringName,
    roll_right: StringName,
    brake: StringName,
    boost: StringName,
    fire: StringName,
    stage: StringName,
}

impl Bindings {
    pub fn of(actions: &Actions) -> Self {
        Self {
            up: (&actions.up).into(),
            down: (&actions.down).into(),
            forward: (&actions.forward).into(),
            back: (&actions.back).into(),
            left: (&actions.left).into(),
            right: (&actions.right).into(),
            strafe_left: (&actions.strafe_left).into(),
            strafe_right: (&actions.strafe_right).into(),
            pitch_up: (&actions.pitch_up).into(),
            pitch_down: (&actions.pitch_down).into(),
            roll_left: (&actions.roll_left).into(),
            roll_right: (&actions.roll_right).into(),
            brake: (&actions.brake).into(),
            boost: (&actions.boost).into(),
            fire: (&actions.fire).into(),
            stage: (&actions.stage).into(),
        }
    }

    /// The command as of now, with `device` as the gamepad. Pitch and roll are read only for a
    /// ship with `six_axes`. The keys of a player who is `typing` are not.
    pub fn read(&self, device: i64, six_axes: bool, typing: bool) -> Command {
        let reader = Reader {
            typing,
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
            strafe: reader.button(&self.strafe_right, Key::E, JoyButton::RIGHT_SHOULDER)
                - reader.button(&self.strafe_left, Key::Q, JoyButton::LEFT_SHOULDER),
            brake: reader.button(&self.brake, Key::B, JoyButton::X),
            boost: reader.button(&self.boost, Key::SHIFT, JoyButton::LEFT_STICK) > 0.0,
            fire: reader.button(&self.fire, Key::F, JoyButton::A) > 0.0,
            stage: reader.button(&self.stage, Key::G, JoyButton::Y) > 0.0,
            ..Command::default()
        };
        if six_axes {
            command.pitch = reader.strength(&self.pitch_up, Key::UP, JoyAxis::RIGHT_Y, 1.0)
                - reader.strength(&self.pitch_down, Key::DOWN, JoyAxis::RIGHT_Y, -1.0);
            command.roll = reader.strength(&self.roll_right, Key::RIGHT, JoyAxis::RIGHT_X, 1.0)
                - reader.strength(&self.roll_left, Key::LEFT, JoyAxis::RIGHT_X, -1.0);
        }
        command
    }
}

/// Whether the keyboard is writing into a text field in the window of `node`, or in the main one.
pub fn is_typing(node: &Node) -> bool {
    let root = node.get_tree().get_root().map(Gd::upcast::<Viewport>);
    let viewports = [node.get_viewport(), root].into_iter().flatten();
    let mut focused = viewports.filter_map(|it| it.gui_get_focus_owner());
    focused.any(|control| match control.try_cast::<LineEdit>() {
        Ok(line) => line.is_editing(),
        Err(other) => other
            .try_cast::<TextEdit>()
            .is_ok_and(|it| it.is_editable()),
    })
}

struct Reader {
    typing: bool,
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

    /// Whether the player holds a key of `action` to write with it.
    fn is_typed(&self, action: &StringName) -> bool {
        let is_held = |key: Gd<InputEventKey>| {
            self.input
                .is_physical_key_pressed(key.get_physical_keycode())
                || self.input.is_key_pressed(key.get_keycode())
                || self.input.is_key_label_pressed(key.get_key_label())
        };
        self.typing
            && (self.map.clone().action_get_events(action).iter_shared())
                .any(|event| event.try_cast().is_ok_and(is_held))
    }

    fn control(&self, action: &StringName, key: Key, gamepad: impl FnOnce() -> f32) -> f32 {
        let strength = if self.map.has_action(action) {
            self.input.get_action_strength(action) * f32::from(!self.is_typed(action))
        } else if !self.typing && self.input.is_physical_key_pressed(key) {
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
