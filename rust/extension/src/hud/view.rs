//! The controls that a HUD is made of.

use std::rc::Rc;

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::{Control, HBoxContainer, Label, PanelContainer, VBoxContainer};
use godot::obj::NewAlloc;
use godot::prelude::*;

use super::figures::Figures;
use super::gauges::Gauges;
use super::messages;
use super::schematic::Schematic;
use super::style::Style;
use crate::runtime::{Context, Rig};

/// The least width of a message, in ems.
const MESSAGE_WIDTH: f32 = 13.0;
/// A longer message is cut short.
const MESSAGE_LINES: i32 = 3;

/// A panel with the messages on top, then the schematic beside the gauges, and the power beneath.
pub struct View {
    panel: Gd<PanelContainer>,
    messages: [Gd<Label>; messages::MOST],
    instruments: Gd<HBoxContainer>,
    schematic: Schematic,
    gauges: Gauges,
    style: Option<Style>,
}

impl View {
    pub fn new() -> Self {
        let mut panel = PanelContainer::new_alloc();
        panel.set_name("Panel");
        panel.set_mouse_filter(MouseFilter::IGNORE);
        panel.set_anchors_preset(LayoutPreset::FULL_RECT);
        panel.hide();
        let column: Gd<VBoxContainer> = add(&panel, "Column");
        let messages = std::array::from_fn(|index| {
            let mut label: Gd<Label> = add(&column, &format!("Message{index}"));
            label.set_autowrap_mode(AutowrapMode::WORD_SMART);
            label.set_max_lines_visible(MESSAGE_LINES);
            label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
            label
        });
        let instruments: Gd<HBoxContainer> = add(&column, "Instruments");
        Self {
            schematic: Schematic::new(add(&instruments, "Schematic")),
            gauges: Gauges::new(add(&instruments, "Gauges"), add(&column, "Power")),
            panel,
            messages,
            instruments,
            style: None,
        }
    }

    pub fn panel(&self) -> Gd<Control> {
        self.panel.clone().upcast()
    }

    /// False once a game has freed the HUD's internal children.
    pub fn exists(&self) -> bool {
        self.panel.is_instance_valid()
    }

    /// The least size that holds it, in pixels.
    pub fn size(&self) -> Vector2 {
        match self.exists() && self.panel.is_visible() {
            true => self.panel.get_combined_minimum_size(),
            false => Vector2::ZERO,
        }
    }

    pub fn restyle(&mut self, style: Style) {
        self.panel.set_theme(&style.theme);
        for label in &mut self.messages {
            label.set_custom_minimum_size(Vector2::new(MESSAGE_WIDTH * style.em, 0.0));
        }
        self.gauges.restyle(&style);
        self.schematic.forget();
        self.style = Some(style);
    }

    /// Shows the figures that are among the flags `shown`, the parts of `rig`, and `lines` with
    /// their opacity. With nothing to show, the panel goes too.
    pub fn show(
        &mut self,
        cx: &Context,
        figures: &Figures,
        shown: i64,
        rig: Option<&Rc<Rig>>,
        lines: &[(GString, f32)],
    ) {
        let Some(style) = &self.style else {
            return;
        };
        for (index, label) in self.messages.iter_mut().enumerate() {
            label.set_visible(index < lines.len());
            if let Some((text, opacity)) = lines.get(index) {
                let color = style.palette.message;
                label.set_text(text);
                label.set_self_modulate(color.with_alpha(color.a * opacity));
            }
        }
        let has_gauges = self.gauges.show(figures, shown, &style.palette);
        let has_schematic = self.schematic.show(cx, rig, style);
        self.instruments
            .set_visible(self.gauges.has_rows() || has_schematic);
        self.panel
            .set_visible(has_gauges || has_schematic || !lines.is_empty());
    }
}

/// A new control beneath `parent` that lets the mouse through.
pub fn add<T>(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<T>
where
    T: NewAlloc + Inherits<Control>,
{
    let child = T::new_alloc();
    let mut control = child.clone().upcast::<Control>();
    control.set_name(name);
    control.set_mouse_filter(MouseFilter::IGNORE);
    parent.clone().upcast::<Node>().add_child(&control);
    child
}
