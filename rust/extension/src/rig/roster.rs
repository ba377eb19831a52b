//! A rig's members of one kind.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use crate::member::Member;

/// A number that changes whenever a member of a roster does, for caches to compare.
pub type Revision = u64;

/// Members in the order in which they joined.
pub struct Roster<R> {
    members: RefCell<Vec<Rc<Member<R>>>>,
    revision: Cell<Revision>,
}

impl<R> Default for Roster<R> {
    fn default() -> Self {
        Self {
            members: RefCell::default(),
            revision: Cell::default(),
        }
    }
}

impl<R> Roster<R> {
    pub(crate) fn add(&self, member: Rc<Member<R>>) {
        self.members.borrow_mut().push(member);
        self.touch();
    }

    pub(crate) fn remove(&self, member: &Rc<Member<R>>) {
        let mut members = self.members.borrow_mut();
        // A ship leaves the tree last child first, so the search starts at the end.
        if let Some(index) = members.iter().rposition(|other| Rc::ptr_eq(other, member)) {
            members.remove(index);
        }
        self.touch();
    }

    /// Notes that a member has changed.
    pub fn touch(&self) {
        self.revision.set(self.revision() + 1);
    }

    /// Changes when a member joins, leaves, moves, is written to, or starts or stops acting.
    pub fn revision(&self) -> Revision {
        self.revision.get()
    }

    /// Whether it has ever had a member. One that has left may still have to be cleared up after.
    pub fn is_used(&self) -> bool {
        self.revision() > 0
    }

    /// The members. No user code may run while this is held, since it could free one.
    pub fn all(&self) -> Ref<'_, Vec<Rc<Member<R>>>> {
        self.members.borrow()
    }

    pub(super) fn prefetch(&self) {
        self.all()
            .iter()
            .for_each(super::unchecked::prefetch_shared);
    }

    /// Of the members that pass `test`, the one that comes first in the scene tree.
    pub fn first(&self, test: impl Fn(&Member<R>) -> bool) -> Option<Rc<Member<R>>> {
        let comes_after = |a: &Member<R>, b: &Member<R>| {
            a.link
                .node()
                .zip(b.link.node())
                .is_some_and(|(a, b)| a.is_greater_than(&b))
        };
        self.all()
            .iter()
            .filter(|member| test(member))
            .reduce(|first, next| {
                if comes_after(first, next) {
                    next
                } else {
                    first
                }
            })
            .cloned()
    }
}
