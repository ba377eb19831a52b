//! What a part's health does to other nodes: its effects, and its own vanishing.

pub mod bases;
mod claims;
mod reach;
mod resource;
mod watch;

use std::collections::HashSet;

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use pintle_core::damage::{Modifier, Operation};
use pintle_core::devices::part::Part;
use pintle_core::property::Value;
use pintle_core::ship::Id;

pub use resource::PartEffect;
pub use watch::Watches;

use super::separation::Family;
use super::{Section, Upkeep, mass};
use crate::engine::{describe, find, id_of};
use crate::runtime::{Context, Member, Rig, member_of};
use claims::{Claims, Key, is_total};
use reach::Side;

/// A property that an effect holds, with the effect's index.
pub type Hold = (Key, usize);

/// A part's effects.
#[derive(Default)]
pub struct Effects {
    pub list: Array<Option<Gd<PartEffect>>>,
    pub(super) held: Vec<Hold>,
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

    /// What is to be announced when the part is destroyed.
    pub fn messages(&self) -> Vec<GString> {
        let all = self
            .list
            .iter_shared()
            .flatten()
            .map(|it| it.bind().message.clone());
        all.filter(|message| !message.is_empty()).collect()
    }
}

/// The effects of a part, each with its index.
pub fn effects_of(cx: &Context, part: &Member) -> Vec<(usize, Gd<PartEffect>)> {
    let Some(section) = part.behaviour::<Section>() else {
        return Vec::new();
    };
    let effects = section.effects.get(cx);
    let numbered = effects.list.iter_shared().enumerate();
    numbered
        .filter_map(|(index, it)| Some((index, it?)))
        .collect()
}

impl PartEffect {
    /// The node that it acts on, as an effect of `part` on a ship with this `hull`.
    pub fn aim(&self, part: Id, hull: Option<Id>) -> Result<Gd<Node>, String> {
        if self.target.is_empty() {
            let cause = "its target is empty, and the body has no ModularShip";
            return hull.and_then(find).ok_or_else(|| cause.into());
        }
        (find::<Node>(part).filter(|node| node.is_inside_tree() || !self.target.is_absolute()))
            .and_then(|node| node.get_node_or_null(&self.target))
            .ok_or_else(|| format!("its target \"{}\" does not exist", self.target))
    }

    /// The properties of `target` that it changes at this strength.
    pub fn changes(&self, target: &Gd<Node>, strength: f64) -> Vec<(String, Modifier)> {
        match self.kind {
            Operation::Destroy if is_section(target) => Vec::new(),
            Operation::Destroy => switches(target),
            operation => {
                let modifier = Modifier {
                    operation,
                    value: self.value,
                    strength,
                };
                vec![(self.property.to_string(), modifier)]
            }
        }
    }
}

fn is_section(node: &Gd<Node>) -> bool {
    member_of(node).is_some_and(|it| it.behaviour::<Section>().is_some())
}

/// Queues an error about one effect, once until the part is whole again.
fn complain(cx: &Context, part: &Member, index: usize, cause: &str) {
    if part.node().is_some_and(|node| node.is_inside_tree())
        && let Some(section) = part.behaviour::<Section>()
        && section.effects.get_mut(cx).reported.insert(index)
    {
        cx.error(format!(
            "{}: effect {index} is skipped: {cause}.",
            describe(part.id)
        ));
    }
}

