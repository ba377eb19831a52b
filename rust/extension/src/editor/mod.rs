//! The editor's tools: warnings, gizmos, the flight check and the Ship menu.
//!
//! Nodes join no rig in the editor, and nearly anything can bear on a warning: a body's mass, a
//! shape's size, a script's text. So the plugin reads each ship again and again into a
//! [`Draft`](crate::survey::Draft), and tells the editor of whatever has come out differently.

mod export;
mod flight;
mod gizmo;
mod help;
mod menu;
mod plugin;
mod review;
mod warnings;
