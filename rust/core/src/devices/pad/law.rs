//! One step of all the pads on a body.
//!
//! Each pad's push depends on the closing speed at the *end* of the step, which depends on every
//! pad's push. Solving for them together keeps the ride stable at any inertia and tick rate.

use glam::Vec3;

use super::{Contact, Footing, Support};
use crate::body::{BodySnapshot, STANDARD_GRAVITY, Wrench};

/// Passes of the solver over the pads, there and back.
const SWEEPS: usize = 3;

/// A hard landing is stopped at this share of the hover height.
const FLOOR: f32 = 0.3;

/// A pad with less than this part of an even share is as stiff as if it had that much, and may
/// steady the body with a torque. Three corners of four would otherwise balance on a diagonal.
const LEAST_SHARE: f32 = 0.5;

/// The most that a pad's push may move it by turning the body, as a multiple of moving it by lifting.
/// Beyond this the pads give less torque, so that a tiny hull on wide pads rides like a larger one.
const NIMBLEST: f32 = 40.0;

/// The flux at which a pad in sheets mode has all of its damping.
const CONNECTED: f32 = 0.1;

/// The weakest gravity that sheets are tuned for, in m/s².
const FAINT_GRAVITY: f32 = 1.0;

/// Below this speed in m/s and spin in rad/s, a body is still.
const STILL: f32 = 0.005;

/// Below this acceleration in m/s², a body is in balance.
const BALANCED: f32 = 0.004;

/// Below this rate of tilting in rad/s and its change in rad/s², a body has finished levelling.
const LEVELLED: f32 = 0.001;

/// The acceleration that ends a rest, as a share of the gravity that the pads are tuned for. That
/// lets a body coast through 0.25% of its height while the engine makes up its mind to let it sleep.
/// Jolt also drops turns of under 1 µrad a step, and so leaves a trace of tilt for good.
const DISTURBED: f32 = 0.005;

/// One pad's equation: `push = preload + damping·closing`, within its limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spring {
    normal: Vec3,
    /// The closing speed that 1 rad/s takes away.
    arm: Vec3,
    /// The torque of 1 N.
    torque: Vec3,
    /// The angular acceleration from 1 N.
    swing: Vec3,
    /// The closing speed that 1 N takes away in the step, in m/s.
    effect: f32,
    /// The part of `effect` that comes from the ground giving way.
    ground_effect: f32,
    /// The push that leaves the closing speed as it is.
    neutral: f32,
    preload: f32,
    damping: f32,
    closing: f32,
    /// The closing speed that the step may end with.
    fastest: f32,
    least: f32,
    /// The hardest pull that moves the body, in N. From there to `least` the pad gives only torque.
    pull: f32,
}

/// What one step of a body's pads depends on.
#[derive(Clone, Copy, Debug)]
pub struct PadStep<'a> {
    /// The body that carries the pads.
    pub body: &'a BodySnapshot,
    /// The gravity that nothing else holds the body against, in m/s².
    pub gravity: Vec3,
    /// The ground as a whole.
    pub footing: Option<Footing>,
    /// The step's length, in s.
    pub dt: f32,
}

