//! How a replica meets the ships that this peer flies.
//!
//! Its track is of a moment ago, and knows nothing yet of a collision here. Held to it, a replica
//! would strike again in every tick, like a wall.

use std::cell::Cell;

use glam::Vec3;
use godot::builtin::Rid;
use godot::classes::PhysicsServer3D;
use godot::obj::Singleton;
use pintle_core::replica::{BLOW, Shown};
use pintle_core::ship::Id;

use super::fleet::Fleet;
use super::{Link, body};
use crate::engine::ToCore;
use crate::runtime::{Context, Guarded, Rig};

/// A replica whose velocity a ship has changed by this many m/s in one step gives way.
const KNOCK: f32 = 1.0;

/// The longest that it does so, if its track shows no such knock, in s.
const LONGEST_YIELD: f32 = 0.5;

/// A replica that is further than this many m from where the authority has its ship, at the moment
/// that a predicted ship is in, is no obstacle to that.
const STALE: f32 = 0.25;

/// One that is this many times as heavy is ground to it, and stays solid.
const CARRIER: f32 = 10.0;

#[derive(Clone, Copy)]
struct Yield {
    /// What the knock did to its velocity, and its track's velocity before that.
    knock: Vec3,
    before: Vec3,
    /// In s.
    left: f32,
}

#[derive(Default)]
pub struct Contacts {
    /// The velocity that it was last given, and the one that its track had then.
    given: Cell<Option<(Vec3, Vec3)>>,
    yielding: Cell<Option<Yield>>,
    /// The predicted ships that pass through it.
    passing: Guarded<Vec<(Id, Rid)>>,
}

impl Contacts {
    /// What to make of the track's `shown`, or `None` while the body is to fly on by itself.
    pub fn temper(
        &self,
        cx: &Context,
        link: &Link,
        rig: &Rig,
        mut shown: Shown,
        dt: f32,
    ) -> Option<Shown> {
        let (told, given) = (shown.sample.velocity, self.given.take());
        let Some(rigid) = rig.body()?.dynamic().filter(|_| !shown.jumped) else {
            self.yielding.set(None);
            return Some(shown);
        };
        let knock = given.map(|(given, before)| Yield {
            knock: rigid.get_linear_velocity().to_core() - given,
            before,
            left: LONGEST_YIELD,
        });
        let knock = knock.filter(|it| it.knock.length() > KNOCK && touches_own_ship(cx, rig));
        if let Some(mut it) = self.yielding.take().or(knock) {
            it.left -= dt;
            let is_told = (told - it.before).dot(it.knock) > 0.25 * it.knock.length_squared();
            self.yielding.set((it.left > 0.0 && !is_told).then_some(it));
            glide_back(cx, link, rig, dt);
            return None;
        }
        // Its ship struck something between two samples. It may only now be touching that here.
        if let Some((_, before)) = given.filter(|it| it.1.distance(told) > 2.0 * BLOW * dt) {
            shown.sample.velocity = before;
        }
        self.given.set(Some((shown.sample.velocity, told)));
        Some(shown)
    }

    /// Lets the predicted ships through while the replica is shown far from where they would meet it.
    /// The authority decides such a collision.
    pub fn make_way(&self, cx: &Context, rig: &Rig, fleet: &Fleet, delay: f32) -> Option<()> {
        let (predicted, mut passing) = (fleet.predicted(), self.passing.get_mut(cx));
        (!predicted.is_empty() || !passing.is_empty()).then_some(())?;
        let (rigid, mut server) = (rig.rigid()?, PhysicsServer3D::singleton());
        let (speed, delay) = (
            rigid.get_linear_velocity().length(),
            fleet.delay(delay, rig.dt()),
        );
        let wanted = (predicted.iter())
            .filter(|it| speed * (it.round_trip + delay) > STALE)
            .filter(|it| rigid.get_mass() < CARRIER * it.mass && it.body != rig.id);
        let wanted: Vec<_> = wanted.map(|it| (it.body, it.rid)).collect();
        for (_, rid) in passing.iter().filter(|it| !wanted.contains(it)) {
            server.body_remove_collision_exception(rigid.get_rid(), *rid);
        }
        for (_, rid) in wanted.iter().filter(|it| !passing.contains(it)) {
            server.body_add_collision_exception(rigid.get_rid(), *rid);
        }
        *passing = wanted;
        Some(())
    }

    /// Follows the body ceasing to be a replica.
    pub fn release(&self, cx: &Context, rig: &Rig) {
        self.given.set(None);
        self.yielding.set(None);
        for (_, rid) in self.passing.replace(cx, Vec::new()) {
            if let Some(body) = rig.body() {
                PhysicsServer3D::singleton().body_remove_collision_exception(body.rid, rid);
            }
        }
    }
}

/// Has the track take over smoothly from where the body will be after this step.
pub fn glide_back(cx: &Context, link: &Link, rig: &Rig, dt: f32) -> Option<()> {
    let actual = body::sample(cx, rig, 0.0)?.ahead(dt);
    link.with_follower(cx, |follower| follower.displace(&actual, dt))
}

/// Whether the last step had it touch a shared ship that this peer simulates or predicts.
fn touches_own_ship(cx: &Context, rig: &Rig) -> bool {
    let state =
        (rig.body()).and_then(|it| PhysicsServer3D::singleton().body_get_direct_state(it.rid));
    let is_own = |collider: u64| {
        let other = Rig::find(cx, Id(collider.try_into().ok()?))?;
        Some(other.predicted.get() || !other.find_companion::<Link>(cx)?.is_following(cx))
    };
    state.is_some_and(|state| {
        (0..state.get_contact_count())
            .any(|index| is_own(state.get_contact_collider_id(index)) == Some(true))
    })
}
