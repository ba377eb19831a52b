//! The hull, with the systems that serve the whole ship. The rules are in [`crate::damage`].

use glam::Vec3;

use crate::body::Wrench;
use crate::damage::{Health, ImpactSettings, LARGEST, RESISTANCES, Resistances, Systems};
use crate::devices::dock::Role;
use crate::power::DrivePower;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Happening, Id, Ship, Switches, Tick};

/// A sum that is sent roughly may grow by this much without a hit.
const ROUGHNESS: f64 = 0.002;

record! {
    /// A ModularShip.
    pub struct Hull {
        /// Turrets attack the ships of other teams.
        team: i64 = 0, SETTING.templated().sent(true);
        /// The hull's own mass, in kg. Above 0, the body's mass, centre of mass and inertia are
        /// kept true to the hull and the parts still aboard. At 0 they are left alone.
        mass: f64 = 0.0,
            SETTING.named("hull_mass").within(0.0, LARGEST).slider(0.0, 10000.0, 0.001).unit("kg");
        /// Adds the gyroscopic torque that Godot's physics lacks, so that a spinning ship wobbles
        /// and tumbles as a real one does.
        gyroscopic: bool = false, SETTING.templated();
        /// The share of a direct hit on the hull that is split among the living parts attached to it.
        sharing: f64 = 0.0, SETTING.named("damage_sharing").group("Health").share().templated();
        /// Takes damage and recharges on every peer, not only on the body's multiplayer authority.
        /// Use it for props that each peer simulates for itself.
        simulate_on_all_peers: bool = false, LOCAL.group("Multiplayer");
        /// The stage that was fired last, for a replica's `staged`.
        last_stage: i64 = 0, STATE.saved(Saved::Never);
        /// How many have been, by which a replica knows of another.
        stages_fired: u32 = 0, STATE.saved(Saved::Never);
        /// A factor on each type of damage that strikes the ship anywhere, before the shield: with
        /// `{&"laser": 0.5}` lasers do half. Collisions are of the type `&"collision"`. It reads as
        /// a read-only copy, so assign it whole or use [method set_resistance].
        resistances: Resistances = Resistances::default(), RESISTANCES;
        /// All that the shield has ever taken, by which a replica knows of a hit on it.
        shielded: f64 = 0.0, STATE.saved(Saved::Never);
    }
    includes {
        health: Health,
        impact: ImpactSettings,
        systems: Systems,
    }
    derived {
        /// On a replica, how much more of that the authority's last word has told of.
        dented: f64 = 0.0,
    }
}

impl Device for Hull {
    const CLASS: &str = "ModularShip";
    const PLACED: bool = false;
    type Shared = ();

    fn switches(&self) -> Switches {
        Switches {
            enabled: true,
            simulate_on_all_peers: self.simulate_on_all_peers,
        }
    }

    fn shown(&self, name: &str) -> Option<Value> {
        Some(Value::Double(match name {
            "health" => self.health.level(),
            "shield" => self.systems.shield_left(),
            "boost" => self.systems.boost_left(),
            _ => return None,
        }))
    }

    fn obey(&mut self, command: &crate::devices::seat::Command) {
        self.systems.state.boosting = command.boost;
    }

    fn changed(this: &mut Fitted<Self>, name: &str, events: &mut Vec<Event>) {
        this.fitting.report(events, Happening::Changed("shield"));
        if this.dented > 0.0 {
            let amount = std::mem::take(&mut this.dented);
            this.fitting.report(events, Happening::ShieldHit(amount));
        }
        if name == "stages_fired" {
            (this.fitting).signal(events, "staged", Argument::Number(this.last_stage));
        }
    }

    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, quietly: bool) -> bool {
        if let Some(told) = value.number().filter(|_| name == "shielded" && !quietly) {
            let more = told - this.shielded;
            this.dented = more * f64::from(more > ROUGHNESS);
        }
        let is_past = quietly && name == "stages_fired";
        if is_past {
            this.stages_fired.store(value.clone());
        }
        is_past
    }

    fn affects(ship: &mut Ship, id: Id, _: &str, _: &mut Vec<Event>) {
        ship.spill(id);
    }

    fn joined(ship: &mut Ship, id: Id) {
        ship.spill(id);
        if ship.is_destroyed() {
            let aboard: Vec<_> = ship.all().map(|it| it.fitting().id).collect();
            for id in aboard {
                if let Some(device) = ship.device_mut(id) {
                    device.fitting_mut().wrecked = true;
                }
            }
        }
    }
}

impl Ship {
    /// The hull. Any further one is on its own.
    pub fn hull(&self) -> Option<&Fitted<Hull>> {
        self.devices.hulls.all().first()
    }

    /// The hull's team.
    pub fn team(&self) -> Option<i64> {
        Some(self.hull()?.team)
    }

    /// Whether it has a hull with no health.
    pub fn is_destroyed(&self) -> bool {
        self.hull().is_some_and(|hull| hull.health.level() == 0.0)
    }

    /// The factors on its drives.
    pub fn power(&self) -> DrivePower {
        (self.hull()).map_or_else(DrivePower::default, |hull| hull.systems.drive_power())
    }

    /// The factor on its weapons' rate of fire.
    pub(crate) fn weapon_power(&self) -> f32 {
        (self.hull()).map_or(1.0, |hull| {
            hull.systems.state.power.factors().weapons as f32
        })
    }
}

/// Recharges the shield, runs the boost and has the ship tumble.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    let Some(hull) = ship.devices.hulls.items.first_mut() else {
        return;
    };
    let before = hull.systems.state;
    if tick.acts(hull) {
        hull.systems.step(tick.at.dt.into());
    } else if tick.is_local(hull) {
        hull.systems.state.boosted = false;
    }
    tick.outcome.watching |= hull.systems.state != before;
    if hull.systems.state.shield != before.shield {
        hull.fitting
            .report(tick.events, Happening::Changed("shield"));
    }
    tick.power = hull.systems.drive_power();
    // A wreck tumbles too.
    if hull.gyroscopic && tick.at.dynamic && tick.is_local(hull) {
        let (force, torque) = match ship.devices.docks.shared {
            Role::Leading { tumbling } => (Vec3::ZERO, tumbling),
            _ => (Vec3::ZERO, tick.at.body.gyroscopic_torque(tick.at.dt)),
        };
        tick.push(&hull.fitting, Wrench { force, torque }.into());
    }
}
