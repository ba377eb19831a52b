//! The paths that ships fly. Each is worked out once, for all that fly it.

use std::rc::{Rc, Weak};

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{Curve3D, Path3D};
use godot::prelude::*;
use pintle_core::devices::autopilot::Course;
use pintle_core::ship::Id;

use super::{Context, Guarded, Service};
use crate::engine::{ToCore, find};

/// The lengths of a curve at which it is compared with what it was.
const PROBES: [f32; 4] = [0.0, 0.31, 0.67, 1.0];

/// What tells that a path has changed: its length, some of its points, and its scale. Moving any
/// one point changes the length.
type Print = (f32, [Vector3; PROBES.len()], [i32; 3]);

#[derive(Default)]
struct Courses(Guarded<FnvHashMap<Id, (Print, Weak<Course>)>>);

impl Service for Courses {}

/// The course of a `Path3D` that has a curve of some length.
pub(super) fn of(cx: &Context, node: Id) -> Option<Rc<Course>> {
    let path = find::<Path3D>(node).filter(|it| it.is_inside_tree())?;
    let curve = path.get_curve().filter(|it| it.get_point_count() > 1)?;
    let scale = path.get_global_transform().to_core().scale();
    let (courses, print) = (cx.service::<Courses>(), print(&curve, scale)?);
    let mut courses = courses.0.get_mut(cx);
    let known = courses.get(&node).filter(|it| it.0 == print);
    known.and_then(|it| it.1.upgrade()).or_else(|| {
        let points = curve.get_baked_points();
        let points: Vec<_> = points
            .as_slice()
            .iter()
            .map(|it| it.to_core() * scale)
            .collect();
        let course = Rc::new(Course::through(&points)?);
        courses.retain(|_, it| it.1.strong_count() > 0);
        courses.insert(node, (print, Rc::downgrade(&course)));
        Some(course)
    })
}

fn print(curve: &Gd<Curve3D>, scale: Vec3) -> Option<Print> {
    let length = Some(curve.get_baked_length()).filter(|it| it.is_normal())?;
    let points = PROBES.map(|share| curve.sample_baked_ex().offset(share * length).done());
    // Turning a node blurs its scale.
    Some((length, points, (scale * 1e3).round().as_ivec3().to_array()))
}
