//! A core ship on a Godot body.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use fnv::FnvHashMap;
use glam::Vec3;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::ship::{Event, Happening, Id, Outcome, Ship};

use super::listener::{Reaction, react};
use super::pace::Pace;
use super::{Context, Guarded, Member, Welded};
use crate::engine::{
    Body, GroundRay, Motion, Probe, Sleep, callback, id_of, instance, place_on, unchecked, vector3,
};

/// When a [`Companion`] has its turn before a step.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Turn {
    /// It may put the whole ship into another state.
    First,
    /// It may change the body.
    Early,
    /// It reads what the step needs.
    Last,
    /// It sees the ship as the step will.
    Final,
}

/// Something that serves one ship from Godot's side. A rig has at most one of each type.
pub trait Companion: Any {
    fn turn(&self) -> Turn {
        Turn::Last
    }

    /// Its work before a step of `dt`. It returns whether it needs the next, even if the body sleeps.
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool;

    /// Brings the ship up to date before a script changes it, and returns whether another peer
    /// would undo that change.
    fn catch_up(&self, _cx: &mut Context, _rig: &Rc<Rig>) -> bool {
        false
    }

    /// Follows a change among the nodes beneath the body.
    fn reshaped(&self, _cx: &Context, _rig: &Rc<Rig>) {}

    /// Gives back what it has taken over, as the body leaves the tree.
    fn release(&self, _cx: &Context, _rig: &Rc<Rig>) {}
}

/// Everything that Pintle has on one body.
#[derive(Default)]
pub struct Rig {
    /// The body's.
    pub id: Id,
    pub ship: Guarded<Ship>,
    /// What is known of the body.
    pub probe: Guarded<Probe>,
    /// How the ship looks for ground, once something has given it a ray.
    pub ground_ray: Guarded<Option<GroundRay>>,
    /// Where others aim, in the body's space, if not at its first shape.
    pub aim_point: Cell<Option<Vec3>>,
    /// Counts the changes among the nodes beneath the body.
    pub revision: Cell<u64>,
    /// While the body is fixed to others.
    pub weld: Guarded<Option<Welded>>,
    /// This peer flies the ship, though another is its authority.
    pub predicted: Cell<bool>,
    /// This peer is its authority, and another flies it.
    pub steered: Cell<bool>,
    /// What the last step asked of the engine, while it is predicted.
    pub outcome: Guarded<Option<Box<Outcome>>>,
    /// How many ticks in the past its pilot sees other ships.
    pub rewind: Cell<f32>,
    pub(super) members: Guarded<FnvHashMap<Id, Rc<Member>>>,
    pub(super) companions: Guarded<Vec<Rc<dyn Companion>>>,
    pub(super) sleep: Guarded<Sleep>,
    pub(super) pace: Pace,
    /// `None` for a rig that is put together for a moment.
    pub(super) attached: Option<Body>,
    /// While this is false, another thread may be freeing the body.
    in_tree: Cell<bool>,
    shelved: Cell<bool>,
    /// The devices that have moved, or can move unannounced.
    unplaced: Guarded<Vec<Id>>,
}

impl Rig {
    /// The rig of a body that is in the tree. It is made on first use.
    pub fn of(cx: &Context, mut node: Gd<PhysicsBody3D>) -> Rc<Self> {
        let id = id_of(&node);
        let rig = Self::find(cx, id).unwrap_or_else(|| {
            let body = Body::new(node.clone());
            let mut connect = |signal: &str, reaction: Reaction| {
                node.connect(signal, &callback(move |_| react(id, reaction)));
            };
            connect("tree_exiting", |cx, rig| rig.leave_tree(cx));
            if body.rigid.is_some() {
                connect("sleeping_state_changed", |cx, rig| rig.wake(cx));
            }
            let rig = Rc::new(Self {
                id,
                attached: Some(body),
                ..Self::default()
            });
            cx.runtime.rigs.get_mut(cx).insert(id, Rc::clone(&rig));
            rig
        });
        if !rig.in_tree.replace(true) {
            rig.probe.get_mut(cx).forget();
        }
        rig
    }

    /// A rig with no body, for nodes outside the tree to board for a moment.
    pub fn provisional() -> Rc<Self> {
        let ship = Guarded::new(Ship::provisional());
        Rc::new(Self {
            ship,
            ..Self::default()
        })
    }

    /// The rig of the body with this id, if it has one.
    pub fn find(cx: &Context, body: Id) -> Option<Rc<Self>> {
        cx.runtime.rigs.get(cx).get(&body).cloned()
    }

    /// Every rig, in the tree or not.
    pub fn all(cx: &Context) -> Vec<Rc<Self>> {
        cx.runtime.rigs.get(cx).values().cloned().collect()
    }

    /// The body, while it is in the tree.
    pub fn body(&self) -> Option<&Body> {
        let body = self.attached.as_ref().filter(|_| self.in_tree.get())?;
        unchecked::is_inside_tree(&body.node).then_some(body)
    }

    /// The body, while it is in the tree, if it is a rigid one.
    pub fn rigid(&self) -> Option<Gd<RigidBody3D>> {
        self.body()?.rigid.clone()
    }

    /// Has a move of the body's node reach the physics server.
    pub fn flush(&self, cx: &mut Context) {
        if let Some(rigid) = self.body().and_then(Body::dynamic) {
            cx.outside(|| unchecked::flush_transform(rigid));
        }
    }

    /// How the body moves at this moment.
    pub fn motion(&self, cx: &mut Context) -> Option<Motion> {
        self.flush(cx);
        Motion::of(self.body()?, &self.probe.get(cx))
    }

