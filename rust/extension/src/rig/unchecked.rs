//! The engine calls that every body makes on every tick, without godot-rust's per-call checks.
//!
//! Those checks cost several times what these getters do. This is the only module that skips
//! them, and it is sound by three rules:
//!
//! 1. Each public function checks its object once, on entry, and keeps no pointer afterwards.
//! 2. Between that check and the last use, it calls only getters that run no script, so nothing
//!    can free the object. A call that can run a script is the last use.
//! 3. Each [`Method`] is declared with the class, hash and types of Godot's API description. Godot
//!    keeps a hash only for as long as the signature stays the same.

#![expect(unsafe_code, reason = "calls the engine through raw pointers")]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::LazyLock;

use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use godot::sys::{self, GDExtensionObjectPtr as ObjectPtr, GodotFfi};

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

/// An engine method that takes `A` and returns `R`, both as Godot lays them out for pointer calls.
struct Method<A, R>(sys::GDExtensionMethodBindPtr, PhantomData<fn(A) -> R>);

impl<A, R> Method<A, R> {
    fn find(class: &str, name: &str, hash: i64) -> Option<Self> {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: both names outlive the call, which only looks the method up.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash)
        };
        (!bind.is_null()).then_some(Self(bind, PhantomData))
    }

    /// # Safety
    /// `object` is alive and of the method's class, and `arguments` point to the types in `A`.
    unsafe fn call_into(&self, object: ObjectPtr, arguments: &[*const c_void], result: *mut R) {
        // SAFETY: by this function's contract, and rule 3 for `R`.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                self.0,
                object,
                arguments.as_ptr().cast(),
                result.cast(),
            )
        }
    }
}

impl<R: Default> Method<(), R> {
    /// # Safety
    /// `object` is alive and of the method's class.
    unsafe fn get(&self, object: ObjectPtr) -> R {
        let mut result = R::default();
        // SAFETY: by this function's contract; the method takes no arguments.
        unsafe { self.call_into(object, &[], &raw mut result) };
        result
    }
}

/// Pointer calls pass every `float` as `f64`, and every `int` and enum as 64 bits.
struct Api {
    server: ObjectPtr,
    can_process: Method<(), bool>,
    multiplayer_authority: Method<(), i64>,
    force_update_transform: Method<(), ()>,
    get: Method<StringName, Variant>,
    is_freeze_enabled: Method<(), bool>,
    mass: Method<(), f64>,
    gravity_scale: Method<(), f64>,
    center_of_mass_mode: Method<(), i64>,
    center_of_mass: Method<(), Vector3>,
    direct_state: Method<u64, ObjectPtr>,
    transform: Method<(), Transform3D>,
    linear_velocity: Method<(), Vector3>,
    angular_velocity: Method<(), Vector3>,
    center_of_mass_local: Method<(), Vector3>,
    inverse_mass: Method<(), f64>,
    inverse_inertia_tensor: Method<(), Basis>,
    total_gravity: Method<(), Vector3>,
    total_linear_damp: Method<(), f64>,
    total_angular_damp: Method<(), f64>,
    is_sleeping: Method<(), bool>,
    apply_central_force: Method<(u64, Vector3), ()>,
    apply_torque: Method<(u64, Vector3), ()>,
}

// SAFETY: the pointers are never written after `load`, and what they point to belongs to the
// engine, which keeps its singletons and methods for longer than any scene.
unsafe impl Send for Api {}
// SAFETY: as for `Send`.
unsafe impl Sync for Api {}

static API: LazyLock<Option<Api>> = LazyLock::new(|| {
    let api = Api::load();
    if api.is_none() {
        godot_error!(
            "Pintle cannot run: this version of Godot lacks a physics method that it needs."
        );
    }
    api
});

impl Api {
    fn load() -> Option<Self> {
        const BOOL: i64 = 36873697;
        const INT: i64 = 3905245786;
        const FLOAT: i64 = 1740695150;
        const VECTOR: i64 = 3360562783;
        const BODY_AND_VECTOR: i64 = 3227306858;
        const RIGID: &str = "RigidBody3D";
        const SERVER: &str = "PhysicsServer3D";
        const STATE: &str = "PhysicsDirectBodyState3D";
        Some(Self {
            server: PhysicsServer3D::singleton().obj_sys(),
            can_process: Method::find("Node", "can_process", BOOL)?,
            multiplayer_authority: Method::find("Node", "get_multiplayer_authority", INT)?,
            force_update_transform: Method::find("Node3D", "force_update_transform", 3218959716)?,
            get: Method::find("Object", "get", 2760726917)?,
            is_freeze_enabled: Method::find(RIGID, "is_freeze_enabled", BOOL)?,
            mass: Method::find(RIGID, "get_mass", FLOAT)?,
            gravity_scale: Method::find(RIGID, "get_gravity_scale", FLOAT)?,
            center_of_mass_mode: Method::find(RIGID, "get_center_of_mass_mode", 237405040)?,
            center_of_mass: Method::find(RIGID, "get_center_of_mass", VECTOR)?,
            direct_state: Method::find(SERVER, "body_get_direct_state", 3029727957)?,
            transform: Method::find(STATE, "get_transform", 3229777777)?,
            linear_velocity: Method::find(STATE, "get_linear_velocity", VECTOR)?,
            angular_velocity: Method::find(STATE, "get_angular_velocity", VECTOR)?,
            center_of_mass_local: Method::find(STATE, "get_center_of_mass_local", VECTOR)?,
            inverse_mass: Method::find(STATE, "get_inverse_mass", FLOAT)?,
            inverse_inertia_tensor: Method::find(STATE, "get_inverse_inertia_tensor", 2716978435)?,
            total_gravity: Method::find(STATE, "get_total_gravity", VECTOR)?,
            total_linear_damp: Method::find(STATE, "get_total_linear_damp", FLOAT)?,
            total_angular_damp: Method::find(STATE, "get_total_angular_damp", FLOAT)?,
            is_sleeping: Method::find(STATE, "is_sleeping", BOOL)?,
            apply_central_force: Method::find(SERVER, "body_apply_central_force", BODY_AND_VECTOR)?,
            apply_torque: Method::find(SERVER, "body_apply_torque", BODY_AND_VECTOR)?,
        })
    }
}

