//! A node's place on its body.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::replica::Name;

use super::mount::Mount;
use crate::later;
use crate::rig::Rig;

/// Which body a node is on, where it stands, and whether it may act.
pub struct Link {
    node: OnceCell<Gd<Node3D>>,
    rig: RefCell<Option<Rc<Rig>>>,
    /// Tells the node's roster of a change.
    touch: Cell<fn(&Rig)>,
    pub(super) mount: Mount,
    processing: Cell<bool>,
    /// The node's `enabled` property.
    pub enabled: Cell<bool>,
    /// The node's `simulate_on_all_peers` property.
    pub on_all_peers: Cell<bool>,
    /// Beneath a destroyed part, or on a destroyed ship.
    pub wrecked: Cell<bool>,
    /// What other peers know the node by, once that has been worked out from its path.
    pub name: Cell<Option<Name>>,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            node: OnceCell::new(),
            rig: RefCell::default(),
            touch: Cell::new(|_| {}),
            mount: Mount::default(),
            processing: Cell::new(false),
            enabled: Cell::new(true),
            on_all_peers: Cell::new(false),
            wrecked: Cell::new(false),
            name: Cell::default(),
        }
    }
}

impl Link {
    pub(super) fn identify(&self, node: impl FnOnce() -> Gd<Node3D>) {
        self.node.get_or_init(node);
    }

    pub(super) fn attach(&self, rig: Rc<Rig>, touch: fn(&Rig)) {
        self.touch.set(touch);
        self.rig.replace(Some(rig));
        if let Some(mut node) = self.node() {
            node.set_notify_local_transform(true);
        }
        self.refresh();
    }

    pub(super) fn detach(&self) -> Option<Rc<Rig>> {
        self.name.take();
        self.mount.forget();
        self.rig.take()
    }

    /// Reads again whether `process_mode` lets the node act.
    pub(super) fn refresh(&self) {
        if let Some(node) = self.node().filter(|_| self.rig().is_some()) {
            self.processing.set(node.can_process());
            self.wake();
        }
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node3D>> {
        self.node
            .get()
            .filter(|node| node.is_instance_valid())
            .cloned()
    }

    /// The node's id, which outlives it.
    pub fn id(&self) -> Option<InstanceId> {
        self.node.get().map(Gd::instance_id_unchecked)
    }

    /// The rig of the body that the node is on, while it is in a running tree.
    pub fn rig(&self) -> Option<Rc<Rig>> {
        self.rig.borrow().clone()
    }

    /// Follows any change to the node: its rig ticks, and works out afresh what it kept.
    pub fn wake(&self) {
        if let Some(rig) = self.rig() {
            self.touch.get()(&rig);
            rig.wake();
        }
    }

    /// Queues one of the node's signals.
    pub fn emit<const N: usize>(&self, signal: &'static str, arguments: [Variant; N]) {
        if let Some(id) = self.id() {
            later::emit(id, signal, arguments);
        }
    }

    /// Queues a rebuild of the node's property list, after a change of mode has hidden or shown some.
    pub fn refresh_inspector(&self) {
        if let Some(mut node) = self.node() {
            later::run(move || {
                if node.is_instance_valid() {
                    node.notify_property_list_changed();
                }
            });
        }
    }

    /// What the editor has found wrong with the node.
    pub fn warnings(&self) -> PackedStringArray {
        #[cfg(feature = "editor")]
        if let Some(id) = self.id() {
            return crate::editor::warnings_of(id);
        }
        PackedStringArray::new()
    }

    /// Enabled and not wrecked, wherever the node is.
    pub fn is_working(&self) -> bool {
        self.enabled.get() && !self.wrecked.get()
    }

    /// Working, and on a body.
    pub fn is_active(&self) -> bool {
        self.is_working() && self.rig.borrow().is_some()
    }

    /// Active, and not stopped by its `process_mode`.
    pub fn runs(&self) -> bool {
        self.is_active() && self.processing.get()
    }
}

/// The node's class and path, to open a message with.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.node() {
            Some(node) => f.write_str(&describe(&node.upcast())),
            None => f.write_str("A freed node"),
        }
    }
}

/// A node's class, with its path or else its name.
pub fn describe(node: &Gd<Node>) -> String {
    if node.is_inside_tree() {
        format!("{} \"{}\"", node.get_class(), node.get_path())
    } else if node.get_name().is_empty() {
        node.get_class().to_string()
    } else {
        format!("{} \"{}\"", node.get_class(), node.get_name())
    }
}
