//! Reading a ship's devices, and making a replica's match.

use std::rc::Rc;

use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::{Entries, Entry, Name};
use pintle_core::property::Value;
use pintle_core::ship::{Device, Id};

use super::Link;
use crate::damage::effect::{self, bases};
use crate::damage::{self, Section};
use crate::runtime::{Context, Guarded, Member, Rig};
use crate::scan;

/// Looks at what the authority has told, unless this peer has ceased to follow it.
pub type Told<'a> = &'a dyn Fn(&Context, &mut dyn FnMut(&Entries));

type NameList = Rc<[(Id, Name)]>;

/// What other peers know each device by, as of one revision of the rig.
#[derive(Default)]
pub struct Names(Guarded<Option<(u64, NameList)>>);

impl Names {
    /// Hulls come first, and the rest kind by kind, with each part after what holds it.
    fn of(&self, cx: &Context, rig: &Rc<Rig>) -> NameList {
        let mut known = self.0.get_mut(cx);
        known.take_if(|(revision, _)| *revision != rig.revision.get());
        let (_, names) = known.get_or_insert_with(|| {
            let scan = scan::current(cx, rig);
            let found = scan
                .devices
                .iter()
                .filter(|it| it.class != Replicator::CLASS);
            let names: fnv::FnvHashMap<_, _> = found
                .map(|it| (it.id, Name::of_device(&it.path, it.class)))
                .collect();
            let ship = rig.ship.get(cx);
            let named = ship
                .all()
                .filter_map(|it| Some((it.fitting().id, *names.get(&it.fitting().id)?)));
            (rig.revision.get(), named.collect())
        });
        Rc::clone(names)
    }
}

/// The body's own entry, which tells a restore from a hit.
fn era(cx: &Context, rig: &Rig) -> Entry {
    Entry::single(
        Name::of(""),
        Value::Integer(rig.ship.get(cx).structure.era.into()),
    )
}

/// The members that are shared: all but those that each peer simulates for itself.
fn shared(cx: &Context, link: &Link, rig: &Rc<Rig>) -> Vec<(Rc<Member>, Name)> {
    let (names, ship) = (link.names.of(cx, rig), rig.ship.get(cx));
    let is_local = |id| {
        ship.device(id)
            .is_some_and(|it| it.switched().simulate_on_all_peers)
    };
    let keeper = |id| ship.health(id).and(ship.hull_of(id)).unwrap_or(id);
    let shared = names.iter().filter(|it| !is_local(keeper(it.0)));
    shared
        .filter_map(|&(id, name)| Some((rig.member(cx, id)?, name)))
        .collect()
}

/// A replica's own parts apply their effects, and would do so twice to a value that includes them.
fn entry(cx: &mut Context, member: &Member, name: Name) -> Option<Entry> {
    let mut entry = member.read(cx, |device| Entry::of(name, device))?;
    if !bases::changed(member.id).is_empty() {
        for (index, value) in entry
            .fields
            .iter_mut()
            .filter(|it| !matches!(it.1, Value::Switch(_)))
        {
            *value = effect::unaffected(cx, member, (*index).into())?;
        }
    }
    Some(entry)
}

/// Adds the entry of every device.
pub fn capture(cx: &mut Context, link: &Link, rig: &Rc<Rig>, entries: &mut Vec<Entry>) {
    entries.push(era(cx, rig));
    for (member, name) in shared(cx, link, rig) {
        entries.extend(entry(cx, &member, name));
    }
}

/// Makes every device match. `quietly` is for what happened before this peer was looking, or comes
/// from a save: no debris flies and no shot is fired.
pub fn impose(cx: &mut Context, link: &Link, rig: &Rc<Rig>, told: Told, mut quietly: bool) {
    let differences = |cx: &Context, own: Option<Entry>| {
        let mut fields = Vec::new();
        told(cx, &mut |it| {
            fields.extend(own.iter().flat_map(|own| it.differences(own)))
        });
        fields
    };
    if let Some(&(_, Value::Integer(era))) = differences(cx, Some(era(cx, rig))).first() {
        rig.ship.get_mut(cx).structure.enter_era(era as u32);
        quietly = true;
    }
    // Health comes first, so that what its effects change is found to match already.
    let members = shared(cx, link, rig);
    let sections = members
        .iter()
        .filter(|it| it.0.behaviour::<Section>().is_some());
    let conditions = sections.filter_map(|(member, name)| {
        let fields = differences(cx, member.read(cx, |it| Entry::of(*name, it)));
        rig.ship.get(cx).told_condition(member.id, &fields)
    });
    let conditions: Vec<_> = conditions.collect();
    if !conditions.is_empty() {
        damage::impose(cx, rig, &conditions, !quietly);
    }
    for (member, name) in members {
        let own = entry(cx, &member, name);
        let fields = differences(cx, own);
        if !fields.is_empty() {
            for name in rig.edit(cx, |ship, events| {
                ship.receive(member.id, fields, quietly, events)
            }) {
                member.behaviour.changed(cx, &member, name);
            }
        }
    }
    cx.drain();
}
