//! What a part's health does to other nodes: its effects, and its own vanishing.

mod ledger;
mod list;
pub mod notes;
mod resource;
mod watch;

use std::collections::HashSet;
use std::rc::{Rc, Weak};

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use pintle_core::damage::{Modifier, Operation};

pub use ledger::write_pending;
pub use list::EffectList;
pub use resource::PartEffect;
pub use watch::Watches;

use super::section::Section;
use super::{PartRef, mass, survey};
use crate::later;
use crate::rig::Rig;
use ledger::{Claim, Key};

/// Pintle changes these itself as the ship flies, and that must not count as a new base each step.
const RUNNING_TOTALS: [&str; 5] = ["health", "shield", "boost", "fuel", "throttle"];

/// A part's effects.
#[derive(Default)]
pub struct Effects {
    pub list: Array<Option<Gd<PartEffect>>>,
    /// The properties that they hold, each with its effect's index.
    held: Vec<(Key, usize)>,
    /// The effects whose fault the log has named.
    reported: HashSet<usize>,
    /// Their targets have been checked for changes that came with a copy.
    inspected: bool,
}

impl Effects {
    /// Whether [`follow`] has anything to do, even for a part that is whole.
    pub fn are_pending(&self) -> bool {
        !self.held.is_empty() || !(self.inspected || self.list.is_empty())
    }
}

fn effects(part: &PartRef) -> impl Iterator<Item = (usize, Gd<PartEffect>)> {
    let list: Vec<_> = part.role.borrow().effects.list.iter_shared().collect();
    let numbered = list.into_iter().enumerate();
    numbered.filter_map(|(index, effect)| Some((index, effect?)))
}

fn target(part: &PartRef, effect: &PartEffect) -> Result<Gd<Node>, String> {
    if effect.target.is_empty() {
        let ship = Section::Part(Rc::clone(part)).hull();
        return ship
            .and_then(|ship| Some(ship.link.node()?.upcast()))
            .ok_or_else(|| "its target is empty, and the body has no ModularShip".into());
    }
    let node = part.link.node();
    node.filter(|node| node.is_inside_tree() || !effect.target.is_absolute())
        .and_then(|node| node.get_node_or_null(&effect.target))
        .ok_or_else(|| format!("its target \"{}\" does not exist", effect.target))
}

/// Queues an error about one effect, once until the part is whole again.
fn complain(part: &PartRef, index: usize, cause: &str) {
    let in_play = part.link.node().is_some_and(|node| node.is_inside_tree());
    if in_play && part.role.borrow_mut().effects.reported.insert(index) {
        let message = format!("{}: effect {index} is skipped: {cause}.", part.link);
        later::run(move || godot_error!("{message}"));
    }
}

/// The parts and hulls that go down with `part`.
pub fn victims(part: &PartRef) -> Vec<Section> {
    effects(part)
        .filter(|(_, effect)| effect.bind().kind == Operation::Destroy)
        .filter_map(|(_, effect)| Section::of(&target(part, &effect.bind()).ok()?))
        .collect()
}

/// What is to be announced when `part` is destroyed.
pub fn messages(part: &PartRef) -> impl Iterator<Item = GString> {
    effects(part)
        .map(|(_, effect)| effect.bind().message.clone())
        .filter(|message| !message.is_empty())
}

fn set_to(value: f64) -> Modifier {
    Modifier {
        operation: Operation::Set,
        value,
        strength: 1.0,
    }
}

/// How to disable a node: by its own switch if it has one, or else by stopping and hiding it.
fn switches(node: &Gd<Node>) -> Vec<(String, Modifier)> {
    let properties = node.get_property_list();
    let has = |name: &str| {
        let name = Some(name.to_variant());
        properties.iter_shared().any(|it| it.get("name") == name)
    };
    let settings: &[_] = match () {
        () if has("enabled") => &[("enabled", 0)],
        () if has("disabled") => &[("disabled", 1)],
        () => &[
            ("process_mode", ProcessMode::DISABLED.ord()),
            ("visible", 0),
        ],
    };
    let present = settings.iter().filter(|(name, _)| has(name));
    present
        .map(|&(name, value)| (name.into(), set_to(value.into())))
        .collect()
}

