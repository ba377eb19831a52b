//! Which way a weapon points on its turret.

use glam::Vec3;

/// Directions this close count as the same. It absorbs rounding as the turret turns.
const SAME: f32 = 2e-4;

/// Spread about a direction within 15° of the turret's own is taken to be about that. A cosine.
const STRAIGHT: f32 = 0.966;

/// A weapon's direction in its turret's axes. One that lasts is how the weapon is mounted, which the
/// turret allows for. One that changes with each shot or step is a script's spread, which it leaves be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bore {
    present: Option<Vec3>,
    /// The last direction that lasted, or else the first.
    mounted: Option<Vec3>,
    /// It has fired since it was last observed.
    fired: bool,
    /// Its last turn followed a shot, so it has to outlast another.
    kicked: bool,
}

impl Bore {
    /// Takes in the direction that the weapon has now.
    pub(crate) fn observe(&mut self, direction: Vec3) {
        let fired = std::mem::take(&mut self.fired);
        let former = self.present.replace(direction);
        if former.is_some_and(|it| !it.abs_diff_eq(direction, SAME)) {
            self.kicked = fired;
        } else if fired || !self.kicked {
            self.mounted = Some(direction);
        }
    }

    /// Follows a shot.
    pub(super) fn note_shot(&mut self) {
        self.fired = true;
    }

    /// The direction that the turret aims by.
    pub(crate) fn direction(&self) -> Vec3 {
        match self.present.zip(self.mounted) {
            Some((present, mounted)) if present.abs_diff_eq(mounted, SAME) => present,
            Some((_, mounted)) if -mounted.z < STRAIGHT => mounted,
            _ => Vec3::NEG_Z,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canted(x: f32) -> Vec3 {
        Vec3::new(x, 0.0, -1.0).normalize()
    }

    #[test]
    fn a_turn_after_a_shot_is_spread_until_it_has_outlasted_another() {
        for (mount, middle) in [(0.05, 0.0), (1.0, 1.0)] {
            let (mut bore, turned) = (Bore::default(), canted(mount + 0.1));
            bore.observe(canted(mount));
            assert_eq!(bore.direction(), canted(mount));
            bore.note_shot();
            bore.observe(turned);
            bore.observe(turned);
            assert_eq!(bore.direction(), canted(middle));
            bore.note_shot();
            bore.observe(turned);
            assert_eq!(bore.direction(), turned);
        }
    }

    #[test]
    fn any_other_turn_counts_once_it_has_stopped() {
        let mut bore = Bore::default();
        for (x, aimed_by) in [(0.0, 0.0), (0.1, 0.0), (0.2, 0.0), (0.2, 0.2)] {
            bore.observe(canted(x));
            assert_eq!(bore.direction(), canted(aimed_by));
        }
    }
}
