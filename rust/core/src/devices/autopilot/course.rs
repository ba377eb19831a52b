//! A path as evenly spaced points, in its node's own axes.

use glam::Vec3;

/// The spacing of the points, in m, unless the path is very short or very long.
const SPACING: f32 = 2.0;

/// The fewest and the most stretches between points.
const STRETCHES: (f32, f32) = (32.0, 16384.0);

/// A path's direction and curvature at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// In m.
    pub point: Vec3,
    /// A unit vector.
    pub tangent: Vec3,
    /// Toward the inside of the bend, and as long as 1 over its radius in m.
    pub bend: Vec3,
}

/// A path. Places on it are distances from its start, in m, which go on round a closed one.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    waypoints: Vec<Waypoint>,
    spacing: f32,
    closed: bool,
}

impl Course {
    /// The course along a line through `points`, unless that has no length. It is closed if it ends
    /// where it begins.
    pub fn through(points: &[Vec3]) -> Option<Self> {
        let length: f64 = points
            .windows(2)
            .map(|it| f64::from(it[0].distance(it[1])))
            .sum();
        if !(1e-3..1e9).contains(&length) {
            return None;
        }
        let count = (length as f32 / SPACING)
            .ceil()
            .clamp(STRETCHES.0, STRETCHES.1) as usize;
        let spacing = length / count as f64;
        let closed = f64::from(points.first()?.distance(*points.last()?)) < 0.25 * spacing;
        let (mut even, mut passed) = (Vec::with_capacity(count + 1), 0.0);
        for pair in points.windows(2) {
            let stretch = f64::from(pair[0].distance(pair[1]));
            while even.len() < count && even.len() as f64 * spacing < passed + stretch {
                let share = (even.len() as f64 * spacing - passed) / stretch;
                even.push(pair[0].lerp(pair[1], share as f32));
            }
            passed += stretch;
        }
        even.extend(points.last().filter(|_| !closed));
        let (spacing, last) = (spacing as f32, even.len() - 1);
        let waypoints = (0..=last).map(|at| {
            let (before, after) = match closed {
                true => ((at + last) % (last + 1), (at + 1) % (last + 1)),
                false => (at.saturating_sub(1), (at + 1).min(last)),
            };
            let into = (even[at] - even[before]).try_normalize();
            let out = (even[after] - even[at]).try_normalize();
            let (into, out) = (
                into.or(out).unwrap_or_default(),
                out.or(into).unwrap_or_default(),
            );
            Waypoint {
                point: even[at],
                tangent: (into + out).normalize_or(out),
                bend: (out - into) / spacing,
            }
        });
        Some(Self {
            waypoints: waypoints.collect(),
            spacing,
            closed,
        })
    }

    /// Whether it ends where it begins.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Of one lap, in m.
    pub fn length(&self) -> f64 {
        (self.waypoints.len() - usize::from(!self.closed)) as f64 * f64::from(self.spacing)
    }

    fn waypoint(&self, index: i64) -> &Waypoint {
        let count = self.waypoints.len() as i64;
        let index = match self.closed {
            true => index.rem_euclid(count),
            false => index.clamp(0, count - 1),
        };
        &self.waypoints[index as usize]
    }

    /// The course at `place`.
    pub fn at(&self, place: f64) -> Waypoint {
        let steps = place / f64::from(self.spacing);
        let (index, share) = (steps.floor() as i64, (steps - steps.floor()) as f32);
        let (from, to) = (self.waypoint(index), self.waypoint(index.saturating_add(1)));
        Waypoint {
            point: from.point.lerp(to.point, share),
            tangent: from
                .tangent
                .lerp(to.tangent, share)
                .normalize_or(to.tangent),
            bend: from.bend.lerp(to.bend, share),
        }
    }

    /// The waypoints after `place`, for at most a lap, each with its distance from there.
    pub fn after(&self, place: f64) -> impl Iterator<Item = (f32, &Waypoint)> {
        let (count, spacing) = (self.waypoints.len(), self.spacing);
        let place = if self.closed {
            place.rem_euclid(self.length())
        } else {
            place
        };
        let next = ((place / f64::from(spacing)) as usize + 1).min(count);
        let first = (next as f64 * f64::from(spacing) - place) as f32;
        let (behind, ahead) = self.waypoints.split_at(next);
        let round = ahead.iter().chain(behind.iter().filter(|_| self.closed));
        round
            .enumerate()
            .map(move |(index, it)| (first + index as f32 * spacing, it))
    }

    /// The place beside `point`, found by sliding along from `near`.
    pub fn beside(&self, point: Vec3, near: f64) -> f64 {
        (0..2).fold(near, |place, _| {
            let here = self.at(place);
            // Far outside a bend, a whole step would overshoot.
            let slack = (1.0 - (point - here.point).dot(here.bend)).max(1.0);
            let place = place + f64::from((point - here.point).dot(here.tangent) / slack);
            if self.closed {
                place
            } else {
                place.clamp(0.0, self.length())
            }
        })
    }

    /// The place beside `point`, if that lies within `reach` m after `place`.
    pub fn nearest_ahead(&self, point: Vec3, place: f64, reach: f32) -> f64 {
        let ahead = self.after(place).step_by(4).take_while(|it| it.0 < reach);
        let distances = ahead.map(|(along, it)| (along, it.point.distance_squared(point)));
        let best = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        self.beside(point, place + f64::from(best.map_or(0.0, |it| it.0)))
    }

    /// The place that is nearest of all to `point`, in the lap that is nearest to `near`.
    pub fn nearest(&self, point: Vec3, near: f64) -> f64 {
        let distances = self
            .waypoints
            .iter()
            .map(|it| it.point.distance_squared(point));
        let best = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let place = best.map_or(0.0, |it| it.0 as f64 * f64::from(self.spacing));
        let laps = ((near - place) / self.length()).round() * f64::from(self.closed);
        self.beside(point, place + laps * self.length())
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::body::simulation::{assert_close, assert_near};

    #[test]
    fn a_circle_is_closed_and_bends_by_its_radius_on_every_lap() {
        let at =
            |step: u16| glam::Vec2::from_angle(TAU * f32::from(step) / 3600.0).extend(0.0) * 50.0;
        let course = Course::through(&(0..=3600).map(at).collect::<Vec<_>>()).unwrap();
        assert!(course.is_closed());
        assert_near(course.length() as f32, TAU * 50.0, 0.01);
        let place = course.nearest(Vec3::Y * 70.0, 2.0 * course.length());
        assert_near((place / course.length()) as f32, 2.25, 1e-3);
        assert_close(course.at(place).bend, [0.0, -0.02, 0.0]);
        assert_near(course.at(place).tangent.x, -1.0, 1e-3);
    }

    #[test]
    fn a_line_has_ends_and_a_point_is_no_course() {
        let course = Course::through(&[Vec3::ZERO, Vec3::ZERO, Vec3::X * 100.0]).unwrap();
        assert!(!course.is_closed());
        assert_near(course.beside(Vec3::X * 130.0, 90.0) as f32, 100.0, 1e-3);
        assert_eq!(
            course.after(95.0).map(|it| it.0).collect::<Vec<_>>(),
            [1.0, 3.0, 5.0]
        );
        assert_eq!(Course::through(&[Vec3::ONE; 3]), None);
        assert_eq!(Course::through(&[Vec3::ONE, Vec3::NAN]), None);
    }
}
