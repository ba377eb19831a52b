//! Warnings about hulls, parts and their effects.

use godot::prelude::*;
use pintle_core::damage::Operation;
use pintle_core::devices::part::Part;
use pintle_core::ship::Id;

use super::lookup;
use crate::damage::Section;
use crate::damage::effect::PartEffect;
use crate::engine::id_of;
use crate::nodes::outfit::shared_mass;
use crate::runtime::{Context, Member};
use crate::scan::is_made_from_mesh;
use crate::survey::Draft;

pub fn spare_hull(hull: Id, draft: &Draft) -> Option<String> {
    (draft.hull() != Some(hull)).then(|| {
        "The body already has a ModularShip, and its parts belong to that one.\n\
         Remove one of the two."
            .to_owned()
    })
}

pub fn unshared_mass(hull: Id, draft: &Draft) -> Option<String> {
    let is_weighed = draft.ship.hull().is_some_and(|it| it.mass > 0.0);
    (is_weighed && shared_mass(hull)? as f32 != draft.load.as_ref()?.mass).then(|| {
        "The body's Mass has changed, but the ship weighs what its parts do.\n\
         Select the model, and choose Ship > Make Parts from Model to share it out."
            .to_owned()
    })
}

pub fn part(cx: &mut Context, part: &Gd<Node3D>, draft: &Draft) -> Vec<Option<String>> {
    let effects = Member::find(id_of(part))
        .and_then(|it| Some(it.behaviour::<Section>()?.effects.get(cx).list.clone()))
        .unwrap_or_default();
    let effects = effects.iter_shared().enumerate().map(|(index, effect)| {
        let fault = match effect {
            Some(effect) => fault(&effect, part, draft)?,
            None => "is empty.\nGive it a new PartEffect, or remove it.".to_owned(),
        };
        Some(format!("Effect {index} {fault}"))
    });
    let own = [no_shape(part, draft), no_mesh(part, draft)];
    own.into_iter().chain(effects).collect()
}

fn no_mesh(part: &Gd<Node3D>, draft: &Draft) -> Option<String> {
    let id = id_of(part);
    let is_bare = || {
        let search = part.find_children_ex("*").type_("MeshInstance3D");
        draft.scan.models.iter().all(|it| it.1 != Some(id)) && search.done().is_empty()
    };
    (is_made_from_mesh(id) && is_bare()).then(|| {
        format!(
            "This part was made from a mesh, but the ship has none called \"{}\".\n\
             Give the part the name of its mesh, or remove it.",
            part.get_name()
        )
    })
}

fn no_shape(part: &Gd<Node3D>, draft: &Draft) -> Option<String> {
    draft
        .ship
        .get::<Part>(id_of(part))?
        .solids
        .is_empty()
        .then(|| {
            format!(
                "This part has no shape, so nothing can hit it.\n\
             Set its Shape, or name one of the body's CollisionShape3Ds \"{}_shape\".",
                part.get_name()
            )
        })
}

/// The rest of a sentence about an effect that cannot work.
fn fault(effect: &Gd<PartEffect>, part: &Gd<Node3D>, draft: &Draft) -> Option<String> {
    let (path, property, destroys, speaks) = {
        let effect = effect.bind();
        (
            effect.target.clone(),
            effect.property.to_string(),
            effect.kind == Operation::Destroy,
            !effect.message.is_empty(),
        )
    };
    if speaks && property.is_empty() && !destroys {
        return None;
    }
    let Ok(target) = ({ effect.bind().aim(id_of(part), draft.hull()) }) else {
        // An absolute path leads somewhere only in the running game.
        return (!path.is_absolute()).then(|| match path.is_empty() {
            true => "has no target, and the body has no ModularShip to stand in.\n\
                     Set its Target, or add a ModularShip."
                .to_owned(),
            false => format!(
                "has the target \"{path}\", which does not exist.\nChoose its Target again."
            ),
        });
    };
    let name = target.get_name();
    if destroys {
        None
    } else if property.is_empty() {
        Some(format!(
            "changes nothing.\nSet its Property to the name of a number on \"{name}\"."
        ))
    } else {
        (!lookup::can_be_affected(&target, &property)).then(|| {
            format!(
                "changes \"{property}\", but \"{name}\" has no number of that name.\n\
                 Correct its Property or its Target."
            )
        })
    }
}
