//! An engine, a tank, steering and fins, on a body whose nose is +Y.
//!
//! Thrust is `thrust·g₀·throttle` and drag `g₀·density·(v/terminal_speed)²`, both per kg, with
//! g₀ = 9.81 m/s². With `thrust_force` and `drag_area` they are real forces instead, the drag being
//! `½·1.225·density·drag_area·v²`. The spin follows the sum of stick, fins and self-righting.

mod airframe;
mod device;
mod engine;
mod settings;
#[cfg(test)]
mod stage_tests;
#[cfg(test)]
mod tests;

pub use airframe::Airframe;
pub(crate) use airframe::drag_rate;
pub use device::Rocket;
pub(crate) use device::step;
pub use engine::{RocketInput, RocketState};
pub use settings::RocketSettings;
