//! Flying a path as fast as its bends allow: `√(a·r)` in each, and braking in time for the next.

use std::rc::Rc;

use glam::{Mat3, Vec3};

use super::rejoining::BACKING;
use crate::devices::autopilot::approach::Approach;
use crate::devices::autopilot::course::{Course, Waypoint};
use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Failure, Flight, GONE, Leg, Plan};
use crate::drive::{Attitude, Wanted};
use crate::frame::MovingFrame;
use crate::ship::World;

/// The share of its cornering, of its rate of turn and of its braking that a ship plans with.
const MARGINS: (f32, f32, f32) = (0.9, 0.8, 0.7);

/// A ship that is further from its path than this many m, and two radii, has come off it.
const OFF_PATH: f32 = 8.0;

/// A racer changes lanes at no more than this share of its speed, and this many m/s.
const VEER: (f32, f32) = (0.3, 2.0);

/// A path as it lies in the world in this step.
pub(super) struct Road {
    pub course: Rc<Course>,
    pub frame: MovingFrame,
}

impl Road {
    /// A point of the world in the path's own axes.
    pub fn inward(&self, point: Vec3) -> Vec3 {
        self.frame.pose.rotation.transpose() * (point - self.frame.pose.origin)
    }

    /// The path at `place`, in the world's axes. Its point is as seen `from` one in its own.
    pub fn at(&self, place: f64, from: Vec3) -> Waypoint {
        let (axes, here): (Mat3, _) = (self.frame.pose.rotation, self.course.at(place));
        Waypoint {
            point: axes * (here.point - from),
            tangent: axes * here.tangent,
            bend: axes * here.bend,
        }
    }

    /// What a direction `across` the path at one place has become at another, round bends and loops.
    pub fn carry(&self, across: Vec3, from: f64, to: f64) -> Vec3 {
        const STEPS: u8 = 6;
        let axes = self.frame.pose.rotation;
        let carried = (1..=STEPS).fold(axes.transpose() * across, |across, step| {
            let place = from + (to - from) * f64::from(step) / f64::from(STEPS);
            let tangent = self.course.at(place).tangent;
            across.reject_from_normalized(tangent).normalize_or(across)
        });
        axes * carried
    }
}

