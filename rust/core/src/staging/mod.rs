//! Stages, which light engines and drop parts in turn, and the Δv that they give.
//!
//! A ship keeps no count of its stages. Each engine and part knows whether it still waits for its
//! own, so a piece carries on with those that it took along.

mod burn;
mod forecast;
mod sequence;
#[cfg(test)]
mod tests;

pub use forecast::{Forecast, StageFigures};
pub(crate) use sequence::{is_asked, step};

/// The highest number that a stage can have.
pub const LAST_STAGE: f64 = 1000.0;
