//! The rows of captions, bars and figures.

use godot::builtin::Side;
use godot::classes::control::SizeFlags;
use godot::classes::{GridContainer, Label, Panel};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::Item;
use super::readings::{Level, Readings};
use super::style::{Palette, Style};
use super::view::add;

/// In ems.
const BAR_SIZE: Vector2 = Vector2::new(5.5, 0.5);
/// In ems. It holds the usual figures, so that the panel keeps its width as they change.
const FIGURE_WIDTH: f32 = 4.6;
/// The share of the tank below which the fuel's bar warns.
const LOW_FUEL: f64 = 0.15;

/// A row's figure, and its bar's length and colour if it has one.
type Face = (String, Option<(f64, Color)>);
type Gauge = (&'static str, Item, fn(&Readings, &Palette) -> Option<Face>);

const GAUGES: [Gauge; 10] = [
    ("Speed", Item::Speed, |ship, _| {
        Some((format!("{} m/s", ship.speed?.round() as i64), None))
    }),
    ("Climb", Item::Climb, |ship, _| {
        Some((climb(ship.climb?), None))
    }),
    ("Throttle", Item::Throttle, |ship, palette| {
        let share = ship.throttle?;
        Some((
            format!("{:.0}%", 100.0 * share),
            Some((share, palette.throttle)),
        ))
    }),
    ("Fuel", Item::Fuel, |ship, palette| {
        let share = ship.fuel?;
        let color = if share < LOW_FUEL {
            palette.critical
        } else {
            palette.fuel
        };
        Some((format!("{}%", whole(100.0 * share)), Some((share, color))))
    }),
    ("Hull", Item::Hull, |ship, palette| {
        ship.hull
            .map(|hull| pool(hull, palette.health(hull.share())))
    }),
    ("Shield", Item::Shield, |ship, palette| {
        Some(pool(ship.shield?, palette.shield))
    }),
    ("Boost", Item::Boost, |ship, palette| {
        let color = if ship.boost_locked {
            palette.critical
        } else {
            palette.boost
        };
        Some(pool(ship.boost?, color))
    }),
    ("Engine power", Item::Power, |ship, palette| {
        Some(power(ship.power?.engines, palette))
    }),
    ("Shield power", Item::Power, |ship, palette| {
        Some(power(ship.power?.shields, palette))
    }),
    ("Weapon power", Item::Power, |ship, palette| {
        Some(power(ship.power?.weapons, palette))
    }),
];

fn climb(rate: f32) -> String {
    match rate.abs() {
        ..0.05 => "0.0 m/s".into(),
        ..9.95 => format!("{rate:+.1} m/s"),
        _ => format!("{rate:+.0} m/s"),
    }
}

fn pool(level: Level, color: Color) -> Face {
    (whole(level.left).to_string(), Some((level.share(), color)))
}

/// A system's factor is 3 when it has all the power.
fn power(factor: f64, palette: &Palette) -> Face {
    let bar = (factor / 3.0, palette.power);
    (format!("{:.0}%", 100.0 * factor), Some(bar))
}

/// Rounds, but only nothing reads 0.
fn whole(amount: f64) -> i64 {
    (amount.round() as i64).max((amount > 0.0).into())
}

struct Row {
    caption: Gd<Label>,
    track: Gd<Panel>,
    fill: Gd<Panel>,
    figure: Gd<Label>,
    /// What it shows, so that an unchanged row costs no call to the engine.
    face: Option<Face>,
}

impl Row {
    fn new(grid: &Gd<GridContainer>, name: &str) -> Self {
        let mut caption: Gd<Label> = add(grid, name);
        caption.set_text(name);
        let mut track: Gd<Panel> = add(grid, &format!("{name} bar"));
        track.set_h_size_flags(SizeFlags::EXPAND_FILL);
        track.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let mut fill: Gd<Panel> = add(&track, "Fill");
        fill.set_anchor_and_offset(Side::BOTTOM, 1.0, 0.0);
        let mut figure: Gd<Label> = add(grid, &format!("{name} figure"));
        figure.set_horizontal_alignment(HorizontalAlignment::RIGHT);
        let mut row = Self {
            caption,
            track,
            fill,
            figure,
            face: None,
        };
        row.set_visible(false);
        row
    }

    fn set_visible(&mut self, visible: bool) {
        self.caption.set_visible(visible);
        self.track.set_visible(visible);
        self.figure.set_visible(visible);
    }

    fn show(&mut self, face: Option<Face>, palette: &Palette) {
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
}

/// A row for every gauge, hidden while the ship lacks it.
pub struct Gauges {
    grid: Gd<GridContainer>,
    rows: [Row; GAUGES.len()],
}

impl Gauges {
    pub fn new(mut grid: Gd<GridContainer>) -> Self {
        grid.set_columns(3);
        grid.set_h_size_flags(SizeFlags::EXPAND_FILL);
        grid.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let rows = GAUGES.map(|(name, ..)| Row::new(&grid, name));
        Self { grid, rows }
    }

    pub fn restyle(&mut self, style: &Style) {
        for row in &mut self.rows {
            row.show(None, &style.palette);
            row.caption.set_self_modulate(style.palette.caption);
            row.track
                .set_custom_minimum_size((BAR_SIZE * style.em).round());
            row.figure.set_self_modulate(style.palette.font);
            row.figure
                .set_custom_minimum_size(Vector2::new(FIGURE_WIDTH * style.em, 0.0));
        }
    }

    /// Shows the readings that are among the flags `shown`, and returns whether there are any.
    pub fn show(&mut self, readings: &Readings, shown: i64, palette: &Palette) -> bool {
        for (row, (_, item, face)) in self.rows.iter_mut().zip(GAUGES) {
            let face = item.is_in(shown).then(|| face(readings, palette));
            row.show(face.flatten(), palette);
        }
        let any = self.rows.iter().any(|row| row.face.is_some());
        self.grid.set_visible(any);
        any
    }
}
