//! Racing among others. A racer keeps to its track, so it gives way only by its lane and its speed.

use glam::Vec3;

use super::path::Road;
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

/// Another body, as it lies on the track.
#[derive(Clone, Copy)]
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
    /// Whether it is too near to change lanes past. One that the racer follows is not.
    fn is_level(&self) -> bool {
        self.ahead.abs() < self.length + 0.5 * ROOM.1
    }
}

impl<W: World> Flight<'_, W> {
    /// Chooses a lane and a pace among the traffic, if the ship `races`.
    pub(super) fn overtake(&mut self, road: &Road, races: bool) {
        let (body, mask) = (self.body, self.pilot.avoid_mask);
        (self.pilot.voyage.pace, self.pilot.lookout.crowded) = (Voyage::default().pace, false);
        let Some((traffic, age)) = (races && mask != 0).then(|| self.world.traffic()) else {
            self.pilot.voyage.swerve = 0.0;
            return;
        };
        let (place, up) = (self.pilot.voyage.progress, self.drive.bearing().1);
        let outline = self.pilot.lookout.outline();
        let here = road.at(place, road.inward(body.pose.origin));
        let right = here.tangent.cross(up).normalize_or_zero();
        let size = |way: Vec3| outline.extent(body, way).max(outline.extent(body, -way));
        // Measured along the road, a racer would grow wider as it turned to pass, and lose its gap.
        let nose = self.drive.bearing().0;
        let (length, width, side) = (size(nose), size(nose.cross(up)), -here.point.dot(right));
        let (speed, top) = (
            body.velocity.dot(here.tangent),
            self.top_speed(here.tangent),
        );
        let braking = 0.7 * self.drive.braking(here.tangent, true).max(1e-3);
        let sight =
            speed * speed / (2.0 * braking) + PULL_OUT * speed.abs() + 4.0 * length + ROOM.1;
        let own = self.world.own_body().0;
        let others = traffic.near(body.world_center(), sight, mask);
        let rivals = others.filter(|it| it.handle != own).filter_map(|other| {
            let center = other.center + other.velocity * age;
            let offset = center - body.world_center();
            let point = road.inward(center);
            let guess = road
                .course
                .beside(point, place + f64::from(offset.dot(here.tangent)));
            let its_place = road.course.beside(point, guess);
            let there = road.at(its_place, point);
            let across = there.tangent.cross(up).normalize_or(right);
            let aboard = offset.length() < length.min(width) + 1.0 && !other.is_ship;
            (there.point.length() < 4.0 * width + other.half.length() && !aboard).then(|| Rival {
                ahead: (its_place - place) as f32,
                side: -there.point.dot(across),
                speed: other.velocity.dot(there.tangent),
                length: length + other.extent(there.tangent),
                width: width + other.extent(across) + ROOM.0,
            })
        });

        let (lane, widest) = (self.pilot.destination.x, 2.0 * WIDEST * width);
        let present = lane + self.pilot.voyage.swerve;
        let is_in_the_way = |it: &Rival, at: f32| {
            let caught =
                it.ahead > 0.0 && it.ahead - it.length - ROOM.1 < PULL_OUT * (top - it.speed);
            let crossed = (it.side - side) * (it.side - at) < 0.0;
            let is_aside = (it.side - side).abs() > 0.5 * it.width;
            let overtakes = it.ahead < 0.0 && -it.ahead - it.length < CUT_IN * (it.speed - speed);
            let level = it.is_level() || overtakes && is_aside;
            (level || caught) && (it.side - at).abs() < it.width - 0.01 || level && crossed
        };
        let beside = rivals
            .clone()
            .flat_map(|it| [it.side - it.width, it.side + it.width]);
        let lanes = [lane, present]
            .into_iter()
            .chain(beside.filter(|it| it.abs() <= widest));
        let free = lanes.filter(|&at| !rivals.clone().any(|it| is_in_the_way(&it, at)));
        let cost = |at: &f32| (at - lane).abs() + 0.8 * (at - present).abs();
        let chosen = free.min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let hemmed = rivals.clone().any(|it| it.is_level());
        let chosen = chosen.unwrap_or(if hemmed {
            side.clamp(-widest, widest)
        } else {
            present
        });

        let (voyage, lookout) = (&mut self.pilot.voyage, &mut self.pilot.lookout);
        voyage.swerve = chosen - lane;
        for rival in rivals.filter(|it| it.ahead > 0.0) {
            lookout.crowded = true;
            let blocks = |at: f32| (rival.side - at).abs() < rival.width - 0.75 * ROOM.0;
            if blocks(side) || blocks(chosen) {
                let gap = rival.ahead - rival.length - ROOM.1;
                let closing = (gap / FOLLOWING).min((2.0 * braking * gap.abs()).sqrt());
                voyage.pace = voyage.pace.min((rival.speed + closing).max(0.0));
            }
        }
    }
}
