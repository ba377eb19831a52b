//! Putting ships together for tests.

use std::num::NonZeroU64;

use glam::{Mat3, Vec3};

use super::{Device, Fitted, Fitting, Id, Ship};
use crate::body::Pose;

impl Id {
    /// The id of this number, which is above 0.
    pub(crate) fn numbered(number: usize) -> Self {
        Self(NonZeroU64::new(number as u64).unwrap())
    }
}

impl Ship {
    /// Puts a device aboard at the body's origin.
    pub(crate) fn fit(&mut self, holder: Option<Id>, device: impl Device) -> Id {
        self.fit_at(holder, Vec3::ZERO, device)
    }

    /// Puts a device aboard at `origin`, in the body's space.
    pub(crate) fn fit_at(&mut self, holder: Option<Id>, origin: Vec3, device: impl Device) -> Id {
        let id = Id::numbered(self.places.len() + 1);
        let fitting = Fitting {
            id,
            holder,
            mount: Pose::new(Mat3::IDENTITY, origin),
            ..Fitting::default()
        };
        self.add(Box::new(Fitted { fitting, device }));
        id
    }
}
