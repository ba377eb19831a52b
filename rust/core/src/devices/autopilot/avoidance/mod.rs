//! Steering round what is in the way.
//!
//! A few times a second the ship foresees its route, among the traffic and through the scenery. If
//! that meets anything, it tries courses ever further aside and ever slower, and holds the first
//! that is clear until it looks again. It has no map, so it does not get out of a maze.

mod choices;
mod route;
mod scenery;
mod threats;
mod traffic;

use glam::Vec3;

pub use scenery::Sweep;
pub use traffic::{Mover, Outline, Traffic};

use super::flight::{Flight, Leg};
use crate::devices::turret::phase;
use crate::drive::{self, Attitude, Chase, Need, Wanted};
use crate::property::*;
use crate::ship::{Moment, World};
use crate::station::HELD;
use route::{Change, Route};
use scenery::Feeler;
use threats::{Threats, Watcher};

/// The seconds between looks: with all clear, and with something near.
const INTERVALS: (f32, f32) = (0.25, 0.1);

/// The seconds between searches for loose bodies, which have to be known before they are in the way.
const SEARCH: f32 = 1.0;

/// A ship keeps this many m clear, this share of its radius, and this many m for each second of its lag.
const MARGIN: (f32, f32, f32) = (0.8, 0.25, 1.5);

/// It looks ahead by this many seconds, and by this many times its stopping distance.
const HORIZON: (f32, f32) = (2.0, 1.2);

/// A course that gains fewer seconds than this is not worth going further aside for.
const SLIGHT: f32 = 0.05;

record! {
    /// What a ship remembers of its last look around.
    #[derive(Copy)]
    pub struct Lookout {
        /// The seconds until the next.
        look_in: f32 = 0.0, HELD;
        /// The seconds until the next search for loose bodies.
        search_in: f32 = 0.0, HELD;
        /// Something is near.
        crowded: bool = false, HELD;
        /// The ship is going round something.
        detouring: bool = false, HELD;
        /// Its velocity for that, as seen from its goal, in m/s.
        detour: Vec3 = Vec3::ZERO, HELD;
    }
    derived {
        /// Its own body's.
        outline: Option<Outline> = None,
    }
}

impl Lookout {
    /// The ship's own outline, as last measured.
    pub(super) fn outline(&self) -> Outline {
        self.outline.unwrap_or_default()
    }

    /// Moves on by a step, and returns whether the ship looks around in it.
    pub(super) fn is_due(&mut self, mask: u32, at: &Moment, world: &mut impl World) -> bool {
        let (first, center) = (
            self.look_in == 0.0 && self.search_in == 0.0,
            at.body.world_center(),
        );
        if self.crowded || self.detouring {
            self.look_in = self.look_in.min(INTERVALS.1);
        }
        (self.look_in, self.search_in) = (self.look_in - at.dt, self.search_in - at.dt);
        let due = self.look_in <= 0.0;
        if self.outline.is_none() || due && self.search_in <= 0.0 {
            self.outline = Some(world.outline());
        }
        if due {
            // Ships that get their orders together must not all look in the same steps.
            let share = if first { phase(center, 0) } else { 1.0 };
            self.look_in = INTERVALS.0 * share;
            if self.search_in <= 0.0 {
                self.search_in = SEARCH * share;
                let reach =
                    4.0 * at.body.velocity.length() + 10.0 * self.outline().radius(at.body) + 40.0;
                world.search(Sweep {
                    mask,
                    from: center,
                    path: Vec3::ZERO,
                    radius: reach,
                });
            }
        }
        due
    }
}

/// How much room a ship is to keep.
#[derive(Clone, Copy)]
enum Room {
    /// What a new course needs, so that it stays clear for a while.
    Generous,
    /// What the course that it holds needs.
    Ample,
    /// Just enough not to touch.
    Bare,
}

impl Room {
    /// From the centre of a ship with this radius and margin, in m.
    fn around(self, (radius, margin): (f32, f32)) -> f32 {
        radius + margin * [1.6, 1.0, 0.1][self as usize]
    }
}

/// One look ahead.
struct Outlook {
    leg: Leg,
    threats: Threats,
    feeler: Option<Feeler>,
    /// From its centre to its furthest corner, with the margin, in m.
    size: f32,
    /// That it would fly at, in m/s.
    speed: f32,
    lag: f32,
    braking: f32,
}

impl Outlook {
    /// How far the scenery is felt at least, in m.
    fn sight(&self) -> f32 {
        0.6 * self.speed * self.horizon(self.speed)
    }

