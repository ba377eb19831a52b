//! Polling a node whose changes Godot does not announce.

use godot::classes::CollisionShape3D;
use godot::prelude::*;
use godot::sys;

use super::{API, live};

/// A node that is known to be a `Node3D`, and whether it is a `CollisionShape3D`.
#[derive(Clone, Copy)]
pub struct Watched(pub(super) InstanceId, bool);

/// What bears on a body's shapes in one node.
#[derive(PartialEq)]
pub struct Look {
    transform: Transform3D,
    /// The shape's id and `disabled`, for a `CollisionShape3D`.
    collision: Option<(Option<u64>, bool)>,
}

impl Watched {
    pub fn new(node: Gd<Node3D>) -> Self {
        Self(
            node.instance_id(),
            node.try_cast::<CollisionShape3D>().is_ok(),
        )
    }

    /// How the node is now, unless it has been freed.
    pub fn look(self) -> Option<Look> {
        let (api, node) = API.as_ref().zip(live(self.0))?;
        // SAFETY: the node has just been found alive, `new` has checked its class, and these
        // getters run no script. The shape comes with a reference, which is not its last.
        unsafe {
            Some(Look {
                transform: api.local_transform.get(node),
                collision: self.1.then(|| {
                    let shape = api.shape.get(node);
                    let id = (!shape.is_null()).then(|| {
                        api.unreference.get(shape);
                        sys::interface_fn!(object_get_instance_id)(shape)
                    });
                    (id, api.is_disabled.get(node))
                }),
            })
        }
    }
}
