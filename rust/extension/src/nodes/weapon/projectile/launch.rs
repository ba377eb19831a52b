//! Putting a projectile into the level.

use std::rc::Rc;

use glam::{Mat3, Quat, Vec3};
use godot::classes::{PhysicsServer3D, RigidBody3D, SceneMultiplayer};
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::autopilot::Autopilot;
use pintle_core::devices::hull::Hull;
use pintle_core::devices::replicator::Replicator;
use pintle_core::devices::weapon::{Payload, Shot, Weapon};
use pintle_core::formats::save::MOST_PROJECTILES;
use pintle_core::ship::{Handle, Id};

use super::super::Firing;
use super::super::airspace::Airspaces;
use super::super::impact::Round;
use super::roll::Ticket;
use super::scene::Instance;
use super::{Projectile, Projectiles, choose_target, conceal, fuse, send_on};
use crate::engine::{Standing, ToCore, basis, find, id_of, outline, upward, vector3};
use crate::runtime::{Context, Member, Rig};

/// The group that every projectile is in.
const GROUP: &str = "pintle_projectiles";

/// What a replica weighs, in kg.
const FEATHER: f32 = 1e-3;

/// A projectile passes through this many of the last that its ship has launched.
const SALVO: usize = 128;

/// Whose a new projectile is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// This peer's, and so other peers' to follow if its ship is.
    Own,
    /// Another peer's, whose ship has no replicator. This peer flies a harmless one.
    Unshared,
    /// Another peer's, which tells of it.
    Other(Ticket),
}

/// Launches a weapon's scene in place of a shot.
pub fn launch(cx: &mut Context, weapon: &Member, shot: &Shot) -> Option<()> {
    let owner = match shot.damage {
        Some(_) => Owner::Own,
        None if weapon.rig(cx)?.ship.get(cx).is_shared() => return None,
        None => Owner::Unshared,
    };
    let (target, instance) = (choose_target(cx, weapon), make(cx, weapon)?);
    let muzzle = weapon.node().filter(|it| it.is_inside_tree());
    let axes = muzzle.map_or(Mat3::IDENTITY, |it| {
        it.get_global_transform().to_core().rotation
    });
    let (origin, way) = (
        shot.flight.origin(),
        shot.flight.direction().normalize_or(Vec3::NEG_Z),
    );
    let stray = Quat::from_rotation_arc((axes * Vec3::NEG_Z).normalize_or(way), way);
    let rotation = Mat3::from_quat(stray) * axes * instance.nose(cx).transpose();
    let speed = weapon.read_as::<Weapon, _>(cx, |it| it.settings.launch_speed);
    let velocity = shot.flight.drift() + way * speed.unwrap_or_default();
    let pilot = instance.first::<Autopilot>(cx).map(|it| it.id);
    let body = release(
        cx,
        weapon,
        instance,
        owner,
        (Pose::new(rotation, origin), velocity),
    )?;

    let projectiles = cx.service::<Projectiles>();
    projectiles.with(cx, body, |it| {
        it.round.spared_team = shot.spared_team;
        (it.target, it.astray) = (target.filter(|_| pilot.is_some()), target.is_none());
    });
    projectiles.tell_weapon(cx, weapon.id);
    match (
        pilot.and_then(find::<Object>),
        target.and_then(find::<Object>),
    ) {
        (Some(mut pilot), Some(target)) => {
            _ = cx.outside(|| pilot.call("intercept", vslice![target]))
        }
        (Some(pilot), None) => _ = send_on(cx, id_of(&pilot), vector3(origin), vector3(way)),
        _ => {}
    }
    cx.emit(weapon.id, "launched", vslice![find::<RigidBody3D>(body)?]);
    Some(())
}

