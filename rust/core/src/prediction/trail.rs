//! Where a ship has just been, so that a shot can be judged as its pilot saw it.

use std::collections::VecDeque;

use glam::Mat3;

use crate::body::Pose;
use crate::replica::Sample;

/// The furthest that a shot is judged in the past, in s.
pub const LONGEST_REWIND: f32 = 0.25;

/// A body's poses in its latest ticks.
#[derive(Default)]
pub struct Trail {
    /// Newest first.
    samples: VecDeque<Sample>,
    /// The furthest that it has been from the newest of them, in m.
    wander: f32,
}

impl Trail {
    /// Adds a tick of `dt`. Nothing is kept from before a teleport.
    pub fn add(&mut self, sample: Sample, dt: f32) {
        if (self.samples.front()).is_some_and(|it| it.is_teleported_to(&sample, dt)) {
            self.samples.clear();
        }
        self.samples.push_front(sample);
        self.samples.truncate((LONGEST_REWIND / dt) as usize + 2);
        let ways = (self.samples.iter()).map(|it| it.position.distance(sample.position));
        self.wander = ways.fold(0.0, f32::max);
    }

    /// A ball that holds every origin that it has had: the centre and the radius.
    pub fn bounds(&self) -> Option<(glam::Vec3, f32)> {
        Some((self.samples.front()?.position, self.wander))
    }

    /// The pose this many ticks before the newest, or the nearest that is kept.
    pub fn back(&self, ticks: f32) -> Option<Pose> {
        let ticks = ticks.clamp(0.0, self.samples.len().checked_sub(1)? as f32);
        let later = self.samples.get(ticks as usize)?;
        let earlier = self.samples.get(ticks as usize + 1).unwrap_or(later);
        let rotation = later.rotation.slerp(earlier.rotation, ticks.fract());
        let origin = later.position.lerp(earlier.position, ticks.fract());
        Some(Pose::new(Mat3::from_quat(rotation.normalize()), origin))
    }
}
