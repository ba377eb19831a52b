//! Packets to and from the other peers of one session.
//!
//! All ships' messages for a peer leave together at the end of the tick, as raw bytes. An RPC logs
//! an error for each packet that finds no node, which is routine while ships are spawned and freed.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::rc::{Rc, Weak};

use fnv::FnvHashMap;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{Engine, MultiplayerPeer, SceneMultiplayer};
use godot::global::Error;
use godot::prelude::*;
use pintle_core::formats::wire::{Message, Name, Packet, PacketError, Route, Tag};
use pintle_core::replica::Beat;
use pintle_core::ship::Id;

use super::fleet::Fleet;
use super::line::{self, Line};
use super::strays::{self, Strays};
use super::{Link, SERVER};
use crate::engine::id_of;
use crate::runtime::{Context, Guarded, Rig, Service, enter};

const SIGNAL: &str = "peer_packet";

/// Stands for this peer, among those that have given a tag.
pub const OWN: i32 = 0;

/// The most bytes that are read in one frame from a peer that simulates no ship.
const ALLOWANCE: usize = 64 << 10;

/// Each session's exchange, for as long as a ship uses it, and what they share.
#[derive(Default)]
pub struct Exchanges {
    all: Guarded<FnvHashMap<Id, Weak<Exchange>>>,
    /// The latest tick, and its physics frame.
    beat: Cell<(Beat, u64)>,
    tags: Cell<Tag>,
}

impl Service for Exchanges {
    fn step(&self, cx: &mut Context, dt: f32) {
        let time = self.beat().time + f64::from(dt);
        (self.beat).set((Beat { time, dt }, Engine::singleton().get_physics_frames()));
        let all: Vec<_> = self
            .all
            .get(cx)
            .values()
            .filter_map(Weak::upgrade)
            .collect();
        for exchange in all {
            exchange.fleet.forget(time);
            exchange.count_peers(cx);
            strays::step(cx, &exchange, time);
            if exchange.lines.borrow().values().any(Line::is_congested) {
                exchange.flush_soon(cx);
            }
        }
    }
}

impl Exchanges {
    /// The latest tick of the clock that packets go by.
    pub fn beat(&self) -> Beat {
        self.beat.get().0
    }

    /// The time that bodies are at. Between ticks, the engine has made its step.
    pub fn now(&self) -> f64 {
        let (engine, (beat, frame)) = (Engine::singleton(), self.beat.get());
        let ticking = engine.is_in_physics_frame() && engine.get_physics_frames() == frame;
        beat.time + f64::from(beat.dt) * f64::from(!ticking)
    }

    pub fn new_tag(&self) -> Tag {
        self.tags.replace(self.tags.get().wrapping_add(1))
    }
}

/// Hands the messages of one session to its ships, and theirs to the session.
pub struct Exchange {
    pub session: Gd<SceneMultiplayer>,
    /// The bodies, by address.
    pub ships: RefCell<FnvHashMap<Name, Id>>,
    /// The same, by the peer that sends each and its tag.
    pub tags: RefCell<FnvHashMap<(i32, Tag), Id>>,
    pub fleet: Fleet,
    pub strays: Strays,
    lines: RefCell<BTreeMap<i32, Line>>,
    /// As of this tick, in order.
    peers: RefCell<Rc<[i32]>>,
    /// The transport that those are of.
    transport: Cell<Option<Id>>,
    flushing: Cell<bool>,
    /// What the log has said already.
    reported: RefCell<HashSet<String>>,
    listener: Callable,
}

impl Exchange {
    pub fn of(cx: &Context, mut session: Gd<SceneMultiplayer>) -> Rc<Self> {
        let (id, exchanges) = (id_of(&session), cx.service::<Exchanges>());
        let mut exchanges = exchanges.all.get_mut(cx);
        if let Some(known) = exchanges.get(&id).and_then(Weak::upgrade) {
            return known;
        }
        let exchange = Rc::new_cyclic(|exchange: &Weak<Self>| {
            let exchange = exchange.clone();
            let listener = Callable::from_fn("Pintle", move |arguments| {
                (exchange.upgrade()).and_then(|it| enter(|cx| it.hear(cx, arguments)));
            });
            session.connect(SIGNAL, &listener);
            Self {
                session,
                ships: RefCell::default(),
                tags: RefCell::default(),
                fleet: Fleet::default(),
                strays: Strays::default(),
                lines: RefCell::default(),
                peers: RefCell::default(),
                transport: Cell::default(),
                flushing: Cell::default(),
                reported: RefCell::default(),
                listener,
            }
        });
        exchanges.retain(|_, it| it.strong_count() > 0);
        exchanges.insert(id, Rc::downgrade(&exchange));
        exchange
    }

