//! The courses that a ship tries when its own is blocked.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use super::Outlook;
use crate::devices::autopilot::flight::Flight;
use crate::ship::World;

/// The angles aside that it tries, in rad, and how many ways round each.
const ASIDE: ([f32; 7], usize) = ([0.07, 0.15, 0.3, 0.5, 0.9, 1.5, 2.1], 6);

/// The shares of its speed that it tries.
const PACES: [f32; 3] = [1.0, 0.55, 0.2];

/// How many courses that makes, with those straight on.
const COURSES: usize = PACES.len() * (ASIDE.0.len() * ASIDE.1 + 1);

/// A ship that would stand still dodges at this many m/s, and its radius a second.
const DODGE: f32 = 3.0;

impl<W: World> Flight<'_, W> {
    /// The courses around the `direct` one, each with what it costs, from the cheapest on. Those
    /// that the ship cannot take cost infinity.
    pub(super) fn courses(&self, outlook: &Outlook, direct: Vec3) -> [(f32, Vec3); COURSES + 1] {
        let (lookout, ground) = (&self.pilot.lookout, self.drive.ground());
        let way = direct.normalize_or(self.drive.bearing().0);
        let speed = direct.length().max(DODGE + outlook.size);
        let up = ground.unwrap_or(self.body.up);
        let right = way.cross(up).normalize_or(way.any_orthonormal_vector());
        let held = match lookout.detouring {
            true => lookout.detour,
            false => self.body.velocity - outlook.leg.velocity,
        };
        let (held, flow) = (
            held.normalize_or(way),
            outlook.leg.velocity - self.drive.rest(),
        );

        let mut courses = [(f32::INFINITY, Vec3::ZERO); COURSES + 1];
        let kept = lookout.detour.length() / speed;
        if lookout.detouring && (0.1..1.2).contains(&kept) {
            let cost = way.angle_between(held) + 1.2 * (1.0 - kept.min(1.0));
            courses[COURSES] = (cost, lookout.detour);
        }
        let rounds: [_; ASIDE.1] =
            std::array::from_fn(|it| (TAU * it as f32 / ASIDE.1 as f32).sin_cos());
        let turns = ASIDE.0.into_iter().flat_map(|angle| {
            let turn = angle.sin_cos();
            rounds.map(|round| (angle, turn, round))
        });
        let turns = turns.chain([(0.0, (0.0, 1.0), (0.0, 1.0))]);
        for ((angle, (sin, cos), (above, aside)), slots) in
            turns.zip(courses.chunks_exact_mut(PACES.len()))
        {
            if ground.is_some() && above.abs() > 0.1 {
                continue;
            }
            let heading = way * cos + (right * aside + right.cross(way) * above) * sin;
            // A turn back is what would make a ship dither before a wall.
            let change = heading.angle_between(held);
            let steadiness = 0.6 * change + 2.0 * (change - FRAC_PI_2).max(0.0);
            // Two that meet head on both keep to the right.
            let cost = angle * (1.0 - 0.1 * aside) + steadiness;
            let top = self.top_speed(heading);
            for (slot, pace) in slots.iter_mut().zip(PACES) {
                let (whole, size) = (flow + heading * speed * pace).normalize_and_length();
                let most = match flow == Vec3::ZERO {
                    true => top,
                    false => self.top_speed(whole).max(flow.length()),
                };
                let kept = (most / size.max(1e-3)).min(1.0);
                *slot = (cost + 1.2 * (1.0 - pace * kept), whole * size * kept - flow);
            }
        }
        courses.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        courses
    }
}
