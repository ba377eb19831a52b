//! Reading a ship into a save. It goes by the nodes, so the ship may be leaving the tree.

use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::formats::save::{self, Node, Save};
use pintle_core::ship::{Fitted, Id};

use super::{Failure, body};
use crate::damage::effect::{self, bases};
use crate::damage::separation::{Clearance, Cut, Family, NamedValues};
use crate::engine::id_of;
use crate::runtime::{Context, Member, Rig};
use crate::scan::{Layout, Scan};

pub fn capture(cx: &mut Context, node: &Gd<PhysicsBody3D>) -> Result<String, Failure> {
    let stateless = || Failure::of_body("has no physics state");
    let (id, family) = (id_of(node), Family::of(cx, id_of(node)).unwrap_or_default());
    let cuts = family.cuts_from(cx, id);
    let mut scans = vec![(id, scan(cx, node))];
    scans.extend((cuts.iter()).filter_map(|it| Some((it.piece, scan(cx, &it.body()?)))));
    let mut save = Save::new(body::capture(cx, &rig_of(cx, id), node).ok_or_else(stateless)?);

    let mut lost = Fitted::<Part>::default();
    (lost.gone, lost.health.initial) = (true, 0.0);
    let missing = scans.iter().flat_map(|(body, scan)| {
        let path = |(id, path): &(Id, String)| family.path(cx, *body, *id, path);
        scan.missing.iter().map(path).collect::<Vec<_>>()
    });
    let is_on_freed_piece = |path: &str| {
        let nearest = cuts.iter().rfind(|it| it.covers(path));
        nearest.is_some_and(|it| it.body().is_none())
    };
    // A part that is on a piece is written over.
    let missing = missing.filter(|it| !is_on_freed_piece(it));
    for path in missing.chain(cuts.iter().map(|it| it.path.clone())) {
        save.nodes.extend(Node::of(&lost).map(|node| (path, node)));
    }
    for (body, scan) in &scans {
        for (found, member) in scan.members() {
            let path = family.path(cx, *body, found.id, &found.path);
            member.behaviour.before_save(cx, &member);
            if let Some(node) = member.read(cx, Node::of).flatten() {
                add_bases(cx, &mut save, &path, &member, &node);
                add_settings(cx, &mut save, &path, &member);
                save.nodes.insert(path, node);
            }
        }
    }
    for cut in &cuts {
        let piece = cut
            .body()
            .map(|it| piece(cx, &it, id, &cuts).ok_or_else(stateless));
        save.pieces.insert(cut.path.clone(), piece.transpose()?);
    }
    Ok(save.write()?)
}

fn rig_of(cx: &Context, body: Id) -> Rc<Rig> {
    Rig::find(cx, body).unwrap_or_else(Rig::provisional)
}

fn scan(cx: &Context, body: &Gd<PhysicsBody3D>) -> Scan {
    let layout = rig_of(cx, id_of(body)).find_companion::<Layout>(cx);
    layout.unwrap_or_default().read(cx, body)
}

/// The record of one of the pieces that `cuts` have made of `ship`.
fn piece(
    cx: &mut Context,
    node: &Gd<PhysicsBody3D>,
    ship: Id,
    cuts: &[Cut],
) -> Option<save::Piece> {
    let (id, name) = (id_of(node), node.get_name().to_string());
    let path = |body| match cuts.iter().find(|it| it.piece == body) {
        Some(cut) => Some(cut.path.clone()),
        None => (body == ship).then(String::new),
    };
    let (rig, spared) = (rig_of(cx, id), cx.service::<Clearance>().spared_by(cx, id));
    let body = body::capture(cx, &rig, node)?;
    let values = NamedValues::of(cx, &rig).0.into_iter();
    Some(save::Piece {
        name,
        mass: bases::base(cx, id, "mass").try_to::<f32>().ok()?.into(),
        body,
        inside: spared.into_iter().filter_map(path).collect(),
        values: values.map(|(name, value)| (name, value.into())).collect(),
    })
}

/// A saved `engine_power` that a lost part has halved must be neither halved again by the restored
/// ship nor left at half by a repair.
fn add_bases(cx: &mut Context, save: &mut Save, path: &str, member: &Member, node: &Node) {
    for property in bases::changed(member.id)
        .into_iter()
        .filter(|it| node.holds_property(it))
    {
        let present = bases::read(cx, member.id, &property.as_str().into());
        if let Some(base) = bases::kept_beneath(member.id, &property, &present) {
            let base = base.try_to().unwrap_or(f64::from(base.booleanize()));
            save.bases
                .entry(path.into())
                .or_default()
                .0
                .insert(property, base.into());
        }
    }
}

/// Settings are saved without their effects, which the restored ship's parts apply again.
fn add_settings(cx: &mut Context, save: &mut Save, path: &str, member: &Member) {
    let originals = member
        .read(cx, |it| it.fitting().originals.clone())
        .flatten();
    for original in originals.into_iter().flatten() {
        let now =
            effect::unaffected(cx, member, original.index).filter(|it| *it != original.designed);
        if let Some((value, property)) =
            now.zip(member.read(cx, |it| it.property(original.index)).flatten())
        {
            let settings = save.settings.entry(path.into()).or_default();
            settings.0.insert(property.name.into(), value.to_json());
        }
    }
}
