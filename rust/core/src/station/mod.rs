//! Holding a height under cargo.
//!
//! Each step ends with the velocity that the ship's own forces should give. Whatever the next one
//! finds on top of that, along up, is a `surprise`: cargo, or a tick of gravity. The drive's law
//! never sees it, and a [`Station`] takes it out with a push of
//!
//! `load − 8·stray − 15·offset`,
//!
//! where `load` follows `−surprise / dt` at 8 /s. So a ship that touches nothing flies as if there
//! were no station, and a ForceNode moves it. Only velocities count, so a teleport is no offset.

#[cfg(test)]
mod tests;

use glam::Vec3;

use crate::body::BodySnapshot;
use crate::property::*;
use crate::ship::{Moment, Ship, Tick};

/// How fast a load is learnt and a stray is damped, in 1/s.
const RATE: f32 = 8.0;

/// The pull back to the height, in 1/s². With [`RATE`], the way back takes e^(−3t) and e^(−5t).
const STIFFNESS: f32 = 15.0;

/// At a longer step than this, in s, both are slowed so that they do not ring.
const LONGEST_STEP: f32 = 0.05;

/// The most height that is regained, in m.
const LEASH: f32 = 2.0;

/// A pilot who asks for more climb or descent than this, in m/s, has left the station.
const STEERED: f32 = 0.05;

/// A change of velocity beyond what weight can do in a step, in m/s, is a blow.
const BLOW: f32 = 0.2;

/// A blow from above of up to this many m/s is cargo landing, unless the ship moves faster than
/// [`AT_STATION`]. Any other moves the ship for good, as one from the side does.
const LANDING: f32 = 3.0;
const AT_STATION: f32 = 0.5;

/// A ship that is pushed up for this many seconds stands on something.
const SUPPORTED: f32 = 0.1;

/// A ship that strains upward for this many seconds, and does not move, is beneath something.
const BLOCKED: f32 = 0.25;

/// A lighter load than this, in m/s², is no cargo.
pub(crate) const LIGHTEST: f32 = 0.01;

/// State that only the peer which flies a ship has a use for.
pub(crate) const HELD: Property = STATE.sent(false).sparse().within(-1e6, 1e6);

record! {
    /// What a drive has learnt about the weight that it carries.
    #[derive(Copy)]
    pub struct Station {
        /// The cargo's weight over the ship's mass, in m/s².
        load: f32 = 0.0, HELD.within(0.0, 1e6);
        /// The climb rate that surprises have left, in m/s.
        stray: f32 = 0.0, HELD;
        /// The height that they have left, in m.
        offset: f32 = 0.0, HELD;
        /// For how long the ship has been pushed up, in s.
        supported: f32 = 0.0, HELD;
        /// For how long it has been kept down, in s.
        blocked: f32 = 0.0, HELD;
    }
    derived {
        /// It has had its turn in the present step.
        on_duty: bool = false,
        /// The velocity that the last step should have given, and the gravity that it went by.
        expected: Option<(Vec3, Vec3)> = None,
        /// The climb rate that counts as none, as over a carrier, in m/s.
        rest_climb: f32 = 0.0,
        /// The ship was pushed up harder than its load explains, or as hard as the drive can.
        straining: bool = false,
        /// The stray and the offset of a weightless ship, until it is clear that they are cargo's.
        given_way: (f32, f32) = (0.0, 0.0),
    }
}

