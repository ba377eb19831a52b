//! A ShipDock that is in play.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::PhysicsServer3D;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::dock::{Dock, Seating, port_frame};
use pintle_core::ship::{Fitted, Id};

use crate::engine::{ToCore, find, is_authority, path_between};
use crate::runtime::{Context, Rig};

#[derive(Clone)]
pub(super) struct Port {
    pub id: Id,
    pub rig: Rc<Rig>,
}

impl Port {
    pub fn read<T: Default>(&self, cx: &Context, look: impl FnOnce(&Fitted<Dock>) -> T) -> T {
        let ship = self.rig.ship.get(cx);
        ship.get(self.id).map(look).unwrap_or_default()
    }

    pub fn adjust(&self, cx: &Context, change: impl FnOnce(&mut Fitted<Dock>)) {
        self.rig.ship.get_mut(cx).get_mut(self.id).map(change);
    }

    pub fn partner(&self, cx: &Context) -> Option<Id> {
        self.read(cx, |it| it.partner)
    }

    /// The physics space that its body is in. `process_mode` can take a body out of that.
    pub fn space(&self) -> Option<Rid> {
        let space = PhysicsServer3D::singleton().body_get_space(self.rig.body()?.rid);
        space.is_valid().then_some(space)
    }

    /// Whether this peer simulates its body.
    pub fn is_local(&self) -> bool {
        self.rig.body().is_some_and(|it| is_authority(&it.node))
    }

    /// Its frame in the world.
    pub fn frame(&self) -> Option<Pose> {
        let node = find::<Node3D>(self.id).filter(|it| it.is_inside_tree())?;
        let transform = Some(node.get_global_transform()).filter(Transform3D::is_finite)?;
        Some(port_frame(&transform.to_core(), Vec3::ONE))
    }

    /// How another port lies to this one now.
    pub fn seating_of(&self, other: &Self) -> Option<Seating> {
        Some(Seating::between(&self.frame()?, &other.frame()?))
    }
}

/// Brings a port's paths up to date, as far as the nodes are in the tree.
pub(super) fn note_paths(port: &mut Fitted<Dock>) {
    let (id, port) = (port.fitting.id, &mut port.device);
    let paths = [
        (port.partner, &mut port.partner_path),
        (port.former, &mut port.former_path),
    ];
    for (other, path) in paths.into_iter().filter(|_| !port.unlinked) {
        match other.filter(|&it| find::<Object>(it).is_some()) {
            Some(other) => *path = path_between(id, other).unwrap_or_else(|| path.clone()),
            None => path.clear(),
        }
    }
}
