//! The one node that ticks every rig.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

use super::{Rig, unchecked};

/// After any gameplay script, so that input set in `_physics_process` acts on the same tick.
pub const PRIORITY: i32 = 1_000_000;

/// How many bodies are fetched from memory together.
const BATCH: usize = 16;

/// A scriptless, internal child of the root, so that no script can replace its `_physics_process`.
///
/// Godot's call into one node costs as much as a flight law. And only a list that is known in
/// advance can be fetched ahead, which is most of the cost once there are thousands of bodies.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node)]
pub struct PintleClock {
    rigs: Vec<Rc<Rig>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for PintleClock {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let frame = Engine::singleton().get_physics_frames();
        crate::later::flush();
        crate::damage::patrol();
        let mut rigs = std::mem::take(&mut this.bind_mut().rigs);
        let mut stopped = false;
        for batch in rigs.chunks(BATCH) {
            fetch(batch);
            for rig in batch {
                rig.tick(frame, delta);
                stopped |= !rig.is_ticking();
            }
        }
        // A rig that is stopped after its turn stays until the next tick.
        if stopped {
            rigs.retain(|rig| rig.stays_on_clock());
        }
        if this.is_instance_valid() {
            this.bind_mut().rigs = rigs;
        }
    }
}

impl PintleClock {
    /// The clock of `tree`, which is made on first use.
    pub(super) fn of(tree: &Gd<SceneTree>) -> Option<Gd<Self>> {
        thread_local! {
            static CLOCK: Cell<Option<InstanceId>> = const { Cell::new(None) };
        }
        if let Some(clock) = CLOCK.get().and_then(|id| Gd::try_from_instance_id(id).ok()) {
            return Some(clock);
        }
        let mut root = tree.get_root()?;
        let mut clock = Gd::from_init_fn(|base| Self {
            rigs: Vec::new(),
            base,
        });
        CLOCK.set(Some(clock.instance_id()));
        clock.set_name("PintleClock");
        clock.set_physics_process_priority(PRIORITY);
        // A body may process in a paused tree, but physics stops and forces would pile up.
        clock.set_process_mode(ProcessMode::PAUSABLE);
        root.add_child_ex(&clock)
            .internal(InternalMode::BACK)
            .done();
        Some(clock)
    }

    pub(super) fn add(&mut self, rig: Rc<Rig>) {
        self.rigs.push(rig);
    }
}

/// Asks for the memory that a batch is about to use, so that the waits overlap.
fn fetch(batch: &[Rc<Rig>]) {
    batch.iter().for_each(unchecked::prefetch_shared);
    batch.iter().for_each(|rig| rig.prefetch_lists());
    // A processor may drop such a request, and asking twice costs less than that.
    batch.iter().for_each(unchecked::prefetch_shared);
    batch.iter().for_each(|rig| rig.prefetch_members());
    unchecked::prefetch_bodies::<BATCH>(
        batch
            .iter()
            .filter_map(|rig| Some((rig.rigid.as_ref()?, rig.rid))),
    );
}
