//! A turret's field of fire, drawn wide, to rule out many targets at once.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::aim::wrap;
use super::{Aim, Stance, TurretSettings};

/// All that a turret might hit, and somewhat more.
pub(super) struct Field {
    settings: TurretSettings,
    stance: Stance,
    /// From the pivot, in m.
    pub reach: f32,
    /// How far the muzzle is from the pivot, in m.
    barrel: f32,
    /// The most that a target's bearing can differ from the aim that hits it, in rad.
    margin: f32,
}

impl Field {
    /// Of a muzzle and its bore, for targets that move at up to `closing` times a shot's speed.
    pub fn new(
        settings: TurretSettings,
        stance: Stance,
        (muzzle, bore): (Vec3, Vec3),
        range: f32,
        closing: f32,
    ) -> Self {
        let barrel = muzzle.distance(stance.pivot.position);
        let lead = if closing < 1.0 { closing.asin() } else { PI };
        Self {
            settings,
            stance,
            reach: range * (1.0 + closing) + barrel,
            barrel,
            margin: lead + bore.angle_between(Vec3::NEG_Z) + settings.aim_tolerance,
        }
    }

    /// Whether the limits surely keep it from all within a ball.
    pub fn excludes(&self, center: Vec3, radius: f32) -> bool {
        let (limits, line) = (&self.settings, center - self.stance.pivot.position);
        let is_free =
            limits.turns_full_circle() && (limits.max_pitch - limits.min_pitch).abs() >= PI - 1e-3;
        let sine = (radius + self.barrel) / line.length();
        !is_free && sine < 1.0 && {
            let wanted = Aim::toward(self.stance.rest.transpose() * line);
            let held = limits.limit(wanted);
            let yaw_gap = wrap(held.yaw - wanted.yaw).abs().min(FRAC_PI_2);
            let sideways = (wanted.pitch.cos() * yaw_gap.sin()).asin();
            sideways.max((held.pitch - wanted.pitch).abs()) > sine.asin() + self.margin
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;
    use crate::devices::turret::Motion;

    #[test]
    fn it_rules_out_much_but_nothing_within_the_limits() {
        let settings = TurretSettings {
            min_yaw: -0.4,
            max_yaw: 0.9,
            min_pitch: 0.1,
            max_pitch: 1.5,
            ..TurretSettings::default()
        };
        let stance = Stance {
            pivot: Motion::default(),
            rest: Mat3::from_rotation_z(0.7),
        };
        let field = Field::new(settings, stance, (Vec3::ZERO, Vec3::NEG_Z), 400.0, 0.0);
        let mut dice = fastrand::Rng::with_seed(1);
        let mut direction = || (Vec3::from([(); 3].map(|()| dice.f32())) - 0.5).normalize();
        let mut excluded = 0;
        for _ in 0..5000 {
            let center = direction() * 100.0;
            if field.excludes(center, 30.0) {
                let aim = Aim::toward(stance.rest.transpose() * (center + direction() * 30.0));
                assert_ne!(settings.limit(aim), aim);
                excluded += 1;
            }
        }
        assert!(excluded > 3000);
    }
}
