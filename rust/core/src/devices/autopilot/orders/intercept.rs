//! Hitting a target: keep to the course on which the two meet, and spend the rest on speed.

use glam::Vec3;

use crate::devices::autopilot::flight::{Failure, Flight, Leg, Plan};
use crate::devices::turret::{Motion, Track};
use crate::drive::{Attitude, Chase, Wanted};
use crate::ship::{Filter, World};

/// A target is taken to keep up its acceleration for this many seconds.
const FORESIGHT: f32 = 1.0;

/// The gain of proportional navigation, for a ship that steers by its engine.
const NAVIGATION: f32 = 4.0;

/// A missile does not brake for a point that is further off than this, in m.
const HORIZON: f32 = 1e4;

impl<W: World> Flight<'_, W> {
    pub(super) fn intercept(&mut self) -> Result<Plan, Failure> {
        let track = self.track()?;
        Ok(self.chase(track))
    }

    /// Whether it is a missile whose destination is only a direction, and so nowhere to stop at.
    pub(super) fn is_sent_on(&self) -> bool {
        self.pilot.launcher.is_some()
            && self.pilot.target.is_none()
            && self.pilot.destination.distance(self.body.pose.origin) > HORIZON
    }

    pub(super) fn chase(&mut self, track: Track) -> Plan {
        let (target, body) = (track.motion, self.body);
        let gap = self.reachable(target.position - body.world_center());
        let ((way, distance), velocity) =
            (gap.normalize_and_length(), body.velocity - target.velocity);
        let (top, push) = (self.top_speed(way), self.drive.push(way).max(0.01));
        let closing = velocity.dot(way);
        let time = ((closing * closing + 2.0 * push * distance).sqrt() - closing) / push;

        let (rest, own) = (self.drive.rest(), body.velocity.distance(self.drive.rest()));
        let mean = (own + 0.5 * push * time).min(top.max(own));
        let held = time.min(FORESIGHT);
        let foreseen = Motion {
            position: gap,
            velocity: target.velocity - rest
                + track.acceleration * held * (1.0 - 0.5 * held / time.max(1e-3)),
        };
        let lead = Motion::default().lead(foreseen, mean.max(1e-3));
        let course = self.reachable(lead.unwrap_or(gap)).normalize_or(way);

        let missed = (track.acceleration * held * (time - 0.5 * held) - velocity * time)
            .reject_from(way.normalize_or(Vec3::Y));
        let sidestep = missed * (NAVIGATION / time.max(self.dt).powi(2));

        let touch = self.radius() + self.pilot.voyage.depth + self.pilot.arrival_distance;
        let passing = (gap.dot(velocity) / velocity.length_squared().max(1e-6)).clamp(0.0, self.dt);
        let miss = (gap - velocity * passing).length();
        let near = miss < touch * if self.pilot.arrived { 2.0 } else { 1.0 };
        let stride =
            velocity * self.dt + velocity.normalize_or_zero() * self.pilot.arrival_distance;
        let arrived =
            near || distance < 10.0 * touch + stride.length() && self.runs_into(&track, stride);
        Plan {
            wanted: Some(Wanted {
                by_axes: false,
                velocity: rest + course * self.top_speed(course).min(own + 2.0 * push),
                acceleration: 0.5 * track.acceleration.reject_from(course.normalize_or(Vec3::Y)),
                attitude: Attitude {
                    nose: course,
                    ..Attitude::default()
                },
                chase: Some(Chase {
                    line: way,
                    sidestep,
                    time,
                }),
            }),
            leg: Some(Leg {
                gap: course * (distance - self.pilot.voyage.depth).max(0.0),
                velocity: Vec3::ZERO,
                spared: track.body,
                scenery: true,
                passing: false,
            }),
            arrived,
            at_rest: false,
        }
    }

    /// Whether the ship's nose meets the target's shapes within `stride`.
    fn runs_into(&mut self, track: &Track, stride: Vec3) -> bool {
        let filter = Filter {
            mask: u32::MAX,
            ignored: Some(self.world.own_body().0),
            from_inside: true,
        };
        let from = self.body.world_center();
        let to = from + stride + stride.normalize_or_zero() * self.radius();
        let met = self
            .world
            .cast(filter, from, to)
            .and_then(|hit| hit.collider);
        met.is_some_and(|it| track.is(it, self.world))
    }
}
