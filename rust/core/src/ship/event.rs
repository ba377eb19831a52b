//! What a ship tells its host. None of it bears on the ship's own next step.

use glam::Vec3;

use super::{Handle, Id};
use crate::devices::weapon::Shot;

/// Something that a device has done.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The device.
    pub device: Id,
    /// What it has done.
    pub what: Happening,
}

/// The sorts of [`Event`].
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// One of its signals is due.
    Signal(&'static str, Argument),
    /// The property of this name may have changed.
    Changed(&'static str),
    /// It would push, but forces cannot move its body.
    Unapplied,
    /// It has fired.
    Shot(Shot),
    /// Its authority's shield has taken this much.
    ShieldHit(f64),
    /// It presses on a loose body for this step.
    Press {
        /// That body.
        body: Handle,
        /// In N.
        force: Vec3,
        /// From that body's origin, in m and world axes.
        offset: Vec3,
    },
}

/// What a signal carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    /// Nothing.
    None,
    /// On or off.
    Switch(bool),
    /// A whole number.
    Number(i64),
    /// A sentence.
    Text(&'static str),
    /// An object, or null.
    Object(Option<Id>),
    /// A point and a normal, in the world.
    Spot(Vec3, Vec3),
}