impl PadStep<'_> {
    /// Sets each pad's `push`.
    pub fn solve(&self, pads: &mut [Support]) {
        let count = pads.len() as f32;
        let connected = pads.iter().any(|pad| pad.flux > 0.0);
        let leverage = self.leverage(pads);
        for pad in pads.iter_mut() {
            if let Some(contact) = pad.contact {
                pad.spring = self.spring(pad, &contact, count, connected, leverage);
            }
        }

        // What the pushes beyond the neutral ones do to the body in this step.
        let (mut velocity, mut spin) = (Vec3::ZERO, Vec3::ZERO);
        let per_mass = self.dt / self.body.mass;
        let lift = self.lift_together(pads);
        for pad in pads.iter_mut().filter(|pad| pad.contact.is_some()) {
            let extra = pad.share * lift;
            velocity += pad.spring.normal * (extra * per_mass);
            spin += pad.spring.swing * (extra * self.dt);
            pad.push = pad.spring.neutral + extra;
        }
        let mut relax = |pad: &mut Support| {
            if pad.contact.is_none() {
                return;
            }
            let spring = &pad.spring;
            let closing = spring.closing
                - velocity.dot(spring.normal)
                - spin.dot(spring.arm)
                - (pad.push - spring.neutral) * spring.ground_effect;
            let sprung = (spring.preload + spring.damping * closing - pad.push)
                / (1.0 + spring.damping * spring.effect);
            let cushioned = (closing - spring.fastest) / spring.effect;
            let push = (pad.push + sprung.max(cushioned)).max(spring.least);
            velocity += spring.normal * ((push - pad.push) * per_mass);
            spin += spring.swing * ((push - pad.push) * self.dt);
            pad.push = push;
        };
        for _ in 0..SWEEPS {
            pads.iter_mut().for_each(&mut relax);
            pads.iter_mut().rev().for_each(&mut relax);
        }
    }

    /// The share of their torque that the pads give.
    fn leverage(&self, pads: &[Support]) -> f32 {
        let nimbleness = pads.iter().map(|pad| {
            let arm = pad.lever.cross(pad.axis);
            self.body.mass * arm.dot(self.body.inverse_inertia * arm)
        });
        NIMBLEST / nimbleness.fold(NIMBLEST, f32::max)
    }

    /// The push beyond the neutral one, in N, if the body could not turn. The sweeps start from it,
    /// since they are slow to lift a body that turns much more easily than it rises.
    fn lift_together(&self, pads: &[Support]) -> f32 {
        let (mut sprung, mut damping, mut excess_speed) = (0.0, 0.0, 0.0);
        let firm = |pad: &&Support| pad.contact.is_some_and(|ground| ground.give == 0.0);
        for Support { spring, share, .. } in pads.iter().filter(firm) {
            sprung += spring.preload + spring.damping * spring.closing - spring.neutral;
            damping += spring.damping;
            excess_speed += share * (spring.closing - spring.fastest);
        }
        let per_mass = self.dt / self.body.mass;
        (sprung / (1.0 + damping * per_mass)).max(excess_speed / per_mass)
    }

    /// Whether the body is still and the pads just bear its weight, so that both can be dropped.
    /// The pull down a slope is left out of the balance.
    pub fn is_resting(&self, pads: &[Support], was_resting: bool) -> bool {
        let below = |vector: Vec3, limit: f32| vector.length_squared() < limit * limit;
        let steady = |pad: &Support| {
            pad.is_smooth()
                && pad
                    .contact
                    .is_none_or(|ground| ground.give == 0.0 && ground.velocity == Vec3::ZERO)
        };
        let body = self.body;
        if !(below(body.velocity, STILL) && below(body.spin, STILL) && pads.iter().all(steady)) {
            return false;
        }
        let total = pads
            .iter()
            .fold(Wrench::ZERO, |sum, pad| sum + pad.wrench());
        let linear = total.force / body.mass + self.gravity - self.downhill();
        let angular = body.inverse_inertia * total.torque;
        let to_end = DISTURBED * self.tuned_gravity();
        // A stiffer spring makes more of the same small error of height.
        let adhesion = pads.iter().map(Support::adhesion).fold(0.0, f32::max);
        let stiffer = 1.0 + adhesion / self.tuned_gravity();
        let slack = |to_begin| stiffer * if was_resting { to_end } else { to_begin };
        self.footing.is_some_and(|footing| {
            below(body.spin.reject_from_normalized(footing.normal), LEVELLED)
                && below(linear, slack(BALANCED))
                && below(angular, slack(LEVELLED))
        })
    }

    /// Whether the ground is level enough for the body to stay put with nothing holding it.
    pub fn is_level(&self) -> bool {
        self.downhill().length() < BALANCED
    }

    /// The gravity that a smooth pad's spring is tuned for, in m/s².
    fn tuned_gravity(&self) -> f32 {
        self.gravity.length().max(STANDARD_GRAVITY)
    }

    fn downhill(&self) -> Vec3 {
        self.footing.map_or(Vec3::ZERO, |footing| {
            self.gravity.reject_from_normalized(footing.normal)
        })
    }

    fn spring(
        &self,
        pad: &Support,
        contact: &Contact,
        count: f32,
        connected: bool,
        leverage: f32,
    ) -> Spring {
        let Self { body, dt, .. } = *self;
        let (normal, height) = (contact.normal, pad.settings.hover_height);
        let gravity = self.gravity.length();
        let adhesion = pad.adhesion();
        let clings = adhesion > 0.0;
        let bend = self.footing.map_or(0.0, |it| it.bend(body.velocity));
        // Without adhesion a craft takes off from a crest.
        let bend = if clings { bend } else { bend.max(0.0) };
        let neutral = body.mass * pad.share * (bend - self.gravity.dot(normal)).max(-adhesion);
        // On curved ground the pads push at angles to each other, which must not steer the craft.
        let steering_axis = self.footing.filter(|_| pad.carries).map(|it| it.normal);
        let arm = pad.lever.cross(normal);
        let arm = steering_axis.map_or(arm, |axis| arm.reject_from_normalized(axis));
        // In a hollow the velocity is the last step's chord, which points into the ground.
        let closing =
            (contact.velocity - body.velocity).dot(normal) - body.spin.dot(arm) - 0.5 * bend * dt;

        let least_share = LEAST_SHARE / count;
        let sprung_share = pad.share.max(least_share);
        let within = f32::from(pad.ground().is_some());
        let lift = if neutral < 0.0 {
            1.0
        } else if pad.is_smooth() {
            (3.0 - 2.0 * contact.distance / height).clamp(0.0, 1.0)
        } else {
            2.0 * pad.flux
        };
        let sprung = pad.is_smooth() || clings;
        let (stiff_share, grasp, tuned_gravity) = if sprung {
            (sprung_share, within, self.tuned_gravity() + adhesion)
        } else {
            let grasp = within * (pad.flux / CONNECTED).min(1.0);
            (sprung_share - pad.share, grasp, gravity.max(FAINT_GRAVITY))
        };
        let frequency = (2.0 * tuned_gravity / height).sqrt();
        let stiffness = grasp * body.mass * stiff_share * frequency * frequency;
        let spare = if pad.carries {
            (least_share - pad.share).max(0.0)
        } else {
            0.0
        };

        let pull = body.mass * pad.share * adhesion;
        let torque = arm * leverage;
        let swing = body.inverse_inertia * torque;
        // Every pad may be pressing on the same loose ground.
        let ground_effect = contact.give * count * dt;
        Spring {
            normal,
            arm,
            torque,
            swing,
            effect: (1.0 / body.mass + arm.dot(swing)) * dt + ground_effect,
            ground_effect,
            neutral,
            preload: neutral * lift + stiffness * (height - contact.distance),
            damping: grasp * body.mass * sprung_share * 2.0 * frequency + stiffness * dt,
            closing,
            fastest: if sprung || connected {
                cushion(
                    closing,
                    contact.distance - FLOOR * height,
                    tuned_gravity,
                    dt,
                )
            } else {
                f32::INFINITY
            },
            least: -body.mass * spare * (gravity + adhesion) - pull,
            pull,
        }
    }
}

/// The fastest that a pad may be closing after a step, to stop evenly within `room` m. A landing
/// that takes less than `gentle` m/s² to stop is left to the spring.
fn cushion(closing: f32, room: f32, gentle: f32, dt: f32) -> f32 {
    if room <= 0.0 {
        return 0.0;
    }
    let braked = closing - dt * closing * closing / (2.0 * room);
    braked.max((2.0 * gentle * room).sqrt()).min(room / dt)
}

impl Support {
    /// The pad's force along the ground's normal, in N.
    pub fn force(&self) -> f32 {
        self.push.max(-self.spring.pull)
    }

    /// What the pad does to its body.
    pub fn wrench(&self) -> Wrench {
        Wrench {
            force: self.spring.normal * self.force(),
            torque: self.spring.torque * self.push,
        }
    }
}
