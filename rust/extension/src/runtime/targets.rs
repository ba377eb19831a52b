//! What there is to attack, and where it is.

use std::rc::Rc;

use godot::classes::collision_object_3d::DisableMode;
use godot::classes::node::ProcessMode;
use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D, RigidBody3D, World3D};
use godot::prelude::*;
use pintle_core::devices::turret::{Listing, Motion, Roster};
use pintle_core::ship::{Id, Sighting};

use super::{Context, Guarded, Rig, Service};
use crate::engine::{Body, ToCore, body_above, find, id_of, unchecked, upward, vector3};

/// The targets of one world and one group.
struct Census {
    world: Option<Id>,
    group: String,
    /// The physics frame in which it was taken.
    frame: Option<u64>,
    roster: Rc<Roster>,
}

/// Each is taken at most once in a step, however many ask.
#[derive(Default)]
struct Censuses(Guarded<Vec<Census>>);

impl Service for Censuses {}

/// How many physics frames a census that nobody asks for is kept, to be filled again.
const KEPT: u64 = 1024;

/// The ships in `body`'s world, and the members of `group`. Its own ship is borrowed for its step,
/// so its team is given.
pub(super) fn roster(cx: &Context, body: &Body, own_team: Option<i64>, group: &str) -> Rc<Roster> {
    let (censuses, world) = (cx.service::<Censuses>(), body.node.get_world_3d());
    let (mut all, frame) = (
        censuses.0.get_mut(cx),
        Engine::singleton().get_physics_frames(),
    );
    let (own, key) = (id_of(&body.node), world.as_ref().map(id_of));
    all.retain(|it| it.frame.is_some_and(|taken| taken + KEPT > frame));
    let known = all
        .iter()
        .position(|it| it.world == key && it.group == group);
    let index = known.unwrap_or_else(|| {
        all.push(Census {
            world: key,
            group: group.into(),
            frame: None,
            roster: Rc::default(),
        });
        all.len() - 1
    });
    let census = &mut all[index];
    if census.frame.replace(frame) != Some(frame)
        && let Some(roster) = Rc::get_mut(&mut census.roster)
    {
        let rigs = cx.runtime.rigs.get(cx);
        let ships = rigs.values().filter(|rig| match rig.id == own {
            true => own_team.is_some(),
            false => rig.ship.get(cx).team().is_some() && rig.body().is_some(),
        });
        let members = (!group.is_empty()).then(|| body.node.get_tree().get_nodes_in_group(group));
        let members = members.iter().flat_map(Array::iter_shared);
        let targets = ships.map(|rig| rig.id).chain(members.map(|it| id_of(&it)));
        let space = unchecked::space_of(body.rid);
        roster.fill(targets.filter_map(|target| {
            let seen =
                sight_ship(cx, target, space, own).or_else(|| sight(cx, target, &world, own))?;
            Some(Listing {
                target,
                team: if seen.body == Some(own) {
                    own_team
                } else {
                    seen.team
                },
                motion: Motion {
                    position: seen.position,
                    velocity: seen.velocity.unwrap_or_default(),
                },
            })
        }));
    }
    Rc::clone(&census.roster)
}

/// What [`sight`] would give, by a shorter way, if `id` is a living ship that flies in `space`.
pub(super) fn sight_ship(cx: &Context, id: Id, space: Option<Rid>, own: Id) -> Option<Sighting> {
    let rigs = cx.runtime.rigs.get(cx);
    let rig = rigs.get(&id).filter(|it| id != own && it.is_ticking())?;
    let (body, middle) = rig.attached.as_ref().zip(rig.aim_point.get())?;
    let (pose, velocity) = unchecked::sight(body.rigid.as_ref()?)?;
    let ship = rig.ship.get(cx);
    (unchecked::space_of(body.rid)? == space? && !ship.is_destroyed()).then(|| Sighting {
        body: Some(id),
        team: ship.team(),
        position: (pose * vector3(middle)).to_core(),
        velocity: Some(velocity.to_core()),
    })
}

