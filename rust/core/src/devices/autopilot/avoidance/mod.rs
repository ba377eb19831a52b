//! Steering round what is in the way.
//!
//! A few times a second the ship foresees its route, among the traffic and through the scenery. If
//! that meets anything, it tries courses ever further aside and ever slower, and holds the first
//! that is clear until it looks again. It has no map, so it does not get out of a maze.

mod scenery;
mod threats;
mod traffic;

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

pub use scenery::Sweep;
pub use traffic::{Mover, Outline, Traffic};

use super::flight::{Flight, Leg};
use crate::devices::turret::phase;
use crate::drive::{Attitude, Need, Wanted};
use crate::property::*;
use crate::ship::{Moment, World};
use crate::station::HELD;
use scenery::Feeler;
use threats::{Threats, Watcher};

/// The seconds between looks: with all clear, and with something near.
const INTERVALS: (f32, f32) = (0.25, 0.1);

/// The seconds between searches for loose bodies, which have to be known before they are in the way.
const SEARCH: f32 = 1.0;

/// A ship keeps this many m clear, and this share of its radius.
const MARGIN: (f32, f32) = (1.0, 0.25);

/// It looks ahead by this many seconds, and by this many times its stopping distance.
const HORIZON: (f32, f32) = (2.0, 1.2);

/// The angles aside that it tries, in rad, and how many ways round each.
const ASIDE: ([f32; 7], usize) = ([0.07, 0.15, 0.3, 0.5, 0.9, 1.5, 2.1], 6);

/// The shares of its speed that it tries.
const PACES: [f32; 3] = [1.0, 0.55, 0.2];

/// A ship that would stand still dodges at this many m/s, and its radius a second.
const DODGE: f32 = 3.0;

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

/// A ship's foreseen way: it holds its velocity while it changes course, flies the new one, and
/// keeps to its goal. Each stretch is a velocity in m/s and the seconds from now at which it ends.
struct Route {
    stretches: [(Vec3, f32); 3],
}

/// One look ahead.
struct Outlook {
    leg: Leg,
    threats: Threats,
    feeler: Option<Feeler>,
    /// How far the ship can hold its present velocity before it meets scenery, in s.
    coast: f32,
    /// From its centre to its furthest corner, with the margin, in m.
    size: f32,
    lag: f32,
    braking: f32,
}

