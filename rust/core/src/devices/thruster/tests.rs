use fastrand::Rng;
use glam::{Mat3, Vec3};

use super::solver::{MOST_STEPS, SLACK, Six, dot};
use super::*;
use crate::body::simulation::assert_near;
use crate::devices::force::PlacedForce;

const MASS: f32 = 1000.0;
const INERTIA: Vec3 = Vec3::new(4000.0, 5000.0, 2000.0);

fn thruster(force: Vec3, lever: Vec3) -> PlacedForce {
    let torque = Vec3::ZERO;
    PlacedForce {
        force,
        torque,
        lever,
    }
}

fn ship(thrusters: Vec<PlacedForce>) -> Propulsion {
    Propulsion::new(thrusters, MASS, Mat3::from_diagonal(INERTIA.recip()))
}

/// Engines of 5 m/s² each, behind the centre and this far to the side.
fn engines(offsets: &[f32], gyro_acceleration: f32) -> Propulsion {
    let engine = |&x| thruster(Vec3::NEG_Z * 5000.0, Vec3::new(x, 0.0, 3.0));
    Propulsion {
        gyro_acceleration,
        ..ship(offsets.iter().map(engine).collect())
    }
}

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

fn random_ship(rng: &mut Rng, count: usize) -> Propulsion {
    let mut one = |_| {
        let force = vector(rng).normalize() * (500.0 + 4500.0 * rng.f32());
        thruster(force, vector(rng) * 3.0)
    };
    ship((0..count).map(&mut one).collect())
}

/// Thrusters on a grid and along the axes, as people build them: full of ties and duplicates.
fn blocky_ship(rng: &mut Rng, count: usize) -> Propulsion {
    let mut one = |_| {
        let axis = HalfAxis::ALL[rng.usize(..6)].unit().linear;
        let strength = [200.0, 2000.0, 50000.0][rng.usize(..3)];
        thruster(axis * strength, (vector(rng) * 1.5).round() * 2.0)
    };
    ship((0..count).map(&mut one).collect())
}

fn random_command(rng: &mut Rng, size: f32) -> Acceleration {
    Acceleration {
        linear: vector(rng) * size,
        angular: vector(rng) * size,
    }
}

/// Newton's second law, apart from the allocator.
fn effect(ship: &Propulsion, throttles: impl Iterator<Item = f32>, gyro: Vec3) -> Acceleration {
    let mut sum = Acceleration::angular(gyro);
    for (thruster, throttle) in ship.thrusters.iter().zip(throttles) {
        assert!((0.0..=1.0).contains(&throttle), "throttle {throttle}");
        sum.linear += thruster.force * throttle / MASS;
        sum.angular += thruster.lever.cross(thruster.force) * throttle / INERTIA;
    }
    sum
}

fn given(ship: &Propulsion, allocator: &Allocator) -> Acceleration {
    effect(ship, allocator.throttles(), allocator.gyro())
}

/// How far `actual` is from `share` times `wanted`, as a share of that.
fn miss(actual: Acceleration, wanted: Acceleration, share: f32) -> f32 {
    let (actual, wanted) = (actual.to_array(), wanted.to_array().map(|w| w * share));
    let gap: f32 = (0..6).map(|i| (actual[i] - wanted[i]).powi(2)).sum();
    (gap / wanted.iter().map(|w| w * w).sum::<f32>()).sqrt()
}

#[test]
fn reachable_commands_are_met_on_a_hundred_random_ships() {
    let mut misses = Vec::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let ship = random_ship(rng, 24);
        let mut allocator = Allocator::new(&ship);
        for power in [0.1, 0.5, 1.0, 3.0].repeat(5) {
            let wanted = effect(&ship, (0..24).map(|_| rng.f32().powf(power)), Vec3::ZERO);
            allocator.allocate(&[(wanted, Priority::Travel)]);
            misses.push(miss(given(&ship, &allocator), wanted, 1.0));
        }
    }
    misses.sort_by(f32::total_cmp);
    let (median, worst) = (misses[misses.len() / 2], misses[misses.len() - 1]);
    println!("median {median:e}, worst {worst:e}");
    assert!(median < 0.001 && worst < 0.01);
}

