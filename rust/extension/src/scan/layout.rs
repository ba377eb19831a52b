//! Keeping the scan of a ship in play true.

use std::cell::Cell;
use std::rc::Rc;

use fnv::FnvHashSet;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::devices::tank::Tank;
use pintle_core::ship::Id;

use super::Scan;
use super::watcher::Looks;
use crate::engine::find;
use crate::runtime::{Companion, Context, Guarded, Listener, Rig};

/// A ship's last scan, which is made again only when its nodes have changed.
#[derive(Default)]
pub struct Layout {
    scan: Guarded<Rc<Scan>>,
    /// The rig's revision that the scan is of.
    revision: Cell<Option<u64>>,
    /// The parts that had been shot off when they left.
    pub lost: Guarded<FnvHashSet<Id>>,
    pub(super) looks: Looks,
    listener: Listener,
}

/// The scan of a ship in play, as of now.
pub fn current(cx: &Context, rig: &Rc<Rig>) -> Rc<Scan> {
    rig.companion::<Layout>(cx).refresh(cx, rig)
}

impl Layout {
    /// The last scan, which may be out of date.
    pub fn last(&self, cx: &Context) -> Rc<Scan> {
        Rc::clone(&self.scan.get(cx))
    }

    /// A new scan that goes on from the last, and is not kept. The body need not be in the tree.
    pub fn read(&self, cx: &Context, body: &Gd<PhysicsBody3D>) -> Scan {
        Scan::read(cx, body, &self.scan.get(cx), &self.lost.get(cx))
    }

    /// Looks for the changes that Godot does not announce.
    pub fn verify(&self, cx: &Context, rig: &Rc<Rig>) {
        if self.revision.get() == Some(rig.revision.get()) && self.looks.have_changed(cx) {
            rig.reshape(cx);
        }
    }

    fn refresh(&self, cx: &Context, rig: &Rc<Rig>) -> Rc<Scan> {
        let now = Some(rig.revision.get());
        if self.revision.get() != now
            && let Some(body) = rig.body()
        {
            self.revision.set(now);
            let scan = Rc::new(self.read(cx, &body.node));
            self.lost.replace(cx, scan.lost.clone());
            scan.furnish(&mut rig.ship.get_mut(cx));
            self.watch(cx, rig, &scan);
            self.scan.replace(cx, scan);
        }
        self.last(cx)
    }

    /// Has the nodes and resources that the scan depends on report their changes.
    fn watch(&self, cx: &Context, rig: &Rc<Rig>, scan: &Scan) {
        let listen = |id: Id, signal| {
            if let Some(mut object) = find::<Object>(id).filter(|it| it.has_signal(signal)) {
                self.listener
                    .listen(rig, &mut object, signal, |cx, rig| rig.reshape(cx));
            }
        };
        for &id in scan.brackets.iter().chain([&rig.id]) {
            listen(id, "child_order_changed");
        }
        if rig.ship.get(cx).is_modular() || !rig.ship.get(cx).rack::<Tank>().is_empty() {
            for &shape in scan.colliders.iter().flat_map(|it| &it.shapes) {
                listen(shape, "changed");
            }
            // These go to a part by their names.
            let own = scan.colliders.iter().filter(|it| it.owner.is_some());
            let named = own
                .map(|it| it.node)
                .chain(scan.nested.iter().copied())
                .chain(scan.models.iter().map(|it| it.0));
            if !rig.ship.get(cx).rack::<Part>().is_empty() {
                named.for_each(|id| listen(id, "renamed"));
            }
            self.looks.take(cx, rig, scan);
        }
    }
}

impl Companion for Layout {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        if self.revision.get() != Some(rig.revision.get()) {
            self.refresh(cx, rig);
        }
        false
    }
}
