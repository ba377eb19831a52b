//! Packets to and from other peers.
//!
//! They travel as raw bytes. An RPC logs an error for each packet that finds no node, which is
//! routine while ships are being spawned and freed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{PhysicsBody3D, SceneMultiplayer};
use godot::prelude::*;
use pintle_core::formats::wire::{Message, Name, address_of};
use pintle_core::ship::Id;

use super::Link;
use crate::engine::id_of;
use crate::runtime::{Context, Guarded, Rig, Service, enter};

const SIGNAL: &str = "peer_packet";

/// The peer id that stands for all others.
pub const ALL_PEERS: i32 = 0;

/// Each session's exchange, for as long as a ship uses it.
#[derive(Default)]
struct Exchanges(Guarded<HashMap<Id, Weak<Exchange>>>);

impl Service for Exchanges {}

/// Hands the packets of one session to its ships.
struct Exchange {
    session: Gd<SceneMultiplayer>,
    /// The bodies, by address.
    ships: RefCell<HashMap<Name, Id>>,
    listener: Callable,
}

impl Exchange {
    fn of(cx: &Context, mut session: Gd<SceneMultiplayer>) -> Rc<Self> {
        let (id, exchanges) = (id_of(&session), cx.service::<Exchanges>());
        let mut exchanges = exchanges.0.get_mut(cx);
        exchanges
            .get(&id)
            .and_then(Weak::upgrade)
            .unwrap_or_else(|| {
                let exchange = Rc::new_cyclic(|exchange: &Weak<Self>| {
                    let exchange = exchange.clone();
                    let listener = Callable::from_fn("Pintle", move |arguments| {
                        exchange
                            .upgrade()
                            .and_then(|it| enter(|cx| it.deliver(cx, arguments)));
                    });
                    session.connect(SIGNAL, &listener);
                    Self {
                        session,
                        ships: RefCell::default(),
                        listener,
                    }
                });
                exchanges.retain(|_, it| it.strong_count() > 0);
                exchanges.insert(id, Rc::downgrade(&exchange));
                exchange
            })
    }

    fn deliver(&self, cx: &mut Context, arguments: &[&Variant]) -> Option<()> {
        let peer = arguments.first()?.try_to().ok()?;
        let packet: PackedByteArray = arguments.get(1)?.try_to().ok()?;
        let (address, bytes) = address_of(packet.as_slice())?;
        let rig = Rig::find(cx, *self.ships.borrow().get(&address)?)?;
        rig.find_companion::<Link>(cx)?
            .receive(cx, &rig, peer, bytes)
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.session.is_connected(SIGNAL, &self.listener) {
            self.session.disconnect(SIGNAL, &self.listener);
        }
    }
}

/// One ship's place at an exchange.
pub struct Post {
    exchange: Rc<Exchange>,
    address: Name,
    /// Godot made up a name on the body's path, which other peers are unlikely to share.
    pub anonymous: bool,
    body: Id,
}

impl Post {
    /// This peer's id, while it is connected.
    pub fn own_id(&self) -> Option<i32> {
        let peer = self.exchange.session.get_multiplayer_peer()?;
        (peer.get_connection_status() == ConnectionStatus::CONNECTED).then(|| peer.get_unique_id())
    }

    /// Whether a packet for `peer` has anywhere to go.
    pub fn reaches(&self, peer: i32) -> bool {
        let peers = self.exchange.session.get_peers();
        (peers.contains(peer) || peer == ALL_PEERS && !peers.is_empty()) && self.own_id().is_some()
    }

    /// A script can be the peer that carries it.
    pub fn send(&self, cx: &mut Context, peer: i32, message: &Message) {
        if self.reaches(peer) {
            let mode = match message.is_reliable() {
                true => TransferMode::RELIABLE,
                false => TransferMode::UNRELIABLE,
            };
            let packet = PackedByteArray::from(message.encode(self.address));
            let mut session = self.exchange.session.clone();
            cx.outside(|| session.send_bytes_ex(&packet).id(peer).mode(mode).done());
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        let mut ships = self.exchange.ships.borrow_mut();
        // A ship that replaces this one may have the address by now.
        if ships.get(&self.address) == Some(&self.body) {
            ships.remove(&self.address);
        }
    }
}

/// Keeps a ship at the exchange of its body's session while its replicator is `enabled`, and returns
/// whether it is there.
pub fn register(cx: &Context, link: &Link, body: &Gd<PhysicsBody3D>, enabled: bool) -> bool {
    let session = body.get_multiplayer().filter(|_| enabled);
    let moved = std::mem::take(&mut link.state.get_mut(cx).moved);
    let stays = |post: Rc<Post>| Some(id_of(&post.exchange.session)) == session.as_ref().map(id_of);
    if link.post(cx).is_some_and(stays) && !moved {
        return true;
    }
    link.state.get_mut(cx).post = None;
    let session = match session.map(Gd::try_cast::<SceneMultiplayer>) {
        Some(Ok(session)) => session,
        Some(Err(_)) => {
            link.warn_once(
                cx,
                "it does nothing, as its MultiplayerAPI is not a SceneMultiplayer".into(),
            );
            return false;
        }
        None => return false,
    };
    let (root, path) = (
        session.get_root_path().to_string(),
        body.get_path().to_string(),
    );
    let path = path.strip_prefix(&root).unwrap_or(&path);
    let post = Post {
        exchange: Exchange::of(cx, session),
        address: Name::of(path),
        anonymous: path.contains('@'),
        body: id_of(body),
    };
    post.exchange
        .ships
        .borrow_mut()
        .insert(post.address, post.body);
    link.state.get_mut(cx).post = Some(Rc::new(post));
    true
}
