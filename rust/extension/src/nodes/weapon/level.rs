//! Finding the level that a body is in, and following its moves.
//!
//! Nothing marks a node as a level rather than as a ship's own scene, a squadron or a folder. But
//! only the level holds all that there is to hit.

use std::cell::Cell;
use std::collections::VecDeque;

use glam::{Mat3, Vec3};
use godot::classes::{CanvasItem, CanvasLayer, PathFollow3D, PhysicsBody3D, Viewport};
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::ship::Id;

use crate::engine::{ToCore, find, id_of, is, upward};

/// The most nodes that are searched beneath one. A node that holds more is a level.
const MOST_SEARCHED: usize = 4096;

/// The level that was found last. A search holds while the tree has the same number of nodes.
#[derive(Default)]
pub struct Levels {
    found: Cell<Option<(Id, i32)>>,
}

impl Levels {
    /// The lowest node that holds `body` and every other body of its scene.
    pub fn around(&self, body: &Gd<PhysicsBody3D>) -> Option<Id> {
        let count = body.get_tree().get_node_count();
        let known = self.found.get().filter(|it| it.1 == count);
        let known = known.and_then(|it| find::<Node>(it.0)).filter(|level| {
            level.is_ancestor_of(body) && level.get_viewport() == body.get_viewport()
        });
        let level = id_of(&known.or_else(|| search(body.clone().upcast()))?);
        self.found.set(Some((level, count)));
        Some(level)
    }
}

fn search(body: Gd<Node>) -> Option<Gd<Node>> {
    let scene = body.get_tree().get_current_scene();
    let mut line = vec![body.clone()];
    for node in upward(body.get_parent()) {
        line.push(node.clone());
        if is::<Viewport>(&node) || Some(&node) == scene.as_ref() {
            break;
        }
    }
    let travels = |node: &Gd<Node>| is::<PhysicsBody3D>(node) || is::<PathFollow3D>(node);
    // From the top down, as far as the first node that takes the body with it.
    let steps = || {
        let pairs = line.windows(2).rev().map(|pair| (&pair[1], &pair[0]));
        let mut above = true;
        pairs.take_while(move |(_, child)| std::mem::replace(&mut above, !travels(child)))
    };
    let shared = steps().find(|(node, child)| holds_solid(node, child));
    let alone = || steps().find(|(node, _)| is::<Node3D>(node));
    Some(shared.or_else(alone).or_else(|| steps().last())?.0.clone())
}

/// Whether anything that could stop a shot lies beneath `node`, other than by way of `except`.
fn holds_solid(node: &Gd<Node>, except: &Gd<Node>) -> bool {
    let (mut pending, mut searched) = (VecDeque::from([node.clone()]), 0);
    while let Some(node) = pending.pop_front() {
        for child in (0..node.get_child_count()).filter_map(|index| node.get_child(index)) {
            let is_apart =
                is::<Viewport>(&child) || is::<CanvasItem>(&child) || is::<CanvasLayer>(&child);
            if is_apart || child == *except || child.is_queued_for_deletion() {
                continue;
            }
            searched += 1;
            let kinds = ["PhysicsBody3D", "CSGShape3D", "GridMap"];
            if searched > MOST_SEARCHED || kinds.iter().any(|&kind| child.is_class(kind)) {
                return true;
            }
            pending.push_back(child);
        }
    }
    false
}

/// Where a level stands for its shots.
///
/// Godot tells the physics server of a move only once the frame's scripts have run. Until then the
/// shots stay among the bodies as rays see them.
#[derive(Default)]
pub struct Footing {
    /// The level's pose that the shots go by.
    settled: Pose,
    /// What scripts have asked for besides, in m.
    pub shift: Vec3,
}

impl Footing {
    pub fn new(level: Id) -> Self {
        Self {
            settled: pose_of(level),
            shift: Vec3::ZERO,
        }
    }

    /// The move that the shots have yet to make, if any.
    pub fn owed(&self, level: Id) -> Option<Pose> {
        let (then, now) = (&self.settled, pose_of(level));
        let turn = match now.rotation == then.rotation {
            true => Mat3::IDENTITY,
            false => now.rotation * then.rotation.transpose(),
        };
        let owed = Pose::new(turn, now.origin - turn * then.origin + self.shift);
        (owed != Pose::IDENTITY && owed.origin.is_finite()).then_some(owed)
    }
}

fn pose_of(level: Id) -> Pose {
    let level = find::<Node3D>(level).filter(|it| it.is_inside_tree());
    level.map_or(Pose::IDENTITY, |it| it.get_global_transform().to_core())
}
