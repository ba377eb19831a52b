//! How a shot looks.

use glam::Vec3;

use super::Flight;

/// How long a beam stays in sight, in s.
const BEAM_GLOW: f32 = 0.09;

/// How long the flash of an impact lasts, in s.
const FLASH: f32 = 0.2;

/// A projectile is drawn as long as its flight over this many seconds.
const BLUR: f32 = 0.025;

/// A glowing spindle to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Streak {
    /// Its middle.
    pub center: Vec3,
    /// A unit vector along it.
    pub direction: Vec3,
    /// In m.
    pub length: f32,
    /// In m.
    pub thickness: f32,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Flight {
    /// Whether nothing is left to see, even `lag` seconds ago.
    pub fn has_faded(&self, lag: f32) -> bool {
        self.age - lag > self.duration() + FLASH
    }

    /// The shot and the flash of its impact, as they were `lag` seconds ago.
    pub fn streaks(&self, lag: f32) -> impl Iterator<Item = Streak> {
        let age = self.age - lag;
        let visible = self.size > 0.0 && age >= 0.0;
        [self.trace(age), self.flash(age - self.duration())]
            .into_iter()
            .flatten()
            .filter(move |streak| visible && streak.length > 0.0 && streak.center.is_finite())
    }

    fn trace(&self, age: f32) -> Option<Streak> {
        let (tail, head, opacity) = if self.speed > 0.0 {
            let head = self.speed * age;
            let length = (self.speed * BLUR).max(self.size * 2.0);
            ((head - length).max(0.0), head.min(self.reach), 1.0)
        } else {
            (0.0, self.reach, 1.0 - age / BEAM_GLOW)
        };
        (opacity > 0.0).then(|| Streak {
            center: self.origin + self.drift * age + self.direction * (tail + head) * 0.5,
            direction: self.direction,
            length: head - tail,
            thickness: self.size,
            opacity,
        })
    }

    fn flash(&self, since: f32) -> Option<Streak> {
        let progress = Some(since / FLASH).filter(|share| (0.0..1.0).contains(share))?;
        let diameter = self.size * (3.0 + 5.0 * progress);
        Some(Streak {
            center: self.impact?.after(self.duration() + since).position,
            direction: self.direction,
            length: diameter,
            thickness: diameter,
            opacity: 1.0 - progress,
        })
    }
}