/// The parts and hulls that go down with `part`.
pub fn victims(cx: &Context, hull: Option<Id>, part: Id) -> Vec<Id> {
    let effects = Member::find(part)
        .map(|part| effects_of(cx, &part))
        .unwrap_or_default();
    let destroying = effects
        .iter()
        .map(|it| it.1.bind())
        .filter(|it| it.kind == Operation::Destroy);
    let targets = destroying.filter_map(|effect| reach::targets(cx, &effect, part, hull).ok());
    let within_reach =
        (targets.flatten()).filter(|(it, side)| *side == Side::Near && is_section(it));
    let victims = within_reach.map(|(it, _)| id_of(&it));
    // A piece is nothing without the part that it is made of.
    let piece = Family::around(cx, part).and_then(|(family, _)| family.cut_of(cx, part));
    victims.chain(piece.map(|it| it.hull)).collect()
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

/// Brings a part's claims into line with its health. [`write_pending`] carries them out.
pub(super) fn follow(cx: &Context, rig: &Rig, part: &Member) -> Option<()> {
    let (health, gone) = part.read_as::<Part, _>(cx, |it| (it.health, it.gone))?;
    let (section, claims) = (part.behaviour::<Section>()?, cx.service::<Claims>());
    let (hull, harm) = (rig.ship.get(cx).hull_of(part.id), health.harm());
    hide(cx, part.id, gone);
    let inspected = std::mem::replace(&mut section.effects.get_mut(cx).inspected, true);
    let mut held = Vec::new();
    for (index, effect) in effects_of(cx, part) {
        let effect = effect.bind();
        let destroys = effect.kind == Operation::Destroy;
        let acts = health.down || (effect.gradual && !destroys && harm > 0.0);
        let only_speaks = !destroys && effect.property.is_empty() && !effect.message.is_empty();
        let targets = match reach::targets(cx, &effect, part.id, hull) {
            _ if only_speaks => continue,
            Ok(targets) => targets,
            Err(cause) => {
                if acts {
                    complain(cx, part, index, &cause);
                }
                continue;
            }
        };
        for (target, side) in targets {
            let (body, strength) = match side {
                Side::Near if acts => (rig.id, harm),
                Side::Near => {
                    if !inspected {
                        undo_inherited(cx, id_of(&target), true);
                    }
                    continue;
                }
                Side::Behind(body) => (body, 1.0),
                Side::Away => (rig.id, 0.0),
            };
            for (property, modifier) in effect.changes(&target, strength) {
                let hold = ((id_of(&target), property), index);
                let (key, total) = (&hold.0, is_total(cx, &hold.0));
                if side.claims(key, total) {
                    claims.claim(cx, key, (part.id, index), modifier);
                    let upkeep = Rig::find(cx, body).and_then(|it| it.find_companion::<Upkeep>(cx));
                    if let Some(upkeep) = upkeep.filter(|_| !destroys && !total) {
                        upkeep.watches.add(cx, key);
                    }
                    held.push(hold);
                } else if total && section.effects.get(cx).held.contains(&hold) {
                    // What it has taken is not given back by a cut.
                    held.push(hold);
                }
            }
        }
    }
    let effects = &mut *section.effects.get_mut(cx);
    if harm == 0.0 {
        effects.reported.clear();
    }
    effects.held.retain(|old| !held.contains(old));
    withdraw(cx, part.id, &std::mem::replace(&mut effects.held, held));
    Some(())
}

/// Writes each property whose claims have changed.
pub fn write_pending(cx: &mut Context) {
    cx.service::<Claims>().write_pending(cx);
}

/// Takes a ship's running totals to include its effects already, as they do when they come from a
/// save or from another peer.
pub(super) fn accept_totals(cx: &mut Context, rig: &Rig) {
    let pick = |cx: &Context, key: &Key| rig.member(cx, key.0).is_some() && is_total(cx, key);
    cx.service::<Claims>().accept(cx, pick);
}

/// What a device's property would be without the effects on it. A running total includes them.
pub fn unaffected(cx: &mut Context, member: &Member, index: usize) -> Option<Value> {
    let mut value = member.read(cx, |device| device.read(index))?;
    for (path, component) in affected_paths(cx, member, index) {
        let base = bases::base(cx, member.id, &path);
        let base = base
            .try_to_relaxed()
            .unwrap_or(f64::from(base.booleanize()));
        value = value.with_part(component.as_deref(), base);
    }
    Some(value)
}

/// Takes the present value of a device's property for its base, and has the effects act on that.
pub fn rebase(cx: &mut Context, member: &Member, index: usize) {
    let claims = cx.service::<Claims>();
    for (path, _) in affected_paths(cx, member, index) {
        bases::keep(cx, member.id, &path, None);
        claims.revisit(cx, (member.id, path));
    }
}

/// The paths, such as `force:z`, by which effects have changed a property, each with its component.
fn affected_paths(cx: &Context, member: &Member, index: usize) -> Vec<(String, Option<String>)> {
    let component = |path: &str| {
        let located = member.read(cx, |device| device.locate(path))??;
        (located.0 == index && !located.1.total).then(|| located.2.map(str::to_owned))
    };
    let paths = bases::changed(member.id).into_iter();
    paths
        .filter_map(|path| component(&path).map(|it| (path, it)))
        .collect()
}

/// Whether the write in progress is an effect's, and not the game's.
pub fn is_writing(cx: &Context) -> bool {
    cx.service::<Claims>().writing.get()
}

/// Takes back these effects of a part.
pub(super) fn withdraw(cx: &Context, part: Id, held: &[Hold]) {
    for (key, index) in held {
        cx.service::<Claims>().release(cx, key, (part, *index));
    }
}

/// Hides a node for as long as its part is gone.
pub(super) fn hide(cx: &Context, node: Id, hidden: bool) {
    let (claims, key, origin) = (
        cx.service::<Claims>(),
        (node, "visible".to_owned()),
        (node, usize::MAX),
    );
    match hidden {
        true => claims.claim(cx, &key, origin, set_to(0.0)),
        false => claims.release(cx, &key, origin),
    }
}

/// Has the changes undone that `node` was copied with, and that no part is making.
pub(super) fn undo_inherited(cx: &Context, node: Id, keep_mass: bool) {
    let claims = cx.service::<Claims>();
    for property in bases::changed(node) {
        let kept = keep_mass && mass::PROPERTIES.contains(&property.as_str());
        let key = (node, property);
        if !kept && !claims.is_claimed(cx, &key) {
            claims.revisit(cx, key);
        }
    }
}
