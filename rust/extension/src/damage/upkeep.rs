//! Bringing a body's shapes, debris and mass into line with its parts, once for many changes.

use std::cell::Cell;
use std::rc::Rc;

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::ship::Id;

use super::collisions::Collisions;
use super::commit::commit;
use super::debris::{self, Neighbour};
use super::effect::{self, Watches};
use super::mass;
use super::section::{Section, wire};
use super::separation::{self, Family, Pending};
use super::shapes::Shapes;
use crate::engine::callback;
use crate::runtime::{Companion, Context, Guarded, Member, Rig, Turn, enter};
use crate::scan::{self, Layout, Scan};

/// What serves a ship that has a hull or parts.
#[derive(Default)]
pub struct Upkeep {
    /// The scan that all of this is of.
    pub(super) shapes: Guarded<Shapes>,
    /// For each part, the visual nodes that are named after it.
    pub(super) models: Guarded<FnvHashMap<Id, Vec<Id>>>,
    /// Debris that may still be close by.
    pub(super) debris: Guarded<Vec<Neighbour>>,
    pub(super) watches: Watches,
    /// The body's mass is the ship's doing.
    pub(super) weighed: Cell<bool>,
    pub(super) pending: Pending,
    collisions: Collisions,
    /// The living parts that have left since the last scan.
    departed: Guarded<Vec<(Id, Vec<effect::Hold>)>>,
    due: Cell<bool>,
    greeted: Cell<bool>,
}

impl Companion for Upkeep {
    fn turn(&self) -> Turn {
        Turn::Early
    }

    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        // The last step's contacts go by the shapes' numbers, which settling can change.
        self.collisions.deal(cx, rig, self, dt);
        cx.drain();
        self.settle(cx, rig);
        if self.pending.is_due() {
            separation::carry_out(cx, rig, self);
        }
        self.watches.poll(cx);
        self.shapes.get(cx).keep_lost_off(rig);
        self.pending.is_due()
    }

    fn reshaped(&self, cx: &Context, rig: &Rc<Rig>) {
        Self::request(cx, rig);
    }

    fn release(&self, cx: &Context, rig: &Rc<Rig>) {
        // Or a pooled ship would throw its debris wherever it comes back.
        rig.ship.get_mut(cx).take_fragments();
        self.pending.abandon(cx, rig);
    }
}

impl Upkeep {
    /// Has the ship settle at the end of this frame, or before its next step if that comes first.
    pub fn request(cx: &Context, rig: &Rc<Rig>) {
        if let Some(upkeep) = rig
            .find_companion::<Self>(cx)
            .filter(|_| rig.body().is_some())
            && !upkeep.due.replace(true)
        {
            let rig = Rc::clone(rig);
            cx.defer(move |cx| upkeep.settle(cx, &rig));
        }
    }

    /// Does now what [`Self::request`] has put off.
    pub fn settle(&self, cx: &mut Context, rig: &Rc<Rig>) {
        if !self.due.get() || rig.body().is_none() {
            return self.due.set(false);
        }
        rig.companion::<Layout>(cx).verify(cx, rig);
        self.refresh(cx, rig);
        self.due.set(false);
        cx.drain();
        self.refresh(cx, rig);
        self.shapes.get_mut(cx).update(cx, rig);
        rig.aim_point.set(rig.ship.get(cx).innermost());
        debris::throw(cx, rig, self);
        mass::weigh(cx, rig, self);
        self.collisions.listen(cx, rig);
        self.pending.review(cx, rig);
        rig.wake(cx);
    }

    /// Arranges the first scan and weighing for when the first part or hull is ready.
    pub(super) fn greet(&self, member: &Member, rig: &Rig) {
        if let Some(mut node) = member.node().filter(|node| !node.is_node_ready())
            && rig.body().is_some_and(|body| !body.node.is_node_ready())
            && !self.greeted.replace(true)
        {
            let body = rig.id;
            let assemble = move |_: &[&Variant]| {
                enter(|cx| Rig::find(cx, body).and_then(|rig| reweigh(cx, &rig)));
            };
            node.connect_flags("ready", &callback(assemble), ConnectFlags::ONE_SHOT);
        }
    }

    /// Follows a part leaving. Its whole ship may be, so its effects stay until the next scan.
    pub(super) fn bid_farewell(&self, cx: &Context, member: &Member) {
        if let Some(down) = member.read_as::<Part, _>(cx, |part| part.health.down)
            && let Some(section) = member.behaviour::<Section>()
        {
            // A destroyed part's effects outlast it.
            let held = (!down).then(|| section.effects.get(cx).held.clone());
            self.departed
                .get_mut(cx)
                .push((member.id, held.unwrap_or_default()));
            self.models.get_mut(cx).remove(&member.id);
        }
    }

