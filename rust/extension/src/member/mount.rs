//! Where a node stands on its body.

use std::cell::Cell;

use godot::prelude::*;
use pintle_core::body::Pose;

use super::Link;
use crate::vectors::ToCore;

/// A node's pose in its body's space, kept while nothing can change it unannounced.
///
/// Members report their own moves, so that holds if only members lie between node and body.
#[derive(Default)]
pub(super) struct Mount(Cell<Option<Pose>>);

impl Mount {
    pub fn forget(&self) {
        self.0.set(None);
    }
}

impl Link {
    /// Where the node stands in its body's space, as of now.
    #[inline]
    pub fn mount(&self) -> Pose {
        self.mount
            .0
            .get()
            .or_else(|| self.measure())
            .unwrap_or_default()
    }

    /// The same, if it cannot change without a new revision of the node's roster.
    pub fn fixed_mount(&self) -> Option<Pose> {
        self.mount();
        self.mount.0.get()
    }

    /// Multiplies local transforms where it can, since global ones lose precision far from the origin.
    fn measure(&self) -> Option<Pose> {
        let (node, rig) = (self.node()?, self.rig()?);
        let (mut transform, mut fixed) = (Transform3D::IDENTITY, true);
        for frame in std::iter::successors(Some(node), |frame| frame.get_parent_node_3d()) {
            let id = frame.instance_id();
            if id == rig.body_id() {
                let pose = transform.to_core();
                self.mount.0.set(fixed.then_some(pose));
                return Some(pose);
            }
            fixed = fixed && rig.crew.everyone.includes(id);
            transform = frame.get_transform() * transform;
        }
        // A plain `Node` or `top_level` has cut the chain, so `transform` is the global one.
        let body = rig.body()?.get_global_transform().to_core();
        Some(transform.to_core().seen_from(&body))
    }
}