    fn connected(&self) -> Option<Gd<MultiplayerPeer>> {
        let transport = self.session.get_multiplayer_peer()?;
        (transport.get_connection_status() == ConnectionStatus::CONNECTED).then_some(transport)
    }

    /// This peer's id, while it is connected.
    pub fn own_id(&self) -> Option<i32> {
        Some(self.connected()?.get_unique_id())
    }

    /// The other peers, as of this tick.
    pub fn peers(&self) -> Rc<[i32]> {
        Rc::clone(&self.peers.borrow())
    }

    /// Brings those up to date, and returns them.
    pub fn count_peers(&self, _: &mut Context) -> Rc<[i32]> {
        let transport = self.connected();
        let direct = transport.as_ref().map(|_| self.session.get_peers());
        let mut peers = direct.unwrap_or_default().to_vec();
        let id = transport.as_ref().map(id_of);
        if self.transport.replace(id) != id {
            self.lines.take();
            self.peers.take();
            self.strays.forget();
        }
        let known = self.peers();
        for peer in peers.iter().filter(|it| known.binary_search(it).is_err()) {
            (transport.as_ref()).inspect(|it| line::open_throttle(it, *peer));
        }
        let mut lines = self.lines.borrow_mut();
        lines.retain(|peer, it| it.indirect || peers.contains(peer) || !it.outbox.is_empty());
        peers.extend(lines.iter().filter(|it| it.1.indirect).map(|it| *it.0));
        peers.sort_unstable();
        peers.dedup();
        if *known != peers {
            self.peers.replace(peers.into());
        }
        self.peers()
    }

    /// Whether what was last sent to `peer` has yet to leave.
    pub fn is_congested(&self, peer: i32) -> bool {
        (self.lines.borrow().get(&peer)).is_some_and(Line::is_congested)
    }

    /// Has a message leave at the end of this tick or frame.
    pub fn send(self: &Rc<Self>, cx: &Context, peer: i32, message: Message) {
        let mut lines = self.lines.borrow_mut();
        lines.entry(peer).or_default().outbox.push(message);
        self.flush_soon(cx);
    }

    fn flush_soon(self: &Rc<Self>, cx: &Context) {
        if !self.flushing.replace(true) {
            let exchange = Rc::clone(self);
            cx.defer(move |cx| exchange.flush(cx));
        }
    }

    /// Sends all that waits, as far as the transport takes it.
    pub fn flush(&self, cx: &mut Context) {
        self.flushing.set(false);
        let peers: Vec<_> = self.lines.borrow().keys().copied().collect();
        for peer in peers {
            if self.flush_line(cx, peer).is_none() {
                self.lines.borrow_mut().remove(&peer);
            }
        }
    }

    /// `None` if there is no way to `peer`.
    fn flush_line(&self, cx: &mut Context, peer: i32) -> Option<()> {
        let (transport, direct) = (self.connected()?, self.session.get_peers());
        let (hop, route) = match direct.contains(peer) {
            true => (peer, Route::Direct),
            false => direct
                .contains(SERVER)
                .then_some((SERVER, Route::To(peer)))?,
        };
        let (time, room) = (
            cx.service::<Exchanges>().beat().time,
            line::room(&transport, hop),
        );
        let packets = (self.lines.borrow_mut().get_mut(&peer)?).take(route, time, room);
        let mut session = self.session.clone();
        let mut outcomes = (packets.iter()).map(|it| line::transmit(&mut session, hop, it));
        let refused = cx.outside(|| outcomes.by_ref().enumerate().find(|it| it.1 != Error::OK));
        if let Some((sent, error)) = refused {
            let complaint = format!("the multiplayer peer has refused a packet with {error:?}");
            self.warn_once(
                cx,
                "refused",
                complaint + ". What must arrive is tried again",
            );
            (self.lines.borrow_mut().get_mut(&peer)?).retry(packets.into_iter().skip(sent));
        }
        Some(())
    }