/// Looks at a target, unless it has left `world` or is destroyed. The ship on `own` is not asked.
pub(super) fn sight(
    cx: &Context,
    id: Id,
    world: &Option<Gd<World3D>>,
    own: Id,
) -> Option<Sighting> {
    let target = find::<Node3D>(id).filter(|it| {
        it.is_inside_tree() && !it.is_queued_for_deletion() && it.get_world_3d() == *world
    })?;
    let itself = target.clone().try_cast::<PhysicsBody3D>().ok();
    let body = itself.clone().or_else(|| body_above(&target));
    if body.as_ref().is_some_and(is_out_of_physics) {
        return None;
    }
    let rig = body.as_ref().and_then(|body| Rig::find(cx, id_of(body)));
    let ship = (rig.as_ref().filter(|rig| rig.id != own)).map(|rig| rig.ship.get(cx));
    if (ship.as_ref()).is_some_and(|ship| ship.is_destroyed() || ship.is_down(id)) {
        return None;
    }
    let position = bullseye(&target, itself.as_ref(), rig.as_deref());
    let rigid = body
        .clone()
        .and_then(|it| it.try_cast::<RigidBody3D>().ok());
    let moving = rigid.filter(|rigid| !rigid.is_freeze_enabled());
    let scripted = body.as_ref().filter(|_| moving.is_none());
    Some(Sighting {
        body: body.as_ref().map(id_of),
        team: ship.and_then(|ship| ship.team()),
        position: (scripted.and_then(|body| as_rays_see(body, position)))
            .unwrap_or(position)
            .to_core(),
        velocity: (moving.filter(|rigid| id_of(rigid) == id))
            .map(|rigid| rigid.get_linear_velocity().to_core()),
    })
}

/// Where to aim at `target`, which may `itself` be a body. A body's origin is often at its feet, so
/// the middle of its first shape serves instead.
pub fn bullseye(target: &Node3D, itself: Option<&Gd<PhysicsBody3D>>, rig: Option<&Rig>) -> Vector3 {
    let chosen = rig.and_then(|rig| rig.aim_point.get());
    let middle = itself.and_then(|body| chosen.map(vector3).or_else(|| first_shape(body)));
    target.to_global(middle.unwrap_or_default())
}

/// The rigs that are `wanted`, of those in play in the world of `observer`. Each comes with its
/// body's distance from that, in m.
pub fn rigs_around(
    cx: &Context,
    observer: &Node3D,
    wanted: impl Fn(&Rig) -> bool,
) -> Vec<(f32, Rc<Rig>)> {
    let (world, from) = (observer.get_world_3d(), observer.get_global_position());
    let rigs = cx.runtime.rigs.get(cx);
    let around = rigs.values().filter(|rig| wanted(rig)).filter_map(|rig| {
        let body = &rig.body()?.node;
        let is_there =
            body.get_world_3d() == world && !body.is_queued_for_deletion() && !is_pooled(body);
        is_there.then(|| (body.get_global_position().distance_to(from), Rc::clone(rig)))
    });
    around.collect()
}

/// A body that a script moves is a step ahead of its shapes.
pub(super) fn as_rays_see(body: &Gd<PhysicsBody3D>, point: Vector3) -> Option<Vector3> {
    let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid())?;
    let (node, server) = (
        body.get_global_transform().to_core(),
        state.get_transform().to_core(),
    );
    let local = node.rotation.transpose() * (point.to_core() - node.origin);
    Some(vector3(server.origin + server.rotation * local))
}

/// Whether `process_mode` has taken a body out of the physics space, as in a pool of enemies.
fn is_out_of_physics(body: &Gd<PhysicsBody3D>) -> bool {
    !body.can_process() && body.get_disable_mode() == DisableMode::REMOVE
}

/// The same, unless that is only a pause.
fn is_pooled(body: &Gd<PhysicsBody3D>) -> bool {
    let mut modes = upward(Some(body.clone().upcast())).map(|it| it.get_process_mode());
    is_out_of_physics(body)
        && modes.find(|&it| it != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

fn first_shape(body: &Gd<PhysicsBody3D>) -> Option<Vector3> {
    let owners = body.get_shape_owners();
    let mut owners = owners.as_slice().iter().map(|owner| *owner as u32);
    let first = owners.find(|owner| !body.is_shape_owner_disabled(*owner))?;
    Some(body.shape_owner_get_transform(first).origin)
}
