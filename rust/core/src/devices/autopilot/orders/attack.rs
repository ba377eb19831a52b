//! Firing runs: close in with the guns on the lead, break off short of the target, and come round.

use glam::{Quat, Vec3};

use crate::devices::autopilot::device::Phase;
use crate::devices::autopilot::flight::{Failure, Flight, GONE, Leg, Plan};
use crate::devices::autopilot::guns::Battery;
use crate::devices::turret::Track;
use crate::drive::{Attitude, Need, Wanted};
use crate::ship::{Filter, World};

/// Within range, a run closes its distance over this many seconds.
const RUN: f32 = 4.0;

/// It closes no slower than this share of the guns' range a second.
const SLOWEST_RUN: f32 = 0.025;

/// A ship breaks off to this share of its guns' range, or for this many seconds.
const EXTENSION: (f32, f32) = (0.4, 6.0);

impl<W: World> Flight<'_, W> {
    /// Looks at the target of an attack or an interception, and measures how large it is on this side.
    pub(super) fn track(&mut self) -> Result<Track, Failure> {
        let (target, voyage) = (self.pilot.target.ok_or(GONE)?, &mut self.pilot.voyage);
        voyage.track = match voyage.track.filter(|it| it.target == target) {
            Some(track) => track.follow(self.world, self.dt),
            None => Track::start(target, self.world),
        };
        let Some(track) = voyage.track else {
            return Err(self
                .world
                .locate(target)
                .map_or(GONE, |_| "the target is destroyed"));
        };
        if self.looking {
            let filter = Filter {
                mask: u32::MAX,
                ignored: Some(self.world.own_body().0),
                from_inside: false,
            };
            let hit = self
                .world
                .cast(filter, self.body.world_center(), track.motion.position);
            let on_it = hit.filter(|hit| hit.collider.is_some_and(|it| track.is(it, self.world)));
            if let Some(hit) = on_it {
                voyage.depth = hit.point.distance(track.motion.position);
            }
        }
        Ok(track)
    }

    pub(super) fn attack(&mut self, guns: Battery) -> Result<Plan, Failure> {
        let track = self.track()?;
        let (target, up) = (track.motion, self.body.up);
        let (way, distance) = (target.position - self.body.world_center()).normalize_and_length();
        let aside = way.cross(up).normalize_or(up.any_orthonormal_vector());
        let (closing, clearance) = (
            (self.body.velocity - target.velocity).dot(way).max(0.0),
            3.0 * self.radius() + 1.5 * self.pilot.voyage.depth,
        );
        let agility = self
            .drive
            .push(aside)
            .min(self.drive.push(-aside))
            .max(0.01);
        let dodge = (2.0 * clearance / agility).sqrt() + 2.0 * self.drive.side_lag(aside);
        let nearest = clearance + closing * dodge;
        let extended = (EXTENSION.0 * guns.range).max(3.0 * clearance);

        let voyage = &mut self.pilot.voyage;
        voyage.pressed += self.dt;
        let rested = voyage.pressed > EXTENSION.1 + dodge || distance > extended;
        if voyage.phase != Phase::Breaking && distance < nearest {
            let drift = (self.body.velocity - target.velocity).dot(aside);
            voyage.anchor = (aside * drift.signum() - way * 0.5).normalize();
            (voyage.phase, voyage.pressed) = (Phase::Breaking, 0.0);
        } else if voyage.phase != Phase::Breaking || rested && distance > 1.5 * nearest {
            voyage.phase = Phase::Flying;
        }
        let (course, reach) = match voyage.phase {
            Phase::Breaking => {
                // Something that chases the ship has to be left behind, not just passed.
                let away =
                    (voyage.anchor - way * voyage.anchor.dot(way).max(0.0)).normalize_or(-way);
                (away * (extended / 2.0), extended)
            }
            _ => {
                let speed = (distance / RUN).max(SLOWEST_RUN * guns.range);
                (target.velocity + way * speed, (distance - nearest).max(0.0))
            }
        };
        let (heading, speed) = self
            .reachable(course - self.drive.rest())
            .normalize_and_length();
        let mut wanted = Wanted {
            velocity: self.drive.rest() + heading * speed.min(self.top_speed(heading)),
            attitude: Attitude {
                nose: heading,
                ..Attitude::default()
            },
            ..Wanted::default()
        };
        let running = self.pilot.voyage.phase == Phase::Flying;
        if running && !self.pilot.lookout.detouring && distance < 1.25 * guns.range {
            self.lay(&guns, &track, &mut wanted);
        }
        let velocity = target.velocity * f32::from(running);
        Ok(Plan {
            wanted: Some(wanted),
            leg: Some(Leg {
                gap: (wanted.velocity - velocity).normalize_or_zero() * reach,
                velocity,
                spared: None,
                scenery: true,
                passing: false,
            }),
            ..Plan::default()
        })
    }

    /// Brings the fixed guns onto the lead. A ship that cannot pitch does so by its height.
    fn lay(&self, guns: &Battery, track: &Track, wanted: &mut Wanted) -> Option<()> {
        let (fixed, dt) = (guns.fixed?, self.dt);
        let [shot, next] = [dt, 2.0 * dt].map(|time| fixed.shot(track, time, dt));
        let (line, next) = (shot.try_normalize()?, next.try_normalize()?);
        let spin = line.cross(next) / dt;
        // The drive takes the attitude that is wanted now, and adds the spin itself.
        let line = Quat::from_scaled_axis(-spin * dt) * line;
        let (nose, up) = (self.drive.bearing().0, self.body.up);
        wanted.attitude = Attitude {
            nose: Quat::from_rotation_arc(fixed.bore, line) * nose,
            up: Vec3::ZERO,
            spin,
            need: Need::Aimed,
        };
        if !self.drive.pitches() && self.drive.ground().is_none() {
            let high = (fixed.bore - line).dot(up) * shot.length();
            let level = (wanted.velocity - track.motion.velocity).dot(nose) * fixed.bore.dot(up);
            let climb = track.motion.velocity.dot(up) + level - high / (0.5 + self.drive.lag(up));
            let most = self.top_speed(up);
            wanted.velocity =
                wanted.velocity.reject_from_normalized(up) + up * climb.clamp(-most, most);
        }
        Some(())
    }
}
