//! Ships that burn their tanks, flown with no engine.

use glam::{Mat3, Vec3};

use super::*;
use crate::body::BodySnapshot;
use crate::body::simulation::{assert_close, assert_near};
use crate::devices::force::Force;
use crate::devices::part::Part;
use crate::devices::rocket::Rocket;
use crate::ship::{Id, Moment, Ship, Workspace, World};

struct Void;

impl World for Void {}

fn tank(capacity: f64) -> Tank {
    Tank {
        capacity,
        ..Tank::default()
    }
}

fn engine(force: f32, impulse: f32) -> Rocket {
    let mut rocket = Rocket::default();
    let settings = &mut rocket.settings;
    (settings.thrust_force, settings.specific_impulse) = (force, impulse);
    (settings.steer_rate, settings.rcs_rate) = (0.0, 0.0);
    (rocket.air_density, rocket.state.throttle) = (0.0, 1.0);
    rocket
}

fn own(mass: f32) -> MassFigures {
    MassFigures {
        mass,
        ..MassFigures::default()
    }
}

/// Does what a host does, for a body of `mass` kg of its own.
fn fly(ship: &mut Ship, mass: f32, dt: f32, seconds: f32) -> BodySnapshot {
    let (dry, mut body) = (ship.unladen(&own(mass)), BodySnapshot::default());
    for _ in 0..(seconds / dt).round() as u32 {
        let figures = ship.laden(&dry).unwrap();
        body.mass = figures.mass;
        body.center_of_mass = figures.center.unwrap();
        body.inverse_inertia = Mat3::from_diagonal(figures.inertia.recip());
        let outcome = ship.step(
            Moment::flying(&body, dt),
            &mut Void,
            &mut Workspace::default(),
        );
        body.advance(outcome.wrench, dt);
    }
    body
}

fn amount(ship: &Ship, tank: Id) -> f32 {
    ship.get::<Tank>(tank).unwrap().amount() as f32
}

#[test]
fn a_burn_of_a_few_long_steps_meets_the_rocket_equation() {
    let mut force = Force::default();
    (force.settings.force, force.specific_impulse) = (Vec3::Y * 1e5, 300.0);
    let (mut rocket, mut pushed) = (Ship::default(), Ship::default());
    rocket.fit(None, engine(1e5, 300.0));
    pushed.fit(None, force);
    for mut ship in [rocket, pushed] {
        ship.fit(None, tank(750.0));
        let expected = 300.0 * 9.80665 * 4_f32.ln();
        assert_near(fly(&mut ship, 250.0, 0.25, 30.0).velocity.y, expected, 0.3);
    }
}

#[test]
fn engines_that_share_a_tank_run_out_together() {
    let mut ship = Ship::default();
    ship.fit(None, tank(10.0));
    for side in [Vec3::X, Vec3::NEG_X] {
        ship.fit_at(None, side, engine(1e4, 100.0));
    }
    let body = fly(&mut ship, 10.0, 0.1, 2.0);
    assert!(body.velocity.y > 600.0);
    assert_eq!(body.spin, Vec3::ZERO);
}

#[test]
fn an_engine_burns_its_own_parts_tanks_or_else_the_nearest_toward_the_hull() {
    let mut ship = Ship::default();
    let core = ship.fit(None, tank(100.0));
    let stage = Some(ship.fit(None, Part::default()));
    let (large, small) = (ship.fit(stage, tank(30.0)), ship.fit(stage, tank(10.0)));
    let pod = Some(ship.fit(stage, Part::default()));
    // 10 kg/s.
    let rocket = ship.fit(pod, engine(980.665, 10.0));
    fly(&mut ship, 100.0, 0.1, 2.0);
    let amounts = [core, large, small].map(|it| amount(&ship, it));
    assert_close(amounts.into(), [100.0, 15.0, 5.0]);
    assert_near(
        ship.get::<Rocket>(rocket).unwrap().fuel_left() as f32,
        0.5,
        1e-5,
    );
    fly(&mut ship, 100.0, 0.1, 3.0);
    assert_eq!(
        [core, large, small].map(|it| amount(&ship, it)),
        [100.0, 0.0, 0.0]
    );
    assert_eq!(ship.get::<Rocket>(rocket).unwrap().fuel_left(), 0.0);
}

#[test]
fn propellant_is_a_point_on_top_of_the_bodys_own_figures() {
    let mut ship = Ship::default();
    ship.fit_at(None, Vec3::Y * 5.0, tank(300.0));
    let dry = ship.unladen(&MassFigures {
        mass: 100.0,
        inertia: Vec3::new(80.0, 20.0, 0.0),
        center: Some(Vec3::Y),
    });
    let laden = ship.laden(&dry).unwrap();
    assert_eq!((laden.mass, laden.center), (400.0, Some(Vec3::Y * 4.0)));
    // The reduced mass is 75 kg, 4 m apart. About Z the body is a 1 m cube.
    let expected = Vec3::new(1280.0, 20.0, 1200.0 + 100.0 / 6.0);
    assert_close(laden.inertia / expected, Vec3::ONE);
}
