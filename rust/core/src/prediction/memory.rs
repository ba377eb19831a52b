//! What a ship's flight carries from step to step, so that it can be taken back to an earlier one.
//!
//! Damage and settings are not part of that: a replay goes by those of the present. A gun is, if it
//! has ammunition, heat or spread to keep true.

use glam::Vec3;

use super::Setting;
use super::input::at_rest;
use crate::damage::Condition;
use crate::devices::autopilot::Autopilot;
use crate::devices::hover::{Hover, Strain};
use crate::devices::hull::Hull;
use crate::devices::pad::{Belief, Pad, Pads, Sheets};
use crate::devices::rocket::Rocket;
use crate::devices::tank::Tank;
use crate::devices::thruster::{Balance, Mooring, Thruster};
use crate::devices::weapon::Weapon;
use crate::property::{Access, Field, Property, Saved, Value};
use crate::ship::{AnyDevice, AnyRack, Device, Event, Ground, Id, Ship};
use crate::station::Station;

/// Whether a step works a property out, and the flight goes by it.
pub(super) fn is_foreseen(device: &dyn AnyDevice, property: &Property) -> bool {
    let is_state = property.saved == Saved::Always
        && (property.access == Access::None || property.total)
        && !Condition::holds(property.name);
    match device.class() {
        Autopilot::CLASS => is_state && !property.sent,
        Hull::CLASS | Tank::CLASS | Hover::CLASS | Pad::CLASS => is_state,
        Rocket::CLASS => is_state && property.name != "staged",
        Thruster::CLASS => is_state,
        Weapon::CLASS => {
            let counts = || {
                device
                    .of_kind::<Weapon>()
                    .is_some_and(|it| it.is_foreseen())
            };
            is_state && !matches!(property.name, "pulled" | "reload_asked") && counts()
        }
        _ => false,
    }
}

/// What a device keeps that is no single number.
#[derive(Clone, Debug)]
enum Kept {
    Hover(Station, Strain),
    Pad(Sheets, Option<Ground>, Belief),
    Thruster(Station, Balance, Mooring),
    Autopilot(Box<Autopilot>),
}

/// A ship's flight between two steps.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    state: Vec<Setting>,
    /// How many of those, at the front, are totals such as fuel.
    totals: usize,
    kept: Vec<(Id, Kept)>,
    pads: Pads,
}

impl Ship {
    /// Each property that the flight carries on, with its value, and how many at the front are totals.
    fn flight_state(&self) -> (Vec<Setting>, usize) {
        let it = &self.devices;
        let racks: [&dyn AnyRack; 8] = [
            &it.hulls,
            &it.tanks,
            &it.hovers,
            &it.pads,
            &it.rockets,
            &it.thrusters,
            &it.autopilots,
            &it.weapons,
        ];
        let (mut state, mut totals) = (Vec::new(), 0);
        for device in (racks.into_iter()).flat_map(|rack| (0..).map_while(|at| rack.at(at))) {
            for (index, property) in device.properties() {
                if is_foreseen(device, property) && device.is_plain(index) {
                    state.push((device.fitting().id, index as u8, device.stored(index)));
                    if property.total {
                        state[totals..].rotate_right(1);
                        totals += 1;
                    }
                }
            }
        }
        (state, totals)
    }

    /// Those of them that are not zero, for a report.
    pub fn report_state(&self) -> Vec<Setting> {
        let mut state = self.flight_state().0;
        state.retain(|it| it.2 != at_rest(&it.2));
        state
    }
}

impl dyn AnyDevice {
    /// What a field holds. A pool that has never changed holds nothing, and reads as full.
    fn stored(&self, index: usize) -> Value {
        match self.field(index).map(Field::get) {
            Some(Value::Other) | None => self.read(index),
            Some(value) => value,
        }
    }

    /// Whether a property is a plain number, switch or vector.
    fn is_plain(&self, index: usize) -> bool {
        match self.stored(index) {
            // A frame reads as a switch while there is none.
            Value::Switch(_) => self.admit(index, Value::Switch(true)).is_ok(),
            value => value != Value::Other,
        }
    }
}

impl Memory {
    /// That of `ship` now.
    pub fn of(ship: &Ship) -> Self {
        let (state, totals) = ship.flight_state();
        let mut memory = Self {
            state,
            totals,
            ..Self::default()
        };
        memory.keep(ship);
        memory
    }

    /// The same in place, for the ship that this is of. It saves looking for the properties again.
    pub(super) fn renew(&mut self, ship: &Ship) {
        self.renew_first(self.state.len(), ship);
    }

    /// The same for a past tick. That is only judged by its totals, and then amended.
    pub(super) fn renew_past(&mut self, ship: &Ship) {
        self.renew_first(self.totals, ship);
    }

