//! The ways in which game code damages and repairs a ship.

use std::rc::Rc;

use godot::classes::{Area3D, Engine};
use godot::prelude::*;
use pintle_core::damage::{Change, LARGEST};
use pintle_core::devices::hull::Hull;
use pintle_core::devices::part::Part;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::Blow;
use pintle_core::property::{SETTING, Value};
use pintle_core::ship::Id;

use super::commit::{commit, on_ship};
use super::{Referee, Upkeep};
use crate::engine::{ToCore, body_above, find, id_of, is_authority, upward};
use crate::runtime::{Context, Member, Rig};
use crate::scan::Layout;

/// A user's number if it is above 0, or `None`, with an error if it is refused.
fn positive(cx: &Context, section: &Member, name: &str, value: f64) -> Option<f64> {
    let value = SETTING.within(0.0, LARGEST).quantity(&Value::Double(value));
    let value = value.inspect_err(|cause| section.refuse(cx, format_args!("{name} {cause}")));
    value.ok().filter(|&value| value > 0.0)
}

/// Whether this peer may damage and repair a part or hull.
pub(super) fn is_local(cx: &mut Context, section: &Member) -> bool {
    if let Some(rig) = section.rig(cx) {
        rig.catch_up(cx);
    }
    let simulated = section.rig(cx).is_none_or(|rig| {
        let ship = rig.ship.get(cx);
        let hull = ship.hull_of(section.id).and_then(|id| ship.get::<Hull>(id));
        hull.is_some_and(|hull| hull.simulate_on_all_peers)
            || rig.body().is_none_or(|body| is_authority(&body.node))
    });
    simulated && !Engine::singleton().is_editor_hint()
}

/// Makes a change if this peer may, and returns whether it may.
fn change(
    cx: &mut Context,
    section: &Member,
    source: Variant,
    make: impl FnOnce(&mut Change),
) -> bool {
    let local = is_local(cx, section);
    if local {
        on_ship(cx, section, |rig| commit(cx, rig, source, |it, _| make(it)));
    }
    local
}

/// Deals a hit of a kind from outside. On another peer's ship, the replicator tells of it instead.
pub fn hit(
    cx: &mut Context,
    section: &Member,
    (amount, kind): (f64, &str),
    source: Variant,
) -> Option<()> {
    let amount = positive(cx, section, "amount", amount)?;
    if !change(cx, section, source.clone(), |it| {
        it.hit(section.id, amount, kind)
    }) {
        Referee::note(cx, section, Blow::Hit, (amount, kind), &source);
        let rig = section.rig(cx)?;
        let replicator = rig
            .ship
            .get(cx)
            .rack::<Replicator>()
            .all()
            .first()?
            .fitting
            .id;
        cx.emit(
            replicator,
            "hit_ignored",
            vslice![section.node()?, amount, source],
        );
    }
    Some(())
}

/// Takes damage that has already met the shield and been shared.
pub fn take_forwarded(cx: &mut Context, hull: &Member, amount: f64, source: Variant) {
    if let Some(amount) = positive(cx, hull, "amount", amount) {
        change(cx, hull, source, |it| it.take_forwarded(hull.id, amount));
    }
}

pub fn repair(cx: &mut Context, section: &Member, amount: f64) {
    if let Some(amount) = positive(cx, section, "amount", amount) {
        change(cx, section, Variant::nil(), |it| {
            it.repair(section.id, amount)
        });
    }
}

pub fn destroy(cx: &mut Context, section: &Member) {
    change(cx, section, Variant::nil(), |it| {
        it.set_health(section.id, 0.0)
    });
}

/// An explosion, as a script states it.
#[derive(Clone)]
pub struct Blast {
    /// In the world.
    pub center: Vector3,
    /// In m.
    pub radius: f64,
    pub amount: f64,
    /// The type of its damage.
    pub kind: String,
    pub source: Variant,
}

pub fn blast(cx: &mut Context, hull: &Member, blast: Blast) -> Option<()> {
    let Blast {
        center,
        radius,
        amount,
        kind,
        source,
    } = blast;
    if !center.is_finite() {
        hull.refuse(
            cx,
            format_args!("center must be a finite vector, not {center}"),
        );
        return None;
    }
    let (radius, amount) =
        positive(cx, hull, "radius", radius).zip(positive(cx, hull, "amount", amount))?;
    let rig = hull.rig(cx)?;
    rig.companion::<Layout>(cx).verify(cx, &rig);
    rig.companion::<Upkeep>(cx).refresh(cx, &rig);
    cx.drain();
    let pose = rig.body()?.node.get_global_transform().to_core();
    let center = pose.local_point(center.to_core());
    let radius = radius / f64::from(pose.scale().max_element());
    let local = change(cx, hull, source.clone(), |it| {
        it.blast(hull.id, (center, radius), amount, &kind)
    });
    if !local {
        Referee::note(
            cx,
            hull,
            Blow::Blast { center, radius },
            (amount, &kind),
            &source,
        );
    }
    local.then_some(())
}

/// The part or hull that owns a shape of a physics query's collider. An area is the nearest part's
/// above it, or else its body's hull's.
pub fn section_at(cx: &Context, collider: Id, shape_index: i64) -> Option<Rc<Member>> {
    let (rig, part) = match Rig::find(cx, collider) {
        Some(rig) => {
            let part = rig
                .find_companion::<Upkeep>(cx)?
                .part_at(cx, &rig, shape_index);
            (rig, part)
        }
        None => {
            let area = find::<Area3D>(collider)?;
            let rig = Rig::find(cx, id_of(&body_above(&area)?))?;
            let mut above = upward(area.get_parent()).map(|it| id_of(&it));
            let part = above.find(|&it| rig.ship.get(cx).get::<Part>(it).is_some());
            (rig, part)
        }
    };
    rig.member(
        cx,
        part.or_else(|| Some(rig.ship.get(cx).hull()?.fitting.id))?,
    )
}

/// Queues a hit. Its section is found beforehand, as shapes can be renumbered.
pub fn queue_hit(cx: &Context, section: Rc<Member>, (amount, kind): (f64, &str), source: Variant) {
    let kind = kind.to_owned();
    cx.queue(move |cx| {
        _ = section
            .node()
            .and_then(|_| hit(cx, &section, (amount, &kind), source))
    });
}
