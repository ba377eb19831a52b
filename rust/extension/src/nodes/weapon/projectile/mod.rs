//! Missiles and mines: the bodies that weapons have launched.
//!
//! Each is a ship of its own in the level, and outlives its weapon. This service sets it off, and
//! frees it once it is spent.

mod fuse;
mod launch;
mod lock;
mod roll;
mod saving;
mod scene;
mod tripwire;

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::devices::autopilot::{Autopilot, Order, Outline};
use pintle_core::devices::weapon::Weapon;
use pintle_core::ship::Id;

pub use launch::launch;
pub use lock::choose_target;
pub use roll::follow_roll;
pub use saving::{capture, restore};
pub use scene::{Magazine, launcher_of};

use super::impact::Round;
use super::listeners::{Connection, Listeners, Report};
use crate::damage::{self, separation::Clearance};
use crate::engine::{find, is_authority, space_of};
use crate::runtime::{Context, Guarded, Member, Rig, Service};
use roll::Ticket;

/// How long a spent one is kept out of sight while it is shared, in s, for other peers to hear of it.
const LINGER: f32 = 0.6;

/// How far ahead a missile with no target is sent, in m.
const FAR: f32 = 1e5;

/// One projectile, apart from its nodes.
#[derive(Clone)]
struct Projectile {
    round: Round,
    /// In s.
    age: f32,
    /// In s, or 0 for ever.
    lifetime: f32,
    outline: Outline,
    /// What it last went for.
    target: Option<Id>,
    /// It drew nearer to that in the last step.
    closing: bool,
    /// It has been sent straight on.
    astray: bool,
    /// For how long it has been spent, in s.
    spent: Option<f32>,
    /// What other peers know it by, if it is shared.
    ticket: Option<Ticket>,
    /// It is another peer's.
    replica: bool,
    /// Its collision layer and mask, while it is a replica of which there is no word yet.
    concealed: Option<(u32, u32)>,
    /// The areas that it began in and has yet to leave, once it has looked.
    zones: Option<Vec<Id>>,
    /// The name of its weapon, once a save has held it.
    saved_with: Option<StringName>,
}

/// Every projectile, by its body.
#[derive(Default)]
pub struct Projectiles {
    all: Guarded<BTreeMap<Id, Projectile>>,
    /// Each weapon's, oldest first.
    by_weapon: Guarded<BTreeMap<Id, Vec<Id>>>,
    listeners: Guarded<Listeners>,
    tripwire: tripwire::Tripwire,
    /// How many this peer has launched.
    launched: std::cell::Cell<u32>,
}

impl Service for Projectiles {
    fn step(&self, cx: &mut Context, dt: f32) {
        let bodies: Vec<_> = self.all.get(cx).keys().copied().collect();
        for body in bodies {
            match find::<RigidBody3D>(body).filter(|it| !it.is_queued_for_deletion()) {
                Some(node) if node.is_inside_tree() && node.can_process() => {
                    self.fly(cx, body, node, dt);
                    cx.drain();
                }
                Some(_) => {}
                None => _ = self.forget(cx, body),
            }
        }
        let weapons: Vec<_> = self.by_weapon.get(cx).keys().copied().collect();
        for weapon in weapons {
            self.tell_weapon(cx, weapon);
        }
    }
}

impl Projectiles {
    /// The body of the ship that has launched this one, if it is a projectile.
    pub fn launcher_of(&self, cx: &Context, body: Id) -> Option<Id> {
        Some(self.all.get(cx).get(&body)?.round.body)
    }

    /// The bodies that a weapon has out, oldest first.
    pub fn of(&self, cx: &Context, weapon: Id) -> Vec<Gd<RigidBody3D>> {
        let is_out = |it: &Projectile| it.spent.is_none() && it.concealed.is_none();
        let bodies = self.launched_by(cx, weapon).into_iter();
        let bodies = bodies.filter(|it| self.all.get(cx).get(it).is_some_and(is_out));
        (bodies.filter_map(find::<RigidBody3D>))
            .filter(|it| !it.is_queued_for_deletion())
            .collect()
    }

    /// Follows a weapon leaving the tree, perhaps to be freed.
    pub fn bequeath(&self, cx: &Context, weapon: Id) {
        self.listeners.get_mut(cx).note(cx, weapon);
    }

    /// Those that listened to a weapon that has been freed.
    pub fn heirs(&self, cx: &Context, weapon: Id, report: Report) -> Vec<Connection> {
        self.listeners.get_mut(cx).take(weapon, report)
    }

    fn launched_by(&self, cx: &Context, weapon: Id) -> Vec<Id> {
        self.by_weapon
            .get(cx)
            .get(&weapon)
            .cloned()
            .unwrap_or_default()
    }

    fn with<T>(
        &self,
        cx: &Context,
        body: Id,
        access: impl FnOnce(&mut Projectile) -> T,
    ) -> Option<T> {
        self.all.get_mut(cx).get_mut(&body).map(access)
    }

    fn add(&self, cx: &Context, body: Id, projectile: Projectile) {
        let weapon = projectile.round.weapon;
        self.listeners.get_mut(cx).add_shot(weapon);
        self.by_weapon
            .get_mut(cx)
            .entry(weapon)
            .or_default()
            .push(body);
        (cx.service::<Clearance>()).let_pass(cx, body, Some(projectile.round.body));
        self.all.get_mut(cx).insert(body, projectile);
    }

