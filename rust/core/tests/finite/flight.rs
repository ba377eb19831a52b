//! Forces, the hover drive, the rocket and their landing gear.

use pintle_core::devices::force::{ForceSettings, Space};
use pintle_core::devices::gear::{self, Anchor};
use pintle_core::devices::hover::{HoverInput, HoverSettings, HoverState, HoverStep};
use pintle_core::devices::rocket::{Airframe, Rocket, RocketInput, RocketSettings, RocketState};
use pintle_core::property::Record;

use crate::dice::stays_finite;

#[test]
fn a_force_stays_finite() {
    stays_finite(|dice| {
        let mut settings = ForceSettings {
            force: dice.vector([0.0, 1.0, 1e30, f32::MAX]),
            torque: dice.vector([0.0, 1.0, 1e30, f32::MAX]),
            point: dice.vector([0.0, 1.0, 1e30, f32::MAX]),
            space: dice.pick([Space::Local, Space::World]),
            point_space: dice.pick([Space::Local, Space::World]),
            through_center_of_mass: dice.0.bool(),
            scale: dice.number(),
        };
        settings.clamp_fields();
        let (output, mount) = (settings.output(dice.number()), dice.pose());
        let wrench = settings.place(output, &mount, &dice.body()).wrench();
        [wrench.force, wrench.torque]
    });
}

#[test]
fn a_hover_drive_stays_finite() {
    stays_finite(|dice| {
        let (settings, body): (HoverSettings, _) = (dice.settings(), dice.body());
        let mut input = HoverInput {
            climb: dice.number(),
            forward: dice.number(),
            turn: dice.number(),
            strafe: dice.number(),
            brake: dice.number(),
        };
        input.clamp_fields();
        let step = HoverStep {
            settings: &settings,
            input,
            power: dice.power(),
            axes: body.axes(&dice.pose()),
            body: &body,
            dt: dice.dt(),
        };
        let mut state = HoverState {
            turn: dice.signed(),
            ..Default::default()
        };
        let (linear, angular) = step.hold(&mut state, &mut dice.settings());
        let wrench = body.wrench_for(linear, angular);
        [wrench.force, wrench.torque]
    });
}

#[test]
fn a_rocket_stays_finite() {
    stays_finite(|dice| {
        let (settings, body, dt): (RocketSettings, _, _) =
            (dice.settings(), dice.body(), dice.dt());
        let mut input = RocketInput {
            throttle: dice.number(),
            pitch: dice.number(),
            roll: dice.number(),
            direction: dice.vector([0.0, 1e-42, 1.0, f32::MAX]),
        };
        input.clamp_fields();
        let mut state = RocketState {
            throttle: dice.number(),
            fuel: dice.number().into(),
            ..Default::default()
        };
        state.clamp(true);
        state.follow(&settings, &input, true, dt);
        let burn = state.burn(&settings, dt);
        let air_density = dice.settings::<Rocket>().air_density;
        let axes = body.axes(&dice.pose());
        let airframe = Airframe {
            settings: &settings,
            input: &input,
            state: &state,
            burn,
            air_density,
            axes,
            body: &body,
            dt,
        };
        let thrust = axes.y_axis * burn * settings.max_acceleration(dice.power());
        let wrench = body.wrench_for(thrust + airframe.drag(), airframe.steer());
        [wrench.force, wrench.torque]
    });
}

#[test]
fn landing_gear_stays_finite() {
    stays_finite(|dice| {
        let anchor = Anchor {
            offset: dice.vector([0.0, 1e-30, 0.1, 1.0]),
            velocity: dice.vector([0.0, 1.0, 1e3, 1e9]),
            normal: dice.pose().rotation.y_axis,
        };
        [gear::hold(&anchor, &dice.body(), dice.dt()).force]
    });
}
