//! Bringing memory into the processor's cache ahead of its use. A large fleet waits mostly on memory.

use std::ops::Range;
use std::rc::Rc;

use super::{API, ObjectPtr, live};
use crate::engine::Body;

const CACHE_LINE: usize = 64;

/// About where a `RigidBody3D` keeps what a tick reads, in bytes. A wrong guess costs only time.
const BODY_FIELDS: Range<usize> = 384..1600;

/// Starts loading these bytes. Any address will do.
#[inline]
pub fn prefetch(bytes: Range<usize>) {
    for _line in (bytes.start & !(CACHE_LINE - 1)..bytes.end).step_by(CACHE_LINE) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch reads nothing and cannot fault, and every x86_64 processor has it.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_line));
        }
    }
}

/// Starts loading a shared value, and the counts that lie before it.
#[inline]
pub fn prefetch_shared<T: ?Sized>(value: &Rc<T>) {
    let start = Rc::as_ptr(value).addr();
    prefetch(start - 2 * size_of::<usize>()..start + size_of_val(&**value));
}

/// Loads the engine's data for up to `N` bodies.
///
/// Reading one body is a chain of dependent loads. Taking each link for all bodies in a short
/// loop lets the processor wait for several at once.
pub fn prefetch_bodies<'a, const N: usize>(bodies: impl Iterator<Item = &'a Body> + Clone) {
    let Some(api) = API.as_ref() else {
        return;
    };
    let mut nodes: [ObjectPtr; N] = [std::ptr::null_mut(); N];
    let mut states = nodes;
    for (node, body) in nodes.iter_mut().zip(bodies.clone()) {
        let rigid = body.rigid.as_ref();
        *node = (rigid.and_then(|it| live(it.instance_id_unchecked()))).unwrap_or_default();
    }
    // SAFETY: each pointer that is not null was found alive just now, and these getters run no script.
    unsafe {
        for &node in nodes.iter().filter(|node| !node.is_null()) {
            prefetch(node.addr() + BODY_FIELDS.start..node.addr() + BODY_FIELDS.end);
            api.mass.get(node);
            api.multiplayer_authority.get(node);
        }
        let alive = states.iter_mut().zip(bodies).zip(nodes);
        for ((state, body), _) in alive.filter(|(_, node)| !node.is_null()) {
            *state = api.direct_state.call(api.server, body.rid.to_u64());
        }
        for method in [&api.total_gravity, &api.linear_velocity] {
            for &state in states.iter().filter(|state| !state.is_null()) {
                method.get(state);
            }
        }
    }
}
