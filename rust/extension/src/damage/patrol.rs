//! Noticing the changes that Godot does not announce: a `CollisionShape3D` that is moved, swapped
//! or disabled, and a moved pivot with parts beneath it.
//!
//! Ships take turns to be looked at, asleep or not, so a step costs the same for any size of fleet.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use godot::classes::CollisionShape3D;
use godot::prelude::*;

use super::settle;
use crate::rig::Rig;

/// How many nodes are looked at in an average step.
const NODES_PER_STEP: isize = 32;

/// For how many steps after a change a ship is looked at in each, so that an animation is smooth.
const RESTLESS_STEPS: u8 = 60;

/// What a survey made use of in one node.
#[derive(PartialEq)]
struct Look {
    transform: Transform3D,
    /// The shape and `disabled`, for a `CollisionShape3D`.
    collision: Option<(Option<InstanceId>, bool)>,
}

impl Look {
    fn at(node: InstanceId) -> Option<Self> {
        let node = Gd::<Node3D>::try_from_instance_id(node).ok()?;
        let transform = node.get_transform();
        let collision = node.try_cast::<CollisionShape3D>().ok().map(|collision| {
            let shape = collision.get_shape().map(|shape| shape.instance_id());
            (shape, collision.is_disabled())
        });
        Some(Self {
            transform,
            collision,
        })
    }
}

/// One ship's silent nodes, as its last survey found them.
#[derive(Default)]
pub struct Beat {
    seen: RefCell<Vec<(InstanceId, Look)>>,
    queued: Cell<bool>,
    /// The steps for which it is still looked at out of turn.
    restless: Cell<u8>,
}

impl Beat {
    /// Whether a node is no longer as the survey found it.
    pub fn has_changed(&self) -> bool {
        let differs = |(node, look): &(InstanceId, Look)| Look::at(*node).as_ref() != Some(look);
        self.seen.borrow().iter().any(differs)
    }
}

#[derive(Default)]
struct Patrol {
    queue: VecDeque<Weak<Rig>>,
    restless: Vec<Weak<Rig>>,
    /// The nodes that may still be looked at. A large ship overdraws it.
    credit: isize,
}

thread_local! {
    static PATROL: RefCell<Patrol> = RefCell::default();
}

/// Notes how these nodes of a ship are now, and watches them from here on.
pub fn watch(rig: &Rc<Rig>, nodes: impl Iterator<Item = InstanceId>) {
    let beat = &rig.crew.structure.beat;
    let seen = nodes.filter_map(|node| Some((node, Look::at(node)?)));
    beat.seen.replace(seen.collect());
    if !beat.seen.borrow().is_empty() && !beat.queued.replace(true) {
        PATROL.with_borrow_mut(|patrol| patrol.queue.push_back(Rc::downgrade(rig)));
    }
}

/// Looks at the ships whose turn it is, ahead of their step. It runs no user code.
pub fn patrol() {
    PATROL.with_borrow_mut(|patrol| {
        patrol.revisit_restless();
        patrol.take_turns();
    });
}

impl Patrol {
    fn revisit_restless(&mut self) {
        self.restless.retain(|rig| {
            rig.upgrade().is_some_and(|rig| {
                let steps = &rig.crew.structure.beat.restless;
                steps.set(match inspect(&rig) {
                    true => RESTLESS_STEPS,
                    false => steps.get().saturating_sub(1),
                });
                steps.get() > 0
            })
        });
    }

    fn take_turns(&mut self) {
        self.credit = self.credit.min(0) + NODES_PER_STEP;
        for _ in 0..self.queue.len() {
            if self.credit <= 0 {
                break;
            }
            let Some(rig) = self.queue.pop_front().and_then(|rig| rig.upgrade()) else {
                continue;
            };
            let structure = &rig.crew.structure;
            let (beat, count) = (&structure.beat, structure.beat.seen.borrow().len());
            let modular = structure.hull().is_some() || !structure.parts.all().is_empty();
            if count == 0 || !modular {
                beat.queued.set(false);
                continue;
            }
            self.credit = self.credit.saturating_sub_unsigned(count);
            self.queue.push_back(Rc::downgrade(&rig));
            if beat.restless.get() == 0 && inspect(&rig) {
                beat.restless.set(RESTLESS_STEPS);
                self.restless.push(Rc::downgrade(&rig));
            }
        }
    }
}

/// Has a ship surveyed again if it has changed, and returns whether it has.
fn inspect(rig: &Rc<Rig>) -> bool {
    let changed = rig.body().is_some() && rig.crew.structure.beat.has_changed();
    if changed {
        settle::reshape(rig);
    }
    changed
}
