//! What a ShipAutopilot's gizmo shows. It is drawn in the world's axes, from the node's origin.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};
use godot::classes::Path3D;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::autopilot::{Autopilot, Course, Order};
use pintle_core::devices::hover::LiftMode;

use super::pen::{Ink, Stroke};
use crate::engine::{ToCore, find};
use crate::survey::Draft;

/// The most straight pieces in a lane.
const PIECES: f64 = 512.0;

/// The arrows along a lane.
const ARROWS: usize = 8;

/// The order of a `pilot` whose node is at `pose`, along that node's unscaled axes.
pub fn figure(pilot: &Autopilot, pose: &Pose, draft: Option<&Draft>, size: f32) -> Vec<Stroke> {
    let target = pilot.target.and_then(find::<Node3D>);
    let target = target.filter(|it| it.is_inside_tree());
    let mut plot = Plot {
        stroke: Stroke::new(Ink::Order),
        origin: pose.origin,
        ship: draft.map_or(Vec3::ZERO, |it| it.pose.origin - pose.origin),
        up: draft.map_or(Vec3::Y, |it| (-it.gravity).normalize_or(Vec3::Y)),
        size,
    };
    let frame = target.as_ref().map(|it| it.get_global_transform());
    let frame = frame.map_or(Pose::IDENTITY, |it| it.to_core());
    let center = frame.origin - pose.origin;
    let goal = center + frame.rotation * pilot.destination;
    match (pilot.order, target) {
        (Order::GoTo | Order::Land, target) | (Order::Follow, target @ Some(_)) => {
            plot.way_to(goal);
            match pilot.order {
                Order::Land => plot.landing_mark(goal),
                _ => plot.stroke.hoops(goal, pilot.arrival_distance),
            }
            if target.is_some() {
                plot.stroke.dashes(center, goal);
            }
        }
        (Order::Attack | Order::Intercept, Some(_)) => {
            plot.stroke.ink = Ink::Weapon;
            plot.way_to(center);
            plot.stroke.hoops(center, size);
        }
        (Order::Dock, Some(_)) => {
            let gate = center - frame.rotation.z_axis * 4.0 * size;
            plot.stroke.dashes(plot.ship, gate);
            plot.stroke.arrow(gate, center, 0.3 * size);
        }
        (Order::FollowPath, Some(path)) => {
            let on_pads = draft.and_then(Draft::lift_mode) == Some(LiftMode::Pads);
            if let Some(course) = course_of(path) {
                plot.lane(&course, pilot.destination, on_pads);
            }
        }
        _ => {}
    }
    let mut facing = Stroke::new(Ink::Order);
    if let Some(nose) = pilot.facing.as_dvec3().try_normalize() {
        let tip = plot.ship + nose.as_vec3() * 3.0 * size;
        facing.arrow(plot.ship, tip, 0.3 * size);
    }
    let (mut strokes, inward): (_, Mat3) = (vec![plot.stroke, facing], pose.rotation.transpose());
    strokes.iter_mut().for_each(|it| it.transform(inward));
    strokes
}

/// The course of a path, in the world.
fn course_of(path: Gd<Node3D>) -> Option<Course> {
    let path = path.try_cast::<Path3D>().ok()?;
    let curve = path.get_curve().filter(|it| it.get_point_count() > 1)?;
    let outward = path.get_global_transform();
    let points: Vec<_> = (curve.get_baked_points().as_slice().iter())
        .map(|&it| (outward * it).to_core())
        .collect();
    Course::through(&points)
}

/// An order, as it is being drawn.
struct Plot {
    stroke: Stroke,
    /// The node, in the world.
    origin: Vec3,
    /// The body's origin.
    ship: Vec3,
    up: Vec3,
    size: f32,
}

impl Plot {
    fn way_to(&mut self, point: Vec3) {
        self.stroke.arrow(self.ship, point, 0.3 * self.size);
    }

    /// A crossed ring that lies level.
    fn landing_mark(&mut self, center: Vec3) {
        let (a, b) = self.up.any_orthonormal_pair();
        let (a, b) = (a * self.size, b * self.size);
        (self.stroke).arc(0.0, TAU, |angle| center + a * angle.cos() + b * angle.sin());
        self.stroke.line(center - a, center + a);
        self.stroke.line(center - b, center + b);
    }

    /// The line that is `offset` from a course, from where the ship joins it.
    fn lane(&mut self, course: &Course, offset: Vec3, on_pads: bool) {
        let length = course.length();
        let joins = course.nearest(self.origin + self.ship, 0.0);
        let (start, end) = match course.is_closed() {
            true => (joins, joins + length),
            false if joins > length - 1e-3 => (0.0, length),
            false => (joins, length),
        };
        let count = (end - start).ceil().clamp(1.0, PIECES) as usize;
        let (mut last, mut right) = (self.ship, Vec3::ZERO);
        for step in 0..=count {
            let here = course.at(start + (end - start) * step as f64 / count as f64);
            let level = here.tangent.cross(self.up);
            // A craft on pads goes over with its road, so in a loop its right stays where it was.
            let is_over = level.length() < 0.9 || level.dot(right) < 0.0;
            right = match on_pads && is_over {
                true => right.reject_from(here.tangent).normalize_or_zero(),
                false => level.normalize_or_zero(),
            };
            let point =
                here.point - self.origin + right * offset.x + right.cross(here.tangent) * offset.y;
            match step {
                0 => self.stroke.dashes(last, point),
                _ if step % count.div_ceil(ARROWS) == 0 => {
                    self.stroke.arrow(last, point, 0.6 * self.size)
                }
                _ => self.stroke.line(last, point),
            }
            last = point;
        }
    }
}
