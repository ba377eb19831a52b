//! Judging a ship without flying it, for the editor and for scripts.

mod check;
mod draft;
pub mod losses;
mod mass;

pub use draft::Draft;
