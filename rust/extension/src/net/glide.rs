//! Showing a predicted ship's corrections smoothly.
//!
//! The body jumps in the physics server. Its node, and so its models and any camera, is drawn at an
//! offset that fades, and of which the server is not told.

use godot::classes::SceneTree;
use godot::prelude::*;
use pintle_core::prediction::Smoothing;
use pintle_core::replica::Sample;

use super::{Link, body, walls};
use crate::engine::{find, id_of};
use crate::runtime::{Context, Rig, enter};

const SIGNAL: &str = "physics_frame";

pub struct Glide {
    pub smoothing: Smoothing,
    /// The node is not where the body is.
    apart: bool,
    tree: pintle_core::ship::Id,
    listener: Callable,
}

impl Glide {
    /// Godot puts the node back on the body before each tick. Scripts are to see it as it is drawn.
    pub fn new(rig: &Rig) -> Option<Self> {
        let (id, mut tree) = (rig.id, rig.body()?.node.get_tree());
        let listener = Callable::from_fn("Pintle", move |_| {
            enter(|cx| {
                let rig = Rig::find(cx, id)?;
                show(cx, &*rig.find_companion::<Link>(cx)?, &rig, false)
            });
        });
        tree.connect(SIGNAL, &listener);
        Some(Self {
            smoothing: Smoothing::default(),
            apart: false,
            tree: id_of(&tree),
            listener,
        })
    }
}

impl Drop for Glide {
    fn drop(&mut self) {
        let tree = find::<SceneTree>(self.tree);
        if let Some(mut tree) = tree.filter(|it| it.is_connected(SIGNAL, &self.listener)) {
            tree.disconnect(SIGNAL, &self.listener);
        }
    }
}

/// Puts the node where the ship is to be seen. A pose that will be `drawn` is kept out of walls.
pub fn show(cx: &mut Context, link: &Link, rig: &Rig, drawn: bool) -> Option<()> {
    let mut rigid = link.flown_body(cx, rig)?;
    let pose = {
        let mut predictor = link.predictor.get_mut(cx);
        let glide = &mut predictor.as_mut()?.glide;
        let offset = glide.smoothing != Smoothing::default();
        (drawn || offset).then_some(())?;
        let (actual, (way, turn)) = (body::sample(cx, rig, 0.0)?, glide.smoothing.offset());
        let depth = (drawn.then(|| walls::depth(rig, &actual, way)))
            .flatten()
            .unwrap_or_default();
        glide.smoothing.shorten(depth);
        let mut seen = Sample {
            position: actual.position + way - depth,
            rotation: (turn * actual.rotation).normalize(),
            ..actual
        };
        let way_out = drawn.then(|| walls::way_out(rig, &seen)).flatten();
        seen.position += way_out.unwrap_or_default();
        let apart = offset || way_out.is_some();
        (std::mem::replace(&mut glide.apart, apart) || apart).then_some(())?;
        body::transform(&rigid, &seen)
    };
    rigid.set_ignore_transform_notification(true);
    cx.outside(|| rigid.set_global_transform(pose));
    find::<Node3D>(rig.id)?.set_ignore_transform_notification(false);
    Some(())
}
