//! The pieces that a shared ship comes apart into.
//!
//! A ship tells which of its parts have separated, and each peer makes the same cuts. A piece is
//! then a shared ship of its own. It goes by its ship's lineage and its part's path, so its name and
//! its place in the tree do not matter, and nor does a later ship of the same name.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::{Entry, Message, Name};
use pintle_core::property::Value;
use pintle_core::ship::{Device, Id};

use super::devices::Told;
use super::node::Sharing;
use super::{Link, SERVER, ShipReplicator, Stage, strays};
use crate::damage::separation::{self, Clearance, Cut, Family, Piece};
use crate::engine::{Standing, ToCore, find, id_of, instance, vector3};
use crate::runtime::{Context, Member, Rig};
use crate::scan;

/// What is told of a part that is on its ship, and of one whose piece has been freed. Of one that is
/// a piece, it is that piece's authority. A piece tells the same of itself.
const ATTACHED: i64 = 0;
const FREED: i64 = -1;

/// The paths under which a ship tells its lineage, and a piece its own fate.
const LINEAGE: &str = "";
const ITSELF: &str = ".";

/// Where a piece has come from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub address: Name,
    /// This peer's, as of the piece's last tick.
    standing: Option<Standing>,
}

fn name(path: &str) -> Name {
    Name::of_device(path, "piece")
}

/// The path under which a piece's first velocity is told.
fn launch(path: &str) -> String {
    format!("{path}:launch")
}

