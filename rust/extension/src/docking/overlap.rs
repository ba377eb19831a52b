//! Letting docked hulls pass through each other. After a release that lasts only while they overlap,
//! so a ship is neither shoved out of a bay nor dropped through a deck.

use std::collections::BTreeMap;

use godot::classes::{
    PhysicsBody3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use pintle_core::ship::Id;

use super::figures;
use crate::engine::find;
use crate::runtime::{Context, Guarded, Rig};

/// Hulls that lie deeper in each other than this, in m, would be shoved apart.
const DEEP: f32 = 0.02;

/// The most contacts that are looked through for the other hull.
const CONTACTS: i32 = 16;

/// The pairs of bodies of which the first has an exception for the second. That goes by a `Rid`,
/// even once the second has been freed.
#[derive(Default)]
pub(super) struct Overlaps(Guarded<BTreeMap<[Id; 2], [Rid; 2]>>);

impl Overlaps {
    pub fn has(&self, cx: &Context, own: Id, other: Id) -> bool {
        self.0
            .get(cx)
            .contains_key(&[own.min(other), own.max(other)])
    }

    pub fn allow(&self, cx: &Context, own: &Rig, other: &Rig) -> Option<()> {
        let [first, second] = if own.id < other.id {
            [own, other]
        } else {
            [other, own]
        };
        let rids = [first.body()?.rid, second.body()?.rid];
        if own.id != other.id
            && self
                .0
                .get_mut(cx)
                .insert([first.id, second.id], rids)
                .is_none()
        {
            PhysicsServer3D::singleton().body_add_collision_exception(rids[0], rids[1]);
        }
        Some(())
    }

    /// Makes those solid again that are neither docked nor inside each other.
    pub fn review(&self, cx: &Context) {
        self.0
            .get_mut(cx)
            .retain(|&[first, second], &mut [own, other]| {
                let rigs = Rig::find(cx, first).zip(Rig::find(cx, second));
                if rigs
                    .as_ref()
                    .is_some_and(|it| it.0.is_welded_to(cx, second))
                {
                    return true;
                } else if find::<PhysicsBody3D>(first).is_none() {
                    return false;
                }
                let mut server = PhysicsServer3D::singleton();
                server.body_remove_collision_exception(own, other);
                let inside =
                    rigs.is_some_and(|(a, b)| is_inside(&a, &b).or(is_inside(&b, &a)).is_some());
                if inside {
                    server.body_add_collision_exception(own, other);
                }
                inside
            });
    }
}

/// `Some` if the engine would push one body out of another.
fn is_inside(own: &Rig, other: &Rig) -> Option<()> {
    let (body, other) = (own.body()?, other.body()?.rid);
    let mut server = PhysicsServer3D::singleton();
    (figures::is_loose(own) && server.body_get_space(body.rid).is_valid()).then_some(())?;
    let (mut query, result) = (
        PhysicsTestMotionParameters3D::new_gd(),
        PhysicsTestMotionResult3D::new_gd(),
    );
    query.set_from(body.node.get_global_transform());
    query.set_recovery_as_collision_enabled(true);
    query.set_max_collisions(CONTACTS);
    server
        .body_test_motion_ex(body.rid, &query)
        .result(&result)
        .done();
    let is_other = |index| result.get_collider_rid_ex().collision_index(index).done() == other;
    (result.get_travel().length() > DEEP && (0..result.get_collision_count()).any(is_other))
        .then_some(())
}
