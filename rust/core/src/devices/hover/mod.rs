//! A drive that cancels gravity and pushes toward the velocity that the pilot asks for.
//!
//! Each step, `Δv = (target − v)·(1 − e^(−grip·dt))`, no longer than `acceleration·dt`. The spin
//! follows a turn toward the leaning "up" at `level_rate`, plus the yaw, at `attitude_response`.

mod device;
mod ground;
mod law;
mod settings;
mod slowing;
mod strain;
#[cfg(test)]
mod tests;

pub use device::Hover;
pub(crate) use device::step;
pub use ground::LiftMode;
pub use law::{HoverInput, HoverState, HoverStep};
pub use settings::HoverSettings;
pub use strain::Strain;
pub(crate) use strain::expect;
