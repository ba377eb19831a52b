//! Pintle's rules, free of any engine: plain data in, forces out.
//!
//! Units are SI and angles are radians. A law takes settings, live state, input, a
//! [`BodySnapshot`](body::BodySnapshot) and the step's length, and returns a
//! [`Wrench`](body::Wrench). Forward is −Z, right is +X and a body's own up is +Y.

#![forbid(unsafe_code)]

pub mod attitude;
pub mod body;
pub mod damage;
pub mod design;
pub mod force;
pub mod force_sum;
pub mod gear;
pub mod hover;
pub mod pad;
pub mod power;
pub mod preset;
pub mod replica;
pub mod response;
pub mod rocket;
pub mod save;
pub mod template;
pub mod thruster;
pub mod turret;
pub mod weapon;
