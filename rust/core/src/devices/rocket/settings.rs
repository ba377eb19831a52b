//! How a rocket flies.

use crate::body::STANDARD_GRAVITY;
use crate::power::DrivePower;
use crate::property::*;

/// The density of standard air, in kg/m³.
pub(super) const SEA_LEVEL_AIR: f32 = 1.225;

record! {
    /// A rocket's tuning. Only with `thrust_force` or `drag_area` does the rocket's mass count.
    #[derive(Copy)]
    pub struct RocketSettings {
        /// The thrust at full throttle, as a multiple of the body's weight at 9.81 m/s². Above 1 it lifts off.
        thrust: f32 = 2.0,
            TUNING.group("Engine").within(0.0, 1e4).slider(0.0, 10.0, 0.01).unit("× weight");
        /// The thrust at full throttle, in N. Above 0 it replaces [member thrust] and acts at this
        /// node, so a lighter ship gains speed faster and an engine off the centre line turns it.
        thrust_force: f32 = 0.0,
            TUNING.group("Engine").within(0.0, 1e15).slider(0.0, 100000.0, 0.001).unit("N");
        /// How long a kilogram of propellant can give a thrust of its own weight, in s. Above 0 the
        /// engine burns the [PropellantTank]s of its own part, or else the nearest toward the hull,
        /// and [member burn_time] does not count.
        specific_impulse: f32 = 0.0,
            TUNING.group("Engine").within(0.0, 1e9).slider(0.0, 500.0, 0.1).unit("s");
        /// How fast [member throttle_input] moves the throttle, in full throttles per second.
        throttle_rate: f32 = 0.5,
            TUNING.group("Engine").within(0.0, 1e5).slider(0.0, 10.0, 0.01).unit("/s");
        /// How long a full tank lasts at full throttle, in s. At 0 it never runs out.
        burn_time: f32 = 60.0,
            TUNING.group("Engine").within(0.0, 1e9).slider(0.0, 600.0, 0.1).unit("s");
        /// The gimbal's rate of turn at full stick and full throttle, in rad/s. It needs a burning engine.
        steer_rate: f32 = 0.8,
            TUNING.group("Steering").within(0.0, 100.0).slider(0.0, 180.0, 0.1).unit("°/s")
                .angular();
        /// The steering thrusters' rate of turn at full stick, in rad/s. They need no fuel; 0 is none.
        rcs_rate: f32 = 0.3,
            TUNING.group("Steering").within(0.0, 100.0).slider(0.0, 180.0, 0.1).unit("°/s")
                .angular();
        /// The fastest that a centred stick stands the rocket back up, in rad/s. At 0 it does not.
        upright: f32 = 0.5,
            TUNING.group("Steering").within(0.0, 100.0).slider(0.0, 180.0, 0.1).unit("°/s")
                .angular();
        /// How fast the body's spin follows the steering and the fins, in 1/s.
        attitude_response: f32 = 4.0,
            TUNING.group("Steering").within(0.0, 1e5).slider(0.0, 40.0, 0.01).unit("/s");
        /// How fast the stick follows its inputs, in full travels per second. 0 follows at once.
        stick_rate: f32 = 3.0,
            TUNING.group("Steering").within(0.0, 1e5).slider(0.0, 20.0, 0.01).unit("/s");
        /// The speed at which drag equals the weight at 9.81 m/s², in m/s. At 0 there is no drag.
        terminal_speed: f32 = 90.0,
            TUNING.group("Air").within(0.0, 1e5).slider(0.0, 500.0, 0.1).unit("m/s");
        /// The drag coefficient times the frontal area, in m². Above 0 it replaces
        /// [member terminal_speed], so that a heavier ship falls faster.
        drag_area: f32 = 0.0,
            TUNING.group("Air").within(0.0, 1e9).slider(0.0, 20.0, 0.001).unit("m²");
        /// How fast the fins turn the nose into the airflow, in 1/s. 0 is no fins, as a lander needs.
        stability: f32 = 1.5,
            TUNING.group("Air").within(0.0, 1e5).slider(0.0, 10.0, 0.01).unit("/s");
        /// The speed at which the fins reach full effect, in m/s. Below it they fade with its square.
        fin_speed: f32 = 40.0,
            TUNING.group("Air").within(0.0, 1e5).slider(0.0, 200.0, 0.1).unit("m/s");
    }
}

impl RocketSettings {
    /// What the engine alone gives `mass` kg at full throttle, in m/s².
    pub fn acceleration_of(&self, mass: f32, power: DrivePower) -> f32 {
        match self.thrust_force > 0.0 {
            true => self.thrust_force * power.thrust / mass,
            false => self.max_acceleration(power),
        }
    }

    /// Where the drag on `mass` kg equals its standard weight in standard air, in m/s. 0 is no drag.
    pub fn terminal_speed_at(&self, mass: f32) -> f32 {
        match self.drag_area > 0.0 {
            true => (2.0 * mass * STANDARD_GRAVITY / (SEA_LEVEL_AIR * self.drag_area)).sqrt(),
            false => self.terminal_speed,
        }
    }

    /// What `thrust` stands for, in m/s².
    pub fn max_acceleration(&self, power: DrivePower) -> f32 {
        self.thrust * power.thrust * STANDARD_GRAVITY
    }
}
