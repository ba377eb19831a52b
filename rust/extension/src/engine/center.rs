//! A body's automatic centre of mass, to full precision at any distance from the origin.
//!
//! Jolt works the local centre out from world positions. At 10 km that is a millimetre off, which
//! is lever enough to set a ship with balanced thrusters spinning.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::body::Pose;

use super::ToCore;

/// A smaller error than this, in m, is not worth a measurement.
const NEGLIGIBLE: f32 = 1e-4;

/// The centre along the body's unscaled axes, given the engine's figure and the one `known` so far.
#[inline]
pub(super) fn refine(body: &Gd<RigidBody3D>, pose: &Pose, reported: Vector3, known: Vec3) -> Vec3 {
    // Jolt's figure is multiplied by the body's scale.
    let reported = reported.to_core() / pose.scale().max(Vec3::splat(1e-6));
    let rounding = 2.0 * f32::EPSILON * pose.origin.abs().max_element();
    let fits = |center: &Vec3| center.abs_diff_eq(reported, rounding);
    if rounding < NEGLIGIBLE {
        reported
    } else if fits(&known) {
        known
    } else {
        measure_at_origin(body)
            .map(|center| center * pose.scale())
            .filter(fits)
            .unwrap_or(reported)
    }
}

/// Asks the engine about a copy of the body's shapes, which is gone again before the step.
#[cold]
fn measure_at_origin(body: &Gd<RigidBody3D>) -> Option<Vec3> {
    let mut server = PhysicsServer3D::singleton();
    let copy = server.body_create();
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        for shape in (0..body.shape_owner_get_shape_count(owner))
            .filter_map(|index| body.shape_owner_get_shape(owner, index))
        {
            server
                .body_add_shape_ex(copy, shape.get_rid())
                .transform(body.shape_owner_get_transform(owner))
                .done();
        }
    }
    let space = server.body_get_space(body.get_rid());
    server.body_set_space(copy, space);
    let center = server
        .body_get_direct_state(copy)
        .map(|state| state.get_center_of_mass_local().to_core());
    server.free_rid(copy);
    center
}
