//! One step of a turret that acts: what it points at, and when its weapons fire.

use glam::Vec3;

use super::device::each_weapon;
use super::gunner::Gunner;
use super::search::Search;
use super::{Aim, Track};
use crate::body::Pose;
use crate::devices::weapon::Quarry;
use crate::ship::{Id, Ship, Tick, World};

/// A share above 0 that differs from turret to turret, and is the same in every run of a game.
pub(crate) fn phase(position: Vec3, index: usize) -> f32 {
    let words = position.to_array().map(f32::to_bits).into_iter();
    let mixed = words.chain([index as u32]).fold(0_u32, |sum, word| {
        let product = (sum ^ word).wrapping_mul(0x9e37_79b9);
        product ^ (product >> 15)
    });
    ((mixed >> 24) + 1) as f32 / 256.0
}

/// Chooses a target, turns toward it and fires.
pub(super) fn engage(ship: &mut Ship, index: usize, tick: &mut Tick, world: &mut impl World) {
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
        observe_bores(ship, id, &mount);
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
        let armed = (turret.active_weapons(ship)).filter(|it| it.is_armed() && !it.homing);
        if let Some(next) = armed.min_by(|a, b| a.wait().total_cmp(&b.wait())) {
            gunner.favour(next, track, world);
        }
    }
    each_weapon(ship, id, |weapon| {
        if weapon.automatic {
            weapon.state.firing = attack.as_ref().is_some_and(|(gunner, track)| {
                weapon.runs() && gunner.may_fire(track, weapon, power, world)
            });
        }
        // Its own team is spared, unless it was told to attack a teammate.
        let spares = track.is_some_and(|it| it.team != Some(team)) && weapon.automatic;
        weapon.spared_team = spares.then_some(team);
        weapon.quarry = track.map(|it| Quarry {
            body: it.body,
            velocity: it.motion.velocity,
        });
    });
    let attack = attack.as_ref().map(|(gunner, track)| (gunner, track));
    turn(ship, index, tick, attack);
    let turret = &mut ship.devices.turrets.items[index];
    turret.passed = passed;
    turret.take_on(track, tick.events);
}

/// Lays the weapons on the turret's `aim_point`, and fires once they are there.
pub(super) fn point(ship: &mut Ship, index: usize, tick: &mut Tick, world: &mut impl World) {
    let (power, team) = (ship.weapon_power(), ship.team());
    let fitting = &ship.devices.turrets.items[index].fitting;
    let (id, mount) = (fitting.id, fitting.mount);
    observe_bores(ship, id, &mount);
    let turret = &ship.devices.turrets.items[index];
    let (team, laid) = (team.unwrap_or(turret.team), turret.laid);
    let (gunner, spot) = (
        Gunner::new(ship, turret, tick.at, world),
        Track::spot(turret.aim_point),
    );
    each_weapon(ship, id, |weapon| {
        if weapon.automatic {
            weapon.state.firing =
                laid && weapon.runs() && gunner.may_fire_on_spot(&spot, weapon, power, world);
        }
        (weapon.spared_team, weapon.quarry) = (weapon.automatic.then_some(team), None);
    });
    let laid = turn(ship, index, tick, Some((&gunner, &spot)));
    let turret = &mut ship.devices.turrets.items[index];
    turret.laid = laid;
    turret.take_on(None, tick.events);
}

fn observe_bores(ship: &mut Ship, turret: Id, mount: &Pose) {
    each_weapon(ship, turret, |weapon| {
        let barrel = weapon.fitting.mount.rotation * Vec3::NEG_Z;
        weapon.bore.observe(mount.rotation.transpose() * barrel);
    });
}

/// Turns for a step toward where the next shot must go, or else to rest. It returns whether the
/// turret has come as near to that as its limits allow.
fn turn(ship: &mut Ship, index: usize, tick: &Tick, attack: Option<(&Gunner, &Track)>) -> bool {
    let (dt, spin, power) = (tick.at.dt, tick.at.body.spin, ship.weapon_power());
    let turret = &ship.devices.turrets.items[index];
    let expected = attack.map(|(gunner, _)| gunner.stance.coasted(spin, dt));
    let wanted = attack
        .zip(expected)
        .map_or(Aim::default(), |((gunner, track), coasted)| {
            let weapons = turret.active_weapons(ship);
            let delays = weapons.filter_map(|weapon| weapon.next_delay(power, dt));
            let next = gunner.stance.next(turret.expected, coasted, dt);
            gunner.aim_at(track, next, delays.reduce(f32::min).unwrap_or_default())
        });
    let turret = &mut ship.devices.turrets.items[index].device;
    turret.state.turn(&turret.settings, wanted, dt);
    (turret.in_control, turret.expected, turret.laid) = (true, expected, false);
    turret.state.aim == turret.settings.limit(wanted)
}
