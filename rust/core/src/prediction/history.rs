//! The ticks that a pilot has flown and the authority has yet to report.

use std::collections::VecDeque;

use glam::Vec3;

use super::jolt::Jolt;
use super::{Input, Memory, Setting, Skin, Surface};
use crate::body::BodySnapshot;
use crate::replica::Sample;
use crate::ship::{Outcome, Ship};

/// A report that is off by less than these is agreed with: m, rad, m/s and rad/s.
const TOLERANCE: [f32; 4] = [0.01, 0.005, 0.05, 0.03];

/// The longest past that is kept, in s.
const LONGEST: f32 = 1.5;

/// For how long a replay counts on a wall that the body has touched, in s.
const WALL_MEMORY: f32 = 0.5;

/// A surplus of less than this many ticks, either way, is left as it is.
const SLACK: f32 = 0.75;

/// The ticks that the authority takes to measure a new surplus.
const MEASURING: u32 = 16;

/// One tick as it began.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub input: Input,
    pub memory: Memory,
    pub body: BodySnapshot,
    pub jolt: Jolt,
}

/// What a report calls for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// It is of no tick that is kept.
    Unknown,
    /// Nothing.
    Agreed,
    /// A [replay](History::replay).
    Wrong,
    /// The same, and the ship did not fly there.
    Teleported,
}

/// How a pilot keeps its ticks in step with the authority's, though their clocks differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Its inputs come too late, so it flies one tick more.
    Gain,
    /// They come too early, so it takes one back.
    Lose,
}

/// A pilot's recent past.
#[derive(Default)]
pub struct History {
    pub(super) frames: VecDeque<Frame>,
    /// As of the last surface that the body felt.
    pub(super) skin: Skin,
    /// The last that did not move, and how long ago that was, in s.
    pub(super) wall: Option<(Surface, f32)>,
    /// The number of the next tick.
    next: u32,
    /// No slip is made until a report is of this tick.
    calm: u32,
    surplus: f32,
    /// The mean number of ticks from an input to its report.
    round_trip: Option<f32>,
}

/// Moves a body that touches nothing on by the step that had this `outcome`.
pub(super) fn coast(body: &mut BodySnapshot, outcome: &Outcome, dt: f32) {
    let gravity = body.gravity;
    body.gravity *= f32::from(!outcome.parked);
    body.advance(body.tame(outcome.wrench), dt);
    body.gravity = gravity;
}

impl History {
    /// One whose first tick has this number.
    pub fn starting_at(next: u32) -> Self {
        Self {
            next,
            ..Self::default()
        }
    }

    /// The mean number of ticks from an input to its report, once one has come.
    pub fn round_trip(&self) -> Option<f32> {
        self.round_trip
    }

    /// The number of the latest tick, and the inputs from that one back.
    pub fn inputs(&self) -> (u32, impl Iterator<Item = &Input>) {
        let inputs = self.frames.iter().rev().map(|it| &it.input);
        (self.next.wrapping_sub(1), inputs)
    }

    /// Records a tick that is about to be flown.
    pub fn open(&mut self, ship: &Ship, input: Input, body: &BodySnapshot, dt: f32) {
        if self.frames.len() as f32 * dt > LONGEST {
            self.frames.pop_front();
        }
        self.next = self.next.wrapping_add(1);
        self.frames.push_back(Frame {
            input,
            memory: Memory::of(ship),
            body: *body,
            jolt: Jolt::default(),
        });
    }

    /// Records how that went: the body as its step saw it, the step's outcome, and the body `now`.
    /// If something else has pushed it, `feel` looks for a surface in the given direction, and keeps
    /// the skin up to date.
    pub fn close(
        &mut self,
        (before, outcome, now): (&BodySnapshot, &Outcome, &BodySnapshot),
        dt: f32,
        feel: impl FnOnce(Vec3, &mut Skin) -> Option<Surface>,
    ) {
        let mut free = *before;
        coast(&mut free, outcome, dt);
        let mut jolt = Jolt::between(before, &free, now);
        if jolt.is_felt() {
            if !self.is_touching() && self.wall.is_none() {
                self.skin.corners.clear();
            }
            if let Some(surface) = feel(-jolt.felt.velocity.normalize_or_zero(), &mut self.skin) {
                let last = self.frames.iter().nth_back(1).map(|it| &it.jolt);
                jolt.blame(surface, (&self.skin, last), dt);
            }
        }
        let older = self.wall.map(|(wall, age)| (wall, age + dt));
        self.wall = (jolt.scenery().map(|it| (it, 0.0))).or(older.filter(|it| it.1 < WALL_MEMORY));
        if let Some(frame) = self.frames.back_mut() {
            (frame.body, frame.jolt) = (*before, jolt);
        }
    }

    /// Compares the authority's ship before `tick` with this one's, and forgets what came earlier.
    pub fn judge(
        &mut self,
        ship: &Ship,
        (tick, surplus): (u32, f32),
        (told, state): (&Sample, &[Setting]),
    ) -> Verdict {
        let age = self.next.wrapping_sub(tick) as usize;
        let Some(stale) = self.frames.len().checked_sub(age).filter(|_| age > 0) else {
            return Verdict::Unknown;
        };
        self.frames.drain(..stale);
        let mean = self.round_trip.get_or_insert(age as f32);
        *mean += (age as f32 - *mean) * 0.05;
        self.surplus = surplus * f32::from(tick >= self.calm);

        // A bounce makes much of a small error.
        let strictness = if self.is_touching() { 5.0 } else { 1.0 };
        let frame = &self.frames[0];
        let own = Sample::of(&frame.body);
        let errors = [
            own.position.distance(told.position),
            2.0 * (own.rotation * told.rotation.inverse()).xyz().length(),
            own.velocity.distance(told.velocity),
            own.spin.distance(told.spin),
        ];
        if own.is_teleported_to(told, 0.5) {
            Verdict::Teleported
        } else if errors
            .iter()
            .zip(TOLERANCE)
            .any(|(it, most)| it * strictness > most)
            || frame.memory.is_belied(ship, state, &frame.input.settings)
        {
            Verdict::Wrong
        } else {
            Verdict::Agreed
        }
    }

    fn is_touching(&self) -> bool {
        self.frames.iter().any(|it| it.jolt.surface.is_some())
    }

    /// The slip that is due in this tick, if any. It is then taken as made.
    pub fn slip(&mut self) -> Option<Slip> {
        // A tick is flown or taken back without the engine, and so best away from other bodies.
        let (early, late) = if self.is_touching() {
            (5.0, 2.0)
        } else {
            (1.0, 1.0)
        };
        let slip = match self.surplus {
            surplus if surplus > early * SLACK => Slip::Lose,
            surplus if surplus < -late * SLACK => Slip::Gain,
            _ => return None,
        };
        (self.surplus, self.calm) = (0.0, self.next.wrapping_add(MEASURING));
        Some(slip)
    }

    /// Takes the latest tick back, and returns the ship's flight and motion as they were before it.
    pub fn take_back(&mut self) -> Option<(Memory, Sample)> {
        let frame = self.frames.pop_back()?;
        self.next = self.next.wrapping_sub(1);
        Some((frame.memory, Sample::of(&frame.body)))
    }

    /// Forgets what the world did in the ticks that are kept, since that was somewhere else.
    pub fn forget_contacts(&mut self) {
        (self.frames.iter_mut()).for_each(|it| it.jolt = Jolt::default());
        self.wall = None;
    }
}