/// A new projectile of a weapon's team.
pub(super) fn make(cx: &mut Context, weapon: &Member) -> Option<Instance> {
    let rig = weapon.rig(cx)?;
    let team = weapon.read_as::<Weapon, _>(cx, |it| rig.ship.get(cx).team_of(it))?;
    let magazine = &weapon.behaviour::<Firing>()?.magazine;
    magazine.instantiate(cx, weapon, team.unwrap_or_default())
}

/// Adds a projectile to the level with this pose and velocity, and returns its body. One that cannot
/// be added is freed.
pub(super) fn release(
    cx: &mut Context,
    weapon: &Member,
    mut instance: Instance,
    owner: Owner,
    (pose, velocity): (Pose, Vec3),
) -> Option<Id> {
    let (body, projectiles) = (id_of(&instance.body), cx.service::<Projectiles>());
    let is_sound = pose.origin.is_finite() && velocity.is_finite();
    let fitted = is_sound
        .then(|| fit_out(cx, weapon, &mut instance, owner))
        .flatten();
    let Some((mut level, mut projectile)) = fitted else {
        cx.outside(|| instance.body.free());
        return None;
    };
    let hull = instance.first::<Hull>(cx);
    let (pilot, mut node) = (instance.first::<Autopilot>(cx), instance.body);
    let frame = level.clone().try_cast::<Node3D>().ok();
    let frame = frame.map_or(Pose::IDENTITY, |it| it.get_global_transform().to_core());
    let local = pose.seen_from(&frame);
    node.set_transform(Transform3D::new(basis(local.basis), vector3(local.origin)));
    node.set_linear_velocity(vector3(velocity));
    node.add_to_group(GROUP);
    if projectile.replica {
        projectile.concealed = Some((node.get_collision_layer(), node.get_collision_mask()));
        conceal(cx, node.clone());
        // It may reach its target before the word that it has gone off does, and must not ram that.
        node.set_mass(FEATHER);
        hull.inspect(|it| it.adjust_as::<Hull>(cx, |it| it.mass = 0.0));
    } else {
        let contacts = node.get_max_contacts_reported().max(fuse::CONTACTS);
        node.set_max_contacts_reported(contacts);
    }
    clear_of_ship(cx, &node, pilot, projectile.round.body);
    let oldest = projectiles.launched_by(cx, weapon.id);
    projectiles.add(cx, body, projectile);
    cx.outside(|| level.add_child(&node));
    if let Some(&oldest) = oldest.first().filter(|_| oldest.len() >= MOST_PROJECTILES) {
        projectiles.remove(cx, oldest);
    }
    let outline = outline(&find(body)?);
    projectiles.with(cx, body, |it| it.outline = outline);
    Some(body)
}

