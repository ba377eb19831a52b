//! Ammunition and heat: what a shot uses up, and how that comes back.

use crate::property::*;

/// Less heat, or fewer seconds, than this is the rounding of earlier steps.
const CRUMB: f64 = 1e-7;

/// The largest magazine.
const MOST_ROUNDS: f64 = 1e9;

/// Stands for a magazine that is full, whatever its size.
const FULL: i64 = -1;

record! {
    /// The size of a magazine, and how a barrel heats.
    #[derive(Copy)]
    pub struct SupplySettings {
        /// The rounds in a full magazine. 0 is unlimited. Each firing takes one, whatever
        /// [member shots_per_fire] is.
        max_ammo: i64 = 0,
            SETTING.group("Ammunition").within(0.0, MOST_ROUNDS).templated().slider(0.0, 200.0, 1.0);
        /// How long an empty magazine takes to fill, in s. At 0 it stays empty until you set
        /// [member ammo].
        reload_time: f64 = 0.0,
            SETTING.group("Ammunition").within(0.0, 1e6).templated().slider(0.0, 10.0, 0.01)
                .unit("s");
        /// What each firing adds to [member heat]. One that leaves no room for another overheats
        /// the weapon, which then holds fire until it is cold.
        heat_per_shot: f64 = 0.0,
            SETTING.group("Heat").within(0.0, 1.0).templated().slider(0.0, 1.0, 0.001);
        /// How much [member heat] goes in a second, firing or not.
        cooling_rate: f64 = 0.25,
            SETTING.group("Heat").within(0.0, 1e6).templated().slider(0.0, 2.0, 0.01).unit("/s");
    }
}

record! {
    /// What a weapon has left.
    #[derive(Copy)]
    pub struct Supply {
        /// In the magazine, or −1 while that is full. So the order in which `ammo` and `max_ammo`
        /// are set does not matter, and a save that says nothing has a full one.
        rounds: i64 = FULL, STATE.within(FULL as f64, MOST_ROUNDS).total().sparse();
        /// Until the magazine is full, in s, while it is being filled.
        reload_left: f64 = 0.0, STATE.within(0.0, 1e6).total().sparse();
        /// `reload()` has been called since the last step.
        reload_asked: bool = false, STATE.sent(false).written().sparse();
        /// From 0 (cold) to 1. See [member heat_per_shot].
        heat: f64 = 0.0, LIVE.share().total().sparse();
        /// It holds fire until it is cold.
        overheated: bool = false, STATE.sparse();
    }
}

impl Supply {
    /// The rounds in the magazine. An unlimited one reads 0.
    pub fn ammo(&self, settings: &SupplySettings) -> i64 {
        match self.rounds {
            FULL => settings.max_ammo,
            rounds => rounds.min(settings.max_ammo),
        }
    }

    /// Fills the magazine to that, which ends a reload.
    pub fn set_ammo(&mut self, rounds: i64) {
        (self.rounds, self.reload_left) = (rounds.clamp(0, MOST_ROUNDS as i64), 0.0);
    }

    fn is_empty(&self, settings: &SupplySettings) -> bool {
        settings.max_ammo > 0 && self.rounds == 0
    }

    /// Whether the magazine is being filled.
    pub fn is_reloading(&self) -> bool {
        self.reload_left > 0.0
    }

    /// Whether it is empty, and will stay so.
    pub fn is_spent(&self, settings: &SupplySettings) -> bool {
        self.is_empty(settings) && settings.reload_time == 0.0 && !self.is_reloading()
    }

    /// Whether it has to cool right down before it fires again.
    pub fn is_overheated(&self, settings: &SupplySettings) -> bool {
        let is_full = self.heat >= 1.0 || self.heat + settings.heat_per_shot > 1.0 + CRUMB;
        self.heat > 0.0 && (self.overheated || is_full)
    }

    /// Starts the reload or the lock that the levels call for.
    pub(super) fn settle(&mut self, settings: &SupplySettings) {
        let asked = std::mem::take(&mut self.reload_asked);
        let wanted = self.is_empty(settings) || asked && self.ammo(settings) < settings.max_ammo;
        if wanted && !self.is_reloading() {
            self.reload_left = settings.reload_time;
        }
        self.overheated = self.is_overheated(settings);
    }

    /// The seconds until it allows a shot, which may be infinite.
    pub(super) fn wait(&self, settings: &SupplySettings) -> f64 {
        match self.overheated {
            _ if self.is_spent(settings) => f64::INFINITY,
            true => self.reload_left.max(self.heat / settings.cooling_rate),
            false => self.reload_left,
        }
    }

    /// Reloads and cools for this many seconds.
    pub(super) fn pass(&mut self, settings: &SupplySettings, seconds: f64) {
        if self.is_reloading() {
            self.reload_left -= seconds;
            if self.reload_left < CRUMB {
                (self.rounds, self.reload_left) = (FULL, 0.0);
            }
        }
        let cooling = settings.cooling_rate * seconds;
        if cooling > 0.0 {
            self.heat -= cooling;
            if self.heat < CRUMB * settings.cooling_rate.min(1.0) {
                (self.heat, self.overheated) = (0.0, false);
            }
        }
    }

    /// Pays for a shot that [`Self::wait`] has allowed.
    pub(super) fn spend(&mut self, settings: &SupplySettings) {
        if settings.max_ammo > 0 {
            self.rounds = (self.ammo(settings) - 1).max(0);
        }
        self.heat = (self.heat + settings.heat_per_shot).min(1.0);
        self.settle(settings);
    }

    /// Whether further steps would change nothing.
    pub(super) fn is_idle(&self, settings: &SupplySettings) -> bool {
        let mut later = *self;
        later.settle(settings);
        later == *self && !self.is_reloading() && self.heat * settings.cooling_rate == 0.0
    }
}
