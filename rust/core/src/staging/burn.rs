//! Engines at full throttle in a vacuum, on paper.
//!
//! While the same engines burn, a thrust `F` that takes `q` kg/s gives `F/q·ln(m₀/m₁)`.

use glam::DVec3;

/// Thrust that is stated in weights falls with the mass. It is taken as steady while the ship
/// loses this share of that.
const STRIDE: f64 = 0.01;

/// Enough strides for any ratio of masses that a ship can have.
const MOST_STRIDES: usize = 5000;

/// An engine that can burn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burner {
    /// The way that it pushes, in the body's space.
    pub axis: DVec3,
    /// The thrust that does not depend on the ship's mass, in N.
    pub force: f64,
    /// The thrust that does, in m/s².
    pub acceleration: f64,
    /// The exhaust's speed in m/s, or 0 for fuel that weighs nothing.
    pub exhaust: f64,
    /// Its place in [`Burn::supplies`].
    pub supply: usize,
    /// The stage that lights it, or 0 if it is lit.
    pub lit_by: i64,
    /// The stage that drops it.
    pub dropped_by: i64,
}

impl Burner {
    fn thrust(&self, mass: f64) -> f64 {
        self.force + self.acceleration * mass
    }

    /// What it takes from its supply in a second.
    fn draw(&self, mass: f64) -> f64 {
        match self.exhaust > 0.0 {
            true => self.thrust(mass) / self.exhaust,
            false => 1.0,
        }
    }
}

/// What engines run on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Supply {
    /// In kg, or for fuel that weighs nothing in seconds of burning.
    pub left: f64,
    /// Whether it has mass.
    pub weighs: bool,
    /// The stage that drops it.
    pub dropped_by: i64,
}

/// A ship part of the way through its stages.
#[derive(Debug, Default)]
pub(super) struct Burn {
    /// The last stage that it has fired.
    pub stage: i64,
    pub burners: Vec<Burner>,
    pub supplies: Vec<Supply>,
    /// All that is not burnt, in kg, each with the stage that drops it.
    pub loads: Vec<(f64, i64)>,
}

impl Burn {
    pub fn mass(&self) -> f64 {
        let propellant = self.supplies.iter().filter(|it| it.weighs);
        let all = (propellant.map(|it| (it.left, it.dropped_by))).chain(self.loads.iter().copied());
        let aboard = all.filter(|it| it.1 > self.stage);
        aboard.fold(0.0, |sum, it| sum + it.0)
    }

    pub fn burning(&self) -> impl Iterator<Item = &Burner> {
        self.burners.iter().filter(|it| {
            (it.lit_by..it.dropped_by).contains(&self.stage) && self.supplies[it.supply].left > 0.0
        })
    }

    /// In N, for a ship of `mass` kg.
    pub fn thrust(&self, mass: f64) -> f64 {
        let each = self.burning().map(|it| it.axis * it.thrust(mass));
        each.sum::<DVec3>().length()
    }

    /// Burns for as long as an engine that passes `matters` does. It returns the Δv in m/s and the
    /// time in s, which are infinite if one never runs out.
    pub fn run(&mut self, matters: impl Fn(&Burner) -> bool) -> (f64, f64) {
        let (mut gain, mut time) = (0.0, 0.0);
        let mut draws = vec![0.0; self.supplies.len()];
        for _ in 0..MOST_STRIDES + self.supplies.len() {
            if !self.burning().any(&matters) {
                break;
            }
            let start = self.mass();
            let (guess, flow) = self.plan(start, start, &mut draws);
            if guess.is_infinite() {
                return (f64::INFINITY, f64::INFINITY);
            }
            let middle = (start - flow * guess / 2.0).max(start / 2.0);
            let ((span, flow), thrust) =
                (self.plan(start, middle, &mut draws), self.thrust(middle));
            for (supply, draw) in self.supplies.iter_mut().zip(&draws) {
                let left = supply.left - draw * span;
                // Twin boosters run dry together, whatever the rounding.
                let is_dry = left < 1e-9 * supply.left;
                supply.left = if is_dry { 0.0 } else { left };
            }
            gain += match flow > 0.0 {
                true => thrust / flow * (flow * span / self.mass()).ln_1p(),
                false => thrust / start * span,
            };
            time += span;
        }
        (gain, time)
    }

    /// For how long nothing changes from a mass of `start`, and the kg/s that are lost meanwhile,
    /// with the thrust that the engines have at `mass`. It fills in the `draws` on each supply.
    fn plan(&self, start: f64, mass: f64, draws: &mut [f64]) -> (f64, f64) {
        draws.fill(0.0);
        let (mut flow, mut fades) = (0.0, false);
        for burner in self.burning() {
            draws[burner.supply] += burner.draw(mass);
            flow += burner.draw(mass) * f64::from(burner.exhaust > 0.0);
            fades |= burner.acceleration > 0.0;
        }
        let drawn = self.supplies.iter().zip(&*draws).filter(|it| *it.1 > 0.0);
        let spans = drawn.map(|(supply, draw)| supply.left / draw);
        let stride = (fades && flow > 0.0).then(|| STRIDE * start / flow);
        (spans.chain(stride).fold(f64::INFINITY, f64::min), flow)
    }
}
