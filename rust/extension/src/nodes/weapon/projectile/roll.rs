//! Projectiles on other peers.
//!
//! A weapon's authority sends a roll of those that it has out. Each peer makes the same ones, under
//! the same names, and from there each is a shared ship like any other.

use std::fmt::Write;

use glam::Vec3;
use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::weapon::Weapon;
use pintle_core::formats::save::MOST_PROJECTILES;

use super::launch::{Owner, make, release};
use super::{Projectile, Projectiles};
use crate::engine::{ToCore, find, id_of, is_authority};
use crate::runtime::{Context, Member, Rig};

/// A replica whose weapon has gone outlasts its lifetime by this many seconds.
const GRACE: f32 = 2.0;

/// What a projectile goes by on every peer.
#[derive(Clone, Copy, PartialEq)]
pub struct Ticket {
    /// Its level, as the number of nodes between that and its ship's body.
    pub height: usize,
    /// The peer that has launched it, and simulates it.
    pub peer: i32,
    /// Among those of that peer.
    pub number: u32,
}

impl Ticket {
    /// The name of its body, whose scene calls that `stem`.
    pub fn name(&self, stem: &StringName) -> String {
        format!("{stem}_{}_{}", self.peer, self.number)
    }
}

/// Each number in hexadecimal, after `height:peer:` wherever those change.
pub fn write(tickets: impl Iterator<Item = Ticket>) -> String {
    let (mut roll, mut last) = (String::new(), None);
    for it in tickets {
        if last.replace((it.height, it.peer)) != Some((it.height, it.peer)) {
            _ = write!(roll, "{}:{}:", it.height, it.peer);
        }
        _ = write!(roll, "{:x} ", it.number);
    }
    roll
}

fn read(roll: &str) -> Vec<Ticket> {
    let mut last = None;
    let tickets = roll.split_whitespace().filter_map(|word| {
        let mut fields = word.rsplit(':');
        let number = u32::from_str_radix(fields.next()?, 16).ok()?;
        if let Some((peer, height)) = fields.next().zip(fields.next()) {
            last = height
                .parse()
                .ok()
                .zip(peer.parse().ok().filter(|&it| it > 0));
        }
        last.map(|(height, peer)| Ticket {
            height,
            peer,
            number,
        })
    });
    tickets.take(MOST_PROJECTILES).collect()
}

/// Makes and frees replicas until a weapon has those of its authority's roll.
pub fn follow_roll(cx: &mut Context, weapon: &Member) -> Option<()> {
    let (projectiles, mut known) = (cx.service::<Projectiles>(), Vec::new());
    let told = weapon.read_as::<Weapon, _>(cx, |it| read(&it.aloft))?;
    for body in projectiles.launched_by(cx, weapon.id) {
        match projectiles.with(cx, body, |it| (it.ticket, it.replica)) {
            Some((Some(ticket), true)) if !told.contains(&ticket) => projectiles.remove(cx, body),
            Some((ticket, _)) => known.extend(ticket),
            None => {}
        }
    }
    for ticket in told.into_iter().filter(|it| !known.contains(it)) {
        let muzzle = weapon
            .node()
            .filter(|it| it.is_inside_tree())?
            .get_global_transform()
            .to_core();
        let place = Pose::new(muzzle.rotation, muzzle.origin);
        let instance = make(cx, weapon)?;
        release(
            cx,
            weapon,
            instance,
            Owner::Other(ticket),
            (place, Vec3::ZERO),
        );
    }
    Some(())
}

impl Projectiles {
    /// Shows a replica once there is word of it, and frees one that nobody will tell of again.
    pub(super) fn watch(
        &self,
        cx: &mut Context,
        own: &Projectile,
        mut node: Gd<RigidBody3D>,
    ) -> Option<()> {
        let (body, weapon) = (id_of(&node), own.round.weapon);
        let is_overdue = own.lifetime > 0.0 && own.age > own.lifetime + GRACE;
        let is_orphan = || Member::find(weapon).is_none_or(|it| !it.is_in_play());
        if is_authority(&node.clone().upcast()) || is_overdue && is_orphan() {
            self.remove(cx, body);
        } else if let Some((layer, mask)) = own.concealed {
            // Its replicator freezes it on its first tick, until there is word.
            let has_ticked = Rig::find(cx, body)?.dt() > 0.0;
            (has_ticked && !node.is_freeze_enabled()).then_some(())?;
            self.with(cx, body, |it| it.concealed = None);
            node.set_collision_layer(layer);
            node.set_collision_mask(mask);
            cx.outside(|| node.set_visible(true));
            cx.emit(weapon, "launched", vslice![find::<RigidBody3D>(body)?]);
        }
        Some(())
    }
}
