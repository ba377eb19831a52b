//! The turret as part of a ship: its properties, and turning all that it holds.

use glam::{Mat3, Vec3};

use super::engagement::{engage, point};
use super::{Aim, Stance, Track, TurretSettings, TurretState};
use crate::body::Pose;
use crate::devices::weapon::Weapon;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Happening, Id, Ship, Switches, Tick, World};

/// The narrowest `aim_tolerance`, in rad.
const FINEST_AIM: f32 = 1e-3;

/// The largest coordinate of a point to aim at, in m.
const FURTHEST: f64 = 1e9;

record! {
    /// A ShipTurret.
    pub struct Turret {
        /// With no [member target], attacks the nearest that it can see and reach among the living
        /// ships of other teams and the members of [member target_group].
        auto_target: bool = true, SETTING.group("Targets").mode().templated();
        /// A group of further [Node3D]s to attack. Ships of the turret's own team are still spared.
        target_group: String = String::new(), SETTING.group("Targets");
        /// The turret's side, on a body with no [ModularShip]. Otherwise the ship's team counts.
        team: i64 = 0, SETTING.group("Targets").sent(true);
        /// It has a target. One that was saved so looks for another at once.
        engaged: bool = false, STATE.sent(false);
        /// Fires its weapons when they would hit. Off, it only aims, and they are fired as fixed
        /// ones are: by the seat's fire key, or by a script. It is then the pilot's to aim, online too.
        auto_fire: bool = true, SETTING.group("Targets").templated().sent(true);
        /// It points at [member aim_point], and attacks no target. [method aim_at] sets this.
        aiming: bool = false, LIVE.held().sparse();
        /// The point of the world that it lays its weapons on while [member aiming].
        aim_point: Vec3 = Vec3::ZERO, LIVE.within(-FURTHEST, FURTHEST).held().sparse();
        /// Its last turn brought it all the way there.
        laid: bool = false, STATE.sent(false).sparse();
    }
    includes {
        switches: Switches,
        settings: TurretSettings,
        state: TurretState,
    }
    derived {
        /// What it has been told to attack.
        target: Option<Id> = None,
        /// What it is attacking.
        track: Option<Track> = None,
        /// How many hidden enemies its next search passes over.
        passed: u32 = 0,
        /// Where its body's motion was to take it by this step, while it attacks.
        expected: Option<Stance> = None,
        /// The weapons beneath it.
        weapons: Vec<Id> = Vec::new(),
        /// The aim that its mount holds.
        posed: Aim = Aim::default(),
        /// On a replica, the authority's aim, until it has turned to that.
        told: Option<Aim> = None,
        /// It had its weapons in hand in the last step.
        in_control: bool = false,
    }
}

impl Device for Turret {
    const CLASS: &str = "ShipTurret";
    type Shared = ();

    fn switches(&self) -> Switches {
        self.switches
    }

    fn constrain(&mut self) {
        self.settings.aim_tolerance = self.settings.aim_tolerance.max(FINEST_AIM);
    }

    fn ignores(&self, name: &str) -> bool {
        name == "target_group" && !self.auto_target
    }

    fn changed(this: &mut Fitted<Self>, name: &str, events: &mut Vec<Event>) {
        if matches!(name, "target" | "target_group" | "team" | "aiming") {
            this.state.search_in = 0.0;
        }
        if this.posed != this.state.aim {
            this.fitting.report(events, Happening::Changed("aim"));
        }
    }

    /// It lets go at once, so that a script which takes over in the same frame is not overwritten.
    fn affects(ship: &mut Ship, id: Id, name: &str, events: &mut Vec<Event>) {
        if let Some(automatic) = ship.get::<Self>(id).map(|it| it.auto_fire) {
            each_weapon(ship, id, |weapon| {
                // Whoever held the trigger has lost it. A save brings its own.
                if std::mem::replace(&mut weapon.automatic, automatic) != automatic {
                    weapon.state.firing &= name == "restored";
                }
            });
        }
        let stopped = ship.get::<Self>(id).is_some_and(|it| !it.is_working());
        if name == "restored" || name == "enabled" && stopped {
            let_go(ship, id, events);
        }
    }

    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, quietly: bool) -> bool {
        let mut aim = this.told.unwrap_or(this.state.aim);
        match (name, value) {
            ("yaw", &Value::Float(yaw)) if !quietly => aim.yaw = yaw,
            ("pitch", &Value::Float(pitch)) if !quietly => aim.pitch = pitch,
            _ => return false,
        }
        this.told = Some(aim);
        true
    }
}

