//! Flying a ship on its pilot's peer, ahead of its authority.
//!
//! The pilot numbers its ticks and sends the [`Input`] of each. The authority's [`Queue`] plays one
//! in every tick, and reports the ship as it is before one of them. The pilot's [`History`] compares
//! that with what it had, and if the two differ flies its later inputs again from the report.
//! [`Smoothing`] hides the jump, and a [`Trail`] lets the authority judge shots as the pilot saw them.

mod contact;
mod history;
mod input;
mod jolt;
mod memory;
mod queue;
mod replay;
mod smoothing;
#[cfg(test)]
mod tests;
mod touch;
mod trail;

pub use contact::{Skin, Surface};
pub use history::{History, Slip, Verdict};
pub use input::{Input, Setting};
pub use memory::Memory;
pub use queue::Queue;
pub use replay::Stage;
pub use smoothing::Smoothing;
pub use trail::{LONGEST_REWIND, Trail};
