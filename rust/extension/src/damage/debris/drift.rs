//! The life of a piece of debris: getting clear of the ship, and expiring.

use godot::classes::{PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::Slipstream;
use crate::engine::unchecked;
use crate::runtime::{Context, Guarded, Service};

/// How far apart two bodies must be for the engines to see no contact, in m.
const CLEARANCE: f32 = 0.1;

/// A body, and the radius about its origin that holds it.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub body: InstanceId,
    pub radius: f32,
}

impl Neighbour {
    fn node(&self) -> Option<Gd<PhysicsBody3D>> {
        Gd::try_from_instance_id(self.body).ok()
    }

    /// Itself and its position, while it is in the scene.
    pub fn locate(&self) -> Option<(Self, Vector3)> {
        let node = self.node().filter(|node| node.is_inside_tree())?;
        Some((*self, node.get_global_position()))
    }

    /// Whether it could touch `other`, with the two at these positions.
    pub fn reaches(&self, here: Vector3, other: &Self, there: Vector3) -> bool {
        here.distance_to(there) < self.radius + other.radius + CLEARANCE
    }

    /// Whether it could touch `other` now.
    pub fn touches(&self, other: &Self) -> bool {
        let places = self.locate().zip(other.locate());
        places.is_some_and(|((_, here), (_, there))| self.reaches(here, other, there))
    }
}

/// One piece of debris. Shapes that start inside each other would be shoved apart, so it passes
/// through its ship and its fellows until it is clear of them.
struct Drift {
    /// The game may have freed it.
    body: Gd<RigidBody3D>,
    own: Neighbour,
    spared: Vec<(Neighbour, Rid)>,
    /// In s.
    time_left: f64,
    slipstream: Option<Slipstream>,
}

/// All debris that has yet to get clear, be slowed or expire. A node for each would cost more to
/// call than its work does.
#[derive(Default)]
pub struct Drifts(Guarded<Vec<Drift>>);

impl Drifts {
    /// Looks after a `body` that reaches as far as `own`. A `lifetime` of 0 is for good.
    pub fn watch(
        &self,
        cx: &Context,
        (body, own): (Gd<RigidBody3D>, Neighbour),
        spared: Vec<Neighbour>,
        lifetime: f64,
        slipstream: Option<Slipstream>,
    ) {
        let with_rid = |other: Neighbour| Some((other, other.node()?.get_rid()));
        let spared: Vec<_> = spared.into_iter().filter_map(with_rid).collect();
        for (_, other) in &spared {
            PhysicsServer3D::singleton().body_add_collision_exception(body.get_rid(), *other);
        }
        self.0.get_mut(cx).push(Drift {
            body,
            own,
            spared,
            slipstream,
            time_left: if lifetime > 0.0 {
                lifetime
            } else {
                f64::INFINITY
            },
        });
    }
}

impl Service for Drifts {
    fn step(&self, cx: &mut Context, dt: f32) {
        self.0.get_mut(cx).retain_mut(|drift| {
            if !unchecked::is_inside_tree(&drift.body) {
                return drift.own.body.lookup_validity();
            }
            unchecked::can_process(&drift.body) != Some(true) || drift.advance(dt)
        });
    }
}

impl Drift {
    /// Returns whether there is more to do.
    fn advance(&mut self, dt: f32) -> bool {
        // One a step is enough, and keeps a ship that bursts into a thousand pieces cheap.
        if let Some((other, rid)) = self.spared.pop() {
            if self.own.touches(&other) {
                self.spared.insert(0, (other, rid));
            } else {
                PhysicsServer3D::singleton()
                    .body_remove_collision_exception(self.body.get_rid(), rid);
            }
        }
        self.slipstream = (self.slipstream.take()).and_then(|it| it.follow(&mut self.body));
        self.time_left -= f64::from(dt);
        if self.time_left <= 0.0 {
            self.body.queue_free();
            return false;
        }
        self.time_left.is_finite() || self.slipstream.is_some() || !self.spared.is_empty()
    }
}
