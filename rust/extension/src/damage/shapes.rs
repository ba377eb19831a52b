//! Giving the parts' shapes to the body, and finding the part behind a shape's number.

use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Id, Ship};

use crate::engine::{find, is_jolt, is_switched_on};
use crate::runtime::{Context, Rig};
use crate::scan::{Collider, Scan};

/// Jolt rebuilds a body in a space for each shape that changes. From this many changes on, a body
/// that has yet to move is taken out of its space for them. GodotPhysics3D would drop its joints.
const BULK_WHEN_NEW: usize = 16;

/// The same for a body in play, which leaves its areas and enters them again as a result.
const BULK_IN_PLAY: usize = 256;

/// How many switched-off shapes a body may keep beyond as many as it uses.
const SPARE: usize = 64;

/// What the body has been told of one of a scan's colliders.
#[derive(Clone, Copy, Default)]
struct Told {
    /// The body's number for it, once it has one.
    owner: Option<u32>,
    /// Whether its part was gone.
    gone: Option<bool>,
}

/// All of a body's shapes.
#[derive(Default)]
pub struct Shapes {
    pub scan: Rc<Scan>,
    /// In the order of the scan's colliders.
    told: Vec<Told>,
    /// Each shape's collider, by the shape's number when the ship last settled.
    by_index: FnvHashMap<i32, usize>,
    /// The owners that nothing has any more, and that have yet to be switched off.
    obsolete: Vec<u32>,
    /// Those that have been. Removing one renumbers the rest, which then enter every area again.
    retired: Vec<u32>,
    /// The lost parts' owners that belong to a node of the body's own, which can switch them on.
    exposed: Vec<u32>,
}

fn indices(body: &Gd<PhysicsBody3D>, owner: Option<u32>) -> impl Iterator<Item = i32> {
    owner.into_iter().flat_map(move |owner| {
        let shapes = 0..body.shape_owner_get_shape_count(owner);
        shapes.map(move |shape| body.shape_owner_get_shape_index(owner, shape))
    })
}

fn is_gone(collider: &Collider, ship: &Ship) -> bool {
    (collider.part).is_some_and(|part| ship.get::<Part>(part).is_none_or(|it| it.gone))
}

impl Shapes {
    /// Takes a new scan's findings.
    pub fn replace(&mut self, scan: Rc<Scan>) {
        let former = std::mem::replace(&mut self.scan, scan);
        let adopted = former
            .colliders
            .iter()
            .zip(&self.told)
            .filter(|it| it.0.owner.is_none());
        let mut adopted: FnvHashMap<_, _> = adopted
            .filter_map(|(it, told)| Some(((it.node, it.shapes.as_slice()), told.owner?)))
            .collect();
        let told = self.scan.colliders.iter().map(|it| Told {
            owner: it
                .owner
                .or_else(|| adopted.remove(&(it.node, it.shapes.as_slice()))),
            gone: None,
        });
        self.told = told.collect();
        self.obsolete.extend(adopted.into_values());
        // Jolt rounds a body's place at each change, so a replay needs them in the same order.
        self.obsolete.sort_unstable();
        self.by_index.clear();
        self.exposed.clear();
    }

    /// The part of a shape, if its number is still the one remembered. While the scan may be
    /// `stale`, a node of the body's own may have gone.
    pub fn recall(&self, body: &Gd<PhysicsBody3D>, index: i32, stale: bool) -> Option<Option<Id>> {
        let &at = self.by_index.get(&index)?;
        let (collider, told) = self.scan.colliders.get(at).zip(self.told.get(at))?;
        let sure = collider.owner.is_none() || !stale;
        (sure && indices(body, told.owner).any(|it| it == index)).then_some(collider.part)
    }

