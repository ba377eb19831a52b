//! A rig's members of every kind.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;

use super::{Link, Member, Role, upward};

/// A member of any role.
pub(super) trait AnyMember {
    fn link(&self) -> &Link;

    /// Calls [`Role::changed`].
    fn changed(self: Rc<Self>, property: &str);
}

impl<R: Role> AnyMember for Member<R> {
    fn link(&self) -> &Link {
        &self.link
    }

    fn changed(self: Rc<Self>, property: &str) {
        R::changed(&self, property);
    }
}

/// Every member on a body, by its node.
#[derive(Default)]
pub struct Everyone {
    members: RefCell<HashMap<InstanceId, Rc<dyn AnyMember>>>,
    ship_destroyed: Cell<bool>,
}

impl Everyone {
    /// Adds a member, which is wrecked if the nearest one above it is, or the ship is destroyed.
    pub(super) fn add(&self, member: Rc<dyn AnyMember>) {
        let Some(node) = member.link().node() else {
            return;
        };
        let body = member.link().rig().map(|rig| rig.body_id());
        let mut members = self.members.borrow_mut();
        let above = upward(node.get_parent())
            .map(|node| node.instance_id())
            .take_while(|&id| Some(id) != body)
            .find_map(|id| members.get(&id));
        let beneath_wreck = above.is_some_and(|above| above.link().wrecked.get());
        let wrecked = beneath_wreck || self.ship_destroyed.get();
        member.link().wrecked.set(wrecked);
        members.insert(node.instance_id(), member);
    }

    pub(super) fn remove(&self, link: &Link) {
        if let Some(id) = link.id() {
            self.members.borrow_mut().remove(&id);
        }
    }

    /// Whether a node is one of the members.
    pub fn includes(&self, node: InstanceId) -> bool {
        self.members.borrow().contains_key(&node)
    }

    /// Whether the last member has left.
    pub fn is_empty(&self) -> bool {
        self.members.borrow().is_empty()
    }

    /// Any member's node that passes `test`.
    pub fn find_node(&self, test: impl Fn(&Gd<Node3D>) -> bool) -> Option<Gd<Node3D>> {
        self.members
            .borrow()
            .values()
            .filter_map(|member| member.link().node())
            .find(test)
    }

    /// Follows the move of a node, if it is a member, and of the members that it carries.
    pub(super) fn note_move(&self, node: InstanceId) {
        let Some(member) = self.members.borrow().get(&node).cloned() else {
            return;
        };
        member.link().mount.forget();
        member.link().wake();
        if let Some(node) = member.link().node() {
            let children = node.get_children_ex().include_internal(true).done();
            for child in children.iter_shared() {
                self.note_move(child.instance_id());
            }
        }
    }

    /// Wrecks or restores a node, if it is a member. Its role hears of that as a change of "wrecked".
    pub fn set_wrecked(&self, node: InstanceId, wrecked: bool) {
        let member = self.members.borrow().get(&node).cloned();
        if let Some(member) = member.filter(|it| it.link().wrecked.replace(wrecked) != wrecked) {
            member.link().wake();
            member.changed("wrecked");
        }
    }

    /// Notes whether those that join from now on find the ship destroyed.
    pub fn set_ship_destroyed(&self, destroyed: bool) {
        self.ship_destroyed.set(destroyed);
    }

    /// Wrecks those that joined ahead of a destroyed hull. It queues nothing, so a notification can.
    pub fn wreck_all(&self) {
        for member in self.members.borrow().values() {
            member.link().wrecked.set(true);
            member.link().wake();
        }
    }
}
