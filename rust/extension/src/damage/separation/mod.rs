//! Parts that leave a ship alive, as pieces with a body and a ModularShip of their own.
//!
//! Nodes cannot be moved from every handler, and a push that the ship has made for this step was
//! meant for the whole of it. So a part is only marked, and leaves just before the next step.

mod clearance;
mod family;
mod homes;
mod momentum;
mod piece;
mod surgery;
mod values;

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::damage::FASTEST_PUSH;
use pintle_core::property::{SETTING, Value};
use pintle_core::ship::Id;

pub use clearance::Clearance;
pub use family::{Cut, Family, piece_with_seat};
pub use homes::{carried, subtree};
pub use piece::Piece;
pub use surgery::{cut, discard, moves_colliders, rejoin};
pub use values::NamedValues;

use super::Upkeep;
use super::commit::commit;
use super::hit::is_local;
use crate::engine::{ToCore, find, id_of};
use crate::runtime::{Context, Guarded, Member, Rig};
use momentum::{Leaver, Whole};

/// The separations that wait for a ship's next step.
#[derive(Default)]
pub(super) struct Pending {
    due: Cell<bool>,
    /// The pieces that scripts have been given already, each with its part.
    promised: Guarded<Vec<(Id, Piece)>>,
}

impl Pending {
    pub fn is_due(&self) -> bool {
        self.due.get()
    }

    /// Finds out whether the next step has anything to do.
    pub fn review(&self, cx: &Context, rig: &Rig) {
        let marked = !rig.ship.get(cx).separations().is_empty();
        self.due.set(marked || !self.promised.get(cx).is_empty());
    }

    /// Frees the promised pieces of a ship that leaves the tree, unless it is back in this frame.
    pub fn abandon(&self, cx: &Context, rig: &Rc<Rig>) {
        if !self.promised.get(cx).is_empty() {
            let rig = Rc::clone(rig);
            cx.defer(move |cx| {
                if rig.body().is_none() {
                    let upkeep = rig.companion::<Upkeep>(cx);
                    let promised = upkeep.pending.promised.replace(cx, Vec::new());
                    promised.iter().for_each(|(_, piece)| piece.free());
                }
            });
        }
    }

    fn promised_to(&self, cx: &Context, part: Id) -> Option<Piece> {
        Some(self.promised.get(cx).iter().find(|it| it.0 == part)?.1)
    }
}

/// Marks a part to separate, and returns the body of its piece. A refusal is logged.
pub fn request(cx: &mut Context, part: &Member, speed: f64) -> Option<Id> {
    let outcome = mark(cx, part, speed);
    outcome.inspect_err(|cause| part.refuse(cx, cause)).ok()
}

fn mark(cx: &mut Context, part: &Member, speed: f64) -> Result<Id, String> {
    let speed = (SETTING.within(0.0, FASTEST_PUSH)).quantity(&Value::Double(speed));
    let speed = speed.map_err(|cause| format!("speed {cause}"))?;
    let local = is_local(cx, part);
    let rig = part.rig(cx).filter(|rig| rig.body().is_some());
    let rig = rig.ok_or("it cannot separate, since it is not on a body in the running scene")?;
    let own = Family::of(cx, rig.id).and_then(|family| family.cut_of(cx, part.id));
    if let Some(cut) = own {
        return Ok(cut.piece);
    } else if !local {
        return Err("it cannot separate, since another peer is its body's authority".into());
    } else if rig.ship.get(cx).is_down(part.id) {
        return Err("it cannot separate, since it is destroyed".into());
    } else if rig.ship.get(cx).holds_hull(part.id) {
        return Err("it cannot separate, since the ship's ModularShip is beneath it".into());
    }
    let upkeep = rig.companion::<Upkeep>(cx);
    let known = upkeep.pending.promised_to(cx, part.id);
    let piece = known
        .filter(Piece::exists)
        .or_else(|| Piece::new(cx, &rig, part.id));
    let piece = piece.ok_or("it cannot separate, since its body has left the scene")?;
    let mut promised = upkeep.pending.promised.get_mut(cx);
    promised.retain(|it| it.0 != part.id);
    promised.push((part.id, piece));
    if known.is_none() || !rig.ship.get(cx).is_separating(part.id) {
        (rig.ship.get_mut(cx)).set_separation(part.id, Some(speed as f32));
    }
    Upkeep::request(cx, &rig);
    rig.wake(cx);
    Ok(piece.body)
}

