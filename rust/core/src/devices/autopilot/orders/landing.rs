//! Coming down on a mark.
//!
//! The way over the level and the way down are planned apart. Away from the mark the ship keeps
//! above a floor, which slopes down to the mark as a funnel.

use glam::Vec3;

use super::station::Goal;
use crate::devices::autopilot::approach::Approach;
use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Failure, Flight, Leg, Plan};
use crate::drive::{Attitude, Wanted};
use crate::ship::{Filter, World};

/// The speed of touching down, in m/s.
const TOUCHDOWN: f32 = 0.6;

/// The floor lies this many m, and this many of the ship's radii, above the ground.
const CRUISE: (f32, f32) = (3.0, 2.0);

/// How far beneath the mark the ground may be, in m.
const DEEPEST: f32 = 1000.0;

/// A ship that stays lower than this, in m, and does not sink for this many seconds, is down.
const DOWN: (f32, f32) = (0.5, 0.15);

impl<W: World> Flight<'_, W> {
    pub(super) fn land(&mut self) -> Result<Plan, Failure> {
        if self.drive.ground().is_some() {
            return self.go_to();
        }
        let (frame, up) = (self.frame()?, self.body.up);
        let mark = self.goal(self.pilot.destination, frame.as_ref());
        if self.looking {
            self.sound(mark.gap)?;
        }
        let foot = self
            .pilot
            .lookout
            .outline()
            .extent(self.body, -self.drive.bearing().1);
        let height = -mark.gap.dot(up) - self.pilot.voyage.depth - foot;
        let (aside, velocity) = (
            mark.gap.reject_from_normalized(up),
            self.body.velocity - mark.velocity,
        );
        let (distance, near) = (aside.length(), self.pilot.arrival_distance);
        if self.is_down(height, velocity.dot(up), distance) {
            return Ok(self.stay(mark, aside));
        }
        if mark.velocity == Vec3::ZERO {
            self.expect_headway(aside - up * height)?;
        }

        let cruise = CRUISE.0 + CRUISE.1 * self.radius();
        let off = (distance + velocity.reject_from_normalized(up).length() - near).max(0.0);
        let floor = off.min(cruise) + self.pilot.voyage.terrain.max(0.0) * (off / cruise).min(1.0);
        let drop = up * (floor - height);
        let upright = self.approach(&mark, drop.normalize_or(-up), false);
        let (mut sinking, mut easing) = upright.close(drop, velocity.project_onto_normalized(up));
        if floor == 0.0 && sinking.dot(up) > -TOUCHDOWN {
            (sinking, easing) = (up * -TOUCHDOWN, Vec3::ZERO);
        }
        let mut across = self.approach(&mark, aside.normalize_or_zero(), true);
        // It lifts off before it sets out.
        let clear = (height - self.pilot.voyage.terrain) / off.min(cruise).max(1e-3);
        across.top_speed *= (2.0 * clear - 0.5).clamp(0.0, 1.0).powi(2);
        let drift = velocity.reject_from_normalized(up);
        let (closing, change) = match self.can_wait(
            &across,
            (distance, drift.length()),
            &upright,
            (height, -velocity.dot(up)),
        ) {
            true => (drift, Vec3::ZERO),
            false => across.close(aside, drift),
        };
        // A ship that comes steeply down is meant to meet the ground. Any other glides to the floor.
        let glides = distance > cruise.max(height);
        let glide = closing.length() * drop.length() / distance.max(1e-3);
        if glides && height > floor && sinking.length() > glide {
            (sinking, easing) = (up * -glide, Vec3::ZERO);
        }
        let course = closing + sinking;
        let share = (self.top_speed(course.normalize_or(up)) / course.length()).min(1.0);
        let ahead = Attitude {
            nose: aside.normalize_or_zero() * f32::from(distance > cruise),
            ..Attitude::default()
        };
        Ok(Plan {
            wanted: Some(Wanted {
                velocity: mark.velocity + course * share,
                acceleration: mark.acceleration + change + easing,
                attitude: Attitude {
                    up,
                    need: Default::default(),
                    ..self.attitude(ahead)
                },
                chase: None,
                by_axes: true,
            }),
            leg: glides.then_some(Leg {
                gap: aside + drop,
                velocity: mark.velocity,
                spared: None,
                scenery: true,
                passing: false,
            }),
            ..Plan::default()
        })
    }

    /// Whether a ship that falls freely will still reach the mark if it sets out later. Steering by
    /// its engine would break the fall, and every second aloft costs fuel. Each way has a distance
    /// in m and a speed in m/s.
    fn can_wait(
        &self,
        across: &Approach,
        (distance, drift): (f32, f32),
        down: &Approach,
        (height, sinking): (f32, f32),
    ) -> bool {
        let (gravity, braking) = (self.body.gravity.length(), down.braking);
        let peak =
            ((2.0 * gravity * height + sinking * sinking) * braking / (gravity + braking)).sqrt();
        let fall = (peak - sinking) / gravity + peak / braking;
        let crossing = 2.0 * (distance / across.braking).sqrt()
            + 2.0 * drift / across.braking
            + 4.0 * across.lag;
        height > distance
            && peak < down.top_speed
            && peak > sinking + 2.0 * down.lag * gravity
            && fall > crossing
    }

    /// Finds the ground at a mark that is `gap` away, and beneath the ship.
    fn sound(&mut self, gap: Vec3) -> Result<(), Failure> {
        let (up, origin) = (self.body.up, self.body.pose.origin);
        let filter = Filter {
            mask: self.pilot.lookout.outline().mask,
            ignored: Some(self.world.own_body().0),
            from_inside: false,
        };
        let (mark, above) = (origin + gap, (self.body.center_of_mass - gap).dot(up));
        let mut ground = |from: Vec3, reach: f32| {
            let hit = self
                .world
                .cast(filter, from, from - up * (reach + DEEPEST))?;
            Some((hit.point - mark).dot(up))
        };
        let top = above.max(CRUISE.0);
        let depth = ground(mark + up * top, top).ok_or("there is no ground to land on")?;
        let beneath = ground(self.body.world_center(), above.max(0.0));
        let voyage = &mut self.pilot.voyage;
        (voyage.depth, voyage.terrain) = (depth, beneath.map_or(0.0, |it| it - depth));
        Ok(())
    }

    /// Whether a ship at this height and rate of climb, and this far from the mark, stands there.
    fn is_down(&mut self, height: f32, climb: f32, distance: f32) -> bool {
        let (near, voyage) = (self.pilot.arrival_distance, &mut self.pilot.voyage);
        let low = height < DOWN.0 && distance < 2.0 * near;
        let pressed = low && climb.abs() < 0.2 * TOUCHDOWN && voyage.phase != Phase::Begun;
        voyage.pressed = (voyage.pressed + self.dt) * f32::from(pressed);
        let down = match voyage.phase {
            Phase::Settled => {
                height < 2.0 * DOWN.0 && distance < 2.0 * near + 1.0 && self.pilot.arrived
            }
            _ => {
                voyage.pressed > DOWN.1 && (height < 0.1 * DOWN.0 || voyage.pressed > 8.0 * DOWN.1)
            }
        };
        voyage.phase = if down { Phase::Settled } else { Phase::Flying };
        down
    }

    /// A drive that cannot let go of the weight keeps pace with the ground instead.
    fn stay(&mut self, mark: Goal, aside: Vec3) -> Plan {
        let moving = mark.velocity != Vec3::ZERO;
        let wanted = Wanted {
            velocity: mark.velocity + (aside - self.body.up * TOUCHDOWN * 0.2) * f32::from(moving),
            acceleration: mark.acceleration,
            ..Wanted::default()
        };
        Plan {
            wanted: (!self.drive.set_down()).then_some(wanted),
            leg: None,
            arrived: true,
            at_rest: self.pilot.target.is_none(),
        }
    }
}
