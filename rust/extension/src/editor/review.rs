//! Going over the open scene's ships, a few at a time, and keeping the findings.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::{EditorInterface, PhysicsBody3D};
use godot::prelude::*;
use pintle_core::ship::Id;

use super::gizmo::Sketch;
use super::warnings;
use crate::engine::{body_above, find, id_of};
use crate::nodes::Advice;
use crate::runtime::{Context, Guarded, Service, observe};
use crate::survey::Draft;

/// The least time from one round to the next, in s.
const PAUSE: f64 = 0.2;

/// How long one tick may go on starting new work, so that a large scene cannot stall the editor.
pub const BUDGET: Duration = Duration::from_millis(2);

/// What was last found on a node, beside its warnings.
#[derive(Clone, Default)]
pub struct Findings {
    pub sketch: Rc<Sketch>,
    /// The ship that it is on. It stays the same allocation for as long as the ship is unchanged.
    pub draft: Option<Rc<Draft>>,
}

#[derive(Default)]
struct Review {
    /// Pintle's nodes, and the bodies that they are on or have been on.
    nodes: Guarded<HashMap<Id, Findings>>,
    /// What this round has yet to look at: bodies, and nodes that have none.
    queue: Guarded<Vec<Id>>,
    /// Until the next round may begin, in s.
    rest: Cell<f64>,
}

impl Service for Review {}

/// Ends the rest before the next round.
pub fn hurry() {
    observe(|cx| cx.service::<Review>().rest.set(0.0));
}

/// Lets go of every resource, while the editor is still there to take them.
pub fn forget() {
    observe(|cx| cx.service::<Review>().nodes.get_mut(cx).clear());
}

/// What was last found on a node.
pub fn findings(node: Id) -> Findings {
    observe(|cx| {
        cx.service::<Review>()
            .nodes
            .get(cx)
            .get(&node)
            .cloned()
            .unwrap_or_default()
    })
}

/// Does the share of the work of one tick, which lasts `delta` s.
pub fn advance(cx: &mut Context, delta: f64) {
    let (start, review, advice) = (
        Instant::now(),
        cx.service::<Review>(),
        cx.service::<Advice>(),
    );
    review.rest.set(review.rest.get() - delta);
    if review.queue.get(cx).is_empty() && (advice.fresh.take() || review.rest.get() <= 0.0) {
        review.begin_round(cx, &advice);
        review.rest.set(PAUSE);
    }
    while let Some(id) = { review.queue.get_mut(cx).pop() } {
        match in_tree(id).map(Gd::try_cast::<PhysicsBody3D>) {
            Some(Ok(body)) => review_ship(cx, body),
            Some(Err(node)) if body_above(&node).is_none() => publish(cx, &node, None),
            _ => {}
        }
        if start.elapsed() > BUDGET {
            break;
        }
    }
}

fn in_tree(id: Id) -> Option<Gd<Node3D>> {
    find::<Node3D>(id).filter(|node| node.is_inside_tree())
}

impl Review {
    fn begin_round(&self, cx: &Context, advice: &Advice) {
        let (mut nodes, mut known) = (self.nodes.get_mut(cx), advice.warnings.get_mut(cx));
        known.retain(|&id, _| in_tree(id).is_some());
        nodes.retain(|id, _| known.contains_key(id));
        let subjects = known.keys().filter_map(|&id| {
            let body = in_tree(id)?
                .try_cast()
                .map_or_else(|node| body_above(&node), Some);
            Some(body.as_ref().map_or(id, id_of))
        });
        self.queue
            .get_mut(cx)
            .extend(subjects.collect::<HashSet<_>>());
    }
}

fn review_ship(cx: &mut Context, body: Gd<PhysicsBody3D>) {
    let (id, known) = (id_of(&body), findings(id_of(&body)).draft);
    if let Some(draft) = Draft::read(cx, &body, known.as_deref())
        .map(Rc::new)
        .or(known)
    {
        let ship = Ship {
            is_selected: is_selected(&body),
            body,
            draft,
        };
        vouch_for_shapes(&ship);
        let nodes = ship.draft.scan.devices.iter().map(|it| it.id);
        for node in nodes.chain([id]).filter_map(in_tree) {
            publish(cx, &node, Some(&ship));
        }
    }
}

/// Godot warns of a body with no shape owner, and knows nothing of the shapes that its parts will
/// give it in play. An empty owner, which is not saved, stands in for those.
fn vouch_for_shapes(ship: &Ship) {
    let mut body = ship.body.clone();
    let owners = body.get_shape_owners().to_vec().into_iter();
    let is_stand_in = |&it: &u32| {
        body.shape_owner_get_shape_count(it) == 0
            && (body.shape_owner_get_owner(it)).is_some_and(|it| id_of(&it) == id_of(&body))
    };
    let stand_in = owners.map(|it| it as u32).find(is_stand_in);
    let is_due = (ship.draft.scan.colliders.iter()).any(|it| it.owner.is_none());
    match (stand_in, is_due) {
        (None, true) => _ = body.create_shape_owner(&ship.body),
        (Some(owner), false) => body.remove_shape_owner(owner),
        _ => return,
    }
    body.update_configuration_warnings();
}

/// The nodes that are selected in the editor.
pub fn selected() -> Vec<Gd<Node>> {
    let selection = EditorInterface::singleton().get_selection();
    let nodes = selection.map(|selection| selection.get_selected_nodes());
    nodes.unwrap_or_default().iter_shared().collect()
}

/// Whether the body, or anything on it, is selected.
fn is_selected(body: &Gd<PhysicsBody3D>) -> bool {
    selected()
        .iter()
        .any(|node| id_of(node) == id_of(body) || body.is_ancestor_of(node))
}

/// A body, as its nodes' warnings and gizmos see it.
pub struct Ship {
    pub body: Gd<PhysicsBody3D>,
    pub draft: Rc<Draft>,
    pub is_selected: bool,
}

fn publish(cx: &mut Context, node: &Gd<Node3D>, ship: Option<&Ship>) {
    let (id, sketch) = (id_of(node), Rc::new(Sketch::of(cx, node, ship)));
    let warnings = warnings::find(cx, node, ship);
    let findings = Findings {
        sketch: Rc::clone(&sketch),
        draft: ship.map(|it| Rc::clone(&it.draft)),
    };
    let former = cx
        .service::<Review>()
        .nodes
        .get_mut(cx)
        .insert(id, findings);
    let said = cx
        .service::<Advice>()
        .warnings
        .get_mut(cx)
        .insert(id, warnings.clone());
    if let Some(mut node) = in_tree(id) {
        if former.unwrap_or_default().sketch != sketch {
            node.update_gizmos();
        }
        if said.unwrap_or_default() != warnings {
            node.update_configuration_warnings();
        }
    }
}
