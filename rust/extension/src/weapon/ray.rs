//! Casting rays into the physics space.

use glam::Vec3;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::prelude::*;

use crate::vectors::{ToCore, vector3};

/// Where a ray met a body.
#[derive(Clone, Copy)]
pub struct Contact {
    pub point: Vec3,
    /// Zero if the ray began inside the shape.
    pub normal: Vec3,
    /// `None` for a body that exists only in the physics server.
    pub collider: Option<InstanceId>,
    pub rid: Rid,
    pub shape: i32,
}

/// What a ray can meet.
#[derive(Clone, Copy, PartialEq)]
pub struct Filter {
    pub mask: u32,
    /// A body to pass through, or `Rid::Invalid`.
    pub ignored: Rid,
    /// Meets a shape that the ray begins in.
    pub from_inside: bool,
}

/// A query that is kept from one ray to the next, and told only what differs.
pub struct Ray {
    query: Gd<PhysicsRayQueryParameters3D>,
    filter: Option<Filter>,
}

impl Default for Ray {
    fn default() -> Self {
        Self {
            query: PhysicsRayQueryParameters3D::new_gd(),
            filter: None,
        }
    }
}

impl Ray {
    /// The first body between two points.
    pub fn cast(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        filter: Filter,
        from: Vec3,
        to: Vec3,
    ) -> Option<Contact> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        if self.filter.replace(filter) != Some(filter) {
            self.query.set_collision_mask(filter.mask);
            self.query.set_exclude(&array![filter.ignored]);
            self.query.set_hit_from_inside(filter.from_inside);
        }
        self.query.set_from(vector3(from));
        self.query.set_to(vector3(to));
        let result = space.intersect_ray(&self.query);
        if result.is_empty() {
            return None;
        }
        Some(Contact {
            point: result.get("position")?.try_to::<Vector3>().ok()?.to_core(),
            normal: result.get("normal")?.try_to::<Vector3>().ok()?.to_core(),
            collider: result.get("collider")?.object_id(),
            rid: result.get("rid")?.try_to().ok()?,
            shape: result.get("shape")?.try_to().ok()?,
        })
    }
}

/// The space that a node is in. It can be used only during the physics step.
pub fn space_of(node: &Node3D) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    node.get_world_3d()?.get_direct_space_state()
}

/// The velocity of a point of any body, kinematic ones included.
pub fn velocity_at(body: Rid, point: Vec3) -> Vec3 {
    PhysicsServer3D::singleton()
        .body_get_direct_state(body)
        .map_or(Vec3::ZERO, |state| {
            let offset = vector3(point) - state.get_transform().origin;
            state.get_velocity_at_local_position(offset).to_core()
        })
}
