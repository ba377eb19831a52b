//! Casting rays into a physics space.

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::obj::NewGd;
use godot::prelude::*;
use pintle_core::ship::{Filter, Handle, RayHit, World};

use super::{ToCore, vector3};

/// A query that is kept from one ray to the next, and told only what differs.
#[derive(Default)]
pub struct Query {
    last: Option<(Gd<PhysicsRayQueryParameters3D>, Filter)>,
    /// For a body that is fixed to others, all of them.
    groups: FnvHashMap<u64, Array<Rid>>,
}

impl Query {
    /// Has a ray that passes through one of `bodies` pass through all, or ends that.
    pub fn group(&mut self, bodies: impl Iterator<Item = Rid> + Clone, together: bool) {
        let all: Array<Rid> = bodies.clone().collect();
        for body in bodies.map(|it| it.to_u64()) {
            match together {
                true => self.groups.insert(body, all.clone()),
                false => self.groups.remove(&body),
            };
        }
        self.last = None;
    }

    fn with(&mut self, filter: Filter) -> &mut Gd<PhysicsRayQueryParameters3D> {
        let fresh = self.last.is_none();
        let (query, known) = (self.last).get_or_insert_with(|| (NewGd::new_gd(), filter));
        if std::mem::replace(known, filter) != filter || fresh {
            query.set_collision_mask(filter.mask);
            match filter.ignored.and_then(|it| self.groups.get(&it.0)) {
                Some(group) => query.set_exclude(group),
                None => {
                    query.set_exclude(&filter.ignored.iter().map(|it| Rid::new(it.0)).collect())
                }
            }
            query.set_hit_from_inside(filter.from_inside);
        }
        query
    }
}

/// The space that a node is in. It can be used only during the physics step.
pub fn space_of(node: &Node3D) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    node.get_world_3d()?.get_direct_space_state()
}

/// A world in which there are only rays to cast.
pub struct Rays<'a> {
    pub space: &'a mut Gd<PhysicsDirectSpaceState3D>,
    pub query: &'a mut Query,
}

impl Rays<'_> {
    /// The velocity of a point of any body, kinematic ones included.
    pub fn velocity_of(body: Rid, point: Vec3) -> Vec3 {
        let state = PhysicsServer3D::singleton().body_get_direct_state(body);
        state.map_or(Vec3::ZERO, |state| {
            let offset = vector3(point) - state.get_transform().origin;
            state.get_velocity_at_local_position(offset).to_core()
        })
    }
}

/// What `intersect_ray` has returned.
pub fn read_hit(result: VarDictionary) -> Option<RayHit> {
    let result = Some(result).filter(|it| !it.is_empty())?;
    Some(RayHit {
        point: result.get("position")?.try_to::<Vector3>().ok()?.to_core(),
        normal: result.get("normal")?.try_to::<Vector3>().ok()?.to_core(),
        body: Handle(result.get("rid")?.try_to::<Rid>().ok()?.to_u64()),
        collider: result.get("collider")?.object_id().map(ToCore::to_core),
        shape: result.get("shape")?.try_to().ok()?,
    })
}

impl World for Rays<'_> {
    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        let query = self.query.with(filter);
        query.set_from(vector3(from));
        query.set_to(vector3(to));
        read_hit(self.space.intersect_ray(&*query))
    }

    fn velocity_at(&mut self, body: Handle, point: Vec3) -> Vec3 {
        Self::velocity_of(Rid::new(body.0), point)
    }
}
