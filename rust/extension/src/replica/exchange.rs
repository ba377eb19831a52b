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
use pintle_core::replica::{Message, Name, address_of};

use super::{Replicator, ReplicatorRef};
use crate::later;
use crate::member::Member;

const SIGNAL: &str = "peer_packet";

/// The peer id that stands for all others.
pub const EVERYONE: i32 = 0;

thread_local! {
    static EXCHANGES: RefCell<HashMap<InstanceId, Weak<Exchange>>> = RefCell::default();
}

/// Hands the packets of one session to its ships.
struct Exchange {
    session: Gd<SceneMultiplayer>,
    ships: RefCell<HashMap<Name, Weak<Member<Replicator>>>>,
    listener: Callable,
}

impl Exchange {
    fn of(mut session: Gd<SceneMultiplayer>) -> Rc<Self> {
        let id = session.instance_id();
        let known = EXCHANGES.with_borrow(|exchanges| exchanges.get(&id)?.upgrade());
        known.unwrap_or_else(|| {
            let exchange = Rc::new_cyclic(|exchange: &Weak<Self>| {
                let exchange = exchange.clone();
                let listener = Callable::from_fn("Pintle", move |arguments| {
                    exchange.upgrade().and_then(|it| it.deliver(arguments));
                    later::flush();
                });
                session.connect(SIGNAL, &listener);
                Self {
                    session,
                    ships: RefCell::default(),
                    listener,
                }
            });
            EXCHANGES.with_borrow_mut(|exchanges| exchanges.insert(id, Rc::downgrade(&exchange)));
            exchange
        })
    }

    fn deliver(&self, arguments: &[&Variant]) -> Option<()> {
        let peer = arguments.first()?.try_to().ok()?;
        let packet: PackedByteArray = arguments.get(1)?.try_to().ok()?;
        let (address, bytes) = address_of(packet.as_slice())?;
        let ship = self.ships.borrow().get(&address)?.upgrade()?;
        ship.receive(peer, bytes)
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.session.is_connected(SIGNAL, &self.listener) {
            self.session.disconnect(SIGNAL, &self.listener);
        }
        // The list is already gone if the thread is ending.
        let _ = EXCHANGES.try_with(|all| all.borrow_mut().remove(&self.session.instance_id()));
    }
}

/// One ship's place at an exchange.
pub struct Post {
    exchange: Rc<Exchange>,
    address: Name,
    /// Godot made up a name on the body's path, which other peers are unlikely to share.
    pub anonymous: bool,
    ship: Weak<Member<Replicator>>,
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
        (peers.contains(peer) || peer == EVERYONE && !peers.is_empty()) && self.own_id().is_some()
    }

    pub fn send(&self, peer: i32, message: &Message) {
        if self.reaches(peer) {
            let mode = match message.is_reliable() {
                true => TransferMode::RELIABLE,
                false => TransferMode::UNRELIABLE,
            };
            let packet = PackedByteArray::from(message.encode(self.address));
            let mut session = self.exchange.session.clone();
            session.send_bytes_ex(&packet).id(peer).mode(mode).done();
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        let mut ships = self.exchange.ships.borrow_mut();
        // A ship that replaces this one may have the address by now.
        if ships
            .get(&self.address)
            .is_some_and(|it| it.ptr_eq(&self.ship))
        {
            ships.remove(&self.address);
        }
    }
}

/// Keeps a replicator at the exchange of its body's session while it is enabled, and returns
/// whether it is there.
pub fn register(member: &ReplicatorRef, body: &Gd<PhysicsBody3D>) -> bool {
    let session = body.get_multiplayer().filter(|_| member.link.enabled.get());
    let stays = |post: Rc<Post>| {
        Some(post.exchange.session.instance_id()) == session.as_ref().map(Gd::instance_id)
            && Some(post.address) == member.link.name.get()
    };
    if member.post().is_some_and(stays) {
        return true;
    }
    member.role.borrow_mut().post = None;
    let session = match session.map(Gd::try_cast::<SceneMultiplayer>) {
        Some(Ok(session)) => session,
        Some(Err(_)) => {
            member.warn_once(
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
        exchange: Exchange::of(session),
        address: Name::of(path),
        anonymous: path.contains('@'),
        ship: Rc::downgrade(member),
    };
    let ship = post.ship.clone();
    post.exchange.ships.borrow_mut().insert(post.address, ship);
    member.link.name.set(Some(post.address));
    member.role.borrow_mut().post = Some(Rc::new(post));
    true
}
