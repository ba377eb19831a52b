//! Every claim on a user's property, from whichever part of whichever ship.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use godot::classes::{
    Area3D, CollisionObject3D, CollisionPolygon3D, CollisionShape3D, RigidBody3D,
};
use godot::prelude::*;
use pintle_core::damage::{LARGEST, MassSum, Modifier, Operation, restack, stack};
use pintle_core::ship::Id;

use super::bases;
use crate::engine::{find, instance, is, upward};
use crate::runtime::{Context, Guarded, Member, Service};

/// Effects that feed each other's parts would go round for good.
const MOST_WRITES: u8 = 8;

/// An object and one of its properties.
pub type Key = (Id, String);

/// A part and the index of one of its effects.
pub type Origin = (Id, usize);

#[derive(Default)]
pub struct Claims {
    /// A claim outlasts a destroyed part that is freed.
    held: Guarded<HashMap<Key, BTreeMap<Origin, Modifier>>>,
    /// What has acted on each running total so far.
    spent: Guarded<HashMap<Key, Vec<Modifier>>>,
    pending: Guarded<BTreeSet<Key>>,
    /// The number of keys at which those of freed objects are next cleared out.
    sweep_at: Cell<usize>,
    pub(super) writing: Cell<bool>,
}

impl Service for Claims {}

/// Whether a property is one that Pintle runs up and down by itself.
pub fn is_total(cx: &Context, (node, property): &Key) -> bool {
    // A weapon shows its field `rounds` as `ammo`.
    let field = if property == "ammo" {
        "rounds"
    } else {
        property
    };
    let total =
        |it: std::rc::Rc<Member>| it.read(cx, |it| it.find(field).is_some_and(|it| it.1.total));
    Member::find(*node).and_then(total) == Some(true)
}

impl Claims {
    /// Makes or changes a claim.
    pub fn claim(&self, cx: &Context, key: &Key, origin: Origin, modifier: Modifier) {
        let mut held = self.held.get_mut(cx);
        if held.len() >= self.sweep_at.get() {
            held.retain(|(id, _), _| instance(*id).lookup_validity());
            self.spent
                .get_mut(cx)
                .retain(|(id, _), _| instance(*id).lookup_validity());
            self.sweep_at.set(2 * held.len() + 64);
        }
        if held
            .entry(key.clone())
            .or_default()
            .insert(origin, modifier)
            != Some(modifier)
        {
            self.revisit(cx, key.clone());
        }
    }

    /// Gives a claim up.
    pub fn release(&self, cx: &Context, key: &Key, origin: Origin) {
        let mut held = self.held.get_mut(cx);
        if let Some(claims) = held.get_mut(key)
            && claims.remove(&origin).is_some()
        {
            if claims.is_empty() {
                held.remove(key);
            }
            self.revisit(cx, key.clone());
        }
    }

    pub fn is_claimed(&self, cx: &Context, key: &Key) -> bool {
        self.held.get(cx).contains_key(key)
    }

    /// Has a property worked out again from its base.
    pub fn revisit(&self, cx: &Context, key: Key) {
        self.pending.get_mut(cx).insert(key);
    }

    /// Takes the pending writes that `pick` chooses as done.
    pub fn accept(&self, cx: &mut Context, pick: impl Fn(&Context, &Key) -> bool) {
        let keys: Vec<_> = self
            .pending
            .get_mut(cx)
            .extract_if(.., |it| pick(cx, it))
            .collect();
        for key in keys {
            bases::keep(cx, key.0, &key.1, None);
            self.spend(cx, &key, self.modifiers(cx, &key));
        }
    }

    /// Writes each property whose claims have changed, once. It takes on what users' setters change
    /// in turn, so that a chain of effects does not deepen the stack.
    pub fn write_pending(&self, cx: &mut Context) {
        if self.writing.replace(true) {
            return;
        }
        let mut writes: HashMap<Key, u8> = HashMap::new();
        while let Some(key) = { self.pending.get_mut(cx).pop_first() } {
            let count = writes.entry(key.clone()).or_default();
            *count = count.saturating_add(1);
            match *count <= MOST_WRITES {
                true if must_wait(cx, &key) => {
                    cx.defer(move |cx| cx.service::<Self>().write(cx, &key))
                }
                true => self.write(cx, &key),
                false => {}
            }
        }
        self.writing.set(false);
    }

