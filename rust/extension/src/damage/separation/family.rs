//! A ship and the pieces that have come from it.
//!
//! All is told by the paths that nodes had while the ship was whole, so it does not matter in which
//! order the cuts were made.

use std::cell::Cell;
use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::formats::save::Piece;
use pintle_core::ship::Id;

use super::homes::Homes;
use crate::damage::debris::Neighbour;
use crate::damage::effect::effects_of;
use crate::engine::{body_above, find, id_of, instance, upward};
use crate::runtime::{Context, Guarded, Rig, Service};

/// A part that has separated.
#[derive(Clone)]
pub struct Cut {
    pub part: Id,
    /// The body that it is on.
    pub piece: Id,
    /// That body's ModularShip.
    pub hull: Id,
    /// The part's.
    pub path: String,
}

impl Cut {
    /// Whether the node at `path` was beneath the part.
    pub fn covers(&self, path: &str) -> bool {
        (path.strip_prefix(&self.path)).is_some_and(|rest| rest.starts_with(['/', ':']))
    }

    /// The piece's body, unless the game has freed it or is about to.
    pub fn body(&self) -> Option<Gd<PhysicsBody3D>> {
        find::<PhysicsBody3D>(self.piece).filter(|it| !it.is_queued_for_deletion())
    }

    /// The game may have moved the part elsewhere by itself.
    fn holds(&self) -> bool {
        let part = find::<Node>(self.part);
        part.is_none_or(|it| body_above(&it).is_none_or(|it| id_of(&it) == self.piece))
    }
}

#[derive(Default)]
pub struct Family {
    /// The body that was once the whole ship.
    pub ship: Id,
    hull: Cell<Option<Id>>,
    cuts: Guarded<Vec<Cut>>,
    /// Of the devices that have left that body.
    paths: Guarded<FnvHashMap<Id, String>>,
    /// By part and path, the effects' targets as of the first cut. A cut breaks such paths.
    pins: Guarded<FnvHashMap<(Id, String), Id>>,
    pub homes: Homes,
    /// Nodes are being moved, and a user's code that runs now must move none.
    pub busy: Cell<bool>,
}

/// Each family, by each of its bodies. A freed one stays until all are.
#[derive(Default)]
struct Families {
    by_body: Guarded<FnvHashMap<Id, Rc<Family>>>,
    /// The number of bodies at which those are next cleared out.
    sweep_at: Cell<usize>,
}

impl Service for Families {}

impl Family {
    /// That of a body which has come apart, or is a piece.
    pub fn of(cx: &Context, body: Id) -> Option<Rc<Self>> {
        cx.service::<Families>().by_body.get(cx).get(&body).cloned()
    }

    /// That of the body above `node`, with that body.
    pub fn around(cx: &Context, node: Id) -> Option<(Rc<Self>, Id)> {
        let any = !cx.service::<Families>().by_body.get(cx).is_empty();
        let body = id_of(&body_above(&*any.then(|| find::<Node>(node))??)?);
        Some((Self::of(cx, body)?, body))
    }

    /// That of a ship which is about to be cut, with its effects' targets noted.
    pub(super) fn prepare(cx: &Context, rig: &Rig) -> Rc<Self> {
        let family = Self::of(cx, rig.id).unwrap_or_else(|| {
            let family = Rc::new(Self {
                ship: rig.id,
                ..Self::default()
            });
            family.enrol(cx, rig.id);
            family
        });
        let ship = rig.ship.get(cx);
        if rig.id == family.ship {
            family.hull.set(ship.hull().map(|hull| hull.fitting.id));
        }
        let (parts, mut pins) = (ship.rack::<Part>().all(), family.pins.get_mut(cx));
        for part in parts.iter().filter_map(|it| rig.member(cx, it.fitting.id)) {
            for (_, effect) in effects_of(cx, &part) {
                let effect = effect.bind();
                if let Ok(target) = effect.aim(part.id, None) {
                    let key = (part.id, effect.target.to_string());
                    pins.entry(key).or_insert(id_of(&target));
                }
            }
        }
        drop(pins);
        family
    }

    fn enrol(self: &Rc<Self>, cx: &Context, body: Id) {
        let families = cx.service::<Families>();
        let mut all = families.by_body.get_mut(cx);
        if all.len() >= families.sweep_at.get() {
            let exists = |body: Id| instance(body).lookup_validity();
            all.retain(|_, family| family.bodies(cx).into_iter().any(exists));
            families.sweep_at.set(2 * all.len() + 64);
        }
        all.insert(body, Rc::clone(self));
    }

    /// Records a cut, with the paths of the devices that it takes.
    pub(super) fn add(self: &Rc<Self>, cx: &Context, cut: Cut, paths: Vec<(Id, String)>) {
        self.enrol(cx, cut.piece);
        let mut known = self.paths.get_mut(cx);
        known.extend(paths);
        known.insert(cut.hull, Piece::hull_path(&cut.path));
        let mut cuts = self.cuts.get_mut(cx);
        cuts.retain(|it| it.path != cut.path && it.part != cut.part);
        cuts.push(cut);
    }

