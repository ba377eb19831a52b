//! The impulses that keep a body's corners out of a surface, in that surface's axes. Its normal is Z.

use glam::{Mat3A, Vec2, Vec3A, Vec3Swizzles};

/// The most passes over the points of contact.
const PASSES: usize = 12;

/// A pass that changes no impulse by this many m/s is the last.
const SETTLED: f32 = 2e-4;

/// A velocity and a spin, which impulses change.
#[derive(Clone, Copy, Default)]
pub struct Motion(pub Vec3A, pub Vec3A);

/// A corner that is at the surface. Impulses are given per kg.
pub struct Touch {
    /// From a spin to the velocity that it gives the corner.
    sweep: Mat3A,
    /// From an impulse there to the spin that it gives.
    twist: Mat3A,
    /// From that impulse to the velocity that it gives the corner.
    mobility: Mat3A,
    /// The least speed at which it leaves the surface, and that at which it is lifted out.
    pub least: (f32, f32),
    /// The impulses so far: against the surface, along it, and to get out of it.
    given: (f32, Vec2, f32),
}

impl Touch {
    /// For a corner at this `lever` from the centre of mass.
    pub fn new(lever: Vec3A, inverse_inertia: Mat3A) -> Self {
        let [x, y, z] = Vec3A::AXES.map(|axis| axis.cross(lever));
        let sweep = Mat3A::from_cols(x, y, z);
        let twist = inverse_inertia * -sweep;
        Self {
            sweep,
            twist,
            mobility: Mat3A::IDENTITY + sweep * twist,
            least: Default::default(),
            given: Default::default(),
        }
    }

    pub fn velocity(&self, motion: &Motion) -> Vec3A {
        motion.0 + self.sweep * motion.1
    }

    /// The impulse so far, without that of the lift.
    pub fn impulse(&self) -> Vec3A {
        self.given.1.extend(self.given.0).into()
    }

    /// Begins with a guess at that.
    pub fn assume(&mut self, motion: &mut Motion, impulse: Vec3A) {
        self.given = (impulse.z, impulse.xy(), 0.0);
        self.push(motion, impulse);
    }

    fn push(&self, motion: &mut Motion, impulse: Vec3A) {
        motion.0 += impulse;
        motion.1 += self.twist * impulse;
    }

    /// Stops the corner from sinking in, and from sliding as far as `friction` can. It returns the
    /// largest change to its impulse.
    pub fn hold(&mut self, motion: &mut Motion, friction: f32) -> f32 {
        let (velocity, mobility) = (self.velocity(motion), &self.mobility);
        let push = ((self.least.0 - velocity.z) * mobility.z_axis.z.recip()).max(-self.given.0);
        self.given.0 += push;

        let slide = (velocity + mobility.z_axis * push).xy();
        let answer = mobility.x_axis.xy() * slide.x + mobility.y_axis.xy() * slide.y;
        let stop = slide * (slide.length_squared() / slide.dot(answer).max(f32::MIN_POSITIVE));
        let grip = friction * self.given.0.max(0.0);
        let drag = (self.given.1 - stop).clamp_length_max(grip) - self.given.1;
        self.given.1 += drag;

        let impulse = Vec3A::new(drag.x, drag.y, push);
        self.push(motion, impulse);
        impulse.abs().max_element()
    }

    /// The same for the motion that gets the body out of the surface, and is not kept.
    pub fn lift(&mut self, escape: &mut Motion) -> f32 {
        let lack = self.least.1 - self.velocity(escape).z;
        let push = (lack / self.mobility.z_axis.z).max(-self.given.2);
        self.given.2 += push;
        self.push(escape, Vec3A::Z * push);
        push.abs()
    }
}

/// Has `relax` go over the touches until they agree.
pub fn settle(touches: &mut [Touch], mut relax: impl FnMut(&mut Touch) -> f32) {
    for _ in 0..PASSES {
        if touches.iter_mut().map(&mut relax).fold(0.0, f32::max) < SETTLED {
            break;
        }
    }
}
