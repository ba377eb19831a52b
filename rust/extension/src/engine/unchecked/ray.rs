//! Casting rays. A `RayCast3D`, unlike `intersect_ray`, builds no dictionary.

use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, RayCast3D};
use godot::prelude::*;
use godot::sys::GodotFfi;

use super::{argument, checked};

/// Where a ray met a body.
pub struct RayHit {
    pub point: Vector3,
    pub normal: Vector3,
    pub body: Rid,
}

/// Looks from `from` along `path`, through the `ignored` bodies. `ray` has no `Node3D` above it.
pub fn cast_ray(
    ray: &Gd<RayCast3D>,
    (from, path): (Vector3, Vector3),
    mask: u32,
    ignored: &[Rid],
) -> Option<RayHit> {
    let (api, node) = checked(ray)?;
    // SAFETY: `checked` has just found the ray alive. A move is announced to any script that asks
    // to hear of it, so this is the pointer's last use.
    unsafe { api.set_position.call(node, from) };
    let (api, node) = checked(ray)?;
    // SAFETY: `checked` has just found the ray alive, and these methods run no script.
    unsafe {
        api.set_target_position.call(node, path);
        api.set_collision_mask.call(node, mask.into());
        api.clear_exceptions.get(node);
        for body in ignored {
            api.add_exception_rid.call(node, body.to_u64());
        }
        api.force_raycast_update.get(node);
        api.is_colliding.get(node).then(|| RayHit {
            point: api.collision_point.get(node),
            normal: api.collision_normal.get(node),
            body: Rid::new(api.collider_rid.get(node)),
        })
    }
}

/// `intersect_ray` between two points, into `result`. What that held is let go.
pub fn intersect_ray(
    space: &Gd<PhysicsDirectSpaceState3D>,
    query: &Gd<PhysicsRayQueryParameters3D>,
    (from, to): (Vector3, Vector3),
    result: &mut VarDictionary,
) -> Option<()> {
    let ((api, space), query) = (checked(space)?, query.obj_sys());
    // SAFETY: `checked` has just found the space alive, the handle keeps the query so, and these
    // methods run no script. Godot assigns to the result, which is a valid dictionary.
    unsafe {
        api.set_from.call(query, from);
        api.set_to.call(query, to);
        (api.intersect_ray).call_into(space, &[argument(&query)], result.sys_mut().cast());
    }
    Some(())
}
