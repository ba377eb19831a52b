//! Reading a ship into a save. It goes by the nodes, so the ship may be leaving the tree.

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::formats::save::{Node, Save};
use pintle_core::ship::Fitted;

use super::{Failure, body};
use crate::damage::effect::{self, bases};
use crate::engine::id_of;
use crate::runtime::{Context, Member, Rig};
use crate::scan::Layout;

pub fn capture(cx: &mut Context, node: &Gd<PhysicsBody3D>) -> Result<String, Failure> {
    let rig = Rig::find(cx, id_of(node)).unwrap_or_else(Rig::provisional);
    let scan = rig
        .find_companion::<Layout>(cx)
        .unwrap_or_default()
        .read(cx, node);
    let body =
        body::capture(cx, &rig, node).ok_or_else(|| Failure::of_body("has no physics state"))?;
    let mut save = Save::new(body);
    let mut lost = Fitted::<Part>::default();
    (lost.gone, lost.health.initial) = (true, 0.0);
    for (_, path) in &scan.missing {
        save.nodes
            .extend(Node::of(&lost).map(|node| (path.clone(), node)));
    }
    for (found, member) in scan.members() {
        member.behaviour.before_save(cx, &member);
        if let Some(node) = member.read(cx, Node::of).flatten() {
            add_bases(cx, &mut save, &found.path, &member, &node);
            add_settings(cx, &mut save, &found.path, &member);
            save.nodes.insert(found.path.clone(), node);
        }
    }
    Ok(save.write()?)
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
