//! What `cargo xtask` does. The tests use it too, to build the extension and to run Godot.

pub mod api;
pub mod bench;
pub mod cache;
pub mod cross;
pub mod export;
pub mod extension;
pub mod files;
pub mod godot;
pub mod guest;
pub mod lint;
pub mod package;
pub mod pictures;
pub mod platform;
pub mod process;
pub mod project;
pub mod python;
pub mod resave;
pub mod stage;
pub mod workspace;
