use glam::{Mat3, Vec3};

use super::*;
use crate::body::simulation::{DT, assert_near, simulate, test_body};
use crate::body::{BodySnapshot, Pose};
use crate::power::DrivePower;

struct Rocket {
    body: BodySnapshot,
    settings: RocketSettings,
    state: RocketState,
    input: RocketInput,
    air_density: f32,
}

impl Rocket {
    fn new(throttle: f32, air_density: f32) -> Self {
        Self {
            body: BodySnapshot {
                linear_damp: 0.0,
                angular_damp: 0.0,
                ..test_body()
            },
            settings: RocketSettings::default(),
            state: RocketState {
                throttle,
                ..RocketState::default()
            },
            input: RocketInput::default(),
            air_density,
        }
    }

    fn fly(&mut self, seconds: f32) {
        let Self {
            settings,
            state,
            input,
            air_density,
            body,
        } = self;
        simulate(body, seconds, |body| {
            let axes = body.pose.rotation;
            state.observe(axes.y_axis, body);
            state.follow(settings, input, true, DT);
            let burn = state.burn(settings, DT);
            let thrust = axes.y_axis * burn * settings.max_acceleration(DrivePower::default());
            let airframe = Airframe {
                settings,
                input,
                state,
                burn,
                air_density: *air_density,
                axes,
                body,
                dt: DT,
            };
            body.wrench_for(thrust + airframe.drag(), airframe.steer())
        });
    }

    fn nose(&self) -> Vec3 {
        self.body.pose.rotation.y_axis
    }
}

#[test]
fn a_full_burn_follows_the_hyperbolic_tangent() {
    let mut rocket = Rocket::new(1.0, 1.0);
    rocket.fly(10.0);
    assert_near(rocket.state.speed, 90.0 * (98.1_f32 / 90.0).tanh(), 0.1);
    assert_near(rocket.state.climb_rate, 71.72, 0.1);
}

#[test]
fn a_falling_rocket_tops_out_at_its_terminal_speed_for_the_air() {
    for (air_density, speed) in [(1.0, 90.0), (4.0, 45.0)] {
        let mut rocket = Rocket::new(0.0, air_density);
        rocket.fly(50.0);
        assert_near(rocket.body.velocity.y, -speed, 0.1);
        assert!(rocket.nose().y < -0.9, "the fins turn it nose down");
    }
}

#[test]
fn drag_never_reverses_the_motion() {
    let mut rocket = Rocket::new(0.0, 1.0);
    (
        rocket.settings.terminal_speed,
        rocket.body.gravity,
        rocket.body.velocity,
    ) = (0.01, Vec3::ZERO, Vec3::Y * 30.0);
    rocket.fly(DT);
    assert_near(rocket.body.velocity.y, 0.0, 1e-4);
}

#[test]
fn the_tank_gives_the_same_impulse_at_any_throttle() {
    for throttle in [1.0, 0.37] {
        let mut rocket = Rocket::new(throttle, 0.0);
        (rocket.settings.burn_time, rocket.body.gravity) = (1.003, Vec3::ZERO);
        rocket.fly(3.0);
        assert_near(rocket.body.velocity.y, 2.0 * 9.81 * 1.003, 1e-3);
        assert_eq!(rocket.state.fuel_left(&rocket.settings), 0.0);
    }
}

#[test]
fn the_keys_move_throttle_and_stick_at_their_rates() {
    let mut rocket = Rocket::new(0.0, 1.0);
    rocket.input = RocketInput {
        throttle: 1.0,
        pitch: 1.0,
        roll: -1.0,
        direction: Vec3::ZERO,
    };
    rocket.fly(0.2);
    assert_near(rocket.state.throttle, 0.1, 1e-4);
    assert_near(rocket.state.pitch, 0.6, 1e-4);
    assert_near(rocket.state.roll, -0.6, 1e-4);
}

#[test]
fn the_stick_turns_at_the_gimbal_rate_plus_the_thrusters() {
    for (throttle, pitch, roll, spin) in [
        (0.0, 1.0, 0.0, Vec3::X * -0.3),
        (0.5, 0.0, 1.0, Vec3::Z * -0.7),
    ] {
        let mut rocket = Rocket::new(throttle, 0.0);
        rocket.input = RocketInput {
            pitch,
            roll,
            ..RocketInput::default()
        };
        rocket.fly(3.0);
        assert!(
            rocket.body.spin.abs_diff_eq(spin, 1e-3),
            "{}",
            rocket.body.spin
        );
    }
}

#[test]
fn standing_up_is_capped_by_upright_and_an_autopilot_is_not() {
    for (direction, rate) in [(Vec3::ZERO, 0.5), (Vec3::Y * 1e30, 1.1)] {
        let mut rocket = Rocket::new(1.0, 0.0);
        rocket.body.pose = Pose::new(Mat3::from_rotation_x(2.5), Vec3::ZERO);
        rocket.input.direction = direction;
        rocket.fly(1.5);
        assert_near(rocket.body.spin.x, -rate, 0.01);
        rocket.fly(8.0);
        assert!(rocket.nose().abs_diff_eq(Vec3::Y, 1e-3));
    }
}

#[test]
fn with_no_fuel_thrusters_or_air_the_spin_is_left_alone() {
    let mut rocket = Rocket::new(1.0, 0.0);
    (
        rocket.state.fuel,
        rocket.settings.rcs_rate,
        rocket.input.pitch,
    ) = (0.0, 0.0, 1.0);
    rocket.body.spin = Vec3::ONE;
    rocket.fly(2.0);
    assert_eq!(rocket.body.spin, Vec3::ONE);
}