impl Station {
    /// Whether there is nothing to carry or to make good.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.load == 0.0 && self.stray == 0.0 && self.offset == 0.0
    }

    /// Whether there is cargo.
    pub fn is_laden(&self) -> bool {
        self.load > LIGHTEST
    }

    /// Opens a step, in which its drive `holds` the ship or not. A frozen ship keeps its load.
    #[inline]
    pub(crate) fn begin(&mut self, holds: bool, at: &Moment) {
        if at.dynamic && !holds {
            *self = Self::default();
        } else if !at.stepped {
            // The body is new here, or restored to another moment.
            self.expected = None;
        }
    }

    /// Takes in what the last step did to `body`. The pilot asks for `climb`, in m/s.
    #[inline]
    pub fn observe(&mut self, body: &BodySnapshot, climb: f32, dt: f32) {
        self.on_duty = true;
        let (surprise, gravity) = match self.expected.take() {
            Some((velocity, gravity)) => ((body.velocity - velocity).dot(body.up), gravity),
            None => (-self.load * dt, body.gravity),
        };
        let size = |vector: Vec3| vector.abs().element_sum();
        let rounding = 1e-6 * size(body.velocity) + (1e-4 + 1e-5 * size(gravity)) * dt;
        if self.is_idle() && gravity == Vec3::ZERO && body.gravity == Vec3::ZERO {
            // In space a bump is a bump from any side. Only what keeps pressing has weight.
            let pressed = surprise < -rounding;
            let (stray, offset) = std::mem::take(&mut self.given_way);
            self.blocked = (self.blocked + dt) * f32::from(pressed);
            if self.blocked > SUPPORTED {
                (self.stray, self.offset) = (stray, offset);
                self.learn(surprise, gravity, body, climb, dt);
            } else if pressed && surprise > -BLOW {
                self.given_way = (stray + surprise, offset + (stray + surprise) * dt);
            }
        } else if surprise.abs() > rounding {
            self.learn(surprise, gravity, body, climb, dt);
        } else if self.load < 1e-3 && self.stray.abs() < 1e-3 && self.offset.abs() < 2e-4 {
            self.stand_by();
        } else {
            self.learn(0.0, gravity, body, climb, dt);
        }
    }

    fn stand_by(&mut self) {
        *self = Self {
            on_duty: self.on_duty,
            ..Self::default()
        };
    }

    fn learn(&mut self, surprise: f32, gravity: Vec3, body: &BodySnapshot, climb: f32, dt: f32) {
        let rate = body.velocity.dot(body.up) - self.rest_climb;
        let steered = climb.abs() > STEERED;
        let weights = gravity.length() + body.gravity.length() + self.load;
        let landed = (-LANDING..0.0).contains(&surprise)
            && (rate - surprise - self.stray).abs() < AT_STATION;
        // Nothing but a script leaves a ship with no velocity at all.
        let stopped = body.velocity == Vec3::ZERO && surprise != 0.0;
        let blow = stopped || !(landed || surprise.abs() < BLOW + 1.5 * weights * dt);
        let unexplained = -surprise / dt - self.load;
        self.straining |= unexplained > 0.1;
        if !blow {
            self.load = (self.load + unexplained * load_gain(dt)).max(0.0);
            self.stray += surprise;
            self.offset = (self.offset + self.stray * dt).clamp(-LEASH, LEASH);
        }

        let stuck = std::mem::take(&mut self.straining) && rate.abs() < 0.002;
        self.supported = (self.supported + dt) * f32::from(surprise > 0.0);
        self.blocked = match (stuck, climb > STEERED) {
            (false, _) => 0.0,
            // It may be lifting cargo off the ground, so it keeps on for as long as the pilot does.
            (true, true) => BLOCKED,
            (true, false) => self.blocked + dt,
        };
        if self.blocked > BLOCKED {
            self.stand_by();
        } else if blow || steered || self.supported > SUPPORTED {
            (self.stray, self.offset) = (0.0, 0.0);
        }
    }

    /// `body` without its stray, as the drive's law is to see it.
    pub fn steadied(&self, body: &BodySnapshot) -> BodySnapshot {
        BodySnapshot {
            velocity: body.velocity - body.up * self.stray,
            ..*body
        }
    }

    /// The upward push for this step, in m/s², from `least` to `most`. The drive can carry `lift`.
    pub fn push(&mut self, lift: f32, (least, most): (f32, f32), dt: f32) -> f32 {
        self.straining = self.load >= 0.999 * lift;
        self.load = self.load.min(lift);
        let pace = pace(dt);
        let wanted = self.load - pace * (RATE * self.stray + pace * STIFFNESS * self.offset);
        let push = wanted.min(most).max(least);
        self.stray += push * dt;
        push
    }

    /// Takes in that the drive gave `shortfall` m/s² less than it was asked to.
    pub fn fall_short(&mut self, shortfall: f32, dt: f32) {
        self.stray -= shortfall * dt;
    }

    /// Notes where a step's whole `acceleration` should take `body`, gravity included.
    #[inline]
    fn expect(&mut self, body: &BodySnapshot, acceleration: impl Fn() -> Vec3, dt: f32) {
        self.expected = std::mem::take(&mut self.on_duty).then(|| {
            let kept = (1.0 - body.linear_damp * dt).max(0.0);
            (body.velocity * kept + acceleration() * dt, body.gravity)
        });
    }
}

fn pace(dt: f32) -> f32 {
    (LONGEST_STEP / dt).min(1.0)
}

/// The share of an unexplained load that is learnt in a step.
pub(crate) fn load_gain(dt: f32) -> f32 {
    RATE * pace(dt) * dt
}

/// Tells the drives what the step should do. It comes after every push.
#[inline]
pub(crate) fn expect(ship: &mut Ship, tick: &mut Tick) {
    let (body, dt, outcome) = (tick.at.body, tick.at.dt, tick.outcome);
    let acceleration =
        || outcome.wrench.force / body.mass + body.gravity * f32::from(!outcome.parked);
    let mut note = |station: &mut Station| {
        tick.outcome.laden |= station.on_duty && station.is_laden();
        station.expect(body, acceleration, dt);
    };
    for drive in &mut ship.devices.hovers.items {
        note(&mut drive.station);
    }
    for drive in &mut ship.devices.thrusters.items {
        let held = drive.station.on_duty.then_some(body);
        drive.balance.expect(held, outcome.wrench, dt);
        note(&mut drive.station);
    }
}
