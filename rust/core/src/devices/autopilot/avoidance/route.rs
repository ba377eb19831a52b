//! Where a ship will be, if it changes to a course and then keeps to its goal.

use glam::Vec3;

/// The most straight pieces that stand for the curve of a change of course.
const PIECES: usize = 5;

/// How far those may lie from the curve, in m.
const ROUGHNESS: f32 = 0.5;

/// A ship that is this near its goal, in m, is there.
const THERE: f32 = 0.5;

/// A moment on a route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fix {
    /// From now, in s.
    pub time: f32,
    /// From where the ship is now, in m.
    pub place: Vec3,
}

/// A ship's foreseen way, as straight stretches. It begins here and now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    fixes: [Fix; PIECES + 3],
    count: usize,
    /// When it is at its goal, in s.
    pub arrival: f32,
    /// How long others can be foreseen, in s.
    pub horizon: f32,
}

/// A change of velocity, over the level or along gravity. A ship makes the two at different rates.
#[derive(Clone, Copy)]
pub(super) struct Change {
    /// In m/s.
    pub size: Vec3,
    /// The seconds before it takes hold.
    pub delay: f32,
    /// The seconds that it takes after that.
    pub duration: f32,
}

impl Change {
    fn end(&self) -> f32 {
        self.delay + self.duration
    }

    /// How far it has moved the ship after `time` seconds, in m.
    fn shift(&self, time: f32) -> Vec3 {
        let into = (time - self.delay).max(0.0).min(self.duration);
        self.size * (0.5 * into * into / self.duration.max(1e-6) + (time - self.end()).max(0.0))
    }
}

impl Route {
    /// The route of a ship that makes `changes` to its `velocity`, and that flies on until `horizon`
    /// seconds from now, or for `least` m. After `reach` m, as seen from a goal that moves at `drift`,
    /// it is there.
    pub fn new(
        (velocity, changes): (Vec3, [Change; 2]),
        (drift, reach): (Vec3, f32),
        (horizon, least): (f32, f32),
    ) -> Self {
        let mut route = Self {
            count: 1,
            arrival: if reach < THERE { 0.0 } else { f32::MAX },
            horizon,
            ..Self::default()
        };
        let ([level, vertical], mut left) = (changes, reach);
        let (change, settled) = (level.size + vertical.size, level.end().max(vertical.end()));
        let sag = change.length() * settled / 8.0;
        let pieces = ((sag / ROUGHNESS).sqrt().ceil() as usize).clamp(1, PIECES);
        let (span, shift) = (settled / pieces as f32, |time| {
            level.shift(time) + vertical.shift(time)
        });
        let bends = (0..pieces).map(|index| {
            let gain = shift((index + 1) as f32 * span) - shift(index as f32 * span);
            (velocity + gain / span.max(1e-6), span)
        });
        let (last, onward) = (velocity + change, (horizon - settled).max(0.25 * horizon));
        let onward = onward.max((least / last.length()).min(3.0 * horizon));
        let way = (last - drift).normalize_or_zero();
        for (velocity, time) in bends.chain([(last, onward)]) {
            let gained = (velocity - drift).dot(way) * time;
            if gained > left {
                route.add(velocity, time * left / gained);
                route.arrival = route.arrival.min(route.end().time);
                route.add(drift, horizon - route.end().time);
                break;
            }
            left -= gained;
            route.add(velocity, time);
        }
        route
    }

    /// The line along `gap`, up to `short` m before its end and no longer than `most` m.
    pub fn straight(gap: Vec3, short: f32, most: f32) -> Self {
        let mut route = Self {
            count: 1,
            ..Self::default()
        };
        route.add(
            gap.clamp_length_max((gap.length() - short).min(most).max(0.0)),
            1.0,
        );
        route
    }

    fn end(&self) -> Fix {
        self.fixes[self.count - 1]
    }

    fn add(&mut self, velocity: Vec3, time: f32) {
        let last = self.end();
        if let Some(fix) = self.fixes.get_mut(self.count).filter(|_| time > 1e-4) {
            (fix.time, fix.place) = (last.time + time, last.place + velocity * time);
            self.count += 1;
        }
    }

    /// Each stretch, from its start to its end.
    pub fn stretches(&self) -> impl Iterator<Item = (Fix, Fix)> {
        self.fixes[..self.count].windows(2).map(|it| (it[0], it[1]))
    }

    /// The same, with those that lie in one line taken together. Times within such are not exact.
    pub fn lines(&self) -> impl Iterator<Item = (Fix, Fix)> {
        let (fixes, mut start) = (&self.fixes[..self.count], 0);
        std::iter::from_fn(move || {
            let from = fixes[start];
            let is_straight = |&end: &usize| {
                let line = fixes[end].place - from.place;
                fixes[start + 1..end].iter().all(|it| {
                    let offset = it.place - from.place;
                    let share = offset.dot(line) / line.length_squared().max(1e-6);
                    offset.distance(line * share.clamp(0.0, 1.0)) < ROUGHNESS
                })
            };
            start = (start + 1..fixes.len()).rev().find(is_straight)?;
            Some((from, fixes[start]))
        })
    }
}
