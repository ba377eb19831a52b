//! One step of a ship's weapons.

use glam::Vec3;

use super::spread::Draw;
use super::{
    Flight, Payload, Shot, Supply, SupplySettings, Weapon, WeaponState, head_start, muzzle,
};
use crate::devices::turret::{Motion, Turret};
use crate::ship::{Argument, Filter, Fitted, Happening, Ship, Tick, World};

/// A replica that has several shots to show fires this much faster, to catch up.
const HASTE: f32 = 1.25;

/// What the ship adds to one weapon's shots.
#[derive(Clone, Copy)]
struct Charge {
    /// The weapon's place among the ship's.
    index: usize,
    /// They are more than a show.
    harms: bool,
    /// The team that they leave unharmed.
    spared_team: Option<i64>,
}

/// Reloads and cools each weapon, and fires those that are triggered.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    if ship.devices.weapons.is_empty() {
        return;
    }
    let (power, predicted, dt) = (ship.weapon_power(), ship.is_predicted(), tick.at.dt);
    for index in 0..ship.devices.weapons.items.len() {
        let gun = &ship.devices.weapons.items[index];
        let is_told = gun.owed > Some(0);
        if gun.state.is_idle(&gun.settings.supply) && !gun.commanded && !is_told {
            continue;
        }
        let harms = (!predicted || gun.switches.simulate_on_all_peers) && tick.is_local(gun);
        let is_pilots = predicted && !gun.automatic;
        let follows = gun.owed.is_some() && !harms && !is_pilots && ship.is_shared();
        let own_team = (!gun.settings.friendly_fire).then(|| ship.team_of(gun));
        let charge = Charge {
            index,
            harms,
            spared_team: gun.spared_team.or(own_team.flatten()),
        };
        let gun = &mut ship.devices.weapons.items[index];
        let commanded = std::mem::take(&mut gun.commanded);
        gun.owed = (gun.owed.filter(|_| follows)).map(|it| it * u32::from(gun.runs()));
        if !gun.runs() {
            gun.rest(follows, tick);
            continue;
        }
        tick.watch();
        let (before, mut rate) = (gun.state, gun.rate(power));
        let (mut state, mut limits) = (before, gun.settings.supply);
        if let Some(owed) = gun.owed {
            state = WeaponState {
                firing: false,
                pulled: false,
                burst: owed,
                supply: Supply::default(),
                ..before
            };
            (limits, rate) = (
                SupplySettings::default(),
                rate * if owed > 1 { HASTE } else { 1.0 },
            );
        } else {
            // A turret sees what its missiles do before it sends more.
            state.firing = state.firing && !(gun.homing && gun.automatic) || commanded;
        }
        state.advance(&limits, rate, dt, |delay, number| {
            gun.fire(charge, (delay, number), tick, world)
        });
        if let Some(owed) = &mut gun.owed {
            (*owed, state.supply) = (std::mem::take(&mut state.burst), before.supply);
        }
        (gun.state, gun.state.firing) = (state, before.firing);
        gun.announce(tick.events);
    }
}

impl Ship {
    /// The side that a weapon is on: its ship's, or else its turret's.
    pub fn team_of(&self, weapon: &Weapon) -> Option<i64> {
        self.team()
            .or_else(|| Some(self.get::<Turret>(weapon.turret?)?.team))
    }

    /// Whether a replicator shares it with whatever peers there are.
    pub fn is_shared(&self) -> bool {
        self.devices
            .replicators
            .all()
            .first()
            .is_some_and(|it| it.enabled)
    }
}

impl Fitted<Weapon> {
    /// One that is merely switched off still reloads and cools, unless it `follows` an authority.
    fn rest(&mut self, follows: bool, tick: &mut Tick) {
        let (limits, state) = (self.settings.supply, &mut self.device.state);
        (state.pulled, state.burst) = (false, 0);
        let is_free = self.fitting.processing && !self.fitting.wrecked && !follows;
        if is_free && !state.supply.is_idle(&limits) {
            state.supply.settle(&limits);
            state.supply.pass(&limits, tick.at.dt.into());
            tick.watch();
            self.announce(tick.events);
        }
    }

    /// Sends off the shots of the firing of this `number`, `delay` seconds into the step.
    fn fire(
        &mut self,
        charge: Charge,
        (delay, number): (f32, u32),
        tick: &mut Tick,
        world: &mut impl World,
    ) {
        let (settings, mount) = (&self.settings, &self.fitting.mount);
        let (Motion { position, velocity }, forward) = muzzle(&tick.at, mount, world);
        let ahead = head_start(&tick.at, velocity, world);
        // A body can start only with a step.
        let delay = delay * f32::from(self.launcher.is_none());
        for pellet in 0..settings.shots_per_fire as u32 {
            let draw = Draw {
                seed: settings.random_seed,
                weapon: charge.index,
                firing: number,
                pellet,
            };
            let direction: Vec3 = match settings.spread > 0.0 {
                true => tick.at.body.axes(mount) * draw.direction(settings.spread),
                false => forward,
            };
            let shot = Shot {
                flight: Flight::new(settings, position, direction, velocity, delay).ahead_by(ahead),
                color: settings.shot_color,
                filter: Filter {
                    mask: settings.collision_mask,
                    ignored: Some(world.own_body().0),
                    from_inside: true,
                },
                damage: charge.harms.then_some(settings.damage),
                payload: Payload::of(settings),
                spared_team: charge.spared_team,
                quarry: self.quarry,
            };
            self.fitting.report(tick.events, Happening::Shot(shot));
        }
        self.fitting.signal(tick.events, "fired", Argument::None);
        self.bore.note_shot();
    }
}
