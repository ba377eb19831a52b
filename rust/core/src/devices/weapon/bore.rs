//! Which way a weapon points on its turret.

use glam::Vec3;

/// Directions this close count as the same. It absorbs rounding as the turret turns.
const SAME: f32 = 2e-4;

/// A weapon's direction in its turret's axes. One that lasts from shot to shot is how the weapon is
/// mounted, which the turret allows for. One that changes is a script's spread, which it leaves be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bore {
    present: Option<Vec3>,
    /// At the last shot, or else when it was first seen.
    former: Option<Vec3>,
}

impl Bore {
    /// Takes in the direction that the weapon has now.
    pub(crate) fn observe(&mut self, direction: Vec3) {
        self.present = Some(direction);
        self.former.get_or_insert(direction);
    }

    /// Follows a shot.
    pub(super) fn note_shot(&mut self) {
        self.former = self.present;
    }

    /// The direction that the turret aims by.
    pub(crate) fn direction(&self) -> Vec3 {
        match self.present.zip(self.former) {
            Some((present, former)) if present.abs_diff_eq(former, SAME) => present,
            _ => Vec3::NEG_Z,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_spread_until_it_has_outlasted_a_shot() {
        let mut bore = Bore::default();
        bore.observe(Vec3::X);
        assert_eq!(bore.direction(), Vec3::X);
        bore.note_shot();
        bore.observe(Vec3::Y);
        bore.observe(Vec3::Y);
        assert_eq!(bore.direction(), Vec3::NEG_Z);
        bore.note_shot();
        bore.observe(Vec3::Y);
        assert_eq!(bore.direction(), Vec3::Y);
    }
}
