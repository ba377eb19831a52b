//! Going to a point and keeping to it, whether it stands still or moves.

use glam::Vec3;

use crate::devices::autopilot::approach::Approach;
use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Failure, Flight, GONE, Leg, Plan};
use crate::drive::{Attitude, Wanted};
use crate::frame::MovingFrame;
use crate::ship::World;

/// A goal that is slower than this, in m/s, stands still.
const STANDING: f32 = 1e-3;

/// A ship that is slower than this, in m/s, has stopped.
const STOPPED: f32 = 0.1;

/// A ship settles within the first share of `arrival_distance`, and stirs again beyond the second.
const SETTLING: (f32, f32) = (0.3, 0.6);

/// A ship turns toward a goal that is further than this many m, and this many of its own radii.
const WORTH_TURNING: (f32, f32) = (5.0, 2.0);

/// Where the ship's origin is to be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Goal {
    /// From the origin, in m.
    pub gap: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// In m/s².
    pub acceleration: Vec3,
}

impl<W: World> Flight<'_, W> {
    /// The goal at `point`, which is of `frame` if there is one.
    pub(super) fn goal(&self, point: Vec3, frame: Option<&MovingFrame>) -> Goal {
        let origin = self.body.pose.origin;
        let Some(frame) = frame else {
            return Goal {
                gap: point - origin,
                ..Goal::default()
            };
        };
        let lever = frame.pose.rotation * point;
        // It is the centre of mass whose velocity a drive sets.
        let center = frame.pose.origin + lever + self.body.center_of_mass;
        let (velocity, acceleration) = (frame.velocity_at(center), frame.acceleration_at(center));
        let moves = f32::from(velocity.length() + acceleration.length() > STANDING);
        Goal {
            gap: frame.pose.origin - origin + lever,
            velocity: velocity * moves,
            acceleration: acceleration * moves,
        }
    }

    /// How the ship can close on `goal` along `way`. It does so nose first if it `turns`.
    pub(super) fn approach(&self, goal: &Goal, way: Vec3, turns: bool) -> Approach {
        let (flow, top) = (goal.velocity - self.drive.rest(), self.top_speed(way));
        let (mut braking, mut lag) = (self.drive.braking(way, turns), self.drive.lag(way));
        let mut top_speed = top;
        if flow != Vec3::ZERO {
            let (along, most) = (flow.dot(way), self.top_speed(flow.normalize_or(way)));
            let room = (along * along - flow.length_squared() + most * most)
                .max(0.0)
                .sqrt();
            top_speed = (room - along).max(0.1 * most).min(top + along.abs());
            lag = lag.max(self.drive.side_lag(way) * flow.length().min(1.0));
            braking *= self.drive.side_braking(way, flow);
        }
        Approach {
            braking: (braking + goal.acceleration.dot(way).min(0.0)).max(0.2 * braking),
            lag,
            top_speed,
        }
    }

    /// Arrives at `goal`, and there takes the attitude `there`.
    pub(super) fn arrive(&mut self, goal: Goal, there: Attitude) -> Plan {
        let gap = self.reachable(goal.gap);
        let velocity = self.reachable(self.body.velocity - goal.velocity);
        let ((way, distance), speed) = (gap.normalize_and_length(), velocity.length());
        let still = goal.velocity == self.drive.rest() && goal.acceleration == Vec3::ZERO;
        let near = self.pilot.arrival_distance;
        let settled = still
            && match self.pilot.voyage.phase {
                Phase::Settled => distance < SETTLING.1 * near,
                _ => distance < SETTLING.0 * near && speed < STOPPED.max(SETTLING.0 * near),
            };
        self.pilot.voyage.phase = if settled {
            Phase::Settled
        } else {
            Phase::Flying
        };

        let far = distance > WORTH_TURNING.0 + WORTH_TURNING.1 * self.radius();
        let turns = far && self.pilot.facing == Vec3::ZERO;
        let (closing, change) = match settled {
            true => Default::default(),
            false => self.approach(&goal, way, turns).close(gap, velocity),
        };
        let course = goal.velocity - self.drive.rest() + closing;
        // A ship that falls back into its slot keeps its nose with the others'.
        let ahead = Attitude {
            nose: if still { way } else { course.normalize_or(way) },
            ..Attitude::default()
        };
        let leads = far && course.dot(way) > 0.0;
        Plan {
            wanted: Some(Wanted {
                velocity: goal.velocity + closing,
                acceleration: goal.acceleration + change,
                attitude: self.attitude(if leads { ahead } else { there }),
                ..Wanted::default()
            }),
            leg: Some(Leg {
                gap,
                velocity: goal.velocity,
                spared: None,
                scenery: true,
                passing: false,
            }),
            arrived: self.is_there(distance, speed),
            at_rest: settled && self.pilot.target.is_none(),
        }
    }

    pub(super) fn hold(&mut self) -> Plan {
        let (rest, voyage) = (self.drive.rest(), &self.pilot.voyage);
        let standing = self.drive.is_standing();
        let stopping = voyage.phase == Phase::Begun
            && self.reachable(self.body.velocity - rest).length() > STOPPED;
        let voyage = &mut self.pilot.voyage;
        voyage.anchor = match voyage.phase == Phase::Begun || standing {
            true => self.body.pose.origin,
            false => voyage.anchor + rest * self.dt,
        };
        if standing {
            return Plan {
                arrived: true,
                at_rest: true,
                ..Plan::default()
            };
        }
        if stopping {
            let wanted = Wanted {
                velocity: rest,
                attitude: self.attitude(Attitude::default()),
                ..Wanted::default()
            };
            return Plan {
                wanted: Some(wanted),
                ..Plan::default()
            };
        }
        let goal = Goal {
            velocity: rest,
            ..self.goal(self.pilot.voyage.anchor, None)
        };
        Plan {
            at_rest: self.pilot.voyage.phase == Phase::Settled,
            ..self.arrive(goal, Attitude::default())
        }
    }

    pub(super) fn go_to(&mut self) -> Result<Plan, Failure> {
        let frame = self.frame()?;
        let goal = self.goal(self.pilot.destination, frame.as_ref());
        if goal.velocity == Vec3::ZERO {
            self.expect_headway(self.reachable(goal.gap))?;
        }
        Ok(self.arrive(goal, Attitude::default()))
    }

    pub(super) fn follow(&mut self) -> Result<Plan, Failure> {
        let frame = self.frame()?.ok_or(GONE)?;
        let alike = Attitude {
            nose: -frame.pose.rotation.z_axis,
            up: frame.pose.rotation.y_axis,
            spin: frame.spin,
            ..Attitude::default()
        };
        Ok(self.arrive(self.goal(self.pilot.destination, Some(&frame)), alike))
    }
}