/// The properties that one effect changes at this strength.
fn changes(effect: &PartEffect, target: &Gd<Node>, strength: f64) -> Vec<(String, Modifier)> {
    match effect.kind {
        Operation::Destroy if Section::of(target).is_some() => Vec::new(),
        Operation::Destroy => switches(target),
        operation => vec![(
            effect.property.to_string(),
            Modifier {
                operation,
                value: effect.value,
                strength,
            },
        )],
    }
}

/// Brings a part's claims into line with its health. [`write_pending`] carries them out.
pub fn follow(part: &PartRef) {
    let Some(id) = part.link.id() else {
        return;
    };
    let rig = part.link.rig();
    let (harm, gone) = (part.role.borrow().vitals.health.harm(), part.is_gone());
    if let Some(rig) = rig.clone().filter(|_| gone && !part.role.borrow().surveyed) {
        // Its models are not known yet.
        later::run(move || {
            survey::refresh(&rig);
            later::flush();
        });
    }
    hide(id, gone);
    for &model in &part.role.borrow().models {
        hide(model, gone);
    }

    let inspected = std::mem::replace(&mut part.role.borrow_mut().effects.inspected, true);
    let mut held = Vec::new();
    for (index, effect) in effects(part) {
        let effect = effect.bind();
        let destroys = effect.kind == Operation::Destroy;
        let acts = part.role.borrow().vitals.down || (effect.gradual && !destroys && harm > 0.0);
        let only_speaks = !destroys && effect.property.is_empty() && !effect.message.is_empty();
        match target(part, &effect) {
            _ if only_speaks => {}
            Ok(target) if acts => {
                for (property, modifier) in changes(&effect, &target, harm) {
                    let key = (target.instance_id(), property);
                    let part = Rc::downgrade(part);
                    ledger::claim(&key, (id, index), Claim { modifier, part });
                    let running = RUNNING_TOTALS.contains(&key.1.as_str());
                    if let Some(rig) = &rig
                        && !(destroys || running && rig.crew.everyone.includes(key.0))
                    {
                        rig.crew.structure.watches.add(&key);
                    }
                    held.push((key, index));
                }
            }
            Ok(target) if !inspected => undo_inherited(&target, true),
            Err(cause) if acts => complain(part, index, &cause),
            _ => {}
        }
    }
    if harm == 0.0 {
        part.role.borrow_mut().effects.reported.clear();
    }
    hold(part, held);
}

/// Takes a ship's running totals to include its effects already, as they do when they come from a
/// save or from another peer.
pub fn accept_totals(rig: &Rig) {
    let is_total = |(node, property): &Key| {
        RUNNING_TOTALS.contains(&property.as_str()) && rig.crew.everyone.includes(*node)
    };
    for (node, property) in ledger::call_off(is_total) {
        notes::note(node, &property, None);
    }
}

/// Takes back the effects of a part that has been taken off its ship.
pub fn withdraw(part: &PartRef) {
    hold(part, Vec::new());
}

fn hold(part: &PartRef, held: Vec<(Key, usize)>) {
    let effects = &mut part.role.borrow_mut().effects;
    for (key, index) in effects.held.iter().filter(|old| !held.contains(old)) {
        if let Some(id) = part.link.id() {
            ledger::release(key, (id, *index));
        }
    }
    effects.held = held;
}

/// Hides a node for as long as its part is gone.
pub fn hide(node: InstanceId, hidden: bool) {
    let (key, origin) = ((node, "visible".to_owned()), (node, usize::MAX));
    if hidden {
        let (modifier, part) = (set_to(0.0), Weak::new());
        ledger::claim(&key, origin, Claim { modifier, part });
    } else {
        ledger::release(&key, origin);
    }
}

/// Has the changes undone that `node` was copied with, and that no part is making.
pub fn undo_inherited(node: &Gd<Node>, keep_mass: bool) {
    for property in notes::noted(node.instance_id()) {
        let kept = keep_mass && mass::PROPERTIES.contains(&property.as_str());
        let key = (node.instance_id(), property);
        if !kept && !ledger::is_claimed(&key) {
            ledger::revisit(key);
        }
    }
}
