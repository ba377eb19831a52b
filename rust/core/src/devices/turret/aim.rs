//! A turret's two angles and their limits.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Vec3};

use crate::property::*;

/// Half a turn and a quarter, as a range takes them.
const HALF: f64 = PI as f64;
const QUARTER: f64 = FRAC_PI_2 as f64;

/// How fast a replica's turret closes on the aim that it was last told, in 1/s.
const REPLICA_RESPONSE: f32 = 40.0;

/// The seconds between two searches for a target.
const SEARCH_INTERVAL: f32 = 0.25;

record! {
    /// Where a barrel points, from its rest along −Z.
    #[derive(Copy)]
    pub struct Aim {
        /// The turn to the left of rest, in rad. Write it to aim a disabled turret or a replica.
        yaw: f32 = 0.0, LIVE.within(-HALF, HALF);
        /// The rise above rest, in rad. Write it to aim a disabled turret or a replica.
        pitch: f32 = 0.0, LIVE.within(-QUARTER, QUARTER);
    }
}

impl Aim {
    /// The aim along a direction in the turret's axes at rest.
    pub fn toward(direction: Vec3) -> Self {
        Self {
            yaw: (-direction.x).atan2(-direction.z),
            pitch: direction.y.atan2(direction.x.hypot(direction.z)),
        }
    }

    /// The aim that lays `bore`, a unit vector in the aimed axes, along `line`, or as near as it comes.
    pub fn laying(bore: Vec3, line: Vec3) -> Self {
        let line = line.normalize_or(Vec3::NEG_Z);
        // Pitching leaves the bore's sideways part as it is, and trades its height for its length.
        let level = (line.x * line.x + line.z * line.z - bore.x * bore.x).max(0.0);
        let rise = line.y.atan2(level.sqrt()) - bore.y.atan2(bore.z.abs());
        let pitch = if bore.z > 0.0 { -rise } else { rise };
        let pitched = Mat3::from_rotation_x(pitch) * bore;
        let cant = match pitched.x.hypot(pitched.z) > 1e-5 {
            true => Self::toward(pitched).yaw,
            false => 0.0,
        };
        Self {
            yaw: wrap(Self::toward(line).yaw - cant),
            pitch,
        }
    }

    /// A replica's aim after a step toward `wanted`, the short way round.
    pub fn eased_toward(self, wanted: Self, dt: f32) -> Self {
        let (yaw, pitch) = (wrap(self.yaw - wanted.yaw), self.pitch - wanted.pitch);
        if yaw.hypot(pitch) < 1e-4 {
            return wanted;
        }
        let kept = (-REPLICA_RESPONSE * dt).exp();
        Self {
            yaw: wrap(wanted.yaw + yaw * kept),
            pitch: wanted.pitch + pitch * kept,
        }
    }

    /// From the aimed axes to those at rest.
    pub fn rotation(self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw) * Mat3::from_rotation_x(self.pitch)
    }
}

record! {
    /// A turret's limits.
    #[derive(Copy)]
    pub struct TurretSettings {
        /// The furthest turn to the right, in rad, which is negative. From −180° to 180° it turns freely.
        min_yaw: f32 = -PI,
            SETTING.group("Limits").within(-HALF, HALF).templated().slider(-180.0, 180.0, 0.1)
                .angular();
        /// The furthest turn to the left, in rad.
        max_yaw: f32 = PI,
            SETTING.group("Limits").within(-HALF, HALF).templated().slider(-180.0, 180.0, 0.1)
                .angular();
        /// The lowest that the barrels dip, in rad.
        min_pitch: f32 = -FRAC_PI_2,
            SETTING.group("Limits").within(-QUARTER, QUARTER).templated().slider(-90.0, 90.0, 0.1)
                .angular();
        /// The highest that the barrels rise, in rad.
        max_pitch: f32 = FRAC_PI_2,
            SETTING.group("Limits").within(-QUARTER, QUARTER).templated().slider(-90.0, 90.0, 0.1)
                .angular();
        /// The most that yaw and pitch each change by, in rad/s.
        turn_rate: f32 = PI,
            SETTING.group("Limits").within(0.0, 1e4).templated().slider(0.0, 720.0, 0.1).unit("°/s")
                .angular();
        /// The furthest off that it may point and fire, in rad. Within that, it fires when the shot would hit.
        aim_tolerance: f32 = 1_f32.to_radians(),
            SETTING.group("Limits").within(0.0, HALF).templated().slider(0.1, 45.0, 0.1).angular();
    }
}

