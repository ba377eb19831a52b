//! Keeping ticks in step with the physics engine, which may stop in a running tree or run on in a
//! paused one.

use std::rc::{Rc, Weak};

use godot::classes::node::ProcessMode;
use godot::classes::{Engine, SceneTree, World3D};
use godot::prelude::*;

use super::{Context, Guarded, Service};
use crate::engine::{Pulse, upward};

/// A pulse for each world that has a ship. The rigs own them.
#[derive(Default)]
pub(super) struct Pulses(Guarded<Vec<Weak<Pulse>>>);

impl Service for Pulses {}

impl Pulses {
    /// The pulse of `world`, which is made on first use.
    pub fn of(cx: &Context, world: Gd<World3D>) -> Rc<Pulse> {
        let pulses = cx.service::<Self>();
        let mut pulses = pulses.0.get_mut(cx);
        let known = pulses
            .iter()
            .filter_map(Weak::upgrade)
            .find(|it| it.is_of(&world));
        known.unwrap_or_else(|| {
            let pulse = Rc::new(Pulse::new(world));
            pulses.retain(|it| it.strong_count() > 0);
            pulses.push(Rc::downgrade(&pulse));
            pulse
        })
    }
}

pub(super) fn is_paused() -> bool {
    let tree = Engine::singleton().get_main_loop();
    tree.and_then(|it| it.try_cast::<SceneTree>().ok())
        .is_some_and(|tree| tree.is_paused())
}

/// Whether the tree is paused, and physics with it.
pub(super) fn stands_still(cx: &Context) -> bool {
    is_paused() && {
        let (pulses, frame) = (
            cx.service::<Pulses>(),
            Engine::singleton().get_physics_frames(),
        );
        let pulses = pulses.0.get(cx);
        !pulses.iter().filter_map(Weak::upgrade).any(|pulse| {
            pulse.take(frame, || true);
            pulse.beats_in_pause()
        })
    }
}

/// Whether nothing but the tree's pause stops `node`. The engine moves such a body all the same.
pub(super) fn is_merely_paused(node: Gd<Node>) -> bool {
    let mut modes = upward(Some(node)).map(|it| it.get_process_mode());
    is_paused()
        && modes
            .find(|mode| *mode != ProcessMode::INHERIT)
            .is_none_or(|mode| mode == ProcessMode::PAUSABLE)
}
