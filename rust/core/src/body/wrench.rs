//! A force and a torque, taken together.

use std::ops::{Add, AddAssign};

use glam::Vec3;

/// A force through the centre of mass and a torque about it, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    /// In N.
    pub force: Vec3,
    /// In N·m.
    pub torque: Vec3,
}

impl Wrench {
    /// No push at all.
    pub const ZERO: Self = Self {
        force: Vec3::ZERO,
        torque: Vec3::ZERO,
    };

    /// A force that acts at `lever` from the centre of mass.
    pub fn at(force: Vec3, lever: Vec3) -> Self {
        Self {
            force,
            torque: lever.cross(force),
        }
    }

    /// Whether this pushes or turns at all.
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl Add for Wrench {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            force: self.force + other.force,
            torque: self.torque + other.torque,
        }
    }
}

impl AddAssign for Wrench {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
