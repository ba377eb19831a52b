use glam::{Mat3, Vec3};

use super::*;
use crate::body::simulation::{DT, assert_near, simulate, test_body};
use crate::body::{BodySnapshot, Pose};
use crate::power::DrivePower;

struct Ship {
    body: BodySnapshot,
    state: HoverState,
    power: DrivePower,
}

impl Ship {
    fn new() -> Self {
        Self {
            body: test_body(),
            state: HoverState::default(),
            power: DrivePower::default(),
        }
    }

    fn fly(&mut self, [climb, forward, turn]: [f32; 3], seconds: f32) {
        simulate(&mut self.body, seconds, |body| {
            let step = HoverStep {
                settings: &HoverSettings::default(),
                input: HoverInput {
                    climb,
                    forward,
                    turn,
                    ..HoverInput::default()
                },
                power: self.power,
                axes: body.pose.rotation,
                body,
                dt: DT,
            };
            step.observe(&mut self.state);
            let (linear, angular) = step.fly(&mut self.state, false);
            let (undamp, unspin) = body.undamping(DT);
            body.wrench_for(linear + undamp - body.gravity, angular + unspin)
        });
    }
}

#[test]
fn each_input_reaches_its_configured_speed() {
    for (input, forward, climb) in [
        ([0.0, 1.0, 0.0], 25.0, 0.0),
        ([0.0, -1.0, 0.0], -12.5, 0.0),
        ([-0.5, 0.0, 0.0], 0.0, -4.0),
    ] {
        let mut ship = Ship::new();
        ship.fly(input, 8.0);
        assert!(
            ship.body
                .velocity
                .abs_diff_eq(Vec3::new(0.0, climb, -forward), 0.01)
        );
        assert_near(ship.state.forward_speed, forward, 0.01);
        assert_near(ship.state.climb_rate, climb, 0.01);
    }
}

#[test]
fn speed_rises_at_the_acceleration_limit_then_by_the_grip() {
    let mut ship = Ship::new();
    ship.fly([0.0, 1.0, 0.0], 19.0 / 12.0);
    assert_near(ship.body.velocity.length(), 19.0, 0.01);
    ship.fly([0.0, 1.0, 0.0], 1.0);
    assert_near(
        ship.body.velocity.length(),
        25.0 - 6.0 * (-2.0_f32).exp(),
        0.02,
    );
}

#[test]
fn power_multiplies_acceleration_and_speed() {
    let mut ship = Ship {
        power: DrivePower {
            thrust: 1.5,
            speed: 2.0,
        },
        ..Ship::new()
    };
    ship.fly([0.0, 1.0, 0.0], 1.0);
    assert_near(ship.body.velocity.length(), 18.0, 0.01);
    ship.fly([0.0, 1.0, 0.0], 8.0);
    assert_near(ship.body.velocity.length(), 50.0, 0.01);
}

#[test]
fn a_turn_on_the_spot_yaws_right_without_banking() {
    let mut ship = Ship::new();
    ship.fly([0.0, 0.0, 1.0], 0.125);
    assert_near(ship.state.turn, 0.5, 1e-4);
    ship.fly([0.0, 0.0, 1.0], 3.0);
    assert!(ship.body.spin.abs_diff_eq(Vec3::Y * -1.5, 1e-3));
    assert!(ship.body.pose.rotation.y_axis.abs_diff_eq(Vec3::Y, 1e-3));
}

#[test]
fn the_ship_dips_its_nose_and_banks_in_proportion_to_speed() {
    let mut ship = Ship::new();
    ship.fly([0.0, 1.0, 0.0], 5.0);
    assert_near(ship.body.pose.rotation.z_axis.y.asin(), 0.1, 1e-3);
    ship.fly([0.0, 1.0, 1.0], 15.0);
    let fade = ship.body.velocity.length() / 12.5;
    assert!(fade < 1.0);
    assert_near(-ship.body.pose.rotation.x_axis.y.asin(), 0.3 * fade, 0.005);
}

#[test]
fn an_inverted_or_upended_ship_rights_itself_and_settles() {
    let inverted = Mat3::from_diagonal(Vec3::new(-1.0, -1.0, 1.0));
    for start in [inverted, Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y)] {
        let mut ship = Ship::new();
        ship.body.pose = Pose::new(start, Vec3::ZERO);
        ship.fly([0.0; 3], 4.0);
        assert!(ship.body.pose.rotation.y_axis.abs_diff_eq(Vec3::Y, 0.005));
        assert!(ship.state.settled);
    }
}

#[test]
fn settling_leaves_no_drift() {
    let mut ship = Ship::new();
    ship.body.velocity = Vec3::X;
    ship.fly([0.0; 3], 2.0);
    assert!(!ship.state.settled);
    ship.fly([0.0; 3], 1.0);
    assert!(ship.state.settled && ship.body.velocity.length() < 1e-5);
}
