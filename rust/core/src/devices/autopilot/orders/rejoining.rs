//! Getting a craft on the ground back to its road: from beneath it, and from what it is stuck on.

use glam::Vec3;

use super::path::Road;
use crate::devices::autopilot::avoidance::Sweep;
use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Flight, Leg, Plan};
use crate::drive::Wanted;
use crate::ship::World;

/// A craft is stuck after this many seconds without headway, and backs off for as long.
const STUCK: f32 = 1.5;

/// The speed of backing off, in m/s.
const BACKING: f32 = 2.5;

/// A path is level with a craft within this share of its radius.
const LEVEL: f32 = 0.15;

/// A craft gets back on where its path has been level for this many of its radii.
const RUN_IN: f32 = 5.0;

/// The share of its top speed at which it looks for the way there.
const SEARCHING: f32 = 0.4;

impl<W: World> Flight<'_, W> {
    /// The way back for a craft that lies beneath its road, where following the path would only
    /// wedge it. It makes for the next stretch that is as low as itself.
    pub(super) fn rejoin(&mut self, road: &Road, position: Vec3) -> Option<Plan> {
        self.drive.ground()?;
        if self.looking {
            self.pilot.voyage.anchor = self.way_on(road, position).unwrap_or_default();
        }
        let entry = Some(self.pilot.voyage.anchor).filter(|&it| it != Vec3::ZERO)?;
        let goal = self.goal(entry, Some(&road.frame));
        let gap = self.reachable(goal.gap);
        let way = gap.normalize_or_zero();
        let mut wanted = Wanted {
            velocity: goal.velocity + way * SEARCHING * self.top_speed(way),
            ..Wanted::default()
        };
        let speed = self.reachable(self.body.velocity - goal.velocity).length();
        let backing = self.get_unstuck(&mut wanted, speed);
        Some(Plan {
            wanted: Some(wanted),
            leg: (!backing).then_some(Leg {
                gap,
                velocity: goal.velocity,
                spared: None,
                scenery: true,
            }),
            ..Plan::default()
        })
    }

    /// Where the craft can get on, in the path's own axes, if it is cut off from the path.
    fn way_on(&mut self, road: &Road, position: Vec3) -> Option<Vec3> {
        let (voyage, radius) = (&self.pilot.voyage, self.radius());
        let (place, was_cut_off) = (voyage.progress, voyage.anchor != Vec3::ZERO);
        let (gap, slack) = (road.at(place, position).point, LEVEL * radius);
        let up = road.frame.pose.rotation.transpose() * self.body.up;
        let lift = self.pilot.destination.y;
        let height = |point: Vec3| (point - position).dot(up) + lift;
        if height(road.course.at(place).point) < slack {
            return None;
        }
        let sight = Sweep {
            mask: self.pilot.lookout.outline().mask,
            from: self.body.pose.origin,
            path: gap,
            radius: 0.0,
        };
        // A path may also be overhead in the open, as over a jump. The road's own top is no bar.
        let is_barred = |(_, normal): (f32, Vec3)| normal.dot(self.body.up) < 0.0;
        let is_over = gap.dot(self.drive.bearing().1) > slack;
        if !was_cut_off && !(is_over && self.world.sweep(sight).is_some_and(is_barred)) {
            return None;
        }
        let mut level_since = 0.0;
        road.course.after(place).find_map(|(distance, it)| {
            if height(it.point).abs() > slack {
                level_since = distance;
            }
            (distance - level_since > RUN_IN * radius).then_some(it.point)
        })
    }

    /// Has a craft on the ground back away from whatever has stopped it, and returns whether it does.
    pub(super) fn get_unstuck(&mut self, wanted: &mut Wanted, speed: f32) -> bool {
        let (voyage, rest) = (&mut self.pilot.voyage, self.drive.rest());
        let stuck =
            self.drive.ground().is_some() && speed < 1.0 && wanted.velocity.distance(rest) > 3.0;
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