    /// How far ahead a ship at `speed` m/s has to look, in s.
    fn horizon(&self, speed: f32) -> f32 {
        HORIZON.0 + 2.0 * self.lag + HORIZON.1 * speed / (2.0 * self.braking)
    }
}

impl<W: World> Flight<'_, W> {
    /// Bends the `wanted` motion round what lies along `leg`.
    pub(super) fn keep_clear(&mut self, wanted: &mut Wanted, leg: Option<Leg>) {
        let Some(leg) = leg.filter(|_| self.pilot.avoid_mask != 0) else {
            self.pilot.lookout.detouring = false;
            return;
        };
        if self.looking {
            let outlook = self.look(wanted, leg);
            let detour = self.choose(&outlook, wanted.velocity - leg.velocity);
            let lookout = &mut self.pilot.lookout;
            (lookout.detouring, lookout.detour) = (detour.is_some(), detour.unwrap_or_default());
            lookout.crowded = outlook.threats.are_near();
        }
        if self.pilot.lookout.detouring {
            (wanted.velocity, wanted.acceleration) = (
                leg.velocity + self.pilot.lookout.detour,
                self.goal_acceleration(),
            );
            if let Some(chase) = &mut wanted.chase {
                let line = wanted.velocity.normalize_or(chase.line);
                let sidestep = -2.0 * self.body.velocity.reject_from_normalized(line);
                *chase = Chase {
                    line,
                    sidestep,
                    time: f32::MAX,
                };
            } else if self.drive.pitches() {
                // Asked for more than it has, a drive would settle the smaller axis first, and so
                // leave the curve that was found clear.
                let change = wanted.velocity - self.body.velocity;
                let way = change.normalize_or_zero();
                let most = self.drive.push(way) * self.drive.lag(way) / drive::MARGIN;
                wanted.velocity = self.body.velocity + change.clamp_length_max(most);
            }
            if wanted.attitude.need == Need::Aimed {
                wanted.attitude = Attitude::default();
            }
        }
    }

    /// Of the target's frame where the ship is, in m/s². A detour is flown in that frame.
    fn goal_acceleration(&self) -> Vec3 {
        let frame = self.pilot.voyage.frame;
        frame.map_or(Vec3::ZERO, |it| {
            it.acceleration_at(self.body.world_center())
        })
    }

    fn look(&mut self, wanted: &Wanted, leg: Leg) -> Outlook {
        let (body, mask, radius) = (self.body, self.pilot.avoid_mask, self.radius());
        let way = (body.velocity + wanted.velocity).normalize_or(self.drive.bearing().0);
        let margin = MARGIN.0
            + MARGIN.1 * radius
            + MARGIN.2
                * self
                    .drive
                    .side_lag(body.up.any_orthonormal_vector())
                    .min(3.0);
        let position = body.world_center();
        let ground = self.drive.ground();
        let mut outlook = Outlook {
            leg,
            threats: Threats::default(),
            feeler: (leg.scenery)
                .then(|| Feeler::new(position, (radius, margin), mask, ground, self.world)),
            size: radius + margin,
            speed: wanted.velocity.length(),
            lag: self.drive.lag(way),
            braking: self.drive.braking(way, true).max(0.01),
        };
        let speed = body.velocity.length().max(wanted.velocity.length());
        let ship = Watcher {
            position,
            velocities: [body.velocity, wanted.velocity],
            acceleration: self.goal_acceleration(),
            leg,
            radius,
            margin,
            horizon: outlook.horizon(speed),
        };
        let ((traffic, age), own) = (self.world.traffic(), self.world.own_body().0);
        let reach = (speed + traffic.fastest()) * (ship.horizon + age) + outlook.size;
        for mover in traffic.near(position, reach, mask) {
            // Followers move with the ship, so giving way to them would never end.
            if mover.handle != own
                && mover.leader != Some(own)
                && !self.pilot.passes.contains(&mover.handle)
                && Some(mover.body) != leg.spared
                && !self.world.is_docked_with(mover.body)
            {
                outlook.threats.consider(mover, age, &ship);
            }
        }
        outlook
    }

    /// The route of a ship that changes to `course`, which is as seen from its goal, for `reach` m.
    fn route(&self, outlook: &Outlook, course: Vec3, reach: f32) -> Route {
        let drift = self.reachable(outlook.leg.velocity);
        let (from, to) = (
            self.reachable(self.body.velocity),
            drift + self.reachable(course),
        );
        let (way, whole) = (to - from).normalize_and_length();
        let duration = if whole > 0.0 {
            whole / self.drive.push(way).max(0.01)
        } else {
            0.0
        };
        let vertical = (to - from).project_onto_normalized(self.body.up);
        let changes = [to - from - vertical, vertical].map(|size| {
            let (way, change) = (size.normalize_or(way), size.length());
            let (lag, push) = (self.drive.side_lag(way), self.drive.push(way).max(0.01));
            // A ship that hangs on its engine has the whole of that for climbing, whatever else it does.
            let hard = if self.drive.pitches() {
                duration
            } else {
                (change / push).max(0.5 * duration)
            };
            // The last of a change dies away with the ship's lag.
            let duration = if hard > lag {
                hard + lag * lag / hard
            } else {
                2.0 * lag
            };
            let swing = (change / to.length().max(1.0)).min(2.0) / self.drive.turn_rate().max(0.1);
            let delay = 0.25 * (lag + swing * way.cross(self.body.up).length());
            Change {
                size,
                delay,
                duration,
            }
        });
        // Slowing down only puts off what stands in the way, so a slow course is felt nearly as far.
        let least = outlook.sight() * f32::from(course != Vec3::ZERO);
        Route::new(
            (from, changes),
            (drift, reach),
            (outlook.horizon(to.length()).min(1e3), least),
        )
    }

    /// The seconds after which `route` first comes nearer to anything than `room` allows.
    fn first_met(&mut self, outlook: &Outlook, route: &Route, room: Room) -> Option<f32> {
        let aground = self.runs_aground(outlook, route, room);
        aground
            .into_iter()
            .chain(outlook.threats.first_met(route, room))
            .reduce(f32::min)
    }

    fn runs_aground(&mut self, outlook: &Outlook, route: &Route, room: Room) -> Option<f32> {
        outlook.feeler.as_ref()?.first_met(route, room, self.world)
    }

    /// The course to fly instead of the `direct` one, if that is not clear. Both are as seen from
    /// the goal.
    fn choose(&mut self, outlook: &Outlook, direct: Vec3) -> Option<Vec3> {
        let (distance, size, lookout) =
            (outlook.leg.gap.length(), outlook.size, self.pilot.lookout);
        // The goal may lie nearer to the scenery than the ship would otherwise go.
        let short = 2.0 * size * f32::from(!outlook.leg.passing);
        let open = self.route(outlook, direct, (distance - short).max(0.0));
        let whole = self.route(outlook, direct, distance);
        let room = if lookout.detouring {
            Room::Generous
        } else {
            Room::Ample
        };
        // A ship that counted on its momentum to carry it round a corner could cut that.
        let cut = lookout
            .detouring
            .then(|| Route::straight(self.reachable(outlook.leg.gap), short, outlook.sight()));
        if outlook.threats.are_clear_of(&whole, Room::Ample)
            && cut
                .iter()
                .chain([&open])
                .all(|it| self.runs_aground(outlook, it, room).is_none())
        {
            return None;
        }
        let courses = self.courses(outlook, direct);
        let courses = courses
            .iter()
            .take_while(|it| it.0.is_finite())
            .map(|it| it.1);
        let reach = distance.max(4.0 * size);
        for course in courses.clone() {
            let route = self.route(outlook, course, reach);
            let room = if lookout.detouring && course == lookout.detour {
                Room::Ample
            } else {
                Room::Generous
            };
            if outlook.threats.are_clear_of(&route, room)
                && self.runs_aground(outlook, &route, room).is_none()
            {
                return Some(course);
            }
        }
        // With no way clear, a near miss is better than a blow, and a late one than an early one.
        let (halts, never) = (
            [Vec3::ZERO, self.drive.rest() - outlook.leg.velocity],
            3.0 * whole.horizon,
        );
        let mut best = (f32::MIN, Vec3::ZERO);
        for course in courses.chain(halts) {
            let route = self.route(outlook, course, reach);
            let blow = 4.0
                * self
                    .first_met(outlook, &route, Room::Bare)
                    .map_or(never, |it| it.min(never));
            if blow + never > best.0 {
                let Some(near) = self.first_met(outlook, &route, Room::Ample) else {
                    return Some(course);
                };
                if blow + near > best.0 + SLIGHT {
                    best = (blow + near, course);
                }
            }
        }
        Some(best.1)
    }
}
