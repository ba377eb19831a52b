//! The ships in play, the clock that steps them, and the queue from which users' code runs. It
//! names no kind of device: a class adds its own doings as a [`Behaviour`], a [`Companion`] or a
//! [`Service`].

mod airways;
mod clock;
mod context;
mod courses;
mod fetch;
mod hindsight;
mod listener;
mod member;
mod pace;
mod pause;
mod rig;
mod targets;
mod tick;
mod weld;
mod world;

pub use context::{Context, Guarded, Service, enter, observe, shut_down};
pub use hindsight::{Hindsight, Rewound};
pub use listener::Listener;
pub use member::{Behaviour, ClassEntry, Member, Plain, member_of, set_classes, signal};
pub use rig::{Companion, Rig, Turn};
pub use targets::{bullseye, rigs_around};
pub use weld::{Weld, Welded};
