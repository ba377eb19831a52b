//! What autopilots steer round, sorted into traffic and scenery.
//!
//! Traffic is every ship, and each loose body that has been found and now moves. It is listed with
//! its velocity. All else is scenery, which only the physics engine knows.

use std::rc::Rc;

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{
    AnimatableBody3D, Engine, PhysicsBody3D, PhysicsDirectSpaceState3D, RigidBody3D, StaticBody3D,
};
use godot::prelude::*;
use pintle_core::devices::autopilot::{Mover, Outline, Sweep, Traffic};
use pintle_core::ship::{Handle, Id};

use super::{Context, Guarded, Rig, Service};
use crate::engine::{Body, Sweeper, ToCore, find, id_of, is, outline};

/// The traffic is listed again after this many seconds.
const FRESH: f32 = 0.06;

/// A body's shapes are measured again after about this many listings.
const REMEASURED: u32 = 64;

/// A loose body moves if a corner does more than this many m/s.
const MOVING: f32 = 0.1;

/// A ship that has not named its leader for this many seconds has none.
const LOYALTY: f32 = 0.6;

/// The most bodies that one search sorts. The next finds others.
const MOST_FOUND: i32 = 256;

/// After this many physics frames an unused airway is dropped, and scenery is sorted again.
const KEPT: u64 = 4096;

/// A body that can move.
struct Known {
    node: Gd<PhysicsBody3D>,
    /// The same node, if it is rigid. A cast costs more than all else that is asked of it.
    rigid: Option<Gd<RigidBody3D>>,
    rid: Rid,
    outline: Outline,
    layers: u32,
    /// The listings until it is measured again.
    measure_in: u32,
    /// Where it was in the last listing.
    center: Option<Vec3>,
    /// Its velocity then, if the engine moved it.
    velocity: Option<Vec3>,
    /// The body that it follows, and for how many more seconds that is believed.
    leader: Option<(Handle, f32)>,
    /// It was traffic then.
    listed: bool,
}

/// The traffic and the scenery of one world.
#[derive(Default)]
pub(super) struct Airway {
    world: Option<Id>,
    /// The physics frame of the last listing, and the seconds since.
    taken: Option<(u64, f32)>,
    traffic: Rc<Traffic>,
    bodies: FnvHashMap<Id, Known>,
    /// Passes through the traffic.
    pub scenery: Sweeper,
    /// Passes through every body that has been sorted.
    searcher: Sweeper,
    /// The bodies that a search has found and that cannot move.
    fixtures: Vec<Rid>,
    /// The frame in which those were last forgotten.
    purged: u64,
    /// `searcher` has yet to hear of some bodies.
    outdated: bool,
}

#[derive(Default)]
struct Airways(Guarded<Vec<Airway>>);

impl Service for Airways {}

/// Runs `work` on the airway of a ship's world.
pub(super) fn with<T>(
    cx: &Context,
    rig: &Rig,
    body: &Body,
    work: impl FnOnce(&mut Airway) -> T,
) -> T {
    let (airways, world) = (
        cx.service::<Airways>(),
        body.node.get_world_3d().as_ref().map(id_of),
    );
    let (mut all, frame) = (
        airways.0.get_mut(cx),
        Engine::singleton().get_physics_frames(),
    );
    all.retain(|it| it.taken.is_some_and(|(taken, _)| taken + KEPT > frame));
    let index = all
        .iter()
        .position(|it| it.world == world)
        .unwrap_or(all.len());
    if index == all.len() {
        all.push(Airway {
            world,
            ..Airway::default()
        });
    }
    let airway = &mut all[index];
    let age = airway
        .taken
        .map_or(f32::MAX, |it| frame.saturating_sub(it.0) as f32 * rig.dt());
    if age > FRESH || !airway.bodies.contains_key(&rig.id) {
        airway.list(cx, frame, age);
    } else if let Some(taken) = &mut airway.taken {
        taken.1 = age;
    }
    work(airway)
}

fn can_move(node: &Gd<Node>) -> bool {
    is::<PhysicsBody3D>(node) && (!is::<StaticBody3D>(node) || is::<AnimatableBody3D>(node))
}

impl Airway {
    /// The traffic, and the seconds since it was listed.
    pub fn traffic(&self) -> (Rc<Traffic>, f32) {
        (Rc::clone(&self.traffic), self.taken.map_or(0.0, |it| it.1))
    }

    /// Notes that `ship` follows `leader`.
    pub fn keep_to(&mut self, ship: Id, leader: Id) {
        let leader = self.bodies.get(&leader).map(|it| Handle(it.rid.to_u64()));
        if let Some(known) = self.bodies.get_mut(&ship) {
            let former = std::mem::replace(&mut known.leader, leader.map(|it| (it, LOYALTY)));
            if former.map(|it| it.0) != leader
                && let Some(traffic) = Rc::get_mut(&mut self.traffic)
            {
                traffic.set_leader(ship, leader);
            }
        }
    }

