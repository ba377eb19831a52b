//! A weapon's projectiles in its ship's save.

use std::rc::Rc;

use glam::{Mat3, Quat, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::autopilot::{Autopilot, Order};
use pintle_core::devices::weapon::Weapon;
use pintle_core::formats::save::{self, Node};
use pintle_core::ship::Id;

use super::super::Firing;
use super::launch::{Owner, make, release};
use super::{Projectile, Projectiles};
use crate::damage::impose;
use crate::engine::{ToCore, describe, find, id_of, vector3};
use crate::runtime::{Context, Member, Rig};
use crate::scan::Layout;

/// Writes them into the device.
pub fn capture(cx: &Context, weapon: &Member) -> Option<()> {
    (!weapon.behaviour::<Firing>()?.magazine.restoring.get()).then_some(())?;
    let projectiles = cx.service::<Projectiles>();
    let (out, name) = (projectiles.of(cx, weapon.id), weapon.node()?.get_name());
    for body in &out {
        projectiles.with(cx, id_of(body), |it| it.saved_with = Some(name.clone()));
    }
    let saved = out
        .iter()
        .filter_map(|it| record(cx, &projectiles, it))
        .collect();
    weapon.adjust_as::<Weapon>(cx, |it| it.projectiles = saved);
    Some(())
}

fn record(
    cx: &Context,
    projectiles: &Projectiles,
    body: &Gd<RigidBody3D>,
) -> Option<save::Projectile> {
    // A level that is leaving the tree loses its projectiles before their ship.
    let pose = match body.is_inside_tree() {
        true => body.get_global_transform(),
        false => (PhysicsServer3D::singleton()
            .body_get_state(body.get_rid(), BodyState::TRANSFORM))
        .try_to()
        .ok()?,
    }
    .to_core();
    let nodes = members(cx, body).into_iter().filter_map(|(path, member)| {
        // A projectile's own projectiles are not kept.
        match member.behaviour::<Firing>() {
            Some(_) => member.adjust_as::<Weapon>(cx, |it| it.projectiles.clear()),
            None => member.behaviour.before_save(cx, &member),
        }
        Some((path, member.read(cx, Node::of)??))
    });
    Some(save::Projectile {
        age: projectiles.with(cx, id_of(body), |it| it.age)?.into(),
        position: pose.origin.into(),
        rotation: Quat::from_mat3(&pose.rotation).to_scaled_axis().into(),
        linear_velocity: body.get_linear_velocity().to_core().into(),
        angular_velocity: body.get_angular_velocity().to_core().into(),
        nodes: nodes.collect(),
    })
}

fn members(cx: &Context, body: &Gd<RigidBody3D>) -> Vec<(String, Rc<Member>)> {
    let scan = Layout::default().read(cx, &body.clone().upcast());
    scan.members()
        .map(|(found, member)| (found.path.clone(), member))
        .collect()
}

/// Replaces those that a weapon has out with those that its device has loaded. Bodies can be added
/// safely only at the end of the frame.
pub fn restore(cx: &Context, weapon: &Member) -> Option<()> {
    let (projectiles, id) = (cx.service::<Projectiles>(), weapon.id);
    for body in projectiles.launched_by(cx, id) {
        projectiles.with(cx, body, |it| it.spent = Some(0.0));
        cx.queue(move |cx| cx.service::<Projectiles>().remove(cx, body));
    }
    let has_any = weapon.read_as::<Weapon, _>(cx, |it| !it.projectiles.is_empty())?;
    if !weapon
        .behaviour::<Firing>()?
        .magazine
        .restoring
        .replace(has_any)
        && has_any
    {
        cx.defer(move |cx| _ = Member::find(id).and_then(|it| put_back(cx, &it)));
    }
    Some(())
}

fn put_back(cx: &mut Context, weapon: &Member) -> Option<()> {
    let magazine = &weapon.behaviour::<Firing>()?.magazine;
    magazine.restoring.take().then_some(())?;
    if magazine.scene.get(cx).is_none() {
        let name = describe(weapon.id);
        cx.warn(format!(
            "{name}: it has no projectile_scene, so the save's projectiles are left out."
        ));
    }
    remove_forerunners(cx, weapon);
    for saved in weapon.read_as::<Weapon, _>(cx, |it| it.projectiles.clone())? {
        let turn = Quat::from_scaled_axis(Vec3::from(saved.rotation).clamp_length_max(7.0));
        let pose = Pose::new(Mat3::from_quat(turn.normalize()), saved.position.into());
        let (instance, start) = (make(cx, weapon)?, (pose, saved.linear_velocity.into()));
        let body = release(cx, weapon, instance, Owner::Own, start)?;
        if let Some(node) = load(cx, body, &saved) {
            cx.emit(weapon.id, "launched", vslice![node]);
        }
    }
    Some(())
}

/// A ship that is freed and built again finds the projectiles of its save still out, with no weapon.
fn remove_forerunners(cx: &mut Context, weapon: &Member) -> Option<()> {
    let (projectiles, rig) = (cx.service::<Projectiles>(), weapon.rig(cx)?);
    let team = weapon.read_as::<Weapon, _>(cx, |it| rig.ship.get(cx).team_of(it))?;
    let name = Some(weapon.node()?.get_name());
    let is_gone = |ship| find::<Object>(ship).is_none_or(|it| it.is_queued_for_deletion());
    let is_left = |body: Id, it: &Projectile| {
        let its_team = Rig::find(cx, body).and_then(|it| it.ship.get(cx).team());
        it.saved_with == name && is_gone(it.round.body) && its_team == team.or(Some(0))
    };
    let all = projectiles.all.get(cx);
    let left = all.iter().filter(|it| is_left(*it.0, it.1));
    let left: Vec<_> = left.map(|it| *it.0).collect();
    drop(all);
    left.into_iter().for_each(|it| projectiles.remove(cx, it));
    Some(())
}

/// Gives a new projectile the rest of its saved state.
fn load(cx: &mut Context, body: Id, saved: &save::Projectile) -> Option<Gd<RigidBody3D>> {
    let (rig, mut conditions) = (Rig::find(cx, body)?, Vec::new());
    let mut node = rig.rigid()?;
    node.set_angular_velocity(vector3(saved.angular_velocity.into()));
    cx.service::<Projectiles>()
        .with(cx, body, |it| it.age = saved.age.into());
    for (path, member) in members(cx, &node) {
        let is_alike = |it: &&Node| member.read(cx, |own| own.class()) == Some(it.class);
        if let Some(state) = saved.nodes.get(&path).filter(is_alike) {
            member.adjust(cx, |device| state.load(device));
            conditions.extend(state.condition(member.id));
        }
        // One that was sent straight on steers round nothing.
        member.adjust_as::<Autopilot>(cx, |it| it.avoid_mask *= u32::from(it.order != Order::GoTo));
    }
    impose(cx, &rig, &conditions, false);
    find(body)
}
