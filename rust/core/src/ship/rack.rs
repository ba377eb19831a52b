//! A ship's devices of one kind.

use super::{AnyDevice, Device, Event, Fitted};
use crate::devices::seat::Command;

/// Devices in the order in which they came aboard.
#[derive(Clone, Debug)]
pub struct Rack<D: Device> {
    /// A step changes these directly. Any other change goes through [`Ship`](super::Ship).
    pub(crate) items: Vec<Fitted<D>>,
    /// Grows when a device comes, goes or is changed from outside a step.
    pub(crate) revision: u64,
    /// What they keep together.
    pub shared: D::Shared,
    next_serial: u32,
}

impl<D: Device> Default for Rack<D> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            revision: 0,
            shared: Default::default(),
            next_serial: 0,
        }
    }
}

impl<D: Device> Rack<D> {
    /// The devices.
    pub fn all(&self) -> &[Fitted<D>] {
        &self.items
    }

    /// Whether it holds no device.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether it has ever held a device. One that has left may still have to be cleared up after.
    pub(crate) fn is_used(&self) -> bool {
        self.revision > 0
    }

    /// Of the devices that pass `test`, the place in [`Self::all`] of the first in the tree.
    pub fn leader(&self, test: impl Fn(&Fitted<D>) -> bool) -> Option<usize> {
        let able = self.items.iter().enumerate().filter(|(_, it)| test(it));
        Some(able.min_by_key(|(_, it)| it.fitting.rank)?.0)
    }

    /// The same device itself.
    pub fn first(&self, test: impl Fn(&Fitted<D>) -> bool) -> Option<&Fitted<D>> {
        self.items.get(self.leader(test)?)
    }

    pub(super) fn push(&mut self, mut device: Fitted<D>) -> u32 {
        (self.revision, self.next_serial) = (self.revision + 1, self.next_serial + 1);
        device.fitting.serial = self.next_serial;
        if self.items.is_empty() {
            self.items.reserve_exact(1);
        }
        self.items.push(device);
        self.next_serial
    }

    fn position(&self, serial: u32) -> Option<usize> {
        // Until one has left, each is at the place of its number.
        let first = serial.wrapping_sub(1) as usize;
        if self.items.len() == self.next_serial as usize && first < self.items.len() {
            return Some(first);
        }
        let found = (self.items).binary_search_by_key(&serial, |it| it.fitting.serial);
        found.ok()
    }

    pub(super) fn get(&self, serial: u32) -> Option<&Fitted<D>> {
        self.items.get(self.position(serial)?)
    }

    pub(super) fn get_mut(&mut self, serial: u32) -> Option<&mut Fitted<D>> {
        self.revision += 1;
        let position = self.position(serial)?;
        self.items.get_mut(position)
    }
}

/// A [`Rack`] of any kind.
pub trait AnyRack {
    /// The device at this place in the order of boarding.
    fn at(&self, index: usize) -> Option<&dyn AnyDevice>;
    /// The device of this number.
    fn device(&self, serial: u32) -> Option<&dyn AnyDevice>;
    /// The same, to change.
    fn device_mut(&mut self, serial: u32) -> Option<&mut dyn AnyDevice>;
    /// Takes that device out.
    fn remove(&mut self, serial: u32) -> Option<Box<dyn AnyDevice>>;
    /// Whether it takes the tree's order to tell which of its devices leads.
    fn is_contested(&self) -> bool;
    /// Gives each device the pilot's controls.
    fn obey(&mut self, command: &Command);
    /// Tells each drive whether someone is aboard. With `events`, the drives follow that at once.
    fn set_piloted(&mut self, piloted: bool, events: Option<&mut Vec<Event>>);
}

impl<D: Device> AnyRack for Rack<D> {
    fn at(&self, index: usize) -> Option<&dyn AnyDevice> {
        Some(self.items.get(index)?)
    }

    fn device(&self, serial: u32) -> Option<&dyn AnyDevice> {
        Some(self.get(serial)?)
    }

    fn device_mut(&mut self, serial: u32) -> Option<&mut dyn AnyDevice> {
        Some(self.get_mut(serial)?)
    }

    fn remove(&mut self, serial: u32) -> Option<Box<dyn AnyDevice>> {
        self.revision += 1;
        let position = self.position(serial)?;
        Some(Box::new(self.items.remove(position)))
    }

    fn is_contested(&self) -> bool {
        D::HAS_LEADER && self.items.len() > 1
    }

    fn obey(&mut self, command: &Command) {
        self.items.iter_mut().for_each(|it| it.device.obey(command));
    }

    fn set_piloted(&mut self, piloted: bool, mut events: Option<&mut Vec<Event>>) {
        for item in &mut self.items {
            let Some(switch) = item.device.piloted() else {
                return;
            };
            *switch = piloted;
            if let Some(events) = &mut events {
                item.changed("piloted", events);
            }
        }
    }
}