    /// Sorts the bodies in a ball that are not known yet.
    pub fn search(&mut self, space: &mut Gd<PhysicsDirectSpaceState3D>, ball: Sweep) -> Option<()> {
        if std::mem::take(&mut self.outdated) {
            let known = self.bodies.values().map(|it| it.rid);
            self.searcher
                .ignore(&known.chain(self.fixtures.iter().copied()).collect());
        }
        for (rid, node) in self.searcher.overlaps(space, ball, MOST_FOUND) {
            self.outdated = true;
            match node.filter(|&id| find(id).is_some_and(|it| can_move(&it))) {
                Some(id) => self.meet(id, rid),
                None if self.fixtures.last() != Some(&rid) => self.fixtures.push(rid),
                None => {}
            }
        }
        Some(())
    }

    fn meet(&mut self, id: Id, rid: Rid) {
        self.outdated = true;
        let Some(node) = find::<PhysicsBody3D>(id) else {
            return;
        };
        self.bodies.entry(id).or_insert(Known {
            rigid: node.clone().try_cast().ok(),
            node,
            rid,
            outline: Outline::default(),
            layers: 0,
            measure_in: 0,
            center: None,
            velocity: None,
            leader: None,
            listed: false,
        });
    }

    /// Lists the traffic in `frame`, which is `age` seconds after the last listing.
    fn list(&mut self, cx: &Context, frame: u64, age: f32) {
        self.taken = Some((frame, 0.0));
        if frame > self.purged + KEPT {
            (self.purged, self.outdated) = (frame, true);
            self.fixtures.clear();
        }
        let (rigs, world) = (cx.runtime.rigs.get(cx), self.world);
        let is_here = |node: &Gd<PhysicsBody3D>| node.get_world_3d().as_ref().map(id_of) == world;
        for rig in rigs.values() {
            let new = (!self.bodies.contains_key(&rig.id))
                .then(|| rig.body())
                .flatten();
            if let Some(body) =
                new.filter(|it| can_move(&it.node.clone().upcast()) && is_here(&it.node))
            {
                self.meet(rig.id, body.rid);
            }
        }
        let Some(traffic) = Rc::get_mut(&mut self.traffic) else {
            return;
        };
        let mut changed = false;
        traffic.fill(|movers| {
            self.bodies.retain(|&id, known| {
                let node = &known.node;
                let stays = node.is_instance_valid()
                    && node.is_inside_tree()
                    && (known.measure_in > 0 || is_here(node));
                let mover = stays
                    .then(|| known.look(rigs.contains_key(&id), age))
                    .flatten();
                changed |= std::mem::replace(&mut known.listed, mover.is_some()) != mover.is_some();
                movers.extend(mover);
                stays
            });
        });
        if changed {
            let listed = self.bodies.values().filter(|it| it.listed);
            self.scenery.ignore(&listed.map(|it| it.rid).collect());
            self.outdated = true;
        }
    }
}

impl Known {
    /// The body as traffic, if it is a ship or moves.
    fn look(&mut self, is_ship: bool, age: f32) -> Option<Mover> {
        let node = &self.node;
        if self.measure_in == 0 {
            (self.outline, self.layers) = (outline(node), node.get_collision_layer());
            // Bodies that came together are not all measured together again.
            self.measure_in = REMEASURED / 2 + self.rid.to_u64() as u32 % REMEASURED;
        }
        self.measure_in -= 1;
        let left = |(leader, time): (Handle, f32)| (time > age).then_some((leader, time - age));
        self.leader = self.leader.and_then(left);
        let pose = node.get_global_transform().to_core();
        let center = pose.point(self.outline.center);
        let stride = self
            .center
            .replace(center)
            .map_or(Vec3::ZERO, |former| center - former);
        let rigid = self.rigid.as_ref();
        let motion = rigid.filter(|it| !it.is_freeze_enabled()).map(|it| {
            (
                it.get_linear_velocity().to_core(),
                it.get_angular_velocity().to_core(),
            )
        });
        let former = std::mem::replace(&mut self.velocity, motion.map(|it| it.0));
        let (velocity, spin) = motion.unwrap_or((stride / age.max(FRESH), Vec3::ZERO));
        let acceleration = former.map_or(Vec3::ZERO, |it| (velocity - it) / age.max(FRESH));
        let half = self.outline.half * pose.scale();
        (is_ship || velocity.length() + spin.length() * half.length() > MOVING).then(|| Mover {
            body: id_of(node),
            handle: Handle(self.rid.to_u64()),
            layers: self.layers,
            is_ship,
            leader: self.leader.map(|it| it.0),
            center,
            axes: pose.rotation,
            half,
            velocity,
            acceleration,
            spin,
        })
    }
}
