//! Forces and torques that a body carries.

mod device;
mod settings;
mod sum;

pub(crate) use device::step;
pub use device::{Force, Forces};
pub use settings::{ForceSettings, LARGEST_FACTOR, PlacedForce, Space};
pub use sum::ForceSum;
