//! The controls of one gauge: a caption, a bar and a figure.

use godot::builtin::Side;
use godot::classes::control::SizeFlags;
use godot::classes::{GridContainer, HBoxContainer, Label, Panel, VBoxContainer};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::style::{Palette, Style};
use super::view::add;

/// In ems.
const BAR_SIZE: Vector2 = Vector2::new(4.5, 0.5);

/// A figure, and the bar's length and colour if there is one.
pub type Face = (String, Option<(f64, Color)>);

pub struct Dial {
    caption: Gd<Label>,
    track: Gd<Panel>,
    fill: Gd<Panel>,
    figure: Gd<Label>,
    /// In ems. It holds the usual figures, so that the panel keeps its width as they change.
    figure_width: f32,
    /// What it shows, so that an unchanged gauge costs no call to the engine.
    face: Option<Face>,
}

impl Dial {
    /// Three cells of a grid.
    pub fn row(grid: &Gd<GridContainer>, name: &str) -> Self {
        let grid = grid.clone().upcast();
        Self::new(&grid, &grid, name, 4.2)
    }

    /// The words above the bar.
    pub fn column(strip: &Gd<HBoxContainer>, name: &str) -> Self {
        let mut column: Gd<VBoxContainer> = add(strip, &format!("{name} column"));
        column.set_h_size_flags(SizeFlags::EXPAND_FILL);
        column.add_theme_constant_override("separation", 0);
        let mut words: Gd<HBoxContainer> = add(&column, "Words");
        words.add_theme_constant_override("separation", 0);
        let mut dial = Self::new(&words.upcast(), &column.upcast(), name, 2.9);
        dial.caption.set_h_size_flags(SizeFlags::EXPAND_FILL);
        dial
    }

    fn new(words: &Gd<Node>, bars: &Gd<Node>, name: &str, figure_width: f32) -> Self {
        let mut caption: Gd<Label> = add(words, &format!("{name} caption"));
        caption.set_text(name);
        let mut track: Gd<Panel> = add(bars, &format!("{name} bar"));
        track.set_h_size_flags(SizeFlags::EXPAND_FILL);
        track.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let mut fill: Gd<Panel> = add(&track, "Fill");
        fill.set_anchor_and_offset(Side::BOTTOM, 1.0, 0.0);
        let mut figure: Gd<Label> = add(words, &format!("{name} figure"));
        figure.set_horizontal_alignment(HorizontalAlignment::RIGHT);
        let mut dial = Self {
            caption,
            track,
            fill,
            figure,
            figure_width,
            face: None,
        };
        dial.set_visible(false);
        dial
    }

    pub fn restyle(&mut self, style: &Style) {
        self.show(None, &style.palette);
        self.caption.set_self_modulate(style.palette.caption);
        self.track
            .set_custom_minimum_size((BAR_SIZE * style.em).round());
        self.figure.set_self_modulate(style.palette.font);
        self.figure
            .set_custom_minimum_size(Vector2::new(self.figure_width * style.em, 0.0));
    }

    /// With no face it is hidden.
    pub fn show(&mut self, face: Option<Face>, palette: &Palette) {
        if self.face == face {
            return;
        }
        self.set_visible(face.is_some());
        if let Some((figure, bar)) = &face {
            // A row with no bar still needs something in that cell of the grid.
            let clear = Color::TRANSPARENT_WHITE;
            let (share, color) = bar.unwrap_or((0.0, clear));
            self.figure.set_text(figure);
            self.track
                .set_self_modulate(bar.map_or(clear, |_| palette.track));
            self.fill.set_self_modulate(color);
            self.fill
                .set_anchor_and_offset(Side::RIGHT, share as f32, 0.0);
        }
        self.face = face;
    }

    fn set_visible(&mut self, visible: bool) {
        self.caption.set_visible(visible);
        self.track.set_visible(visible);
        self.figure.set_visible(visible);
    }
}