    fn forget(&self, cx: &Context, body: Id) -> Option<()> {
        let weapon = self.all.get_mut(cx).remove(&body)?.round.weapon;
        self.listeners.get_mut(cx).remove_shot(cx, weapon);
        cx.service::<Clearance>().let_pass(cx, body, None);
        self.by_weapon
            .get_mut(cx)
            .get_mut(&weapon)?
            .retain(|&it| it != body);
        Some(())
    }

    /// Takes one out of play, with no sign of that.
    fn remove(&self, cx: &mut Context, body: Id) {
        self.forget(cx, body);
        if let Some(mut node) = find::<RigidBody3D>(body) {
            node.queue_free();
            conceal(cx, node);
        }
    }

    /// Lets a weapon know what it has out.
    fn tell_weapon(&self, cx: &Context, weapon: Id) {
        let bodies = self.launched_by(cx, weapon);
        if bodies.is_empty() {
            self.by_weapon.get_mut(cx).remove(&weapon);
        }
        let all = self.all.get(cx);
        let own = || bodies.iter().filter_map(|it| all.get(it));
        let homing = own().any(|it| it.spent.is_none() && it.target.is_some() && !it.astray);
        if let Some(member) = Member::find(weapon) {
            let is_own = |rig: Rc<Rig>| rig.body().is_some_and(|it| is_authority(&it.node));
            let tickets = own().filter_map(|it| it.ticket);
            let aloft = member
                .rig(cx)
                .is_some_and(is_own)
                .then(|| roll::write(tickets));
            member.adjust_as::<Weapon>(cx, |it| {
                it.homing = homing;
                if let Some(aloft) = aloft {
                    it.aloft = aloft;
                }
            });
        }
    }

    fn fly(&self, cx: &mut Context, body: Id, mut node: Gd<RigidBody3D>, dt: f32) -> Option<()> {
        let mut own = self.with(cx, body, |it| {
            (it.age, it.spent) = (it.age + dt, it.spent.map(|it| it + dt));
            it.clone()
        })?;
        let rig = Rig::find(cx, body)?;
        if let Some(since) = own.spent {
            return (since > LINGER).then(|| self.remove(cx, body));
        } else if rig.ship.get(cx).is_destroyed() {
            return self.spend(cx, &rig);
        } else if own.replica {
            return self.watch(cx, &own, node);
        } else if own.lifetime > 0.0 && own.age > own.lifetime {
            return self.spend(cx, &rig);
        }
        let pilot = (rig.ship.get(cx).rack::<Autopilot>().all().first()).map(|it| {
            let target = it.target.filter(|_| it.order == Order::Intercept);
            (it.fitting.id, target, it.voyage.given_up)
        });
        if let Some((_, Some(target), _)) = pilot {
            (own.target, own.astray) = (Some(target), false);
        }
        let around = pilot
            .is_none()
            .then(|| self.tripwire.feel(cx, &rig, &mut own));
        let around = around.flatten().unwrap_or_default();
        let impact = (around.impact).or_else(|| fuse::sense(cx, &rig, &mut own, around.enemy, dt));
        let is_lost = pilot.filter(|it| it.2 && !std::mem::replace(&mut own.astray, true));
        self.with(cx, body, |it| *it = own.clone());
        if let Some(impact) = impact {
            own.round.land(cx, &mut space_of(&node)?, impact);
            if let Some(collider) = impact.collider {
                // Its explosion stays with what it has hit.
                let struck = find::<RigidBody3D>(collider).map(|it| it.get_linear_velocity());
                node.set_linear_velocity(struck.unwrap_or_default());
            }
            // Nothing that follows from the hit is to find it still armed.
            self.with(cx, body, |it| it.spent = Some(0.0));
            cx.drain();
            self.spend(cx, &rig);
        } else if let Some((pilot, ..)) = is_lost {
            let way = node.get_linear_velocity().try_normalized()?;
            send_on(cx, pilot, node.get_global_position(), way);
        } else if node.get_max_contacts_reported() == 0 {
            node.set_max_contacts_reported(fuse::CONTACTS);
        }
        Some(())
    }

    /// Ends one as a ship is ended, so that its own explosion shows, on every peer.
    fn spend(&self, cx: &mut Context, rig: &Rig) -> Option<()> {
        let lingers = self.with(cx, rig.id, |it| {
            it.spent = Some(0.0);
            it.ticket.is_some() && !it.replica
        })?;
        let hull = rig.ship.get(cx).hull().map(|it| it.fitting.id);
        if let Some(hull) = hull.and_then(|it| rig.member(cx, it)) {
            damage::destroy(cx, &hull);
            cx.drain();
        }
        let mut node = find::<RigidBody3D>(rig.id)?;
        if !lingers {
            node.queue_free();
        }
        conceal(cx, node);
        Some(())
    }
}

/// Takes a body out of sight, and out of everything's way.
fn conceal(cx: &mut Context, mut node: Gd<RigidBody3D>) {
    node.set_collision_layer(0);
    node.set_collision_mask(0);
    cx.outside(|| node.set_visible(false));
}

/// Has a missile fly straight on, into whatever is there.
fn send_on(cx: &mut Context, pilot: Id, from: Vector3, way: Vector3) -> Option<()> {
    Member::find(pilot)?.adjust_as::<Autopilot>(cx, |it| it.avoid_mask = 0);
    let mut pilot = find::<Object>(pilot)?;
    let goal = from + way * FAR;
    cx.outside(|| pilot.call("go_to", vslice![goal]));
    Some(())
}
