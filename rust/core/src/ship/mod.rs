//! A ship as a value: its devices by stable id, how they are attached, and the step.
//!
//! A snapshot is a clone, and a replay is the [step](Ship::step) with its events dropped.

mod any_device;
mod device;
mod event;
#[cfg(test)]
mod fixture;
mod rack;
mod step;
#[cfg(test)]
mod tests;
mod tick;
mod world;

use std::num::NonZeroU64;
use std::ops::Range;

use fnv::FnvHashMap;

pub use any_device::AnyDevice;
pub use device::{Device, Fitted, Fitting, Original, Switches};
pub use event::{Argument, Event, Happening};
pub use rack::{AnyRack, Rack};
pub use tick::{Moment, Outcome, Tick, Workspace};
pub use world::{Filter, Ground, Handle, RayHit, Sighting, Whereabouts, World};

use crate::damage::Structure;
use crate::devices::gear::Gear;
use crate::devices::{Devices, Kind};
use crate::property::Value;

/// Names a device, or any other object of the host's world. No two ever share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub NonZeroU64);

impl Default for Id {
    /// Of a device that has yet to be told its own.
    fn default() -> Self {
        Self(NonZeroU64::MAX)
    }
}

/// Where `values` lie, for [`Ship::visit_memory`]. Past a few thousand bytes, a processor follows
/// by itself.
#[inline]
pub(crate) fn addresses<T>(values: &[T]) -> Range<usize> {
    let start = values.as_ptr().addr();
    match size_of_val(values) {
        0 => 0..0,
        size => start..start + size.min(8192),
    }
}

/// Everything that is on one body.
#[derive(Clone, Debug, Default)]
pub struct Ship {
    /// The devices, by kind.
    pub devices: Devices,
    /// The body's wheels, while they serve as landing gear.
    pub gear: Option<Box<Gear>>,
    /// What the devices gave in the last step, forces and thrusters aside.
    pub pushes: Vec<(Id, crate::devices::force::PlacedForce)>,
    /// What is known of the ship as a whole, for damage.
    pub structure: Box<Structure>,
    /// It is put together for a moment, of devices that are not in play. What exceeds a maximum is
    /// then kept, so that the order in which a scene sets properties does not matter.
    pub provisional: bool,
    /// Each device's rack, and its number there.
    places: FnvHashMap<Id, (usize, u32)>,
    /// The devices that no other holds.
    roots: Vec<Id>,
}

impl Ship {
    /// An empty ship that is [provisional](Self::provisional).
    pub fn provisional() -> Self {
        Self {
            provisional: true,
            ..Self::default()
        }
    }

    /// Whether it takes the tree's order to tell which of some devices leads.
    pub fn is_contested(&self) -> bool {
        self.devices.racks().iter().any(|rack| rack.is_contested())
    }

    /// Puts a device aboard, after the one that holds it.
    pub fn add(&mut self, mut device: Box<dyn AnyDevice>) {
        let Fitting { id, holder, .. } = *device.fitting();
        let holder = holder.and_then(|holder| self.device(holder));
        let wrecked = holder.is_some_and(|it| it.fitting().wrecked) || self.is_destroyed();
        let holder = holder.map(|holder| holder.fitting().id);
        let fitting = device.fitting_mut();
        (fitting.holder, fitting.wrecked, fitting.rank) = (holder, wrecked, u32::MAX);
        fitting.held.clear();
        self.held_mut(holder).push(id);
        if let Some((piloted, occupied)) = device.piloted().zip(self.is_occupied()) {
            *piloted = occupied;
        }
        device.board(self);
    }

    /// Takes a device off.
    pub fn remove(&mut self, id: Id) -> Option<Box<dyn AnyDevice>> {
        let (rack, serial) = self.places.remove(&id)?;
        let mut device = self.devices.rack_mut(rack)?.remove(serial)?;
        let siblings = self.held_mut(device.fitting().holder);
        // A ship leaves the tree last child first.
        if let Some(index) = siblings.iter().rposition(|&other| other == id) {
            siblings.remove(index);
        }
        device.disembark(self);
        Some(device)
    }

    fn stow<D: Device>(&mut self, device: Fitted<D>) {
        let id = device.fitting.id;
        let serial = self.rack_mut::<D>().push(device);
        self.places.insert(id, (D::RACK, serial));
        D::joined(self, id);
    }

