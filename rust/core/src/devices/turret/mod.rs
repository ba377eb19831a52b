//! Turrets: where to point, and getting there within limits.
//!
//! Seen from the muzzle, a target at `r` moving at `v` meets a shot of speed `s` after the least
//! `t` with `|r + v·t| = s·t`. The barrel turns toward `r + v·t`.

mod aim;
mod device;
mod engagement;
mod field;
mod gunner;
mod lead;
mod roster;
mod search;
mod sights;
mod stance;
mod track;

pub use aim::{Aim, TurretSettings, TurretState};
pub use device::Turret;
pub(crate) use device::{step, swivel};
pub(crate) use engagement::phase;
pub use lead::Motion;
pub use roster::{Listing, Roster};
pub(crate) use sights::{is_near, meets};
pub use stance::Stance;
pub use track::Track;
