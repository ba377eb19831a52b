//! The bodies that move, as boxes.

use glam::{Mat3, Vec3};

use crate::body::BodySnapshot;
use crate::ship::{Handle, Id};

/// The box around a body's shapes, in its own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// From the body's origin, in m.
    pub center: Vec3,
    /// Half of its size, in m.
    pub half: Vec3,
    /// The physics layers that the body collides with.
    pub mask: u32,
}

impl Outline {
    /// From the centre of mass of `body` to its furthest corner, in m.
    pub fn radius(&self, body: &BodySnapshot) -> f32 {
        let offset = self.center - body.pose.rotation.transpose() * body.center_of_mass;
        (offset.abs() + self.half).length()
    }

    /// How far `body` reaches from its origin along `way`, in m.
    pub fn extent(&self, body: &BodySnapshot, way: Vec3) -> f32 {
        let way = body.pose.rotation.transpose() * way;
        self.center.dot(way) + self.half.dot(way.abs())
    }
}

/// A body that moves. Vectors are in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    /// Its node.
    pub body: Id,
    /// Itself.
    pub handle: Handle,
    /// The physics layers that it is on.
    pub layers: u32,
    /// It has a drive.
    pub is_ship: bool,
    /// The body that it keeps its place by.
    pub leader: Option<Handle>,
    /// Of its box, in m.
    pub center: Vec3,
    /// Of its box.
    pub axes: Mat3,
    /// Half of the box's size, in m.
    pub half: Vec3,
    /// Of the box's centre, in m/s.
    pub velocity: Vec3,
    /// In m/s².
    pub acceleration: Vec3,
    /// In rad/s.
    pub spin: Vec3,
}

impl Mover {
    /// How far its box reaches from its centre along `way`, in m.
    pub fn extent(&self, way: Vec3) -> f32 {
        self.half.dot((self.axes.transpose() * way).abs())
    }
}

/// The movers of one world at one moment. Every autopilot shares it.
#[derive(Debug, Default)]
pub struct Traffic {
    /// In their order along `axis`.
    movers: Vec<Mover>,
    /// The centre and the radius of each, kept apart since a search reads little else.
    balls: Vec<(Vec3, f32)>,
    axis: usize,
    /// The greatest radius, in m.
    largest: f32,
    /// The greatest speed, in m/s.
    fastest: f32,
}

impl Traffic {
    /// Replaces what is listed with what `list` adds.
    pub fn fill(&mut self, list: impl FnOnce(&mut Vec<Mover>)) {
        self.movers.clear();
        list(&mut self.movers);
        (self.movers).retain(|it| {
            (it.center + it.velocity + it.acceleration + it.spin + it.half).is_finite()
        });
        let centers = || self.movers.iter().map(|it| it.center);
        let span = centers().fold(Vec3::MIN, Vec3::max) - centers().fold(Vec3::MAX, Vec3::min);
        let axis = span.max_position();
        (self.movers).sort_unstable_by(|a, b| a.center[axis].total_cmp(&b.center[axis]));
        self.balls.clear();
        (self.balls).extend(self.movers.iter().map(|it| (it.center, it.half.length())));
        self.axis = axis;
        self.largest = self.balls.iter().fold(0.0, |most, it| it.1.max(most));
        self.fastest = (self.movers.iter()).fold(0.0, |most, it| it.velocity.length().max(most));
    }

    /// Changes whom `body` keeps its place by, ahead of the next listing.
    pub fn set_leader(&mut self, body: Id, leader: Option<Handle>) {
        if let Some(mover) = self.movers.iter_mut().find(|it| it.body == body) {
            mover.leader = leader;
        }
    }

    /// A speed that none exceeds, in m/s.
    pub fn fastest(&self) -> f32 {
        self.fastest
    }

    /// Those on the layers of `mask` that may come within `reach` m of a point.
    pub fn near(&self, point: Vec3, reach: f32, mask: u32) -> impl Iterator<Item = &Mover> + Clone {
        let edge = |at: f32| self.balls.partition_point(|it| it.0[self.axis] < at);
        let (middle, width) = (point[self.axis], reach + self.largest);
        let (start, end) = (edge(middle - width), edge(middle + width));
        let span = start..end.max(start);
        let span = self.balls[span.clone()].iter().zip(&self.movers[span]);
        span.filter(move |((center, radius), _)| {
            center.distance_squared(point) < (reach + radius).powi(2)
        })
        .map(|it| it.1)
        .filter(move |it| it.layers & mask != 0)
    }
}
