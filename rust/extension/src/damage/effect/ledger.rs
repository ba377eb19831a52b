//! Every claim on a user's property, from whichever part of whichever ship.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Weak;

use godot::classes::{
    Area3D, CollisionObject3D, CollisionPolygon3D, CollisionShape3D, RigidBody3D,
};
use godot::prelude::*;
use pintle_core::damage::{LARGEST, MassSum, Modifier, Operation, stack};

use super::notes;
use crate::damage::part::Part;
use crate::later;
use crate::member::{Member, upward};

/// Effects that feed each other's parts would go round for good.
const MOST_WRITES: u8 = 8;

/// An object and one of its properties.
pub type Key = (InstanceId, String);
/// A part and the index of one of its effects.
pub type Origin = (InstanceId, usize);

/// One effect's hold on a property. It outlasts a destroyed part that is freed.
pub struct Claim {
    pub modifier: Modifier,
    pub part: Weak<Member<Part>>,
}

/// This holds no Godot values, since it is dropped after the engine has gone.
#[derive(Default)]
struct Ledger {
    claims: HashMap<Key, BTreeMap<Origin, Claim>>,
    pending: BTreeSet<Key>,
    /// The number of keys at which those of freed objects are next cleared out.
    sweep_at: usize,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
    static WRITING: Cell<bool> = const { Cell::new(false) };
}

/// Makes or changes a claim.
pub fn claim(key: &Key, origin: Origin, claim: Claim) {
    LEDGER.with_borrow_mut(|ledger| {
        if ledger.claims.len() >= ledger.sweep_at {
            ledger.claims.retain(|(id, _), _| id.lookup_validity());
            ledger.sweep_at = 2 * ledger.claims.len() + 64;
        }
        let modifier = claim.modifier;
        let claims = ledger.claims.entry(key.clone()).or_default();
        if claims.insert(origin, claim).map(|old| old.modifier) != Some(modifier) {
            ledger.pending.insert(key.clone());
        }
    });
}

/// Gives a claim up.
pub fn release(key: &Key, origin: Origin) {
    LEDGER.with_borrow_mut(|ledger| {
        if let Some(claims) = ledger.claims.get_mut(key)
            && claims.remove(&origin).is_some()
        {
            if claims.is_empty() {
                ledger.claims.remove(key);
            }
            ledger.pending.insert(key.clone());
        }
    });
}

pub fn is_claimed(key: &Key) -> bool {
    LEDGER.with_borrow(|ledger| ledger.claims.contains_key(key))
}

/// Has a property worked out again from its base.
pub fn revisit(key: Key) {
    LEDGER.with_borrow_mut(|ledger| ledger.pending.insert(key));
}

/// Calls off the pending writes that `pick` chooses, and returns their keys.
pub fn call_off(pick: impl FnMut(&Key) -> bool) -> Vec<Key> {
    LEDGER.with_borrow_mut(|ledger| ledger.pending.extract_if(.., pick).collect())
}

/// Writes each property whose claims have changed, once. It runs users' setters, and takes on
/// what those change in turn, so that a chain of effects does not deepen the stack.
pub fn write_pending() {
    if WRITING.replace(true) {
        return;
    }
    let mut writes: HashMap<Key, u8> = HashMap::new();
    while let Some(key) = LEDGER.with_borrow_mut(|ledger| ledger.pending.pop_first()) {
        let count = writes.entry(key.clone()).or_default();
        if *count < MOST_WRITES {
            *count += 1;
            write_when_safe(key);
        }
    }
    WRITING.set(false);
    later::flush();
}

fn write_when_safe(key: Key) {
    match Gd::<Node>::try_from_instance_id(key.0) {
        Ok(mut node) if must_wait(&node, &key.1) => node.run_deferred_gd(move |_| {
            write(&key);
            later::flush();
        }),
        _ => write(&key),
    }
}

/// The engines refuse to switch shapes and areas inside a physics signal, where much damage is
/// dealt. And an `@onready` variable holds no number until its node is ready.
fn must_wait(node: &Gd<Node>, property: &str) -> bool {
    fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
        node.clone().try_cast::<T>().is_ok()
    }
    let holds_collider = || {
        let search = node.find_children_ex("*").type_("CollisionObject3D");
        is::<CollisionObject3D>(node) || !search.owned(false).done().is_empty()
    };
    node.is_inside_tree()
        && match property {
            "disabled" => is::<CollisionShape3D>(node) || is::<CollisionPolygon3D>(node),
            "monitoring" | "monitorable" => is::<Area3D>(node),
            "process_mode" => holds_collider(),
            _ => {
                !node.is_node_ready() && notes::read(node.instance_id(), &property.into()).is_nil()
            }
        }
}

fn write(key: &Key) {
    let (target, property) = key;
    if !is_claimed(key) {
        return notes::restore(*target, property);
    }
    let range = range_of(key);
    if notes::write(*target, property, |base| {
        modify(base, &modifiers(key), range)
    }) {
        return;
    }
    let Ok(node) = Gd::<Node>::try_from_instance_id(*target) else {
        return;
    };
    let cause = format!(
        "\"{}\" has no numeric property \"{property}\"",
        node.get_name()
    );
    LEDGER.with_borrow(|ledger| {
        for ((_, index), claim) in ledger.claims.get(key).into_iter().flatten() {
            if let Some(part) = claim.part.upgrade() {
                super::complain(&part, *index, &cause);
            }
        }
    });
}

/// A property's modifiers, the sets among them in tree order.
fn modifiers(key: &Key) -> Vec<Modifier> {
    LEDGER.with_borrow(|ledger| {
        let (mut all, mut sets) = (Vec::new(), Vec::new());
        for ((part, _), claim) in ledger.claims.get(key).into_iter().flatten() {
            match claim.modifier.operation {
                Operation::Set => sets.push((*part, claim.modifier)),
                _ => all.push(claim.modifier),
            }
        }
        sets.sort_by_cached_key(|(part, _)| place_in_tree(*part));
        all.extend(sets.into_iter().map(|(_, modifier)| modifier));
        all
    })
}

fn place_in_tree(node: InstanceId) -> Vec<i32> {
    let node = Gd::<Node>::try_from_instance_id(node).ok();
    let mut indices: Vec<_> = upward(node)
        .map(|node| node.get_index_ex().include_internal(true).done())
        .collect();
    indices.reverse();
    indices
}

/// The result, of the same type as `base`. A switch counts as 1 or 0.
/// Godot refuses a mass of 0 or less, and a tiny or a vast one turns every body that it touches to NaN.
fn range_of((target, property): &Key) -> (f64, f64) {
    if property == "mass" && Gd::<RigidBody3D>::try_from_instance_id(*target).is_ok() {
        (MassSum::LIGHTEST, LARGEST)
    } else {
        (f64::MIN, f64::MAX)
    }
}

fn modify(base: &Variant, modifiers: &[Modifier], (least, most): (f64, f64)) -> Option<Variant> {
    let result = |base: f64| stack(base, modifiers).clamp(least, most);
    Some(match base.get_type() {
        VariantType::FLOAT => result(base.try_to().ok()?).to_variant(),
        VariantType::INT => (result(base.try_to::<i64>().ok()? as f64).round() as i64).to_variant(),
        VariantType::BOOL => (result(u8::from(base.booleanize()).into()) >= 0.5).to_variant(),
        _ => return None,
    })
}
