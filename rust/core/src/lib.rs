//! Pintle's rules, free of any engine: plain data in, forces and events out.
//!
//! A [`Ship`](ship::Ship) is a value that holds [`devices`], each a record of
//! [properties](property). Its step takes a [`BodySnapshot`](body::BodySnapshot) and returns a
//! [`Wrench`](body::Wrench). Units are SI and angles are radians. Forward is −Z, right is +X and a
//! body's own up is +Y.

#![forbid(unsafe_code)]
#![allow(
    rustdoc::broken_intra_doc_links,
    reason = "a property's comment is its help in Godot, and links as Godot does"
)]

pub mod attitude;
pub mod body;
pub mod damage;
pub mod design;
pub mod devices;
pub mod drive;
pub mod formats;
pub mod frame;
pub mod power;
pub mod prediction;
pub mod property;
pub mod replica;
pub mod response;
pub mod ship;
pub mod staging;
pub mod station;
