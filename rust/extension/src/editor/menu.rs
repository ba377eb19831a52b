//! The Ship menu above the 3D view, which shows while a rigid body or anything on one is selected.

use godot::classes::editor_toaster::Severity;
use godot::classes::{
    EditorInterface, EditorUndoRedoManager, IMenuButton, MenuButton, PhysicsBody3D, RigidBody3D,
};
use godot::prelude::*;
use pintle_core::ship::Id;

use super::review;
use crate::engine::{body_above, find, id_of, walk};
use crate::nodes::outfit::{Plan, USUAL_ACCELERATION, plan_parts, plan_thrusters};
use crate::runtime::{Context, enter};

type Planner = fn(&mut Context, &Gd<Node3D>) -> Result<Plan, String>;

/// Each item's title, its tip, what it makes, and its job.
const ITEMS: [(&str, &str, &str, Planner); 2] = [
    (
        "Make Parts from Model",
        "Gives each mesh beneath the selected node a ShipPart with a convex shape.\n\
         Choose it again after the model has changed.",
        "parts",
        plan_parts,
    ),
    (
        "Fit Thrusters",
        "Gives the ship of a ThrusterDrive a balanced set of thrusters.\n\
         Choose it again after its shape or its mass has changed.",
        "thrusters",
        thrusters,
    ),
];

#[derive(GodotClass)]
#[class(internal, tool, init, base = MenuButton)]
pub struct PintleMenu {
    base: Base<MenuButton>,
}

#[godot_api]
impl IMenuButton for PintleMenu {
    fn ready(&mut self) {
        let mut button = self.base_mut();
        button.set_text("Ship");
        button.set_flat(false);
        button.set_theme_type_variation("FlatMenuButton");
        button.set_switch_on_hover(true);
        button.hide();
        if let Some(mut popup) = button.get_popup() {
            for (index, (title, tip, ..)) in (0..).zip(ITEMS) {
                popup.add_item(title);
                popup.set_item_tooltip(index, tip);
            }
            popup.connect("index_pressed", &button.callable("choose"));
        }
        if let Some(mut selection) = EditorInterface::singleton().get_selection() {
            selection.connect("selection_changed", &button.callable("follow_selection"));
        }
    }
}

#[godot_api]
impl PintleMenu {
    #[func(gd_self)]
    fn follow_selection(this: Gd<Self>) {
        let is_ship = |it: Gd<PhysicsBody3D>| it.try_cast::<RigidBody3D>().is_ok();
        let shown = subject().and_then(|it| body_of(&it)).is_some_and(is_ship);
        this.upcast::<MenuButton>().set_visible(shown);
    }

    #[func(gd_self)]
    fn choose(_this: Gd<Self>, index: i32) {
        let Some((&(title, _, made, planner), node)) = ITEMS.get(index as usize).zip(subject())
        else {
            return;
        };
        let outcome = check_editable(&node).and_then(|()| enter(|cx| planner(cx, &node)));
        match outcome {
            Err(cause) => tell(&format!("{title}: {cause}."), Severity::WARNING),
            Ok(plan) => {
                let count = plan.outcome.len();
                if plan.branches.is_empty() && plan.values.is_empty() {
                    tell(&format!("The {made} are up to date."), Severity::INFO);
                } else {
                    commit(title, &plan, &node);
                    tell(&format!("Made or updated {made}: {count}."), Severity::INFO);
                }
                plan.warning.inspect(|it| tell(it, Severity::WARNING));
            }
        }
        review::hurry();
    }
}

/// The one node that is selected.
fn subject() -> Option<Gd<Node3D>> {
    let [node] = review::selected().try_into().ok()?;
    node.try_cast().ok()
}

fn body_of(node: &Gd<Node3D>) -> Option<Gd<PhysicsBody3D>> {
    node.clone().try_cast().ok().or_else(|| body_above(node))
}

