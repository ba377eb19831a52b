//! The weapon as part of a ship.

use super::settings::SLOWEST_SHOT;
use super::{Bore, Flight, Quarry, Shot, WeaponSettings, WeaponState, head_start, muzzle};
use crate::devices::seat::Command;
use crate::devices::turret::{Motion, Turret};
use crate::property::*;
use crate::ship::{Device, Filter, Fitted, Happening, Id, Ship, Switches, Tick, World};

record! {
    /// A ShipWeapon.
    pub struct Weapon {}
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

    fn obey(&mut self, command: &Command) {
        if !self.automatic {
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

    /// A shot can come and go between two packets, and then only the count tells of it.
    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, quietly: bool) -> bool {
        let ("shots", &Value::Integer(shots)) = (name, value) else {
            return false;
        };
        let (shown, state, shots) = (!quietly && this.runs(), &mut this.state, shots as u32);
        let missed = shots.wrapping_sub(state.shots).cast_signed() > 0;
        state.pulled = shown && missed && !state.firing;
        state.shots = shots.wrapping_sub(state.pulled.into());
        true
    }
}

impl Weapon {
    /// Follows its turret letting go of the trigger.
    pub(crate) fn hold_fire(&mut self) {
        self.state.firing &= !self.automatic;
        (self.spared_team, self.quarry) = (None, None);
    }

    /// The seconds into a step at which a held trigger would fire, at this factor on its rate.
    pub(crate) fn delay(&self, power: f32, dt: f32) -> Option<f32> {
        let delay = self.state.delay(self.settings.fire_rate * power, dt)?;
        Some(delay * f32::from(self.settings.projectile_speed > 0.0))
    }

    /// The same for the step after this one.
    pub(crate) fn next_delay(&self, power: f32, dt: f32) -> Option<f32> {
        let mut next = self.clone();
        (next.state).advance(self.settings.fire_rate * power, dt, |_| {});
        next.delay(power, dt)
    }
}

/// Reloads each weapon, and fires those that are triggered.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    if ship.devices.weapons.is_empty() {
        return;
    }
    let (power, predicted) = (ship.weapon_power(), ship.is_predicted());
    for fitted in &mut ship.devices.weapons.items {
        fitted.state.pulled &= fitted.runs();
        let commanded = std::mem::take(&mut fitted.commanded);
        if !fitted.runs() || fitted.state.is_idle() && !commanded {
            continue;
        }
        tick.watch();
        let own = !predicted || fitted.switches.simulate_on_all_peers;
        let (harms, fitting) = (own && tick.is_local(fitted), &fitted.fitting);
        let Weapon {
            settings,
            state,
            spared_team,
            quarry,
            bore,
            ..
        } = &mut fitted.device;
        let held = state.firing;
        state.firing |= commanded;
        state.advance(settings.fire_rate * power, tick.at.dt, |delay| {
            let (Motion { position, velocity }, forward) = muzzle(&tick.at, &fitting.mount, world);
            let shot = Shot {
                flight: Flight::new(settings, position, forward, velocity, delay)
                    .ahead_by(head_start(&tick.at, velocity, world)),
                color: settings.shot_color,
                filter: Filter {
                    mask: settings.collision_mask,
                    ignored: Some(world.own_body().0),
                    from_inside: true,
                },
                damage: harms.then_some(settings.damage),
                spared_team: *spared_team,
                quarry: *quarry,
            };
            bore.note_shot();
            fitting.report(tick.events, Happening::Shot(shot));
        });
        state.firing = held;
    }
}