impl<W: World> Flight<'_, W> {
    pub(super) fn follow_path(&mut self) -> Result<Plan, Failure> {
        let road = self.road()?;
        let position = road.inward(self.body.pose.origin);
        let place = self.find_place(&road, position);
        if let Some(plan) = self.rejoin(&road, position) {
            return Ok(plan);
        }
        let (here, up) = (
            road.at(place, position),
            self.drive.ground().unwrap_or(self.body.up),
        );
        let right = here.tangent.cross(up).normalize_or_zero();
        let astray =
            here.point.length() > OFF_PATH + 2.0 * self.radius() + self.pilot.destination.length();
        let races = self.drive.ground().is_some() && !astray;
        if self.looking {
            self.overtake(&road, races);
        }
        let lane = right * (self.pilot.destination.x + self.pilot.voyage.swerve)
            + right.cross(here.tangent) * self.pilot.destination.y;
        let mut goal = self.goal(road.course.at(place).point, Some(&road.frame));
        goal.gap += lane;

        let left = match road.course.is_closed() {
            true => f32::MAX,
            false => (road.course.length() - place) as f32,
        };
        if left < self.pilot.arrival_distance.max(2.0) {
            let end = road.at(road.course.length(), position);
            goal.gap = end.point + lane;
            return Ok(self.arrive(goal, Attitude::default()));
        }
        let tangent = self.reachable(here.tangent).normalize_or_zero();
        let velocity = self.reachable(self.body.velocity - goal.velocity);
        let (along, top) = (velocity.dot(tangent), self.top_speed(tangent));
        let aside = self
            .reachable(goal.gap)
            .reject_from(tangent.normalize_or(up));
        let way = aside.normalize_or_zero();
        let joining = Approach {
            braking: 0.5 * self.drive.cornering(-way).min(self.drive.turn_rate() * top),
            lag: 1.5 * self.drive.side_lag(way),
            top_speed: self.top_speed(way),
        };
        let (mut closing, mut change) = joining.close(aside, velocity - tangent * along);
        let (limit, slowing) = self.speed_limit(&road, place, left, along);
        let room = (top * top - closing.length_squared()).max(0.0).sqrt();
        let mut speed = limit.min(room).min(self.pilot.voyage.pace);
        if races {
            // A racer goes where its nose points, so a slow one would cross its lane broadside.
            let most = (VEER.0 * along.max(0.0) + VEER.1) * f32::from(speed >= 0.0);
            if closing.length() > most {
                (closing, change) = (closing.clamp_length_max(most), Vec3::ZERO);
            }
            // Asking for more than it can gain would swamp the steering.
            let gain = self.drive.push(tangent).max(self.drive.push(-tangent));
            let attainable =
                along.max(0.0) + (2.0 * gain * self.drive.lag(tangent)).max(2.0 * BACKING);
            speed = speed.min(attainable).min(self.turning_speed(tangent));
        } else if self.is_askew(tangent) {
            // A ship that is asked for its top speed sets off before it has turned.
            speed = speed.min(along.max(0.5 * top));
        }
        // A ship that lags starts into a bend before it gets there.
        let lead = 0.4 * self.drive.side_lag(right) * along.max(0.0);
        let bend = road.at(place + f64::from(lead), position).bend;
        let bend = self.steered(bend, -here.point) * f32::from(!astray);
        let ahead = Attitude {
            nose: (tangent * speed + closing).normalize_or(tangent),
            spin: tangent.cross(bend) * along,
            ..Attitude::default()
        };
        let mut wanted = Wanted {
            velocity: goal.velocity + tangent * speed + closing,
            acceleration: goal.acceleration + change + bend * along * along
                - tangent * slowing * f32::from(speed > 0.9 * limit),
            attitude: self.attitude(ahead),
            ..Wanted::default()
        };
        let tries = wanted.velocity.distance(self.drive.rest()) > 3.0;
        let backing = self.get_unstuck(&mut wanted, velocity.length(), tries);
        let view = self.chord(&road, place, position, speed, left) + lane;
        Ok(Plan {
            wanted: Some(wanted),
            leg: (!races && !backing).then_some(Leg {
                gap: if astray { aside } else { view },
                velocity: goal.velocity,
                spared: None,
                scenery: true,
                passing: !astray && view.length() < left - 1.0,
            }),
            ..Plan::default()
        })
    }

    /// Whether a ship that goes where its nose points has yet to turn onto `tangent`.
    fn is_askew(&self, tangent: Vec3) -> bool {
        let (nose, up) = self.drive.bearing();
        let level = tangent.reject_from_normalized(up).normalize_or(nose);
        !self.drive.pitches() && nose != up && nose.dot(level) < 0.8
    }

    /// The most speed, in m/s, at which a racer turns onto `tangent` within its own radius.
    fn turning_speed(&self, tangent: Vec3) -> f32 {
        let (nose, up) = self.drive.bearing();
        let (cos, lag) = (nose.dot(tangent), self.drive.side_lag(tangent.cross(up)));
        let sin = (1.0 - cos * cos).max(0.0).sqrt();
        let swing = 0.2 * lag * sin + (1.0 - cos) / self.drive.turn_rate().max(1e-3);
        // Any slower, and it would back along the road instead of turning round.
        (self.radius() / swing.max(1e-6)).max(1.5 * BACKING)
    }

    /// What a ship that is `offset` from its path has to steer of the path's `bend`.
    fn steered(&self, bend: Vec3, offset: Vec3) -> Vec3 {
        let level = self.reachable(bend);
        // An outer lane bends less, and an inner one more.
        level / (1.0 - offset.dot(bend)).max(0.5)
    }

    fn road(&mut self) -> Result<Road, Failure> {
        let frame = self.frame()?.ok_or(GONE)?;
        let known = &mut self.pilot.voyage.course;
        if self.looking || known.is_none() {
            *known = self.world.course(frame.node);
        }
        let course = known
            .clone()
            .ok_or("the target is not a Path3D with a curve of some length")?;
        Ok(Road { course, frame })
    }

    /// Moves the ship's place on the path along with it. One that has come off rejoins where it is.
    fn find_place(&mut self, road: &Road, position: Vec3) -> f64 {
        let (far, course) = (OFF_PATH + 2.0 * self.radius(), &road.course);
        let voyage = &mut self.pilot.voyage;
        let distance = |place| course.at(place).point.distance(position);
        let mut place = course.beside(position, voyage.progress);
        if voyage.phase == Phase::Begun {
            voyage.phase = Phase::Flying;
            place = course.nearest(position, 0.0);
            // A ship beyond the end is there to fly the path, and not to finish it.
            if !course.is_closed() && place > course.length() - 1e-3 && distance(place) > far {
                place = 0.0;
            }
        } else if self.looking && place != 0.0 && distance(place) > far {
            let nearest = course.nearest(position, place);
            if distance(nearest) < 0.5 * distance(place) {
                place = nearest;
            }
        }
        voyage.progress = place;
        place
    }

    /// The most speed at `place`, in m/s, and how hard a ship at `speed` brakes to keep to that.
    fn speed_limit(&self, road: &Road, place: f64, left: f32, speed: f32) -> (f32, f32) {
        let (drive, axes) = (&*self.drive, road.frame.pose.rotation);
        let (tangent, up) = (axes * road.course.at(place).tangent, self.body.up);
        let right = tangent.cross(up).normalize_or(up.any_orthonormal_vector());
        let either = |way: Vec3| MARGINS.0 * drive.cornering(way).min(drive.cornering(-way));
        // The ground bends a racer's way up and down for it.
        let (level, vertical) = match drive.ground() {
            Some(_) => (either(right), f32::INFINITY),
            None => (either(right), either(right.cross(tangent))),
        };
        let (up, turn_rate) = (axes.transpose() * up, MARGINS.1 * drive.turn_rate());
        let squared = |at: &Waypoint| {
            let yaw = at.bend.dot(at.tangent.cross(up)).abs();
            let pitch = (at.bend.length_squared() - yaw * yaw).max(0.0).sqrt();
            let load = yaw / level.max(1e-3) + pitch / vertical.max(1e-3);
            (1.0 / load).min((turn_rate / yaw).powi(2))
        };
        let stopping = Approach {
            braking: drive.braking(tangent, true),
            lag: drive.lag(tangent),
            top_speed: self.top_speed(tangent),
        };
        let braking = MARGINS.2 * stopping.braking;
        let (last, change) = stopping.close(tangent * left.min(1e9), tangent * speed);
        let (mut least, mut slowing) = (last.length_squared(), change.length());
        if squared(&road.course.at(place)) < least {
            (least, slowing) = (squared(&road.course.at(place)), 0.0);
        }
        let reaction = speed.max(0.0) * stopping.lag;
        for (distance, waypoint) in road.course.after(place) {
            let gained = 2.0 * braking * (distance - reaction).max(0.0);
            if gained >= least {
                break;
            }
            if squared(waypoint) + gained < least {
                (least, slowing) = (
                    squared(waypoint) + gained,
                    braking * f32::from(gained > 0.0),
                );
            }
        }
        let limit = least.sqrt();
        (limit, slowing * (speed / limit.max(1e-3)).clamp(0.0, 1.0))
    }

    /// From the ship to as far along the path as that stays straight enough to look down.
    fn chord(&self, road: &Road, place: f64, position: Vec3, speed: f32, left: f32) -> Vec3 {
        if !self.looking {
            return Vec3::ZERO;
        }
        let (here, radius) = (road.course.at(place), self.radius());
        let ahead = road
            .course
            .after(place)
            .take_while(|it| it.0 < 6.0 * speed + 4.0 * radius);
        let straight = ahead.take_while(|it| {
            (it.1.point - here.point).reject_from(here.tangent).length() < 2.0 * radius
        });
        let reach = straight.last().map_or(0.0, |it| it.0).min(left);
        road.at(place + f64::from(reach), position).point
    }
}
