//! The HUD's theme items, and its look where the theme has none.

use godot::builtin::ColorChannelOrder;
use godot::classes::{Control, Font, StyleBox, StyleBoxEmpty, StyleBoxFlat, Theme};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Declares each colour's theme item, field and default at once.
macro_rules! palette {
    ($($name:ident = $default:literal,)*) => {
        pastey::paste! {
            /// The colours, each named as its theme item is without `_color`.
            #[derive(Clone, Copy)]
            pub struct Palette {
                $(pub $name: Color,)*
            }

            impl Palette {
                const ITEMS: &[&str] = &[$(stringify!([<$name _color>])),*];

                fn of(node: &Gd<Control>) -> Self {
                    Self {
                        $($name: color(node, stringify!([<$name _color>]), $default),)*
                    }
                }
            }
        }
    };
}

palette! {
    font = 0xf0f4faff,
    caption = 0xa3b1c4ff,
    message = 0xffc857ff,
    track = 0xffffff24,
    throttle = 0xff9a3cff,
    fuel = 0xf2d65cff,
    shield = 0x4fc3ffff,
    boost = 0xc08bffff,
    ammo = 0xe8d9b0ff,
    heat = 0xff9a3cff,
    power = 0xc9d4e3ff,
    healthy = 0x45d6a0ff,
    damaged = 0xffc83dff,
    critical = 0xff4545ff,
    destroyed = 0x3c4454ff,
    outline = 0x0b111cff,
}

fn color(node: &Gd<Control>, item: &str, default: u32) -> Color {
    match node.has_theme_color(item) {
        true => node.get_theme_color(item),
        false => Color::from_u32_rgba(default, ColorChannelOrder::RGBA),
    }
}

impl Palette {
    /// The colour for a share of health.
    pub fn health(&self, share: f64) -> Color {
        match share {
            ..=0.0 => self.destroyed,
            ..0.5 => self.critical.lerp(self.damaged, 2.0 * share),
            _ => self.damaged.lerp(self.healthy, 2.0 * share - 1.0),
        }
    }
}

/// A HUD's look.
pub struct Style {
    pub palette: Palette,
    /// The font's size, in pixels. Every other length is a multiple of it.
    pub em: f32,
    /// For the controls that the HUD is made of.
    pub theme: Gd<Theme>,
}

impl Style {
    /// Looks the items up in `node`'s overrides and themes.
    pub fn of(node: &Gd<Control>) -> Self {
        let palette = Palette::of(node);
        let font_size = node.get_theme_font_size("font_size");
        let em = font_size as f32;
        let pixels = |ems: f32| (ems * em).round() as i32;
        let panel = node
            .has_theme_stylebox("panel")
            .then(|| node.get_theme_stylebox("panel"));
        let panel = panel.flatten().unwrap_or_else(|| {
            let mut panel = rounded(Color::from_rgba8(14, 21, 34, 204), pixels(0.55));
            panel.set_content_margin_all(pixels(0.8) as f32);
            panel
        });

        let mut theme = Theme::new_gd();
        theme.set_stylebox("panel", "PanelContainer", &panel);
        theme.set_stylebox("panel", "Panel", &rounded(Color::WHITE, pixels(0.15)));
        theme.set_stylebox("normal", "Label", &StyleBoxEmpty::new_gd());
        theme.set_font("font", "Label", node.get_theme_font("font").as_ref());
        theme.set_font_size("font_size", "Label", font_size);
        // Each label takes its colour from its `self_modulate`.
        theme.set_color("font_color", "Label", Color::WHITE);
        theme.set_constant("line_spacing", "Label", 0);
        theme.set_constant("h_separation", "GridContainer", pixels(0.6));
        theme.set_constant("v_separation", "GridContainer", 0);
        theme.set_constant("separation", "HBoxContainer", pixels(1.0));
        theme.set_constant("separation", "VBoxContainer", pixels(0.3));
        Self { palette, em, theme }
    }
}

fn rounded(color: Color, radius: i32) -> Gd<StyleBox> {
    let mut flat = StyleBoxFlat::new_gd();
    flat.set_bg_color(color);
    flat.set_corner_radius_all(radius);
    flat.upcast()
}

/// The Theme Overrides group. `Control` reads and writes such properties, but lists them only for
/// the engine's own classes.
pub fn overrides(node: &Gd<Control>) -> Vec<PropertyInfo> {
    let entry = |info: PropertyInfo, is_set: bool| {
        let mut usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE;
        if is_set {
            usage |= PropertyUsageFlags::STORAGE | PropertyUsageFlags::CHECKED;
        }
        PropertyInfo { usage, ..info }
    };
    let mut list = vec![PropertyInfo::new_group(
        "Theme Overrides",
        "theme_override_",
    )];
    list.extend(Palette::ITEMS.iter().map(|&item| {
        let info = PropertyInfo::new_export::<Color>(&format!("theme_override_colors/{item}"));
        entry(info, node.has_theme_color_override(item))
    }));
    list.extend([
        entry(
            PropertyInfo::new_export::<Option<Gd<Font>>>("theme_override_fonts/font"),
            node.has_theme_font_override("font"),
        ),
        entry(
            PropertyInfo::new_export::<i32>("theme_override_font_sizes/font_size"),
            node.has_theme_font_size_override("font_size"),
        ),
        entry(
            PropertyInfo::new_export::<Option<Gd<StyleBox>>>("theme_override_styles/panel"),
            node.has_theme_stylebox_override("panel"),
        ),
    ]);
    list
}
