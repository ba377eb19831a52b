//! Reading a ship's devices, and making a replica's match.

use std::rc::Rc;

use fnv::FnvHashMap;
use pintle_core::devices::autopilot::Autopilot;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::{Entries, Entry, Name};
use pintle_core::property::Value;
use pintle_core::replica::Manner;
use pintle_core::ship::{Device, Id};

use super::{Link, pieces, predicting};
use crate::damage::effect::{self, bases};
use crate::damage::separation::Family;
use crate::damage::{self, Section};
use crate::runtime::{Context, Guarded, Member, Rig};
use crate::scan;

/// Looks at what the authority has told, unless this peer has ceased to follow it.
pub type Told<'a> = &'a dyn Fn(&Context, &mut dyn FnMut(&Entries));

/// What other peers know each device by. Hulls come first, and the rest kind by kind, with each
/// part after what holds it.
#[derive(Default)]
pub struct NameList {
    all: Vec<(Id, Name)>,
    names: FnvHashMap<Id, Name>,
    ids: FnvHashMap<Name, Id>,
}

impl NameList {
    pub fn name_of(&self, device: Id) -> Option<Name> {
        self.names.get(&device).copied()
    }

    pub fn device(&self, name: Name) -> Option<Id> {
        self.ids.get(&name).copied()
    }
}

/// That list, as of one revision of the rig.
#[derive(Default)]
pub struct Names(Guarded<Option<(u64, Rc<NameList>)>>);

impl Names {
    pub fn of(&self, cx: &Context, rig: &Rc<Rig>) -> Rc<NameList> {
        let mut known = self.0.get_mut(cx);
        known.take_if(|(revision, _)| *revision != rig.revision.get());
        let (_, names) = known.get_or_insert_with(|| {
            let (scan, family) = (
                scan::current(cx, rig),
                Family::of(cx, rig.id).unwrap_or_default(),
            );
            let found = (scan.devices.iter()).filter(|it| it.class != Replicator::CLASS);
            let path = |it: &scan::Found| family.path(cx, rig.id, it.id, &it.path);
            let mut names: FnvHashMap<_, _> = found
                .map(|it| (it.id, Name::of_device(&path(it), it.class)))
                .collect();
            let ship = rig.ship.get(cx);
            let serving = ship.rack::<Replicator>().all().first();
            names.extend(serving.map(|it| (it.fitting.id, Name::of_device("", Replicator::CLASS))));
            let all = ship.all().map(|it| it.fitting().id);
            let all: Vec<_> = all.filter_map(|id| Some((id, *names.get(&id)?))).collect();
            let ids = all.iter().map(|it| (it.1, it.0)).collect();
            (rig.revision.get(), Rc::new(NameList { all, names, ids }))
        });
        Rc::clone(names)
    }
}

/// The name under which the body tells whether it is frozen.
pub fn frozen() -> Name {
    Name::of("<frozen>")
}

/// The same for whether it is fixed to another.
pub fn bound() -> Name {
    Name::of("<bound>")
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
        ship.device(id).is_some_and(|it| {
            it.switched().simulate_on_all_peers && it.class() != Replicator::CLASS
        })
    };
    let keeper = |id| ship.health(id).and(ship.hull_of(id)).unwrap_or(id);
    let shared = names.all.iter().filter(|it| !is_local(keeper(it.0)));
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

/// An order must not leave without its target's path, which the ship's next step would look up.
fn name_targets(cx: &Context, rig: &Rig) {
    let unnamed: Vec<_> = (rig.ship.get(cx).rack::<Autopilot>().all().iter())
        .filter(|it| it.target.is_some() && it.target_path.is_empty())
        .filter_map(|it| rig.member(cx, it.fitting.id))
        .collect();
    for member in unnamed {
        member.behaviour.before_save(cx, &member);
    }
}

/// Tells the feed of every device.
pub fn capture(cx: &mut Context, link: &Link, rig: &Rc<Rig>, time: f64) {
    name_targets(cx, rig);
    let is_frozen = rig.rigid().is_some_and(|it| it.is_freeze_enabled());
    let switches = [(frozen(), is_frozen), (bound(), rig.weld.get(cx).is_some())];
    let switches = switches.map(|(name, on)| Entry::single(name, Value::Switch(on)));
    for entry in [era(cx, rig)].into_iter().chain(switches) {
        link.with_sender(cx, |sender| sender.feed.note_entry(entry, time));
    }
    for (member, name) in shared(cx, link, rig) {
        let fields = entry(cx, &member, name)
            .into_iter()
            .flat_map(|it| it.fields);
        member.read(cx, |device| {
            link.with_sender(cx, |sender| {
                for (index, value) in fields {
                    let property = device.property(index.into());
                    let manner = property.map_or(Manner::Exact, |it| Manner::of(it, &value));
                    sender.feed.note((name, index), value, manner, time);
                }
            })
        });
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
        predicting::note_restore(cx, link);
        quietly = true;
    }
    pieces::impose(cx, link, rig, told);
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
        let mut fields = differences(cx, own);
        if rig.predicted.get() {
            fields.retain(|it| !rig.ship.get(cx).is_pilots(member.id, it.0));
        }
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