    /// Catches up with the nodes beneath the body, if they have changed.
    pub fn refresh(&self, cx: &Context, rig: &Rc<Rig>) {
        let scan = scan::current(cx, rig);
        if Rc::ptr_eq(&scan, &self.shapes.get(cx).scan) {
            return;
        }
        let cut = Family::of(cx, rig.id).and_then(|family| family.origin(cx, rig.id));
        rig.ship.get_mut(cx).structure.keel = cut.map(|it| it.part);
        for &node in &scan.annotated {
            effect::undo_inherited(cx, node, node == rig.id && self.weighed.get());
        }
        self.assign_models(cx, rig, &scan);
        self.shapes.get_mut(cx).replace(Rc::clone(&scan));
        for (id, held) in self.departed.replace(cx, Vec::new()) {
            let member = Member::find(id);
            if member.as_ref().is_none_or(|it| it.rig(cx).is_none()) {
                member.and_then(|part| wire(&part, None));
                effect::withdraw(cx, id, &held);
            }
        }
        let hull = rig.ship.get(cx).hull().map(|hull| hull.fitting.id);
        let mut touched = Vec::new();
        for part in rig.ship.get(cx).rack::<Part>().all() {
            if let Some(member) = rig.member(cx, part.fitting.id) {
                wire(&member, hull);
                let pending = member
                    .behaviour::<Section>()
                    .is_some_and(|it| it.effects.get(cx).are_pending());
                touched.extend((pending || part.health.harm() > 0.0).then_some(member.id));
            }
        }
        commit(cx, rig, Variant::nil(), |change, events| {
            change.reconcile(events);
            touched.into_iter().for_each(|id| change.touch(id));
        });
    }

    fn assign_models(&self, cx: &Context, rig: &Rig, scan: &Scan) {
        let (ship, mut models) = (rig.ship.get(cx), self.models.get_mut(cx));
        *models = (ship.rack::<Part>().all().iter())
            .map(|it| (it.fitting.id, Vec::new()))
            .collect();
        let mut hidden = fnv::FnvHashSet::default();
        for (model, part) in scan
            .models
            .iter()
            .filter_map(|&(model, part)| Some((model, part?)))
        {
            models.entry(part).and_modify(|own| own.push(model));
            hidden.extend(
                ship.get::<Part>(part)
                    .is_none_or(|it| it.gone)
                    .then_some(model),
            );
        }
        let former = &self.shapes.get(cx).scan.models;
        for &(model, _) in former
            .iter()
            .chain(&scan.models)
            .filter(|it| it.1.is_some())
        {
            effect::hide(cx, model, hidden.contains(&model));
        }
    }

    /// Hides or shows the models of a part, as it is gone or not.
    pub(super) fn show_models(self: &Rc<Self>, cx: &Context, rig: &Rc<Rig>, part: Id) {
        let gone = rig.ship.get(cx).get::<Part>(part).is_some_and(|it| it.gone);
        match self.models.get(cx).get(&part) {
            Some(models) => models.iter().for_each(|&it| effect::hide(cx, it, gone)),
            None if gone => {
                let (upkeep, rig) = (Rc::clone(self), Rc::clone(rig));
                cx.queue(move |cx| upkeep.refresh(cx, &rig));
            }
            None => {}
        }
    }

    /// The part that owns the body's shape of this number.
    pub(super) fn part_at(&self, cx: &Context, rig: &Rc<Rig>, index: i64) -> Option<Id> {
        rig.ship.get(cx).rack::<Part>().all().first()?;
        let (body, index) = (&rig.body()?.node, i32::try_from(index).ok()?);
        let known = self.shapes.get(cx).recall(body, index, self.due.get());
        let part = known.unwrap_or_else(|| {
            self.refresh(cx, rig);
            self.shapes.get(cx).search(body, index)
        });
        part.filter(|&part| rig.member(cx, part).is_some())
    }
}

/// Sets the body's mass now, ahead of its shapes, and returns its centre if that is the ship's doing.
pub fn reweigh(cx: &mut Context, rig: &Rc<Rig>) -> Option<Vec3> {
    let upkeep = rig.find_companion::<Upkeep>(cx)?;
    upkeep.refresh(cx, rig);
    effect::write_pending(cx);
    mass::weigh(cx, rig, &upkeep)
}