    /// The member with this id, if it is aboard.
    pub fn member(&self, cx: &Context, id: Id) -> Option<Rc<Member>> {
        self.members.get(cx).get(&id).cloned()
    }

    /// The companion of this type, if the ship has needed one.
    pub fn find_companion<C: Companion>(&self, cx: &Context) -> Option<Rc<C>> {
        let companions = self.companions.get(cx);
        let known = companions
            .iter()
            .find(|it| (&***it as &dyn Any).is::<C>())?;
        (Rc::clone(known) as Rc<dyn Any>).downcast().ok()
    }

    /// The companion of this type, which is made on first use.
    pub fn companion<C: Companion + Default>(&self, cx: &Context) -> Rc<C> {
        self.find_companion(cx).unwrap_or_else(|| {
            let (companion, mut all) = (Rc::<C>::default(), self.companions.get_mut(cx));
            let place = all.partition_point(|it| it.turn() <= companion.turn());
            all.insert(place, Rc::<C>::clone(&companion));
            companion
        })
    }

    pub(super) fn companion_at(&self, cx: &Context, index: usize) -> Option<Rc<dyn Companion>> {
        self.companions.get(cx).get(index).cloned()
    }

    /// See [`Companion::catch_up`].
    pub fn catch_up(self: &Rc<Self>, cx: &mut Context) -> bool {
        let first = self.companion_at(cx, 0);
        first.is_some_and(|first| first.catch_up(cx, self))
    }

    /// Changes the ship, has that take effect on this tick, and passes its events on.
    pub fn edit<T>(
        self: &Rc<Self>,
        cx: &Context,
        change: impl FnOnce(&mut Ship, &mut Vec<Event>) -> T,
    ) -> T {
        let mut events = Vec::new();
        let result = change(&mut self.ship.get_mut(cx), &mut events);
        self.dispatch(cx, &mut events);
        self.wake(cx);
        result
    }

    pub(super) fn dispatch(&self, cx: &Context, events: &mut Vec<Event>) {
        for Event { device, what } in events.drain(..) {
            if let Happening::Press {
                body,
                force,
                offset,
            } = what
            {
                PhysicsServer3D::singleton()
                    .body_apply_force_ex(Rid::new(body.0), vector3(force))
                    .position(vector3(offset))
                    .done();
            } else if let Some(member) = self.member(cx, device) {
                member.behaviour.hear(cx, &member, what);
            }
        }
    }

    /// Follows a change among the nodes beneath the body.
    pub fn reshape(self: &Rc<Self>, cx: &Context) {
        self.revision.set(self.revision.get() + 1);
        for companion in (0..).map_while(|index| self.companion_at(cx, index)) {
            companion.reshaped(cx, self);
        }
        self.wake(cx);
    }

    /// Follows the move of a member, and so of those that it holds.
    pub(super) fn note_move(self: &Rc<Self>, cx: &Context, id: Id) {
        let ship = self.ship.get(cx);
        if ship.device(id).is_some_and(|device| !device.is_placed()) {
            // It may have shapes, whose places a scan finds.
            self.reshape(cx);
        } else if self
            .member(cx, id)
            .is_some_and(|it| !it.unplaced.replace(true))
        {
            self.unplaced.get_mut(cx).push(id);
        }
        for &held in ship.held(Some(id)) {
            self.note_move(cx, held);
        }
        self.wake(cx);
    }

    /// Brings the devices' mounts up to date.
    #[inline]
    pub fn place_devices(&self, cx: &Context) {
        let mut unplaced = self.unplaced.get_mut(cx);
        if !unplaced.is_empty() {
            unplaced.retain(|&id| self.place(cx, id) == Some(false));
        }
    }

    /// Returns whether the device's mount cannot change unannounced from here on.
    fn place(&self, cx: &Context, id: Id) -> Option<bool> {
        let (members, mut ship) = (self.members.get(cx), self.ship.get_mut(cx));
        let (member, body) = (members.get(&id)?, &self.attached.as_ref()?.node);
        let (mount, fixed) = place_on(body, member.node()?, |it| members.contains_key(&it));
        if ship.device(id)?.fitting().mount != mount {
            ship.device_mut(id)?.fitting_mut().mount = mount;
        }
        member.unplaced.set(!fixed);
        Some(fixed)
    }

    /// Gives the body back as it was found.
    fn leave_tree(self: &Rc<Self>, cx: &Context) {
        for companion in (0..).map_while(|index| self.companion_at(cx, index)) {
            companion.release(cx, self);
        }
        if let Some(rigid) = self.rigid() {
            self.sleep.get_mut(cx).release(&rigid);
        }
        self.pace.pulse.replace(cx, None);
        self.ship.get_mut(cx).pushes.clear();
        self.ground_ray.replace(cx, None);
        self.unplaced.get_mut(cx).clear();
        self.in_tree.set(false);
        self.stop();
        if !self.shelved.replace(true) {
            let id = self.id;
            cx.defer(move |cx| Self::review_shelved(cx, id));
        }
    }

    /// Drops the rig of a body that has left the tree, if that has been freed since.
    pub(super) fn review_shelved(cx: &Context, body: Id) {
        if !instance(body).lookup_validity() {
            cx.runtime.rigs.get_mut(cx).remove(&body);
        } else if let Some(rig) = Self::find(cx, body) {
            rig.shelved.set(!rig.in_tree.get());
            cx.runtime
                .shelved
                .get_mut(cx)
                .extend(rig.shelved.get().then_some(body));
        }
    }
}
