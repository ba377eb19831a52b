//! From keys, sticks and input actions to a pilot's command.

use godot::classes::{
    Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputMap,
    LineEdit, TextEdit, Viewport,
};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use pintle_core::devices::seat::{Actions, Command};

/// The share of a stick's travel that counts as centred, as for Godot's own actions.
const DEAD_ZONE: f32 = 0.2;

/// A gamepad's part in a control.
#[derive(Clone, Copy)]
enum Pad {
    /// One half of it.
    Axis(JoyAxis, f32),
    Button(JoyButton),
}

/// An input action, and what stands in for it while the project has none of that name.
struct Control {
    action: StringName,
    key: Key,
    pad: Pad,
}

/// A seat's controls. Those of an axis are a pair, the positive one first.
pub struct Bindings([Control; 16]);

impl Bindings {
    pub fn of(actions: &Actions) -> Self {
        use Pad::*;
        let controls = [
            (&actions.up, Key::SPACE, Axis(JoyAxis::TRIGGER_RIGHT, 1.0)),
            (&actions.down, Key::V, Axis(JoyAxis::TRIGGER_LEFT, 1.0)),
            (&actions.forward, Key::W, Axis(JoyAxis::LEFT_Y, -1.0)),
            (&actions.back, Key::S, Axis(JoyAxis::LEFT_Y, 1.0)),
            (&actions.right, Key::D, Axis(JoyAxis::LEFT_X, 1.0)),
            (&actions.left, Key::A, Axis(JoyAxis::LEFT_X, -1.0)),
            (
                &actions.strafe_right,
                Key::E,
                Button(JoyButton::RIGHT_SHOULDER),
            ),
            (
                &actions.strafe_left,
                Key::Q,
                Button(JoyButton::LEFT_SHOULDER),
            ),
            (&actions.pitch_up, Key::UP, Axis(JoyAxis::RIGHT_Y, 1.0)),
            (&actions.pitch_down, Key::DOWN, Axis(JoyAxis::RIGHT_Y, -1.0)),
            (&actions.roll_right, Key::RIGHT, Axis(JoyAxis::RIGHT_X, 1.0)),
            (&actions.roll_left, Key::LEFT, Axis(JoyAxis::RIGHT_X, -1.0)),
            (&actions.brake, Key::B, Button(JoyButton::X)),
            (&actions.boost, Key::SHIFT, Button(JoyButton::LEFT_STICK)),
            (&actions.fire, Key::F, Button(JoyButton::A)),
            (&actions.stage, Key::G, Button(JoyButton::Y)),
        ];
        Self(controls.map(|(action, key, pad)| Control {
            action: action.into(),
            key,
            pad,
        }))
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
        let [axes @ .., brake, boost, fire, stage] = &self.0;
        let pairs = axes.as_chunks().0.iter().take(if six_axes { 6 } else { 4 });
        let mut axes = pairs.map(|[more, less]| reader.strength(more) - reader.strength(less));
        let [climb, forward, right, strafe, pitch, roll] =
            std::array::from_fn(|_| axes.next().unwrap_or(0.0));
        Command {
            climb,
            forward,
            right,
            strafe,
            pitch,
            roll,
            brake: reader.strength(brake),
            boost: reader.strength(boost) > 0.0,
            fire: reader.strength(fire) > 0.0,
            stage: reader.strength(stage) > 0.0,
            ..Command::default()
        }
    }

    /// What stands in for `action`, with `device` as the gamepad.
    pub fn default_events(&self, action: &StringName, device: i64) -> Array<Gd<InputEvent>> {
        let controls = self.0.iter().filter(|it| it.action == *action);
        let events = controls.flat_map(|control| {
            let mut key = InputEventKey::new_gd();
            key.set_physical_keycode(control.key);
            [
                Some(key.upcast()),
                (device >= 0).then(|| control.pad.event(device as i32)),
            ]
        });
        events.flatten().collect()
    }
}

impl Pad {
    fn event(self, device: i32) -> Gd<InputEvent> {
        let mut event: Gd<InputEvent> = match self {
            Self::Axis(axis, half) => {
                let mut motion = InputEventJoypadMotion::new_gd();
                motion.set_axis(axis);
                motion.set_axis_value(half);
                motion.upcast()
            }
            Self::Button(button) => {
                let mut press = InputEventJoypadButton::new_gd();
                press.set_button_index(button);
                press.upcast()
            }
        };
        event.set_device(device);
        event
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

    /// From 0 to 1: the action if the project defines it, else the key or the gamepad.
    fn strength(&self, Control { action, key, pad }: &Control) -> f32 {
        let strength = if self.map.has_action(action) {
            self.input.get_action_strength(action) * f32::from(!self.is_typed(action))
        } else if !self.typing && self.input.is_physical_key_pressed(*key) {
            1.0
        } else if self.device >= 0 {
            match *pad {
                Pad::Axis(axis, half) => {
                    (self.input.get_joy_axis(self.device, axis) * half - DEAD_ZONE)
                        / (1.0 - DEAD_ZONE)
                }
                Pad::Button(it) => self.input.is_joy_button_pressed(self.device, it).into(),
            }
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
