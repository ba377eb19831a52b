//! Moving a ball through a physics space, past a long list of bodies.

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::obj::NewGd;
use godot::prelude::*;
use pintle_core::devices::autopilot::Sweep;
use pintle_core::ship::Id;

use super::{ToCore, vector3};

/// How many sizes of ball there are to each doubling of the radius. A shape is dear to resize.
const SIZES: f32 = 12.0;

/// The radius of the smallest and of the largest, and the longest path, in m.
const LIMITS: (f32, f32) = (0.01, 1e5);

type Space = Gd<PhysicsDirectSpaceState3D>;

/// A shape that a query can use at once.
pub fn sphere(radius: f32) -> Gd<SphereShape3D> {
    let mut sphere = SphereShape3D::new_gd();
    sphere.set_radius(radius);
    // Physics on its own thread has yet to hear of the radius, and an answer makes it catch up.
    PhysicsServer3D::singleton().shape_get_data(sphere.get_rid());
    sphere
}

/// Queries that are kept, so that the bodies to pass through are named only when they change.
pub struct Sweeper {
    ball: Gd<PhysicsShapeQueryParameters3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    spheres: FnvHashMap<i32, Gd<SphereShape3D>>,
    /// The size of the sphere in `ball`.
    size: Option<i32>,
}

impl Default for Sweeper {
    fn default() -> Self {
        Self {
            ball: NewGd::new_gd(),
            ray: NewGd::new_gd(),
            spheres: FnvHashMap::default(),
            size: None,
        }
    }
}

impl Sweeper {
    /// Names the bodies to pass through.
    pub fn ignore(&mut self, bodies: &Array<Rid>) {
        self.ball.set_exclude(bodies);
        self.ray.set_exclude(bodies);
    }

    fn place(&mut self, sweep: Sweep) -> Option<&Gd<PhysicsShapeQueryParameters3D>> {
        if sweep.mask == 0 || !(sweep.from + sweep.path + sweep.radius).is_finite() {
            return None;
        }
        let size = (sweep.radius.clamp(LIMITS.0, LIMITS.1).log2() * SIZES).round() as i32;
        if self.size.replace(size) != Some(size) {
            let sphere =
                (self.spheres.entry(size)).or_insert_with(|| sphere((size as f32 / SIZES).exp2()));
            self.ball.set_shape(&*sphere);
        }
        self.ball.set_collision_mask(sweep.mask);
        self.ball
            .set_transform(Transform3D::new(Basis::IDENTITY, vector3(sweep.from)));
        self.ball.set_motion(vector3(sweep.path));
        Some(&self.ball)
    }

    /// Up to `most` of the bodies that a ball touches, each with its node.
    pub fn overlaps(
        &mut self,
        space: &mut Space,
        ball: Sweep,
        most: i32,
    ) -> Vec<(Rid, Option<Id>)> {
        let Some(query) = self.place(ball) else {
            return Vec::new();
        };
        let hits = space.intersect_shape_ex(query).max_results(most).done();
        let body = |hit: VarDictionary| {
            let node = hit.get("collider").and_then(|it| it.object_id());
            Some((hit.get("rid")?.try_to().ok()?, node.map(ToCore::to_core)))
        };
        hits.iter_shared().filter_map(body).collect()
    }

    /// Whether a ball touches anything.
    pub fn touches(&mut self, space: &mut Space, ball: Sweep) -> bool {
        let query = self.place(ball);
        query.is_some_and(|it| {
            !space
                .intersect_shape_ex(it)
                .max_results(1)
                .done()
                .is_empty()
        })
    }

    /// The share of its path after which a ball meets something. A ray gives the normal too.
    pub fn sweep(&mut self, space: &mut Space, sweep: Sweep) -> Option<(f32, Vec3)> {
        let (length, path) = (sweep.path.length(), sweep.path.clamp_length_max(LIMITS.1));
        if !(length * length).is_normal() {
            return None;
        }
        if sweep.radius > 0.0 {
            let shares = space.cast_motion(self.place(Sweep { path, ..sweep })?);
            let share = shares.get(0).filter(|&safe| safe < 1.0)?;
            return Some((share * path.length() / length, Vec3::ZERO));
        }
        self.ray.set_collision_mask(sweep.mask);
        self.ray.set_from(vector3(sweep.from));
        self.ray.set_to(vector3(sweep.from + path));
        let hit = Some(space.intersect_ray(&self.ray)).filter(|it| !it.is_empty())?;
        let vector = |key: &str| Some(hit.get(key)?.try_to::<Vector3>().ok()?.to_core());
        Some((
            vector("position")?.distance(sweep.from) / length,
            vector("normal")?,
        ))
    }
}
