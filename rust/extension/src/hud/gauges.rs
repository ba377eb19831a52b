//! Which gauges there are, and how each puts its figure.

use godot::classes::control::SizeFlags;
use godot::classes::{GridContainer, HBoxContainer};
use godot::prelude::*;

use super::Item;
use super::arsenal::Magazine;
use super::dial::{Dial, Face};
use super::figures::{Figures, Level};
use super::style::{Palette, Style};

/// The share of the tank below which the fuel's bar warns.
const LOW_FUEL: f64 = 0.15;

/// A gauge's caption, its flag, and what it shows for a ship that has it.
type Gauge = (&'static str, Item, fn(&Figures, &Palette) -> Option<Face>);

const GAUGES: [Gauge; 18] = [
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
        Some(fuel(format!("{}%", whole(100.0 * share)), share, palette))
    }),
    ("Propellant", Item::Fuel, |ship, palette| {
        let level = ship.propellant?;
        Some(fuel(mass(level.left), level.share(), palette))
    }),
    ("Stages", Item::Fuel, |ship, _| {
        Some((ship.stages?.to_string(), None))
    }),
    ("Stage Δv", Item::Fuel, |ship, _| {
        Some((format!("{} m/s", whole(ship.stage_delta_v?)), None))
    }),
    ("Δv", Item::Fuel, |ship, _| {
        Some((format!("{} m/s", whole(ship.delta_v?)), None))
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
    ("Ammo", Item::Ammo, |ship, palette| {
        Some(magazine(ship.arsenal.ammo?, palette))
    }),
    ("Missiles", Item::Ammo, |ship, palette| {
        Some(magazine(ship.arsenal.missiles?, palette))
    }),
    ("Ordnance", Item::Ammo, |ship, palette| {
        Some(magazine(ship.arsenal.ordnance?, palette))
    }),
    ("Heat", Item::Heat, |ship, palette| {
        let (overheated, share) = ship.arsenal.heat?;
        let color = if overheated {
            palette.critical
        } else {
            palette.heat
        };
        Some((format!("{:.0}%", 100.0 * share), Some((share, color))))
    }),
    ("Engines", Item::Power, |ship, palette| {
        Some(power(ship.power?.engines, palette))
    }),
    ("Shields", Item::Power, |ship, palette| {
        Some(power(ship.power?.shields, palette))
    }),
    ("Weapons", Item::Power, |ship, palette| {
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

fn fuel(figure: String, share: f64, palette: &Palette) -> Face {
    let color = if share < LOW_FUEL {
        palette.critical
    } else {
        palette.fuel
    };
    (figure, Some((share, color)))
}

fn magazine(magazine: Magazine, palette: &Palette) -> Face {
    let (figure, bar) = pool(magazine.rounds, palette.ammo);
    let refill = magazine.reloading.map(|share| (share, palette.critical));
    (figure, refill.or(bar))
}

fn mass(kilograms: f64) -> String {
    match kilograms {
        ..9999.5 => format!("{} kg", whole(kilograms)),
        ..999_950.0 => format!("{:.1} t", kilograms / 1000.0),
        _ => format!("{:.0} t", kilograms / 1000.0),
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

/// Every gauge, hidden while the ship lacks it.
pub struct Gauges {
    grid: Gd<GridContainer>,
    strip: Gd<HBoxContainer>,
    /// In the order of [`GAUGES`].
    dials: [Dial; GAUGES.len()],
}

impl Gauges {
    /// The power's gauges stand side by side in `strip`, and the others are rows of `grid`.
    pub fn new(mut grid: Gd<GridContainer>, strip: Gd<HBoxContainer>) -> Self {
        grid.set_columns(3);
        grid.set_h_size_flags(SizeFlags::EXPAND_FILL);
        grid.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        let dials = GAUGES.map(|(name, item, _)| match item {
            Item::Power => Dial::column(&strip, name),
            _ => Dial::row(&grid, name),
        });
        Self { grid, strip, dials }
    }

    pub fn restyle(&mut self, style: &Style) {
        self.dials.iter_mut().for_each(|dial| dial.restyle(style));
    }

    /// Shows the figures that are among the flags `shown`, and returns whether there are any.
    pub fn show(&mut self, figures: &Figures, shown: i64, palette: &Palette) -> bool {
        let (mut has_rows, mut has_power) = (false, false);
        for (dial, (_, item, face)) in self.dials.iter_mut().zip(GAUGES) {
            let face = face(figures, palette).filter(|_| item.is_in(shown));
            match item {
                Item::Power => has_power |= face.is_some(),
                _ => has_rows |= face.is_some(),
            }
            dial.show(face, palette);
        }
        self.grid.set_visible(has_rows);
        self.strip.set_visible(has_power);
        has_rows || has_power
    }

    /// Whether the grid shows anything.
    pub fn has_rows(&self) -> bool {
        self.grid.is_visible()
    }
}
