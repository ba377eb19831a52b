//! Learning how a ship answers its drive: cargo makes it sluggish, and wind pushes it aside.

use glam::Vec3;

use crate::property::*;
use crate::response::decay_gain;
use crate::ship::Tick;
use crate::station::HELD;

/// How fast the efficiency and the gust are learnt, in 1/s.
const RATES: (f32, f32) = (3.0, 0.7);

/// A weaker push than this share of the drive's strength tells little of the efficiency.
const FAINT: f32 = 0.25;

/// More than this many m/s² that nothing explains is a blow or a wall, and no wind.
const STRONGEST_GUST: f32 = 10.0;

/// Less than this is rounding.
const CALM: f32 = 0.01;

/// A ship that hardly answers at all is held by something.
const LEAST_EFFICIENCY: f32 = 0.1;

record! {
    /// What flying a ship has shown.
    #[derive(Copy)]
    pub struct Feel {
        /// The share of the acceleration that its pushes should give which it gets.
        efficiency: f32 = 1.0, HELD.within(LEAST_EFFICIENCY as f64, 1.0);
        /// What its drive can give with no cargo, in m/s².
        strength: f32 = 10.0, HELD.within(0.0, 1e6);
        /// What pushes it over the level besides, in m/s².
        gust: Vec3 = Vec3::ZERO, HELD;
    }
    derived {
        /// The velocity that the last step would have left unpushed, and its push in m/s².
        expected: Option<(Vec3, Vec3)> = None,
    }
}

impl Feel {
    /// Takes in what the last step did.
    pub(crate) fn observe(&mut self, tick: &Tick) {
        let (body, dt) = (tick.at.body, tick.at.dt);
        let Some((coasted, push)) = self.expected.take().filter(|_| tick.at.stepped) else {
            return;
        };
        let felt = (body.velocity - coasted) / dt;
        let rounding = CALM + 1e-6 * body.velocity.abs().element_sum() / dt;
        if self.is_plain() && felt.distance_squared(push) < rounding * rounding {
            return;
        }
        let unexplained = felt - push * self.efficiency - self.gust;
        if !unexplained.is_finite() {
            return;
        }
        // What is missing from a strong push is put down to cargo, and the rest to wind.
        let error = unexplained.dot(push)
            / (push.length_squared() + (FAINT * self.strength).powi(2)).max(1e-6);
        // A ship that gets nothing of its push, or more than all, touches something.
        let free = (0.5 * LEAST_EFFICIENCY..1.5).contains(&(self.efficiency + error));
        let change = error * f32::from(free) * decay_gain(RATES.0, dt) * dt;
        let efficiency = (self.efficiency + change).clamp(LEAST_EFFICIENCY, 1.0);
        let learnt = std::mem::replace(&mut self.efficiency, efficiency) != efficiency;
        let rest = unexplained - push * error * f32::from(learnt);
        let down = body.gravity.normalize_or_zero();
        let level = rest - down * rest.dot(down);
        let gust = level.clamp_length_max(STRONGEST_GUST) * decay_gain(RATES.1, dt) * dt;
        self.gust = (self.gust + gust).clamp_length_max(STRONGEST_GUST);
        let calm = |it: Vec3| it.length_squared() < 0.1 * CALM * CALM;
        if calm(self.gust) && calm(level) {
            self.gust = Vec3::ZERO;
        }
    }

    fn is_plain(&self) -> bool {
        self.efficiency == 1.0 && self.gust == Vec3::ZERO
    }

    /// Notes what the whole step should do. It comes after every push.
    pub(crate) fn expect(&mut self, tick: &Tick) {
        let (body, dt) = (tick.at.body, tick.at.dt);
        let kept = (1.0 - body.linear_damp * dt).max(0.0);
        let fall = body.gravity * (dt * f32::from(!tick.outcome.parked));
        let push = tick.outcome.wrench.force / body.mass;
        self.expected = Some((body.velocity * kept + fall, push));
    }
}