#[test]
fn too_large_a_command_keeps_its_direction_and_gets_all_there_is() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let ship = random_ship(rng, 40);
        let mut allocator = Allocator::new(&ship);
        // The most that can be had along `normal` lights just the thrusters that push that way,
        // so what those give together is on the very edge of the possible.
        let normal = random_command(rng, 1.0);
        let helps = ship.thrusters.iter().map(|thruster| {
            let wrench = thruster.wrench();
            f32::from(wrench.force.dot(normal.linear) + wrench.torque.dot(normal.angular) > 0.0)
        });
        let edge = effect(&ship, helps, Vec3::ZERO);
        assert_near(allocator.reach(edge), 1.0, 0.002);
        let wanted = Acceleration::from_array(edge.to_array().map(|value| value * 7.0));
        allocator.allocate(&[(wanted, Priority::Travel)]);
        assert!(
            miss(given(&ship, &allocator), edge, 1.0) < 0.002,
            "seed {seed}"
        );
    }
}

/// At the minimum, no amount can move within its bounds so as to lower the objective.
fn assert_optimal(allocator: &Allocator) {
    let columns = &allocator.solver.columns;
    let sum: Six =
        std::array::from_fn(|i| columns.iter().map(|c| c.amount() * c.direction[i]).sum());
    for (sum, price) in sum.iter().zip(allocator.prices) {
        assert!((sum + SLACK * price).abs() < 1e-7, "imbalance {sum}");
    }
    for column in columns.iter().filter(|column| column.gain > 0.0) {
        let amount = column.amount();
        let slope = column.cost + amount / column.gain - dot(&column.direction, &allocator.prices);
        assert!(amount == column.low || slope < 1e-6, "{column:?}");
        assert!(amount == column.high || slope > -1e-6, "{column:?}");
    }
}

#[test]
fn every_answer_is_optimal_and_the_same_from_a_warm_or_a_cold_start() {
    let mut longest = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(..40);
        let mut ship = [random_ship, blocky_ship][seed as usize % 2](rng, count);
        ship.gyro_acceleration = [0.0, 0.0, 0.5, 100.0][rng.usize(..4)];
        let fresh = Allocator::new(&ship);
        let mut warm = fresh.clone();
        for size in [0.001, 100.0, 1.0, 10.0, 0.1].repeat(2) {
            let requests = [
                (Acceleration::linear(vector(rng) * size), Priority::Travel),
                (Acceleration::linear(vector(rng) * size), Priority::Course),
                (Acceleration::linear(vector(rng) * size), Priority::Weight),
                (
                    Acceleration::angular(vector(rng) * size),
                    Priority::Attitude,
                ),
            ];
            let requests = &requests[rng.usize(..4)..];
            let mut cold = fresh.clone();
            longest = longest
                .max(warm.allocate(requests))
                .max(cold.allocate(requests));
            assert!(longest < MOST_STEPS, "seed {seed}");
            assert_optimal(&warm);
            for (a, b) in warm.throttles().zip(cold.throttles()) {
                assert_near(a, b, 1e-5);
            }
        }
    }
    println!("at most {longest} steps");
}

#[test]
fn a_command_that_changes_smoothly_takes_few_steps_and_no_new_memory() {
    let ship = random_ship(&mut Rng::with_seed(1), 24);
    let mut allocator = Allocator::new(&ship);
    let room = allocator.solver.columns.capacity();
    let steps: usize = (0..600)
        .map(|tick| {
            let wave = std::array::from_fn(|i| (tick as f32 / 60.0 * (1.0 + 0.3 * i as f32)).sin());
            allocator.allocate(&[(Acceleration::from_array(wave), Priority::Travel)])
        })
        .sum();
    assert!(steps < 2 * 600, "{steps} steps");
    assert_eq!(allocator.solver.columns.capacity(), room);
}