impl TurretSettings {
    /// The nearest aim within the limits. Limits given the wrong way round count as swapped.
    pub fn limit(&self, aim: Aim) -> Aim {
        let between = |angle: f32, a: f32, b: f32| angle.clamp(a.min(b), a.max(b));
        let mut yaw = between(aim.yaw, self.min_yaw, self.max_yaw);
        if yaw != aim.yaw {
            let gap = |end: f32| wrap(end - aim.yaw).abs();
            yaw = if gap(self.min_yaw) < gap(self.max_yaw) {
                self.min_yaw
            } else {
                self.max_yaw
            };
        }
        Aim {
            yaw,
            pitch: between(aim.pitch, self.min_pitch, self.max_pitch),
        }
    }

    /// The nearest that the limits let `bore` point along `line`, in the turret's axes at rest.
    pub fn nearest(&self, bore: Vec3, line: Vec3) -> Vec3 {
        self.limit(Aim::laying(bore, line)).rotation() * bore
    }

    /// Whether a barrel is close enough to a direction to fire.
    pub fn is_lined_up(&self, barrel: Vec3, direction: Vec3) -> bool {
        barrel
            .cross(direction)
            .length()
            .atan2(barrel.dot(direction))
            <= self.aim_tolerance
    }

    pub(super) fn turns_full_circle(&self) -> bool {
        (self.max_yaw - self.min_yaw).abs() >= TAU - 1e-3
    }
}

record! {
    /// What changes in a turret during play.
    #[derive(Copy)]
    pub struct TurretState {
        /// The seconds until it looks for a target again.
        search_in: f32 = 0.0, STATE.named("search_wait").sent(false);
    }
    includes {
        aim: Aim,
    }
}

impl TurretState {
    /// Turns toward `wanted` for a step: the short way round, unless that crosses a limit.
    pub fn turn(&mut self, settings: &TurretSettings, wanted: Aim, dt: f32) {
        let (aim, wanted) = (settings.limit(self.aim), settings.limit(wanted));
        let reach = settings.turn_rate * dt;
        let approach = |from: f32, to: f32, gap: f32| match gap.abs() <= reach {
            true => to,
            false => wrap(from + reach.copysign(gap)),
        };
        let yaw_gap = match settings.turns_full_circle() {
            true => wrap(wanted.yaw - aim.yaw),
            false => wanted.yaw - aim.yaw,
        };
        self.aim = Aim {
            yaw: approach(aim.yaw, wanted.yaw, yaw_gap),
            pitch: approach(aim.pitch, wanted.pitch, wanted.pitch - aim.pitch),
        };
    }

    /// Whether it has yet to look for a target, or has been told to look afresh.
    pub fn is_fresh(&self) -> bool {
        self.search_in == 0.0
    }

    /// Counts a step, and returns whether it is time to look for a target. After a fresh look it
    /// waits only a share of the interval, its `phase`, so that turrets take turns.
    pub fn is_search_due(&mut self, dt: f32, phase: impl FnOnce() -> f32) -> bool {
        let fresh = self.is_fresh();
        self.search_in = self.search_in.min(SEARCH_INTERVAL) - dt;
        let due = self.search_in <= 0.0;
        if due {
            self.search_in = SEARCH_INTERVAL * if fresh { phase() } else { 1.0 };
        }
        due
    }
}

