//! Asking for the memory that the next few ships will use, so that the waits overlap.

use std::rc::Rc;

use super::{Context, Rig};
use crate::engine::unchecked::{prefetch, prefetch_bodies, prefetch_shared};

/// The ships that are asked for together.
pub(super) const BATCH: usize = 16;

pub(super) fn fetch(cx: &Context, batch: &[Rc<Rig>]) {
    batch.iter().for_each(prefetch_shared);
    for rig in batch {
        rig.ship.get(cx).visit_memory(prefetch);
        rig.companions.get(cx).iter().for_each(prefetch_shared);
    }
    // Another thread may be freeing the body of a rig that has stopped.
    let ticking = batch.iter().filter(|rig| rig.is_ticking());
    prefetch_bodies::<BATCH>(ticking.filter_map(|rig| rig.attached.as_ref()));
    for rig in batch {
        rig.ship.get(cx).visit_linked_memory(prefetch);
    }
}