impl Fitted<Turret> {
    pub(super) fn active_weapons<'a>(
        &'a self,
        ship: &'a Ship,
    ) -> impl Iterator<Item = &'a Fitted<Weapon>> {
        let weapons = self.weapons.iter().filter_map(|&id| ship.get::<Weapon>(id));
        weapons.filter(|weapon| weapon.runs())
    }

    pub(super) fn take_on(&mut self, track: Option<Track>, events: &mut Vec<Event>) {
        let target = |track: Option<Track>| Some(track?.target);
        if target(std::mem::replace(&mut self.track, track)) != target(track) {
            (self.fitting).signal(events, "target_changed", Argument::Object(target(track)));
        }
        self.engaged = track.is_some();
    }
}

/// Runs `work` on each of a turret's weapons.
pub(super) fn each_weapon(ship: &mut Ship, turret: Id, mut work: impl FnMut(&mut Fitted<Weapon>)) {
    let weapon = |ship: &Ship, at: usize| ship.get::<Turret>(turret)?.weapons.get(at).copied();
    let mut at = 0;
    while let Some(weapon) = weapon(ship, at).and_then(|id| ship.get_mut(id)) {
        work(weapon);
        at += 1;
    }
}

fn let_go(ship: &mut Ship, id: Id, events: &mut Vec<Event>) -> Option<()> {
    let turret = ship.get_mut::<Turret>(id)?;
    turret.take_on(None, events);
    (turret.expected, turret.laid) = (None, false);
    std::mem::take(&mut turret.in_control).then(|| each_weapon(ship, id, |it| it.hold_fire()))
}

/// Turns a device and all that it holds about `pivot`.
fn swing(ship: &mut Ship, id: Id, turn: Mat3, pivot: Vec3) {
    if let Some(device) = ship.device_mut(id).filter(|it| it.is_placed()) {
        let mount = &mut device.fitting_mut().mount;
        *mount = Pose::new(turn * mount.basis, pivot + turn * (mount.origin - pivot));
    }
    let mut at = 0;
    while let Some(&held) = ship.held(Some(id)).get(at) {
        swing(ship, held, turn, pivot);
        at += 1;
    }
}

/// Aims each turret and sets its weapons' triggers. A replica only shows the aim that it is given.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    for index in 0..ship.devices.turrets.items.len() {
        let predicted = ship.is_predicted();
        let turret = &mut ship.devices.turrets.items[index];
        let by_pilot = predicted && turret.aiming && !turret.auto_fire;
        let own = !predicted || by_pilot || turret.switches.simulate_on_all_peers;
        let (id, acts) = (turret.fitting.id, own && tick.acts(turret));
        // The authority's aim is a round trip behind its pilot's.
        turret.told.take_if(|_| by_pilot && acts);
        if let Some(told) = turret.told {
            let eased = turret.state.aim.eased_toward(told, tick.at.dt);
            turret.state.aim = if acts { told } else { eased };
            turret.told = turret.told.filter(|_| turret.state.aim != told);
        }
        if acts {
            tick.watch();
            match turret.aiming {
                true => point(ship, index, tick, world),
                false => engage(ship, index, tick, world),
            }
        } else {
            let_go(ship, id, tick.events);
        }
    }
}

/// Turns each turret's mount to its aim, once the weapons have fired from where it stood.
#[inline]
pub(crate) fn swivel(ship: &mut Ship, tick: &mut Tick) {
    for index in 0..ship.devices.turrets.items.len() {
        let turret = &mut ship.devices.turrets.items[index];
        let (aim, id, mount) = (turret.state.aim, turret.fitting.id, turret.fitting.mount);
        let posed = std::mem::replace(&mut turret.posed, aim);
        if posed != aim {
            turret
                .fitting
                .report(tick.events, Happening::Changed("aim"));
            let turn = posed.rotation().transpose() * aim.rotation();
            let turn = mount.rotation * turn * mount.rotation.transpose();
            swing(ship, id, turn, mount.origin);
        }
    }
}
