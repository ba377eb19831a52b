//! The numbers that forces follow by name.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::force::Force;
use pintle_core::ship::Id;

use crate::engine::{find, id_of, instance, unchecked};
use crate::runtime::{Companion, Context, Guarded, Listener, Rig};

/// A property of a node.
#[derive(Clone, PartialEq)]
struct Source {
    node: Id,
    property: StringName,
}

impl Source {
    /// The property's number, if it holds one.
    fn read(&self, cx: &mut Context) -> Option<f64> {
        let value = cx.outside(|| unchecked::get(instance(self.node), &self.property));
        match value.get_type() {
            VariantType::FLOAT => value.try_to().ok(),
            VariantType::INT => value.try_to().ok().map(|number: i64| number as f64),
            _ => None,
        }
    }
}

/// The values that one ship's forces follow. Each is read once per tick, however many follow it.
#[derive(Default)]
pub struct NamedValues {
    /// In the order of the forces' slots.
    sources: Guarded<Rc<[Source]>>,
    /// Every force knows where its value is held.
    resolved: Cell<bool>,
    /// The log has named a value that is not finite.
    reported: Cell<bool>,
    /// Hears that a node has gained or lost a property.
    listener: Listener,
}

impl Companion for NamedValues {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        if !self.resolved.get() || !self.read_all(cx, rig) {
            self.resolve(cx, rig);
            self.read_all(cx, rig);
        }
        false
    }

    fn reshaped(&self, _: &Context, _: &Rc<Rig>) {
        self.resolved.set(false);
    }
}

/// Brings the ship's named values up to date between ticks.
pub fn sample(cx: &mut Context, rig: &Rc<Rig>) {
    if let Some(values) = rig.find_companion::<NamedValues>(cx) {
        values.before_step(cx, rig, 0.0);
    }
}

impl NamedValues {
    /// Has the holders looked for again before the next step.
    pub fn invalidate(cx: &Context, rig: &Rc<Rig>) {
        rig.companion::<Self>(cx).resolved.set(false);
        rig.wake(cx);
    }

    /// Returns whether every holder still has its number.
    fn read_all(&self, cx: &mut Context, rig: &Rig) -> bool {
        let (sources, mut complete) = (Rc::clone(&self.sources.get(cx)), true);
        for (slot, source) in sources.iter().enumerate() {
            let value = source.read(cx);
            complete &= value.is_some();
            if let Some(value) = value.filter(|it| !it.is_finite() && !self.reported.replace(true))
            {
                let holder = find::<Node>(source.node)
                    .map(|it| it.get_name())
                    .unwrap_or_default();
                let name = &source.property;
                cx.error(format!(
                    "ForceNode: scale_value \"{name}\" on \"{holder}\" is {value}, and counts as 0."
                ));
            }
            let mut ship = rig.ship.get_mut(cx);
            if let Some(held) = ship.rack_mut::<Force>().shared.values.get_mut(slot) {
                *held = value.map_or(0.0, usable);
            }
        }
        complete
    }

    fn resolve(&self, cx: &mut Context, rig: &Rc<Rig>) {
        self.resolved.set(true);
        let named: Vec<_> = (rig.ship.get(cx).rack::<Force>().all().iter())
            .filter(|force| !force.scale_value.is_empty())
            .map(|force| (force.fitting.id, StringName::from(&force.scale_value)))
            .collect();
        let (mut sources, mut slots) = (Vec::new(), Vec::new());
        for (id, name) in named {
            let found = search(cx, id, &name, |node| self.watch(rig, node, &name));
            // A script's `_get` can start to answer at any time, with no signal.
            self.resolved.set(self.resolved.get() && found.is_some());
            let slot = found.map(|(source, _)| {
                sources
                    .iter()
                    .position(|it| *it == source)
                    .unwrap_or_else(|| {
                        sources.push(source);
                        sources.len() - 1
                    })
            });
            slots.push((id, slot));
        }
        let mut ship = rig.ship.get_mut(cx);
        for (id, slot) in slots {
            ship.get_mut::<Force>(id)
                .into_iter()
                .for_each(|it| it.slot = slot);
        }
        ship.rack_mut::<Force>()
            .shared
            .values
            .resize(sources.len(), 0.0);
        self.sources.replace(cx, sources.into());
    }

    /// Makes sure of hearing when `node`, which is no holder yet, may have become one.
    fn watch(&self, rig: &Rig, node: &mut Gd<Node>, name: &StringName) {
        self.listener
            .listen(rig, node, "property_list_changed", Self::invalidate);
        // A declared variable that is still null gets its number with no signal.
        let declared = name
            .to_variant()
            .evaluate(&node.to_variant(), VariantOperator::IN);
        if declared.is_some_and(|has| has.booleanize()) {
            self.resolved.set(false);
        }
    }
}

/// The value that a node would follow under `name` right now.
pub fn read(cx: &mut Context, node: Id, name: &str) -> f32 {
    search(cx, node, &name.into(), |_| {}).map_or(0.0, |(_, value)| usable(value))
}

/// The nearest numeric property or metadata called `name`. `passed` sees each node on the way that lacks it.
fn search(
    cx: &mut Context,
    mut node: Id,
    name: &StringName,
    mut passed: impl FnMut(&mut Gd<Node>),
) -> Option<(Source, f64)> {
    let metadata = StringName::from(&format!("metadata/{name}"));
    loop {
        for property in [name.clone(), metadata.clone()] {
            let source = Source { node, property };
            if let Some(value) = source.read(cx) {
                return Some((source, value));
            }
        }
        let mut lacking = find::<Node>(node)?;
        let parent = lacking.get_parent().as_ref().map(id_of);
        cx.outside(|| passed(&mut lacking));
        node = parent?;
    }
}

fn usable(value: f64) -> f32 {
    match value.is_finite() {
        true => (value as f32).clamp(f32::MIN, f32::MAX),
        false => 0.0,
    }
}
