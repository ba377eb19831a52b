//! Whether a shot would hit.

use glam::Vec3;

use super::{Motion, Track};
use crate::devices::weapon::WeaponSettings;
use crate::ship::{Filter, World};

/// A shot that passes this near to the point aimed at, in m, needs no ray to count as a hit.
pub(super) const DEAD_ON: f32 = 0.02;

/// The size that a target is taken to have when rays cannot find it: a radius in m, and in rad.
const UNSEEN_SIZE: (f32, f32) = (0.25, 2e-3);

/// How far from the end of `shot` one of that length along `barrel` ends, in m.
pub(super) fn miss(barrel: Vec3, shot: Vec3) -> f32 {
    (barrel * shot.length()).distance(shot)
}

/// Whether a barrel points as nearly along `shot` as a target of unknown size calls for.
pub(crate) fn is_near(barrel: Vec3, shot: Vec3) -> bool {
    miss(barrel, shot) <= UNSEEN_SIZE.0.max(UNSEEN_SIZE.1 * shot.length())
}

/// Whether a shot along `barrel` meets the target's shapes, if that holds its velocity. Its path is
/// cast as the target sees it.
pub(crate) fn meets(
    track: &Track,
    (muzzle, target): (Motion, Motion),
    barrel: Vec3,
    settings: &WeaponSettings,
    world: &mut impl World,
) -> bool {
    let drift = match settings.projectile_speed > 0.0 {
        true => (muzzle.velocity - target.velocity) / settings.projectile_speed,
        false => Vec3::ZERO,
    };
    let offset = muzzle.position - target.position;
    let path = ((barrel + drift) * settings.max_range).clamp_length_max(2.0 * offset.length());
    let filter = Filter {
        mask: settings.collision_mask,
        ignored: Some(world.own_body().0),
        from_inside: true,
    };
    let from = track.motion.position + offset;
    let hit = world.cast(filter, from, from + path);
    (hit.and_then(|hit| hit.collider)).is_some_and(|met| track.is(met, world))
}
