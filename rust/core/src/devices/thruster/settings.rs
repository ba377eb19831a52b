//! How a thruster ship handles.

use crate::property::*;

record! {
    /// A thruster drive's tuning. How hard the ship accelerates is up to its thrusters.
    #[derive(Copy)]
    pub struct ThrusterSettings {
        /// What reaction wheels give about each of this node's axes, in rad/s². They are used
        /// before the thrusters, and let a lopsided ship fly straight.
        gyro_acceleration: f32 = 0.0,
            TUNING.within(0.0, 1e3).slider(0.0, 720.0, 0.1).unit("°/s²").angular();
        /// If on, the inputs ask for a share of [member max_speed] and [member max_turn_rate],
        /// gravity is held, and releasing them stops the ship. If off, they ask for a share of the
        /// acceleration that is available in their direction, and the ship coasts.
        flight_assist: bool = true,
            TUNING.group("Flight Assist").saved(Saved::Always).sent(true).mode();
        /// The speed at full input, in m/s.
        max_speed: f32 = 50.0,
            TUNING.group("Flight Assist").within(0.0, 1e5).slider(0.0, 200.0, 0.1)
                .unit("m/s");
        /// The rate of turn at full input, in rad/s.
        max_turn_rate: f32 = 1.5,
            TUNING.group("Flight Assist").within(0.0, 100.0).slider(0.0, 360.0, 0.1)
                .unit("°/s").angular();
        /// How fast the velocity follows the input while there is thrust to spare, in 1/s.
        linear_response: f32 = 4.0,
            TUNING.group("Flight Assist").within(0.0, 1e5).slider(0.0, 20.0, 0.01)
                .unit("/s");
        /// How fast the spin follows the input while there is torque to spare, in 1/s.
        angular_response: f32 = 8.0,
            TUNING.group("Flight Assist").within(0.0, 1e5).slider(0.0, 40.0, 0.01)
                .unit("/s");
        /// For drones and landers, whose thrusters point along this node's +Y. Under gravity, the
        /// ship tilts to move and levels on release. [member linear_input] is then a velocity along
        /// the level axes of its heading, and [member angular_input] only yaws.
        auto_tilt: bool = false, TUNING.group("Flight Assist").mode();
        /// The steepest tilt, in rad. A ship tilts less if it needs the thrust to hold its height.
        max_tilt: f32 = 35_f32.to_radians(),
            TUNING.group("Flight Assist").within(0.0, std::f64::consts::FRAC_PI_3)
                .slider(0.0, 60.0, 0.1).unit("°").angular();
    }
}

/// How a drive takes its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assist {
    /// As accelerations.
    Off,
    /// As velocities.
    On,
    /// As velocities, which it gains by tilting.
    Tilting,
}

impl ThrusterSettings {
    /// The same settings with that assist.
    pub(super) fn with(self, assist: Assist) -> Self {
        Self {
            flight_assist: assist != Assist::Off,
            auto_tilt: assist == Assist::Tilting,
            ..self
        }
    }

    /// Whether the drive is to move its ship by tilting it.
    pub fn tilts(&self) -> bool {
        self.flight_assist && self.auto_tilt
    }
}
