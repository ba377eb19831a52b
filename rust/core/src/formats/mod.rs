//! Ships as text and as bytes. What each format holds of a device follows from its
//! [properties](crate::property).

pub mod save;
pub mod template;
pub mod wire;
