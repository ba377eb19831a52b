//! Getting a craft on the ground back to its road: from beneath it, and from what it is stuck on.

use std::f32::consts::TAU;

use glam::Vec3;

use super::path::Road;
use crate::devices::autopilot::avoidance::Sweep;
use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Flight, Plan};
use crate::drive::{Attitude, Wanted};
use crate::ship::World;

/// A craft is stuck after this many seconds without headway, and backs off for as long.
const STUCK: f32 = 1.5;

/// The speed of backing off, in m/s.
pub(super) const BACKING: f32 = 2.5;

/// A path is level with a craft within this share of its radius.
const LEVEL: f32 = 0.15;

/// A craft gets back on where its path has been level for this many of its radii.
const RUN_IN: f32 = 5.0;

/// The share of its top speed at which it drives there.
const SEARCHING: f32 = 0.4;

/// It drives there in straight hops: of these many radii, in one of this many directions.
const HOPS: ([f32; 2], usize) = ([8.0, 3.0], 24);

/// The rays that it spreads over its width, to feel whether a hop is clear.
const RAYS: u8 = 9;

/// It turns on the spot until its nose is within this cosine of a hop.
const ALIGNED: f32 = 0.97;

/// Ground whose normal is within this cosine of up is a slope to drive on.
const DRIVABLE: f32 = 0.6;

impl<W: World> Flight<'_, W> {
    /// The way back for a craft that lies beneath its road, where following the path would only
    /// wedge it. It gets out into the open, and goes round to the next stretch that is as low as itself.
    pub(super) fn rejoin(&mut self, road: &Road, position: Vec3) -> Option<Plan> {
        let up = self.drive.ground()?;
        if self.looking {
            self.pilot.voyage.anchor = self.next_stop(road, position).unwrap_or_default();
        }
        let stop = Some(self.pilot.voyage.anchor).filter(|&it| it != Vec3::ZERO)?;
        let goal = self.goal(stop, Some(&road.frame));
        let gap = self.reachable(goal.gap);
        let (way, velocity) = (gap.normalize_or_zero(), self.body.velocity - goal.velocity);
        let closing = self.approach(&goal, way, true).close(gap, velocity).0;
        let most = SEARCHING * self.top_speed(way);
        let aligned = way.dot(self.drive.bearing().0) > ALIGNED;
        let mut wanted = Wanted {
            velocity: goal.velocity + closing.clamp_length_max(most * f32::from(aligned)),
            attitude: Attitude {
                nose: way,
                ..Attitude::default()
            },
            ..Wanted::default()
        };
        let turns = !aligned && self.body.spin.dot(up).abs() > 0.5 * self.drive.turn_rate();
        self.get_unstuck(&mut wanted, self.reachable(velocity).length(), !turns);
        Some(Plan {
            wanted: Some(wanted),
            ..Plan::default()
        })
    }

    /// The end of the hop that a craft which is cut off from its path makes, in the path's own axes.
    fn next_stop(&mut self, road: &Road, position: Vec3) -> Option<Vec3> {
        let (axes, stop) = (road.frame.pose.rotation, self.pilot.voyage.anchor);
        let entry = self.entry(road, position)?;
        let is_under_way = self.reachable(axes * (stop - position)).length() > self.radius();
        if stop != Vec3::ZERO && is_under_way && self.pilot.voyage.phase != Phase::Breaking {
            return Some(stop);
        }
        let hop = self.hop(self.reachable(axes * (entry - position)));
        Some(position + axes.transpose() * hop)
    }

    /// Where the craft can get on, in the path's own axes, if it is cut off from the path.
    fn entry(&mut self, road: &Road, position: Vec3) -> Option<Vec3> {
        let (voyage, radius) = (&self.pilot.voyage, self.radius());
        let (place, was_cut_off) = (voyage.progress, voyage.anchor != Vec3::ZERO);
        let (gap, slack) = (road.at(place, position).point, LEVEL * radius);
        let up = road.frame.pose.rotation.transpose() * self.body.up;
        let height = |point: Vec3| (point - position).dot(up);
        if height(road.course.at(place).point) < slack {
            return None;
        }
        // A path may also be overhead in the open, as over a jump. Only an underside cuts it off.
        let is_cut_off = was_cut_off
            || gap.dot(self.drive.bearing().1) > slack
                && self.slope_met(Vec3::ZERO, gap).is_some_and(|it| it < 0.0);
        let mut level_since = 0.0;
        let mut ahead = is_cut_off.then(|| road.course.after(place))?;
        ahead.find_map(|(distance, it)| {
            if height(it.point).abs() > slack {
                level_since = distance;
            }
            (distance - level_since > RUN_IN * radius).then_some(it.point)
        })
    }

    /// The clear hop that ends nearest to a point `gap` away, and in the open if it can.
    fn hop(&mut self, gap: Vec3) -> Vec3 {
        let (radius, (nose, up)) = (self.radius(), self.drive.bearing());
        let ahead = gap.normalize_or(nose);
        let mut best = (f32::MAX, -nose * HOPS.0[1] * radius);
        for index in 0..HOPS.1 {
            let way = ahead.rotate_axis(up, TAU * index as f32 / HOPS.1 as f32);
            for hop in HOPS.0.map(|it| way * it * radius) {
                // Keeping on as it heads takes a craft round a wall, and not to and fro before it.
                let mut cost = hop.distance(gap) - HOPS.0[0] * radius * way.dot(nose).min(0.0);
                if cost < best.0 && self.slope_met(hop, up * 20.0 * radius).is_some() {
                    cost += 3.0 * HOPS.0[0] * radius;
                }
                if cost < best.0 && self.is_clear(hop) {
                    best = (cost, hop);
                }
            }
        }
        best.1
    }

    /// Whether the craft fits all along a `hop`, and has room to turn at its end.
    fn is_clear(&mut self, hop: Vec3) -> bool {
        let (way, radius) = (hop.normalize_or_zero(), self.radius());
        let side = way.cross(self.drive.bearing().1) * 0.85 * radius;
        (0..RAYS).all(|ray| {
            let from = (-side).lerp(side, f32::from(ray) / f32::from(RAYS - 1));
            (self.slope_met(from, hop + way * radius)).is_none_or(|it| it > DRIVABLE)
        })
    }

    /// How far the scenery that a ray meets faces up, from −1 to 1. It starts `from` the ship's origin.
    fn slope_met(&mut self, from: Vec3, path: Vec3) -> Option<f32> {
        let ray = Sweep {
            mask: self.pilot.lookout.outline().mask,
            from: self.body.pose.origin + from,
            path,
            radius: 0.0,
        };
        Some(self.world.sweep(ray)?.1.dot(self.body.up))
    }

    /// Has a craft on the ground that `tries` to move back away from whatever has stopped it, and
    /// returns whether it does.
    pub(super) fn get_unstuck(&mut self, wanted: &mut Wanted, speed: f32, tries: bool) -> bool {
        let (voyage, rest) = (&mut self.pilot.voyage, self.drive.rest());
        let stuck = self.drive.ground().is_some() && speed < 1.0 && tries;
        let backing = voyage.phase == Phase::Breaking;
        voyage.pressed = (voyage.pressed + self.dt) * f32::from(stuck || backing);
        if voyage.pressed > STUCK {
            voyage.pressed = 0.0;
            voyage.phase = if backing {
                Phase::Flying
            } else {
                Phase::Breaking
            };
        }
        if backing {
            *wanted = Wanted {
                velocity: rest - self.drive.bearing().0 * BACKING,
                ..Wanted::default()
            };
        }
        backing
    }
}
