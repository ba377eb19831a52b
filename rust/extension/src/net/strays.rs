//! Pieces whose ship has been freed.
//!
//! A peer cuts its pieces from its own copy of a ship. One that joins after the ship has gone, or
//! loses it before its playback reaches the cut, has none. So the server offers each such piece to
//! every client, with the means to build the ship again.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::formats::wire::{Message, Name, Recipe, Stray};
use pintle_core::ship::Id;

use super::exchange::{Exchange, Exchanges};
use super::following::Follower;
use super::{Link, SERVER, body, husk, pieces, sending};
use crate::damage::separation::{self, Family};
use crate::engine::{find, instance};
use crate::runtime::{Context, Rig};

/// The least time between two offers of a piece to one peer, in s.
const PATIENCE: f64 = 1.0;

/// How much longer than its `delay` a ship's playback is given to make a cut, in s.
const GRACE: f32 = 0.3;

/// What the server knows of where a piece has come from.
#[derive(Default)]
pub struct Descent {
    /// Of the whole ship.
    recipe: Option<Rc<Recipe>>,
    /// The addresses of the ship and the pieces that it was cut from.
    behind: Vec<Name>,
    /// When each peer was offered it, in s.
    offered: BTreeMap<i32, f64>,
}

/// One session's.
#[derive(Default)]
pub struct Strays {
    /// On the server, when each client last asked, in s.
    askers: RefCell<BTreeMap<i32, f64>>,
    /// On a client, whether it has.
    asked: Cell<bool>,
    /// What it has been offered and has yet to make, with the time.
    waiting: RefCell<BTreeMap<Name, (Box<Stray>, f64)>>,
}

impl Strays {
    /// For a session that has a new transport, or none.
    pub fn forget(&self) {
        self.askers.take();
        self.asked.take();
        self.waiting.take();
    }
}

/// Leaves the server's new `pieces`, each with its part, what they need to outlive their `ship`.
pub fn bequeath(cx: &mut Context, link: &Link, ship: &Rig, pieces: &[(Rc<Rig>, Id)]) -> Option<()> {
    let post = link.post(cx).filter(|_| !pieces.is_empty())?;
    (post.exchange.own_id()? == SERVER).then_some(())?;
    let (known, mut behind) = {
        let descent = &link.state.get(cx).descent;
        (descent.recipe.clone(), descent.behind.clone())
    };
    behind.push(post.address);
    let recipe =
        known.or_else(|| husk::recipe(cx, ship, pieces.iter().map(|it| it.1)).map(Rc::new));
    for (piece, _) in pieces {
        piece.companion::<Link>(cx).state.get_mut(cx).descent = Descent {
            recipe: recipe.clone(),
            behind: behind.clone(),
            ..Descent::default()
        };
    }
    Some(())
}

/// On the server, offers a piece that has no ship to the clients that have asked since the last time.
pub fn offer(cx: &Context, link: &Link, rig: &Rig) -> Option<()> {
    (!link.state.get(cx).descent.behind.is_empty()).then_some(())?;
    let (post, now) = (link.post(cx)?, cx.service::<Exchanges>().beat().time);
    let (exchange, askers) = (&post.exchange, post.exchange.strays.askers.borrow());
    let is_due = |&(&peer, &asked): &(&i32, &f64)| {
        let last = link.state.get(cx).descent.offered.get(&peer).copied();
        last.is_none_or(|it| asked >= it && now - it >= PATIENCE)
            && !exchange.is_congested(peer)
            && sending::is_visible(cx, link, rig, peer)
    };
    let mut due = askers.iter().filter(is_due).peekable();
    due.peek()?;
    let stray = Box::new(describe(cx, link, rig, exchange)?);
    for (&peer, _) in due {
        let message = Message::Stray(post.address, Some(stray.clone()));
        exchange.send(cx, peer, message);
        let offered = &mut link.state.get_mut(cx).descent.offered;
        offered.retain(|peer, _| askers.contains_key(peer));
        offered.insert(peer, now);
    }
    Some(())
}

/// `None` while a ship or piece that it has come from is there to tell of it.
fn describe(cx: &Context, link: &Link, rig: &Rig, exchange: &Exchange) -> Option<Stray> {
    let family = Family::of(cx, rig.id)?;
    let behind = family.behind(cx, rig.id);
    (!behind.iter().any(|it| pieces::exists(it.0))).then_some(())?;
    let (node, state) = (&rig.body()?.node, link.state.get(cx));
    let root = node.get_node_or_null(&exchange.session.get_root_path())?;
    Some(Stray {
        recipe: Recipe::clone(state.descent.recipe.as_ref()?),
        lineage: state.lineage?,
        part: family.origin(cx, rig.id)?.path,
        behind: state.descent.behind.clone(),
        parent: root.get_path_to(&node.get_parent()?).to_string(),
        name: node.get_name().to_string(),
        authority: state.authority?,
        sample: body::sample(cx, rig, 0.0)?,
    })
}

