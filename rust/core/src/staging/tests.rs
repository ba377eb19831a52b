//! The order of stages, and their Δv against closed forms.

use glam::{Mat3, Vec3};

use crate::devices::force::Force;
use crate::devices::hull::Hull;
use crate::devices::part::Part;
use crate::devices::rocket::Rocket;
use crate::devices::tank::{G0, Tank};
use crate::ship::{Id, Ship};

fn hull(mass: f64) -> Ship {
    let (mut ship, mut hull) = (Ship::default(), Hull::default());
    hull.mass = mass;
    ship.fit(None, hull);
    ship
}

fn part(ship: &mut Ship, holder: Option<Id>, mass: f64, stage: i64) -> Option<Id> {
    let part = Part {
        mass,
        stage,
        ..Part::default()
    };
    Some(ship.fit(holder, part))
}

fn tank(ship: &mut Ship, holder: Option<Id>, capacity: f64) {
    let tank = Tank {
        capacity,
        ..Tank::default()
    };
    ship.fit(holder, tank);
}

fn engine(ship: &mut Ship, holder: Option<Id>, (force, impulse): (f32, f32), stage: i64) -> Id {
    let mut rocket = Rocket::default();
    (rocket.settings.thrust_force, rocket.stage) = (force, stage);
    rocket.settings.specific_impulse = impulse;
    ship.fit(holder, rocket)
}

#[track_caller]
fn assert_gains(ship: &Ship, expected: &[f64]) {
    let stages = ship.forecast(100.0).0;
    assert_eq!(stages.len(), expected.len(), "{stages:?}");
    for (stage, expected) in stages.iter().zip(expected) {
        let is_near = (stage.delta_v - expected).abs() <= 2e-5 * expected;
        assert!(is_near, "{stage:?} is not {expected}");
    }
}

#[test]
fn boosters_that_burn_beside_the_core_leave_it_part_of_its_tank() {
    let mut ship = hull(100.0);
    let core = part(&mut ship, None, 200.0, 3);
    tank(&mut ship, core, 1000.0);
    engine(&mut ship, core, (3e4, 300.0), 1);
    for _ in 0..2 {
        let booster = part(&mut ship, core, 50.0, 2);
        tank(&mut ship, booster, 200.0);
        engine(&mut ship, booster, (2e4, 200.0), 1);
    }
    // All three take the same kg/s, so the core has lost 200 kg as the boosters burn out.
    let together = 700.0 / 3.0 * G0 * (1800.0_f64 / 1200.0).ln();
    let alone = 300.0 * G0 * (1100.0_f64 / 300.0).ln();
    assert_gains(&ship, &[0.0, together, alone, 0.0]);
    let first = ship.forecast(1.0).0[1];
    assert!((first.acceleration - 7e4 / 1800.0).abs() < 1e-6);
    assert!((first.duration - 2.0 * G0).abs() < 1e-6);

    assert_eq!(ship.next_stage(&mut Vec::new()), Some(1));
    assert_gains(&ship, &[together, alone, 0.0]);
    assert_eq!(ship.next_stage(&mut Vec::new()), Some(2));
    assert_gains(&ship, &[300.0 * G0 * (1300.0_f64 / 300.0).ln(), 0.0]);
}

#[test]
fn a_fairing_goes_at_once_and_a_stage_that_only_lights_waits() {
    let mut ship = hull(100.0);
    tank(&mut ship, None, 100.0);
    engine(&mut ship, None, (1e3, 100.0), 0);
    part(&mut ship, None, 500.0, 4);
    let pod = part(&mut ship, None, 0.0, 0);
    tank(&mut ship, pod, 100.0);
    engine(&mut ship, pod, (1e3, 200.0), 9);
    let gains = [0.0, 100.0 * G0 * 1.5_f64.ln(), 200.0 * G0 * 2_f64.ln()];
    assert_gains(&ship, &gains);
}

#[test]
fn without_a_hull_mass_only_propellant_is_dropped() {
    let mut ship = hull(0.0);
    tank(&mut ship, None, 100.0);
    engine(&mut ship, None, (1e3, 100.0), 1);
    let ballast = part(&mut ship, None, 500.0, 1);
    tank(&mut ship, ballast, 300.0);
    assert_gains(&ship, &[0.0, 100.0 * G0 * 2_f64.ln()]);
}

#[test]
fn each_way_of_stating_thrust_and_fuel_has_its_closed_form() {
    for (settings, expected) in [
        ((0.0, 0.0), 2.0 * 9.81 * 60.0),
        ((1e3, 0.0), 1e3 / 1000.0 * 60.0),
        ((0.0, 50.0), 50.0 * G0 * 10_f64.ln()),
    ] {
        let mut ship = hull(100.0);
        tank(&mut ship, None, 900.0);
        engine(&mut ship, None, settings, 0);
        assert_gains(&ship, &[expected]);
    }
}

#[test]
fn thrust_in_weights_adds_to_a_real_force() {
    let mut ship = hull(100.0);
    tank(&mut ship, None, 900.0);
    engine(&mut ship, None, (1e4, 50.0), 0);
    engine(&mut ship, None, (0.0, 0.0), 0);
    assert_gains(&ship, &[50.0 * G0 * 10_f64.ln() + 2.0 * 9.81 * 60.0]);
}

#[test]
fn canted_engines_lose_the_cosine_and_endless_fuel_has_no_end() {
    let mut ship = hull(100.0);
    tank(&mut ship, None, 100.0);
    for angle in [-0.5, 0.5] {
        let id = engine(&mut ship, None, (1e3, 100.0), 0);
        ship.get_mut::<Rocket>(id).unwrap().fitting.mount.rotation = Mat3::from_rotation_z(angle);
    }
    assert_gains(&ship, &[100.0 * G0 * 2_f64.ln() * 0.5_f64.cos()]);
    let id = engine(&mut ship, None, (0.0, 0.0), 0);
    ship.get_mut::<Rocket>(id).unwrap().settings.burn_time = 0.0;
    assert_eq!(ship.forecast(1.0).delta_v(), f64::INFINITY);
}

#[test]
fn opposed_thrusters_do_not_cancel() {
    let mut ship = hull(100.0);
    tank(&mut ship, None, 100.0);
    for way in [Vec3::X, Vec3::NEG_X] {
        let mut thruster = Force::default();
        (thruster.settings.force, thruster.specific_impulse) = (way, 80.0);
        ship.fit(None, thruster);
    }
    assert_gains(&ship, &[80.0 * G0 * 2_f64.ln()]);
}

#[test]
fn what_is_leaving_takes_its_later_stages_along() {
    let mut ship = hull(100.0);
    let pod = part(&mut ship, None, 1.0, 1);
    let (now, later) = (
        engine(&mut ship, pod, (1.0, 0.0), 1),
        engine(&mut ship, pod, (1.0, 0.0), 2),
    );
    assert_eq!(ship.stages(), [1, 2]);
    let fired = [(); 2].map(|()| ship.next_stage(&mut Vec::new()));
    assert_eq!(fired, [Some(1), None]);
    let lit = [now, later].map(|it| ship.get::<Rocket>(it).unwrap().is_lit());
    assert_eq!(lit, [true, false]);
}
