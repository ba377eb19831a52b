//! Flight assist under gravity: carrying cargo, and holding the height when tilted.

use glam::Vec3;

use super::law::{close, significant};
use super::{Acceleration, Allocator, Balance, Priority, ThrusterStep, lift};
use crate::station::Station;

type Request = (Acceleration, Priority);

impl ThrusterStep<'_> {
    /// Flies with assist, on inputs that are no longer than 1.
    pub(super) fn hold(
        &self,
        (linear, angular): (Vec3, Vec3),
        allocator: &mut Allocator,
        station: &mut Station,
        balance: &mut Balance,
    ) {
        let (weight, dt) = (self.gravity.length(), self.dt);
        let up = self.axes.transpose()
            * match weight > 0.0 {
                true => -self.gravity / weight,
                false => self.body.up,
            };
        // Flying along a nose that the cargo has tipped would lose height.
        let linear = balance.righted(linear, dt);
        let slanted = lift::slanted(allocator, up, weight + station.load);
        // Only the input along slanted thrust asks for a change of height.
        let rising = slanted.map_or(linear, |way| linear.project_onto(way));
        let climb = rising.dot(up) * self.settings.max_speed * self.power.speed;
        station.observe(self.body, climb, dt);
        let righting = balance.hold(self, station);

        let mut body = station.steadied(self.body);
        body.spin -= balance.tipping(self.axes);
        let undamping = self.relate(&mut body);
        let body = &body;
        let step = ThrusterStep {
            body,
            undamping,
            ..*self
        };
        let (mut push, mut spare) = (0.0, 0.0);
        if !station.is_idle() {
            spare = (lift::most(allocator, up, slanted) - weight).max(0.0);
            let least = if weight > 0.0 { -weight } else { -spare };
            push = station.push(spare, (least, spare), dt);
        }
        let [travel, course, mut carry, mut attitude] = step.assist(linear, angular);
        carry.0.linear += up * push;
        attitude.0.angular += righting;
        if let Some(way) = slanted {
            let upright = [
                level(allocator, travel, way, up),
                level(allocator, course, way, up),
                (
                    Acceleration::linear(way * step.rise(climb, up)),
                    Priority::Course,
                ),
                (
                    Acceleration::linear(way * (weight + push)),
                    Priority::Weight,
                ),
            ];
            allocator.allocate_beside(&upright, &[attitude]);
        } else {
            allocator.allocate(&[travel, course, carry, attitude]);
        }
        if righting != Vec3::ZERO {
            balance.given(righting * (1.0 - allocator.unmet(Priority::Attitude)), dt);
        }
        // Turning comes before the weight, and the height that it costs is regained.
        if spare > 0.0 {
            station.fall_short((weight + push) * allocator.unmet(Priority::Weight), dt);
        }
    }

    /// The acceleration along `up` that leads to a rate of `climb`, in m/s².
    fn rise(&self, climb: f32, up: Vec3) -> f32 {
        let up = self.axes * up;
        let gap = up * (climb - self.body.velocity.dot(up));
        let push = close(gap, self.settings.linear_response, self.dt);
        significant(push + self.undamping.0.project_onto_normalized(up)).dot(up)
    }
}

/// What is possible of a request across the slanted thrust, with as much of that as keeps it level.
/// The drift cannot be stopped, and asking for that must not take from the lift.
fn level(allocator: &mut Allocator, (wanted, priority): Request, way: Vec3, up: Vec3) -> Request {
    let across = Acceleration::linear(wanted.linear.reject_from(way));
    let across = allocator.possible(across).linear;
    let level = significant(across - way * across.dot(up));
    (Acceleration::linear(level), priority)
}
