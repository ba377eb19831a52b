//! The PilotSeat class.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::Seat;
use crate::member::{notify, ship_node};

ship_node! {
    /// Lets the player fly the body above, with no script.
    ///
    /// While occupied, it writes the inputs of every drive on the body, each physics step. A
    /// control follows its input action if the project defines one of that name, and otherwise a
    /// key and the gamepad. Disable the seat to hand over to a script with the ship still piloted.
    pub struct PilotSeat(Seat), switchable {
        /// Whether someone sits here. The body's drives are piloted while any of its seats is occupied.
        #[export]
        occupied: bool => occupied,
        /// The index of the gamepad for controls that have no input action, or −1 for none.
        #[export(range = (-1.0, 7.0, 1.0, or_greater))]
        device: i64 => device,

        /// Rises, or opens a rocket's throttle. Without this action: Space, or the right trigger.
        #[export_group(name = "Input Actions")]
        #[export]
        up_action: StringName => actions.up,
        /// Sinks, or closes a rocket's throttle. Without this action: V, or the left trigger.
        #[export]
        down_action: StringName => actions.down,
        /// Drives forward, or tips a rocket's nose that way. Without this action: W, or the left stick.
        #[export]
        forward_action: StringName => actions.forward,
        /// Drives backward, or tips a rocket's nose that way. Without this action: S, or the left stick.
        #[export]
        back_action: StringName => actions.back,
        /// Turns left. Without this action: A, or the left stick.
        #[export]
        left_action: StringName => actions.left,
        /// Turns right. Without this action: D, or the left stick.
        #[export]
        right_action: StringName => actions.right,
        /// Holds [member ModularShip.boosting]. Without this action: Shift, or a click of the left stick.
        #[export]
        boost_action: StringName => actions.boost,
        /// Fires every [ShipWeapon] that is not on a turret. Without this action: F, or the bottom face button.
        #[export]
        fire_action: StringName => actions.fire,

        /// Slides a thruster ship left. Without this action: Q, or the left shoulder button.
        #[export_subgroup(name = "Thruster Ships")]
        #[export]
        strafe_left_action: StringName => actions.strafe_left,
        /// Slides a thruster ship right. Without this action: E, or the right shoulder button.
        #[export]
        strafe_right_action: StringName => actions.strafe_right,
        /// Pitches a thruster ship up. Without this action: the Up key, or the right stick pulled back.
        #[export]
        pitch_up_action: StringName => actions.pitch_up,
        /// Pitches a thruster ship down. Without this action: the Down key, or the right stick pushed forward.
        #[export]
        pitch_down_action: StringName => actions.pitch_down,
        /// Rolls a thruster ship left. Without this action: the Left key, or the right stick.
        #[export]
        roll_left_action: StringName => actions.roll_left,
        /// Rolls a thruster ship right. Without this action: the Right key, or the right stick.
        #[export]
        roll_right_action: StringName => actions.roll_right,
    }
}

#[godot_api]
impl INode3D for PilotSeat {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl PilotSeat {
    /// Someone has got in or out.
    #[signal]
    fn occupied_changed(occupied: bool);
}
