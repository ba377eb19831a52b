//! Following a target at a given pace, the same at any tick rate.

/// The gain, in 1/s, that closes a gap as `e^(−rate·t)` when held for a step of `dt`.
///
/// It never exceeds `1/dt`, so no rate overshoots.
pub fn decay_gain(rate: f32, dt: f32) -> f32 {
    -(-rate * dt).exp_m1() / dt
}

/// The gain of an outer loop, held to what a step of `dt` can follow without ringing.
pub fn stable_gain(gain: f32, dt: f32) -> f32 {
    gain.min(0.5 / dt)
}

/// Moves a control toward `target` by `rate` per second. A rate of 0 follows at once.
pub fn ease(value: f32, target: f32, rate: f32, dt: f32) -> f32 {
    let (gap, reach) = (target - value, rate * dt);
    if rate == 0.0 || gap.abs() <= reach {
        target
    } else {
        value + reach.copysign(gap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_halves_in_its_half_life_and_never_overshoots() {
        assert!((decay_gain(std::f32::consts::LN_2 / 0.25, 0.25) * 0.25 - 0.5).abs() < 1e-6);
        assert_eq!(decay_gain(1e6, 0.25), 4.0);
        assert_eq!((stable_gain(1.0, 0.25), stable_gain(1e3, 0.25)), (1.0, 2.0));
    }

    #[test]
    fn easing_moves_at_its_rate_and_stops_on_the_target() {
        assert_eq!(ease(0.0, -1.0, 2.0, 0.25), -0.5);
        assert_eq!(ease(0.75, 1.0, 2.0, 0.25), 1.0);
        assert_eq!(ease(-1.0, 1.0, 0.0, 0.25), 1.0);
    }
}
