//! Making a change of health, and queueing all that follows from it.

use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::damage::{Change, Condition, Report};
use pintle_core::devices::part::Part;
use pintle_core::ship::{Event, Id};

use super::section::{Level, Section, root_of, wire};
use super::{Upkeep, effect};
use crate::engine::{find, is, upward, walk};
use crate::runtime::{Context, Member, Rig, member_of};

/// Runs `work` on the rig of a part or hull. One outside the tree boards a provisional rig for that,
/// with the part that holds it and all that it holds.
pub(super) fn on_ship(cx: &Context, section: &Member, work: impl FnOnce(&Rc<Rig>)) {
    if let Some(rig) = section.rig(cx) {
        return work(&rig);
    }
    let above = upward(section.node().and_then(|node| node.get_parent()));
    let above = above.take_while(|node| !is::<PhysicsBody3D>(node));
    let mut above = above.filter_map(|node| member_of(&node));
    let holder = above.find(|it| it.read_as::<Part, _>(cx, |_| ()).is_some());
    let mut members: Vec<_> = holder.into_iter().chain(Member::find(section.id)).collect();
    if let Some(root) = root_of(cx, section) {
        walk(&root, |node| {
            members.extend(member_of(node).filter(|it| it.id != section.id));
            true
        });
    }
    let rig = Rig::provisional();
    members.iter().for_each(|member| member.board(cx, &rig));
    work(&rig);
    for member in members.iter().rev() {
        member.disembark(cx);
    }
}

/// Makes a change in play, which the signals put down to `source`.
pub(super) fn commit(
    cx: &Context,
    rig: &Rc<Rig>,
    source: Variant,
    make: impl FnOnce(&mut Change, &mut Vec<Event>),
) {
    let report = apply(cx, rig, make);
    let hull = hull_of(cx, rig);
    // The core has destroyed the victims that are on this ship.
    let victims = report
        .fallen
        .iter()
        .flat_map(|&it| effect::victims(cx, hull, it));
    for victim in victims.filter(|&it| rig.member(cx, it).is_none()) {
        let source = source.clone();
        cx.queue(move |cx| destroy(cx, victim, source));
    }
    announce(cx, rig, &report, &source);
}

fn destroy(cx: &Context, victim: Id, source: Variant) {
    if let Some(member) = Member::find(victim) {
        on_ship(cx, &member, |rig| {
            commit(cx, rig, source, |it, _| it.set_health(victim, 0.0))
        });
    }
}

/// Puts parts and hulls into their conditions, on any peer. With `shown`, a part that is lost also
/// throws its debris and emits `destroyed`.
pub fn impose(cx: &mut Context, rig: &Rc<Rig>, conditions: &[Condition], shown: bool) {
    // Effects may be holding a maximum down, so levels are set again once those have caught up.
    for _ in 0..2 {
        let report = apply(cx, rig, |change, _| change.impose(conditions, shown));
        announce(cx, rig, &report, &Variant::nil());
        effect::accept_totals(cx, rig);
        effect::write_pending(cx);
    }
}

/// Drops what is still to come of earlier hits: forwarded damage, signals and debris.
pub fn break_with_past(cx: &Context, rig: &Rig) {
    let structure = &mut rig.ship.get_mut(cx).structure;
    structure.enter_era(structure.era.wrapping_add(1));
}

fn hull_of(cx: &Context, rig: &Rig) -> Option<Id> {
    Some(rig.ship.get(cx).hull()?.fitting.id)
}

fn apply(cx: &Context, rig: &Rc<Rig>, make: impl FnOnce(&mut Change, &mut Vec<Event>)) -> Report {
    // Queued first, so that every signal finds the effects at work.
    cx.queue(effect::write_pending);
    let hull = hull_of(cx, rig);
    let victims = |part| effect::victims(cx, hull, part);
    let report = rig.edit(cx, |ship, events| {
        let mut change = Change::new(ship, &victims);
        make(&mut change, events);
        change.finish(events)
    });
    let upkeep = rig.find_companion::<Upkeep>(cx);
    for part in report.touched.iter().filter_map(|&id| rig.member(cx, id)) {
        effect::follow(cx, rig, &part);
        if let Some(upkeep) = &upkeep {
            upkeep.show_models(cx, rig, part.id);
        }
    }
    if report.reshaped {
        Upkeep::request(cx, rig);
    }
    report
}

/// Queues what follows from a hit. It is dropped if [`break_with_past`] comes first.
pub(super) fn queue_in_era(cx: &Context, rig: &Rc<Rig>, job: impl FnOnce(&mut Context) + 'static) {
    let (rig, era) = (Rc::clone(rig), rig.ship.get(cx).structure.era);
    cx.queue(move |cx| {
        if rig.ship.get(cx).structure.era == era {
            job(cx);
        }
    });
}

fn announce(cx: &Context, rig: &Rc<Rig>, report: &Report, source: &Variant) {
    // The last argument is the source, which is null if it has been freed by then.
    let emit = |id, signal: &'static str, amount: Option<f64>| {
        let source = source.clone();
        queue_in_era(cx, rig, move |cx| {
            let freed =
                source.get_type() == VariantType::OBJECT && source.try_to::<Gd<Object>>().is_err();
            let source = if freed { Variant::nil() } else { source };
            match amount {
                Some(amount) => cx.emit(id, signal, &[amount.to_variant(), source]),
                None => cx.emit(id, signal, &[source]),
            }
        });
    };
    let hull = hull_of(cx, rig);
    let part = |id| {
        rig.member(cx, id)
            .filter(|_| rig.ship.get(cx).get::<Part>(id).is_some())
    };
    if let Some((hull, amount)) = report.shielded {
        emit(hull, "shield_hit", Some(amount));
    }
    for wound in report.wounds.iter().filter(|wound| wound.lost > 0.0) {
        emit(wound.target, "damaged", Some(wound.lost));
    }
    for &id in &report.touched {
        Level::Health.announce(cx, id);
    }
    if let Some(hull) = report
        .wounds
        .first()
        .and_then(|it| rig.ship.get(cx).hull_of(it.target))
    {
        Level::Shield.announce(cx, hull);
    }
    for wound in report.wounds.iter().filter(|wound| wound.forwarded > 0.0) {
        if let Some(part) = part(wound.target) {
            if hull.is_some() || rig.body().is_some() {
                wire(&part, hull);
            }
            emit(wound.target, "damage_forwarded", Some(wound.forwarded));
        }
    }
    for &id in &report.revived {
        cx.queue(move |cx| cx.emit(id, "repaired", &[]));
    }
    for &id in report.fallen.iter().filter(|_| report.shown) {
        emit(id, "destroyed", None);
        if let Some((hull, part)) = hull.zip(part(id)) {
            queue_in_era(cx, rig, move |cx| {
                if let Some(part) = find::<Node>(id) {
                    cx.emit(hull, "part_destroyed", vslice![part]);
                }
            });
            let effects = part
                .behaviour::<Section>()
                .map(|it| it.effects.get(cx).messages());
            for message in effects.into_iter().flatten() {
                queue_in_era(cx, rig, move |cx| {
                    cx.emit(hull, "announced", vslice![message])
                });
            }
        }
    }
}