/// Names a projectile and shares it as its ship is shared. It returns its level and its record.
fn fit_out(
    cx: &mut Context,
    weapon: &Member,
    instance: &mut Instance,
    owner: Owner,
) -> Option<(Gd<Node>, Projectile)> {
    let (rig, projectiles) = (weapon.rig(cx)?, cx.service::<Projectiles>());
    let ship = rig.body()?.node.clone();
    let mut above = upward(ship.get_parent());
    let online = ship.get_multiplayer().is_some_and(|api| {
        (api.get_multiplayer_peer()).is_some_and(|it| !it.is_class("OfflineMultiplayerPeer"))
    });
    let ticket = match owner {
        Owner::Other(ticket) => ticket,
        _ => {
            let level = cx.service::<Airspaces>().level_of(&ship)?;
            let session = ship
                .get_multiplayer()
                .and_then(|it| it.try_cast::<SceneMultiplayer>().ok());
            let root = session.and_then(|it| ship.get_node_or_null(&it.get_root_path()));
            projectiles
                .launched
                .set(projectiles.launched.get().wrapping_add(1));
            Ticket {
                // Other peers could not name one above the root of their session.
                height: above.position(|it| id_of(&it) == level || Some(it) == root)?,
                peer: match Standing::of(&ship) {
                    Standing::Peer(id) => id,
                    _ => 1,
                },
                number: projectiles.launched.get(),
            }
        }
    };
    let level = upward(ship.get_parent()).nth(ticket.height)?;
    let gun = weapon.read_as::<Weapon, _>(cx, |it| it.device.clone())?;
    let sharing = (rig.ship.get(cx).rack::<Replicator>().all().first())
        .filter(|it| it.enabled && online && !gun.switches.simulate_on_all_peers)
        .map(|it| it.device.clone());
    let is_shared = sharing.is_some();
    let own = instance.first::<Replicator>(cx);
    match (sharing, own) {
        (Some(settings), None) => {
            let settings = Replicator {
                pilot_peer: 0,
                ..settings
            };
            (instance.fit::<Replicator>(cx)?)
                .adjust_as::<Replicator>(cx, |it| it.device = settings);
        }
        (None, Some(own)) => own.adjust_as::<Replicator>(cx, |it| it.enabled = false),
        _ => {}
    }
    let name = ticket.name(&instance.body.get_name());
    cx.outside(|| instance.body.set_name(&name));
    instance.body.set_multiplayer_authority(ticket.peer);

    let settings = &gun.settings;
    let team = rig.ship.get(cx).team_of(&gun);
    let round = Round {
        weapon: weapon.id,
        body: rig.id,
        level: None,
        damage: (owner == Owner::Own).then_some(settings.damage),
        kind: Some(Rc::from(gun.damage_type.as_str())),
        payload: Payload::of(settings),
        mask: settings.collision_mask,
        spared_team: team.filter(|_| !settings.friendly_fire || gun.automatic),
    };
    let projectile = Projectile {
        round,
        age: 0.0,
        lifetime: settings.projectile_lifetime,
        outline: Default::default(),
        target: None,
        closing: false,
        astray: false,
        spent: None,
        ticket: is_shared.then_some(ticket),
        replica: matches!(owner, Owner::Other(_)),
        concealed: None,
        zones: None,
        saved_with: None,
    };
    level.is_instance_valid().then_some((level, projectile))
}

/// Has a projectile pass through its ship, what is docked with that, and the rest of its salvo.
/// Its `pilot` does not steer round those, nor theirs round it.
fn clear_of_ship(cx: &Context, node: &Gd<RigidBody3D>, pilot: Option<Rc<Member>>, ship: Id) {
    let (projectiles, rig) = (cx.service::<Projectiles>(), Rig::find(cx, ship));
    let weld = rig.as_ref().and_then(|it| it.weld.get(cx).clone());
    let mut others: Vec<_> = weld
        .iter()
        .flat_map(|it| &it.0.bodies)
        .map(|it| it.1)
        .collect();
    others.extend(rig.and_then(|it| Some(it.body()?.rid)));
    let all = projectiles.all.get(cx);
    let mut salvo: Vec<_> = all.iter().filter(|it| it.1.round.body == ship).collect();
    salvo.sort_by(|a, b| a.1.age.total_cmp(&b.1.age));
    for earlier in salvo
        .into_iter()
        .take(SALVO)
        .filter_map(|it| Rig::find(cx, *it.0))
    {
        others.extend(earlier.body().map(|it| it.rid));
        let ship = &mut *earlier.ship.get_mut(cx);
        let first = ship
            .rack::<Autopilot>()
            .all()
            .first()
            .map(|it| it.fitting.id);
        if let Some(its) = first.and_then(|it| ship.get_mut::<Autopilot>(it)) {
            its.passes.push(Handle(node.get_rid().to_u64()));
        }
    }
    for &other in &others {
        PhysicsServer3D::singleton().body_add_collision_exception(node.get_rid(), other);
    }
    if let Some(pilot) = pilot {
        let passes = others.iter().map(|it| Handle(it.to_u64())).collect();
        pilot.adjust_as::<Autopilot>(cx, |it| (it.launcher, it.passes) = (Some(ship), passes));
    }
}
