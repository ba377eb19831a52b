//! Carrying a rig across a jump of its body to another moment.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Wrench};

use super::probe::{Probe, Surroundings};
use super::{Rig, unchecked};
use crate::vectors::vector3;

fn setting(name: &str) -> Variant {
    ProjectSettings::singleton().get_setting_with_override(name)
}

/// Whether the engine reports a new centre of mass and inertia at once, and not after a step.
pub(super) fn engine_weighs_at_once() -> bool {
    setting("physics/3d/physics_engine") == "Jolt Physics".to_variant()
}

impl Rig {
    /// What has been applied for the step to come, if the rig has ticked for it already.
    fn pending_push(&self) -> Option<Wrench> {
        let engine = Engine::singleton();
        let (frame, wrench) = self.pace.pushed.get()?;
        (engine.is_in_physics_frame() && frame == engine.get_physics_frames()).then_some(wrench)
    }

    /// The probe as the next tick will leave it, or as the last did if the engine cannot be asked.
    pub fn foresee(&self) -> Probe {
        let mut probe = self.probe.borrow().clone();
        let busy = setting("physics/3d/run_on_separate_thread").booleanize()
            && !Engine::singleton().is_in_physics_frame();
        if let Some(body) = self.body() {
            if busy || self.pending_push().is_some() {
                let now = probe.at_node(body);
                probe.center = now.pose.rotation.transpose() * now.center_of_mass;
            } else {
                // The step's length bears only on how fast up turns.
                probe.read(self, 1.0);
            }
        }
        probe
    }

    /// Has the next tick go by these figures where the engine's own are of the body's former place.
    pub fn start_over(
        self: &Rc<Self>,
        snapshot: BodySnapshot,
        center: Vec3,
        surroundings: Option<Surroundings>,
    ) {
        let Some(body) = self.body() else {
            return;
        };
        let mass = self.rigid().map_or(1.0, |rigid| rigid.get_mass());
        let snapshot = BodySnapshot { mass, ..snapshot };
        (self.probe.borrow_mut()).start_over(snapshot, center, surroundings);
        self.crew.gear.borrow_mut().release();
        self.ledger.borrow_mut().clear();
        // A signal's handler comes after the tick, whose push was meant for the former state.
        if let Some(push) = self.pending_push() {
            unchecked::apply(body.get_rid(), vector3(-push.force), vector3(-push.torque));
            self.tick_again();
        }
        self.wake();
    }
}
