//! A weapon's `projectile_scene`, and making a ship of it.

use std::cell::Cell;
use std::rc::Rc;

use glam::Mat3;
use godot::classes::{ClassDb, RigidBody3D, SceneState};
use godot::prelude::*;
use pintle_core::devices::autopilot::Autopilot;
use pintle_core::devices::hover::Hover;
use pintle_core::devices::hull::Hull;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::thruster::Thruster;
use pintle_core::devices::weapon::{Launcher, Weapon};
use pintle_core::ship::{Device, Id};

use crate::engine::{ToCore, describe, id_of, upward, walk};
use crate::runtime::{Context, Guarded, Member, member_of};

/// The health of a projectile whose scene has no ModularShip: one shot of a default gun.
const FRAIL: f64 = 10.0;

/// How deep scenes are followed into the scenes that they hold.
const DEEPEST: usize = 16;

/// What a weapon launches.
#[derive(Default)]
pub struct Magazine {
    pub scene: Guarded<Option<Gd<PackedScene>>>,
    /// The log has had the error for this scene.
    pub reported: Cell<bool>,
    /// A restore has yet to put its projectiles back.
    pub restoring: Cell<bool>,
}

/// What a scene is as a projectile, found without running any of its scripts.
pub fn launcher_of(scene: &Gd<PackedScene>) -> Launcher {
    let is_body = |class: &StringName| ClassDb::singleton().is_parent_class(class, "RigidBody3D");
    match scene.get_state() {
        Some(state) if root_class(&state, DEEPEST).as_ref().is_some_and(is_body) => {
            match has_autopilot(&state, DEEPEST) {
                true => Launcher::Guided,
                false => Launcher::Unguided,
            }
        }
        _ => Launcher::Unfit,
    }
}

fn root_class(state: &Gd<SceneState>, depth: usize) -> Option<StringName> {
    let own = (state.get_node_count() > 0).then(|| state.get_node_type(0))?;
    match own.is_empty() {
        true => root_class(
            &state.get_node_instance(0)?.get_state()?,
            depth.checked_sub(1)?,
        ),
        false => Some(own),
    }
}

fn has_autopilot(state: &Gd<SceneState>, depth: usize) -> bool {
    (0..state.get_node_count()).any(|node| {
        let inner = || {
            state
                .get_node_instance(node)?
                .get_state()
                .filter(|_| depth > 0)
        };
        state.get_node_type(node) == Autopilot::CLASS
            || inner().is_some_and(|it| has_autopilot(&it, depth - 1))
    })
}

/// A new projectile, outside the tree.
pub struct Instance {
    pub body: Gd<RigidBody3D>,
    /// Its Pintle nodes, in tree order.
    pub members: Vec<Rc<Member>>,
}

impl Magazine {
    /// Logs, once, that the scene will not do.
    pub fn report(&self, cx: &Context, weapon: Id) {
        let scene = self.scene.get(cx);
        if let Some(scene) = scene.as_ref().filter(|_| !self.reported.replace(true)) {
            let root = scene.get_state().and_then(|it| root_class(&it, DEEPEST));
            cx.error(format!(
                "{}: the root of projectile_scene \"{}\" must be a RigidBody3D, not {}. It will not fire.",
                describe(weapon),
                scene.get_path(),
                root.map_or("nothing".into(), |it| format!("a {it}")),
            ));
        }
    }

    /// Makes one of a `team`. It has a hull, so that it can be shot down.
    pub fn instantiate(&self, cx: &mut Context, weapon: &Member, team: i64) -> Option<Instance> {
        let scene = self.scene.get(cx).clone()?;
        let root = cx.outside(|| {
            scene
                .can_instantiate()
                .then(|| scene.instantiate())
                .flatten()
        });
        let body = match root.map(Gd::try_cast::<RigidBody3D>) {
            Some(Ok(body)) => body,
            other => {
                cx.outside(|| other.and_then(Result::err).map(Gd::free));
                weapon.adjust_as::<Weapon>(cx, |it| it.launcher = Some(Launcher::Unfit));
                self.report(cx, weapon.id);
                return None;
            }
        };
        let mut members = Vec::new();
        walk(&body, |node| {
            members.extend(member_of(node));
            true
        });
        let mut instance = Instance { body, members };
        let hull = match instance.first::<Hull>(cx) {
            Some(hull) => hull,
            None => {
                let hull = instance.fit::<Hull>(cx)?;
                hull.adjust_as::<Hull>(cx, |it| it.health.max = FRAIL);
                hull
            }
        };
        hull.adjust_as::<Hull>(cx, |it| it.team = team);
        Some(instance)
    }
}

impl Instance {
    /// Its first node of a kind.
    pub fn first<D: Device>(&self, cx: &Context) -> Option<Rc<Member>> {
        let is_it = |it: &&Rc<Member>| it.read_as::<D, _>(cx, |_| ()).is_some();
        self.members.iter().find(is_it).cloned()
    }

    /// Gives it a node of a kind.
    pub fn fit<D: Device>(&mut self, cx: &mut Context) -> Option<Rc<Member>> {
        let mut node: Gd<Node> = ClassDb::singleton().instantiate(D::CLASS).try_to().ok()?;
        node.set_name(D::CLASS);
        let member = member_of(&node)?;
        cx.outside(|| self.body.add_child(&node));
        self.members.push(Rc::clone(&member));
        Some(member)
    }

    /// The turn that takes −Z to its drive's nose, in the body's space.
    pub fn nose(&self, cx: &Context) -> Mat3 {
        let rocket = self.first::<Rocket>(cx);
        let own = Mat3::from_rotation_x(std::f32::consts::FRAC_PI_2 * f32::from(rocket.is_some()));
        let drive = rocket
            .or(self.first::<Thruster>(cx))
            .or(self.first::<Hover>(cx));
        let above = upward(drive.and_then(|it| it.node()).map(Gd::upcast));
        let frames = above.take_while(|it| id_of(it) != id_of(&self.body));
        let frames = frames.filter_map(|it| it.try_cast::<Node3D>().ok());
        frames.fold(own, |turn, it| it.get_transform().to_core().rotation * turn)
    }
}
