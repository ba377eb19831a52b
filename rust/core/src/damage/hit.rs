//! How a hit that has passed the shield spreads through the parts.

/// How a part divides the damage that reaches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Armour {
    /// The share that goes on to the living parts attached to it.
    pub sharing: f64,
    /// The share of the rest that it loses. The remainder is forwarded.
    pub absorption: f64,
    /// Also forwards what it absorbs beyond its health.
    pub forward_overkill: bool,
}

impl Default for Armour {
    fn default() -> Self {
        Self {
            sharing: 0.0,
            absorption: 0.5,
            forward_overkill: false,
        }
    }
}

impl Armour {
    /// A hull has nowhere to forward damage to.
    pub fn hull() -> Self {
        Self {
            absorption: 1.0,
            ..Self::default()
        }
    }

    /// Brings the shares into range.
    pub fn clamp(&mut self) {
        self.sharing = self.sharing.clamp(0.0, 1.0);
        self.absorption = self.absorption.clamp(0.0, 1.0);
    }
}

/// A handle on a part or a hull.
pub trait Target: Sized {
    /// How it divides damage.
    fn armour(&self) -> Armour;

    /// The living parts that are attached directly to it.
    fn living_children(&self) -> Vec<Self>;

    /// Loses up to `amount` of health, and returns how much that was.
    fn lose(&self, amount: f64) -> f64;
}

/// What a hit did to one target.
#[derive(Debug)]
pub struct Wound<T> {
    /// The part or hull.
    pub target: T,
    /// The health that it lost.
    pub lost: f64,
    /// What it passes to the hull.
    pub forwarded: f64,
}

/// Deals `amount` to `target` and the parts that it shares with, parents first.
pub fn spread<T: Target>(target: T, amount: f64) -> Vec<Wound<T>> {
    let mut wounds = Vec::new();
    let mut pending = vec![(target, amount)];
    while let Some((target, mut amount)) = pending.pop() {
        let armour = target.armour();
        let shared = amount * armour.sharing;
        if shared > 0.0 {
            let children = target.living_children();
            if !children.is_empty() {
                let each = shared / children.len() as f64;
                pending.extend(children.into_iter().rev().map(|child| (child, each)));
                amount -= shared;
            }
        }
        let absorbed = amount * armour.absorption;
        let lost = target.lose(absorbed);
        let kept = if armour.forward_overkill {
            lost.min(absorbed)
        } else {
            absorbed
        };
        wounds.push(Wound {
            target,
            lost,
            forwarded: amount - kept,
        });
    }
    wounds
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

    /// Never runs out of health.
    struct Wall(Armour);

    impl Target for Wall {
        fn armour(&self) -> Armour {
            self.0
        }

        fn living_children(&self) -> Vec<Self> {
            Vec::new()
        }

        fn lose(&self, amount: f64) -> f64 {
            amount
        }
    }

    #[test]
    fn a_part_keeps_its_share_of_a_hit_and_a_hull_keeps_all() {
        for (armour, expected) in [
            (Armour::default(), (20.0, 20.0)),
            (Armour::hull(), (40.0, 0.0)),
        ] {
            let wounds = spread(Wall(armour), 40.0);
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
