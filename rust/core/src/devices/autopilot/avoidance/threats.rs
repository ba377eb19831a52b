//! Foreseeing when a ship would meet the traffic around it.

use glam::{Mat3, Vec3};

use super::route::Route;
use super::{Mover, Room};
use crate::devices::autopilot::flight::Leg;

/// How many movers a ship keeps clear of at once. It takes those that could reach it soonest.
const MOST: usize = 12;

/// A box that turns by more than this, in rad, before it is reached counts as the ball around it.
const TUMBLING: f32 = 0.7;

/// How fast the place of a ship grows uncertain, in m/s, and for how many seconds a ship that is at
/// its goal allows for it. Beyond that, it is for the other to keep clear.
const DOUBT: (f32, f32) = (1.0, 0.8);

/// A body is taken to go on gaining speed for this many seconds, by at most this many m/s².
const ANTICIPATION: (f32, f32) = (0.3, 30.0);

/// A body that is within this many m/s of a goal's motion stays beside that goal.
const ALONGSIDE: f32 = 3.0;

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
    /// With ample room, and with bare room, in m.
    halves: [Vec3; 2],
    /// What generous room adds, in m.
    spare: f32,
    /// How fast the ample room grows, in m/s.
    doubt: f32,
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
    /// Of its goal, in m/s².
    pub acceleration: Vec3,
    pub leg: Leg,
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
        let (here, there) = (room(position), room(position + inward * ship.leg.gap));
        let alongside =
            there > 0.5 * ship.radius && mover.velocity.distance(ship.leg.velocity) < ALONGSIDE;
        let looms = size > 2.0 * ship.radius;
        let moors = looms || alongside;
        if here <= 0.0 || moors && there <= 0.0 {
            return;
        }
        let mut kept = ship.radius + ship.margin;
        if moors {
            // There has to be a way in between the neighbours of a slot.
            kept = kept
                .min((if looms { 0.8 } else { 0.5 } * there).max(1.1 * ship.radius))
                .min(0.9 * there);
        }
        let nearest = mover.axes * position.clamp(-half, half);
        let surge = (mover.acceleration - ship.acceleration).clamp_length_max(ANTICIPATION.1);
        let doubt = (DOUBT.0 * f32::from(mover.is_ship && !alongside))
            .min(0.1 * now.length().max(wanted.length()));
        let threat = Threat {
            soonest,
            inward,
            position,
            velocity: inward
                * (mover.velocity
                    + surge * ANTICIPATION.0
                    + mover.spin.cross(nearest) * f32::from(!tumbles)),
            halves: [
                kept.min(0.97 * here),
                kept.min(ship.radius).min(0.95 * here),
            ]
            .map(|it| half + it),
            spare: (Room::Generous.around((0.0, kept - ship.radius)) - (kept - ship.radius))
                .max(0.0)
                .min(0.5 * (here - kept).max(0.0)),
            // Room that has been lost is to be won back.
            doubt: doubt.max((kept - here) / ship.horizon),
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

    /// Whether `route` meets none.
    pub fn are_clear_of(&self, route: &Route, room: Room) -> bool {
        self.list[..self.count]
            .iter()
            .all(|it| it.met(route, room).is_none())
    }

    /// The seconds after which `route` first meets one, if it does.
    pub fn first_met(&self, route: &Route, room: Room) -> Option<f32> {
        let each = self.list[..self.count]
            .iter()
            .filter_map(|it| it.met(route, room));
        each.reduce(f32::min)
    }
}

impl Threat {
    fn met(&self, route: &Route, room: Room) -> Option<f32> {
        let (half, doubt) = match room {
            Room::Generous => (self.halves[0] + self.spare, self.doubt),
            Room::Ample => (self.halves[0], self.doubt),
            Room::Bare => (self.halves[1], 0.0),
        };
        let last = if self.is_ship {
            route.arrival.max(DOUBT.1)
        } else {
            route.horizon
        };
        let last = last.min(route.horizon);
        route
            .stretches()
            .take_while(|it| it.0.time < last)
            .find_map(|(from, to)| {
                let position = self.position + self.inward * from.place - self.velocity * from.time;
                let span = to.time - from.time;
                let velocity = self.inward * (to.place - from.place) / span - self.velocity;
                let half = half + doubt * from.time;
                // It is inside while it is behind all six faces.
                let (mut enters, mut leaves) = (0.0_f32, span.min(last - from.time));
                for side in [1.0, -1.0] {
                    let (outside, opening) = (position * side - half, velocity * side - doubt);
                    // Adding zero turns −0 into 0, or a level flight would miss every box.
                    let crossing = -outside / (opening + 0.0);
                    let closes = opening.cmplt(Vec3::ZERO);
                    enters = enters.max(Vec3::select(closes, crossing, Vec3::ZERO).max_element());
                    leaves = leaves.min(Vec3::select(closes, Vec3::MAX, crossing).min_element());
                }
                (enters <= leaves).then_some(from.time + enters)
            })
    }
}