    /// The same by the body's own search, which goes through every shape.
    pub fn search(&self, body: &Gd<PhysicsBody3D>, index: i32) -> Option<Id> {
        let count = PhysicsServer3D::singleton().body_get_shape_count(body.get_rid());
        let owner = (0..count)
            .contains(&index)
            .then(|| body.shape_find_owner(index))?;
        let at = self.told.iter().position(|it| it.owner == Some(owner))?;
        self.scan.colliders.get(at)?.part
    }

    /// Switches a lost part's shape off again, after a write of `disabled = false` that changed
    /// nothing else.
    pub fn keep_lost_off(&self, rig: &Rig) {
        for &owner in &self.exposed {
            if let Some(body) = rig
                .body()
                .filter(|it| !it.node.is_shape_owner_disabled(owner))
            {
                body.node.clone().shape_owner_set_disabled(owner, true);
            }
        }
    }

    /// Adds, moves and switches the body's shapes. Not for use inside a physics signal.
    pub fn update(&mut self, cx: &Context, rig: &Rig) {
        let Some(mut body) = rig.body().map(|body| body.node.clone()) else {
            return;
        };
        let ship = rig.ship.get(cx);
        let all = || self.scan.colliders.iter().zip(&self.told);
        let changes = all().filter(|(it, told)| {
            told.owner.is_none() || told.gone.unwrap_or(false) != is_gone(it, &ship)
        });
        let bulk = match rig.probe.get(cx).has_stepped() {
            true => BULK_IN_PLAY,
            false => BULK_WHEN_NEW,
        };
        let (mut server, rid) = (PhysicsServer3D::singleton(), body.get_rid());
        let in_bulk = self.obsolete.len() + changes.count() >= bulk && is_jolt();
        let space = in_bulk.then(|| server.body_get_space(rid));
        if in_bulk {
            server.body_set_space(rid, Rid::Invalid);
        }
        self.retire(&mut body);
        self.exposed.clear();
        for (collider, told) in self.scan.colliders.iter().zip(&mut self.told) {
            let gone = is_gone(collider, &ship);
            if told.gone.replace(gone) != Some(gone) {
                told.owner = tell(&mut body, collider, told.owner, gone).or(told.owner);
            }
            self.exposed.extend(collider.owner.filter(|_| gone));
        }
        space.inspect(|&space| server.body_set_space(rid, space));
        if self.by_index.is_empty() {
            for (at, told) in self.told.iter().enumerate() {
                self.by_index
                    .extend(indices(&body, told.owner).map(|index| (index, at)));
            }
        }
    }

    fn retire(&mut self, body: &mut Gd<PhysicsBody3D>) {
        for owner in self.obsolete.drain(..) {
            body.shape_owner_set_disabled(owner, true);
            self.retired.push(owner);
        }
        if self.retired.len() > self.told.len() + SPARE {
            self.retired.sort_unstable();
            self.retired
                .drain(..)
                .rev()
                .for_each(|it| body.remove_shape_owner(it));
            self.by_index.clear();
        }
    }
}

/// Gives a part's shape to the body, and switches any shape as its part requires. It returns the
/// owner. The node's own `disabled` is left alone, so a copy of the ship starts solid.
fn tell(
    body: &mut Gd<PhysicsBody3D>,
    collider: &Collider,
    known: Option<u32>,
    gone: bool,
) -> Option<u32> {
    let node = find::<Node>(collider.node)?;
    if let Some(owner) = collider.owner {
        body.shape_owner_set_disabled(owner, gone || is_switched_on(&node) == Some(false));
        return Some(owner);
    }
    let owner = known.unwrap_or_else(|| body.create_shape_owner(&node));
    if body.shape_owner_get_transform(owner) != collider.transform {
        body.shape_owner_set_transform(owner, collider.transform);
    }
    body.shape_owner_set_disabled(owner, gone || !collider.enabled);
    let shapes = collider.shapes.iter().filter(|_| known.is_none());
    for shape in shapes.filter_map(|&it| find::<Shape3D>(it)) {
        body.shape_owner_add_shape(owner, &shape);
    }
    Some(owner)
}
