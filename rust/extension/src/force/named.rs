//! The numbers that forces follow by name.
//!
//! Reading a property can run a user's getter, which may free anything. So nothing is borrowed
//! here while one is read, and nodes are held by id.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;

use crate::member::Link;
use crate::rig::{Listener, Rig, unchecked};

/// A property of a node.
#[derive(Clone, PartialEq)]
struct Source {
    node: InstanceId,
    property: StringName,
}

impl Source {
    /// The property's number, if it holds one.
    fn read(&self) -> Option<f64> {
        let value = unchecked::get(self.node, &self.property);
        match value.get_type() {
            VariantType::FLOAT => value.try_to().ok(),
            VariantType::INT => value.try_to().ok().map(|number: i64| number as f64),
            _ => None,
        }
    }
}

struct Entry {
    source: Source,
    value: Cell<f32>,
}

/// The values that one rig's forces follow. Each is read once per tick, however many follow it.
#[derive(Default)]
pub struct NamedValues {
    entries: RefCell<Rc<[Entry]>>,
    /// Every force knows where its value is held.
    resolved: Cell<bool>,
    /// The log has named a value that is not finite.
    reported: Cell<bool>,
    /// Hears that a node has gained or lost a property.
    listener: Listener,
}

impl NamedValues {
    /// Has the holders looked for again before the next step.
    pub fn invalidate(&self) {
        self.resolved.set(false);
    }

    /// The value in a force's slot, as of this tick. A name that nothing holds gives 0.
    pub(super) fn get(&self, slot: Option<usize>) -> f32 {
        slot.and_then(|slot| Some(self.entries.borrow().get(slot)?.value.get()))
            .unwrap_or(0.0)
    }

    /// Reads every value for this tick.
    pub fn sample(&self, rig: &Rc<Rig>) {
        if !self.resolved.get() || !self.read_all() {
            self.resolve(rig);
            self.read_all();
        }
    }

    /// Starts loading the entries.
    pub fn prefetch(&self) {
        let entries = self.entries.borrow();
        if !entries.is_empty() {
            unchecked::prefetch_shared(&entries);
        }
    }

    /// Returns whether every holder still has its number.
    fn read_all(&self) -> bool {
        let entries = Rc::clone(&self.entries.borrow());
        let read = entries.iter().filter_map(|entry| self.read_entry(entry));
        read.count() == entries.len()
    }

    fn read_entry(&self, entry: &Entry) -> Option<()> {
        let source = &entry.source;
        let value = source.read()?;
        if !value.is_finite() && !self.reported.replace(true) {
            let holder = Gd::<Node>::try_from_instance_id(source.node)
                .ok()?
                .get_name();
            godot_error!(
                "ForceNode: scale_value \"{}\" on \"{holder}\" is {value}, and counts as 0.",
                source.property
            );
        }
        entry.value.set(usable(value));
        Some(())
    }

    fn resolve(&self, rig: &Rc<Rig>) {
        self.resolved.set(true);
        let mut entries = Vec::new();
        let on_change = self.listener.callable(rig, |rig| {
            rig.crew.named_values.invalidate();
            rig.wake();
        });
        let forces = rig.crew.forces.all().clone();
        for member in forces {
            let name = member.role.borrow().scale_value.clone();
            if name.is_empty() {
                member.role.borrow_mut().slot = None;
                continue;
            }
            let found = find(&member.link, &name, |node| {
                self.watch(node, &name, on_change)
            });
            // A script's `_get` can start to answer at any time, with no signal.
            if found.is_none() {
                self.invalidate();
            }
            member.role.borrow_mut().slot = found.map(|(source, _)| slot_for(&mut entries, source));
        }
        self.entries.replace(entries.into());
        rig.crew.forces.touch();
    }

    /// Makes sure of hearing when `node`, which is no holder yet, may have become one.
    fn watch(&self, node: &mut Gd<Node>, name: &StringName, on_change: &Callable) {
        if !node.is_connected("property_list_changed", on_change) {
            node.connect("property_list_changed", on_change);
        }
        // A declared variable that is still null gets its number with no signal.
        if name
            .to_variant()
            .evaluate(&node.to_variant(), VariantOperator::IN)
            .is_some_and(|has| has.booleanize())
        {
            self.invalidate();
        }
    }
}

fn slot_for(entries: &mut Vec<Entry>, source: Source) -> usize {
    let known = entries.iter().position(|entry| entry.source == source);
    known.unwrap_or_else(|| {
        let value = Cell::default();
        entries.push(Entry { source, value });
        entries.len() - 1
    })
}

/// The value that a node would follow under `name` right now.
pub(super) fn read(link: &Link, name: &StringName) -> f32 {
    find(link, name, |_| {}).map_or(0.0, |(_, value)| usable(value))
}

/// The nearest numeric property or metadata called `name`. `passed` sees each node on the way that lacks it.
fn find(
    link: &Link,
    name: &StringName,
    mut passed: impl FnMut(&mut Gd<Node>),
) -> Option<(Source, f64)> {
    let metadata = StringName::from(&format!("metadata/{name}"));
    let mut id = link.id()?;
    loop {
        for property in [name, &metadata] {
            let source = Source {
                node: id,
                property: property.clone(),
            };
            if let Some(value) = source.read() {
                return Some((source, value));
            }
        }
        let mut node = Gd::<Node>::try_from_instance_id(id).ok()?;
        let parent = node.get_parent().map(|parent| parent.instance_id());
        passed(&mut node);
        id = parent?;
    }
}

fn usable(value: f64) -> f32 {
    if value.is_finite() {
        (value as f32).clamp(f32::MIN, f32::MAX)
    } else {
        0.0
    }
}
