//! When a rig ticks: the internal node that runs it, and stopping while the body sleeps.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::Rig;
use crate::later;

/// After any gameplay script, so that input set in `_physics_process` acts on the same tick.
const PRIORITY: i32 = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Dormant,
    Waking,
    Ticking,
}

#[derive(Default)]
pub(super) struct Pace {
    stage: Cell<Stage>,
    pass: Cell<Option<InstanceId>>,
    last_frame: Cell<Option<u64>>,
}

impl Rig {
    /// Makes sure that the rig ticks, starting with the present physics frame if there is one.
    ///
    /// The start is deferred for two reasons: a body takes no new child while it enters the tree,
    /// and a node that starts processing in mid-frame would miss that frame.
    pub fn wake(self: &Rc<Self>) {
        if self.pace.stage.get() != Stage::Dormant || !self.body.is_instance_valid() {
            return;
        }
        self.pace.stage.set(Stage::Waking);
        let rig = Rc::downgrade(self);
        self.body.clone().run_deferred_gd(move |_| {
            if let Some(rig) = rig.upgrade() {
                rig.resume();
            }
        });
    }

    /// The internal node, once it exists.
    pub fn pass(&self) -> Option<Gd<PintlePass>> {
        Gd::try_from_instance_id(self.pace.pass.get()?).ok()
    }

    fn resume(self: &Rc<Self>) {
        if self.pass().is_none() {
            self.add_pass();
        }
        let Some(mut pass) = self.pass().filter(|pass| pass.is_inside_tree()) else {
            self.pace.stage.set(Stage::Dormant);
            return;
        };
        self.pace.stage.set(Stage::Ticking);
        pass.set_physics_process(true);
        pass.set_notify_transform(false);
        if Engine::singleton().is_in_physics_frame() && pass.can_process() {
            self.tick(pass.get_physics_process_delta_time());
        }
    }

    fn add_pass(self: &Rc<Self>) {
        let Some(mut body) = self.body().cloned() else {
            return;
        };
        let mut pass = Gd::from_init_fn(|base| PintlePass {
            rig: Rc::clone(self),
            base,
        });
        self.pace.pass.set(Some(pass.instance_id()));
        pass.set_name("PintlePass");
        pass.set_physics_process_priority(PRIORITY);
        pass.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        if self.rigid.is_some() {
            body.connect("sleeping_state_changed", &pass.callable("wake"));
        }
        body.add_child_ex(&pass).internal(InternalMode::BACK).done();
    }

    fn tick(self: &Rc<Self>, delta: f64) {
        let frame = Some(Engine::singleton().get_physics_frames());
        // At `time_scale` 0 forces would pile up, to be released all at once.
        if self.pace.last_frame.replace(frame) == frame || delta < 1e-9 {
            return;
        }
        if !self.step(delta as f32) {
            self.rest();
        }
        later::flush();
    }

    fn rest(&self) {
        if let Some(mut pass) = self.pass() {
            self.pace.stage.set(Stage::Dormant);
            pass.set_physics_process(false);
            // `sleeping = false` and teleports send no signal, but they do move the body.
            pass.set_notify_transform(self.rigid.is_some());
        }
    }
}

/// The scriptless, internal child of a body that ticks its rig. Copies of the body leave it out.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node3D)]
pub struct PintlePass {
    rig: Rc<Rig>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for PintlePass {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let rig = Rc::clone(&this.bind().rig);
        rig.tick(delta);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::TRANSFORM_CHANGED => self.rig.wake(),
            Node3DNotification::EXIT_TREE => {
                self.rig.release();
                self.rig.pace.stage.set(Stage::Dormant);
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
}
