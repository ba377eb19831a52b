//! Adding up how far the player moves the mouse, or drags a finger.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use glam::DVec2;
use godot::classes::control::MouseFilter;
use godot::classes::input::MouseMode;
use godot::classes::{
    Control, Input, InputEvent, InputEventMouseMotion, InputEventScreenDrag, InputEventScreenTouch,
    SubViewportContainer, TouchScreenButton, Window,
};
use godot::prelude::*;

use crate::engine::callback;
use crate::runtime::{Context, Service, observe};

/// A drag along the window's shorter side counts as so many pixels, however fine the screen is.
const SWIPE: f32 = 720.0;

/// All the travel so far, in the screen's pixels. A seat goes by how that has grown.
#[derive(Default)]
pub struct Mouse {
    travel: Cell<DVec2>,
    heard: Cell<Option<InstanceId>>,
    /// Where each finger is. On the web, a drag's own `relative` may be from another finger.
    fingers: RefCell<BTreeMap<i32, Vector2>>,
    /// The finger that aims: the last to have landed on no control.
    finger: Cell<Option<i32>>,
    /// A finger that has just landed, and the touch buttons that were up before it did.
    landing: Cell<Option<(i32, Vec<InstanceId>)>>,
}

impl Service for Mouse {}

impl Mouse {
    /// The travel so far, in the main window of the tree that `node` is in.
    ///
    /// It is heard from the window itself. A node's `_input` could be replaced by a script, and a
    /// `Control` that fills the screen keeps a captured mouse from `_unhandled_input`.
    pub fn travel(cx: &Context, node: &Node) -> DVec2 {
        let mouse = cx.service::<Self>();
        if let Some(mut window) = node.get_tree().get_root() {
            let id = window.instance_id();
            if mouse.heard.replace(Some(id)) != Some(id) {
                let hear = move |arguments: &[&Variant]| {
                    observe(|cx| cx.service::<Self>().hear(id, arguments));
                };
                window.connect("window_input", &callback(hear));
            }
        }
        mouse.travel.get()
    }

    /// The window tells of an event before any node has had it.
    fn hear(&self, window: InstanceId, arguments: &[&Variant]) -> Option<()> {
        let event = arguments.first()?.try_to::<Gd<InputEvent>>().ok()?;
        let window = Gd::<Window>::try_from_instance_id(window).ok()?;
        self.judge_landing();
        // Godot mimics a mouse with the first finger, or a finger with the mouse.
        if event.get_device() == InputEvent::DEVICE_ID_EMULATION {
            return None;
        }
        let step = godot::classes::match_class! { event,
            motion @ InputEventMouseMotion => self.mouse_step(&window, &motion),
            drag @ InputEventScreenDrag => self.finger_step(&window, &drag),
            touch @ InputEventScreenTouch => {
                self.note_touch(&window, &touch);
                None
            },
            _ => None,
        };
        let step = step.filter(|it| it.is_finite())?;
        (self.travel).update(|it| it + DVec2::new(step.x.into(), step.y.into()));
        Some(())
    }

    fn mouse_step(&self, window: &Window, motion: &InputEventMouseMotion) -> Option<Vector2> {
        let free = Input::singleton().get_mouse_mode() != MouseMode::CAPTURED;
        let on_menu = free && (window.gui_get_hovered_control()).is_some_and(|it| !is_view(&it));
        // A browser also reports each finger as the mouse.
        let is_finger = free && !self.fingers.borrow().is_empty();
        (!on_menu && !is_finger).then(|| motion.get_screen_relative())
    }

    fn finger_step(&self, window: &Window, drag: &InputEventScreenDrag) -> Option<Vector2> {
        let (finger, place) = (drag.get_index(), drag.get_position());
        let last = std::mem::replace(self.fingers.borrow_mut().get_mut(&finger)?, place);
        let size = window.get_size().to_vector2();
        (self.finger.get() == Some(finger)).then(|| (place - last) * SWIPE / size.x.min(size.y))
    }

    fn note_touch(&self, window: &Gd<Window>, touch: &InputEventScreenTouch) {
        let finger = touch.get_index();
        self.finger.update(|it| it.filter(|&it| it != finger));
        if !touch.is_pressed() {
            self.fingers.borrow_mut().remove(&finger);
            return;
        }
        let place = touch.get_position();
        self.fingers.borrow_mut().insert(finger, place);
        if !is_on_control(window, place) {
            let buttons = beneath::<TouchScreenButton>(window).map(|it| it.instance_id());
            let up = buttons.filter(|&it| !is_pressed(it)).collect();
            self.landing.set(Some((finger, up)));
        }
    }

    /// Only its state tells whether a touch button has taken a finger.
    fn judge_landing(&self) {
        if let Some((finger, buttons)) = self.landing.take()
            && !buttons.into_iter().any(is_pressed)
        {
            self.finger.set(Some(finger));
        }
    }
}

fn beneath<T: Inherits<Node>>(window: &Window) -> impl Iterator<Item = Gd<T>> {
    let class = T::class_id().to_gstring();
    let nodes = window
        .find_children_ex("*")
        .type_(&class)
        .owned(false)
        .done();
    (0..nodes.len()).filter_map(move |index| nodes.get(index)?.try_cast().ok())
}

/// Godot tells which `Control` is beneath the mouse, but not which is beneath a finger.
fn is_on_control(window: &Gd<Window>, place: Vector2) -> bool {
    let (screen, viewport) = (window.get_final_transform(), window.clone().upcast());
    beneath::<Control>(window).any(|it| {
        let bounds = Rect2::new(Vector2::ZERO, it.get_size());
        it.is_visible_in_tree()
            && it.get_mouse_filter_with_override() != MouseFilter::IGNORE
            && it.get_viewport().as_ref() == Some(&viewport)
            && !is_view(&it)
            && (screen * it.get_global_transform_with_canvas() * bounds).contains_point(place)
    })
}

/// Whether a `Control` shows a viewport, and so is no menu.
fn is_view(control: &Gd<Control>) -> bool {
    control.clone().try_cast::<SubViewportContainer>().is_ok()
}

fn is_pressed(button: InstanceId) -> bool {
    Gd::<TouchScreenButton>::try_from_instance_id(button).is_ok_and(|it| it.is_pressed())
}
