//! Foreseeing when a ship would meet the traffic around it.

use glam::{Mat3, Vec3};

use super::{Mover, Route};

/// How many movers a ship keeps clear of at once. It takes those that could reach it soonest.
const MOST: usize = 12;

/// A box that turns by more than this, in rad, before it is reached counts as the ball around it.
const TUMBLING: f32 = 0.7;

/// A mover's box, grown by the ship's size, as the ship sees it now.
#[derive(Clone, Copy, Debug, Default)]
struct Threat {
    /// The least seconds in which the two could meet.
    soonest: f32,
    /// From world axes to the box's.
    inward: Mat3,
    /// Of the ship, from the box's centre and in its axes, in m.
    position: Vec3,
    /// Of the box, in its own axes, in m/s.
    velocity: Vec3,
    half: Vec3,
    /// It steers, and so is not held to its velocity for long.
    is_ship: bool,
}

/// The movers that matter to one ship.
#[derive(Debug, Default)]
pub(super) struct Threats {
    list: [Threat; MOST],
    count: usize,
}

/// The ship that looks.
pub(super) struct Watcher {
    /// Its centre, in m.
    pub position: Vec3,
    /// As it is and as it is wanted, in m/s.
    pub velocities: [Vec3; 2],
    /// From it to its goal, in m.
    pub gap: Vec3,
    /// Its own, in m.
    pub radius: f32,
    /// The room that it would like on top, in m.
    pub margin: f32,
    /// How far it looks ahead, in s.
    pub horizon: f32,
}

impl Threats {
    /// Takes in a mover that was seen `age` seconds ago, if it matters.
    pub fn consider(&mut self, mover: &Mover, age: f32, ship: &Watcher) {
        let offset = ship.position - (mover.center + mover.velocity * age);
        let ((away, distance), size) = (offset.normalize_and_length(), mover.half.length());
        let [now, wanted] = ship.velocities.map(|it| it - mover.velocity);
        let swerve = 0.25 * now.length().max(wanted.length()) + 1.0;
        let closing = (-now.dot(away)).max(-wanted.dot(away)).max(0.0) + swerve;
        let soonest = (distance - size - ship.radius - ship.margin) / closing;
        let full = self.count == MOST && soonest >= self.list[MOST - 1].soonest;
        // What lies aboard is cargo.
        if soonest > ship.horizon || full || !mover.is_ship && distance < ship.radius {
            return;
        }
        let tumbles = mover.spin.length() * soonest.max(1.0) > TUMBLING && distance > 2.0 * size;
        let half = if tumbles {
            Vec3::splat(size)
        } else {
            mover.half
        };
        let inward = mover.axes.transpose();
        let position = inward * offset;
        // A goal or a ship that is nearer already leaves no more room than that.
        let room = |point: Vec3| (point.abs() - half).max_element();
        let (here, there) = (room(position), room(position + inward * ship.gap));
        let moors = there < ship.radius + ship.margin && size > 2.0 * ship.radius;
        if here <= 0.0 || moors && there <= 0.0 {
            return;
        }
        let kept = if moors {
            0.9 * there
        } else {
            ship.radius + ship.margin
        };
        let nearest = mover.axes * position.clamp(-half, half);
        let threat = Threat {
            soonest,
            inward,
            position,
            velocity: inward * (mover.velocity + mover.spin.cross(nearest) * f32::from(!tumbles)),
            half: half + kept.min(0.97 * here),
            is_ship: mover.is_ship,
        };
        self.count = (self.count + 1).min(MOST);
        let rank = self.list[..self.count - 1].partition_point(|it| it.soonest <= soonest);
        self.list[rank..self.count].rotate_right(1);
        self.list[rank] = threat;
    }

    /// Whether any is near enough to call for a close watch.
    pub fn are_near(&self) -> bool {
        self.count > 0 && self.list[0].soonest < 1.5
    }

    /// The seconds after which `route` first meets one, if it does.
    pub fn first_met(&self, route: &Route) -> Option<f32> {
        let each = self.list[..self.count]
            .iter()
            .filter_map(|it| it.met(route));
        each.reduce(f32::min)
    }
}

impl Threat {
    fn met(&self, route: &Route) -> Option<f32> {
        let (mut position, mut start) = (self.position, 0.0);
        // A ship that is at its goal leaves it to others to keep clear.
        let stretches = if self.is_ship { 2 } else { 3 };
        for &(velocity, end) in &route.stretches[..stretches] {
            let travel = (self.inward * velocity - self.velocity) * (end - start);
            let (near, far) = (
                (-self.half - position) / travel,
                (self.half - position) / travel,
            );
            let (enters, leaves) = (near.min(far).max_element(), near.max(far).min_element());
            if enters <= leaves && enters <= 1.0 && leaves >= 0.0 {
                return Some(start + enters.max(0.0) * (end - start));
            }
            (position, start) = (position + travel, end);
        }
        None
    }
}
