//! Docking ports: when two catch each other, and how they then lie.
//!
//! The host joins the bodies, as an [`Assembly`](crate::body::Assembly).

mod capture;
mod device;
mod seating;

pub use capture::Capture;
pub use device::{Dock, Role};
pub use seating::{Seating, port_frame};
