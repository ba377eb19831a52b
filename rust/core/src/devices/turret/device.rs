//! The turret as part of a ship: it chooses a target, turns toward it and triggers its weapons.

use glam::{Mat3, Vec3};

use super::gunner::Gunner;
use super::search::Search;
use super::{Aim, Stance, Track, TurretSettings, TurretState};
use crate::body::Pose;
use crate::devices::weapon::{Quarry, Weapon};
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Happening, Id, Ship, Switches, Tick, World};

/// The narrowest `aim_tolerance`, in rad.
const FINEST_AIM: f32 = 1e-3;

record! {
    /// A ShipTurret.
    pub struct Turret {
        /// With no [member target], attacks the nearest that it can see and reach among the living
        /// ships of other teams and the members of [member target_group].
        auto_target: bool = true, SETTING.group("Targets").mode();
        /// A group of further [Node3D]s to attack. Ships of the turret's own team are still spared.
        target_group: String = String::new(), SETTING.group("Targets");
        /// The turret's side, on a body with no [ModularShip]. Otherwise the ship's team counts.
        team: i64 = 0, SETTING.group("Targets").sent(true);
        /// It has a target. One that was saved so looks for another at once.
        engaged: bool = false, STATE.sent(false);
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
        /// It set its weapons' triggers in the last step.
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
        if matches!(name, "target" | "target_group" | "team") {
            this.state.search_in = 0.0;
        }
        if this.posed != this.state.aim {
            this.fitting.report(events, Happening::Changed("aim"));
        }
    }

    /// It lets go at once, so that a script which takes over in the same frame is not overwritten.
    fn affects(ship: &mut Ship, id: Id, name: &str, events: &mut Vec<Event>) {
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

    fn take_on(&mut self, track: Option<Track>, events: &mut Vec<Event>) {
        let target = |track: Option<Track>| Some(track?.target);
        if target(std::mem::replace(&mut self.track, track)) != target(track) {
            (self.fitting).signal(events, "target_changed", Argument::Object(target(track)));
        }
        self.engaged = track.is_some();
    }
}

/// Runs `work` on each of a turret's weapons.
fn each_weapon(ship: &mut Ship, turret: Id, mut work: impl FnMut(&mut Fitted<Weapon>)) {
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
    turret.expected = None;
    std::mem::take(&mut turret.in_control).then(|| each_weapon(ship, id, |it| it.hold_fire()))
}

/// A share above 0 that differs from turret to turret, and is the same in every run of a game.
pub(crate) fn phase(position: Vec3, index: usize) -> f32 {
    let words = position.to_array().map(f32::to_bits).into_iter();
    let mixed = words.chain([index as u32]).fold(0_u32, |sum, word| {
        let product = (sum ^ word).wrapping_mul(0x9e37_79b9);
        product ^ (product >> 15)
    });
    ((mixed >> 24) + 1) as f32 / 256.0
}

fn engage(ship: &mut Ship, index: usize, tick: &mut Tick, world: &mut impl World) {
    let (dt, power, team) = (tick.at.dt, ship.weapon_power(), ship.team());
    let turret = &mut ship.devices.turrets.items[index];
    let (id, mount, brief) = (
        turret.fitting.id,
        turret.fitting.mount,
        turret.state.is_fresh(),
    );
    let place = || tick.at.body.pose.point(mount.origin);
    let due = turret.state.is_search_due(dt, || phase(place(), index));
    let turret = &ship.devices.turrets.items[index];
    let (team, mut passed) = (team.unwrap_or(turret.team), turret.passed);
    let known = turret.track.and_then(|track| track.follow(world, dt));
    let ordered = turret.target.and_then(|target| {
        let same = known.filter(|track| track.target == target);
        same.or_else(|| Track::start(target, world))
    });
    let lost = turret.engaged && known.is_none();
    let searching = (due || lost) && turret.auto_target && ordered.is_none();
    let mut track = ordered.or(known.filter(|_| turret.auto_target));

    let active = searching || track.is_some();
    if active {
        each_weapon(ship, id, |weapon| {
            let barrel = weapon.fitting.mount.rotation * Vec3::NEG_Z;
            weapon.bore.observe(mount.rotation.transpose() * barrel);
        });
    }
    let turret = &ship.devices.turrets.items[index];
    let gunner = active.then(|| Gunner::new(ship, turret, tick.at, world));
    if let Some(gunner) = gunner.as_ref().filter(|_| searching) {
        let search = Search {
            team,
            present: track,
            passed,
            brief,
        };
        let roster = world.targets(ship.team(), &turret.target_group);
        (track, passed) = search.run(&roster, gunner, world);
    }
    let mut attack = gunner.zip(track);
    if let Some((gunner, track)) = attack.as_mut().filter(|_| turret.weapons.len() > 1) {
        let armed = (turret.active_weapons(ship)).filter(|it| it.settings.fire_rate > 0.0);
        let wait = |it: &Fitted<Weapon>| it.state.reload / f64::from(it.settings.fire_rate);
        if let Some(next) = armed.min_by(|a, b| wait(a).total_cmp(&wait(b))) {
            gunner.favour(next, track, world);
        }
    }
    each_weapon(ship, id, |weapon| {
        weapon.state.firing = attack.as_ref().is_some_and(|(gunner, track)| {
            weapon.runs() && gunner.may_fire(track, weapon, power, world)
        });
        // Its own team is spared, unless it was told to attack a teammate.
        weapon.spared_team = track.filter(|it| it.team != Some(team)).map(|_| team);
        weapon.quarry = track.map(|it| Quarry {
            body: it.body,
            velocity: it.motion.velocity,
        });
    });
    let (turret, spin) = (&ship.devices.turrets.items[index], tick.at.body.spin);
    let expected = (attack.as_ref()).map(|(gunner, _)| gunner.stance.coasted(spin, dt));
    let wanted = attack.map_or(Aim::default(), |(gunner, track)| {
        let weapons = turret.active_weapons(ship);
        let delays = weapons.filter_map(|weapon| weapon.next_delay(power, dt));
        let next = gunner.stance.next(turret.expected, spin, dt);
        gunner.aim_at(&track, next, delays.reduce(f32::min).unwrap_or_default())
    });
    let fitted = &mut ship.devices.turrets.items[index];
    let turret = &mut fitted.device;
    turret.state.turn(&turret.settings, wanted, dt);
    (turret.in_control, turret.passed, turret.expected) = (true, passed, expected);
    fitted.take_on(track, tick.events);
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
        let own = !predicted || turret.switches.simulate_on_all_peers;
        let (id, acts) = (turret.fitting.id, own && tick.acts(turret));
        if let Some(told) = turret.told {
            let eased = turret.state.aim.eased_toward(told, tick.at.dt);
            turret.state.aim = if acts { told } else { eased };
            turret.told = turret.told.filter(|_| turret.state.aim != told);
        }
        if acts {
            tick.watch();
            engage(ship, index, tick, world);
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
