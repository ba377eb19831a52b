//! Flying a ship to an order, from what its drive can do now.
//!
//! Each order plans a [wanted motion](crate::drive::Wanted), avoidance may bend that, and the drive
//! turns it into inputs. At a distance `d` from its goal, a ship that brakes at `b` and lags by `τ`
//! is to close at `√(2bd − b²τ²)`, and over the last `bτ²` at `d/τ`.

mod approach;
mod avoidance;
mod course;
mod device;
mod flight;
mod guns;
mod orders;
mod step;

pub use avoidance::{Mover, Outline, Sweep, Traffic};
pub use course::Course;
pub use device::{Autopilot, Order};
pub(crate) use step::{claim, expect, step};
