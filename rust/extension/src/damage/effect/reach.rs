//! What an effect acts on once its ship has come apart.

use godot::prelude::*;
use pintle_core::ship::Id;

use super::PartEffect;
use super::claims::Key;
use crate::damage::separation::Family;
use crate::engine::find;
use crate::runtime::Context;

/// Where a target is, as its part sees it.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// No cut lies between them.
    Near,
    /// On this body, which the part has left. It has lost the part as surely as by a hit.
    Behind(Id),
    /// It has left, and goes its own way.
    Away,
}

impl Side {
    /// Whether an effect acts on a property from here. Leaving a ship does not hurt it.
    pub fn claims(self, (_, property): &Key, total: bool) -> bool {
        match self {
            Self::Near => true,
            Self::Behind(_) => !(total && property == "health"),
            Self::Away => false,
        }
    }
}

/// The nodes that an effect of `part` bears on, on a ship with this `hull`.
pub fn targets(
    cx: &Context,
    effect: &PartEffect,
    part: Id,
    hull: Option<Id>,
) -> Result<Vec<(Gd<Node>, Side)>, String> {
    let near = || effect.aim(part, hull).map(|it| vec![(it, Side::Near)]);
    let Some((family, own)) = Family::around(cx, part) else {
        return near();
    };
    let behind = family.behind(cx, own);
    if effect.target.is_empty() {
        let left = |&(body, hull): &(Id, Option<Id>)| Some((find(hull?)?, Side::Behind(body)));
        let mut all = near()?;
        all.extend(behind.iter().filter_map(left));
        return Ok(all);
    }
    let Some(target) = family.pinned(cx, part, &effect.target) else {
        return near();
    };
    let side = match family.body_of(cx, target).filter(|&body| body != own) {
        None => Side::Near,
        Some(body) if behind.iter().any(|it| it.0 == body) => Side::Behind(body),
        Some(_) => Side::Away,
    };
    Ok(find(target).map(|it| (it, side)).into_iter().collect())
}
