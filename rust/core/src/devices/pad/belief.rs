//! Telling the motion of animated ground from its teleports.
//!
//! For one step, the engines give such ground the speed that would have taken it all the way. Only
//! what follows shows what a sudden speed was, so a pad goes by the old one until then:
//!
//! - if it lasts a second step, the ground has started;
//! - if it soon comes again, the ground moves in jerks, and each is spread over the last pause;
//! - otherwise it was a teleport.

use glam::Vec3;

use super::Contact;
use crate::ship::{Ground, Handle, Moment};

/// A change of velocity in m/s, or of spin in rad/s, beyond these in one step is sudden.
const SUDDEN: [f32; 2] = [3.0, 2.0];

/// One beyond these is never a jerk, and no craft is carried along by it.
pub(super) const LEAP: [f32; 2] = [100.0, 20.0];

/// Jerks come at most this many seconds apart.
const LONGEST_PAUSE: f32 = 0.25;

/// A velocity and a spin.
type Motion = [Vec3; 2];

const STILL: Motion = [Vec3::ZERO; 2];

/// Whether two motions differ by more than either of the `limits`.
pub(super) fn differ(a: Motion, b: Motion, limits: [f32; 2]) -> bool {
    (0..2).any(|i| a[i].distance_squared(b[i]) > limits[i] * limits[i])
}

/// What a pad makes of the motion of its ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Belief {
    /// The ground that this is about.
    body: Option<Handle>,
    /// Its motion between jerks.
    steady: Motion,
    /// `steady` is a guess, as the ground was new.
    guessed: bool,
    /// What the last step reported, if that was sudden.
    doubted: Option<Motion>,
    /// The time left in which a sudden motion is a jerk, in s.
    wary: f32,
    /// The way in m and the turn in rad that jerks have made, and that are yet to be passed on.
    owed: Motion,
    /// The time left for that, in s.
    term: f32,
}

impl Belief {
    /// The contact with `ground` less any teleport, and whether that carries on from the last step's.
    #[inline]
    pub(super) fn follow(&mut self, ground: &Ground, at: &Moment) -> (Contact, bool) {
        let (contact, known) = (ground.contact, self.body == Some(ground.body));
        let reported = [contact.velocity, contact.spin];
        let animated = ground.moves && contact.give == 0.0;
        let continues = known && !self.guessed;
        let [velocity, spin] = if animated && known && at.stepped {
            self.judge(reported, at.dt)
        } else {
            let guess = animated.then(|| harmless(&contact, at));
            // A restored body has to fly on as it did, over ground that it had long believed.
            let limits = if at.stepped { SUDDEN } else { LEAP };
            let guess = guess.filter(|&guess| differ(reported, guess, limits));
            *self = Self {
                body: Some(ground.body),
                steady: guess.unwrap_or(reported),
                guessed: guess.is_some(),
                doubted: guess.map(|_| reported),
                ..Self::default()
            };
            self.steady
        };
        let believed = Contact {
            velocity,
            spin,
            ..contact
        };
        (believed, continues)
    }

    fn judge(&mut self, reported: Motion, dt: f32) -> Motion {
        let lasts = (self.doubted.take()).is_some_and(|last| !differ(reported, last, LEAP));
        let sudden = differ(reported, self.steady, SUDDEN);
        (self.guessed, self.wary) = (false, (self.wary - dt).max(0.0));
        // Ground that stops throws nothing, and a craft on a sinking lift has no step to lose.
        if !sudden || lasts || !differ(reported, STILL, SUDDEN) {
            self.steady = reported;
        } else {
            self.doubted = Some(reported);
            if self.wary > 0.0 && !differ(reported, self.steady, LEAP) {
                self.owed = [0, 1].map(|i| self.owed[i] + (reported[i] - self.steady[i]) * dt);
                self.term = LONGEST_PAUSE - self.wary;
            }
        }
        if sudden {
            self.wary = LONGEST_PAUSE;
        }
        if self.term <= 0.0 {
            return self.steady;
        }
        let paid = self.owed.map(|owed| owed / self.term.max(dt));
        self.owed = [0, 1].map(|i| self.owed[i] - paid[i] * dt);
        self.term -= dt;
        [0, 1].map(|i| self.steady[i] + paid[i])
    }
}

/// The motion nearest to that of `contact` that can only slow the body: between none and its own.
fn harmless(contact: &Contact, at: &Moment) -> Motion {
    let nearest = |reported: Vec3, own: Vec3| {
        own * (reported.dot(own) / own.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0)
    };
    let rise = at.body.velocity.project_onto_normalized(contact.normal);
    [
        nearest(contact.velocity, rise) + nearest(contact.velocity, at.body.velocity - rise),
        nearest(contact.spin, at.body.spin),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::BodySnapshot;
    use crate::body::simulation::assert_near;

    /// Reports each of the first speeds for a twentieth of a second, to a body at rest.
    #[track_caller]
    fn assert_believes<const N: usize>(reported: [f32; N], believed: [f32; N]) {
        let (mut belief, body) = (Belief::default(), BodySnapshot::default());
        for (speed, expected) in reported.into_iter().zip(believed) {
            let mut ground = Ground::default();
            (ground.moves, ground.contact.normal) = (true, Vec3::Y);
            ground.contact.velocity.y = speed;
            let (contact, _) = belief.follow(&ground, &Moment::flying(&body, 0.05));
            assert_near(contact.velocity.y, expected, 1e-3);
        }
    }

    #[test]
    fn a_lone_leap_is_never_believed() {
        assert_believes([0.0, 9.0, 0.0], [0.0; 3]);
        assert_believes([2.0, 4.0, 50.0, 4.0], [2.0, 4.0, 4.0, 4.0]);
        assert_believes([30.0, 0.0], [0.0; 2]);
        assert_believes([0.0, 500.0, 0.0, 500.0, -500.0, 0.0], [0.0; 6]);
    }

    #[test]
    fn a_start_is_believed_a_step_late_and_a_stop_at_once() {
        assert_believes([0.0, -9.0, -9.0, 0.0], [0.0, 0.0, -9.0, 0.0]);
        assert_believes([200.0, 200.0], [0.0, 200.0]);
        assert_believes([0.0, 5.0, 10.0, 15.0, 20.0], [0.0, 0.0, 10.0, 15.0, 20.0]);
    }

    #[test]
    fn jerks_are_spread_over_their_pauses() {
        assert_believes(
            [0.0, 15.0, 0.0, 0.0, 15.0, 0.0, 0.0, 15.0, 0.0, 0.0, 0.0],
            [0.0, 0.0, 0.0, 0.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0, 0.0],
        );
    }
}
