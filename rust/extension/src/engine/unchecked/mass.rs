//! Reading and writing the mass properties of a body whose mass changes on every tick.

use godot::classes::RigidBody3D;
use godot::prelude::*;
use godot::sys::GodotFfi;
use pintle_core::devices::tank::MassFigures;

use super::checked;
use crate::engine::{ToCore, vector3};

/// What a body's node states, unless it has been freed.
pub fn read_mass(body: &Gd<RigidBody3D>) -> Option<MassFigures> {
    let (api, body) = checked(body)?;
    // SAFETY: `checked` has just found the body alive, and these getters run no script.
    unsafe {
        Some(MassFigures {
            mass: api.mass.get(body) as f32,
            inertia: api.inertia.get(body).to_core(),
            center: (api.center_of_mass_mode.get(body) != 0)
                .then(|| api.center_of_mass.get(body).to_core()),
        })
    }
}

/// Sets the figures in which `new` differs from `old`, and an entry of the metadata. The centre of
/// mass must be a custom one already.
pub fn write_mass(
    body: &Gd<RigidBody3D>,
    (old, new): (&MassFigures, &MassFigures),
    (name, entry): (&StringName, &Variant),
) {
    let Some((api, body)) = checked(body) else {
        return;
    };
    // SAFETY: `checked` has just found the body alive. The setters run no script, and setting the
    // metadata is its last use.
    unsafe {
        if new.mass != old.mass {
            api.set_mass.call(body, new.mass.into());
        }
        if new.inertia != old.inertia {
            api.set_inertia.call(body, vector3(new.inertia));
        }
        if let Some(center) = new.center.filter(|_| new.center != old.center) {
            api.set_center_of_mass.call(body, vector3(center));
        }
        api.set_meta
            .call_into(body, &[name.sys().cast(), entry.sys().cast()], &mut ());
    }
}

/// `RigidBody3D.set_linear_velocity()`.
pub fn set_velocity(body: &Gd<RigidBody3D>, velocity: Vector3) {
    if let Some((api, body)) = checked(body) {
        // SAFETY: `checked` has just found the body alive, and this is its last use.
        unsafe { api.set_linear_velocity.call(body, velocity) }
    }
}
