//! The world as a shot meets it: bodies, and areas if it is to.

use glam::Vec3;
use godot::classes::{Area3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use pintle_core::ship::{Filter, Handle, Id, RayHit, World};

use crate::engine::{Rays, body_above, find, vector3};

/// A hurtbox is often the same shape as its body. It is met first if it lies no deeper, in m.
const SKIN: f32 = 0.05;

/// The most surfaces that one ray passes.
const MOST_PASSED: usize = 32;

pub struct Range<'a, 'b> {
    pub rays: &'a mut Rays<'b>,
    /// Areas count too.
    pub areas: bool,
    /// Whether a collider is to be passed through.
    pub passes: &'a dyn Fn(Id) -> bool,
    /// What the rays have met, where that now is, if it is wanted.
    pub met: Option<Vec<RayHit>>,
}

impl Range<'_, '_> {
    fn body(&mut self, mut filter: Filter, mut from: Vec3, to: Vec3) -> Option<RayHit> {
        for _ in 0..MOST_PASSED {
            let hit = self.rays.cast(filter, from, to)?;
            if !hit.collider.is_some_and(self.passes) {
                return Some(hit);
            }
            // Far from the origin, a short stride would be rounded away.
            let stride = 0.01_f32.max(hit.point.abs().max_element() * 1e-6);
            (from, filter.from_inside) = (hit.point.move_towards(to, stride), false);
        }
        None
    }

    /// The first area that a ray enters. One that it starts in is a zone around the gun.
    fn area(&mut self, mask: u32, from: Vec3, to: Vec3) -> Option<RayHit> {
        let mut query = PhysicsRayQueryParameters3D::create(vector3(from), vector3(to))?;
        query.set_collision_mask(mask);
        query.set_collide_with_bodies(false);
        query.set_collide_with_areas(true);
        let mut passed = Array::new();
        for _ in 0..MOST_PASSED {
            let result = self.rays.space.intersect_ray(&query);
            let hit = self.rays.query.read_hit(&result)?;
            if !hit.collider.is_some_and(self.passes) {
                // An area moves with the body above it.
                let body = hit
                    .collider
                    .and_then(find::<Area3D>)
                    .and_then(|it| body_above(&it));
                let body = body.map_or(Handle::default(), |it| Handle(it.get_rid().to_u64()));
                return Some(RayHit { body, ..hit });
            }
            passed.push(Rid::new(hit.body.0));
            query.set_exclude(&passed);
        }
        None
    }
}

impl World for Range<'_, '_> {
    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        let mut first = self.body(filter, from, to);
        if self.areas {
            let end = first.map_or(to, |it| it.point + (to - from).normalize_or_zero() * SKIN);
            if (end - from).length_squared().is_normal() {
                first = self.area(filter.mask, from, end).or(first);
            }
        }
        if let Some(met) = &mut self.met {
            met.extend(first);
        }
        first
    }

    fn velocity_at(&mut self, body: Handle, point: Vec3) -> Vec3 {
        match body == Handle::default() {
            true => Vec3::ZERO,
            false => self.rays.velocity_at(body, point),
        }
    }
}
