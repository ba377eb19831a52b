//! A rig's own node beneath its body.

use std::rc::Rc;

use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::Rig;

/// Hears what happens to a body, and keeps its rig for as long as the body lives.
///
/// It is an internal child, which `duplicate()` and `pack()` leave out.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node3D)]
pub struct PintlePass {
    rig: Rc<Rig>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for PintlePass {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as N;
        match what {
            N::TRANSFORM_CHANGED => self.rig.wake(),
            N::PAUSED | N::UNPAUSED | N::DISABLED | N::ENABLED => {
                self.rig.stop();
                self.rig.wake();
            }
            N::EXIT_TREE => {
                self.rig.release();
                self.rig.stop();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl PintlePass {
    #[func]
    fn wake(&self) {
        self.rig.wake();
    }

    /// A shape of a ship with parts has changed, or the nodes around it have.
    #[func]
    fn reshape(&self) {
        crate::damage::reshape(&self.rig);
    }

    /// A node that may hold a named value has gained or lost a property.
    #[func]
    fn find_named_values(&self) {
        self.rig.crew.named_values.invalidate();
        self.rig.wake();
    }

    pub(super) fn add_to(rig: &Rc<Rig>) {
        let Some(mut body) = rig.body().cloned() else {
            return;
        };
        let mut pass = Gd::from_init_fn(|base| Self {
            rig: Rc::clone(rig),
            base,
        });
        rig.pace.pass.set(Some(pass.instance_id()));
        pass.set_name("PintlePass");
        pass.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        if rig.rigid.is_some() {
            body.connect("sleeping_state_changed", &pass.callable("wake"));
        }
        body.add_child_ex(&pass).internal(InternalMode::BACK).done();
    }
}
