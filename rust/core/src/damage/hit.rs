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
