//! Letting pieces pass through each other until they are clear. Shapes that start inside each other
//! would be shoved apart.

use fnv::FnvHashMap;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::damage::Upkeep;
use crate::damage::debris::Neighbour;
use crate::engine::{ToCore, find, instance};
use crate::runtime::{Context, Guarded, Rig, Service};

/// A piece, and a body that it has an exception for.
struct Pair {
    piece: Id,
    other: Id,
    /// The other's, which the exception goes by even once that has been freed.
    rid: Rid,
    /// The other is debris of this radius, in m.
    radius: Option<f32>,
}

impl Pair {
    /// A body that is out of the tree for now may come back to the same place.
    fn could_touch(&self, cx: &Context) -> Option<bool> {
        let (piece, other) = find::<Node3D>(self.piece).zip(find::<Node3D>(self.other))?;
        if !piece.is_inside_tree() || !other.is_inside_tree() {
            return Some(true);
        }
        let rig = Rig::find(cx, self.piece)?;
        let ship = rig.ship.get(cx);
        if let Some(radius) = self.radius {
            let near = |body, radius| Neighbour {
                body: instance(body),
                radius,
            };
            return Some(near(self.piece, ship.reach()).touches(&near(self.other, radius)));
        }
        let [own, its] = [piece, other].map(|it| it.get_global_transform().to_core());
        let (there, back) = (own.seen_from(&its), its.seen_from(&own));
        let other = Rig::find(cx, self.other)?;
        let other = other.ship.get(cx);
        Some(ship.could_touch(&other, |it| there.point(it), |it| back.point(it)))
    }

    fn end(&self) {
        if let Some(piece) = find::<PhysicsBody3D>(self.piece) {
            PhysicsServer3D::singleton().body_remove_collision_exception(piece.get_rid(), self.rid);
        }
    }
}

/// Every such pair.
#[derive(Default)]
pub struct Clearance(Guarded<Vec<Pair>>, Guarded<Passers>);

/// By body, the ships that it passes through for good: one, and then what has left that.
type Passers = FnvHashMap<Id, Vec<Id>>;

impl Service for Clearance {
    fn step(&self, cx: &mut Context, _: f32) {
        self.0.get_mut(cx).retain(|pair| {
            let touching = pair.could_touch(cx) == Some(true);
            if !touching {
                pair.end();
            }
            touching
        });
    }
}

impl Clearance {
    /// Has a new piece pass through `source`, and through all that passes through that.
    pub(super) fn inherit(&self, cx: &Context, source: &Rig, piece: Id) {
        let partner = |it: &Pair| match source.id {
            id if id == it.piece => Some((it.other, it.radius)),
            id => (id == it.other).then_some((it.piece, None)),
        };
        let mut others: Vec<_> = self.0.get(cx).iter().filter_map(partner).collect();
        let upkeep = source.companion::<Upkeep>(cx);
        let debris = upkeep.debris.get(cx);
        others.extend(debris.iter().map(|it| (it.body.to_core(), Some(it.radius))));
        for (other, radius) in others.into_iter().chain([(source.id, None)]) {
            self.add(cx, piece, other, radius);
        }
        for (&passer, ships) in self
            .1
            .get_mut(cx)
            .iter_mut()
            .filter(|it| it.1.contains(&source.id))
        {
            if let Some((own, its)) =
                find::<PhysicsBody3D>(passer).zip(find::<PhysicsBody3D>(piece))
            {
                PhysicsServer3D::singleton()
                    .body_add_collision_exception(own.get_rid(), its.get_rid());
                ships.push(piece);
            }
        }
    }

    /// Has a `body` that passes through `ship` do so through its future pieces too, or ends that.
    pub fn let_pass(&self, cx: &Context, body: Id, ship: Option<Id>) {
        match ship {
            Some(ship) => self.1.get_mut(cx).insert(body, vec![ship]),
            None => self.1.get_mut(cx).remove(&body),
        };
    }

    /// Whether `body` passes through `other` by that.
    pub fn passes(&self, cx: &Context, body: Id, other: Id) -> bool {
        (self.1.get(cx).get(&body)).is_some_and(|it| it.contains(&other))
    }

    /// The ships that a piece has an exception for.
    pub fn spared_by(&self, cx: &Context, piece: Id) -> Vec<Id> {
        let pairs = self.0.get(cx);
        let own = pairs
            .iter()
            .filter(|it| it.piece == piece && it.radius.is_none());
        own.map(|it| it.other).collect()
    }

    /// Gives a piece exceptions for these ships and no others.
    pub fn spare(&self, cx: &Context, piece: Id, others: &[Id]) {
        let own = |it: &mut Pair| it.piece == piece && it.radius.is_none();
        (self.0.get_mut(cx).extract_if(.., own)).for_each(|it| it.end());
        for &other in others.iter().filter(|&&it| it != piece) {
            self.add(cx, piece, other, None);
        }
    }

    fn add(&self, cx: &Context, piece: Id, other: Id, radius: Option<f32>) -> Option<()> {
        let rid = find::<PhysicsBody3D>(other)?.get_rid();
        let own = find::<PhysicsBody3D>(piece)?.get_rid();
        PhysicsServer3D::singleton().body_add_collision_exception(own, rid);
        self.0.get_mut(cx).push(Pair {
            piece,
            other,
            rid,
            radius,
        });
        Some(())
    }
}