impl Outlook {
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
            let mut outlook = self.look(wanted, leg);
            let detour = self.choose(&mut outlook, wanted.velocity - leg.velocity);
            let lookout = &mut self.pilot.lookout;
            (lookout.detouring, lookout.detour) = (detour.is_some(), detour.unwrap_or_default());
            lookout.crowded = outlook.threats.are_near();
        }
        if self.pilot.lookout.detouring {
            (wanted.velocity, wanted.acceleration) =
                (leg.velocity + self.pilot.lookout.detour, Vec3::ZERO);
            wanted.headlong &= wanted.velocity != Vec3::ZERO;
            if wanted.attitude.need == Need::Aimed {
                wanted.attitude = Attitude::default();
            }
        }
    }

    fn look(&mut self, wanted: &Wanted, leg: Leg) -> Outlook {
        let (body, mask, radius) = (self.body, self.pilot.avoid_mask, self.radius());
        let (position, margin) = (body.world_center(), MARGIN.0 + MARGIN.1 * radius);
        let way = (body.velocity + wanted.velocity).normalize_or(self.drive.bearing().0);
        let ground = self.drive.ground();
        let mut outlook = Outlook {
            leg,
            threats: Threats::default(),
            feeler: (leg.scenery)
                .then(|| Feeler::new(position, radius + margin, mask, ground, self.world)),
            coast: f32::MAX,
            size: radius + margin,
            lag: self.drive.lag(way),
            braking: self.drive.braking(way, true).max(0.01),
        };
        let speed = body.velocity.length().max(wanted.velocity.length());
        let ship = Watcher {
            position,
            velocities: [body.velocity, wanted.velocity],
            gap: leg.gap,
            radius,
            margin,
            horizon: outlook.horizon(speed),
        };
        let ((traffic, age), own) = (self.world.traffic(), self.world.own_body().0);
        let reach = (speed + traffic.fastest()) * (ship.horizon + age) + outlook.size;
        for mover in traffic.near(position, reach, mask) {
            if mover.handle != own && Some(mover.body) != leg.spared {
                outlook.threats.consider(mover, age, &ship);
            }
        }
        outlook
    }

    /// The route of a ship that changes to `course`, which is as seen from its goal.
    fn route(&self, outlook: &Outlook, course: Vec3, reach: f32) -> Route {
        let (now, velocity) = (self.body.velocity, outlook.leg.velocity + course);
        let (way, change) = self.reachable(velocity - now).normalize_and_length();
        let agility = if change > 0.0 {
            self.drive.push(way).max(0.01)
        } else {
            1.0
        };
        let lag = self.drive.side_lag(way) * (change / (1.0 + 0.1 * now.length())).min(1.0);
        let arrival = reach / course.length().max(1e-3);
        let turning = 0.5 * (change / agility + lag);
        let horizon = turning.max(outlook.horizon(velocity.length()).min(1e3));
        let flying = (turning + arrival).min(horizon);
        Route {
            stretches: [
                (now, turning),
                (velocity, flying),
                (outlook.leg.velocity, horizon),
            ],
        }
    }

    /// The seconds after which `route` meets scenery, if it does within `reach` m.
    fn runs_aground(&mut self, outlook: &Outlook, route: &Route, reach: f32) -> Option<f32> {
        let (feeler, [(now, turning), (velocity, flying), (drift, horizon)]) =
            (outlook.feeler.as_ref()?, route.stretches);
        if outlook.coast < turning {
            return Some(outlook.coast);
        }
        let corner = self.reachable(now * turning).clamp_length_max(reach);
        let path = self.reachable(velocity * (flying - turning) + drift * (horizon - flying));
        let path = path.clamp_length_max(reach - corner.length().min(reach));
        let share = feeler.blocked(self.body.world_center() + corner, path, self.world)?;
        Some(turning + share * path.length() / velocity.length().max(1e-3))
    }

    /// The course to fly instead of the `direct` one, if that is not clear. Both are as seen from
    /// the goal.
    fn choose(&mut self, outlook: &mut Outlook, direct: Vec3) -> Option<Vec3> {
        let (distance, size, center) = (
            outlook.leg.gap.length(),
            outlook.size,
            self.body.world_center(),
        );
        // The goal may lie nearer to the scenery than the ship would otherwise go.
        let open = match outlook.leg.velocity == Vec3::ZERO {
            true => (distance - 1.5 * size).max(0.0),
            false => 1e6,
        };
        let route = self.route(outlook, direct, distance);
        let (now, turning) = route.stretches[0];
        let swerves = self.reachable(now * turning).clamp_length_max(open);
        let feeler = outlook.feeler.as_ref();
        let mut feel = |path: Vec3| feeler?.blocked(center, path, self.world);
        let blocked = swerves.length() > 0.5 * size && feel(swerves).is_some();
        if !blocked
            && outlook.threats.first_met(&route).is_none()
            && self.runs_aground(outlook, &route, open).is_none()
        {
            return None;
        }
        let stopping = now.length() / outlook.braking + outlook.lag;
        let share =
            feeler.and_then(|it| it.blocked(center, self.reachable(now * stopping), self.world));
        outlook.coast = share.map_or(f32::MAX, |share| share * stopping);
        let mut courses = self.courses(outlook, direct);
        courses.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let halt = [
            (0.0, Vec3::ZERO),
            (0.0, self.drive.rest() - outlook.leg.velocity),
        ];
        let mut best = (f32::MIN, Vec3::ZERO);
        for &(_, course) in courses
            .iter()
            .take_while(|it| it.0.is_finite())
            .chain(&halt)
        {
            let reach = distance.max(4.0 * size);
            let route = self.route(outlook, course, reach);
            let met = outlook.threats.first_met(&route);
            if met.is_some_and(|time| time <= best.0) {
                continue;
            }
            let open = if outlook.leg.velocity == Vec3::ZERO {
                reach
            } else {
                open
            };
            let aground = self.runs_aground(outlook, &route, open);
            let Some(time) = met.into_iter().chain(aground).reduce(f32::min) else {
                return Some(course);
            };
            // With no way out, the slowest blow is the lightest.
            let time = time + 1e-3 * f32::from(course == Vec3::ZERO);
            if time > best.0 {
                best = (time, course);
            }
        }
        Some(best.1)
    }

    /// The courses around the `direct` one, each with what it costs.
    fn courses(
        &self,
        outlook: &Outlook,
        direct: Vec3,
    ) -> [(f32, Vec3); PACES.len() * (ASIDE.0.len() * ASIDE.1 + 1)] {
        let (lookout, ground) = (&self.pilot.lookout, self.drive.ground());
        let way = direct.normalize_or(self.drive.bearing().0);
        let speed = direct.length().max(DODGE + outlook.size);
        let up = ground.unwrap_or(self.body.up);
        let right = way.cross(up).normalize_or(way.any_orthonormal_vector());
        let held = match lookout.detouring {
            true => lookout.detour,
            false => self.body.velocity - outlook.leg.velocity,
        };
        let held = held.normalize_or(way);
        std::array::from_fn(|index| {
            let (pace, index) = (PACES[index % PACES.len()], index / PACES.len());
            let (angle, round) = (
                ASIDE.0.get(index / ASIDE.1).copied().unwrap_or(0.0),
                index % ASIDE.1,
            );
            let (above, aside) = (TAU * round as f32 / ASIDE.1 as f32).sin_cos();
            let heading =
                way * angle.cos() + (right * aside + right.cross(way) * above) * angle.sin();
            let flow = outlook.leg.velocity - self.drive.rest();
            let (whole, size) = (flow + heading * speed * pace).normalize_and_length();
            let most = self.top_speed(whole).max(flow.length());
            let kept = (most / size.max(1e-3)).min(1.0);
            // A turn back is what would make a ship dither before a wall.
            let change = heading.dot(held).clamp(-1.0, 1.0).acos();
            let steadiness = 0.6 * change + 2.0 * (change - FRAC_PI_2).max(0.0);
            // Two that meet head on both keep to the right.
            let cost = angle * (1.0 - 0.1 * aside) + steadiness + 1.2 * (1.0 - pace * kept);
            let possible = ground.is_none() || above.abs() < 0.1;
            (
                if possible { cost } else { f32::INFINITY },
                whole * size * kept - flow,
            )
        })
    }
}
