//! Text and tables in the editor's own colours.

use godot::classes::control::SizeFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{EditorInterface, GridContainer, Label, StyleBoxEmpty};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

pub fn grid(columns: i32) -> Gd<GridContainer> {
    let mut grid = GridContainer::new_alloc();
    grid.set_columns(columns);
    let gap = 8.0 * EditorInterface::singleton().get_editor_scale();
    grid.add_theme_constant_override("h_separation", gap as i32);
    grid
}

pub fn cell(text: &str, color: &str, is_figure: bool) -> Gd<Label> {
    let mut label = Label::new_alloc();
    write(&mut label, text, color);
    label.add_theme_stylebox_override("normal", &StyleBoxEmpty::new_gd());
    if is_figure {
        label.set_horizontal_alignment(HorizontalAlignment::RIGHT);
        label.set_h_size_flags(SizeFlags::EXPAND_FILL);
    }
    label
}

pub fn paragraph(name: &str) -> Gd<Label> {
    let mut label = Label::new_alloc();
    label.set_name(name);
    label.add_theme_stylebox_override("normal", &StyleBoxEmpty::new_gd());
    label.set_autowrap_mode(AutowrapMode::WORD_SMART);
    label
}

/// `color` names one of the editor theme's.
pub fn write(label: &mut Gd<Label>, text: &str, color: &str) {
    label.set_text(text);
    if let Some(theme) = EditorInterface::singleton().get_editor_theme() {
        label.add_theme_color_override("font_color", theme.get_color(color, "Editor"));
    }
}

/// To three figures or so.
pub fn rounded(value: f32) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}