    /// Records what has acted on a total, and returns what had before.
    fn spend(&self, cx: &Context, key: &Key, modifiers: Vec<Modifier>) -> Vec<Modifier> {
        let mut spent = self.spent.get_mut(cx);
        let before = match modifiers.is_empty() {
            true => spent.remove(key),
            false => spent.insert(key.clone(), modifiers),
        };
        before.unwrap_or_default()
    }

    fn write(&self, cx: &mut Context, key: &Key) {
        let ((target, property), modifiers) = (key, self.modifiers(cx, key));
        if is_total(cx, key) {
            let before = self.spend(cx, key, modifiers.clone());
            let present = bases::read(cx, *target, &property.into());
            if let (None, Ok(level)) = (
                bases::kept_beneath(*target, property, &present),
                present.try_to_relaxed(),
            ) {
                let alike = |level: f64| match present.get_type() {
                    VariantType::INT => (level.round() as i64).to_variant(),
                    _ => level.to_variant(),
                };
                let [base, value] =
                    [&[][..], &modifiers].map(|it| alike(restack(level, &before, it)));
                bases::cover(cx, *target, property, base, &value);
                // A set is spent on a total that has run since, so no base would lead back to this.
                if modifiers
                    .iter()
                    .any(|it| !it.is_undoable() && before.contains(it))
                {
                    bases::keep(cx, *target, property, None);
                }
                return;
            }
        }
        if modifiers.is_empty() {
            return bases::restore(cx, *target, property);
        }
        if !bases::write(cx, *target, property, |base| modify(key, base, &modifiers))
            && let Some(node) = find::<Node>(*target)
        {
            let cause = format!(
                "\"{}\" has no numeric property \"{property}\"",
                node.get_name()
            );
            for &(part, index) in self
                .held
                .get(cx)
                .get(key)
                .into_iter()
                .flat_map(BTreeMap::keys)
            {
                Member::find(part).inspect(|part| super::complain(cx, part, index, &cause));
            }
        }
    }

    /// A property's modifiers, the sets among them in tree order.
    fn modifiers(&self, cx: &Context, key: &Key) -> Vec<Modifier> {
        let held = self.held.get(cx);
        let mut all: Vec<_> = held.get(key).into_iter().flatten().collect();
        all.sort_by_cached_key(|((part, _), it)| {
            (it.operation == Operation::Set).then(|| place_in_tree(*part))
        });
        all.into_iter().map(|(_, modifier)| *modifier).collect()
    }
}

/// The engines refuse to switch shapes and areas inside a physics signal, where much damage is
/// dealt. And an `@onready` variable holds no number until its node is ready.
fn must_wait(cx: &mut Context, (target, property): &Key) -> bool {
    let Some(node) = find::<Node>(*target).filter(|node| node.is_inside_tree()) else {
        return false;
    };
    match property.as_str() {
        "disabled" => is::<CollisionShape3D>(&node) || is::<CollisionPolygon3D>(&node),
        "monitoring" | "monitorable" => is::<Area3D>(&node),
        "process_mode" => {
            let search = node.find_children_ex("*").type_("CollisionObject3D");
            is::<CollisionObject3D>(&node) || !search.owned(false).done().is_empty()
        }
        _ => !node.is_node_ready() && bases::read(cx, *target, &property.into()).is_nil(),
    }
}

fn place_in_tree(node: Id) -> Vec<i32> {
    let index = |node: Gd<Node>| node.get_index_ex().include_internal(true).done();
    let mut indices: Vec<_> = upward(find(node)).map(index).collect();
    indices.reverse();
    indices
}

/// The result, of the same type as `base`. A switch counts as 1 or 0.
fn modify((target, property): &Key, base: &Variant, modifiers: &[Modifier]) -> Option<Variant> {
    // Godot refuses a mass of 0 or less, and a tiny or a vast one turns every body that it touches to NaN.
    let (least, most) = match property == "mass" && find::<RigidBody3D>(*target).is_some() {
        true => (MassSum::LIGHTEST, LARGEST),
        false => (f64::MIN, f64::MAX),
    };
    let result = |base: f64| stack(base, modifiers).clamp(least, most);
    Some(match base.get_type() {
        VariantType::FLOAT => result(base.try_to().ok()?).to_variant(),
        VariantType::INT => (result(base.try_to::<i64>().ok()? as f64).round() as i64).to_variant(),
        VariantType::BOOL => (result(u8::from(base.booleanize()).into()) >= 0.5).to_variant(),
        _ => return None,
    })
}
