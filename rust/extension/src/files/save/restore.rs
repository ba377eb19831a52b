//! Putting a ship into a saved state.

use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::global::Error;
use godot::prelude::*;
use pintle_core::damage::Condition;
use pintle_core::formats::save::{Node, Save};
use pintle_core::ship::Id;

use super::pieces::Plan;
use super::{Failure, body};
use crate::damage::effect::{self, bases};
use crate::damage::{Upkeep, break_with_past, impose};
use crate::engine::find;
use crate::runtime::{Context, Member, Rig};
use crate::scan;

/// When a restore is made.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    /// From a script, which may be inside any of Godot's callbacks.
    Any,
    /// Outside all of them.
    Quiet,
}

/// Returns what it could not match. Every signal is queued, and so finds the whole ship restored.
pub fn restore(
    cx: &mut Context,
    body: Gd<PhysicsBody3D>,
    text: &str,
) -> Result<Vec<String>, Failure> {
    restore_at(cx, body, text, Moment::Any)
}

fn restore_at(
    cx: &mut Context,
    body: Gd<PhysicsBody3D>,
    text: &str,
    moment: Moment,
) -> Result<Vec<String>, Failure> {
    let outside = || Failure::of_body("is not in the scene tree of a running game");
    let rig = Rig::of(
        cx,
        Some(body)
            .filter(|it| it.is_inside_tree())
            .ok_or_else(outside)?,
    );
    if rig.catch_up(cx) {
        let cause = "the body is a replica, so restore it on its multiplayer authority".into();
        return Err(Failure {
            code: Error::ERR_UNAUTHORIZED,
            cause,
        });
    }
    rig.body().ok_or_else(outside)?;
    let scan = scan::current(cx, &rig);
    if scan
        .devices
        .iter()
        .any(|it| rig.member(cx, it.id).is_none())
    {
        return Err(Failure::of_body("is entering or leaving the scene tree"));
    }
    let save = Save::read(text)?;
    let mut plan = Plan::new(cx, &rig, &save)?;
    let waits = moment == Moment::Any && plan.must_wait(cx);
    let Some(pieces) = (!waits).then(|| plan.carry_out(cx)).flatten() else {
        if moment == Moment::Any {
            postpone(cx, rig.id, text.to_owned());
        }
        return Ok(plan.warnings);
    };
    let pieces = pieces.iter().map(|(rig, piece)| (rig, &piece.body));
    let bodies: Vec<_> = [(&rig, &save.body)].into_iter().chain(pieces).collect();
    // A piece's parts have effects on what they have left, whose values are therefore set last.
    for (rig, body) in bodies.into_iter().rev() {
        let nodes: Vec<_> = (plan.pairs.iter())
            .filter_map(|(id, path)| Some((rig.member(cx, *id)?, &**path, save.nodes.get(path)?)))
            .collect();
        restore_nodes(cx, rig, &save, &nodes);
        body::restore(cx, rig, body);
    }
    Ok(plan.warnings)
}

/// Restores a ship at the end of this frame, when its nodes are free to move.
fn postpone(cx: &Context, body: Id, text: String) {
    cx.defer(move |cx| {
        let body = find::<PhysicsBody3D>(body).filter(|it| it.is_inside_tree());
        if let Some(Err(failure)) = body.map(|it| restore_at(cx, it, &text, Moment::Quiet)) {
            cx.error(format!("ShipState cannot restore: {}.", failure.cause));
        }
    });
}

fn restore_nodes(
    cx: &mut Context,
    rig: &Rc<Rig>,
    save: &Save,
    nodes: &[(Rc<Member>, &str, &Node)],
) {
    rig.edit(cx, |ship, _| {
        for (part, _) in ship.separations() {
            ship.set_separation(part, None);
        }
    });
    break_with_past(cx, rig);
    for (member, path, _) in nodes {
        restore_settings(cx, member, save, path);
    }
    let load = |cx: &Context| {
        for (member, _, node) in nodes {
            member.adjust(cx, |device| node.load(device));
        }
    };
    load(cx);
    impose(cx, rig, &conditions(cx, rig, nodes), false);
    let raised = raised(cx, rig, nodes);
    if !raised.is_empty() {
        impose(cx, rig, &raised, false);
    }
    load(cx);
    for (member, ..) in nodes {
        member.follow(cx, "restored");
    }
    // A seat or a turret that has just let go has cleared the inputs that it held.
    load(cx);
    for (member, path, node) in nodes {
        restore_bases(cx, member.id, node, save, path);
    }
    Upkeep::request(cx, rig);
}

/// Hulls come first, and the parts are in tree order.
fn conditions(cx: &Context, rig: &Rig, nodes: &[(Rc<Member>, &str, &Node)]) -> Vec<Condition> {
    let mut conditions: Vec<_> = nodes
        .iter()
        .filter_map(|(it, _, node)| node.condition(it.id))
        .collect();
    let ship = rig.ship.get(cx);
    conditions.sort_by_key(|it| ship.hull_of(it.id) != Some(it.id));
    conditions
}

/// Full health for what was saved whole, and has a higher maximum now that the effects are restored.
fn raised(cx: &Context, rig: &Rig, nodes: &[(Rc<Member>, &str, &Node)]) -> Vec<Condition> {
    let ship = rig.ship.get(cx);
    let whole = nodes.iter().filter(|(_, _, node)| node.whole);
    let filled = whole.filter_map(|(member, ..)| {
        let health = ship.health(member.id)?;
        (health.level() > 0.0 && health.harm() > 0.0).then_some(Condition {
            id: member.id,
            health: health.max,
            gone: false,
        })
    });
    filled.collect()
}

/// A setting that has changed in play since the save goes back to what the game set the ship up with.
fn restore_settings(cx: &mut Context, member: &Member, save: &Save, path: &str) {
    let wanted = member.read(cx, |device| save.settings_for(path, device));
    for (index, value) in wanted.into_iter().flatten() {
        if effect::unaffected(cx, member, index).as_ref() != Some(&value) {
            member.write(cx, index, value);
            effect::rebase(cx, member, index);
        }
    }
}

/// Keeps the bases beside the values, which must be restored already.
fn restore_bases(cx: &mut Context, id: Id, node: &Node, save: &Save, path: &str) {
    for property in bases::changed(id)
        .iter()
        .filter(|it| node.holds_property(it))
    {
        bases::keep(cx, id, property, None);
    }
    for (property, &base) in save.bases.get(path).into_iter().flat_map(|it| &it.0) {
        let (base, value) = (
            f64::from(base),
            bases::read(cx, id, &property.as_str().into()),
        );
        let base = match value.get_type() {
            VariantType::BOOL => (base != 0.0).to_variant(),
            _ => base.to_variant(),
        };
        bases::keep(cx, id, property, Some([base, value]));
    }
}
