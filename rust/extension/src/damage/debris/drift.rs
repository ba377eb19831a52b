//! The life of a piece of debris: getting clear of the ship, and expiring.

use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use super::Slipstream;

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

/// The internal child of a piece of debris. Shapes that start inside each other would be shoved
/// apart, so the debris passes through its ship and its fellows until it is clear of them.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node)]
pub struct PintleDebris {
    own: Neighbour,
    spared: Vec<(Neighbour, Rid)>,
    /// In s.
    time_left: f64,
    slipstream: Option<Slipstream>,
    base: Base<Node>,
}

impl PintleDebris {
    /// A `lifetime` of 0 is for good.
    pub fn watch(
        own: Neighbour,
        spared: Vec<Neighbour>,
        lifetime: f64,
        slipstream: Option<Slipstream>,
    ) -> Gd<Self> {
        let with_rid = |other: Neighbour| Some((other, other.node()?.get_rid()));
        let spared: Vec<_> = spared.into_iter().filter_map(with_rid).collect();
        if let Some(debris) = own.node() {
            for (_, other) in &spared {
                PhysicsServer3D::singleton().body_add_collision_exception(debris.get_rid(), *other);
            }
        }
        Gd::from_init_fn(|base| Self {
            own,
            spared,
            slipstream,
            time_left: if lifetime > 0.0 {
                lifetime
            } else {
                f64::INFINITY
            },
            base,
        })
    }
}

#[godot_api]
impl INode for PintleDebris {
    fn physics_process(&mut self, delta: f64) {
        let (own, Some(mut debris)) = (self.own, self.own.node()) else {
            return;
        };
        // One a step is enough, and keeps a ship that bursts into a thousand pieces cheap.
        if let Some((other, rid)) = self.spared.pop() {
            if own.touches(&other) {
                self.spared.insert(0, (other, rid));
            } else {
                PhysicsServer3D::singleton().body_remove_collision_exception(debris.get_rid(), rid);
            }
        }
        self.slipstream =
            (self.slipstream.take()).and_then(|it| it.follow(&mut debris.clone().try_cast().ok()?));
        self.time_left -= delta;
        if self.time_left <= 0.0 {
            debris.queue_free();
        }
    }
}
