//! Turning a node of Pintle's own without hearing of it.

use godot::prelude::*;

use super::{API, Watched, live};

/// Changes the basis of a `Node3D` from `former` to `new`, with no notification of its local
/// transform. It returns false and does nothing if the basis is another, or a script might listen.
pub fn turn_quietly(node: Watched, former: Basis, new: Basis) -> bool {
    let Some((api, node)) = API.as_ref().zip(live(node.0)) else {
        return false;
    };
    // SAFETY: the node has just been found alive. With no script and no notification, none of
    // these runs a user's code.
    unsafe {
        let is_ours =
            api.local_transform.get(node).basis == former && !api.script.get(node).booleanize();
        if is_ours {
            api.set_notify_local_transform.call(node, false);
            api.set_basis.call(node, new);
            api.set_notify_local_transform.call(node, true);
        }
        is_ours
    }
}
