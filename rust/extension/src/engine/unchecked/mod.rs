//! The engine calls that every body makes on every tick, without godot-rust's per-call checks.
//!
//! Those checks cost several times what these getters do. This module skips
//! them, and is sound by three rules:
//!
//! 1. Each public function checks its object once, on entry, and keeps no pointer afterwards.
//! 2. Between that check and the last use, it calls only methods that run no script, so nothing
//!    can free the object. A call that can run a script is the last use.
//! 3. Each [`Method`] is declared with the class, hash and types of Godot's API description. Godot
//!    keeps a hash only for as long as the signature stays the same.

#![expect(unsafe_code, reason = "calls the engine through raw pointers")]

mod body;
mod fetch;
mod look;
mod mass;
mod ray;
mod turn;

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::LazyLock;

use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use godot::sys::{self, GDExtensionObjectPtr as ObjectPtr, GodotFfi};

pub use body::{
    NodeFigures, StateFigures, angular_locks, apply, linear_locks, read_node, read_state, sight,
    space_of,
};
pub use fetch::{prefetch, prefetch_bodies, prefetch_shared};
pub use look::{Look, Watched};
pub use mass::{read_mass, set_velocity, write_mass};
pub use ray::{RayHit, cast_ray, intersect_ray};
pub use turn::turn_quietly;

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

impl<A: Copy, R: Default> Method<A, R> {
    /// # Safety
    /// `object` is alive and of the method's class, and the method takes one argument.
    unsafe fn call(&self, object: ObjectPtr, value: A) -> R {
        let mut result = R::default();
        // SAFETY: by this function's contract, and rule 3 for `A`.
        unsafe { self.call_into(object, &[argument(&value)], &raw mut result) };
        result
    }
}

