//! Taking a part's nodes off a ship and onto a piece, and back.

use std::rc::Rc;

use fnv::FnvHashSet;
use godot::classes::{CollisionObject3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::devices::pad::Pad;
use pintle_core::devices::part::Part;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::save;
use pintle_core::ship::Id;

use super::homes::{carried, subtree};
use super::{Cut, Family, NamedValues, Piece, parent_of};
use crate::damage::Upkeep;
use crate::damage::commit::commit;
use crate::damage::debris::rebase;
use crate::damage::effect::{self, effects_of};
use crate::engine::{ToCore, basis, body_above, find, id_of, is, upward};
use crate::runtime::{Context, Member, Rig};
use crate::scan::{self, Scan};

/// Makes `piece` of a part and all that is the part's, beside the ship. It is not set moving.
pub fn cut(cx: &mut Context, rig: &Rc<Rig>, part: Id, piece: Piece) -> Option<Rc<Rig>> {
    let family = Family::prepare(cx, rig);
    family.busy.set(true);
    let made = take_off(cx, &family, rig, part, piece);
    family.busy.set(false);
    if parent_of(part) != Some(piece.body) {
        (family.origin(cx, piece.body)).inspect(|cut| family.remove(cx, cut));
        piece.free();
    }
    catch_up(cx, &family, rig);
    made
}

fn take_off(
    cx: &mut Context,
    family: &Rc<Family>,
    rig: &Rc<Rig>,
    part: Id,
    piece: Piece,
) -> Option<Rc<Rig>> {
    let scan = scan::current(cx, rig);
    let nodes = belongings(&scan, &rig.ship.get(cx).branch(part), part);
    let leaves = |id| upward(find(id)).any(|it| nodes.contains(&id_of(&it)));
    let leaving = scan.devices.iter().filter(|it| leaves(it.id));
    let paths = leaving.map(|it| (it.id, family.path(cx, rig.id, it.id, &it.path)));
    let paths: Vec<_> = paths.collect();
    let path = paths.iter().find(|it| it.0 == part)?.1.clone();
    let devices: Vec<_> = paths.iter().map(|it| it.0).collect();
    let values = NamedValues::above(cx, rig, part, &devices);
    piece.weigh(cx, rig, part);
    let onto_piece = launch(cx, rig, part, piece)?;

    // A pad that comes aboard puts its sheets out.
    let state = |&id: &Id| {
        let pad = save::Node::of(rig.ship.get(cx).get::<Pad>(id)?)?;
        Some((rig.member(cx, id)?, pad))
    };
    let pads: Vec<_> = devices.iter().filter_map(state).collect();
    let cut = Cut {
        part,
        piece: piece.body,
        hull: piece.hull,
        path,
    };
    family.add(cx, cut, paths);
    for node in nodes {
        let at = onto_piece * carried(node, rig.id);
        if family.homes.move_to(cx, node, piece.body, at).is_none() && node == part {
            return None;
        }
    }
    for (pad, state) in pads {
        pad.adjust(cx, |device| state.load(device));
    }
    let made = Member::find(part)?.rig(cx)?;
    made.ship.get_mut(cx).set_separation(part, None);
    values.give(cx, &made);
    (made.id == piece.body).then_some(made)
}

/// The part, and the shapes and models that are named after one of `branch`.
fn belongings(scan: &Scan, branch: &[Id], part: Id) -> Vec<Id> {
    let branch: FnvHashSet<_> = branch.iter().collect();
    let shapes = scan.colliders.iter().filter(|it| it.node != part);
    let named = shapes.map(|it| (it.node, it.part));
    let named = named.chain(scan.models.iter().copied());
    let own = named.filter(|it| it.1.is_some_and(|part| branch.contains(&part)));
    let mut nodes: Vec<_> = [part].into_iter().chain(own.map(|it| it.0)).collect();
    let all: FnvHashSet<_> = nodes.iter().copied().collect();
    nodes.retain(|&it| !upward(find(it)).skip(1).any(|it| all.contains(&id_of(&it))));
    nodes
}

/// Puts an empty piece into the tree at the part, in the ship's axes. It returns the transform from
/// the ship's space to the piece's.
fn launch(cx: &mut Context, rig: &Rig, part: Id, piece: Piece) -> Option<Transform3D> {
    let (ship, mut body) = (rig.body()?.node.clone(), find::<RigidBody3D>(piece.body)?);
    let origin = carried(part, rig.id).origin;
    let place = |ship: Transform3D| Transform3D::new(basis(ship.to_core().rotation), ship * origin);
    let given = body.get_parent();
    if body.is_inside_tree() && !ship.is_ancestor_of(&body) {
        let frame = ship.get_global_transform();
        cx.outside(|| body.set_global_transform(place(frame)));
        return Some(rebase(frame, origin.to_core()));
    }
    let (frame, parent) = (ship.get_transform(), parent_of(rig.id)?);
    if let Some(mut given) = given {
        cx.outside(|| given.remove_child(&body));
    }
    let (mut body, mut parent) = find::<RigidBody3D>(piece.body).zip(find::<Node>(parent))?;
    body.set_transform(place(frame));
    cx.outside(|| parent.add_child_ex(&body).force_readable_name(true).done());
    let inside = find::<Node>(piece.body)?.is_inside_tree();
    inside.then(|| rebase(frame, origin.to_core()))
}

/// Undoes a cut, and frees what is left of the piece. It fails if the part's place has been freed,
/// or moved onto the piece. The part is left marked to separate, so that it lives even where what
/// holds it does not.
pub fn rejoin(cx: &mut Context, family: &Family, cut: &Cut) -> Option<()> {
    let homes = &family.homes;
    let holder = find::<Node>(homes.parent(cx, cut.part)?)?;
    let body = holder
        .clone()
        .try_cast()
        .ok()
        .or_else(|| body_above(&holder));
    let body = id_of(&body.filter(|it| !it.is_queued_for_deletion())?);
    let piece = find::<Node>(cut.piece).filter(|it| !it.is_ancestor_of(&holder))?;
    let children = piece.get_children();
    let children = children.iter_shared().map(|it| id_of(&it));
    let moved: Vec<_> = children
        .filter(|&it| homes.parent(cx, it).is_some())
        .collect();
    let on_piece = carried(cut.part, cut.piece);
    let at_home = carried(id_of(&holder), body) * homes.transform(cx, cut.part)?;

    return_pilot(cx, cut.piece, body);
    family.busy.set(true);
    if let Some(part) = Member::find(cut.part) {
        part.adjust_as::<Part>(cx, |it| it.separating = !it.health.down);
    }
    for node in moved {
        if node == cut.part || body == family.ship || on_piece.basis.determinant() == 0.0 {
            homes.move_home(cx, node);
        } else {
            let at = at_home * on_piece.affine_inverse() * carried(node, cut.piece);
            homes.move_to(cx, node, body, at);
        }
    }
    family.busy.set(false);
    if parent_of(cut.part) == Some(cut.piece) {
        return None;
    }
    family.remove(cx, cut);
    if let Some(piece) = Rig::find(cx, cut.piece) {
        catch_up(cx, family, &piece);
    }
    discard(cx, cut);
    Some(())
}

/// A remote pilot comes back with the seat, unless the ship has another by now.
fn return_pilot(cx: &Context, piece: Id, ship: Id) -> Option<()> {
    let (piece, ship) = Rig::find(cx, piece).zip(Rig::find(cx, ship))?;
    let (piece, mut ship) = (piece.ship.get(cx), ship.ship.get_mut(cx));
    let pilot = piece.rack::<Replicator>().all().first()?.pilot_peer;
    let own = ship.rack::<Replicator>().all().first()?.fitting.id;
    let own = ship.get_mut::<Replicator>(own)?;
    (own.pilot_peer == 0 && piece.seating() > 0).then(|| own.pilot_peer = pilot)
}

/// Frees a piece, and gives up its name at once.
pub fn discard(cx: &mut Context, cut: &Cut) {
    if let Some(mut piece) = find::<Node>(cut.piece) {
        piece.queue_free();
        cx.outside(|| piece.set_name(&format!("Freed{}", cut.piece.0)));
    }
}

/// Has every body of a family follow a move of nodes off `former`, effects and all. That one comes
/// first, since it shows the models that it no longer has.
fn catch_up(cx: &mut Context, family: &Family, former: &Rc<Rig>) {
    let others = family.bodies(cx).into_iter().filter(|&it| it != former.id);
    let others: Vec<_> = others.filter_map(|it| Rig::find(cx, it)).collect();
    for rig in [former].into_iter().chain(&others) {
        rig.companion::<Upkeep>(cx).refresh(cx, rig);
        let acting: Vec<_> = (rig.ship.get(cx).rack::<Part>().all().iter())
            .filter_map(|it| rig.member(cx, it.fitting.id))
            .filter(|it| !effects_of(cx, it).is_empty())
            .collect();
        commit(cx, rig, Variant::nil(), |change, _| {
            acting.iter().for_each(|it| change.touch(it.id));
        });
    }
    effect::write_pending(cx);
}

/// Whether a body or an area would move with a part. Godot forbids that inside its callbacks.
pub fn moves_colliders(part: Id) -> bool {
    subtree(part).iter().any(is::<CollisionObject3D>)
}
