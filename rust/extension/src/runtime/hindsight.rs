//! Casting rays among ships as they stood a moment ago.
//!
//! No body is moved. A ray is instead carried from where a ship was to where it is.

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{Engine, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::prediction::Trail;
use pintle_core::replica::Sample;
use pintle_core::ship::{Filter, Handle, Id, RayHit, World};

use super::{Context, Guarded, Rig, Service};
use crate::engine::{ToCore, outline};

/// The most surfaces of other bodies that one ray passes.
const MOST_PASSED: usize = 32;

struct Followed {
    trail: Trail,
    rid: Rid,
    /// The physics frame of the trail's newest pose.
    frame: u64,
    /// How far its shapes reach from its origin, in m, as of a revision of its rig.
    reach: Option<(u64, f32)>,
}

/// The trail of each ship that a remote pilot may be aiming at.
#[derive(Default)]
pub struct Hindsight(Guarded<FnvHashMap<Id, Followed>>);

impl Service for Hindsight {
    fn step(&self, cx: &mut Context, _: f32) {
        let mut all = self.0.get_mut(cx);
        if !all.is_empty() {
            let frame = Engine::singleton().get_physics_frames();
            all.retain(|_, it| it.frame + 1 >= frame);
        }
    }
}

impl Hindsight {
    /// Notes where a ship is in this tick. One that misses a tick is forgotten.
    pub fn note(&self, cx: &Context, rig: &Rig, sample: Sample) -> Option<()> {
        let (body, mut all) = (rig.body()?, self.0.get_mut(cx));
        let ship = all.entry(rig.id).or_insert_with(|| Followed {
            trail: Trail::default(),
            rid: body.rid,
            frame: 0,
            reach: None,
        });
        ship.frame = Engine::singleton().get_physics_frames();
        ship.trail.add(sample, rig.dt());
        if ship.reach.is_none_or(|it| it.0 != rig.revision.get()) || ship.frame % 32 == 0 {
            let outline = outline(&body.node);
            let scale = body.node.get_global_transform().to_core().scale();
            let reach = ((outline.center.abs() + outline.half) * scale).length();
            // A part that has been lost may be repaired.
            let reach = reach.max(ship.reach.map_or(0.0, |it| it.1));
            ship.reach = Some((rig.revision.get(), reach));
        }
        Some(())
    }
}

/// A `world` in which those ships are where they were some `ticks` ago.
pub struct Rewound<'a, W> {
    pub cx: &'a Context,
    pub world: &'a mut W,
    pub ticks: f32,
}

impl<W: World> Rewound<'_, W> {
    /// The first body between two points, of those that are `wanted`.
    fn first(
        &mut self,
        mut filter: Filter,
        (mut from, to): (Vec3, Vec3),
        wanted: impl Fn(Handle) -> bool,
    ) -> Option<RayHit> {
        for _ in 0..MOST_PASSED {
            let hit = self.world.cast(filter, from, to)?;
            if wanted(hit.body) {
                return Some(hit);
            }
            let stride = 0.01_f32.max(hit.point.abs().max_element() * 1e-6);
            (from, filter.from_inside) = (hit.point.move_towards(to, stride), false);
        }
        None
    }
}

impl<W: World> World for Rewound<'_, W> {
    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        let (cx, frame) = (self.cx, Engine::singleton().get_physics_frames());
        let hindsight = cx.service::<Hindsight>();
        let ships = hindsight.0.get(cx);
        let is_fixed = |body: Handle| ships.values().all(|it| it.rid.to_u64() != body.0);
        let mut first = self.first(filter, (from, to), is_fixed);
        for (&id, ship) in ships.iter() {
            let is_near = |(center, wander): (Vec3, f32)| {
                let share = (center - from).dot(to - from) / from.distance_squared(to);
                let reach = wander + ship.reach.map_or(0.0, |it| it.1);
                center.distance(from.lerp(to, share.clamp(0.0, 1.0))) <= reach
            };
            let poses = (ship.trail.bounds().filter(|&it| is_near(it)))
                .filter(|_| filter.ignored != Some(Handle(ship.rid.to_u64())))
                .and_then(|_| ship.trail.back(self.ticks - (frame - ship.frame) as f32))
                .and_then(|then| Some((then, pose_of(id, ship.rid)?)));
            let Some((then, now)) = poses else {
                continue;
            };
            let line = [from, to].map(|it| now.point(then.local_point(it)));
            let hit = self.first(filter, line.into(), |body| body.0 == ship.rid.to_u64());
            let hit = hit.map(|hit| RayHit {
                point: then.point(now.local_point(hit.point)),
                normal: then.rotation * now.rotation.transpose() * hit.normal,
                ..hit
            });
            let way = |hit: &RayHit| hit.point.distance_squared(from);
            first = (first.into_iter().chain(hit)).min_by(|a, b| way(a).total_cmp(&way(b)));
        }
        first
    }

    fn velocity_at(&mut self, body: Handle, point: Vec3) -> Vec3 {
        self.world.velocity_at(body, point)
    }
}

/// Where rays meet a body, without its scale.
fn pose_of(body: Id, rid: Rid) -> Option<Pose> {
    crate::engine::find::<Object>(body)?;
    let transform = PhysicsServer3D::singleton().body_get_state(rid, BodyState::TRANSFORM);
    let pose = transform.try_to::<Transform3D>().ok()?.to_core();
    Some(Pose::new(pose.rotation, pose.origin))
}
