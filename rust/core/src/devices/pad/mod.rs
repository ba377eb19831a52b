//! Pads that carry a body at a height `h` above whatever ground lies beneath them.
//!
//! A pad at distance `d`, closing at `v`, that carries the share `s` of the mass `m` pushes with
//!
//! ```text
//! smooth:  s·m·(load·min(1, 3 − 2d/h) + ω²(h − d) + 2ω·v)      ω² = 2g/h
//! sheets:  s·m·(load·2·flux + 2ω·v)                            while sheets connect
//! ```
//!
//! `load` is the weight plus what the ground's curve demands, in m/s², and `flux` is the share of
//! recent sheets that hit. Half of them reach as far as `h`, so both modes balance there.
//!
//! With an adhesion `a`, the load may be negative and the push as low as `−s·m·a`. Both modes then
//! have the spring, with `ω² = 2(g + a)/h`, so that the whole pull comes within the pad's reach.

mod belief;
#[cfg(test)]
mod carrier_tests;
mod device;
mod footing;
mod law;
mod litter;
mod settings;
mod shares;
mod sheets;
mod support;
mod surge;
#[cfg(test)]
mod tests;

pub use belief::Belief;
pub use device::{Pad, Pads};
pub(crate) use device::{carry, sense};
pub use footing::{Footing, Stance};
pub use law::PadStep;
pub use settings::{PadMode, PadSettings};
pub use shares::share_weight;
pub use sheets::{PadOrder, Sheet, Sheets};
pub use support::{Contact, Support};
pub use surge::Surge;
