//! Racing among others. A racer keeps to its track, so it gives way only by its lane and its speed.

use glam::Vec3;

use super::path::Road;
use super::rejoining::BACKING;
use crate::devices::autopilot::device::Voyage;
use crate::devices::autopilot::flight::Flight;
use crate::ship::World;

/// The room that racers leave beside and behind each other, in m.
const ROOM: (f32, f32) = (1.2, 4.0);

/// The furthest from the path that a racer goes to overtake, in its own widths.
const WIDEST: f32 = 1.6;

/// It pulls out this many seconds before it would catch up.
const PULL_OUT: f32 = 3.0;

/// It does not pull out before a racer that would catch it up within this many seconds.
const CUT_IN: f32 = 1.5;

/// It closes on a racer that it cannot pass over this many seconds.
const FOLLOWING: f32 = 0.8;

/// How many rivals it heeds at once.
const RIVALS: usize = 16;

/// The racer itself, as it lies on the track.
struct Racer {
    /// To the right of the path, in m.
    side: f32,
    /// Along the path, in m/s.
    speed: f32,
    /// What it expects to do in a clear lane, in m/s.
    free_speed: f32,
    /// In m/s².
    braking: f32,
}

/// Another body, as it lies on the track.
#[derive(Clone, Copy, Default)]
struct Rival {
    /// From the racer along the path, and to the right of the path, in m.
    ahead: f32,
    side: f32,
    /// Along the path, in m/s.
    speed: f32,
    /// The distances between the two centres at which they touch, along and across, in m.
    length: f32,
    width: f32,
}

impl Rival {
    /// The room that it leaves beside a racer in the lane `at`, in m.
    fn room(&self, at: f32) -> f32 {
        (self.side - at).abs() - self.width
    }

    /// Whether moving to the lane `at` would take the racer into it, or across its bow.
    fn bars(&self, racer: &Racer, at: f32) -> bool {
        let level = self.ahead.abs() < self.length + 0.5 * ROOM.1;
        let overtakes = self.ahead < 0.0
            && self.room(racer.side) > 0.0
            && -self.ahead - self.length < CUT_IN * (self.speed - racer.speed);
        let crossed = (self.side - racer.side) * (self.side - at) < 0.0;
        let nearer = self.room(at) < self.room(racer.side).min(ROOM.0) - 0.1 * ROOM.0;
        (level || overtakes) && (crossed || nearer)
    }

    /// The speed that it would soon cost a racer in the lane `at`, in m/s.
    fn hindrance(&self, racer: &Racer, at: f32) -> Option<f32> {
        let lost = (racer.free_speed - self.speed).max(0.0);
        let caught = self.ahead.abs() - self.length - ROOM.1 < PULL_OUT * lost;
        let met = self.ahead > -self.length && self.room(at) < 0.7 * ROOM.0;
        (caught && met).then_some(lost)
    }

    /// The most speed behind it, in m/s. It is negative for a racer that is too near.
    fn pace(&self, racer: &Racer) -> f32 {
        let gap = self.ahead - self.length - ROOM.1;
        self.speed + (gap / FOLLOWING).min((2.0 * racer.braking * gap.abs()).sqrt())
    }
}

/// The nearest of `rivals`, and how many those are.
fn nearest(rivals: impl Iterator<Item = Rival>) -> ([Rival; RIVALS + 1], usize) {
    let (mut kept, mut count) = ([Rival::default(); RIVALS + 1], 0);
    for rival in rivals {
        let rank = kept[..count].partition_point(|it| it.ahead.abs() <= rival.ahead.abs());
        kept[rank..=count].rotate_right(1);
        (kept[rank], count) = (rival, RIVALS.min(count + 1));
    }
    (kept, count)
}

