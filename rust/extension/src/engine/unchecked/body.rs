//! Reading a body and pushing it.

use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;

use super::{API, argument, checked};

/// What a rigid body's node says about itself.
pub struct NodeFigures {
    pub frozen: bool,
    pub mass: f32,
    pub gravity_scale: f32,
    /// The centre of mass, if the user has set one.
    pub custom_center: Option<Vector3>,
}

/// What the physics server says about a body.
pub struct StateFigures {
    pub transform: Transform3D,
    pub velocity: Vector3,
    pub spin: Vector3,
    pub center_of_mass_local: Vector3,
    pub inverse_mass: f32,
    pub inverse_inertia: Basis,
    pub gravity: Vector3,
    pub linear_damp: f32,
    pub angular_damp: f32,
    pub asleep: bool,
}

/// Reads a rigid body's node, unless it has been freed.
pub fn read_node(body: &Gd<RigidBody3D>) -> Option<NodeFigures> {
    let (api, body) = checked(body)?;
    // SAFETY: `checked` has just found the body alive, and these getters run no script.
    unsafe {
        Some(NodeFigures {
            frozen: api.is_freeze_enabled.get(body),
            mass: api.mass.get(body) as f32,
            gravity_scale: api.gravity_scale.get(body) as f32,
            custom_center: (api.center_of_mass_mode.get(body) != 0)
                .then(|| api.center_of_mass.get(body)),
        })
    }
}

/// Reads a body in the physics server, if that has a state for it now.
pub fn read_state(body: Rid) -> Option<StateFigures> {
    let api = API.as_ref()?;
    // SAFETY: the server outlives every scene, and checks the RID itself.
    let state = unsafe { api.direct_state.call(api.server, body.to_u64()) };
    // SAFETY: the server has just handed the state out, and these getters run no script.
    (!state.is_null()).then(|| unsafe {
        StateFigures {
            transform: api.transform.get(state),
            velocity: api.linear_velocity.get(state),
            spin: api.angular_velocity.get(state),
            center_of_mass_local: api.center_of_mass_local.get(state),
            inverse_mass: api.inverse_mass.get(state) as f32,
            inverse_inertia: api.inverse_inertia_tensor.get(state),
            gravity: api.total_gravity.get(state),
            linear_damp: api.total_linear_damp.get(state) as f32,
            angular_damp: api.total_angular_damp.get(state) as f32,
            asleep: api.is_sleeping.get(state),
        }
    })
}

/// Applies a central force and a torque for one step.
///
/// Even a zero force wakes a body on GodotPhysics3D, so none is sent.
pub fn apply(body: Rid, force: Vector3, torque: Vector3) {
    let Some(api) = API.as_ref() else {
        return;
    };
    for (method, push) in [
        (&api.apply_central_force, force),
        (&api.apply_torque, torque),
    ] {
        if push != Vector3::ZERO {
            // SAFETY: the server outlives every scene, and checks the RID itself.
            unsafe {
                method.call_into(
                    api.server,
                    &[argument(&body.to_u64()), argument(&push)],
                    &mut (),
                )
            }
        }
    }
}

/// Whether a body is kept from turning about X, Y and Z, unless it has been freed.
pub fn angular_locks(body: &Gd<PhysicsBody3D>) -> Option<[bool; 3]> {
    locks(
        body,
        [
            BodyAxis::ANGULAR_X,
            BodyAxis::ANGULAR_Y,
            BodyAxis::ANGULAR_Z,
        ],
    )
}

/// The same for moving along them.
pub fn linear_locks(body: &Gd<PhysicsBody3D>) -> Option<[bool; 3]> {
    locks(
        body,
        [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z],
    )
}

fn locks(body: &Gd<PhysicsBody3D>, axes: [BodyAxis; 3]) -> Option<[bool; 3]> {
    let (api, body) = checked(body)?;
    // SAFETY: `checked` has just found the body alive, and this getter runs no script.
    Some(axes.map(|axis| unsafe { api.axis_lock.call(body, axis.ord().into()) }))
}

/// The physics space that a body is in. One that is stopped or outside the tree has none.
pub fn space_of(body: Rid) -> Option<Rid> {
    let api = API.as_ref()?;
    // SAFETY: the server outlives every scene, and checks the RID itself.
    let space = Rid::new(unsafe { api.body_space.call(api.server, body.to_u64()) });
    space.is_valid().then_some(space)
}

/// The place and velocity of a body's node, if that is in the tree, moves freely and is to stay.
pub fn sight(body: &Gd<RigidBody3D>) -> Option<(Transform3D, Vector3)> {
    let (api, body) = checked(body)?;
    // SAFETY: `checked` has just found the body alive, and these getters run no script.
    unsafe {
        let is_free = api.is_inside_tree.get(body)
            && api.can_process.get(body)
            && !api.is_queued_for_deletion.get(body)
            && !api.is_freeze_enabled.get(body);
        is_free.then(|| (api.global_transform.get(body), api.node_velocity.get(body)))
    }
}
