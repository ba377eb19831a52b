//! Several engines on one ship.

use glam::Vec3;

use super::Rocket;
use crate::body::BodySnapshot;
use crate::body::simulation::{DT, assert_close, simulate};
use crate::ship::{Moment, Ship, Workspace, World};

struct Space;

impl World for Space {}

fn engine(throttle: f32, steer_rate: f32, pitch: f32) -> Rocket {
    let mut rocket = Rocket::default();
    (rocket.state.throttle, rocket.input.pitch) = (throttle, pitch);
    (rocket.settings.steer_rate, rocket.settings.rcs_rate) = (steer_rate, 0.0);
    rocket.air_density = 0.0;
    rocket
}

/// The spin after 5 s, which must be the same whichever engine comes first.
#[track_caller]
fn assert_spin(engines: [Rocket; 2], start: Vec3, expected: Vec3) {
    for order in [[0, 1], [1, 0]] {
        let (mut ship, mut space) = (Ship::default(), Workspace::default());
        for index in order {
            ship.fit(None, engines[index].clone());
        }
        let mut body = BodySnapshot {
            spin: start,
            ..BodySnapshot::default()
        };
        simulate(&mut body, 5.0, |body| {
            let moment = Moment::flying(body, DT);
            ship.step(moment, &mut Space, &mut space).wrench
        });
        assert_close(body.spin, expected);
    }
}

#[test]
fn the_burning_engine_steers_whichever_is_given_the_stick() {
    for (idle, lit) in [(1.0, 1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 1.0)] {
        let engines = [engine(0.0, 2.0, idle), engine(0.5, 0.8, lit)];
        assert_spin(engines, Vec3::ZERO, Vec3::X * -0.4);
    }
}

#[test]
fn of_two_that_burn_the_stronger_gimbal_counts() {
    let engines = [engine(1.0, 0.0, 1.0), engine(0.5, 0.6, 1.0)];
    assert_spin(engines, Vec3::ZERO, Vec3::X * -0.3);
}

#[test]
fn a_burn_with_no_gimbal_leaves_the_spin_alone() {
    let engines = [engine(1.0, 0.0, 1.0), engine(0.0, 0.8, 1.0)];
    assert_spin(engines, Vec3::ONE, Vec3::ONE);
}
