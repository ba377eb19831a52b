//! A physics body, and how it moves at this moment.

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{
    CharacterBody3D, Engine, PhysicsBody3D, PhysicsServer3D, ProjectSettings, RigidBody3D,
};
use godot::prelude::*;

use super::{Probe, vector3};

fn setting(name: &str) -> Variant {
    ProjectSettings::singleton().get_setting_with_override(name)
}

/// Whether the physics engine is Jolt.
pub fn is_jolt() -> bool {
    setting("physics/3d/physics_engine") == "Jolt Physics".to_variant()
}

/// Whether the bodies' states cannot be read now, because physics runs on its own thread.
pub fn is_out_of_reach() -> bool {
    setting("physics/3d/run_on_separate_thread").booleanize()
        && !Engine::singleton().is_in_physics_frame()
}

/// A body's node, and the same in the physics server.
pub struct Body {
    pub node: Gd<PhysicsBody3D>,
    pub rigid: Option<Gd<RigidBody3D>>,
    pub rid: Rid,
}

impl Body {
    pub fn new(node: Gd<PhysicsBody3D>) -> Self {
        Self {
            rid: node.get_rid(),
            rigid: node.clone().try_cast().ok(),
            node,
        }
    }

    /// The node, if the physics engine moves it.
    pub fn dynamic(&self) -> Option<&Gd<RigidBody3D>> {
        self.rigid.as_ref().filter(|it| !it.is_freeze_enabled())
    }
}

/// How a body moves at this moment. Outside the physics step, its node lags a step behind.
pub struct Motion {
    pub transform: Transform3D,
    /// In rad/s.
    pub spin: Vector3,
    /// The centre of mass, in the body's space.
    pub center: Vector3,
    velocity: Vector3,
}

impl Motion {
    /// A body that has left the tree is where the server last had it. The node's moves reach the
    /// server only once its transform has been flushed.
    pub fn of(body: &Body, probe: &Probe) -> Option<Self> {
        let read = |what| PhysicsServer3D::singleton().body_get_state(body.rid, what);
        let (dynamic, inside) = (body.dynamic().is_some(), body.node.is_inside_tree());
        let (velocity, spin) = match &body.rigid {
            Some(_) if dynamic && inside => (
                read(BodyState::LINEAR_VELOCITY).try_to().ok()?,
                read(BodyState::ANGULAR_VELOCITY).try_to().ok()?,
            ),
            Some(rigid) => (rigid.get_linear_velocity(), rigid.get_angular_velocity()),
            None => {
                let character = body.node.clone().try_cast::<CharacterBody3D>();
                (
                    character.map_or(Vector3::ZERO, |it| it.get_velocity()),
                    Vector3::ZERO,
                )
            }
        };
        let transform = match inside && !dynamic {
            true => body.node.get_global_transform(),
            false => read(BodyState::TRANSFORM).try_to().ok()?,
        };
        let center = vector3(probe.center_now(body));
        Some(Self {
            transform,
            spin,
            center,
            velocity,
        })
    }

    /// The velocity of a point that is given in the body's space.
    pub fn velocity_at(&self, point: Vector3) -> Vector3 {
        let lever = self.transform.basis * (point - self.center);
        self.velocity + self.spin.cross(lever)
    }
}
