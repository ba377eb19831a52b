//! Letting a floating body sleep, and making sure that a dropped one falls.
//!
//! A body at rest is held up by a force for a moment, and then put to sleep with its gravity
//! switched off, so that the step in which something wakes it does not drop it. The engine works
//! gravity out only for a body that is awake, so `get_gravity()` stays true.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyParameter, BodyState};
use godot::classes::{Engine, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::body::time_to_start_falling;
use pintle_core::ship::{Moment, Outcome};

/// The gravity scale of a parked body: too small to move it, but unlike 0 it leaves the direction
/// of gravity readable. A power of two, so that dividing by it is exact.
pub(super) const PARKED_GRAVITY_SCALE: f32 = 1.0 / (1_u64 << 40) as f32;

/// The seconds between the frames in which bodies at rest are put to sleep.
const DROWSY: f32 = 0.25;

/// What is left to do for a body in this step.
#[derive(PartialEq)]
pub enum Rest {
    Nothing,
    /// Tick again.
    Wait,
    /// Cancel its gravity with a force.
    Lift,
    /// Emit `sleeping_state_changed`, which Godot does only for a sleep of its own making.
    Announce,
}

#[derive(Default)]
pub struct Sleep {
    parked: bool,
    /// The last step was the body's first.
    new: bool,
    /// The seconds for which the body has been at rest and awake.
    resting: f32,
    /// The server has been told not to let the body sleep.
    watchful: bool,
    /// Whether the last step pushed or parked the body.
    carried: bool,
    /// The seconds for which the body must still be kept awake.
    rousing: f32,
}

impl Sleep {
    pub fn is_parked(&self) -> bool {
        self.parked
    }

    /// Carries out what a step has asked for. The body was `asleep` before it.
    #[inline]
    pub fn follow(
        &mut self,
        body: &Gd<RigidBody3D>,
        outcome: &Outcome,
        at: &Moment,
        asleep: bool,
    ) -> Rest {
        self.keep_awake(body, outcome.laden);
        // GodotPhysics3D finds the areas around a new body a step late.
        let new = std::mem::replace(&mut self.new, !at.stepped) || !at.stepped;
        if outcome.parked && !new {
            return self.rest(body, outcome.wrench.is_zero(), at, asleep);
        }
        self.resting = 0.0;
        self.park(body, outcome.parked);
        match outcome.parked {
            true => Rest::Wait,
            false => Rest::Nothing,
        }
    }

    /// Gives the body back as it was found.
    pub fn release(&mut self, body: &Gd<RigidBody3D>) {
        self.keep_awake(body, false);
        self.park(body, false);
    }

    fn rest(
        &mut self,
        body: &Gd<RigidBody3D>,
        left_alone: bool,
        at: &Moment,
        asleep: bool,
    ) -> Rest {
        // On GodotPhysics3D a nudged body can wake and sleep again within one step.
        let knows_gravity = || body.get_gravity().length() >= 0.5 * at.body.gravity.length();
        if self.parked && asleep && left_alone && knows_gravity() {
            if body.is_sleeping() {
                return Rest::Nothing;
            }
            body.clone().set_sleeping(true);
            return Rest::Announce;
        }
        self.resting = (self.resting + at.dt) * f32::from(left_alone && !self.parked);
        // Ships that touch wake one another, unless all go to sleep in the same frame.
        let engine = Engine::singleton();
        let due = self.resting >= 0.5 * DROWSY
            && engine
                .get_physics_frames()
                .is_multiple_of((DROWSY / at.dt).round().max(1.0) as u64)
            && body.is_able_to_sleep();
        self.park(body, due);
        if !due {
            return Rest::Lift;
        }
        // The node is told in the next step, unless something that it touches has woken it by then.
        set_state(body, BodyState::SLEEPING, true);
        Rest::Nothing
    }

    /// GodotPhysics3D puts a slow ship and its cargo to sleep, and the drive wakes only the ship.
    #[inline]
    fn keep_awake(&mut self, body: &Gd<RigidBody3D>, watchful: bool) {
        if std::mem::replace(&mut self.watchful, watchful) != watchful {
            set_state(
                body,
                BodyState::CAN_SLEEP,
                !watchful && body.is_able_to_sleep(),
            );
        }
    }

    /// Switches gravity off or on in the server. The node keeps its own `gravity_scale`, so the
    /// user, a duplicate and a packed scene never see the change.
    fn park(&mut self, body: &Gd<RigidBody3D>, parked: bool) {
        if !std::mem::replace(&mut self.parked, parked) && !parked {
            return;
        }
        let scale = if parked {
            PARKED_GRAVITY_SCALE
        } else {
            body.get_gravity_scale()
        }
        .to_variant();
        let mut server = PhysicsServer3D::singleton();
        // Writing wakes the body. Reading back notices a user who has set `gravity_scale` since.
        if server.body_get_param(body.get_rid(), BodyParameter::GRAVITY_SCALE) != scale {
            server.body_set_param(body.get_rid(), BodyParameter::GRAVITY_SCALE, &scale);
        }
    }

    /// Keeps a body that was just let go awake until it is clearly falling, and returns whether it did.
    ///
    /// Waking does not reset GodotPhysics3D's sleep timer, so once is not enough: in weak gravity
    /// or at a high tick rate the body would drop off again and hang in the air.
    pub fn rouse(&mut self, body: &Gd<RigidBody3D>, pushed: bool, gravity: Vec3, dt: f32) -> bool {
        let carried = pushed || self.parked;
        if std::mem::replace(&mut self.carried, carried) {
            self.rousing = time_to_start_falling(gravity);
        }
        if carried || self.rousing <= 0.0 {
            return false;
        }
        self.rousing -= dt;
        body.clone().set_sleeping(false);
        true
    }
}

fn set_state(body: &Gd<RigidBody3D>, state: BodyState, on: bool) {
    PhysicsServer3D::singleton().body_set_state(body.get_rid(), state, &on.to_variant());
}
