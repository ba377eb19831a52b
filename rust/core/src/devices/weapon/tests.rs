//! Ammunition, heat and bursts against closed forms.

use super::{SupplySettings, WeaponState};

const TICK_RATES: [u32; 4] = [7, 30, 60, 240];

/// When `state` fires in that many seconds, and what it is left as.
fn run(
    mut state: WeaponState,
    limits: SupplySettings,
    rate: f32,
    (hz, seconds): (u32, u32),
) -> (Vec<f64>, WeaponState) {
    let (mut times, dt) = (Vec::new(), 1.0 / hz as f32);
    for step in 0..hz * seconds {
        let start = f64::from(step) / f64::from(hz);
        state.advance(&limits, rate, dt, |delay, _| {
            times.push(start + f64::from(delay))
        });
        assert!((0.0..=1.0).contains(&state.supply.heat) && state.supply.ammo(&limits) >= 0);
    }
    (times, state)
}

fn held() -> WeaponState {
    WeaponState {
        firing: true,
        ..WeaponState::default()
    }
}

/// Checks for volleys of `count` shots at `rate`, each `period` after the last, to the end of 9 s.
fn assert_volleys(times: &[f64], count: u32, rate: f32, period: f64) {
    let volleys = (0..).map(|it| f64::from(it) * period);
    let volley = |start| (0..count).map(move |it| start + f64::from(it) / f64::from(rate));
    let expected: Vec<_> = volleys
        .flat_map(volley)
        .take_while(|&it| it < 9.0)
        .collect();
    assert_eq!(times.len(), expected.len(), "at {rate}/s");
    for (time, expected) in times.iter().zip(expected) {
        assert!((time - expected).abs() < 1e-4, "{time} for {expected}");
    }
}

#[test]
fn a_magazine_gives_its_rounds_and_no_more_at_any_rate() {
    for hz in TICK_RATES {
        for rate in [5.0, 47.0, 1000.0] {
            let mut limits = SupplySettings {
                max_ammo: 13,
                ..SupplySettings::default()
            };
            let (times, state) = run(held(), limits, rate, (hz, 9));
            assert_eq!((times.len(), state.supply.ammo(&limits)), (13, 0));
            limits.reload_time = 0.7717;
            let (times, _) = run(held(), limits, rate, (hz, 9));
            assert_volleys(&times, 13, rate, 12.0 / f64::from(rate) + 0.7717);
        }
    }
}

#[test]
fn a_gun_overheats_on_the_last_shot_that_fits_and_waits_until_it_is_cold() {
    for hz in TICK_RATES {
        for rate in [11.0, 47.0, 1000.0_f32] {
            let limits = SupplySettings {
                heat_per_shot: 0.13,
                cooling_rate: 0.71,
                ..SupplySettings::default()
            };
            let heat = |count: u32| {
                0.13 * f64::from(count) - 0.71 * f64::from(count - 1) / f64::from(rate)
            };
            let count = (1..).find(|&it| heat(it) + 0.13 > 1.0).unwrap();
            // All the heat of a volley has gone by the next.
            let (times, _) = run(held(), limits, rate, (hz, 9));
            assert_volleys(&times, count, rate, 0.13 * f64::from(count) / 0.71);
        }
    }
}

#[test]
fn ten_tenths_of_heat_fit() {
    let limits = SupplySettings {
        heat_per_shot: 0.1,
        cooling_rate: 0.0,
        ..SupplySettings::default()
    };
    let (times, state) = run(held(), limits, 100.0, (60, 1));
    assert!(times.len() == 10 && state.supply.is_overheated(&limits));
}

#[test]
fn a_reload_on_demand_takes_its_time_and_gives_nothing_without_one() {
    for (reload_time, first, ammo) in [(0.5, 0.5, 9), (0.0, 0.0, 2)] {
        let limits = SupplySettings {
            max_ammo: 10,
            reload_time,
            ..SupplySettings::default()
        };
        let mut state = held();
        state.supply.set_ammo(3);
        state.supply.reload_asked = true;
        let (times, state) = run(state, limits, 0.5, (60, 1));
        assert!((times[0] - first).abs() < 1e-6);
        assert_eq!(state.supply.ammo(&limits), ammo);
    }
}

#[test]
fn calls_in_one_frame_are_a_burst_that_ends_with_the_magazine() {
    for (calls, max_ammo, shots) in [(1, 0, 1), (2, 0, 2), (8, 0, 8), (8, 3, 3)] {
        let limits = SupplySettings {
            max_ammo,
            reload_time: 0.1,
            ..SupplySettings::default()
        };
        let mut state = WeaponState::default();
        (1..=calls).for_each(|count| state.pull(count));
        let (times, state) = run(state, limits, 5.0, (60, 9));
        assert!(times.len() == shots && state.is_idle(&limits));
    }
}