/// Separates all the marked parts of a ship that has settled, and is about to step.
pub(super) fn carry_out(cx: &mut Context, rig: &Rc<Rig>, upkeep: &Upkeep) {
    // Debris that has just been thrown copies its meshes from where they are now.
    cx.drain();
    upkeep.settle(cx, rig);
    let Some(whole) = Whole::of(cx, rig) else {
        return;
    };
    upkeep.pending.due.set(false);
    let mut promised = upkeep.pending.promised.replace(cx, Vec::new());
    let marked = rig.ship.get(cx).separations();
    let mut leavers = Vec::new();
    for (part, speed) in marked {
        let place = promised.iter().position(|it| it.0 == part);
        let piece = place.map(|it| promised.swap_remove(it).1);
        let leaver = leave(cx, part, piece, speed);
        if leaver.is_none() {
            piece.inspect(Piece::free);
            call_off(cx, part);
        }
        leavers.extend(leaver);
    }
    promised.iter().for_each(|(_, piece)| piece.free());
    whole.share(cx, &leavers);
    let pieces = leavers.iter().map(|it| &it.rig);
    for rig in [rig].into_iter().chain(pieces) {
        rig.companion::<Upkeep>(cx).settle(cx, rig);
    }
    for leaver in &leavers {
        announce(cx, &leaver.source, leaver.rig.id);
    }
}

/// A part that is beneath another which has just left goes from that one's piece.
fn leave(cx: &mut Context, part: Id, promised: Option<Piece>, speed: f32) -> Option<Leaver> {
    let member = Member::find(part).filter(|it| is_local(cx, it))?;
    let source = member
        .rig(cx)
        .filter(|it| it.ship.get(cx).is_separating(part))?;
    let piece = promised.or_else(|| Piece::new(cx, &source, part))?;
    let steered = source.ship.get(cx).is_steered();
    let scale = source.body()?.node.get_global_transform().to_core().scale();
    let offset = homes::carried(part, source.id).origin.to_core() * scale;
    let rig = cut(cx, &source, part, piece)?;
    for side in [&source, &rig] {
        if steered && !side.ship.get(cx).is_steered() {
            side.ship.get_mut(cx).centre_controls();
        }
    }
    cx.service::<Clearance>().inherit(cx, &source, rig.id);
    Some(Leaver {
        source,
        rig,
        offset,
        speed,
    })
}

/// Leaves a marked part where it is. If what holds it is destroyed, so is it.
fn call_off(cx: &Context, part: Id) {
    if let Some(rig) = Member::find(part).and_then(|it| it.rig(cx)) {
        rig.ship.get_mut(cx).set_separation(part, None);
        commit(cx, &rig, Variant::nil(), |it, events| it.reconcile(events));
    }
}

/// Queues `separated` for the ship that a piece has left.
pub fn announce(cx: &Context, source: &Rig, piece: Id) {
    let hull = source.ship.get(cx).hull().map(|hull| hull.fitting.id);
    cx.queue(move |cx| {
        let piece = find::<RigidBody3D>(piece).filter(|it| it.is_inside_tree());
        if let Some((hull, piece)) = hull.zip(piece) {
            cx.emit(hull, "separated", vslice![piece]);
        }
    });
}

fn parent_of(node: Id) -> Option<Id> {
    find::<Node>(node)?.get_parent().as_ref().map(id_of)
}
