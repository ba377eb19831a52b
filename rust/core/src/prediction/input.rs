//! What a pilot does in one tick, and all that a pilot can do.

use glam::{Vec2, Vec3};

use crate::devices::seat::{Command, Seat};
use crate::devices::turret::Turret;
use crate::devices::weapon::Weapon;
use crate::property::{Piloted, Property, Value};
use crate::ship::{AnyDevice, Id, Ship};

/// A device, the number of one of its properties, and a value.
pub type Setting = (Id, u8, Value);

/// The seat's command, and the inputs that scripts have set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// It counts if a seat has the controls.
    pub command: Command,
    /// The held inputs that are not at rest, and the others that have been written.
    pub settings: Vec<Setting>,
}

impl Command {
    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(&self) -> bool {
        let sticks = [self.climb, self.forward, self.right, self.strafe];
        let others = [self.pitch, self.roll, self.brake];
        self.look.is_finite() && sticks.iter().chain(&others).all(|it| it.is_finite())
    }

    /// The nearest that keys and sticks can give.
    fn within_reach(self) -> Self {
        let axis = |it: f32| it.clamp(-1.0, 1.0);
        Self {
            climb: axis(self.climb),
            forward: axis(self.forward),
            right: axis(self.right),
            strafe: axis(self.strafe),
            pitch: axis(self.pitch),
            roll: axis(self.roll),
            brake: self.brake.clamp(0.0, 1.0),
            look: self.look.clamp(Vec2::splat(-1e3), Vec2::splat(1e3)),
            ..self
        }
    }
}

/// The zero of a value's type.
pub(super) fn at_rest(value: &Value) -> Value {
    match value {
        Value::Switch(_) => Value::Switch(false),
        Value::Integer(_) => Value::Integer(0),
        Value::Float(_) => Value::Float(0.0),
        Value::Double(_) => Value::Double(0.0),
        Value::Vector(_) => Value::Vector(Vec3::ZERO),
        other => other.clone(),
    }
}

/// How a pilot sets a device's property. A turret that fires by itself is not the pilot's, nor are
/// its guns.
fn piloted(device: &dyn AnyDevice, property: &Property) -> Piloted {
    let automatic = (device.of_kind::<Weapon>()).is_some_and(|it| it.automatic)
        || (device.of_kind::<Turret>()).is_some_and(|it| it.auto_fire);
    match automatic {
        true => Piloted::Never,
        false => property.piloted,
    }
}

impl Ship {
    /// Every property that a pilot sets, with how, and its value.
    pub fn controls(&self) -> Vec<(Piloted, Setting)> {
        let mut controls = Vec::new();
        for device in self.steered() {
            for (index, property) in device.properties() {
                let how = piloted(device, property);
                if how != Piloted::Never {
                    controls.push((how, (device.fitting().id, index as u8, device.read(index))));
                }
            }
        }
        controls
    }

    /// Whether the pilot's peer has the last word on a property, or works it out for itself.
    pub fn is_pilots(&self, id: Id, index: u8) -> bool {
        self.device(id).is_some_and(|device| {
            let is_own_gun = (device.of_kind::<Weapon>()).is_some_and(|it| !it.automatic);
            device.property(index.into()).is_some_and(|property| {
                piloted(device, property) != Piloted::Never
                    || is_own_gun && property.name == "shots"
                    || super::memory::is_foreseen(device, property)
            })
        })
    }

    /// The devices that can have inputs. Parts and forces have none, and there may be thousands.
    fn steered(&self) -> impl Iterator<Item = &dyn AnyDevice> {
        let it = &self.devices;
        let racks: [&dyn crate::ship::AnyRack; 7] = [
            &it.hulls,
            &it.seats,
            &it.hovers,
            &it.rockets,
            &it.thrusters,
            &it.turrets,
            &it.weapons,
        ];
        (racks.into_iter()).flat_map(|rack| (0..).map_while(|index| rack.at(index)))
    }
}

impl Input {
    /// What has been set on `ship` for its next step. `left` is its [controls](Ship::controls) as
    /// the last step left them.
    pub fn read(ship: &mut Ship, left: &[(Piloted, Setting)]) -> Self {
        let manned = ship.pilot(true).is_some();
        if manned {
            // The seat is about to write these, so they need not travel.
            ship.centre_controls();
        }
        let is_news = |it: &(Piloted, Setting)| match it.0 {
            Piloted::Once => !left.is_empty() && !left.contains(it),
            _ => it.1.2 != at_rest(&it.1.2),
        };
        let controls = ship.controls().into_iter().filter(is_news);
        let command = Some(ship.devices.seats.shared.command).filter(|_| manned);
        Self {
            command: command.unwrap_or_default(),
            settings: controls.map(|it| it.1).collect(),
        }
    }

    /// Sets the ship's inputs, each within its range. Whatever else this names is ignored.
    pub fn apply(&self, ship: &mut Ship) {
        self.apply_to(&ship.controls(), ship);
    }

    /// The same, given which [controls](Ship::controls) the ship has.
    pub(super) fn apply_to(&self, controls: &[(Piloted, Setting)], ship: &mut Ship) {
        ship.devices.seats.shared.command = self.command.within_reach();
        for &(how, (id, index, ref like)) in controls {
            let given = self.settings.iter().find(|it| (it.0, it.1) == (id, index));
            let wanted = match given {
                Some(given) => given.2.clone(),
                None if how == Piloted::Held => at_rest(like),
                None => continue,
            };
            let field = ship.device(id).and_then(|it| it.field(index.into()));
            if field.is_some_and(|it| it.get() != wanted)
                && let Some(device) = ship.device_mut(id)
                && let Ok(value) = device.admit(index.into(), wanted)
            {
                device.store(index.into(), value);
                device.constrain();
            }
        }
    }

    /// Has a mouse aim start again at the nose, as after a teleport.
    pub fn forget_aim(&mut self, ship: &Ship) {
        let is_aim =
            |it: &Setting| matches!(it.2, Value::Vector(_)) && ship.get::<Seat>(it.0).is_some();
        self.settings.retain(|it| !is_aim(it));
    }

    /// The same without what counts only once, to stand in for a tick that has not come.
    pub fn held(&self, ship: &Ship) -> Self {
        let is_held = |(id, index, _): &&Setting| {
            let property = ship.device(*id).and_then(|it| it.property((*index).into()));
            property.is_some_and(|it| it.piloted == Piloted::Held)
        };
        Self {
            command: self.command,
            settings: self.settings.iter().filter(is_held).cloned().collect(),
        }
    }
}