pub(super) fn wrap(angle: f32) -> f32 {
    if angle.abs() > PI {
        angle - TAU.copysign(angle)
    } else {
        angle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn yaw_after(settings: &TurretSettings, from: f32, to: f32, dt: f32) -> f32 {
        let aim = |yaw| Aim { yaw, pitch: 0.0 };
        let mut state = TurretState {
            aim: aim(from),
            search_in: 0.0,
        };
        state.turn(settings, aim(to), dt);
        state.aim.yaw
    }

    fn arc(min_yaw: f32, max_yaw: f32) -> TurretSettings {
        TurretSettings {
            min_yaw,
            max_yaw,
            turn_rate: 1.0,
            ..TurretSettings::default()
        }
    }

    #[test]
    fn an_aim_points_along_its_direction() {
        let direction = Vec3::new(-2.0, 3.0, 6.0) / 7.0;
        assert!((Aim::toward(direction).rotation() * Vec3::NEG_Z).abs_diff_eq(direction, 1e-5));
        assert_eq!(Aim::toward(Vec3::NEG_X).yaw, FRAC_PI_2);
    }

    #[test]
    fn a_canted_bore_is_laid_along_its_line() {
        let line = Vec3::new(-2.0, 3.0, 6.0) / 7.0;
        for bore in [
            Vec3::NEG_Z,
            Vec3::new(0.1, -0.2, -1.0),
            Vec3::new(1.0, 0.3, 2.0),
        ] {
            let bore = bore.normalize();
            assert!((Aim::laying(bore, line * 9.0).rotation() * bore).abs_diff_eq(line, 1e-5));
        }
    }

    #[test]
    fn a_free_turret_takes_the_short_way_and_a_limited_one_the_long_way() {
        assert!((yaw_after(&arc(-PI, PI), 3.0, -3.0, 0.2) - (3.2 - TAU)).abs() < 1e-5);
        assert!((yaw_after(&arc(-3.1, 3.1), 3.0, -3.0, 0.2) - 2.8).abs() < 1e-5);
    }

    #[test]
    fn it_stops_at_the_nearer_limit_whichever_way_they_are_given() {
        for settings in [arc(0.5, 3.0), arc(3.0, 0.5)] {
            assert_eq!(yaw_after(&settings, 1.0, -3.0, 9.0), 3.0);
            assert_eq!(yaw_after(&settings, 1.0, -0.2, 9.0), 0.5);
            let reaches = |line| settings.is_lined_up(settings.nearest(Vec3::NEG_Z, line), line);
            assert!(reaches(Vec3::NEG_X) && !reaches(Vec3::X));
        }
    }

    #[test]
    fn a_limited_turret_turns_toward_its_target_on_both_axes() {
        let mut state = TurretState {
            aim: Aim {
                yaw: 1.0,
                pitch: 1.0,
            },
            search_in: 0.0,
        };
        state.turn(
            &arc(-2.0, 2.0),
            Aim {
                yaw: 0.5,
                pitch: 0.5,
            },
            0.25,
        );
        assert_eq!((state.aim.yaw, state.aim.pitch), (0.75, 0.75));
    }

    #[test]
    fn it_searches_at_once_and_then_four_times_a_second() {
        let mut state = TurretState::default();
        let due: Vec<_> = (0..16)
            .filter(|_| state.is_search_due(0.0625, || 0.5))
            .collect();
        assert_eq!(due, [0, 2, 6, 10, 14]);
    }

    #[test]
    fn angles_are_brought_into_range() {
        let (mut aim, mut settings) = (
            Aim {
                yaw: 9.0,
                pitch: -9.0,
            },
            arc(-9.0, 9.0),
        );
        aim.clamp_fields();
        settings.clamp_fields();
        assert_eq!((aim.yaw, aim.pitch), (PI, -FRAC_PI_2));
        assert_eq!(settings, arc(-PI, PI));
    }
}
