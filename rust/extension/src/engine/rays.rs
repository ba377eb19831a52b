//! Casting rays into a physics space.

use std::cell::OnceCell;

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::obj::NewGd;
use godot::prelude::*;
use pintle_core::ship::{Filter, Handle, RayHit, World};

use super::{Body, ToCore, unchecked, vector3};

/// Godot's parameters for a ray, and the filter that they were last given.
type Parameters = Option<(Gd<PhysicsRayQueryParameters3D>, Filter)>;

/// What is kept from one ray to the next, so that Godot is told only what differs.
#[derive(Default)]
pub struct Query {
    /// For rays that ignore no body, and for those that do.
    kept: [Parameters; 2],
    result: Option<VarDictionary>,
    keys: OnceCell<[Variant; 5]>,
    /// For a body that is fixed to others, all of them.
    groups: FnvHashMap<u64, Array<Rid>>,
    /// The last space that was asked for.
    space: Option<(Rid, Gd<PhysicsDirectSpaceState3D>)>,
}

impl Query {
    /// The same as [`space_of`], by a shorter way.
    pub fn space_of(&mut self, body: &Body) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        let Some(rid) = unchecked::space_of(body.rid) else {
            return space_of(&body.node);
        };
        if !(self.space.as_ref()).is_some_and(|it| it.0 == rid && it.1.is_instance_valid()) {
            self.space = Some((rid, space_of(&body.node)?));
        }
        Some(self.space.as_ref()?.1.clone())
    }

    /// Has a ray that passes through one of `bodies` pass through all, or ends that.
    pub fn group(&mut self, bodies: impl Iterator<Item = Rid> + Clone, together: bool) {
        let all: Array<Rid> = bodies.clone().collect();
        for body in bodies.map(|it| it.to_u64()) {
            match together {
                true => self.groups.insert(body, all.clone()),
                false => self.groups.remove(&body),
            };
        }
        self.kept = Default::default();
    }

    fn cast(
        &mut self,
        space: &Gd<PhysicsDirectSpaceState3D>,
        filter: Filter,
        line: (Vec3, Vec3),
    ) -> Option<RayHit> {
        let kept = &mut self.kept[usize::from(filter.ignored.is_some())];
        let former = kept.as_ref().map(|it| it.1);
        let (query, known) = kept.get_or_insert_with(|| (NewGd::new_gd(), filter));
        *known = filter;
        if former.is_none_or(|it| it.mask != filter.mask) {
            query.set_collision_mask(filter.mask);
        }
        if former.is_none_or(|it| it.from_inside != filter.from_inside) {
            query.set_hit_from_inside(filter.from_inside);
        }
        if let Some(body) =
            (filter.ignored).filter(|_| former.is_none_or(|it| it.ignored != filter.ignored))
        {
            let alone = || [Rid::new(body.0)].into_iter().collect();
            query.set_exclude(&self.groups.get(&body.0).map_or_else(alone, Clone::clone));
        }
        let result = self.result.get_or_insert_default();
        unchecked::intersect_ray(space, query, (vector3(line.0), vector3(line.1)), result)?;
        self.read_hit(self.result.as_ref()?)
    }

    /// What `intersect_ray` has returned.
    pub fn read_hit(&self, result: &VarDictionary) -> Option<RayHit> {
        (!result.is_empty()).then_some(())?;
        let keys = || ["position", "normal", "rid", "collider", "shape"].map(|it| it.to_variant());
        let keys = self.keys.get_or_init(keys).each_ref();
        let [point, normal, body, collider, shape] = keys.map(|key| result.get_or_nil(key));
        Some(RayHit {
            point: point.try_to::<Vector3>().ok()?.to_core(),
            normal: normal.try_to::<Vector3>().ok()?.to_core(),
            body: Handle(body.try_to::<Rid>().ok()?.to_u64()),
            collider: collider.object_id().map(ToCore::to_core),
            shape: shape.try_to().ok()?,
        })
    }

    fn ignores(&self, filter: Filter, body: Handle) -> bool {
        filter.ignored.is_some_and(|own| {
            own == body || (self.groups.get(&own.0)).is_some_and(|it| it.contains(Rid::new(body.0)))
        })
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

impl World for Rays<'_> {
    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        if !(to - from).length_squared().is_normal() {
            return None;
        }
        // Naming a body to ignore costs more than a ray, and most rays do not meet it anyway.
        let open = Filter {
            ignored: None,
            ..filter
        };
        let hit = self.query.cast(self.space, open, (from, to))?;
        match self.query.ignores(filter, hit.body) {
            true => self.query.cast(self.space, filter, (from, to)),
            false => Some(hit),
        }
    }

    fn velocity_at(&mut self, body: Handle, point: Vec3) -> Vec3 {
        Self::velocity_of(Rid::new(body.0), point)
    }
}
