//! Reading the messages that go by an introduction's numbers.

use fnv::FnvHashMap;
use glam::Vec3;

use crate::formats::wire::{Entry, Gauges, Name, Tag};
use crate::property::Value;

/// The most fields that are kept for one ship.
const MOST_SLOTS: usize = 1 << 20;

struct Slot {
    name: Name,
    index: u8,
    /// It holds a [`Value::Double`].
    wide: bool,
    /// The time of the newest value, in s. Packets overtake each other.
    time: f64,
}

/// What the authority's numbers stand for.
pub struct Legend {
    /// The ship's.
    pub tag: Tag,
    /// How far the ship's clock is ahead of the packets', in s.
    pub offset: f64,
    slots: Vec<Slot>,
    firsts: FnvHashMap<Name, u32>,
}

impl Legend {
    /// For an introduction with these `entries`, in a packet of this `time`.
    pub fn new(tag: Tag, offset: f64, entries: &[Entry], time: f64) -> Self {
        let mut legend = Self {
            tag,
            offset,
            slots: Vec::new(),
            firsts: FnvHashMap::default(),
        };
        legend.add(entries, time);
        legend
    }

    /// Gives new fields their slots.
    pub fn add(&mut self, entries: &[Entry], time: f64) {
        for &Entry { name, ref fields } in entries {
            if self.slots.len() < MOST_SLOTS && !fields.is_empty() {
                self.firsts.entry(name).or_insert(self.slots.len() as u32);
                self.slots.extend(fields.iter().map(|(index, value)| Slot {
                    name,
                    index: *index,
                    wide: matches!(value, Value::Double(_)),
                    time,
                }));
            }
        }
    }

    /// The entries for those of `values` that are not out of date.
    pub fn read(&mut self, values: Vec<(u32, Value)>, time: f64) -> Vec<Entry> {
        let entry = |(slot, value): (u32, Value)| {
            let slot = (self.slots.get_mut(slot as usize)).filter(|it| it.time <= time)?;
            slot.time = time;
            Some(Entry {
                name: slot.name,
                fields: vec![(slot.index, value)],
            })
        };
        values.into_iter().filter_map(entry).collect()
    }

    /// The same for gauges.
    pub fn read_gauges(&mut self, gauges: Gauges, time: f64) -> Vec<Entry> {
        fn slots<T>(list: Vec<(u32, T)>) -> impl Iterator<Item = (u32, T)> {
            list.into_iter().scan(0_u32, |slot, (gap, value)| {
                *slot = slot.saturating_add(gap);
                Some((*slot, value))
            })
        }
        let share = |it: i8| f32::from(it) / 127.0;
        let level = |(slot, level): (u32, i32)| {
            let level = f64::from(level) / 1e3;
            match self.slots.get(slot as usize).is_some_and(|it| it.wide) {
                true => (slot, Value::Double(level)),
                false => (slot, Value::Float(level as f32)),
            }
        };
        let stick = |(slot, it): (u32, [i8; 3])| (slot, Value::Vector(Vec3::from(it.map(share))));
        let values = (slots(gauges.shares).map(|(slot, it)| (slot, Value::Float(share(it)))))
            .chain(slots(gauges.sticks).map(stick))
            .chain(slots(gauges.levels).map(level))
            .chain(slots(gauges.exact));
        self.read(values.collect(), time)
    }

    /// The name of the device that has this slot.
    pub fn name_at(&self, slot: u32) -> Option<Name> {
        Some(self.slots.get(slot as usize)?.name)
    }

    /// A slot of the device of this name.
    pub fn slot_of(&self, name: Name) -> Option<u32> {
        self.firsts.get(&name).copied()
    }
}
