//! A ship's fields as the authority last read them, and when each changed.

use std::collections::BTreeMap;

use crate::damage::Condition;
use crate::formats::wire::{Entry, Name, is_sound};
use crate::property::{Property, Value};

/// A field that has stayed as it is for this many seconds has settled.
const SETTLING: f64 = 0.3;

/// How a field is sent while it keeps changing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Each change must arrive as it is.
    Exact,
    /// The same, and a pilot is told at once when it reaches zero.
    Health,
    /// Roughly, since it lies between −1 and 1.
    Share,
    /// To a thousandth.
    Level,
}

impl Manner {
    pub(super) fn is_exact(self) -> bool {
        matches!(self, Self::Exact | Self::Health)
    }

    /// That of a property which holds `value`.
    pub fn of(property: &Property, value: &Value) -> Self {
        let is_share = (property.range).is_some_and(|(least, most)| least >= -1.0 && most <= 1.0);
        match value {
            _ if Condition::holds(property.name) => Self::Health,
            Value::Float(_) | Value::Vector(_) if is_share => Self::Share,
            Value::Float(_) | Value::Double(_) | Value::Vector(_) => Self::Level,
            _ => Self::Exact,
        }
    }
}

pub(super) struct Slot {
    name: Name,
    index: u8,
    pub value: Value,
    pub manner: Manner,
    /// It keeps changing.
    pub restless: bool,
    /// The last reading found it changed.
    stirred: bool,
    /// When it last changed, in s.
    pub changed: f64,
    /// The feed's revision when it last had to be told for certain.
    pub revision: u64,
}

/// What there is to tell of a ship.
#[derive(Default)]
pub struct Feed {
    pub(super) slots: Vec<Slot>,
    /// Grows with each change that must arrive.
    pub(super) revision: u64,
    places: BTreeMap<(Name, u8), usize>,
    /// Fields are read in the same order each time, so the next is most likely here.
    cursor: usize,
}

impl Feed {
    /// Takes in a field as it is at `time`. A value that a replica would refuse is left out, since
    /// the rest would be refused with it.
    pub fn note(&mut self, (name, index): (Name, u8), value: Value, manner: Manner, time: f64) {
        if !is_sound(&value) {
            return;
        }
        let is_next = |it: &Slot| (it.name, it.index) == (name, index);
        if !self.slots.get(self.cursor).is_some_and(is_next) {
            self.cursor = *self.places.entry((name, index)).or_insert(self.slots.len());
        }
        self.cursor += 1;
        let Some(slot) = self.slots.get_mut(self.cursor - 1) else {
            self.revision += 1;
            return self.slots.push(Slot {
                name,
                index,
                value,
                manner,
                restless: false,
                stirred: false,
                changed: f64::MIN,
                revision: self.revision,
            });
        };
        let (differs, recent) = (slot.value != value, time - slot.changed < SETTLING);
        let stirred = std::mem::replace(&mut slot.stirred, differs);
        let certain = match differs {
            true => manner.is_exact() || !(stirred || recent),
            false => slot.restless && !recent,
        };
        if differs {
            (slot.value, slot.changed, slot.restless) = (value, time, true);
        }
        if certain {
            self.revision += 1;
            (slot.revision, slot.restless) = (self.revision, false);
        }
    }

    /// The same for each field of an entry, all to be sent exactly.
    pub fn note_entry(&mut self, entry: Entry, time: f64) {
        for (index, value) in entry.fields {
            self.note((entry.name, index), value, Manner::Exact, time);
        }
    }

    /// Whether a part or the hull has been lost since this `time`.
    pub fn has_loss_since(&self, time: f64) -> bool {
        let is_lost = |it: &Slot| it.manner == Manner::Health && it.value == Value::Double(0.0);
        (self.slots.iter()).any(|it| it.changed > time && is_lost(it))
    }

    /// The fields from the slot `first` on, in their order.
    pub fn entries(&self, first: usize) -> Vec<Entry> {
        let slots = self.slots.get(first..).unwrap_or_default();
        let entry = |slots: &[Slot]| Entry {
            name: slots[0].name,
            fields: slots
                .iter()
                .map(|it| (it.index, it.value.clone()))
                .collect(),
        };
        slots.chunk_by(|a, b| a.name == b.name).map(entry).collect()
    }

    /// The name of the device that has this slot.
    pub fn name_at(&self, slot: u32) -> Option<Name> {
        Some(self.slots.get(slot as usize)?.name)
    }

    /// A slot of the device of this name.
    pub fn slot_of(&self, name: Name) -> Option<u32> {
        let (_, slot) = self.places.range((name, 0)..=(name, u8::MAX)).next()?;
        Some(*slot as u32)
    }
}