    /// Queues a warning, unless the log has had one of its `kind`.
    pub fn warn_once(&self, cx: &Context, kind: &str, complaint: String) {
        if self.reported.borrow_mut().insert(kind.into()) {
            cx.warn(format!("ShipReplicator: {complaint}."));
        }
    }

    fn hear(self: &Rc<Self>, cx: &mut Context, arguments: &[&Variant]) -> Option<()> {
        let peer = arguments.first()?.try_to().ok()?;
        let bytes: PackedByteArray = arguments.get(1)?.try_to().ok()?;
        let packet = Packet::decode(bytes.as_slice())?;
        if self.transport.get() != self.connected().as_ref().map(id_of) {
            self.count_peers(cx);
        }
        self.charge(peer, bytes.len())?;
        let cause = packet.and_then(|it| self.open(cx, peer, it)).err()?;
        let kind = format!("{:?}", std::mem::discriminant(&cause));
        let complaint = format!("a packet from peer {peer} is ignored: {cause}");
        self.warn_once(cx, &kind, complaint);
        None
    }

    /// Counts bytes that have come, and returns `None` if they are too many.
    fn charge(&self, peer: i32, bytes: usize) -> Option<()> {
        let (frame, mut lines) = (
            Engine::singleton().get_process_frames(),
            self.lines.borrow_mut(),
        );
        let heard = &mut lines.entry(peer).or_default().heard;
        // However short, a packet costs the calls that bring it here.
        *heard = (heard.0 * usize::from(heard.1 == frame) + bytes + 256, frame);
        (heard.0 <= ALLOWANCE || peer == SERVER || self.fleet.is_authority(peer)).then_some(())
    }

    fn open(
        self: &Rc<Self>,
        cx: &mut Context,
        from: i32,
        packet: Packet,
    ) -> Result<(), PacketError> {
        let peer = match packet.route {
            Route::Direct => from,
            Route::From(origin) if from == SERVER && origin > SERVER => origin,
            Route::To(target) if self.own_id() == Some(SERVER) => {
                self.pass_on(cx, (from, target), packet);
                return Ok(());
            }
            _ => return Err(PacketError::Unsound),
        };
        let messages = {
            let mut lines = self.lines.borrow_mut();
            let line = lines.entry(peer).or_default();
            line.indirect |= peer != from;
            line.assembly.open(packet.cargo)?
        };
        for message in messages {
            self.deliver(cx, (peer, packet.time), message);
        }
        Ok(())
    }

    /// Clients that the game keeps apart still have to hear from the ships' authorities.
    fn pass_on(self: &Rc<Self>, cx: &Context, (from, target): (i32, i32), packet: Packet) {
        if !self.session.get_peers().contains(target) {
            self.send(cx, from, Message::Gone(target));
        } else if self.fleet.is_authority(from) || self.fleet.is_authority(target) {
            let route = Route::From(from);
            let bytes = Packet { route, ..packet }.encode();
            (self.lines.borrow_mut().entry(target).or_default()).add(bytes, packet.reliable);
            self.flush_soon(cx);
        }
    }

    fn deliver(&self, cx: &mut Context, (peer, time): (i32, f64), message: Message) -> Option<()> {
        let tagged = |sender, tag: &Tag| self.tags.borrow().get(&(sender, *tag)).copied();
        let body = match &message {
            Message::Motion(tag, _)
            | Message::Distant(tag, _)
            | Message::Sample(tag, _)
            | Message::Gauges(tag, _)
            | Message::Report(tag, _)
            | Message::Update { tag, .. } => tagged(peer, tag)?,
            Message::Inputs(tag, _) => tagged(OWN, tag)?,
            Message::Introduction { ship, .. }
            | Message::Request { ship, .. }
            | Message::Handover { ship, .. }
            | Message::Claim(ship, _) => *self.ships.borrow().get(ship)?,
            Message::Strays | Message::Stray(..) => {
                return strays::receive(cx, self, peer, message);
            }
            &Message::Gone(gone) => {
                let mut lines = self.lines.borrow_mut();
                return (peer == SERVER && gone != SERVER).then(|| _ = lines.remove(&gone));
            }
        };
        let rig = Rig::find(cx, body)?;
        (rig.find_companion::<Link>(cx)?).receive(cx, &rig, (peer, time), message)
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.session.is_connected(SIGNAL, &self.listener) {
            self.session.disconnect(SIGNAL, &self.listener);
        }
    }
}
