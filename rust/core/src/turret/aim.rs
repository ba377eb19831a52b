//! A turret's two angles and their limits.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::preset::Settings;

/// The seconds between two searches for a target.
const SEARCH_INTERVAL: f32 = 0.25;

/// Where a barrel points, from its rest along −Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    /// About +Y, so to the left, in rad.
    pub yaw: f32,
    /// Upward, in rad.
    pub pitch: f32,
}

impl Aim {
    /// The aim along a direction in the turret's axes at rest.
    pub fn toward(direction: Vec3) -> Self {
        Self {
            yaw: (-direction.x).atan2(-direction.z),
            pitch: direction.y.atan2(direction.x.hypot(direction.z)),
        }
    }

    /// From the aimed axes to those at rest.
    pub fn rotation(self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw) * Mat3::from_rotation_x(self.pitch)
    }

    /// Brings both angles into the range that any turret has.
    pub fn clamp(&mut self) {
        self.yaw = self.yaw.clamp(-PI, PI);
        self.pitch = self.pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
    }
}

/// A turret's tuning. Angles are in rad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurretSettings {
    /// The furthest to the right.
    pub min_yaw: f32,
    /// The furthest to the left.
    pub max_yaw: f32,
    /// The lowest.
    pub min_pitch: f32,
    /// The highest.
    pub max_pitch: f32,
    /// Of each angle, in rad/s.
    pub turn_rate: f32,
    /// How far off the barrel may be and still fire.
    pub aim_tolerance: f32,
}

impl Default for TurretSettings {
    fn default() -> Self {
        Self {
            min_yaw: -PI,
            max_yaw: PI,
            min_pitch: -FRAC_PI_2,
            max_pitch: FRAC_PI_2,
            turn_rate: PI,
            aim_tolerance: 1_f32.to_radians(),
        }
    }
}

impl Settings for TurretSettings {
    fn clamp(&mut self) {
        for yaw in [&mut self.min_yaw, &mut self.max_yaw] {
            *yaw = yaw.clamp(-PI, PI);
        }
        for pitch in [&mut self.min_pitch, &mut self.max_pitch] {
            *pitch = pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        }
        self.turn_rate = self.turn_rate.clamp(0.0, 1e4);
        self.aim_tolerance = self.aim_tolerance.clamp(1e-3, PI);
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

    /// Whether the turret can fire along a direction in its axes at rest.
    pub fn reaches(&self, direction: Vec3) -> bool {
        let barrel = self.limit(Aim::toward(direction)).rotation() * Vec3::NEG_Z;
        self.is_lined_up(barrel, direction)
    }

    /// Whether a barrel is close enough to a direction to fire.
    pub fn is_lined_up(&self, barrel: Vec3, direction: Vec3) -> bool {
        barrel
            .cross(direction)
            .length()
            .atan2(barrel.dot(direction))
            <= self.aim_tolerance
    }

    fn turns_full_circle(&self) -> bool {
        (self.max_yaw - self.min_yaw).abs() >= TAU - 1e-3
    }
}

/// What changes in a turret during play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TurretState {
    /// Where it points.
    pub aim: Aim,
    /// The seconds until it looks for a target again.
    pub search_in: f32,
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

    /// Counts a step, and returns whether it is time to look for a target.
    pub fn is_search_due(&mut self, dt: f32) -> bool {
        self.search_in = self.search_in.min(SEARCH_INTERVAL) - dt;
        let due = self.search_in <= 0.0;
        if due {
            self.search_in = SEARCH_INTERVAL;
        }
        due
    }
}

fn wrap(angle: f32) -> f32 {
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
    fn a_free_turret_takes_the_short_way_and_a_limited_one_the_long_way() {
        assert!((yaw_after(&arc(-PI, PI), 3.0, -3.0, 0.2) - (3.2 - TAU)).abs() < 1e-5);
        assert!((yaw_after(&arc(-3.1, 3.1), 3.0, -3.0, 0.2) - 2.8).abs() < 1e-5);
    }

    #[test]
    fn it_stops_at_the_nearer_limit_whichever_way_they_are_given() {
        for settings in [arc(0.5, 3.0), arc(3.0, 0.5)] {
            assert_eq!(yaw_after(&settings, 1.0, -3.0, 9.0), 3.0);
            assert_eq!(yaw_after(&settings, 1.0, -0.2, 9.0), 0.5);
            assert!(settings.reaches(Vec3::NEG_X) && !settings.reaches(Vec3::X));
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
        let due: Vec<_> = (0..16).filter(|_| state.is_search_due(0.0625)).collect();
        assert_eq!(due, [0, 4, 8, 12]);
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
        aim.clamp();
        settings.clamp();
        assert_eq!((aim.yaw, aim.pitch), (PI, -FRAC_PI_2));
        assert_eq!(settings, arc(-PI, PI));
    }
}
