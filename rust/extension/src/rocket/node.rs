//! The RocketEngine class.

use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::prelude::*;
use pintle_core::rocket::RocketInput;

use super::Rocket;
use crate::member::{This, get_settings, member_of, notify, set_settings, ship_node};

ship_node! {
    /// Makes the [RigidBody3D] above a rocket, with an engine, a tank, steering and fins.
    ///
    /// The nose is this node's +Y, and the rocket flies the same at any mass. Fly it with a
    /// [PilotSeat], with [method control], or with [member throttle] and [method steer_toward].
    pub struct RocketEngine(Rocket), switchable {
        /// Whether someone is aboard. With nobody, the throttle is closed and the keys are ignored.
        /// A [PilotSeat] sets this.
        #[export]
        piloted: bool => piloted,
        /// Off, the throttle is closed. Drag, fins and steering thrusters go on working.
        #[export]
        engine_on: bool => engine_on,

        /// The thrust at full throttle, as a multiple of the body's weight at 9.81 m/s². Above 1 it lifts off.
        #[export_group(name = "Engine")]
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "× weight"))]
        thrust: f64 => settings.thrust,
        /// From 0 (closed) to 1 (full). It stays where it is left.
        #[export(range = (0.0, 1.0, 0.001))]
        throttle: f64 => state.throttle,
        /// How fast [member throttle_input] moves the throttle, in full throttles per second.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "/s"))]
        throttle_rate: f64 => settings.throttle_rate,
        /// How long a full tank lasts at full throttle, in s. At 0 it never runs out.
        #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
        burn_time: f64 => settings.burn_time,
        /// The share of the tank that is left, from 0 to 1. It reads 1 while [member burn_time] is 0.
        #[export(range = (0.0, 1.0, 0.001))]
        fuel: f64,

        /// The gimbal's rate of turn at full stick and full throttle, in rad/s. It needs a burning engine.
        #[export_group(name = "Steering")]
        #[export(range = (0.0, 180.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        steer_rate: f64 => settings.steer_rate,
        /// The steering thrusters' rate of turn at full stick, in rad/s. They need no fuel; 0 is none.
        #[export(range = (0.0, 180.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        rcs_rate: f64 => settings.rcs_rate,
        /// The fastest that a centred stick stands the rocket back up, in rad/s. At 0 it does not.
        #[export(range = (0.0, 180.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
        upright: f64 => settings.upright,
        /// How fast the body's spin follows the steering and the fins, in 1/s.
        #[export(range = (0.0, 40.0, 0.01, or_greater, suffix = "/s"))]
        attitude_response: f64 => settings.attitude_response,
        /// How fast the stick follows its inputs, in full travels per second. 0 follows at once.
        #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "/s"))]
        stick_rate: f64 => settings.stick_rate,

        /// Scales drag and fins: 1 is normal air and 0 a vacuum.
        #[export_group(name = "Air")]
        #[export(range = (0.0, 2.0, 0.001, or_greater))]
        air_density: f64 => air_density,
        /// The speed at which drag equals the weight at 9.81 m/s², in m/s. At 0 there is no drag.
        #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "m/s"))]
        terminal_speed: f64 => settings.terminal_speed,
        /// How fast the fins turn the nose into the airflow, in 1/s. 0 is no fins, as a lander needs.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "/s"))]
        stability: f64 => settings.stability,
        /// The speed at which the fins reach full effect, in m/s. Below it they fade with its square.
        #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s"))]
        fin_speed: f64 => settings.fin_speed,
        /// Cancels the body's damping in flight, so that the drag set here is the only drag.
        #[export]
        compensate_damping: bool => compensate_damping,

        /// From −1 (closes the throttle) to 1 (opens it), held until changed.
        #[export_group(name = "Input")]
        #[export(range = (-1.0, 1.0, 0.01))]
        throttle_input: f64 => input.throttle,
        /// From −1 to 1, held until changed. Positive tips the nose toward this node's −Z.
        #[export(range = (-1.0, 1.0, 0.01))]
        pitch_input: f64 => input.pitch,
        /// From −1 to 1, held until changed. Positive tips the nose toward this node's +X.
        #[export(range = (-1.0, 1.0, 0.01))]
        roll_input: f64 => input.roll,
        /// The world direction that a centred stick seeks instead of "up". See [method steer_toward].
        #[export]
        steer_direction: Vector3 => input.direction,
    }
}

