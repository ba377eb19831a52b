//! Ships that are docked with each other.
//!
//! Each keeps its own body, so hits, health and paths stay its own. Joints carry what the engine does
//! to one over to the others. They are too soft for more than that, so before each step the bodies
//! are put back in their places and given one motion, and Pintle's own pushes are shared out.

mod capture;
mod cluster;
mod figures;
mod link;
mod overlap;
mod port;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::devices::dock::Dock;
use pintle_core::ship::{Fitted, Id};

pub use link::{dock, release};

use crate::runtime::{Behaviour, Companion, Context, Guarded, Member, Rig, Service};
use capture::Candidate;
use cluster::Cluster;
use overlap::Overlaps;
use port::Port;

/// The ports in play, and the ships that they join.
#[derive(Default)]
struct Docks {
    ports: Guarded<BTreeMap<Id, Port>>,
    /// By each of their bodies.
    clusters: Guarded<BTreeMap<Id, Rc<Cluster>>>,
    overlaps: Overlaps,
    /// The list is kept for its capacity.
    candidates: Guarded<Vec<Candidate>>,
    /// The physics frame of the last review, unless something has changed since.
    reviewed: Cell<Option<u64>>,
}

impl Service for Docks {}

impl Docks {
    fn port(&self, cx: &Context, id: Id) -> Option<Port> {
        self.ports.get(cx).get(&id).cloned()
    }

    fn cluster(&self, cx: &Context, body: Id) -> Option<Rc<Cluster>> {
        self.clusters.get(cx).get(&body).cloned()
    }

    /// Takes apart the cluster that a ship is in. The next review joins what is still docked.
    fn dissolve(&self, cx: &Context, rig: &Rc<Rig>) {
        self.reviewed.set(None);
        rig.wake(cx);
        if let Some(cluster) = self.cluster(cx, rig.id) {
            cluster.part(cx);
            let mut clusters = self.clusters.get_mut(cx);
            cluster
                .rigs
                .iter()
                .for_each(|it| _ = clusters.remove(&it.id));
        }
    }

    /// Lets go, catches and joins, once in a frame and again after any change.
    fn review(&self, cx: &Context, frame: u64) {
        if self.reviewed.get() == Some(frame) {
            return;
        }
        let ports = self.ports.get(cx);
        ports.values().for_each(|it| self.relink(cx, it));
        ports.values().for_each(|it| self.check(cx, it));
        self.capture(cx);
        for port in ports.values() {
            if port.partner(cx).is_some() && self.cluster(cx, port.rig.id).is_none() {
                self.join(cx, port);
            }
        }
        ports.values().for_each(|it| _ = self.push_off(cx, it));
        self.overlaps.review(cx);
        self.reviewed.set(Some(frame));
    }

    fn join(&self, cx: &Context, port: &Port) {
        if port.space().is_some() && port.is_local() {
            let cluster = Rc::new(Cluster::around(cx, self, &port.rig));
            cluster.join(cx, self);
            let entries = cluster.rigs.iter().map(|it| (it.id, Rc::clone(&cluster)));
            self.clusters.get_mut(cx).extend(entries);
        }
    }
}

/// What serves a ship that has ports.
#[derive(Default)]
struct Coupling;

impl Companion for Coupling {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        let (docks, frame) = (
            cx.service::<Docks>(),
            Engine::singleton().get_physics_frames(),
        );
        docks.review(cx, frame);
        let due = |cx: &Context| {
            docks
                .cluster(cx, rig.id)
                .filter(|it| it.is_due(cx, rig, frame))
        };
        for index in 0.. {
            // A flush can run a script, which may do anything to the cluster.
            match due(cx).and_then(|it| it.rigs.get(index).cloned()) {
                Some(member) => member.flush(cx),
                None => break,
            }
        }
        if let Some(cluster) = due(cx) {
            cluster.hold(cx, frame, dt);
        }
        let is_lost = |it: &Fitted<Dock>| it.partner.is_some() && !it.is_working();
        // Nothing announces that a body which forces cannot move has been moved.
        docks.cluster(cx, rig.id).is_some_and(|it| !it.is_loose())
            || rig.ship.get(cx).rack::<Dock>().all().iter().any(is_lost)
    }
}

/// The behaviour of a ShipDock.
#[derive(Default)]
pub struct Couples;

impl Behaviour for Couples {
    fn joined(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        let (docks, id) = (cx.service::<Docks>(), member.id);
        rig.companion::<Coupling>(cx);
        docks.dissolve(cx, rig);
        let rig = Rc::clone(rig);
        docks.ports.get_mut(cx).insert(id, Port { id, rig });
    }

    /// It keeps its partner if it is back by the next step, as on a part that separates.
    fn left(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        let docks = cx.service::<Docks>();
        docks.ports.get_mut(cx).remove(&member.id);
        docks.dissolve(cx, rig);
        let partner = member.read_as::<Dock, _>(cx, |it| it.partner).flatten();
        if let Some(partner) = partner.and_then(|it| docks.port(cx, it)) {
            partner.rig.wake(cx);
        }
    }

    /// The engine may step before the next review, and no joint must then lead out of its space.
    fn disabled(&self, cx: &Context, rig: &Rc<Rig>) {
        cx.service::<Docks>().dissolve(cx, rig);
    }

    fn changed(&self, cx: &Context, member: &Member, name: &str) {
        let id = member.id;
        if matches!(name, "restored" | "partner_path" | "enabled") {
            cx.service::<Docks>().reviewed.set(None);
            cx.queue(move |cx| {
                let docks = cx.service::<Docks>();
                docks.port(cx, id).inspect(|port| docks.relink(cx, port));
            });
        }
    }

    fn before_save(&self, cx: &Context, member: &Member) {
        member.adjust_as::<Dock>(cx, port::note_paths);
    }
}
