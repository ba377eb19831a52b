//! Telling conveyors from still ground. Nothing announces that one has been switched on.

use std::cell::RefCell;

use fnv::FnvHashMap;
use godot::classes::StaticBody3D;
use godot::prelude::*;
use pintle_core::ship::Id;

use super::find;

/// What is known of static bodies in this step, so that a fleet asks each of them once.
#[derive(Default)]
pub struct Belts(RefCell<FnvHashMap<Id, bool>>);

impl Belts {
    pub fn forget(&self) {
        self.0.borrow_mut().clear();
    }

    /// Whether `collider` is a static body with a constant velocity.
    pub fn runs(&self, collider: Id) -> bool {
        *self.0.borrow_mut().entry(collider).or_insert_with(|| {
            find::<StaticBody3D>(collider).is_some_and(|it| {
                it.get_constant_linear_velocity() != Vector3::ZERO
                    || it.get_constant_angular_velocity() != Vector3::ZERO
            })
        })
    }
}
