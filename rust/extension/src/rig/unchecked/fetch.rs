//! Bringing memory into the processor's cache ahead of its use.

use std::ops::Range;
use std::rc::Rc;

use godot::classes::RigidBody3D;
use godot::prelude::*;

use super::{API, ObjectPtr, live};

const CACHE_LINE: usize = 64;

/// About where a `RigidBody3D` keeps what a tick reads, in bytes. A wrong guess costs only time.
const NODE_FIELDS: Range<usize> = 384..1600;

/// Starts loading `size` bytes. Any address will do.
#[inline]
fn prefetch_bytes(start: *const i8, size: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..start.addr() % CACHE_LINE + size).step_by(CACHE_LINE) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing and cannot fault, and every x86_64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(offset)) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (start, size, CACHE_LINE);
}

/// Starts loading `values`.
#[inline]
pub fn prefetch<T>(values: &[T]) {
    if !values.is_empty() {
        prefetch_bytes(values.as_ptr().cast(), size_of_val(values));
    }
}

/// Starts loading a shared value, and the counts that lie before it.
#[inline]
pub fn prefetch_shared<T: ?Sized>(value: &Rc<T>) {
    const COUNTS: usize = 2 * size_of::<usize>();
    let start = Rc::as_ptr(value).cast::<i8>().wrapping_sub(COUNTS);
    prefetch_bytes(start, COUNTS + size_of_val(&**value));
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
            prefetch_bytes(
                node.cast::<i8>().wrapping_add(NODE_FIELDS.start),
                NODE_FIELDS.len(),
            );
            api.mass.get(node);
            api.multiplayer_authority.get(node);
        }
        for ((state, (_, rid)), _) in states
            .iter_mut()
            .zip(bodies)
            .zip(nodes)
            .filter(|(_, node)| !node.is_null())
        {
            *state = api.direct_state.call(api.server, rid.to_u64());
        }
        let states = states.iter().filter(|state| !state.is_null());
        for method in [&api.total_gravity, &api.linear_velocity] {
            for &state in states.clone() {
                method.get(state);
            }
        }
    }
}