/// Pointer calls pass every `float` as `f64`, and every `int` and enum as 64 bits.
struct Api {
    server: ObjectPtr,
    can_process: Method<(), bool>,
    is_inside_tree: Method<(), bool>,
    local_transform: Method<(), Transform3D>,
    shape: Method<(), ObjectPtr>,
    is_disabled: Method<(), bool>,
    unreference: Method<(), bool>,
    has_connections: Method<StringName, bool>,
    axis_lock: Method<i64, bool>,
    multiplayer_authority: Method<(), i64>,
    force_update_transform: Method<(), ()>,
    get: Method<StringName, Variant>,
    is_freeze_enabled: Method<(), bool>,
    mass: Method<(), f64>,
    gravity_scale: Method<(), f64>,
    center_of_mass_mode: Method<(), i64>,
    center_of_mass: Method<(), Vector3>,
    inertia: Method<(), Vector3>,
    set_mass: Method<f64, ()>,
    set_inertia: Method<Vector3, ()>,
    set_center_of_mass: Method<Vector3, ()>,
    set_linear_velocity: Method<Vector3, ()>,
    set_meta: Method<(StringName, Variant), ()>,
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
    set_position: Method<Vector3, ()>,
    set_target_position: Method<Vector3, ()>,
    set_collision_mask: Method<i64, ()>,
    clear_exceptions: Method<(), ()>,
    add_exception_rid: Method<u64, ()>,
    force_raycast_update: Method<(), ()>,
    is_colliding: Method<(), bool>,
    collision_point: Method<(), Vector3>,
    collision_normal: Method<(), Vector3>,
    collider_rid: Method<(), u64>,
    set_from: Method<Vector3, ()>,
    set_to: Method<Vector3, ()>,
    intersect_ray: Method<ObjectPtr, VarDictionary>,
    body_space: Method<u64, u64>,
    is_queued_for_deletion: Method<(), bool>,
    global_transform: Method<(), Transform3D>,
    node_velocity: Method<(), Vector3>,
    script: Method<(), Variant>,
    set_basis: Method<Basis, ()>,
    set_notify_local_transform: Method<bool, ()>,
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
        const VOID: i64 = 3218959716;
        const SET_VECTOR: i64 = 3460891852;
        const BOOL: i64 = 36873697;
        const INT: i64 = 3905245786;
        const FLOAT: i64 = 1740695150;
        const VECTOR: i64 = 3360562783;
        const BODY_AND_VECTOR: i64 = 3227306858;
        const QUERY: &str = "PhysicsRayQueryParameters3D";
        const RAY: &str = "RayCast3D";
        const RIGID: &str = "RigidBody3D";
        const SERVER: &str = "PhysicsServer3D";
        const STATE: &str = "PhysicsDirectBodyState3D";
        Some(Self {
            server: PhysicsServer3D::singleton().obj_sys(),
            can_process: Method::find("Node", "can_process", BOOL)?,
            is_inside_tree: Method::find("Node", "is_inside_tree", BOOL)?,
            local_transform: Method::find("Node3D", "get_transform", 3229777777)?,
            shape: Method::find("CollisionShape3D", "get_shape", 3214262478)?,
            is_disabled: Method::find("CollisionShape3D", "is_disabled", BOOL)?,
            unreference: Method::find("RefCounted", "unreference", 2240911060)?,
            has_connections: Method::find("Object", "has_connections", 2619796661)?,
            axis_lock: Method::find("PhysicsBody3D", "get_axis_lock", 2264617709)?,
            multiplayer_authority: Method::find("Node", "get_multiplayer_authority", INT)?,
            force_update_transform: Method::find("Node3D", "force_update_transform", VOID)?,
            get: Method::find("Object", "get", 2760726917)?,
            is_freeze_enabled: Method::find(RIGID, "is_freeze_enabled", BOOL)?,
            mass: Method::find(RIGID, "get_mass", FLOAT)?,
            gravity_scale: Method::find(RIGID, "get_gravity_scale", FLOAT)?,
            center_of_mass_mode: Method::find(RIGID, "get_center_of_mass_mode", 237405040)?,
            center_of_mass: Method::find(RIGID, "get_center_of_mass", VECTOR)?,
            inertia: Method::find(RIGID, "get_inertia", VECTOR)?,
            set_mass: Method::find(RIGID, "set_mass", 373806689)?,
            set_inertia: Method::find(RIGID, "set_inertia", SET_VECTOR)?,
            set_center_of_mass: Method::find(RIGID, "set_center_of_mass", SET_VECTOR)?,
            set_linear_velocity: Method::find(RIGID, "set_linear_velocity", SET_VECTOR)?,
            set_meta: Method::find("Object", "set_meta", 3776071444)?,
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
            set_position: Method::find("Node3D", "set_position", SET_VECTOR)?,
            set_target_position: Method::find(RAY, "set_target_position", SET_VECTOR)?,
            set_collision_mask: Method::find(RAY, "set_collision_mask", 1286410249)?,
            clear_exceptions: Method::find(RAY, "clear_exceptions", VOID)?,
            add_exception_rid: Method::find(RAY, "add_exception_rid", 2722037293)?,
            force_raycast_update: Method::find(RAY, "force_raycast_update", VOID)?,
            is_colliding: Method::find(RAY, "is_colliding", BOOL)?,
            collision_point: Method::find(RAY, "get_collision_point", VECTOR)?,
            collision_normal: Method::find(RAY, "get_collision_normal", VECTOR)?,
            collider_rid: Method::find(RAY, "get_collider_rid", 2944877500)?,
            set_from: Method::find(QUERY, "set_from", SET_VECTOR)?,
            set_to: Method::find(QUERY, "set_to", SET_VECTOR)?,
            intersect_ray: Method::find("PhysicsDirectSpaceState3D", "intersect_ray", 3957970750)?,
            body_space: Method::find(SERVER, "body_get_space", 3814569979)?,
            is_queued_for_deletion: Method::find("Object", "is_queued_for_deletion", BOOL)?,
            global_transform: Method::find("Node3D", "get_global_transform", 3229777777)?,
            node_velocity: Method::find(RIGID, "get_linear_velocity", VECTOR)?,
            script: Method::find("Object", "get_script", 1214101251)?,
            set_basis: Method::find("Node3D", "set_basis", 1055510324)?,
            set_notify_local_transform: Method::find(
                "Node3D",
                "set_notify_local_transform",
                2586408642,
            )?,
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

/// `Node.is_inside_tree()`, and false for a freed node.
pub fn is_inside_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    // SAFETY: `checked` has just found the node alive.
    checked(node).is_some_and(|(api, node)| unsafe { api.is_inside_tree.get(node) })
}

/// `Object.has_connections()`, and false for a freed object.
pub fn has_connections(object: InstanceId, signal: &StringName) -> bool {
    let mut connected = false;
    if let Some((api, object)) = API.as_ref().zip(live(object)) {
        // SAFETY: every object has this method, and this is the pointer's last use.
        unsafe {
            api.has_connections
                .call_into(object, &[signal.sys().cast()], &raw mut connected)
        }
    }
    connected
}
