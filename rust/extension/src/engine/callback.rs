//! Closures for Godot to call.

use godot::prelude::*;

/// A callable that can be made and called on any thread, where the platform has them.
pub fn callback(work: impl FnMut(&[&Variant]) + Send + Sync + 'static) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn("Pintle", work);
    #[cfg(not(feature = "threads"))]
    return Callable::from_fn("Pintle", work);
}
