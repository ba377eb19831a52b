//! One ship's place at an exchange.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{PhysicsBody3D, SceneMultiplayer};
use godot::prelude::*;
use pintle_core::formats::wire::{Name, Tag};
use pintle_core::ship::Id;

use super::Link;
use super::exchange::Exchange;
use crate::engine::id_of;
use crate::runtime::Context;

pub struct Post {
    pub exchange: Rc<Exchange>,
    pub address: Name,
    /// Godot made up a name on the body's path, which other peers are unlikely to share.
    pub anonymous: bool,
    body: Id,
    tag: Cell<Option<(i32, Tag)>>,
}

impl Post {
    /// Has the ship get the messages with this peer's tag, and no longer those with the last.
    pub fn answer_to(&self, tag: Option<(i32, Tag)>) {
        let former = self.tag.replace(tag);
        if former != tag {
            let mut tags = self.exchange.tags.borrow_mut();
            if let Some(former) = former.filter(|it| tags.get(it) == Some(&self.body)) {
                tags.remove(&former);
            }
            tags.extend(tag.map(|tag| (tag, self.body)));
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        self.answer_to(None);
        let mut ships = self.exchange.ships.borrow_mut();
        // A ship that replaces this one may have the address by now.
        if ships.get(&self.address) == Some(&self.body) {
            ships.remove(&self.address);
        }
    }
}

/// Keeps a ship at the exchange of its body's session while its replicator is `enabled`. It returns
/// `None` if the ship is at none, and otherwise whether its place is new.
pub fn register(
    cx: &Context,
    link: &Link,
    body: &Gd<PhysicsBody3D>,
    enabled: bool,
) -> Option<bool> {
    let session = body.get_multiplayer().filter(|_| enabled);
    let moved = std::mem::take(&mut link.state.get_mut(cx).moved);
    let stays =
        |post: &Rc<Post>| Some(id_of(&post.exchange.session)) == session.as_ref().map(id_of);
    let known = link.state.get_mut(cx).post.take().filter(stays);
    let (post, is_new) = match known {
        Some(known) if !moved => (known, false),
        known => {
            let session = session?.try_cast::<SceneMultiplayer>().inspect_err(|_| {
                let cause = "it does nothing, as its MultiplayerAPI is not a SceneMultiplayer";
                link.warn_once(cx, cause.into());
            });
            place(cx, link, body, session.ok()?, known)
        }
    };
    link.state.get_mut(cx).post = Some(post);
    Some(is_new)
}

fn place(
    cx: &Context,
    link: &Link,
    body: &Gd<PhysicsBody3D>,
    session: Gd<SceneMultiplayer>,
    known: Option<Rc<Post>>,
) -> (Rc<Post>, bool) {
    let (root, path) = (
        session.get_root_path().to_string(),
        body.get_path().to_string(),
    );
    let path = path.strip_prefix(&root).unwrap_or(&path);
    let given = link.state.get(cx).origin.map(|it| it.address);
    let address = given.unwrap_or_else(|| Name::of(path));
    let known = known.filter(|it| it.address == address);
    let is_new = known.is_none();
    let post = known.unwrap_or_else(|| {
        Rc::new(Post {
            exchange: Exchange::of(cx, session),
            address,
            anonymous: given.is_none() && path.contains('@'),
            body: id_of(body),
            tag: Cell::default(),
        })
    });
    post.exchange.ships.borrow_mut().insert(address, post.body);
    (post, is_new)
}