/// For the selected drive, or else the first on the ship.
fn thrusters(cx: &mut Context, node: &Gd<Node3D>) -> Result<Plan, String> {
    let mut drive = node.is_class("ThrusterDrive").then(|| id_of(node));
    if let Some(body) = body_of(node) {
        walk(&body, |it| {
            drive = drive.or_else(|| it.is_class("ThrusterDrive").then(|| id_of(it)));
            drive.is_none()
        });
    }
    let drive = drive.ok_or("the ship has no ThrusterDrive. Add one to the body first")?;
    plan_thrusters(cx, drive, USUAL_ACCELERATION, true)
}

/// The editor would not save a change to a node inside an instanced scene.
fn check_editable(node: &Gd<Node3D>) -> Result<(), String> {
    let root = EditorInterface::singleton().get_edited_scene_root();
    let Some((root, body)) = root.zip(body_of(node)) else {
        return Ok(());
    };
    let mut sealed = None;
    walk(&body, |it| {
        let is_ours = ["ModularShip", "ShipPart", "ThrusterDrive"].map(|class| it.is_class(class));
        let scene = it.get_owner().filter(|_| is_ours.contains(&true));
        // A component, such as a wing's scene, is no reason to refuse the rest of the ship.
        let scene = scene.filter(|it| id_of(it) == id_of(&body) || it.is_ancestor_of(&body));
        sealed =
            (sealed.take()).or(scene.filter(|it| *it != root && !root.is_editable_instance(it)));
        true
    });
    sealed.map_or(Ok(()), |scene| {
        let path = scene.get_scene_file_path();
        Err(format!(
            "this ship is an instance. Open {path} and do it there"
        ))
    })
}

fn commit(title: &str, plan: &Plan, context: &Gd<Node3D>) -> Option<()> {
    let editor = EditorInterface::singleton();
    let (mut history, root) = (
        editor.get_editor_undo_redo()?,
        editor.get_edited_scene_root()?,
    );
    history
        .create_action_ex(title)
        .custom_context(context)
        .done();
    for &(parent, branch) in &plan.branches {
        add_branch(&mut history, &root, parent, branch);
    }
    for node in plan.made.iter().filter_map(|&it| find::<Node>(it)) {
        history.add_do_method(&node, "set_owner", vslice![root]);
    }
    for (node, property, value) in &plan.values {
        if let Some(node) = find::<Node>(*node) {
            reveal(&mut history, &root, &node);
            history.add_do_property(&node, *property, value);
            match (property.strip_prefix("metadata/"), node.get(*property)) {
                // As a property, a null would be stored and not removed.
                (Some(key), former) => {
                    history.add_undo_method(&node, "set_meta", vslice![key, former])
                }
                (None, former) => history.add_undo_property(&node, *property, &former),
            }
        }
    }
    history.commit_action();
    Some(())
}

fn add_branch(history: &mut EditorUndoRedoManager, root: &Gd<Node>, parent: Id, branch: Id) {
    if let Some((parent, branch)) = find::<Node>(parent).zip(find::<Node>(branch)) {
        reveal(history, root, &parent);
        history.add_do_method(&parent, "add_child", vslice![branch, true]);
        history.add_do_reference(&branch);
        history.add_undo_method(&parent, "remove_child", vslice![branch]);
    }
}

/// Makes the children of the instances that hold `node` editable, so that its change is saved.
fn reveal(history: &mut EditorUndoRedoManager, root: &Gd<Node>, node: &Gd<Node>) {
    let scenes = std::iter::successors(node.get_owner(), |it| it.get_owner());
    for scene in scenes.filter(|it| root.is_ancestor_of(it) && !root.is_editable_instance(it)) {
        history.add_do_method(root, "set_editable_instance", vslice![scene, true]);
        history.add_undo_method(root, "set_editable_instance", vslice![scene, false]);
    }
}

fn tell(message: &str, severity: Severity) {
    if let Some(mut toaster) = EditorInterface::singleton().get_editor_toaster() {
        toaster.push_toast_ex(message).severity(severity).done();
    }
}
