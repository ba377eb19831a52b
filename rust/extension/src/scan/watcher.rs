//! Noticing the changes that Godot does not announce: a `CollisionShape3D` that is moved, swapped
//! or disabled, and a moved pivot with parts beneath it.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::part::Part;

use super::{Layout, Scan};
use crate::engine::find;
use crate::engine::unchecked::{Look, Watched};
use crate::runtime::{Context, Guarded, Rig, Service};

/// One ship's silent nodes, as its last scan found them.
#[derive(Default)]
pub struct Looks {
    seen: Guarded<Vec<(Watched, Option<Look>)>>,
    /// The [`ShapeWatcher`] has the ship on its list.
    listed: Cell<bool>,
}

impl Looks {
    /// Remembers how the silent nodes of `scan` are now, and watches them from here on.
    pub fn take(&self, cx: &Context, rig: &Rc<Rig>, scan: &Scan) {
        let nodes = scan.silent.iter().filter_map(|&id| find::<Node3D>(id));
        let seen = nodes.map(Watched::new).map(|it| (it, it.look())).collect();
        self.seen.replace(cx, seen);
        if !scan.silent.is_empty() && !self.listed.replace(true) {
            cx.service::<ShapeWatcher>()
                .ships
                .get_mut(cx)
                .push((Rc::clone(rig), rig.companion(cx)));
        }
    }

    pub fn have_changed(&self, cx: &Context) -> bool {
        self.seen
            .get(cx)
            .iter()
            .any(|(node, look)| node.look() != *look)
    }
}

/// Looks at every ship whose mass or parts hang on silent nodes, asleep or not, before each step.
#[derive(Default)]
struct ShapeWatcher {
    ships: Guarded<Vec<(Rc<Rig>, Rc<Layout>)>>,
}

impl Service for ShapeWatcher {
    fn step(&self, cx: &mut Context, _: f32) {
        self.ships.get_mut(cx).retain(|(rig, layout)| {
            let ship = rig.ship.get(cx);
            let matters =
                !ship.rack::<Part>().is_empty() || ship.hull().is_some_and(|hull| hull.mass > 0.0);
            drop(ship);
            // A ship that comes to matter again is scanned, and so listed, again.
            layout.looks.listed.set(matters);
            if matters {
                layout.verify(cx, rig);
            }
            matters
        });
    }
}
