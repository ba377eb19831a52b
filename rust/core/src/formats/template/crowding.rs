//! The limits on a ship's collision shapes, whose cost in the engines grows with their square.

use glam::Vec3A;

use super::blueprint::Shape;
use super::problem::Problem;
use super::xml::Element;
use super::{MAX_OVERLAPS, MAX_SHAPES};

/// What GodotPhysics3D adds round each shape when it looks for pairs, in m.
const MARGIN: f32 = 0.1;

/// The ball that holds a shape, however the ship is turned.
struct Ball {
    /// In the body's frame.
    center: Vec3A,
    radius: f32,
    line: usize,
}

/// The shapes of a ship so far.
#[derive(Default)]
pub struct Crowding(Vec<Ball>);

impl Crowding {
    /// Counts the `shape` of `element`, which stands at `center` in the body's frame.
    pub fn add(&mut self, element: &Element, shape: Shape, center: Vec3A) -> Result<(), Problem> {
        if self.0.len() == MAX_SHAPES {
            let complaint = format_args!("is past the limit of {MAX_SHAPES} collision shapes");
            return Err(element.refuse(complaint));
        }
        let reach = match shape {
            Shape::Box { size } => size.length() / 2.0,
            Shape::Sphere { radius } => radius,
            Shape::Cylinder { radius, height } => radius.hypot(height / 2.0),
            Shape::Capsule { height, .. } => height / 2.0,
        };
        self.0.push(Ball {
            center,
            radius: reach + MARGIN,
            line: element.line,
        });
        Ok(())
    }

    /// In each step that a body moves, GodotPhysics3D visits every pair of its own shapes whose
    /// bounds overlap.
    pub fn check_overlaps(&self) -> Result<(), Problem> {
        if self.0.len().pow(2) / 2 <= MAX_OVERLAPS {
            return Ok(());
        }
        let mut overlaps = 0;
        for (index, ball) in self.0.iter().enumerate() {
            let earlier = self.0.iter().take(index);
            overlaps += earlier.filter(|other| ball.overlaps(other)).count();
            if overlaps > MAX_OVERLAPS {
                let cause = format!(
                    "too many collision shapes lie in one place: the limit is {MAX_OVERLAPS} \
                     overlapping pairs; spread them out, or use fewer"
                );
                return Err(Problem::new(ball.line, cause));
            }
        }
        Ok(())
    }
}

impl Ball {
    fn overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.center.distance_squared(other.center) < reach * reach
    }
}
