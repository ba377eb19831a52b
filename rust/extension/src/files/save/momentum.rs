//! Keeping a frozen body's restored velocity until it is let go. The engines drop it.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::rigid_body_3d::FreezeMode;
use godot::prelude::*;

use crate::engine::vector3;
use crate::runtime::{Companion, Context, Rig};

#[derive(Default)]
pub(super) struct Momentum {
    /// The velocity and the spin that the body was restored with.
    saved: Cell<Option<[Vector3; 2]>>,
    /// Where its centre of mass was for the last step.
    place: Cell<Vector3>,
    /// How fast it was moved there. An engine writes that to the node of a kinematic body.
    drift: Cell<Vector3>,
}

fn center(cx: &Context, rig: &Rig) -> Option<Vector3> {
    let now = rig.probe.get(cx).at_node(rig.body()?);
    Some(vector3(now.world_center()))
}

impl Momentum {
    /// For a body that is about to be put in its restored place.
    pub fn keep(cx: &Context, rig: &Rig, velocity: Vector3, spin: Vector3) {
        if rig.rigid().is_some_and(|rigid| rigid.is_freeze_enabled()) {
            let this = rig.companion::<Self>(cx);
            this.saved.set(Some([velocity, spin]));
            this.place.set(center(cx, rig).unwrap_or_default());
        } else if let Some(this) = rig.find_companion::<Self>(cx) {
            this.saved.set(None);
        }
    }
}

impl Companion for Momentum {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        let Some((saved, mut rigid)) = self.saved.get().zip(rig.rigid()) else {
            return false;
        };
        if rigid.is_freeze_enabled() {
            let place = center(cx, rig).unwrap_or_default();
            self.drift.set((place - self.place.replace(place)) / dt);
            return false;
        }
        self.saved.set(None);
        // Any other figure on the node is one that the game has given it since.
        let on_node = [rigid.get_linear_velocity(), rigid.get_angular_velocity()];
        let is_like = |it: Vector3| on_node[0].distance_to(it) < 0.01 + 0.05 * it.length();
        let overwritten = rigid.get_freeze_mode() == FreezeMode::KINEMATIC
            && (is_like(Vector3::ZERO) || is_like(self.drift.get()));
        let [velocity, spin] = if overwritten { saved } else { on_node };
        rigid.set_linear_velocity(velocity);
        rigid.set_angular_velocity(spin);
        false
    }
}
