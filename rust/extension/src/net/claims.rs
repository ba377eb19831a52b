//! `accept_hits`: telling an authority what this peer has done to its ship.

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::damage::LARGEST;
use pintle_core::formats::wire::{Blow, Claim, Message};

use super::Link;
use super::post::Post;
use crate::damage::{self, Blast, Referee, Section, Strike};
use crate::engine::{ToCore, find, id_of, vector3};
use crate::runtime::{Context, Rig};

/// Sends the blows that a replica has had since its last tick, if its authority `accepts` them.
pub fn send(cx: &Context, link: &Link, rig: &Rc<Rig>, accepts: bool) -> Option<()> {
    let referee = match accepts {
        true => rig.companion::<Referee>(cx),
        false => rig.find_companion::<Referee>(cx)?,
    };
    referee.listens.set(accepts);
    let strikes = Some(referee.strikes.replace(cx, Vec::new())).filter(|it| !it.is_empty())?;
    let (post, authority) = link.post(cx).zip(link.state.get(cx).authority)?;
    let (names, root) = (link.names.of(cx, rig), root(&post, rig)?);
    let claim = |strike: Strike| {
        let source = (strike.source.and_then(find::<Node>)).filter(|it| root.is_ancestor_of(it));
        let source = source.map(|it| root.get_path_to(&it).to_string());
        Some(Claim {
            target: names.name_of(strike.section)?,
            blow: strike.blow,
            amount: strike.amount,
            // One that could not be sent counts as of no type.
            kind: Some(strike.kind)
                .filter(|it| it.len() < 1000 && !it.contains(char::is_control))
                .unwrap_or_default(),
            // A made-up name is another node's on another peer.
            source: (source.filter(|it| !it.contains('@') && it.len() < 1000)).unwrap_or_default(),
        })
    };
    for claim in strikes.into_iter().filter_map(claim) {
        (post.exchange).send(cx, authority, Message::Claim(post.address, claim));
    }
    Some(())
}

/// Deals another peer's blow, if the ship is this one's and accepts it.
pub fn receive(cx: &mut Context, link: &Link, rig: &Rc<Rig>, claim: Claim) -> Option<()> {
    link.replicator(cx, rig)
        .filter(|it| it.accept_hits && !link.is_following(cx))?;
    let section = rig.member(cx, link.names.of(cx, rig).device(claim.target)?)?;
    let pose = rig.body()?.node.get_global_transform().to_core();
    if let Blow::Push { direction, point } = claim.blow {
        let impulse = direction * claim.amount.min(LARGEST) as f32;
        return damage::push(cx, rig.id, impulse, point.map(|it| pose.point(it)));
    }
    section.behaviour::<Section>()?;
    let root = root(&*link.post(cx)?, rig)?;
    let path = Some(claim.source).filter(|it| !it.is_empty() && !it.contains(':'));
    let source = path.and_then(|path| root.get_node_or_null(path.as_str()));
    let (source, amount) = (source.filter(|it| root.is_ancestor_of(it)), claim.amount);
    match claim.blow {
        Blow::Hit => damage::hit(cx, &section, (amount, &claim.kind), source.to_variant())?,
        Blow::Collision => damage::collide(cx, &section, amount, source.as_ref().map(id_of), true),
        Blow::Blast { center, radius } => {
            let blast = Blast {
                center: vector3(pose.point(center)),
                radius: radius * f64::from(pose.scale().max_element()),
                amount,
                kind: claim.kind,
                source: source.to_variant(),
            };
            damage::blast(cx, &section, blast)?;
        }
        Blow::Push { .. } => {}
    }
    Some(())
}

/// The node from which the session's paths start.
fn root(post: &Post, rig: &Rig) -> Option<Gd<Node>> {
    (rig.body()?.node).get_node_or_null(&post.exchange.session.get_root_path())
}
