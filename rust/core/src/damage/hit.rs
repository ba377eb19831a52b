//! How a hit that has passed the shield spreads through the parts.

use crate::property::*;
use crate::ship::{Id, Ship};

record! {
    /// How a part divides the damage that reaches it.
    #[derive(Copy)]
    pub struct Armour {
        /// The share of a hit that this part loses. The rest goes to [signal damage_forwarded].
        absorption: f64 = 0.5,
            SETTING.named("damage_absorption").group("Health").share().templated();
        /// The share of a hit that is first split among the living parts attached to this one.
        sharing: f64 = 0.0, SETTING.named("damage_sharing").group("Health").share().templated();
        /// Also forwards what the part absorbs beyond its health. Otherwise that is discarded.
        forward_overkill: bool = false, SETTING.group("Health").templated();
    }
}

/// What a hit did to one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    /// The part or hull.
    pub target: Id,
    /// The health that it lost.
    pub lost: f64,
    /// What it passes to the hull.
    pub forwarded: f64,
}

impl Ship {
    /// Deals `amount` to `target` and the parts that it shares with, parents first.
    pub(super) fn spread(&mut self, target: Id, amount: f64) -> Vec<Wound> {
        let mut wounds = Vec::new();
        let mut pending = vec![(target, amount)];
        while let Some((target, mut amount)) = pending.pop() {
            let armour = self.armour(target);
            let shared = amount * armour.sharing;
            if shared > 0.0 {
                let mut children = self.attached(target).parts;
                children.retain(|&child| !self.is_down(child));
                if !children.is_empty() {
                    let each = shared / children.len() as f64;
                    pending.extend(children.into_iter().rev().map(|child| (child, each)));
                    amount -= shared;
                }
            }
            let absorbed = amount * armour.absorption;
            let lost = self.health_mut(target).map_or(0.0, |it| it.lose(absorbed));
            let kept = match armour.forward_overkill {
                true => lost.min(absorbed),
                false => absorbed,
            };
            let forwarded = amount - kept;
            wounds.push(Wound {
                target,
                lost,
                forwarded,
            });
        }
        wounds
    }
}

/// The share of a blast that is felt at `distance`: all of it at the centre and none at `radius`.
pub fn blast_share(distance: f64, radius: f64) -> f64 {
    if distance < radius {
        1.0 - distance / radius
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::devices::hull::Hull;
    use crate::devices::part::Part;

    #[test]
    fn a_part_keeps_its_share_of_a_hit_and_a_hull_keeps_all() {
        let mut ship = Ship::default();
        let hull = ship.fit(None, Hull::default());
        let part = ship.fit(None, Part::default());
        for (target, expected) in [(part, (20.0, 20.0)), (hull, (40.0, 0.0))] {
            let wounds = ship.spread(target, 40.0);
            assert_eq!((wounds[0].lost, wounds[0].forwarded), expected);
        }
    }

    #[test]
    fn a_blast_fades_evenly_to_its_radius() {
        let shares = [0.0, 2.0, 8.0, 9.0].map(|distance| blast_share(distance, 8.0));
        assert_eq!(shares, [1.0, 0.75, 0.0, 0.0]);
        assert_eq!(blast_share(0.0, 0.0), 0.0);
    }
}
