//! From the nodes beneath a body to a core ship, for the game and the editor alike.

mod layout;
mod names;
mod pass;
mod paths;
mod watcher;

use std::rc::Rc;

use fnv::{FnvHashMap, FnvHashSet};
use godot::classes::{PhysicsBody3D, Shape3D};
use godot::prelude::*;
use pintle_core::damage::Solid;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Id, Ship};

pub use layout::{Layout, current};
pub use names::{MADE_FROM_MESH, is_made_from_mesh, middle};

use crate::engine::{ToCore, find};
use crate::runtime::{Context, Member};

/// One of Pintle's nodes.
pub struct Found {
    pub id: Id,
    pub class: &'static str,
    /// From the body. It is the same in every copy of the ship.
    pub path: String,
    /// In the body's space, with no notice taken of `top_level` or plain nodes.
    pub carried: Transform3D,
}

/// The shapes that one node gives the body: what Godot calls a shape owner.
#[derive(Clone, PartialEq)]
pub struct Collider {
    pub node: Id,
    /// `None` is the hull.
    pub part: Option<Id>,
    /// Resources, which the node or the body keeps alive.
    pub shapes: Vec<Id>,
    /// In the body's space.
    pub transform: Transform3D,
    /// The user has not disabled it.
    pub enabled: bool,
    /// The body's number for it. It has none for one that is not the body's own child.
    pub owner: Option<u32>,
    /// In the body's space.
    solids: Vec<Solid>,
}

impl Collider {
    /// Each shape with its transform, unless it is disabled.
    pub fn placed(&self) -> impl Iterator<Item = (Gd<Shape3D>, Transform3D)> {
        let shapes = self.shapes.iter().filter(|_| self.enabled);
        shapes.filter_map(|&shape| Some((find(shape)?, self.transform)))
    }
}

/// What lies beneath a body. It holds nodes by id, so that any thread may free them.
#[derive(Default)]
pub struct Scan {
    /// In tree order.
    pub devices: Vec<Found>,
    pub colliders: Vec<Collider>,
    /// The visual nodes outside any part, each with the part that it is named after.
    pub models: Vec<(Id, Option<Id>)>,
    /// The nodes that have metadata, the body included.
    pub annotated: Vec<Id>,
    /// The parts that earlier scans found and that are no longer there, with their paths.
    pub missing: Vec<(Id, String)>,
    /// Those of them that had been shot off.
    pub lost: FnvHashSet<Id>,
    /// The shapes and models that belong to a part by name, and the length of that name.
    named: FnvHashMap<Id, (Id, usize)>,
    /// The collision nodes outside any part that are not the body's own children.
    nested: Vec<Id>,
    /// The nodes whose children bear on the scan, and which are not Pintle's.
    brackets: FnvHashSet<Id>,
    /// The nodes that bear on the body's shapes, and whose changes Godot does not announce.
    silent: FnvHashSet<Id>,
}

impl Scan {
    /// Scans `body`, in or out of the tree. `former` is its last scan, and `lost` the parts that had
    /// been shot off when they left it.
    pub fn read(
        cx: &Context,
        body: &Gd<PhysicsBody3D>,
        former: &Self,
        lost: &FnvHashSet<Id>,
    ) -> Self {
        pass::read(cx, body, former, lost)
    }

    /// Tells `ship` the order of its devices, and where its shapes are.
    pub fn furnish(&self, ship: &mut Ship) {
        ship.structure.solids.clear();
        for (rank, found) in (0..).zip(&self.devices) {
            if let Some(device) = ship.device_mut(found.id) {
                device.fitting_mut().rank = rank;
            }
            if let Some(part) = ship.get_mut::<Part>(found.id) {
                part.fitting.mount = found.carried.to_core();
                part.solids.clear();
            }
        }
        for collider in self.colliders.iter().filter(|it| it.enabled) {
            let solids = match collider.part {
                Some(part) => ship.get_mut::<Part>(part).map(|part| &mut part.solids),
                None => Some(&mut ship.structure.solids),
            };
            solids
                .into_iter()
                .for_each(|it| it.extend(&collider.solids));
        }
    }

    /// The part that a shape or a model outside any part is named after.
    pub fn namesake(&self, node: Id) -> Option<Id> {
        Some(self.named.get(&node)?.0)
    }

    /// The members that were found, of those that still exist.
    pub fn members(&self) -> impl Iterator<Item = (&Found, Rc<Member>)> {
        (self.devices.iter()).filter_map(|found| Some((found, Member::find(found.id)?)))
    }

    /// A ship of copies of the devices, for a body that is not in play.
    pub fn copy_ship(&self, cx: &Context, body: &Gd<PhysicsBody3D>) -> Ship {
        use crate::engine::{id_of, place_on, upward};
        let mut ship = Ship::default();
        for (_, member) in self.members() {
            if let Some((mut device, node)) =
                member.read(cx, |it| it.duplicate()).zip(member.node())
            {
                let mut above = upward(node.get_parent()).map(|it| id_of(&it));
                let fitting = device.fitting_mut();
                fitting.processing = true;
                fitting.holder = above.find(|&it| ship.device(it).is_some());
                fitting.mount = place_on(body, node, |_| false).0;
                ship.add(device);
            }
        }
        self.furnish(&mut ship);
        ship
    }
}
