//! Which of a model's meshes have a part or a shape already.

use fnv::{FnvHashMap, FnvHashSet};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::damage::owner_names;
use pintle_core::ship::Id;

use super::meshes::Piece;
use crate::damage::separation::carried;
use crate::engine::{find, id_of, upward};
use crate::scan::{Scan, is_made_from_mesh, middle};

/// What a mesh has by way of a part.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Bare,
    /// One that was made from it.
    Made(Id),
    /// One of the user's own, which is left alone.
    Taken(Id),
}

/// A made part is that of the nearest mesh with just its name. A mesh of a longer name, or of
/// another copy of the model, answers to it only until it has a part of its own.
pub fn of(pieces: &[Piece], scan: &Scan, body: Id) -> Vec<Standing> {
    let name = |it| Some(find::<Node>(it)?.get_name());
    let mut nearest: FnvHashMap<Id, (f32, Id)> = FnvHashMap::default();
    for &(model, part) in &scan.models {
        if let Some(part) = part.filter(|&it| name(it) == name(model)) {
            let place = middle(model, carried(model, body));
            let own = (place.distance_to(carried(part, body).origin), model);
            let best = nearest.entry(part).or_insert(own);
            *best = if own.0 < best.0 { own } else { *best };
        }
    }
    let standing = |piece: &Piece| {
        let id = id_of(&piece.node);
        let above = upward(Some(piece.node.clone())).map(|it| id_of(&it));
        let above = above.take_while(|&it| it != body);
        let mut owners = above.filter_map(|it| scan.namesake(it));
        match scan.namesake(id).filter(|&it| is_made_from_mesh(it)) {
            Some(part) if nearest.get(&part).is_some_and(|it| it.1 == id) => Standing::Made(part),
            _ => (owners.next().filter(|&it| !is_made_from_mesh(it)))
                .map_or(Standing::Bare, Standing::Taken),
        }
    };
    pieces.iter().map(standing).collect()
}

/// The collision nodes that will go with a mesh, by their name or by lying beneath it, each with
/// that mesh.
pub fn shapes_of(pieces: &[Piece], body: &Gd<PhysicsBody3D>) -> FnvHashMap<Id, Id> {
    let ids: FnvHashSet<_> = pieces.iter().map(|it| id_of(&it.node)).collect();
    let named = |it: &Piece| (it.node.get_name().to_string(), id_of(&it.node));
    let names: FnvHashMap<_, _> = pieces.iter().map(named).collect();
    let search = body.find_children_ex("*").type_("CollisionShape3D");
    let mesh_of = |shape: Gd<Node>| {
        let parent = shape.get_parent()?;
        let counts = id_of(&parent) == id_of(body) || !parent.is_class("CollisionObject3D");
        if !counts || shape.get("shape").is_nil() || shape.get("disabled").booleanize() {
            return None;
        }
        let name = shape.get_name().to_string();
        let namesake = owner_names(&name).find_map(|it| names.get(it));
        let mut above = upward(Some(parent)).map(|it| id_of(&it));
        let mesh = (namesake.copied()).or_else(|| above.find(|it| ids.contains(it)))?;
        Some((id_of(&shape), mesh))
    };
    let shapes = search.owned(false).done();
    shapes.iter_shared().filter_map(mesh_of).collect()
}
