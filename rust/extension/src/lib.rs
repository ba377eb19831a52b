//! Pintle's nodes for Godot.
//!
//! A node is a thin handle on a [`Member`](member::Member), which holds its data. The members on
//! one body make up a [`Rig`](rig::Rig), which reads the body once per tick, asks each member for
//! its push and applies the sum. Whatever can run a user's code waits in [`later`].

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

mod damage;
#[cfg(feature = "editor")]
mod editor;
mod force;
mod gear;
#[cfg(feature = "count-heap")]
mod heap;
mod hover;
mod hud;
mod later;
mod member;
mod pad;
mod pilot;
mod replica;
mod rig;
mod rocket;
mod save;
mod template;
mod thruster;
mod turret;
mod vectors;
mod weapon;

#[expect(unsafe_code, reason = "Godot's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Pintle;

    // SAFETY: this only registers the classes; no hook is overridden.
    #[gdextension]
    unsafe impl ExtensionLibrary for Pintle {}
}
