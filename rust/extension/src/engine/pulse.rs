//! Telling whether a physics space steps, which Godot has no getter for.

use std::cell::Cell;

use godot::classes::physics_server_3d::{BodyDampMode, BodyParameter, BodyState};
use godot::classes::{PhysicsServer3D, World3D};
use godot::prelude::*;

/// In 1/s. Any step takes all of a body's velocity, before it can move.
const DAMPING: f32 = 1e12;

/// A body with no shape and no node, which is given a velocity and loses it in the next step.
pub struct Pulse {
    /// Keeps the space for as long as the body is in it.
    world: Gd<World3D>,
    body: Rid,
    /// The frame in which it was last taken, and whether the tree was paused then.
    taken: Cell<Option<(u64, bool)>>,
    /// The last frame that found a step.
    beat: Cell<u64>,
    /// That step was made in a paused tree.
    beat_in_pause: Cell<bool>,
}

impl Pulse {
    pub fn new(world: Gd<World3D>) -> Self {
        let mut server = PhysicsServer3D::singleton();
        let body = server.body_create();
        for (parameter, value) in [
            (BodyParameter::GRAVITY_SCALE, 0.0.to_variant()),
            (BodyParameter::LINEAR_DAMP, DAMPING.to_variant()),
            (
                BodyParameter::LINEAR_DAMP_MODE,
                BodyDampMode::REPLACE.to_variant(),
            ),
        ] {
            server.body_set_param(body, parameter, &value);
        }
        server.body_set_collision_layer(body, 0);
        server.body_set_collision_mask(body, 0);
        server.body_set_space(body, world.get_space());
        Self {
            world,
            body,
            taken: Cell::new(None),
            beat: Cell::new(0),
            beat_in_pause: Cell::new(false),
        }
    }

    pub fn is_of(&self, world: &Gd<World3D>) -> bool {
        self.world == *world
    }

    /// Looks for a step, once in each physics `frame`. It returns the last frame that found one.
    #[inline]
    pub fn take(&self, frame: u64, is_paused: impl FnOnce() -> bool) -> u64 {
        if self.taken.get().is_none_or(|(last, _)| last != frame) {
            self.renew(frame, is_paused());
        }
        self.beat.get()
    }

    fn renew(&self, frame: u64, paused: bool) {
        let last = self.taken.replace(Some((frame, paused)));
        let stepped = self.is_spent();
        let since_pause = paused && last == Some((frame.wrapping_sub(1), true));
        self.beat_in_pause.set(stepped && since_pause);
        if stepped {
            self.beat.set(frame);
            let velocity = Vector3::UP.to_variant();
            PhysicsServer3D::singleton().body_set_state(
                self.body,
                BodyState::LINEAR_VELOCITY,
                &velocity,
            );
        }
    }

    /// Whether physics ran on in a paused tree, as of the last [`take`](Self::take).
    pub fn beats_in_pause(&self) -> bool {
        self.beat_in_pause.get()
    }

    /// Whether the space has stepped since it was taken in `frame`.
    pub fn has_stepped_since(&self, frame: u64) -> bool {
        self.beat.get() > frame || self.is_spent()
    }

    fn is_spent(&self) -> bool {
        let velocity =
            PhysicsServer3D::singleton().body_get_state(self.body, BodyState::LINEAR_VELOCITY);
        !velocity.try_to::<Vector3>().is_ok_and(|it| it.y > 0.5)
    }
}

impl Drop for Pulse {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.body);
    }
}
