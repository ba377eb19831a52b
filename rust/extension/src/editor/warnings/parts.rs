//! Warnings about hulls, parts and their effects.

use godot::prelude::*;
use pintle_core::damage::Operation;

use super::lookup;
use crate::damage::{ModularShip, PartEffect, ShipPart};
use crate::editor::plan::effect_target;
use crate::editor::review::Ship;
use crate::member::member_of;

pub fn spare_hull(hull: &Gd<ModularShip>, ship: &Ship) -> Option<String> {
    (ship.plan.hull != Some(hull.instance_id())).then(|| {
        "The body already has a ModularShip, and its parts belong to that one.\n\
         Remove one of the two."
            .to_owned()
    })
}

pub fn part(part: &Gd<ShipPart>, ship: &Ship) -> Vec<Option<String>> {
    let effects = member_of(part).role.borrow().effects.list.clone();
    let effects = effects.iter_shared().enumerate().map(|(index, effect)| {
        let fault = match effect {
            Some(effect) => fault(&effect, part, ship)?,
            None => "is empty.\nGive it a new PartEffect, or remove it.".to_owned(),
        };
        Some(format!("Effect {index} {fault}"))
    });
    [no_shape(part, ship)].into_iter().chain(effects).collect()
}

fn no_shape(part: &Gd<ShipPart>, ship: &Ship) -> Option<String> {
    (!ship.plan.solid_parts.contains(&part.instance_id())).then(|| {
        format!(
            "This part has no shape, so nothing can hit it.\n\
             Set its Shape, or name one of the body's CollisionShape3Ds \"{}_shape\".",
            part.get_name()
        )
    })
}

/// The rest of a sentence about an effect that cannot work.
fn fault(effect: &Gd<PartEffect>, part: &Gd<ShipPart>, ship: &Ship) -> Option<String> {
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
    let Some(target) = effect_target(part, &path, ship.plan.hull) else {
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