#[test]
fn the_envelope_of_simple_ships_is_their_closed_form() {
    assert_eq!(engines(&[], 0.0).envelope(), Envelope::default());
    // Alone and off centre, an engine can only spin the ship.
    assert_eq!(engines(&[2.0], 0.0).envelope(), Envelope::default());

    let duplicates = engines(&[0.0; 4], 0.0).envelope();
    assert_near(duplicates.get(HalfAxis::Forward), 20.0, 1e-3);
    assert_eq!(duplicates.missing().count(), 11);

    // Levers of 1 and 4 m balance with the second engine at a quarter.
    assert_near(
        engines(&[-1.0, 4.0], 0.0).envelope().get(HalfAxis::Forward),
        6.25,
        1e-3,
    );

    // Full throttle yaws at 2 rad/s², of which the gyros cancel a quarter.
    let lopsided = engines(&[2.0], 0.5).envelope();
    assert_near(lopsided.get(HalfAxis::Forward), 1.25, 1e-3);
    assert_near(lopsided.get(HalfAxis::YawRight), 0.5, 1e-3);
    assert_eq!(lopsided.missing().count(), 5);
}

#[test]
fn an_axis_with_no_authority_does_not_hold_up_the_rest() {
    let ship = engines(&[-2.0, 2.0], 0.0);
    let mut allocator = Allocator::new(&ship);
    let wanted = Acceleration {
        linear: Vec3::new(3.0, -1.0, -4.0),
        angular: Vec3::X,
    };
    allocator.allocate(&[(wanted, Priority::Travel)]);
    assert!(
        miss(
            given(&ship, &allocator),
            Acceleration::linear(Vec3::NEG_Z),
            4.0
        ) < 1e-4
    );
}

#[test]
fn gyros_are_spent_before_a_thruster_lights() {
    let mut ship = random_ship(&mut Rng::with_seed(3), 40);
    ship.gyro_acceleration = 1.0;
    let mut allocator = Allocator::new(&ship);
    allocator.allocate(&[(Acceleration::angular(Vec3::splat(0.99)), Priority::Attitude)]);
    assert!(allocator.throttles().all(|throttle| throttle == 0.0));
    let more = Acceleration::angular(Vec3::Y * 1.5);
    allocator.allocate(&[(more, Priority::Attitude)]);
    assert_near(allocator.gyro().y, 1.0, 1e-6);
    assert!(miss(given(&ship, &allocator), more, 1.0) < 1e-4);
}

#[test]
fn steering_comes_before_travel() {
    let ship = engines(&[2.0], 0.5);
    let mut allocator = Allocator::new(&ship);
    allocator.allocate(&[
        (Acceleration::linear(Vec3::NEG_Z * 100.0), Priority::Travel),
        (
            Acceleration::angular(Vec3::NEG_Y * 0.25),
            Priority::Attitude,
        ),
    ]);
    let expected = Acceleration {
        linear: Vec3::NEG_Z * 0.625,
        angular: Vec3::NEG_Y * 0.25,
    };
    assert!(miss(given(&ship, &allocator), expected, 1.0) < 1e-3);
}

#[test]
fn absurd_ships_and_commands_give_finite_throttles() {
    let sizes = [0.0, 1e-30, 1.0, 1e15, f32::MAX];
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let mut any = || vector(rng) * sizes[rng.usize(..5)];
        let thrusters = (0..6).map(|_| thruster(any(), any())).collect();
        let mut ship = Propulsion::new(thrusters, any().x.abs(), Mat3::from_diagonal(any().abs()));
        ship.gyro_acceleration = any().x.abs().min(1e3);
        let mut allocator = Allocator::new(&ship);
        allocator.allocate(&[(
            Acceleration {
                linear: any(),
                angular: any(),
            },
            Priority::Weight,
        )]);
        assert!(
            allocator
                .throttles()
                .all(|throttle| (0.0..=1.0).contains(&throttle))
        );
        assert!(allocator.gyro().is_finite());
        assert!(allocator.envelope().0.iter().all(|most| most.is_finite()));
    }
}
