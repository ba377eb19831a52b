//! What sets a projectile off: touching something, being about to, or passing close by its target.

use glam::Vec3;
use godot::classes::{PhysicsDirectBodyState3D, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::ship::{Filter, Handle, Id, World};

use super::super::hurtboxes::Range;
use super::super::impact::Impact;
use super::Projectile;
use crate::damage::separation::Clearance;
use crate::engine::{Rays, ToCore, find, space_of};
use crate::runtime::{Context, Rig};

/// How many contacts the engine is asked for.
pub const CONTACTS: i32 = 4;

/// It goes off this far short of touching, in m, so that it does not ram as well.
pub const STANDOFF: f32 = 0.1;

/// A near miss sets it off within this share of its blast's radius.
pub const PROXIMITY: f32 = 0.5;

/// Where it goes off in this step, if it does. One with no target goes by an `enemy` that is near.
pub fn sense(
    cx: &Context,
    rig: &Rig,
    own: &mut Projectile,
    enemy: Option<Id>,
    dt: f32,
) -> Option<Impact> {
    let body = rig.body()?;
    let state = PhysicsServer3D::singleton().body_get_direct_state(body.rid)?;
    let (pose, velocity) = (
        state.get_transform().to_core(),
        state.get_linear_velocity().to_core(),
    );
    let clearance = cx.service::<Clearance>();
    let passes = |it| own.round.spares(cx, it) || clearance.passes(cx, rig.id, it);
    if let Some(impact) = touch(own.round.mask, passes, &state) {
        return Some(impact);
    }
    let target = own.target.or(enemy).and_then(|it| rig.world(cx)?.sight(it));
    let (round, center) = (&own.round, pose.point(own.outline.center));
    let mut range = Range {
        rays: &mut Rays {
            space: &mut space_of(&body.node)?,
            query: &mut cx.query(),
        },
        areas: round.payload.hit_areas,
        passes: &|it| round.spares(cx, it) || clearance.passes(cx, rig.id, it),
        met: None,
    };
    let filter = Filter {
        mask: round.mask,
        ignored: Some(Handle(body.rid.to_u64())),
        from_inside: true,
    };
    let (gap, approach) = target.map_or((Vec3::ZERO, Vec3::ZERO), |it| {
        (
            it.position - center,
            velocity - it.velocity.unwrap_or_default(),
        )
    });
    let closing = gap.dot(approach) > approach.length_squared() * dt;
    let passes = std::mem::replace(&mut own.closing, closing) && !closing && target.is_some();
    let near = round.payload.blast_radius * PROXIMITY * f32::from(passes);
    let stride = velocity.length().max(approach.length()) * dt;
    let mut is_near = false;
    for (way, is_target) in [(approach, false), (velocity, false), (gap, true)] {
        let Some(direction) = way.try_normalize() else {
            continue;
        };
        let nose = (pose.rotation.transpose() * direction)
            .abs()
            .dot(own.outline.half)
            + STANDOFF;
        let reach = (nose + stride).max(near * f32::from(is_target));
        let Some(hit) = range.cast(filter, center, center + direction * reach) else {
            continue;
        };
        let speed = (velocity - range.velocity_at(hit.body, hit.point)).dot(direction);
        if hit.point.distance(center) <= nose + speed.max(0.0) * dt {
            return Some(Impact {
                collider: hit.collider,
                shape: hit.shape,
                point: hit.point,
                present: hit.point,
                normal: hit.normal,
                direction,
            });
        }
        is_near |= is_target && hit.point.distance(center) < near;
    }
    (is_near || gap.length() < near).then(|| Impact {
        collider: None,
        shape: 0,
        point: center,
        present: center,
        normal: Vec3::ZERO,
        direction: velocity.normalize_or(Vec3::NEG_Z),
    })
}

/// A contact of the last step that sets it off.
fn touch(
    mask: u32,
    passes: impl Fn(Id) -> bool,
    state: &Gd<PhysicsDirectBodyState3D>,
) -> Option<Impact> {
    (0..state.get_contact_count()).find_map(|index| {
        let collider = Id(state.get_contact_collider_id(index).try_into().ok()?);
        let layers = find::<Object>(collider)?
            .get("collision_layer")
            .try_to::<u32>()
            .ok()?;
        let point = state.get_contact_collider_position(index).to_core();
        let normal = state.get_contact_local_normal(index).to_core();
        (layers & mask != 0 && !passes(collider)).then(|| Impact {
            collider: Some(collider),
            shape: state.get_contact_collider_shape(index),
            point,
            present: point,
            normal,
            direction: (-normal).normalize_or(Vec3::NEG_Z),
        })
    })
}