/// Gives each new piece of a shared ship a replicator like the ship's, and every piece its address.
pub fn equip(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<()> {
    let family = Family::of(cx, rig.id)?;
    let lineage = {
        let state = &mut *link.state.get_mut(cx);
        // A game that has never been online has no use for them.
        state.own_id?;
        if state.lineage.is_none() && state.post.is_some() {
            state.lineage = Some(RandomState::new().hash_one(rig.id) as i64);
        }
        state.lineage?
    };
    let cuts = family.cuts_from(cx, rig.id).into_iter();
    let new = cuts.filter_map(|cut| Some((enlist(cx, rig, &cut, lineage)?, cut.part)));
    let new: Vec<_> = new.collect();
    cx.drain();
    strays::bequeath(cx, link, rig, &new);
    Some(())
}

/// Gives the piece of a `cut` from `ship` its address, and returns it unless it had that.
pub fn enlist(cx: &Context, ship: &Rc<Rig>, cut: &Cut, lineage: i64) -> Option<Rc<Rig>> {
    let piece = Rig::find(cx, cut.piece).filter(|it| it.body().is_some())?;
    let own = piece.companion::<Link>(cx);
    let state = &mut *own.state.get_mut(cx);
    (state.lineage.replace(lineage) != Some(lineage)).then_some(())?;
    let origin = Origin {
        address: Name::of(&lineage.to_string()).beneath(&cut.path),
        standing: None,
    };
    state.moved = true;
    if state.origin.replace(origin).is_none() {
        let (ship, piece) = (Rc::clone(ship), Rc::clone(&piece));
        cx.queue(move |cx| _ = fit_replicator(cx, &ship, &piece));
    }
    Some(piece)
}

fn fit_replicator(cx: &mut Context, ship: &Rc<Rig>, piece: &Rc<Rig>) -> Option<()> {
    let (id, mut settings) = {
        let ship = ship.ship.get(cx);
        let first = ship.rack::<Replicator>().all().first()?;
        (first.fitting.id, first.device.clone())
    };
    let (source, mut body) = (ship.member(cx, id)?, piece.body()?.node.clone());
    // The pilot goes with the seat.
    let has_seat = piece.ship.get(cx).seating() > ship.ship.get(cx).seating();
    match has_seat {
        true => source.adjust_as::<Replicator>(cx, |it| it.pilot_peer = 0),
        false => settings.pilot_peer = 0,
    }
    if piece.ship.get(cx).rack::<Replicator>().is_empty() {
        let mut node = ShipReplicator::new_alloc();
        node.set_name(Replicator::CLASS);
        node.set_multiplayer_authority(body.get_multiplayer_authority());
        let member = Member::find(id_of(&node))?;
        member.adjust_as::<Replicator>(cx, |it| it.device = settings);
        if let Some((own, its)) = member
            .behaviour::<Sharing>()
            .zip(source.behaviour::<Sharing>())
        {
            own.visibility.replace(cx, its.visibility.get(cx).clone());
        }
        cx.outside(|| body.add_child(&node));
    }
    piece.companion::<Link>(cx).align(cx, piece).map(drop)
}

/// Tells the feed what has become of each part that has ever separated.
pub fn capture(cx: &Context, link: &Link, rig: &Rig, time: f64) {
    let cuts = Family::of(cx, rig.id).map(|family| family.cuts_from(cx, rig.id));
    let fate = |cut: &Cut| {
        let authority = cut.body().map(|it| it.get_multiplayer_authority().into());
        (name(&cut.path), authority.unwrap_or(FREED))
    };
    let fates: Vec<_> = cuts.iter().flatten().map(fate).collect();
    let (lineage, own_fate) = {
        let state = link.state.get(cx);
        (state.lineage, state.origin.and(state.authority))
    };
    link.with_sender(cx, |sender| {
        // It takes back the farewell of an earlier piece of the same part.
        if let Some(fate) = own_fate {
            let entry = Entry::single(name(ITSELF), Value::Integer(fate.into()));
            sender.feed.note_entry(entry, time);
        }
        for cut in cuts.iter().flatten() {
            let is_new = (sender.cuts.get(&name(&cut.path))).is_none_or(|&it| it == ATTACHED);
            if let Some(body) = find::<RigidBody3D>(cut.piece).filter(|_| is_new) {
                let velocity = Value::Vector(body.get_linear_velocity().to_core());
                let entry = Entry::single(name(&launch(&cut.path)), velocity);
                sender.feed.note_entry(entry, time);
            }
        }
        sender.cuts.values_mut().for_each(|it| *it = ATTACHED);
        sender.cuts.extend(fates);
        for (&name, &fate) in &sender.cuts {
            (sender.feed).note_entry(Entry::single(name, Value::Integer(fate)), time);
        }
        if let Some(lineage) = lineage.filter(|_| !sender.cuts.is_empty()) {
            (sender.feed).note_entry(Entry::single(name(LINEAGE), Value::Integer(lineage)), time);
        }
    });
}

/// Tells the other peers what has become of a piece, if it turns out that its body has been freed
/// here. Its ship may not be there to tell them.
pub fn bid_farewell(cx: &Context, link: &Link, rig: &Rig) -> Option<()> {
    let state = link.state.get(cx);
    let (Stage::Sending(sender), Some(_)) = (&state.stage, state.origin) else {
        return None;
    };
    let (body, tag, peers) = (rig.id, sender.tag, sender.audience());
    let exchange = Rc::clone(&state.post.as_ref()?.exchange);
    // A body whose part has gone back aboard is no longer of the family.
    let fate = Family::of(cx, body).map_or(ATTACHED, |_| FREED);
    cx.defer(move |cx| {
        for peer in peers
            .into_iter()
            .filter(|_| !instance(body).lookup_validity())
        {
            let (changed, added) = (
                Vec::new(),
                vec![Entry::single(name(ITSELF), Value::Integer(fate))],
            );
            exchange.send(
                cx,
                peer,
                Message::Update {
                    tag,
                    changed,
                    added,
                },
            );
        }
    });
    Some(())
}

/// Whether the game has left a body be.
pub fn exists(body: Id) -> bool {
    find::<Node>(body).is_some_and(|it| !it.is_queued_for_deletion())
}

/// Frees a piece that has lost its ship, as a client leaves a session or joins one. No ship would
/// tell of its fate, and the session gives it again if it still has it.
pub fn drop_stray(cx: &mut Context, link: &Link, rig: &Rig) -> Option<()> {
    link.state.get(cx).origin?;
    let now = Standing::of(&rig.body()?.node);
    let former = (link.state.get_mut(cx).origin.as_mut()?.standing).replace(now)?;
    let is_client = |it| !matches!(it, Standing::Offline | Standing::Peer(SERVER));
    (former != now && (is_client(former) || is_client(now))).then_some(())?;
    let family = Family::of(cx, rig.id).filter(|it| !exists(it.ship))?;
    let own = family.origin(cx, rig.id)?;
    separation::discard(cx, &own);
    Some(())
}

/// Cuts, joins and frees until the ship's pieces are the authority's.
pub fn impose(cx: &mut Context, link: &Link, rig: &Rc<Rig>, told: Told) -> Option<()> {
    let fate = |cx: &Context, path: &str| {
        let mut fate = None;
        told(cx, &mut |it| fate = it.single(name(path)).cloned());
        fate
    };
    let family = Family::of(cx, rig.id).unwrap_or_default();
    if let Some(Value::Integer(end @ (ATTACHED | FREED))) = fate(cx, ITSELF) {
        let own = family.origin(cx, rig.id).filter(|it| it.body().is_some())?;
        // A part that has gone back aboard waits for its ship to say so, on that one's clock.
        if end == FREED || !family.behind(cx, rig.id).iter().any(|it| exists(it.0)) {
            separation::discard(cx, &own);
        }
        return None;
    }
    // Most ships have never come apart.
    let Value::Integer(lineage) = fate(cx, LINEAGE).filter(|_| !family.busy.get())? else {
        return None;
    };
    if link.state.get(cx).origin.is_none() {
        link.state.get_mut(cx).lineage = Some(lineage);
    }
    let mut parts = Vec::new();
    let pieces = family.cuts_from(cx, rig.id).into_iter().map(|it| it.piece);
    for body in [rig.id].into_iter().chain(pieces) {
        let found = Rig::find(cx, body).filter(|it| it.body().is_some());
        let scan = found.map(|it| scan::current(cx, &it)).unwrap_or_default();
        let own = scan.devices.iter().filter(|it| it.class == Part::CLASS);
        parts.extend(own.map(|it| (family.path(cx, body, it.id, &it.path), it.id)));
    }
    parts.sort();
    let fates = parts
        .into_iter()
        .filter_map(|(path, part)| match fate(cx, &path)? {
            Value::Integer(told) => Some((part, told, fate(cx, &launch(&path)))),
            _ => None,
        });
    let fates: Vec<_> = fates.collect();
    let cut_of = |cx: &Context, part| Family::around(cx, part)?.0.cut_of(cx, part);
    for &(part, fate, ref velocity) in &fates {
        match cut_of(cx, part) {
            Some(cut) if fate == ATTACHED => rejoin(cx, &family, &cut),
            None if fate != ATTACHED => _ = separate(cx, part, fate, velocity),
            _ => {}
        }
    }
    // Only now, since a piece that is gone may have had others that are not.
    for &(part, ..) in fates.iter().filter(|it| it.1 == FREED) {
        if let Some(cut) = cut_of(cx, part).filter(|it| it.body().is_some()) {
            separation::discard(cx, &cut);
        }
    }
    equip(cx, link, rig)
}

fn rejoin(cx: &mut Context, family: &Family, cut: &Cut) {
    separation::rejoin(cx, family, cut);
    if let Some(rig) = Member::find(cut.part).and_then(|it| it.rig(cx)) {
        rig.ship.get_mut(cx).set_separation(cut.part, None);
    }
}

/// Makes a piece that flies on as it was launched, until there is word of it.
fn separate(cx: &mut Context, part: Id, fate: i64, velocity: &Option<Value>) -> Option<()> {
    let source = Member::find(part)?.rig(cx)?;
    (!source.ship.get(cx).holds_hull(part)).then_some(())?;
    let motion = source.motion(cx)?;
    let piece = Piece::new(cx, &source, part)?;
    if let Ok(authority @ 1..) = i32::try_from(fate) {
        find::<Node>(piece.body)?.set_multiplayer_authority(authority);
    }
    separation::cut(cx, &source, part, piece)?;
    let mut body = find::<RigidBody3D>(piece.body)?;
    if let Some(Value::Vector(velocity)) = velocity {
        body.set_linear_velocity(vector3(velocity.clamp_length_max(1e6)));
    }
    body.set_angular_velocity(motion.spin);
    cx.service::<Clearance>()
        .spare(cx, piece.body, &[source.id]);
    if fate != FREED {
        separation::announce(cx, &source, piece.body);
    }
    Some(())
}
