//! Adding up how far the player moves the mouse.

use std::cell::Cell;

use glam::DVec2;
use godot::classes::input::MouseMode;
use godot::classes::{Input, InputEventMouseMotion, SubViewportContainer, Window};
use godot::prelude::*;

use crate::runtime::{Context, Service, observe};

/// All the travel so far, in the screen's pixels. A seat goes by how that has grown.
#[derive(Default)]
pub struct Mouse {
    travel: Cell<DVec2>,
    heard: Cell<Option<InstanceId>>,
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
                let hear = move |arguments: &[&Variant]| _ = Self::hear(id, arguments);
                window.connect("window_input", &Callable::from_sync_fn("Pintle", hear));
            }
        }
        mouse.travel.get()
    }

    fn hear(window: InstanceId, arguments: &[&Variant]) -> Option<()> {
        let event = arguments
            .first()?
            .try_to::<Gd<InputEventMouseMotion>>()
            .ok()?;
        let window = Gd::<Window>::try_from_instance_id(window).ok()?;
        let on_menu = (window.gui_get_hovered_control())
            .is_some_and(|it| it.try_cast::<SubViewportContainer>().is_err());
        let free = Input::singleton().get_mouse_mode() != MouseMode::CAPTURED;
        let step =
            Some(event.get_screen_relative()).filter(|it| it.is_finite() && !(free && on_menu))?;
        observe(|cx| {
            let mouse = cx.service::<Self>();
            mouse
                .travel
                .set(mouse.travel.get() + DVec2::new(step.x.into(), step.y.into()));
        });
        Some(())
    }
}
