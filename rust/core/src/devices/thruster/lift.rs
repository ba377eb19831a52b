//! Holding a ship's weight when it cannot push straight up.
//!
//! A tilted quadcopter has thrust only along its own up. It holds its height with that, and drifts.

use glam::{BVec3, Vec3};

use super::nearest::Motion;
use super::{Acceleration, Allocator};

/// The cosine of the steepest tilt, 60°. Beyond it the ship would gain far more drift than height.
const STEEPEST: f32 = 0.499;

/// The thrust that gives 1 m/s² along `up`, if the ship cannot hold `weight` m/s² straight that
/// way and does better in another. Vectors are in the drive's axes.
pub(super) fn slanted(allocator: &mut Allocator, up: Vec3, weight: f32) -> Option<Vec3> {
    if weight <= 0.0 {
        return None;
    }
    let nearest = allocator.nearest(Motion::Linear, up, STEEPEST);
    let (sizes, most) = (nearest.abs(), allocator.envelope().along(nearest));
    // Side thrusters that are too weak for their share would hold the lifting ones back.
    let lift = most * sizes;
    let strongest = lift.max_element();
    let weak = most.cmplt(sizes * weight.min(strongest))
        & lift.cmplt(Vec3::splat(strongest))
        & most.cmpgt(Vec3::ZERO);
    if weak == BVec3::FALSE && nearest == up {
        return None;
    }
    let way = allocator.nearest(
        Motion::Linear,
        Vec3::select(weak, Vec3::ZERO, nearest),
        STEEPEST,
    );
    let way = way.normalize_or_zero();
    (way.dot(up) > STEEPEST && !way.abs_diff_eq(up, 1e-6)).then(|| way / way.dot(up))
}

/// The most that the ship can accelerate along `up`, in m/s², by its `slanted` thrust if it has one.
pub(super) fn most(allocator: &mut Allocator, up: Vec3, slanted: Option<Vec3>) -> f32 {
    allocator
        .search(Acceleration::linear(slanted.unwrap_or(up)))
        .0
}
