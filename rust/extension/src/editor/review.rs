//! Going over the open scene's ships, a few at a time, and keeping the findings.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::{EditorInterface, PhysicsBody3D};
use godot::prelude::*;

use super::gizmo::Sketch;
use super::plan::Plan;
use super::warnings;
use crate::member::body_above;

/// The least time from one round to the next, in s.
const PAUSE: f64 = 0.2;

/// How long one tick may go on starting new work, so that a large scene cannot stall the editor.
pub const BUDGET: Duration = Duration::from_millis(2);

/// What was last found on a node.
#[derive(Default)]
struct Findings {
    warnings: Vec<String>,
    sketch: Rc<Sketch>,
    plan: Option<Rc<Plan>>,
}

#[derive(Default)]
struct Review {
    /// Pintle's nodes in the editor's tree.
    members: HashSet<InstanceId>,
    /// Those, and the bodies that they are on or have been on.
    nodes: HashMap<InstanceId, Findings>,
    /// What this round has yet to look at: bodies, and nodes that have none.
    queue: Vec<InstanceId>,
    /// Until the next round may begin, in s.
    rest: f64,
}

thread_local! {
    // Never borrowed across a call that could run a user's tool script.
    static REVIEW: RefCell<Review> = RefCell::default();
}

/// Takes note of a node that has entered the tree.
pub fn enlist(node: InstanceId) {
    REVIEW.with_borrow_mut(|review| {
        review.members.insert(node);
        review.nodes.entry(node).or_default();
        review.rest = 0.0;
    });
}

/// Whether a node in the tree is one of Pintle's.
pub fn is_enlisted(node: InstanceId) -> bool {
    REVIEW.with_borrow(|review| review.members.contains(&node))
}

/// Ends the rest before the next round.
pub fn hurry() {
    REVIEW.with_borrow_mut(|review| review.rest = 0.0);
}

/// Lets go of every resource, while the engine is still there to take them.
pub fn forget() {
    REVIEW.take();
}

fn found<T: Default>(node: InstanceId, read: impl FnOnce(&Findings) -> T) -> T {
    REVIEW.with_borrow(|review| review.nodes.get(&node).map(read).unwrap_or_default())
}

/// A node's configuration warnings.
pub fn warnings_of(node: InstanceId) -> PackedStringArray {
    found(node, |it| it.warnings.iter().map(GString::from).collect())
}

/// What a node's gizmo shows.
pub fn sketch_of(node: InstanceId) -> Rc<Sketch> {
    found(node, |it| Rc::clone(&it.sketch))
}

/// The ship that a node is on. It stays the same allocation for as long as the ship is unchanged.
pub fn plan_of(node: InstanceId) -> Option<Rc<Plan>> {
    found(node, |it| it.plan.clone())
}

/// Does the share of the work of one tick, which lasts `delta` s.
pub fn advance(delta: f64) {
    let start = Instant::now();
    REVIEW.with_borrow_mut(|review| {
        review.rest -= delta;
        if review.queue.is_empty() && review.rest <= 0.0 {
            review.begin_round();
            review.rest = PAUSE;
        }
    });
    while let Some(id) = REVIEW.with_borrow_mut(|review| review.queue.pop()) {
        match in_tree(id).map(Gd::try_cast::<PhysicsBody3D>) {
            Some(Ok(body)) => review_ship(&body),
            Some(Err(node)) if body_above(&node.clone().upcast()).is_none() => publish(&node, None),
            _ => {}
        }
        if start.elapsed() > BUDGET {
            break;
        }
    }
}

fn in_tree(id: InstanceId) -> Option<Gd<Node3D>> {
    let node = Gd::<Node3D>::try_from_instance_id(id).ok();
    node.filter(|node| node.is_inside_tree())
}

impl Review {
    fn begin_round(&mut self) {
        let mut subjects = HashSet::new();
        self.nodes.retain(|&id, _| {
            let Some(node) = in_tree(id) else {
                self.members.remove(&id);
                return false;
            };
            let body = match node.try_cast::<PhysicsBody3D>() {
                Ok(body) => Some(body),
                Err(node) => body_above(&node.upcast()),
            };
            subjects.insert(body.map_or(id, |body| body.instance_id()));
            true
        });
        self.queue.extend(subjects);
    }
}

fn review_ship(body: &Gd<PhysicsBody3D>) {
    let known = plan_of(body.instance_id());
    let plan = Plan::read(body, known.as_deref());
    let plan = known
        .filter(|known| **known == plan)
        .unwrap_or_else(|| Rc::new(plan));
    let ship = Ship {
        is_selected: is_selected(body),
        body: body.clone(),
        plan,
    };
    let nodes = ship.plan.members.iter().copied();
    for node in nodes.chain([body.instance_id()]).filter_map(in_tree) {
        publish(&node, Some(&ship));
    }
}

/// The nodes that are selected in the editor.
pub fn selected() -> Vec<Gd<Node>> {
    let selection = EditorInterface::singleton().get_selection();
    let nodes = selection.map(|selection| selection.get_selected_nodes());
    nodes.unwrap_or_default().iter_shared().collect()
}

/// Whether the body, or anything on it, is selected.
fn is_selected(body: &Gd<PhysicsBody3D>) -> bool {
    let is_aboard =
        |node: &Gd<Node>| node.instance_id() == body.instance_id() || body.is_ancestor_of(node);
    selected().iter().any(is_aboard)
}

/// A body, as its nodes' warnings and gizmos see it.
pub struct Ship {
    pub body: Gd<PhysicsBody3D>,
    pub plan: Rc<Plan>,
    pub is_selected: bool,
}

fn publish(node: &Gd<Node3D>, ship: Option<&Ship>) {
    let sketch = Sketch::of(node, ship);
    let id = node.instance_id();
    let warnings = warnings::find(node, ship);
    let (reword, redraw) = REVIEW.with_borrow_mut(|review| {
        let known = review.nodes.entry(id).or_default();
        let changes = (known.warnings != warnings, *known.sketch != sketch);
        *known = Findings {
            warnings,
            sketch: Rc::new(sketch),
            plan: ship.map(|ship| Rc::clone(&ship.plan)),
        };
        changes
    });
    if let Some(mut node) = in_tree(id) {
        if redraw {
            node.update_gizmos();
        }
        if reword {
            node.update_configuration_warnings();
        }
    }
}