#[godot_api]
impl INode3D for RocketEngine {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl RocketEngine {
    /// The result of [method is_burning] has changed.
    #[signal]
    fn burning_changed(burning: bool);

    /// The tank has become empty.
    #[signal]
    fn fuel_depleted();

    /// Sets [member throttle_input], [member pitch_input] and [member roll_input] at once.
    #[func(gd_self)]
    fn control(this: Gd<Self>, throttle: f64, pitch: f64, right: f64) {
        let member = member_of(&this);
        let inputs = [
            ("throttle_input", throttle),
            ("pitch_input", pitch),
            ("roll_input", right),
        ];
        if let Some([throttle, pitch, roll]) = member.accept_all(inputs) {
            member.edit("input", |rocket| {
                rocket.input = RocketInput {
                    throttle,
                    pitch,
                    roll,
                    ..rocket.input
                }
            });
        }
    }

    /// Turns the nose toward a world direction at the full steering rate, while the stick is
    /// centred. It holds until changed; [constant Vector3.ZERO] goes back to standing upright.
    #[func(gd_self)]
    fn steer_toward(this: Gd<Self>, direction: Vector3) {
        Self::set_steer_direction(this, direction);
    }

    /// Whether the engine is working, with the throttle open and fuel left. Use it for flame and sound.
    #[func]
    fn is_burning(&self) -> bool {
        self.member.is_burning()
    }

    /// The speed along the nose as of the last step, in m/s.
    #[func]
    fn get_speed(&self) -> f32 {
        self.member.role.borrow().state.speed
    }

    /// The speed against gravity as of the last step, in m/s.
    #[func]
    fn get_climb_rate(&self) -> f32 {
        self.member.role.borrow().state.climb_rate
    }

    /// [member pitch_input] as eased by [member stick_rate].
    #[func]
    fn get_pitch(&self) -> f32 {
        self.member.role.borrow().state.pitch
    }

    /// [member roll_input] as eased by [member stick_rate].
    #[func]
    fn get_roll(&self) -> f32 {
        self.member.role.borrow().state.roll
    }

    /// What full throttle would give now, in m/s², before gravity and drag. It is 0 for an engine
    /// that is disabled, destroyed or out of fuel.
    #[func]
    fn get_max_acceleration(&self) -> f32 {
        let link = &self.member.link;
        if !link.is_working() || self.get_fuel() == 0.0 {
            return 0.0;
        }
        let power = link.rig().map(|rig| rig.power.get()).unwrap_or_default();
        self.member.role.borrow().settings.max_acceleration(power)
    }

    /// The rocket's tuning by property name, as a preset for [method set_settings].
    #[func]
    fn get_settings(&self) -> VarDictionary {
        get_settings(&self.member)
    }

    /// Applies a preset, which may be partial. An unknown key or a bad value is an error, and
    /// changes nothing.
    #[func(gd_self)]
    fn set_settings(this: Gd<Self>, settings: AnyDictionary) -> Error {
        set_settings(&member_of(&this), &settings)
    }

    #[func]
    fn get_fuel(&self) -> f64 {
        let rocket = self.member.role.borrow();
        rocket.state.fuel_left(&rocket.settings)
    }

    #[func(gd_self)]
    fn set_fuel(this: impl This<RocketEngine>, value: f64) {
        this.member()
            .write("fuel", value, |rocket| &mut rocket.state.fuel);
    }
}