    /// Forgets a cut that has been undone.
    pub(super) fn remove(&self, cx: &Context, cut: &Cut) {
        self.cuts.get_mut(cx).retain(|it| it.piece != cut.piece);
        self.paths.get_mut(cx).remove(&cut.hull);
        let families = cx.service::<Families>();
        families.by_body.get_mut(cx).remove(&cut.piece);
        if self.cuts.get(cx).is_empty() {
            families.by_body.get_mut(cx).remove(&self.ship);
        }
    }

    /// The ship's body and each piece's, freed or not.
    pub fn bodies(&self, cx: &Context) -> Vec<Id> {
        let cuts = self.cuts.get(cx);
        let pieces = cuts.iter().map(|it| it.piece);
        [self.ship].into_iter().chain(pieces).collect()
    }

    /// Its bodies other than `own`, for debris to keep out of the way of.
    pub(in crate::damage) fn neighbours(&self, cx: &Context, own: Id) -> Vec<Neighbour> {
        let others = self.bodies(cx).into_iter().filter(|&it| it != own);
        let neighbour = |body| {
            let radius = Rig::find(cx, body)?.ship.get(cx).reach();
            let body = instance(body);
            Some(Neighbour { body, radius })
        };
        others.filter_map(neighbour).collect()
    }

    /// The cut that has made a piece of this part.
    pub fn cut_of(&self, cx: &Context, part: Id) -> Option<Cut> {
        let cuts = self.cuts.get(cx);
        cuts.iter()
            .find(|it| it.part == part && it.holds())
            .cloned()
    }

    /// The cut that has made this body.
    pub fn origin(&self, cx: &Context, body: Id) -> Option<Cut> {
        self.cuts
            .get(cx)
            .iter()
            .find(|it| it.piece == body)
            .cloned()
    }

    /// The cuts of what belongs on `body`, each after those above it.
    pub fn cuts_from(&self, cx: &Context, body: Id) -> Vec<Cut> {
        let (own, cuts) = (self.origin(cx, body), self.cuts.get(cx));
        let within = |it: &&Cut| it.holds() && own.as_ref().is_none_or(|own| own.covers(&it.path));
        let mut cuts: Vec<_> = cuts.iter().filter(within).cloned().collect();
        cuts.sort_by(|a, b| a.path.cmp(&b.path));
        cuts
    }

    /// The bodies that would have what is on `body` but for a cut, each with its ModularShip.
    pub fn behind(&self, cx: &Context, body: Id) -> Vec<(Id, Option<Id>)> {
        let Some(own) = self.origin(cx, body) else {
            return Vec::new();
        };
        let cuts = self.cuts.get(cx);
        let above = cuts.iter().filter(|it| it.covers(&own.path));
        let above = above.map(|it| (it.piece, Some(it.hull)));
        above.chain([(self.ship, self.hull.get())]).collect()
    }

    /// The nearest of its bodies at or above `node`.
    pub fn body_of(&self, cx: &Context, node: Id) -> Option<Id> {
        let bodies = self.bodies(cx);
        let mut above = upward(find(node)).map(|it| id_of(&it));
        above.find(|it| bodies.contains(it))
    }

    /// What `path` led to from `part` before a cut.
    pub fn pinned(&self, cx: &Context, part: Id, path: &NodePath) -> Option<Id> {
        self.pins.get(cx).get(&(part, path.to_string())).copied()
    }

    /// The path of a device that is at `present` on `body`.
    pub fn path(&self, cx: &Context, body: Id, device: Id, present: &str) -> String {
        let Some(cut) = self.origin(cx, body) else {
            return present.into();
        };
        let is_beneath = || upward(find(device)).any(|it| id_of(&it) == cut.part);
        match (self.paths.get(cx).get(&device), present.split_once('/')) {
            (Some(path), _) => path.clone(),
            (None, Some((_, rest))) if is_beneath() => format!("{}/{rest}", cut.path),
            (None, _) => format!("{}:/{present}", cut.path),
        }
    }

    /// The paths of the devices that have left the ship, and been freed since or are about to be.
    pub fn freed_paths(&self, cx: &Context) -> fnv::FnvHashSet<String> {
        let is_freed = |id: Id| {
            let body = find::<Node>(id).and_then(|it| body_above(&it));
            body.is_none_or(|it| it.is_queued_for_deletion())
        };
        let paths = self.paths.get(cx);
        let freed = paths.iter().filter(|it| is_freed(*it.0));
        freed.map(|it| it.1.clone()).collect()
    }
}

/// The piece that has taken the pilot's seat off a ship, which may have been freed since.
pub fn piece_with_seat(cx: &Context, ship: Id) -> Option<Gd<PhysicsBody3D>> {
    let seating = |body| Rig::find(cx, body).map_or(0, |rig| rig.ship.get(cx).seating());
    let cuts = Family::of(cx, ship)?.cuts_from(cx, ship);
    let best = cuts.iter().rev().max_by_key(|it| seating(it.piece))?;
    best.body().filter(|_| seating(best.piece) > seating(ship))
}
