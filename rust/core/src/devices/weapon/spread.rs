//! Where in its cone a shot goes.
//!
//! A cap of half-angle θ has the area 2π(1 − cos θ), so an even draw of 1 − cos θ is even over it.

use std::f32::consts::TAU;

use glam::Vec3;

/// Which shot it is. Nothing else goes into its direction, so every peer draws the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub seed: i64,
    /// The weapon's place among its ship's.
    pub weapon: usize,
    /// How many times that has fired before.
    pub firing: u32,
    /// Among the shots of one firing.
    pub pellet: u32,
}

impl Draw {
    /// A unit vector within `spread` rad of −Z.
    pub fn direction(self, spread: f32) -> Vec3 {
        let stir = |value: u64| fastrand::Rng::with_seed(value).u64(..);
        let place = u64::from(self.firing) << 32 | u64::from(self.pellet);
        let weapon = stir(stir(self.seed as u64) ^ self.weapon as u64);
        let mut random = fastrand::Rng::with_seed(stir(weapon ^ place));
        let depth = random.f32() * 2.0 * (spread / 2.0).sin().powi(2);
        let (sine, cosine) = (random.f32() * TAU).sin_cos();
        let aside = (depth * (2.0 - depth)).max(0.0).sqrt();
        Vec3::new(aside * cosine, aside * sine, depth - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(seed: i64, weapon: usize, number: u32) -> Draw {
        Draw {
            seed,
            weapon,
            firing: number / 8,
            pellet: number % 8,
        }
    }

    #[test]
    fn rings_and_sectors_of_equal_area_get_equal_shares() {
        for spread in [1e-3, 0.1, 1.0, 3.0_f32] {
            let mut cells = [0.0_f32; 64];
            for number in 0..64_000 {
                let way = draw(7, 0, number).direction(spread);
                assert!(way.is_normalized());
                let angle = way.truncate().length().atan2(-way.z);
                let area = ((angle / 2.0).sin() / (spread / 2.0).sin()).powi(2);
                assert!(area < 1.001);
                let sector = (way.y.atan2(way.x) / TAU + 0.5) * 8.0;
                cells[((area * 8.0) as usize).min(7) * 8 + sector as usize % 8] += 1.0;
            }
            // With 63 degrees of freedom, χ² passes 104 once in a thousand.
            let chi: f32 = cells.iter().map(|it| (it - 1e3).powi(2) / 1e3).sum();
            assert!(chi < 104.0, "{chi} at {spread}");
        }
    }

    #[test]
    fn a_seed_repeats_and_twin_guns_differ() {
        let way = |seed, weapon| draw(seed, weapon, 3).direction(0.1);
        assert_eq!(way(1, 0), way(1, 0));
        assert!(way(1, 0) != way(2, 0) && way(1, 0) != way(1, 1) && way(0, 1) != way(1, 0));
    }
}
