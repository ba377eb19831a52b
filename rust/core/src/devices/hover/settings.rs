//! How a hover ship handles.

use crate::property::*;

/// The steepest lean, in rad. At a right angle the ship would lose its heading.
const STEEPEST_LEAN: f64 = 1.3;

record! {
    /// A hover drive's tuning. None of it depends on the ship's mass.
    #[derive(Copy)]
    pub struct HoverSettings {
        /// Stays afloat with nobody aboard. Otherwise the drive powers down and the ship falls.
        park_when_empty: bool = true, TUNING;
        /// The speed at full forward, in m/s.
        top_speed: f32 = 25.0,
            TUNING.group("Speed").within(0.0, 1e5).slider(0.0, 100.0, 0.1).unit("m/s");
        /// The speed at full reverse, as a share of [member top_speed].
        reverse_speed: f32 = 0.5, TUNING.group("Speed").within(0.0, 100.0).slider(0.0, 1.0, 0.01);
        /// The speed of rising and sinking, in m/s.
        climb_speed: f32 = 8.0,
            TUNING.group("Speed").within(0.0, 1e5).slider(0.0, 50.0, 0.1).unit("m/s");
        /// The speed of sliding sideways at full [member strafe_input], in m/s.
        strafe_speed: f32 = 0.0,
            TUNING.group("Speed").within(0.0, 1e5).slider(0.0, 50.0, 0.1).unit("m/s");
        /// The most that the drive changes its velocity by, in m/s². Raise it for tighter turns.
        /// It is also the most cargo weight that the ship carries, for each kg of its own mass.
        /// With [constant LIFT_PADS] it limits only speeding up, strafing and braking, and [member grip] does the cornering.
        acceleration: f32 = 12.0,
            TUNING.group("Speed").within(0.0, 1e5).slider(0.0, 100.0, 0.1).unit("m/s²");
        /// How fast the velocity follows the inputs, in 1/s. A low value slides and a high one bites.
        grip: f32 = 2.0, TUNING.group("Speed").within(0.0, 1e5).slider(0.0, 20.0, 0.01).unit("/s");
        /// With [constant LIFT_PADS], speed beyond what the throttle asks for dies away slowly, so
        /// the craft glides when released and keeps a boost. Stop it with [member brake_input].
        coasting: bool = false, TUNING.group("Speed");
        /// The rate of turn at full lock, in rad/s.
        yaw_rate: f32 = 1.5,
            TUNING.group("Attitude").within(0.0, 100.0).slider(0.0, 360.0, 0.1).unit("°/s")
                .angular();
        /// How fast the turn follows [member turn_input], in full locks per second. 0 follows at once.
        turn_input_rate: f32 = 4.0,
            TUNING.group("Attitude").within(0.0, 1e5).slider(0.0, 20.0, 0.01).unit("/s");
        /// How fast the ship rights itself, in 1/s.
        level_rate: f32 = 4.0,
            TUNING.group("Attitude").within(0.0, 1e5).slider(0.0, 20.0, 0.01).unit("/s");
        /// The lean into a full turn, in rad, reached at half of [member top_speed]. It is for looks only.
        bank_angle: f32 = 0.3,
            TUNING.group("Attitude").within(-STEEPEST_LEAN, STEEPEST_LEAN).slider(-74.0, 74.0, 0.1)
                .angular();
        /// The dip of the nose at full forward, in rad. It is for looks only.
        pitch_angle: f32 = 0.1,
            TUNING.group("Attitude").within(-STEEPEST_LEAN, STEEPEST_LEAN).slider(-74.0, 74.0, 0.1)
                .angular();
        /// How fast the body's spin follows the drive, in 1/s.
        attitude_response: f32 = 8.0,
            TUNING.group("Attitude").within(0.0, 1e5).slider(0.0, 40.0, 0.01).unit("/s");
    }
}