/// The object with this id, unless it has been freed. Godot never reuses an id.
fn live(id: InstanceId) -> Option<ObjectPtr> {
    // SAFETY: any id may be looked up.
    let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id.to_i64() as u64) };
    (!object.is_null()).then_some(object)
}

/// The object behind `handle`, and so of class `T`, unless it has been freed.
fn checked<T: GodotClass>(handle: &Gd<T>) -> Option<(&'static Api, ObjectPtr)> {
    Some((API.as_ref()?, live(handle.instance_id_unchecked())?))
}

fn argument<T>(value: &T) -> *const c_void {
    std::ptr::from_ref(value).cast()
}

/// `Node.can_process()`.
pub fn can_process<T: Inherits<Node>>(node: &Gd<T>) -> Option<bool> {
    // SAFETY: `checked` has just found the node alive.
    checked(node).map(|(api, node)| unsafe { api.can_process.get(node) })
}

/// `Node.get_multiplayer_authority()`.
pub fn multiplayer_authority<T: Inherits<Node>>(node: &Gd<T>) -> Option<i64> {
    // SAFETY: `checked` has just found the node alive.
    checked(node).map(|(api, node)| unsafe { api.multiplayer_authority.get(node) })
}

/// `Node3D.force_update_transform()`. It can run a user's `_notification`.
pub fn flush_transform(body: &Gd<RigidBody3D>) {
    if let Some((api, body)) = checked(body) {
        // SAFETY: `checked` has just found the body alive, and this is its last use.
        unsafe { api.force_update_transform.get(body) }
    }
}

/// `Object.get()`, or nil if the object has been freed. It can run a user's getter.
pub fn get(object: InstanceId, property: &StringName) -> Variant {
    let mut value = Variant::nil();
    if let Some((api, object)) = API.as_ref().zip(live(object)) {
        // SAFETY: every object has this method, and this is the pointer's last use. Godot assigns
        // to the result, which is a valid nil.
        unsafe {
            api.get
                .call_into(object, &[property.sys().cast()], value.sys_mut().cast())
        }
    }
    value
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
    let mut state: ObjectPtr = std::ptr::null_mut();
    // SAFETY: the server outlives every scene, and checks the RID itself.
    unsafe {
        api.direct_state
            .call_into(api.server, &[argument(&body.to_u64())], &raw mut state)
    };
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

/// Starts loading `value` into the processor's cache.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(value))
        .step_by(64)
        .chain(size_of_val(value).checked_sub(1))
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing and cannot fault, and every x86_64 processor has it.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Brings the engine's data for up to `N` bodies into the processor's cache.
///
/// Reading one body is a chain of dependent loads. Taking each link for all bodies in a short
/// loop lets the processor wait for several at once.
pub fn prefetch_bodies<'a, const N: usize>(
    bodies: impl Iterator<Item = (&'a Gd<RigidBody3D>, Rid)> + Clone,
) {
    let Some(api) = API.as_ref() else {
        return;
    };
    let mut nodes: [ObjectPtr; N] = [std::ptr::null_mut(); N];
    let mut states = nodes;
    for (node, (body, _)) in nodes.iter_mut().zip(bodies.clone()) {
        *node = live(body.instance_id_unchecked()).unwrap_or_default();
    }
    // SAFETY: each pointer that is not null was found alive just now, and these getters run no script.
    unsafe {
        for &node in nodes.iter().filter(|node| !node.is_null()) {
            api.mass.get(node);
            api.multiplayer_authority.get(node);
        }
        for ((state, (_, rid)), _) in states
            .iter_mut()
            .zip(bodies)
            .zip(nodes)
            .filter(|(_, node)| !node.is_null())
        {
            api.direct_state
                .call_into(api.server, &[argument(&rid.to_u64())], state);
        }
        for method in [&api.total_gravity, &api.linear_velocity] {
            for &state in states.iter().filter(|state| !state.is_null()) {
                method.get(state);
            }
        }
    }
}
