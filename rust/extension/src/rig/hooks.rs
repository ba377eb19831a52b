//! How a rig hears what happens to its body. It adds no node for that, which a user's search of
//! the tree could find and save into a scene.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use godot::prelude::*;

use super::Rig;

#[derive(Default)]
pub(super) struct Hooks {
    connected: Cell<bool>,
    /// The member that reports the body's moves while the rig is dormant.
    sentry: Cell<Option<InstanceId>>,
}

/// A callable to connect to any number of signals. It is made once, so that `is_connected` knows it.
#[derive(Default)]
pub struct Listener(OnceCell<Callable>);

impl Listener {
    /// Calls `react`, which must run no user code.
    pub fn callable(&self, rig: &Rc<Rig>, react: fn(&Rc<Rig>)) -> &Callable {
        self.0.get_or_init(|| {
            let body = rig.body_id();
            // A level that is freed on another thread calls this there, and finds no rig.
            Callable::from_sync_fn(format!("Pintle {body}"), move |_| {
                Rig::find(body).iter().for_each(react)
            })
        })
    }
}

impl Rig {
    /// Connects to the body, once. These connections are what keeps the rig while it has no members.
    pub(super) fn hook(self: &Rc<Self>) {
        if self.hooks.connected.replace(true) {
            return;
        }
        let connect = |signal: &str, react: fn(&Rc<Rig>)| {
            let rig = Rc::clone(self);
            self.body
                .clone()
                .connect(signal, &Callable::from_fn("Pintle", move |_| react(&rig)));
        };
        connect("tree_exiting", |rig| {
            rig.release();
            rig.stop();
        });
        if self.rigid.is_some() {
            connect("sleeping_state_changed", Rig::wake);
        }
    }

    /// Has a member wake the rig when the body moves, since `sleeping = false` sends no signal.
    /// Returns whether there is nothing to miss.
    pub(super) fn post_sentry(&self) -> bool {
        if self.rigid.is_none() || self.crew.everyone.is_empty() {
            return true;
        }
        let moves_with_body = |node: &Gd<Node3D>| {
            std::iter::successors(node.get_parent_node_3d(), |frame| {
                frame.get_parent_node_3d()
            })
            .any(|frame| frame.instance_id() == self.body_id())
        };
        let Some(mut sentry) = self.crew.everyone.find_node(moves_with_body) else {
            return false;
        };
        // A user who has asked for the notification keeps it.
        if !sentry.is_transform_notification_enabled() {
            sentry.set_notify_transform(true);
            self.hooks.sentry.set(Some(sentry.instance_id()));
        }
        true
    }

    pub(super) fn relieve_sentry(&self) {
        if let Some(mut sentry) = self
            .hooks
            .sentry
            .take()
            .and_then(|id| Gd::<Node3D>::try_from_instance_id(id).ok())
        {
            sentry.set_notify_transform(false);
        }
    }
}
