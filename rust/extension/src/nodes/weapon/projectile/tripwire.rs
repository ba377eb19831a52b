//! What comes to a projectile that may be lying still, and so is met by none of its rays.

use glam::Vec3;
use godot::classes::{
    Area3D, CharacterBody3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D,
    SphereShape3D,
};
use godot::prelude::*;
use pintle_core::ship::Id;

use super::super::impact::Impact;
use super::fuse::{PROXIMITY, STANDOFF};
use super::{Projectile, Projectiles};
use crate::engine::{ToCore, find, vector3};
use crate::runtime::{Context, Guarded, Rig};

/// What a mine has around it.
#[derive(Default)]
pub struct Around {
    /// A hurtbox or a character has reached it. Neither makes a contact on every engine.
    pub impact: Option<Impact>,
    /// The nearest ship of another team that its blast could be set off by.
    pub enemy: Option<Id>,
}

/// A query that all projectiles share.
#[derive(Default)]
pub struct Tripwire(Guarded<Option<(Gd<PhysicsShapeQueryParameters3D>, Gd<SphereShape3D>)>>);

impl Tripwire {
    pub fn feel(&self, cx: &Context, rig: &Rig, own: &mut Projectile) -> Option<Around> {
        let (body, round) = (rig.body()?, &own.round);
        let center = (body.node.get_global_transform().to_core()).point(own.outline.center);
        let skin = own.outline.half.length() + STANDOFF;
        let near = round.payload.blast_radius * PROXIMITY;
        let mut space = cx.query().space_of(body)?;
        let mut within = |radius, areas| {
            let mut found = self.colliders(cx, &mut space, (center, radius), (round.mask, areas));
            found.retain(|it| it.0 != rig.id && !round.spares(cx, it.0));
            found
        };
        let mut touching = within(skin.max(near), round.payload.hit_areas);
        let team = rig.ship.get(cx).team();
        let distance = |&(body, _): &(Id, i32)| {
            let other = Rig::find(cx, body)?;
            let is_ship = cx.service::<Projectiles>().launcher_of(cx, body).is_none();
            (is_ship && other.ship.get(cx).team().is_some_and(|it| Some(it) != team))
                .then_some(())?;
            let place = other.body()?.node.get_global_position().to_core();
            Some((place.distance(center), body))
        };
        let enemy = (touching.iter().filter_map(distance)).min_by(|a, b| a.0.total_cmp(&b.0));
        if near > skin && !touching.is_empty() {
            touching = within(skin, round.payload.hit_areas);
        }
        let areas = touching
            .iter()
            .map(|it| it.0)
            .filter(|&it| find::<Area3D>(it).is_some());
        let areas: Vec<_> = areas.collect();
        let zones = own.zones.get_or_insert_with(|| areas.clone());
        zones.retain(|it| areas.contains(it));
        let has_come = |&(it, _): &(Id, i32)| {
            areas.contains(&it) && !zones.contains(&it) || find::<CharacterBody3D>(it).is_some()
        };
        let impact = touching
            .into_iter()
            .find(has_come)
            .and_then(|(collider, shape)| {
                let there = find::<Node3D>(collider)?.get_global_position().to_core();
                let direction = (there - center).normalize_or(Vec3::NEG_Z);
                let point = center + direction * skin.min(there.distance(center));
                Some(Impact {
                    collider: Some(collider),
                    shape,
                    point,
                    present: point,
                    normal: -direction,
                    direction,
                })
            });
        Some(Around {
            impact,
            enemy: enemy.map(|it| it.1),
        })
    }

    /// Each collider in a ball, with the number of its shape.
    fn colliders(
        &self,
        cx: &Context,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        (center, radius): (Vec3, f32),
        (mask, areas): (u32, bool),
    ) -> Vec<(Id, i32)> {
        if !center.is_finite() || !radius.is_normal() {
            return Vec::new();
        }
        let mut kept = self.0.get_mut(cx);
        let (query, ball) = kept.get_or_insert_with(|| {
            let (mut query, ball) = (
                PhysicsShapeQueryParameters3D::new_gd(),
                SphereShape3D::new_gd(),
            );
            query.set_shape(&ball);
            (query, ball)
        });
        if ball.get_radius() != radius {
            ball.set_radius(radius);
        }
        query.set_transform(Transform3D::new(Basis::IDENTITY, vector3(center)));
        query.set_collision_mask(mask);
        query.set_collide_with_areas(areas);
        let read = |hit: VarDictionary| {
            let collider = hit.get("collider")?.object_id()?.to_core();
            Some((collider, hit.get("shape")?.try_to().ok()?))
        };
        let hits = space.intersect_shape(&*query);
        hits.iter_shared().filter_map(read).collect()
    }
}
