//! The shots in flight from all the ships beneath one node.
//!
//! They are kept beside the ships, so they outlive the one that fired them but not the level.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, IMultiMeshInstance3D, MultiMeshInstance3D};
use godot::prelude::*;

use super::ray::{Ray, space_of};
use super::shot::Shot;
use super::tracers::Tracers;
use crate::later;
use crate::rig::PRIORITY;

thread_local! {
    static AIRSPACES: RefCell<HashMap<InstanceId, Weak<Airspace>>> = RefCell::default();
}

/// The shots beneath one node.
pub struct Airspace {
    parent: InstanceId,
    node: Cell<Option<InstanceId>>,
    pub shots: RefCell<Vec<Shot>>,
    pub ray: RefCell<Ray>,
}

impl Airspace {
    /// The airspace of the ships whose parent has this id.
    pub fn beneath(parent: InstanceId) -> Rc<Self> {
        let known = AIRSPACES.with_borrow(|all| all.get(&parent)?.upgrade());
        known.unwrap_or_else(|| {
            let airspace = Rc::new(Self {
                parent,
                node: Cell::default(),
                shots: RefCell::default(),
                ray: RefCell::default(),
            });
            AIRSPACES.with_borrow_mut(|all| all.insert(parent, Rc::downgrade(&airspace)));
            airspace
        })
    }

    /// Takes over a shot that has flown its first step.
    pub fn add(self: &Rc<Self>, shot: Shot) {
        let mut shots = self.shots.borrow_mut();
        if shots.is_empty() {
            let airspace = Rc::clone(self);
            later::run(move || airspace.start());
        }
        shots.push(shot);
    }

    fn start(self: Rc<Self>) {
        let existing = self.node.get().map(Gd::<PintleShots>::try_from_instance_id);
        if let Some(Ok(mut node)) = existing {
            node.set_physics_process(true);
            node.set_process(true);
        } else if let Ok(mut parent) = Gd::<Node>::try_from_instance_id(self.parent) {
            let tracers = Tracers::new();
            let (multimesh, material) = (tracers.multimesh(), Tracers::material());
            let mut node = Gd::from_init_fn(|base| PintleShots {
                airspace: Rc::clone(&self),
                tracers,
                base,
            });
            self.node.set(Some(node.instance_id()));
            node.set_name("PintleShots");
            node.set_multimesh(&multimesh);
            node.set_material_override(&material);
            node.set_as_top_level(true);
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            // Before the weapons, which fly a new shot's first step themselves.
            node.set_physics_process_priority(PRIORITY - 1);
            parent
                .add_child_ex(&node)
                .internal(InternalMode::BACK)
                .done();
        }
    }
}

impl Drop for Airspace {
    fn drop(&mut self) {
        // The list is already gone if the thread is ending.
        let _ = AIRSPACES.try_with(|all| all.borrow_mut().remove(&self.parent));
    }
}

/// The internal node that flies and draws an airspace's shots, and stops while there are none.
#[derive(GodotClass)]
#[class(internal, no_init, base = MultiMeshInstance3D)]
pub struct PintleShots {
    airspace: Rc<Airspace>,
    tracers: Tracers,
    base: Base<MultiMeshInstance3D>,
}

#[godot_api]
impl IMultiMeshInstance3D for PintleShots {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let airspace = Rc::clone(&this.bind().airspace);
        let Some(mut space) = space_of(&this).filter(|_| !this.get_tree().is_paused()) else {
            return;
        };
        let dt = delta as f32;
        airspace.shots.borrow_mut().retain_mut(|shot| {
            shot.advance(&mut airspace.ray.borrow_mut(), &mut space, dt);
            !shot.flight.has_faded(2.0 * dt)
        });
        // The clock comes next, and sends the signals. A handler could free this node.
    }

    fn process(&mut self, _: f64) {
        // Shots are a step ahead of the bodies, which interpolation draws up to a step late.
        let steps = match self.base().get_tree().is_physics_interpolation_enabled() {
            true => 2.0 - Engine::singleton().get_physics_interpolation_fraction(),
            false => 1.0,
        };
        let lag = steps * self.base().get_physics_process_delta_time();
        self.tracers.draw(&self.airspace.shots.borrow(), lag as f32);
        if self.airspace.shots.borrow().is_empty() {
            self.base_mut().set_physics_process(false);
            self.base_mut().set_process(false);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::EXIT_TREE {
            self.airspace.shots.borrow_mut().clear();
        }
    }
}
