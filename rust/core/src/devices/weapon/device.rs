//! The weapon as part of a ship.

use super::settings::SLOWEST_SHOT;
use super::{Bore, Quarry, WeaponSettings, WeaponState};
use crate::devices::seat::Command;
use crate::devices::turret::Turret;
use crate::formats::save::Projectile;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Id, Ship, Switches};

/// What a weapon launches in place of shots. The host knows that from its scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launcher {
    /// It has no autopilot, as a mine or a shell has not.
    Unguided,
    /// A missile.
    Guided,
    /// Its root is no rigid body, so the weapon does not fire.
    Unfit,
}

record! {
    /// A ShipWeapon.
    pub struct Weapon {
        /// The name by which [member ModularShip.resistances] and [member ShipPart.resistances]
        /// know this weapon's damage, such as `&"laser"`.
        damage_type: String = String::new(), SETTING.group("Impact").templated();
        /// The projectiles that other peers are to show, as the host names them.
        aloft: String = String::new(), STATE.saved(Saved::Never);
        /// Those that it has out, as of the last save. The host reads and writes this.
        projectiles: Vec<Projectile> = Vec::new(), STATE.sent(false).sparse();
    }
    includes {
        switches: Switches,
        state: WeaponState,
        settings: WeaponSettings,
    }
    derived {
        /// The turret that it is beneath.
        turret: Option<Id> = None,
        /// That turret works its trigger. Otherwise the seat and scripts do.
        automatic: bool = false,
        /// The team that its turret wants left unharmed.
        spared_team: Option<i64> = None,
        /// Its turret's target.
        quarry: Option<Quarry> = None,
        /// An autopilot holds its trigger for this step, whatever the seat does.
        commanded: bool = false,
        /// Which way it points on its turret.
        bore: Bore = Bore::default(),
        /// It has a projectile scene.
        launcher: Option<Launcher> = None,
        /// What its missiles have been told to go for.
        target: Option<Id> = None,
        /// One of them is on its way to a target. The host sets this.
        homing: bool = false,
        /// Once an authority has told of it: how many of that one's shots it has yet to show.
        owed: Option<u32> = None,
        /// Whether it was reloading and whether it was overheated, as its signals last had it.
        announced: (bool, bool) = (false, false),
    }
}

impl Device for Weapon {
    const CLASS: &str = "ShipWeapon";
    type Shared = ();

    fn switches(&self) -> Switches {
        self.switches
    }

    fn constrain(&mut self) {
        let speed = &mut self.settings.projectile_speed;
        if *speed > 0.0 {
            *speed = speed.max(SLOWEST_SHOT);
        }
    }

    fn ignores(&self, name: &str) -> bool {
        match name {
            "launch_speed" | "projectile_lifetime" | "target" => self.launcher.is_none(),
            "projectile_speed" | "shot_color" | "shot_size" => self.launcher.is_some(),
            _ => false,
        }
    }

    fn changed(this: &mut Fitted<Self>, _: &str, events: &mut Vec<Event>) {
        this.announce(events);
    }

    /// A trigger that the seat was holding is let go.
    fn affects(ship: &mut Ship, id: Id, name: &str, _: &mut Vec<Event>) {
        if name == "seat_fires"
            && let Some(this) = ship.get_mut::<Self>(id).filter(|it| !it.automatic)
        {
            this.state.firing &= this.settings.seat_fires;
        }
    }

    fn loaded(&mut self) {
        self.announced = self.holdups();
    }

    fn obey(&mut self, command: &Command) {
        if !self.automatic && self.settings.seat_fires {
            self.state.firing = command.fire;
        }
    }

    fn joined(ship: &mut Ship, id: Id) {
        let above = (ship.holders(id)).find(|&holder| ship.get::<Turret>(holder).is_some());
        let mut automatic = false;
        if let Some(turret) = above.and_then(|above| ship.get_mut::<Turret>(above)) {
            turret.weapons.push(id);
            automatic = turret.auto_fire;
        }
        if let Some(weapon) = ship.get_mut::<Self>(id) {
            (weapon.turret, weapon.automatic, weapon.bore) = (above, automatic, Bore::default());
        }
    }

    fn left(this: &mut Fitted<Self>, ship: &mut Ship) {
        if let Some(turret) = this.turret.take().and_then(|it| ship.get_mut::<Turret>(it)) {
            // A ship leaves the tree last child first.
            if let Some(index) = turret.weapons.iter().rposition(|&it| it == this.fitting.id) {
                turret.weapons.remove(index);
            }
            this.hold_fire();
        }
    }

