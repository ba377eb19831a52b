//! How a shot looks.

use glam::Vec3;

use super::Flight;
use crate::devices::turret::Motion;

/// How long a beam stays in sight, in s.
const BEAM_GLOW: f32 = 0.09;

/// How long the flash and the sparks of an impact last, in s.
const FLASH: f32 = 0.35;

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

/// What a shot has struck, as far as that shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// Zero if it is not known.
    pub normal: Vec3,
    /// A shield has taken the hit.
    pub shielded: bool,
    /// Any number that differs from hit to hit, so that no two throw the same sparks.
    pub serial: u32,
}

/// An impact to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// It moves on with what was struck.
    pub center: Vec3,
    /// A unit vector away from the surface.
    pub normal: Vec3,
    /// That of the shot, in m.
    pub size: f32,
    /// From 0 as it strikes to 1 as it has faded.
    pub progress: f32,
    /// A shield has taken the hit.
    pub shielded: bool,
    /// It differs from shot to shot, and stays the same for each.
    pub seed: u8,
}

impl Flight {
    /// Whether it has any size.
    pub fn is_drawn(&self) -> bool {
        self.size > 0.0
    }

    /// Tells what has ended the flight in the last step of `dt`, and its `velocity` if that is
    /// known, or else zero.
    pub fn show_on(&mut self, surface: Surface, velocity: Vec3, dt: f32) {
        self.surface = surface;
        if let Some(impact) = self.impact.as_mut().filter(|_| velocity != Vec3::ZERO) {
            let position = impact.after(self.age - dt).position;
            *impact = Motion { position, velocity }.after(dt - self.age);
        }
    }

    /// Its impact as it was `lag` seconds ago, while that shows.
    pub fn flash(&self, lag: f32) -> Option<Flash> {
        let (impact, age) = (self.impact?, self.age - lag);
        let progress = (age - self.duration()) / FLASH;
        let center = impact.after(age).position;
        let shows = self.is_drawn() && (0.0..1.0).contains(&progress) && center.is_finite();
        let bits = self.reach.to_bits() ^ self.surface.serial;
        shows.then(|| Flash {
            center,
            normal: self.surface.normal.normalize_or(-self.direction),
            size: self.size,
            progress,
            shielded: self.surface.shielded,
            seed: (bits.wrapping_mul(0x9e37_79b9) >> 24) as u8,
        })
    }

    /// Whether nothing is left to see, even `lag` seconds ago.
    pub fn has_faded(&self, lag: f32) -> bool {
        self.age - lag > self.duration() + FLASH
    }

    /// The shot as it was `lag` seconds ago, while that shows.
    pub fn streak(&self, lag: f32) -> Option<Streak> {
        let age = self.age - lag;
        let visible = self.is_drawn() && age >= 0.0;
        (self.trace(age))
            .filter(|streak| visible && streak.length > 0.0 && streak.center.is_finite())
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
}
