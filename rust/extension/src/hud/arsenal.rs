//! What a ship's weapons have left.

use pintle_core::devices::weapon::{Launcher, Weapon};
use pintle_core::ship::{Fitted, Ship};

use super::figures::Level;

/// The figures of a ship's weapons. `None` is something that it lacks.
#[derive(Default)]
pub struct Arsenal {
    pub ammo: Option<Magazine>,
    pub missiles: Option<Magazine>,
    /// Mines, bombs and shells.
    pub ordnance: Option<Magazine>,
    /// Of the hottest weapon: whether it is overheated, and its heat.
    pub heat: Option<(bool, f64)>,
}

/// The magazines of one kind, taken as one.
#[derive(Clone, Copy)]
pub struct Magazine {
    pub rounds: Level,
    /// How far the first to be full again has come, while none can fire.
    pub reloading: Option<f64>,
}

impl Arsenal {
    pub fn of(ship: &Ship) -> Self {
        let magazine = |kind| {
            let has_one = |it: &Weapon| it.launcher == kind && it.settings.supply.max_ammo > 0;
            Magazine::of(counted(ship, has_one))
        };
        let heats = counted(ship, |it| it.settings.supply.heat_per_shot > 0.0).map(|it| {
            match it.fitting.wrecked {
                true => (false, 0.0),
                false => (it.is_overheated(), it.state.supply.heat),
            }
        });
        Self {
            ammo: magazine(None),
            missiles: magazine(Some(Launcher::Guided)),
            ordnance: magazine(Some(Launcher::Unguided)),
            heat: heats.reduce(|a, b| if b > a { b } else { a }),
        }
    }
}

impl Magazine {
    /// A weapon that is wrecked counts as empty, so the bar drops.
    fn of<'a>(weapons: impl Iterator<Item = &'a Fitted<Weapon>>) -> Option<Self> {
        let (mut rounds, mut ready, mut progress) = (
            Level {
                left: 0.0,
                max: 0.0,
            },
            false,
            None,
        );
        for weapon in weapons {
            rounds.max += weapon.settings.supply.max_ammo as f64;
            if weapon.fitting.wrecked {
                continue;
            }
            rounds.left += weapon.ammo() as f64;
            match weapon.state.supply.is_reloading() {
                true => progress = Some(weapon.reload_progress().max(progress.unwrap_or(0.0))),
                false => ready |= weapon.ammo() > 0,
            }
        }
        let reloading = progress.filter(|_| !ready);
        (rounds.max > 0.0).then_some(Self { rounds, reloading })
    }
}

/// The weapons that `has` is true of. Those that a turret fires count only if there is no other.
fn counted(
    ship: &Ship,
    has: impl Fn(&Weapon) -> bool + Copy,
) -> impl Iterator<Item = &Fitted<Weapon>> {
    let all = move || (ship.rack::<Weapon>().all().iter()).filter(move |it| has(it));
    let automatic = all().all(|it| it.automatic);
    all().filter(move |it| it.automatic == automatic)
}
