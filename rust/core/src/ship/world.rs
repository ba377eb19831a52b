//! What a step may ask about the ship's surroundings. Vectors are in world axes.

use std::rc::Rc;

use glam::{BVec3, Vec3};

use super::Id;
use crate::body::Pose;
use crate::devices::autopilot::{Course, Outline, Sweep, Traffic};
use crate::devices::dock::Capture;
use crate::devices::pad::Contact;
use crate::devices::turret::Roster;

/// A body as the physics engine knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Handle(pub u64);

/// What a ray can meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    /// The physics layers.
    pub mask: u32,
    /// A body to pass through, with all that are docked with it.
    pub ignored: Option<Handle>,
    /// Meets a shape that the ray begins in.
    pub from_inside: bool,
}

/// Where a ray has met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// In m.
    pub point: Vec3,
    /// Zero if the ray began inside the shape.
    pub normal: Vec3,
    /// The body.
    pub body: Handle,
    /// Its node, if it has one.
    pub collider: Option<Id>,
    /// The number of the shape among the body's.
    pub shape: i32,
}

/// The ground beneath a pad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// In m.
    pub point: Vec3,
    /// What the pad's law needs of it.
    pub contact: Contact,
    /// The body.
    pub body: Handle,
    /// Its node, if it has one.
    pub collider: Option<Id>,
    /// It is of a class that moves.
    pub moves: bool,
    /// From a moving body's origin to `point`.
    pub offset: Vec3,
}

/// Something that could be attacked, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The body that it is, or is on.
    pub body: Option<Id>,
    /// That of the body's ship.
    pub team: Option<i64>,
    /// Where to aim, in m.
    pub position: Vec3,
    /// In m/s, if the engine moves it.
    pub velocity: Option<Vec3>,
}

/// Where a node is in this step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whereabouts {
    /// The node's own.
    pub pose: Pose,
    /// The body that it is, or is on.
    pub body: Option<Id>,
    /// That of the body at the node's origin, in m/s, if the engine moves the body.
    pub velocity: Option<Vec3>,
    /// That of the body, in rad/s, likewise.
    pub spin: Option<Vec3>,
}

/// The surroundings of one ship. The defaults are those of empty space.
pub trait World {
    /// The ship's own body, and its physics layers.
    fn own_body(&mut self) -> (Handle, u32) {
        Default::default()
    }

    /// The axes about which the ship's body cannot turn.
    fn locks(&mut self) -> BVec3 {
        BVec3::FALSE
    }

    /// 1 for each of the world's axes that the ship's body can move along, and 0 for a locked one.
    fn freedom(&mut self) -> Vec3 {
        Vec3::ONE
    }

    /// The velocity of a point of the ship's body, when something other than forces moves that.
    fn carried_velocity(&mut self, _point: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    /// How far a script has moved the ship's own body since the last step, ahead of its shapes.
    fn stride(&mut self) -> Vec3 {
        Vec3::ZERO
    }

    /// The first body between two points.
    fn cast(&mut self, _filter: Filter, _from: Vec3, _to: Vec3) -> Option<RayHit> {
        None
    }

    /// The velocity of a point of any body.
    fn velocity_at(&mut self, _body: Handle, _point: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    /// The first ground from a point along a path, through the ship and all that it carries. The
    /// pad's `last` saves looking up the same collider again.
    fn ground(
        &mut self,
        _line: (Vec3, Vec3),
        _mask: u32,
        _last: Option<&Ground>,
    ) -> Option<Ground> {
        None
    }

    /// Whether a collider is of a class that can stand on a deck.
    fn can_ride(&mut self, _collider: Id) -> bool {
        false
    }

    /// Looks at a target, unless it has gone, is destroyed or is on this ship.
    fn sight(&mut self, _target: Id) -> Option<Sighting> {
        None
    }

    /// Finds a node, unless it has gone, is in another world, or is on this ship.
    fn locate(&mut self, _node: Id) -> Option<Whereabouts> {
        None
    }

    /// The living ships and the members of `group`. The ship that asks is of `own_team`.
    fn targets(&mut self, _own_team: Option<i64>, _group: &str) -> Rc<Roster> {
        Rc::default()
    }

    /// The box around the ship's own shapes and wheels.
    fn outline(&mut self) -> Outline {
        Outline::default()
    }

    /// The ships and the loose bodies that move, and the seconds since they were seen.
    fn traffic(&mut self) -> (Rc<Traffic>, f32) {
        Default::default()
    }

    /// Tells the traffic, for the next moments, that the ship keeps its place by another body.
    fn keep_to(&mut self, _leader: Id) {}

    /// Looks for loose bodies in a ball, so that they count as traffic while they move.
    fn search(&mut self, _ball: Sweep) {}

    /// Whether a ball touches anything but traffic where it begins.
    fn touches(&mut self, _ball: Sweep) -> bool {
        false
    }

    /// The share of its path after which a ball meets anything but traffic. A ray gives the normal too.
    fn sweep(&mut self, _ball: Sweep) -> Option<(f32, Vec3)> {
        None
    }

    /// What a `port` on another `body` asks of a ship that comes to dock, or why it takes none.
    fn berth(&mut self, _body: Option<Id>, port: Id) -> Result<Capture, &'static str> {
        super::Ship::default().berth(port)
    }

    /// Whether another body is docked with the ship, directly or not.
    fn is_docked_with(&mut self, _body: Id) -> bool {
        false
    }

    /// The curve of a path, if `node` is one and that has a length.
    fn course(&mut self, _node: Id) -> Option<Rc<Course>> {
        None
    }

    /// The way through the tree from one node to another.
    fn path_to(&mut self, _from: Id, _to: Id) -> Option<String> {
        None
    }

    /// The node that such a path leads to.
    fn node_at(&mut self, _from: Id, _path: &str) -> Option<Id> {
        None
    }

    /// Whether `collider` lies beneath `target`.
    fn holds(&mut self, _target: Id, _collider: Id) -> bool {
        false
    }
}