/// Takes the offers of a piece back, if it turns out that its body has been freed here.
pub fn withdraw(cx: &Context, link: &Link, rig: &Rig) -> Option<()> {
    let (post, body) = (link.post(cx)?, rig.id);
    let offered = std::mem::take(&mut link.state.get_mut(cx).descent.offered);
    let (exchange, address) = (Rc::clone(&post.exchange), post.address);
    (!offered.is_empty()).then(|| {
        cx.defer(move |cx| {
            let is_freed = !instance(body).lookup_validity();
            for &peer in offered.keys().filter(|_| is_freed) {
                exchange.send(cx, peer, Message::Stray(address, None));
            }
        });
    })
}

/// Takes in a client's question, or the server's answer.
pub fn receive(cx: &mut Context, exchange: &Exchange, peer: i32, message: Message) -> Option<()> {
    let (strays, now) = (&exchange.strays, cx.service::<Exchanges>().beat().time);
    match message {
        Message::Strays if exchange.own_id()? == SERVER => {
            strays.askers.borrow_mut().insert(peer, now);
        }
        Message::Stray(address, Some(stray)) if peer == SERVER => {
            strays.waiting.borrow_mut().insert(address, (stray, now));
        }
        Message::Stray(address, None) if peer == SERVER => {
            strays.waiting.borrow_mut().remove(&address);
            // One that its authority has introduced is told of its end, on the playback's clock.
            let (link, rig) = ship_at(cx, exchange, address)?;
            (!link.with_follower(cx, |it| Follower::is_informed(it))?).then_some(())?;
            let own = Family::of(cx, rig.id)?.origin(cx, rig.id)?;
            separation::discard(cx, &own);
        }
        _ => {}
    }
    Some(())
}

fn ship_at(cx: &Context, exchange: &Exchange, address: Name) -> Option<(Rc<Link>, Rc<Rig>)> {
    let body = *exchange.ships.borrow().get(&address)?;
    let rig = Rig::find(cx, body).filter(|_| pieces::exists(body))?;
    Some((rig.find_companion::<Link>(cx)?, rig))
}

/// On a client, asks for the pieces and makes one of those that it lacks.
pub fn step(cx: &mut Context, exchange: &Rc<Exchange>, now: f64) -> Option<()> {
    let (strays, peers) = (&exchange.strays, exchange.peers());
    (strays.askers.borrow_mut()).retain(|peer, _| peers.binary_search(peer).is_ok());
    if peers.first() == Some(&SERVER) && !strays.asked.replace(true) {
        exchange.send(cx, SERVER, Message::Strays);
    }
    let (address, parent) = {
        let mut waiting = strays.waiting.borrow_mut();
        waiting.retain(|&address, _| ship_at(cx, exchange, address).is_none());
        let mut all = waiting.iter();
        all.find_map(|(&at, it)| Some((at, parent_when_due(cx, exchange, &it.0, now - it.1)?)))?
    };
    let (stray, _) = strays.waiting.borrow_mut().remove(&address)?;
    let cause = husk::make_piece(cx, &stray, parent).err()?;
    let complaint = format!("the piece \"{}\" cannot be made here: {cause}", stray.name);
    exchange.warn_once(cx, "stray", complaint);
    cx.drain();
    None
}

/// The node that a piece belongs beneath, once that is here and no playback is about to cut it.
fn parent_when_due(cx: &Context, exchange: &Exchange, stray: &Stray, age: f64) -> Option<Gd<Node>> {
    let may_cut = |&address: &Name| {
        let replicator = ship_at(cx, exchange, address).and_then(|it| it.0.replicator(cx, &it.1));
        replicator.is_some_and(|it| age < f64::from(it.settings.delay + GRACE))
    };
    (!stray.behind.iter().any(may_cut)).then_some(())?;
    let any = *exchange.ships.borrow().values().next()?;
    let any = find::<Node>(any).filter(|it| it.is_inside_tree())?;
    let root = any.get_node_or_null(&exchange.session.get_root_path())?;
    root.get_node_or_null(&stray.parent)
}
