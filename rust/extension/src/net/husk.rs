//! Building a freed ship again for a moment, to cut a piece from.

use godot::classes::{
    Camera3D, CanvasItem, CanvasLayer, ClassDb, MultiplayerSynchronizer, RigidBody3D, Script,
};
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::formats::wire::{Recipe, Stray};
use pintle_core::replica::Shown;
use pintle_core::ship::{Device, Id};

use super::{ShipReplicator, body, pieces};
use crate::damage::separation::{self, Family, Piece};
use crate::engine::{find, id_of, is, walk};
use crate::files::template;
use crate::runtime::{Context, Rig};
use crate::scan;

/// How to build `ship` again with these `parts`, which have left it.
pub fn recipe(cx: &mut Context, ship: &Rig, parts: impl Iterator<Item = Id>) -> Option<Recipe> {
    let scene = ship.body()?.node.get_scene_file_path().to_string();
    let mut owners = parts.filter_map(find::<Node>).map(|it| it.get_owner());
    match scene.starts_with("res://") && owners.all(|it| it.is_some()) {
        true => Some(Recipe::Scene(scene)),
        false => template::describe(cx, ship.id).map(Recipe::Design),
    }
}

/// Makes a piece beneath `parent`, or says what stands in the way.
pub fn make_piece(cx: &mut Context, stray: &Stray, parent: Gd<Node>) -> Result<(), String> {
    let parent = id_of(&parent);
    let husk = id_of(&build(cx, &stray.recipe)?);
    let outcome = cut(cx, stray, husk, parent);
    if let Some(mut husk) = find::<Node>(husk) {
        husk.queue_free();
        cx.outside(|| husk.get_parent().map(|mut it| it.remove_child(&husk)));
    }
    outcome.ok_or_else(|| format!("its ship has no part at \"{}\"", stray.part))
}

fn build(cx: &mut Context, recipe: &Recipe) -> Result<Gd<Node>, String> {
    cx.outside(|| match recipe {
        Recipe::Design(text) => template::rebuild(text).map(Gd::upcast),
        Recipe::Scene(path) => (try_load::<PackedScene>(path).ok())
            .filter(is_a_body)
            .and_then(|it| it.instantiate())
            .ok_or_else(|| format!("\"{path}\" is not the scene of a body")),
    })
}

/// It is found out without making a node, so that a server cannot have just any scene run.
fn is_a_body(scene: &Gd<PackedScene>) -> bool {
    let states = std::iter::successors(scene.get_state(), |it| it.get_base_scene_state());
    let root = states.last().filter(|it| it.get_node_count() > 0);
    root.is_some_and(|it| {
        ClassDb::singleton().is_parent_class(&it.get_node_type(0), "PhysicsBody3D")
    })
}

fn cut(cx: &mut Context, stray: &Stray, husk: Id, parent: Id) -> Option<()> {
    cx.outside(|| gut(husk, &stray.part));
    let (mut node, mut parent) = find::<Node>(husk).zip(find::<Node>(parent))?;
    node.set_name(&format!("Husk{}", husk.0));
    node.set_multiplayer_authority(stray.authority);
    cx.outside(|| parent.add_child(&node));
    let rig = Rig::find(cx, husk).filter(|it| it.body().is_some())?;
    let scan = scan::current(cx, &rig);
    let mut devices = scan.devices.iter();
    let part = devices.find(|it| it.class == Part::CLASS && it.path == stray.part)?;
    (!rig.ship.get(cx).holds_hull(part.id)).then_some(())?;
    let piece = Piece::new(cx, &rig, part.id)?;
    find::<RigidBody3D>(piece.body)?.set_name(&stray.name.replace('@', ""));
    let made = separation::cut(cx, &rig, part.id, piece)?;
    let (sample, jumped) = (stray.sample, true);
    body::show(cx, &made, Shown { sample, jumped });
    let cut = Family::of(cx, husk)?.origin(cx, piece.body)?;
    pieces::enlist(cx, &rig, &cut, stray.lineage);
    cx.drain();
    Some(())
}

/// Takes out of a ship, except beneath `part`, all that the game would notice coming and going. It
/// is left with a replicator, for the piece's to be like.
fn gut(husk: Id, part: &str) -> Option<()> {
    let mut body = find::<Node>(husk)?;
    let part = body.get_node_or_null(part);
    let (mut idle, mut is_shared) = (vec![husk], false);
    walk(&body, |node| {
        is_shared |= is::<ShipReplicator>(node);
        let stays_behind = Some(node) != part.as_ref();
        idle.extend(stays_behind.then(|| id_of(node)));
        stays_behind
    });
    if !is_shared {
        body.add_child(&ShipReplicator::new_alloc());
    }
    let part = part.as_ref().map(id_of);
    for mut node in idle.into_iter().filter_map(find::<Node>) {
        let is_seen = is::<Camera3D>(&node) || is::<CanvasItem>(&node) || is::<CanvasLayer>(&node);
        let holds_part = (part.and_then(find::<Node>)).is_some_and(|it| node.is_ancestor_of(&it));
        if (is_seen || is::<MultiplayerSynchronizer>(&node)) && !holds_part {
            node.free();
        } else {
            node.set_script(Gd::<Script>::null_arg());
        }
    }
    Some(())
}
