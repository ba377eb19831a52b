//! Bounded least squares in six dimensions.
//!
//! With unit directions `cⱼ`, it finds the amounts `xⱼ` within their bounds that minimise
//!
//! `|Σ xⱼ·cⱼ|² / 2ε + Σ (costⱼ·xⱼ + xⱼ² / 2·gainⱼ)`.
//!
//! The minimum is unique, so a warm start changes the work but not the answer. It is sought among
//! the six prices `y = −Σ xⱼ·cⱼ / ε`, since they fix every amount, however many there are:
//! `xⱼ = clamp(gainⱼ·(cⱼ·y − costⱼ))`. The imbalance `ε·y + Σ xⱼ·cⱼ` is piecewise linear in `y`, so
//! Newton's method lands exactly on its zero once it knows which amounts are at their bounds.

use std::array::from_fn;

use la_stack::{Matrix, Vector};

/// Three linear components, then three angular ones.
pub type Six = [f64; 6];

/// `ε`: the imbalance that is put up with for each unit of price.
pub const SLACK: f64 = 1e-9;

/// A cold start takes about ten steps and a warm one takes one or two.
pub const MOST_STEPS: usize = 100;

/// A smaller imbalance is rounding.
const BALANCED: f64 = 1e-11;

pub fn dot(a: &Six, b: &Six) -> f64 {
    (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5])
}

fn add_scaled(sum: &mut Six, vector: &Six, factor: f64) {
    *sum = from_fn(|i| sum[i] + vector[i] * factor);
}

/// One unknown of the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Column {
    pub direction: Six,
    pub cost: f64,
    pub gain: f64,
    pub low: f64,
    pub high: f64,
    /// The amount before its bounds are applied.
    pub unbounded: f64,
}

impl Column {
    pub fn amount(&self) -> f64 {
        self.unbounded.max(self.low).min(self.high)
    }

    fn is_free(&self) -> bool {
        self.low < self.unbounded && self.unbounded < self.high
    }
}

/// A point along a step where an amount meets or leaves a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Kink {
    share: f64,
    added_slope: f64,
}

/// A problem, and the room to solve it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solver {
    pub columns: Vec<Column>,
    kinks: Vec<Kink>,
}

impl Solver {
    /// Makes room for `count` more columns, so that adding them and solving allocate nothing.
    pub fn reserve(&mut self, count: usize) {
        self.columns.reserve(count);
        self.kinks.clear();
        self.kinks.reserve(2 * (self.columns.len() + count));
    }

    /// Sets every column's amount, starting from `prices`. It returns the steps that it took.
    pub fn solve(&mut self, prices: &mut Six) -> usize {
        for steps in 0..MOST_STEPS {
            let (imbalance, stiffness) = self.evaluate(prices);
            if dot(&imbalance, &imbalance) < BALANCED * BALANCED {
                return steps;
            }
            let Ok(step) = Matrix::from_rows(stiffness)
                .ldlt(0.0)
                .and_then(|factors| factors.solve_vec(Vector::new(imbalance.map(|value| -value))))
                .map(Vector::into_array)
            else {
                break;
            };
            let slope = self.advance(&step);
            if self.kinks.is_empty() {
                add_scaled(prices, &step, 1.0);
                return steps + 1;
            }
            let share = self.best_share(dot(&imbalance, &step), slope, SLACK * dot(&step, &step));
            add_scaled(prices, &step, share);
        }
        // Unbalanced thrust would be worse than none.
        *prices = Six::default();
        for column in &mut self.columns {
            column.unbounded = 0.0;
        }
        MOST_STEPS
    }

    /// The imbalance at `prices`, and its derivative.
    fn evaluate(&mut self, prices: &Six) -> (Six, [Six; 6]) {
        let mut imbalance = prices.map(|price| price * SLACK);
        let mut stiffness: [Six; 6] = from_fn(|i| from_fn(|j| if i == j { SLACK } else { 0.0 }));
        for column in &mut self.columns {
            column.unbounded = column.gain * (dot(&column.direction, prices) - column.cost);
            add_scaled(&mut imbalance, &column.direction, column.amount());
            if column.is_free() {
                for (row, component) in stiffness.iter_mut().zip(column.direction) {
                    add_scaled(row, &column.direction, column.gain * component);
                }
            }
        }
        (imbalance, stiffness)
    }

    /// Moves the amounts by a whole step and lists the kinks passed. It returns the slope, at the
    /// start, of the imbalance along the step.
    fn advance(&mut self, step: &Six) -> f64 {
        self.kinks.clear();
        let mut slope = SLACK * dot(step, step);
        for column in &mut self.columns {
            let along = dot(&column.direction, step);
            let change = column.gain * along;
            if column.is_free() {
                slope += change * along;
            }
            let (from, to) = (column.unbounded, column.unbounded + change);
            column.unbounded = to;
            let mut pass = |bound: f64, frees: bool| {
                self.kinks.push(Kink {
                    share: (bound - from) / change,
                    added_slope: change * if frees { along } else { -along },
                });
            };
            if (from > column.low) != (to > column.low) {
                pass(column.low, change > 0.0);
            }
            if (from < column.high) != (to < column.high) {
                pass(column.high, change < 0.0);
            }
        }
        slope
    }

    /// The share of the step at which the imbalance along it, now negative, reaches zero.
    fn best_share(&mut self, mut imbalance: f64, mut slope: f64, least_slope: f64) -> f64 {
        self.kinks
            .sort_unstable_by(|a, b| a.share.total_cmp(&b.share));
        let mut share = 0.0;
        for kink in &self.kinks {
            let there = imbalance + slope.max(least_slope) * (kink.share - share);
            if there >= 0.0 {
                break;
            }
            (share, imbalance) = (kink.share, there);
            slope += kink.added_slope;
        }
        // The kinks beyond a whole step are unknown.
        (share - imbalance / slope.max(least_slope)).min(1.0)
    }
}
