//! Turrets: where to point, and getting there within limits.
//!
//! Seen from the muzzle, a target at `r` moving at `v` meets a shot of speed `s` after the least
//! `t` with `|r + v·t| = s·t`. The barrel turns toward `r + v·t`.

mod aim;
mod lead;

pub use aim::{Aim, TurretSettings, TurretState};
pub use lead::Motion;