    fn renew_first(&mut self, count: usize, ship: &Ship) {
        for settings in self.state[..count].chunk_by_mut(|a, b| a.0 == b.0) {
            if let Some(device) = ship.device(settings[0].0) {
                (settings.iter_mut()).for_each(|it| it.2 = device.stored(it.1.into()));
            }
        }
        self.keep(ship);
    }

    fn keep(&mut self, ship: &Ship) {
        let it = &ship.devices;
        let hovers =
            (it.hovers.all().iter()).map(|it| (it.fitting.id, Kept::Hover(it.station, it.strain)));
        let pads = it.pads.all().iter().map(|it| {
            let kept = Kept::Pad(it.sheets.clone(), it.seen, it.belief);
            (it.fitting.id, kept)
        });
        let thrusters = it.thrusters.all().iter().map(|it| {
            let kept = Kept::Thruster(it.station, it.balance, it.mooring.clone());
            (it.fitting.id, kept)
        });
        let autopilots = (it.autopilots.all().iter().filter(|it| it.is_engaged()))
            .map(|it| (it.fitting.id, Kept::Autopilot(Box::new(it.device.clone()))));
        self.kept.clear();
        (self.kept).extend(hovers.chain(pads).chain(thrusters).chain(autopilots));
        self.pads = it.pads.shared.clone();
    }

    /// Puts `ship` back to this. A change that scripts can see adds its signals to `events`.
    pub fn recall(&self, ship: &mut Ship, events: &mut Vec<Event>) {
        ship.devices.pads.shared = self.pads.clone();
        for (id, kept) in &self.kept {
            kept.recall(ship, *id);
        }
        for (id, index, value) in &self.state {
            let index = usize::from(*index);
            let Some(device) = ship.device_mut(*id).filter(|it| it.stored(index) != *value) else {
                continue;
            };
            let is_total = device.property(index).is_some_and(|it| it.total);
            if let Some(name) = device.store(index, value.clone()).filter(|_| is_total) {
                ship.follow(*id, name, events);
            }
        }
    }

    /// Whether the authority's `state` has a total, such as fuel, that differs from this one's.
    /// Those that the pilot has just `written` do not count.
    pub(super) fn is_belied(&self, ship: &Ship, state: &[Setting], written: &[Setting]) -> bool {
        self.state[..self.totals].iter().any(|own| {
            let told = find(state, own).and_then(Value::number).unwrap_or(0.0);
            let differs = |own: f64| (own - told).abs() > 1e-3 + 1e-5 * told.abs();
            own.2.number().is_some_and(differs)
                && find(written, own).is_none()
                && ship.device(own.0).is_some()
        })
    }

    /// Takes the authority's word: its `state`, and by how much its velocity and its spin differ.
    /// A drive must not take that difference for a push.
    pub(super) fn amend(&mut self, ship: &Ship, state: &[Setting], (velocity, spin): (Vec3, Vec3)) {
        for own in &mut self.state {
            let told = find(state, own).cloned();
            let told = told.unwrap_or_else(|| at_rest(&own.2));
            if let Some(Ok(value)) = ship.device(own.0).map(|it| it.admit(own.1.into(), told)) {
                own.2 = value;
            }
        }
        let shift = |station: &mut Station| {
            station.expected = station.expected.map(|it| (it.0 + velocity, it.1));
        };
        for (_, kept) in &mut self.kept {
            match kept {
                Kept::Hover(station, strain) => {
                    shift(station);
                    strain.shift(velocity, spin);
                }
                Kept::Thruster(station, balance, _) => {
                    shift(station);
                    balance.expected = balance.expected.map(|it| (it.0 + spin, it.1));
                }
                Kept::Pad(..) | Kept::Autopilot(_) => {}
            }
        }
    }
}

fn find<'a>(settings: &'a [Setting], like: &Setting) -> Option<&'a Value> {
    let found = settings.iter().find(|it| (it.0, it.1) == (like.0, like.1));
    found.map(|it| &it.2)
}

impl Kept {
    fn recall(&self, ship: &mut Ship, id: Id) -> Option<()> {
        match self {
            Self::Hover(station, strain) => {
                let drive = ship.get_mut::<Hover>(id)?;
                (drive.station, drive.strain) = (*station, *strain);
            }
            Self::Pad(sheets, seen, belief) => {
                let pad = ship.get_mut::<Pad>(id).filter(|it| it.is_working())?;
                (pad.sheets, pad.seen, pad.belief) = (sheets.clone(), *seen, *belief);
            }
            Self::Thruster(station, balance, mooring) => {
                let drive = ship.get_mut::<Thruster>(id)?;
                (drive.station, drive.balance) = (*station, *balance);
                drive.mooring = mooring.clone();
            }
            Self::Autopilot(past) => {
                let pilot = (ship.get_mut::<Autopilot>(id)).filter(|it| it.begun == past.begun)?;
                (pilot.voyage, pilot.lookout) = (past.voyage.clone(), past.lookout);
                pilot.feel = past.feel;
            }
        }
        Some(())
    }
}