impl<W: World> Flight<'_, W> {
    /// Chooses a lane and a pace among the traffic, if the ship `races`.
    pub(super) fn overtake(&mut self, road: &Road, races: bool) {
        let (body, mask) = (self.body, self.pilot.avoid_mask);
        let former = std::mem::replace(&mut self.pilot.voyage.pace, Voyage::default().pace);
        self.pilot.lookout.crowded = false;
        let Some((traffic, age)) = (races && mask != 0).then(|| self.world.traffic()) else {
            self.pilot.voyage.swerve = 0.0;
            return;
        };
        let (place, (nose, up)) = (self.pilot.voyage.progress, self.drive.bearing());
        let (outline, swerve) = (self.pilot.lookout.outline(), self.pilot.voyage.swerve);
        let here = road.at(place, road.inward(body.pose.origin));
        let right = here.tangent.cross(up).normalize_or_zero();
        // Measured along the road, a racer would grow wider as it turned to pass, and lose its gap.
        let size = |way: Vec3| outline.extent(body, way).max(outline.extent(body, -way));
        let (length, width) = (size(nose), size(nose.cross(up)));
        let (speed, top) = (
            body.velocity.dot(here.tangent),
            self.top_speed(here.tangent),
        );
        // Where the road slows every racer, as in a loop, there is nothing to gain by passing.
        let is_held_back = former < speed + 1.0 || swerve != 0.0;
        let racer = Racer {
            side: -here.point.dot(right),
            speed,
            free_speed: if is_held_back { top } else { speed },
            braking: 0.7 * self.drive.braking(here.tangent, true).max(1e-3),
        };

        let sight =
            speed * speed / (2.0 * racer.braking) + PULL_OUT * speed.abs() + 4.0 * length + ROOM.1;
        let own = self.world.own_body().0;
        let others = traffic.near(body.world_center(), sight, mask);
        let rivals = others
            .filter(|it| it.handle != own && !self.world.is_docked_with(it.body))
            .filter_map(|other| {
                let center = other.center + other.velocity * age;
                let (offset, point) = (center - body.world_center(), road.inward(center));
                let (course, reach) = (&road.course, 4.0 * width + other.half.length());
                let mut its_place =
                    course.beside(point, place + f64::from(offset.dot(here.tangent)));
                // Round a hairpin or a loop, the straight line to it says little of where it is.
                if course.at(its_place).point.distance(point) > reach {
                    its_place = course.nearest_ahead(point, place, sight);
                }
                let its_place = course.beside(point, its_place);
                let there = road.at(its_place, point);
                let across = road.carry(right, place, its_place);
                let aboard = offset.length() < length.min(width) + 1.0 && !other.is_ship;
                (there.point.length() < reach && !aboard).then(|| Rival {
                    ahead: (its_place - place) as f32,
                    side: -there.point.dot(across),
                    speed: other.velocity.dot(there.tangent),
                    length: length + other.extent(there.tangent),
                    width: width + other.extent(across),
                })
            });
        let (rivals, count) = nearest(rivals);
        let rivals = &rivals[..count];

        let (lane, widest) = (self.pilot.destination.x, 2.0 * WIDEST * width);
        let chosen = racer.lane_among(rivals, [lane, lane + swerve], widest);
        let (voyage, lookout) = (&mut self.pilot.voyage, &mut self.pilot.lookout);
        voyage.swerve = chosen - lane;
        for rival in rivals.iter().filter(|it| it.ahead > 0.0) {
            lookout.crowded = true;
            let blocks = |at: f32| rival.room(at) < 0.4 * ROOM.0;
            if blocks(racer.side) || blocks(chosen) {
                // One that is too near to get round has to back up first.
                let slowest = -BACKING * f32::from(blocks(chosen));
                voyage.pace = voyage.pace.min(rival.pace(&racer).max(slowest));
            }
        }
    }
}

impl Racer {
    /// The lane that costs least: its own, the present one, or one beside a rival.
    fn lane_among(&self, rivals: &[Rival], [own, present]: [f32; 2], widest: f32) -> f32 {
        let beside = |it: &Rival| [-1.0, 1.0].map(|way| it.side + way * (it.width + ROOM.0));
        let passing = rivals.iter().flat_map(beside);
        let passing = passing.map(|at| at.clamp(-widest, widest));
        let lanes = [own, present].into_iter().chain(passing);
        let open = lanes.filter(|&at| !rivals.iter().any(|it| it.bars(self, at)));
        let costs = open.map(|at| {
            let hindrances = rivals.iter().filter_map(|it| it.hindrance(self, at));
            // Any clear lane is better than one that is not, however far away.
            let held = hindrances.reduce(f32::max).map(|it| it + 4.0 * widest);
            let effort = (at - own).abs() + 0.8 * (at - present).abs();
            (at, effort + held.unwrap_or(0.0))
        });
        let best = costs.min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(self.side.clamp(-widest, widest), |it| it.0)
    }
}
