//! Building a freed ship again for a moment, to cut a piece from.

use std::rc::Rc;

use godot::classes::{
    Camera3D, CanvasItem, CanvasLayer, MultiplayerSynchronizer, PhysicsBody3D, RigidBody3D, Script,
};
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::formats::wire::{Recipe, Stray};
use pintle_core::replica::Shown;
use pintle_core::ship::{Device, Id};

use super::{ShipReplicator, body, pieces};
use crate::damage::separation::{self, Cut, Family, Piece};
use crate::engine::{find, id_of, is, walk};
use crate::runtime::{Context, Rig};
use crate::scan;

/// How to build `ship` again with the part of `cut`. A piece goes by what is `known` of its ship.
pub fn recipe(
    cx: &mut Context,
    ship: &Rig,
    cut: &Cut,
    known: Option<Rc<Recipe>>,
) -> Option<Rc<Recipe>> {
    let scene = ship.body()?.node.get_scene_file_path().to_string();
    let is_in_scene = find::<Node>(cut.part)?.get_owner().is_some() && !scene.is_empty();
    let _ = cx;
    known.or_else(|| is_in_scene.then(|| Rc::new(Recipe::Scene(scene))))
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

fn build(cx: &mut Context, recipe: &Recipe) -> Result<Gd<PhysicsBody3D>, String> {
    let node = match recipe {
        Recipe::Scene(path) => cx
            .outside(|| try_load::<PackedScene>(path).ok()?.instantiate())
            .ok_or_else(|| format!("the scene \"{path}\" cannot be loaded"))?,
        Recipe::Design(_) => return Err("DESIGN".into()),
    };
    node.try_cast().map_err(|node| {
        node.free();
        "its ship's scene is not a body".into()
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
