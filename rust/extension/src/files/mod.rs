//! The classes that read and write ships as text. The formats are in [`pintle_core::formats`].

mod save;
pub mod template;
mod whole;
