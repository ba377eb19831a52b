//! What every node on a ship has in common: joining a body, checking values and being switched off.

mod everyone;
mod exposed;
mod link;
mod mount;
mod preset;
mod properties;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, PhysicsBody3D};
use godot::obj::WithBaseField;
use godot::prelude::*;

pub use everyone::Everyone;
pub(crate) use exposed::exposed_enum;
pub use exposed::{Exposed, NodeRef};
pub use link::{Link, describe};
pub use preset::{Tuned, get_settings, set_settings};
pub use properties::hide_if;
pub(crate) use properties::ship_node;

use crate::later;
use crate::rig::{Rig, Roster};

/// The data and behaviour that are particular to one kind of node.
pub trait Role: Default + 'static {
    /// The rig's list of this kind.
    fn roster(rig: &Rig) -> &Roster<Self>;

    /// Brings the data into range after a write.
    fn clamp(&mut self) {}

    /// Follows a write to a property, in or out of the tree, or a change of "wrecked". It may
    /// queue work in [`later`].
    fn changed(_member: &Rc<Member<Self>>, _property: &str) {}

    /// Follows the loading of a saved state. It may queue work in [`later`].
    fn restored(member: &Rc<Member<Self>>) {
        Self::changed(member, "enabled");
    }

    /// Follows joining a rig, inside a notification: it must run no user code.
    fn joined(_member: &Rc<Member<Self>>, _rig: &Rc<Rig>) {}

    /// Follows leaving a rig, inside a notification: it must run no user code.
    fn left(_member: &Rc<Member<Self>>, _rig: &Rc<Rig>) {}
}

/// A node's data, shared between the node and its rig so that neither has to borrow the other.
#[derive(Default)]
pub struct Member<R> {
    /// The node's place on its body.
    pub link: Link,
    /// Never borrowed across a call that can run a user's code.
    pub role: RefCell<R>,
}

/// A node class that is a handle on a [`Member`]. [`ship_node!`] implements this.
pub trait ShipNode: WithBaseField + Inherits<Node3D> {
    /// What is particular to this class.
    type Role: Role;

    /// The node's data.
    fn member(&self) -> &Rc<Member<Self::Role>>;
}

/// A node's data, with the node's borrow already let go.
pub fn member_of<T: ShipNode>(node: &Gd<T>) -> Rc<Member<T::Role>> {
    let member = Rc::clone(node.bind().member());
    member.link.identify(|| node.clone().upcast());
    member
}

/// The receiver of a setter.
///
/// Godot calls a `gd_self` setter with a `Gd` and no borrow. `#[var]` also checks, in code that
/// never runs, that the setter would take `&mut Self`.
pub trait This<T: ShipNode> {
    /// The node's data.
    fn member(self) -> Rc<Member<T::Role>>;
}

impl<T: ShipNode> This<T> for Gd<T> {
    fn member(self) -> Rc<Member<T::Role>> {
        member_of(&self)
    }
}

impl<T: ShipNode> This<T> for &mut T {
    fn member(self) -> Rc<Member<T::Role>> {
        Rc::clone(ShipNode::member(self))
    }
}

/// Passes on a node's notification. Unlike `_ready`, notifications cannot be replaced by a script.
pub fn notify<T: ShipNode>(node: &T, what: Node3DNotification) {
    use Node3DNotification as N;
    let member = node.member();
    match what {
        N::ENTER_TREE => {
            member.link.identify(|| node.to_gd().upcast());
            member.join();
        }
        N::EXIT_TREE => member.leave(),
        N::PATH_RENAMED => member.link.name.set(None),
        N::TRANSFORM_CHANGED => member.link.wake(),
        N::LOCAL_TRANSFORM_CHANGED => {
            if let Some((rig, node)) = member.link.rig().zip(member.link.id()) {
                rig.crew.everyone.note_move(node);
            }
        }
        N::PAUSED | N::UNPAUSED | N::DISABLED | N::ENABLED => member.link.refresh(),
        _ => {}
    }
}

/// `first` and each node above it, nearest first.
pub fn upward(first: Option<Gd<Node>>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(first, |node| node.get_parent())
}

/// The nearest physics body above `node`.
pub fn body_above(node: &Gd<Node>) -> Option<Gd<PhysicsBody3D>> {
    upward(node.get_parent()).find_map(|node| node.try_cast().ok())
}

impl<R: Role> Member<R> {
    /// Converts a user's value, or logs why it is refused.
    pub fn accept<F: Exposed>(&self, name: &str, value: F::Godot) -> Option<F> {
        F::accept(value)
            .inspect_err(|cause| {
                godot_error!("{}: {name} {cause}. Nothing was changed.", self.link)
            })
            .ok()
    }

    /// Converts a method's numbers, or logs the first that is refused.
    pub fn accept_all<const N: usize>(&self, values: [(&str, f64); N]) -> Option<[f32; N]> {
        let mut accepted = [0.0; N];
        for (slot, (name, value)) in accepted.iter_mut().zip(values) {
            *slot = self.accept(name, value)?;
        }
        Some(accepted)
    }

    /// Sets one field from a user's value.
    pub fn write<F: Exposed>(
        self: &Rc<Self>,
        name: &str,
        value: F::Godot,
        field: impl FnOnce(&mut R) -> &mut F,
    ) {
        if let Some(value) = self.accept(name, value) {
            self.edit(name, |role| *field(role) = value);
        }
    }

    /// Makes a user's change, lets it take effect on this tick and sends the signals that follow.
    pub fn edit(self: &Rc<Self>, name: &str, change: impl FnOnce(&mut R)) {
        if !godot::init::is_main_thread() && self.link.rig().is_some() {
            return godot_error!("{name} can be set only from the main thread while in the tree.");
        }
        {
            let mut role = self.role.borrow_mut();
            change(&mut role);
            role.clamp();
        }
        R::changed(self, name);
        self.link.wake();
        later::flush();
    }

    fn join(self: &Rc<Self>) {
        if Engine::singleton().is_editor_hint() {
            #[cfg(feature = "editor")]
            if let Some(id) = self.link.id() {
                crate::editor::enlist(id);
            }
            return;
        }
        let Some(body) = self.link.node().and_then(|node| body_above(&node.upcast())) else {
            return;
        };
        let rig = Rig::of(body);
        self.link
            .attach(Rc::clone(&rig), |rig| R::roster(rig).touch());
        R::roster(&rig).add(Rc::clone(self));
        rig.crew.everyone.add(Rc::<Self>::clone(self));
        R::joined(self, &rig);
    }

    fn leave(self: &Rc<Self>) {
        if let Some(rig) = self.link.detach() {
            R::roster(&rig).remove(self);
            rig.crew.everyone.remove(&self.link);
            R::left(self, &rig);
            rig.wake();
        }
    }
}