    /// The devices of one kind.
    pub fn rack<D: Device>(&self) -> &Rack<D> {
        D::rack(&self.devices)
    }

    /// The same, to change.
    pub fn rack_mut<D: Device>(&mut self) -> &mut Rack<D> {
        D::rack_mut(&mut self.devices)
    }

    /// A device, if it is aboard and of this kind.
    pub fn get<D: Device>(&self, id: Id) -> Option<&Fitted<D>> {
        self.rack().get(self.serial::<D>(id)?)
    }

    /// The same, to change. What was worked out from its rack is worked out again.
    pub fn get_mut<D: Device>(&mut self, id: Id) -> Option<&mut Fitted<D>> {
        let serial = self.serial::<D>(id)?;
        self.rack_mut().get_mut(serial)
    }

    fn serial<D: Kind>(&self, id: Id) -> Option<u32> {
        let &(rack, serial) = self.places.get(&id)?;
        (rack == D::RACK).then_some(serial)
    }

    /// A device of any kind.
    pub fn device(&self, id: Id) -> Option<&dyn AnyDevice> {
        let &(rack, serial) = self.places.get(&id)?;
        self.devices.rack(rack)?.device(serial)
    }

    /// The same, to change. What was worked out from its rack is worked out again.
    pub fn device_mut(&mut self, id: Id) -> Option<&mut dyn AnyDevice> {
        let &(rack, serial) = self.places.get(&id)?;
        self.devices.rack_mut(rack)?.device_mut(serial)
    }

    /// Every device, kind by kind.
    pub fn all(&self) -> impl Iterator<Item = &dyn AnyDevice> {
        let racks = self.devices.racks().into_iter();
        racks.flat_map(|rack| (0..).map_while(|index| rack.at(index)))
    }

    /// Names the addresses that a step reads beyond the ship itself, for a host that prefetches.
    #[inline]
    pub fn visit_memory(&self, mut visit: impl FnMut(Range<usize>)) {
        self.devices.visit_memory(&mut visit);
        visit(addresses(&self.pushes));
    }

    /// Names those that only the devices know of, and that are best asked for once these are at hand.
    #[inline]
    pub fn visit_linked_memory(&self, mut visit: impl FnMut(Range<usize>)) {
        for drive in self.devices.thrusters.all() {
            drive.helm.memory().into_iter().for_each(&mut visit);
            for force in self.devices.forces.all() {
                visit(addresses(std::slice::from_ref(&force.throttle)));
            }
        }
        for turret in self.devices.turrets.all() {
            visit(addresses(&turret.weapons));
            visit(addresses(&turret.fitting.held));
        }
    }

    /// Whether nothing is aboard.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The devices directly beneath `holder`, or with `None` those that no other holds.
    pub fn held(&self, holder: Option<Id>) -> &[Id] {
        match holder {
            Some(holder) => self.device(holder).map_or(&[], |it| &it.fitting().held),
            None => &self.roots,
        }
    }

    fn held_mut(&mut self, holder: Option<Id>) -> &mut Vec<Id> {
        let place = holder.and_then(|holder| self.places.get(&holder));
        let holder =
            place.and_then(|&(rack, serial)| self.devices.rack_mut(rack)?.device_mut(serial));
        holder.map_or(&mut self.roots, |it| &mut it.fitting_mut().held)
    }

    /// The devices that hold `id`, nearest first.
    pub fn holders(&self, id: Id) -> impl Iterator<Item = Id> {
        let holder = |id: &Id| self.device(*id)?.fitting().holder;
        std::iter::successors(holder(&id), holder)
    }

    /// Sets a property to a value that the device has [admitted](AnyDevice::admit).
    pub fn write(&mut self, id: Id, index: usize, value: Value, events: &mut Vec<Event>) {
        let name = self
            .device_mut(id)
            .and_then(|device| device.store(index, value));
        if let Some(name) = name {
            self.follow(id, name, events);
        }
    }

    /// Carries out what follows from a change of the property called `name`, or of "wrecked".
    pub fn follow(&mut self, id: Id, name: &str, events: &mut Vec<Event>) {
        if let Some(device) = self.device_mut(id) {
            device.changed(name, events);
            device.consequences()(self, id, name, events);
        }
    }
}
