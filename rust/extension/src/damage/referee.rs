//! Hits that have to count on another peer, and collisions that two peers have both seen.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, RigidBody3D};
use godot::prelude::*;
use pintle_core::damage::COLLISION;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::Blow;
use pintle_core::ship::Id;

use super::hit::{hit, is_local};
use crate::engine::{find, is_authority};
use crate::runtime::{Companion, Context, Guarded, Member, Rig};

/// Two peers see one collision within this many seconds of each other.
const SAME_COLLISION: f32 = 1.0;

/// What has struck a replica on this peer.
pub struct Strike {
    /// The part or the hull, or for a push the replicator.
    pub section: Id,
    pub blow: Blow,
    pub amount: f64,
    pub kind: String,
    pub source: Option<Id>,
}

/// What serves a ship that takes other peers' word for hits.
#[derive(Default)]
pub struct Referee {
    /// The ship does so now.
    pub listens: Cell<bool>,
    /// For the replicator to send.
    pub strikes: Guarded<Vec<Strike>>,
    /// The bodies that have just struck the ship, each with the physics frame, and whether another
    /// peer told of it.
    collisions: Guarded<Vec<(Id, u64, bool)>>,
}

impl Companion for Referee {
    fn before_step(&self, _: &mut Context, _: &Rc<Rig>, _: f32) -> bool {
        false
    }
}

impl Referee {
    fn of(cx: &Context, section: &Member) -> Option<Rc<Self>> {
        (section.rig(cx)?.find_companion::<Self>(cx)).filter(|it| it.listens.get())
    }

    /// Keeps a blow to a replica, if its authority would take it. One that comes from another
    /// peer's node is that peer's to report.
    pub(super) fn note(
        cx: &Context,
        section: &Member,
        blow: Blow,
        (amount, kind): (f64, &str),
        source: &Variant,
    ) {
        let source = source.try_to::<Gd<Node>>().ok();
        let body = (source.clone()).and_then(|it| it.try_cast().ok());
        if let Some(referee) = Self::of(cx, section)
            && body.is_none_or(|it: Gd<_>| is_own(&it))
        {
            referee.strikes.get_mut(cx).push(Strike {
                section: section.id,
                blow,
                amount,
                kind: kind.into(),
                source: source.as_ref().map(crate::engine::id_of),
            });
        }
    }

    /// The same for an `impulse` on a replica, at a `point` of its own space or else at its centre.
    pub(super) fn note_push(
        cx: &Context,
        rig: &Rig,
        impulse: Vec3,
        point: Option<Vec3>,
    ) -> Option<()> {
        let referee = rig
            .find_companion::<Self>(cx)
            .filter(|it| it.listens.get())?;
        let (direction, amount) = (impulse.try_normalize()?, impulse.length().into());
        referee.strikes.get_mut(cx).push(Strike {
            section: rig
                .ship
                .get(cx)
                .rack::<Replicator>()
                .all()
                .first()?
                .fitting
                .id,
            blow: Blow::Push { direction, point },
            amount,
            kind: String::new(),
            source: None,
        });
        Some(())
    }

    /// Whether a collision with `other` is not one that has been dealt already, by the other way.
    fn is_new(&self, cx: &Context, other: Id, told: bool) -> bool {
        let engine = Engine::singleton();
        let (frame, rate) = (
            engine.get_physics_frames(),
            engine.get_physics_ticks_per_second(),
        );
        let mut recent = self.collisions.get_mut(cx);
        recent.retain(|it| (frame - it.1) as f32 <= SAME_COLLISION * rate as f32);
        let is_new = recent.iter().all(|it| it.0 != other || it.2 == told);
        if is_new && !recent.contains(&(other, frame, told)) {
            recent.push((other, frame, told));
        }
        is_new
    }
}

fn is_own(body: &Gd<godot::classes::PhysicsBody3D>) -> bool {
    body.is_inside_tree() && is_authority(body)
}

/// Deals the damage of a collision, which this peer has seen or been `told` of. A replica's counts
/// only if this peer simulates the other body: the authority sees the rest for itself.
pub fn collide(cx: &mut Context, section: &Member, amount: f64, other: Option<Id>, told: bool) {
    let source = other.and_then(find::<Object>).to_variant();
    if is_local(cx, section) {
        let referee = Referee::of(cx, section).zip(other);
        if referee.is_none_or(|(referee, other)| referee.is_new(cx, other, told)) {
            hit(cx, section, (amount, COLLISION), source);
        }
    } else if (other.and_then(find::<RigidBody3D>)).is_some_and(|it| !it.is_freeze_enabled()) {
        Referee::note(cx, section, Blow::Collision, (amount, COLLISION), &source);
    }
}
