//! A blast on all that is in its reach.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::object::ConnectFlags;
use godot::classes::{
    CollisionObject3D, ConcavePolygonShape3D, Engine, HeightMapShape3D, PhysicsDirectSpaceState3D,
    PhysicsServer3D, PhysicsShapeQueryParameters3D, SceneTree, World3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use pintle_core::damage::{LARGEST, blast_share};
use pintle_core::devices::part::Part;
use pintle_core::ship::Id;

use super::push::{loose, push};
use super::{Blast, blast};
use crate::engine::{ToCore, find, id_of, solid, sphere, vector3};
use crate::runtime::{Context, Rig, enter};

/// How many shapes one query returns. A crowd takes several.
const BATCH: i32 = 128;

/// No blast reaches further, in m.
const WIDEST: f64 = 1e6;

/// A body or an area that a blast has reached.
#[derive(Clone, Copy)]
pub struct Reached {
    pub collider: Id,
    /// The middle of its nearest shape, in the world.
    pub point: Vec3,
    /// How much of the blast that shape feels, from 0 to 1.
    pub share: f64,
}

/// All that has a shape within `radius` of `center`, each once. Scenery has none with an inside.
pub fn reached(
    space: &mut Gd<PhysicsDirectSpaceState3D>,
    (center, radius): (Vec3, f32),
    mask: u32,
    areas: bool,
) -> Vec<Reached> {
    let (ball, mut query) = (
        sphere(radius.max(1e-3)),
        PhysicsShapeQueryParameters3D::new_gd(),
    );
    query.set_shape(&ball);
    query.set_transform(Transform3D::new(Basis::IDENTITY, vector3(center)));
    query.set_collision_mask(mask);
    query.set_collide_with_areas(areas);
    let (mut all, mut known) = (Vec::new(), Array::<Rid>::new());
    loop {
        let hits = space.intersect_shape_ex(&query).max_results(BATCH).done();
        let mut met = Vec::new();
        for hit in hits.iter_shared() {
            let rid = hit.get("rid").and_then(|it| it.try_to::<Rid>().ok());
            if let Some(rid) = rid.filter(|it| !met.contains(it)) {
                met.push(rid);
                let collider = hit.get("collider").and_then(|it| it.try_to().ok());
                all.extend(collider.and_then(|it| measure(&it, center, radius)));
            }
        }
        if hits.len() < BATCH as usize || met.is_empty() {
            return all;
        }
        known.extend(met);
        query.set_exclude(&known);
    }
}

fn measure(collider: &Gd<CollisionObject3D>, center: Vec3, radius: f32) -> Option<Reached> {
    let pose = collider
        .is_inside_tree()
        .then(|| collider.get_global_transform())?;
    let owners = collider.get_shape_owners();
    let owners = owners.as_slice().iter().map(|&owner| owner as u32);
    let solids = owners
        .filter(|&it| !collider.is_shape_owner_disabled(it))
        .flat_map(|owner| {
            let place = (pose * collider.shape_owner_get_transform(owner)).to_core();
            let shapes = 0..collider.shape_owner_get_shape_count(owner);
            let shapes =
                shapes.filter_map(move |index| collider.shape_owner_get_shape(owner, index));
            shapes.filter_map(move |shape| {
                match_class! { shape.clone(),
                    _ @ ConcavePolygonShape3D => None,
                    _ @ HeightMapShape3D => None,
                    _ @ WorldBoundaryShape3D => None,
                    _ => Some(solid(&shape).placed(&place)),
                }
            })
        });
    let measured = solids.map(|it| (it.distance(center), it.center()));
    let (distance, point) = measured.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let share = blast_share(distance.into(), radius.into());
    (share > 0.0).then(|| Reached {
        collider: id_of(collider),
        point,
        share,
    })
}

impl Reached {
    /// Pushes a loose body's centre of mass away from `center`, by its share of `impulse` N·s.
    pub fn shove(&self, cx: &Context, center: Vec3, impulse: f64) -> Option<()> {
        let rid = loose(self.collider).filter(|_| impulse > 0.0)?.get_rid();
        let state = PhysicsServer3D::singleton().body_get_direct_state(rid)?;
        let middle = state.get_transform().origin + state.get_center_of_mass();
        let way = (middle.to_core() - center).try_normalize()?;
        push(cx, self.collider, way * (impulse * self.share) as f32, None)
    }
}

/// Queues a blast on a ship, and returns whether that has a hull or a part to take it.
pub fn blast_ship(cx: &Context, rig: &Rig, explosion: Blast) -> bool {
    let ship = rig.ship.get(cx);
    let hull = ship.hull().map(|it| it.fitting.id);
    let section = hull.or_else(|| Some(ship.rack::<Part>().all().first()?.fitting.id));
    let deal = |section: Rc<_>| cx.queue(move |cx| _ = blast(cx, &section, explosion));
    section
        .and_then(|it| rig.member(cx, it))
        .map(deal)
        .is_some()
}

/// A script's blast: it hurts every ship of `world` in its reach, and pushes the loose bodies.
pub fn explode(cx: &Context, world: &Gd<World3D>, explosion: Blast, impulse: f64) {
    let (center, radius) = (
        explosion.center.to_core(),
        explosion.radius.min(WIDEST) as f32,
    );
    for rig in Rig::all(cx) {
        let is_near = rig
            .body()
            .filter(|_| rig.ship.get(cx).is_modular())
            .is_some_and(|body| {
                let pose = body.node.get_global_transform().to_core();
                let (center, radius) = (
                    pose.local_point(center),
                    radius / pose.scale().min_element(),
                );
                // A new ship has yet to be measured.
                (rig.dt() == 0.0 || rig.ship.get(cx).is_within(center, radius))
                    && body.node.get_world_3d().as_ref() == Some(world)
            });
        if is_near {
            blast_ship(cx, &rig, explosion.clone());
        }
    }
    let world = id_of(world);
    let scatter = move |cx: &Context| {
        let mut space = find::<World3D>(world)?.get_direct_space_state()?;
        for body in reached(&mut space, (center, radius), u32::MAX, false) {
            body.shove(cx, center, impulse.min(LARGEST));
        }
        Some(())
    };
    let engine = Engine::singleton();
    let tree = engine
        .get_main_loop()
        .and_then(|it| it.try_cast::<SceneTree>().ok());
    match tree {
        _ if impulse <= 0.0 || center.abs().max_element() > LARGEST as f32 => {}
        // The space can be asked only during a physics step.
        Some(mut tree) if !engine.is_in_physics_frame() => {
            let later = Callable::from_fn("Pintle", move |_| _ = enter(|cx| scatter(cx)));
            tree.connect_flags("physics_frame", &later, ConnectFlags::ONE_SHOT);
        }
        _ => _ = scatter(cx),
    }
}