    /// A replica fires just the shots that its authority has, so that each strays the same way.
    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, quietly: bool) -> bool {
        let shown = !quietly && this.runs();
        this.owed.get_or_insert(0);
        match (name, value) {
            ("shots", &Value::Integer(shots)) => {
                let missed = (shots as u32).wrapping_sub(this.state.shots).cast_signed();
                // More than a second's worth is no longer news.
                let most = (1.0 + this.settings.fire_rate) as i32 * i32::from(shown);
                let owed = missed.clamp(0, most).cast_unsigned();
                (this.state.shots, this.owed) = ((shots as u32).wrapping_sub(owed), Some(owed));
                return true;
            }
            ("reload_left", _) if quietly => this.announced.0 = value.number() > Some(0.0),
            ("overheated", &Value::Switch(on)) if quietly => this.announced.1 = on,
            _ => {}
        }
        false
    }
}

impl Fitted<Weapon> {
    /// Adds the signals that its supply calls for.
    pub(super) fn announce(&mut self, events: &mut Vec<Event>) {
        let (reloading, overheated) = self.holdups();
        let was = std::mem::replace(&mut self.announced, (reloading, overheated));
        if was.0 && !reloading {
            self.fitting.signal(events, "reloaded", Argument::None);
        }
        if !was.1 && overheated {
            self.fitting.signal(events, "overheated", Argument::None);
        }
    }
}

impl Weapon {
    /// The rounds in its magazine. An unlimited one reads 0.
    pub fn ammo(&self) -> i64 {
        self.state.supply.ammo(&self.settings.supply)
    }

    /// Whether it has to cool right down before it fires again.
    pub fn is_overheated(&self) -> bool {
        self.state.supply.is_overheated(&self.settings.supply)
    }

    /// How far the filling of its magazine has come, from 0 to 1. It is 1 while there is none.
    pub fn reload_progress(&self) -> f64 {
        let left = self.state.supply.reload_left;
        1.0 - left
            / self
                .settings
                .supply
                .reload_time
                .max(left)
                .max(f64::MIN_POSITIVE)
    }

    /// The seconds until a held trigger would fire, at its own rate. That may be never.
    pub fn wait(&self) -> f64 {
        let (mut supply, rate) = (self.state.supply, f64::from(self.rate(1.0)));
        supply.settle(&self.settings.supply);
        match rate > 0.0 {
            true => (self.state.reload / rate).max(supply.wait(&self.settings.supply)),
            false => f64::INFINITY,
        }
    }

    /// Whether it is of use to a turret or an autopilot, now or later. A mine is not.
    pub(crate) fn is_armed(&self) -> bool {
        let is_dropped =
            self.launcher == Some(Launcher::Unguided) && self.settings.launch_speed == 0.0;
        self.wait().is_finite() && !is_dropped
    }

    /// The speed to lead a target for, in m/s. At 0 it is pointed straight at it, as a beam is, and
    /// a missile.
    pub fn lead_speed(&self) -> f32 {
        match self.launcher {
            None => self.settings.projectile_speed,
            Some(Launcher::Guided | Launcher::Unfit) => 0.0,
            Some(Launcher::Unguided) => self.settings.launch_speed.max(SLOWEST_SHOT),
        }
    }

    /// Its settings, with that for the speed of its shots.
    pub(crate) fn as_aimed(&self) -> WeaponSettings {
        WeaponSettings {
            projectile_speed: self.lead_speed(),
            ..self.settings
        }
    }

    /// Whether a pilot's peer has to keep its count, its ammunition and its heat true.
    pub(crate) fn is_foreseen(&self) -> bool {
        let (settings, supply) = (&self.settings, &self.settings.supply);
        let counts = settings.spread > 0.0 || supply.max_ammo > 0 || supply.heat_per_shot > 0.0;
        counts && !self.automatic
    }

    /// Its firings in a second, at this factor on its rate.
    pub(super) fn rate(&self, power: f32) -> f32 {
        self.settings.fire_rate * power * f32::from(self.launcher != Some(Launcher::Unfit))
    }

    fn holdups(&self) -> (bool, bool) {
        (
            self.state.supply.is_reloading(),
            self.state.supply.overheated,
        )
    }

    /// Follows its turret letting go of the trigger.
    pub(crate) fn hold_fire(&mut self) {
        self.state.firing &= !self.automatic;
        (self.spared_team, self.quarry) = (None, None);
    }

    /// The seconds into a step at which a held trigger would fire, at this factor on its rate.
    pub(crate) fn delay(&self, power: f32, dt: f32) -> Option<f32> {
        self.delay_from(self.state, power, dt)
    }

    /// The same for the step after this one.
    pub(crate) fn next_delay(&self, power: f32, dt: f32) -> Option<f32> {
        let (mut next, rate) = (self.state, self.rate(power));
        next.advance(&self.settings.supply, rate, dt, |_, _| {});
        self.delay_from(next, power, dt)
    }

    fn delay_from(&self, state: WeaponState, power: f32, dt: f32) -> Option<f32> {
        let delay = state.delay(&self.settings.supply, self.rate(power), dt)?;
        Some(delay * f32::from(self.launcher.is_none() && self.settings.projectile_speed > 0.0))
    }
}
