//! Where a shot starts, and how that point moves.

use glam::Vec3;

use crate::body::Pose;
use crate::devices::turret::Motion;
use crate::ship::{Moment, World};

/// A body that a script moves this much faster in one step than in the next has jumped, in m/s.
pub(crate) const JUMP: f32 = 2000.0;

/// Where a device at `mount` is in the world and how it moves, and its forward direction.
pub(crate) fn muzzle(at: &Moment, mount: &Pose, world: &mut impl World) -> (Motion, Vec3) {
    let (body, position) = (at.body, at.body.pose.point(mount.origin));
    let velocity = match at.dynamic {
        true => body.velocity + body.spin.cross(body.lever(mount.origin)),
        false => scripted_velocity(position, at.dt, world),
    };
    (
        Motion { position, velocity },
        body.axes(mount) * Vec3::NEG_Z,
    )
}

/// The engine takes a kinematic body's last move for its velocity, even if that was a jump.
fn scripted_velocity(point: Vec3, dt: f32, world: &mut impl World) -> Vec3 {
    let velocity = world.carried_velocity(point);
    let coming = (velocity.length() > JUMP).then(|| world.stride() / dt);
    (coming.filter(|it| it.length() + JUMP < velocity.length())).unwrap_or(velocity)
}

/// How far a muzzle that moves at `velocity` is ahead of the shapes that rays meet, in s. A script
/// has already made the move that other bodies make in the step to come.
pub(crate) fn head_start(at: &Moment, velocity: Vec3, world: &mut impl World) -> f32 {
    at.dt * f32::from(!at.dynamic && velocity != Vec3::ZERO && world.stride() != Vec3::ZERO)
}
