//! The pilot's seat, which passes a pilot's controls on to every device that takes them.

mod aim;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use aim::step as aim;
pub use aim::{Aiming, turned};

use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Id, Ship, Switches, Tick};
use crate::station::HELD;

/// What the pilot asks for. Each axis runs from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// Positive rises.
    pub climb: f32,
    /// Positive drives forward.
    pub forward: f32,
    /// Positive turns right.
    pub right: f32,
    /// Positive slides right.
    pub strafe: f32,
    /// Positive lifts the nose.
    pub pitch: f32,
    /// Positive rolls right.
    pub roll: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// How far the mouse moves the aim in this step, to the right and up, in rad.
    pub look: Vec2,
    /// Asks for boost.
    pub boost: bool,
    /// Holds the trigger.
    pub fire: bool,
    /// Holds the stage key.
    pub stage: bool,
}

record! {
    /// The input action for each control.
    pub struct Actions {
        /// Rises, or opens a rocket's throttle. Without this action: Space, or the right trigger.
        up: String = "ship_up".into(), LOCAL.named("up_action").group("Input Actions");
        /// Sinks, or closes a rocket's throttle. Without this action: V, or the left trigger.
        down: String = "ship_down".into(), LOCAL.named("down_action").group("Input Actions");
        /// Drives forward, or tips a rocket's nose that way. Without this action: W, or the left stick.
        forward: String = "ship_forward".into(),
            LOCAL.named("forward_action").group("Input Actions");
        /// Drives backward, or tips a rocket's nose that way. Without this action: S, or the left stick.
        back: String = "ship_back".into(), LOCAL.named("back_action").group("Input Actions");
        /// Turns left. Without this action: A, or the left stick.
        left: String = "ship_left".into(), LOCAL.named("left_action").group("Input Actions");
        /// Turns right. Without this action: D, or the left stick.
        right: String = "ship_right".into(), LOCAL.named("right_action").group("Input Actions");
        /// Holds [member ModularShip.boosting]. Without this action: Shift, or a click of the left stick.
        boost: String = "ship_boost".into(), LOCAL.named("boost_action").group("Input Actions");
        /// Fires every [ShipWeapon], except on a turret with [member ShipTurret.auto_fire]. Without this action: F, or the bottom face button.
        fire: String = "ship_fire".into(), LOCAL.named("fire_action").group("Input Actions");
        /// Holds [member HoverDrive.brake_input]. Without this action: B, or the left face button.
        brake: String = "ship_brake".into(),
            LOCAL.named("brake_action").group("Input Actions").subgroup("Strafe and Brake", "");
        /// Slides left. Without this action: Q, or the left shoulder button.
        strafe_left: String = "ship_strafe_left".into(),
            LOCAL.named("strafe_left_action").group("Input Actions")
                .subgroup("Strafe and Brake", "");
        /// Slides right. Without this action: E, or the right shoulder button.
        strafe_right: String = "ship_strafe_right".into(),
            LOCAL.named("strafe_right_action").group("Input Actions")
                .subgroup("Strafe and Brake", "");
        /// Pitches a thruster ship up. Without this action: the Up key, or the right stick pulled back.
        pitch_up: String = "ship_pitch_up".into(),
            LOCAL.named("pitch_up_action").group("Input Actions").subgroup("Thruster Ships", "");
        /// Pitches a thruster ship down. Without this action: the Down key, or the right stick pushed forward.
        pitch_down: String = "ship_pitch_down".into(),
            LOCAL.named("pitch_down_action").group("Input Actions").subgroup("Thruster Ships", "");
        /// Rolls a thruster ship left. Without this action: the Left key, or the right stick.
        roll_left: String = "ship_roll_left".into(),
            LOCAL.named("roll_left_action").group("Input Actions").subgroup("Thruster Ships", "");
        /// Rolls a thruster ship right. Without this action: the Right key, or the right stick.
        roll_right: String = "ship_roll_right".into(),
            LOCAL.named("roll_right_action").group("Input Actions").subgroup("Thruster Ships", "");
        /// Fires the next stage, once for each press. Without this action: G, or the top face button.
        stage: String = "ship_stage".into(),
            LOCAL.named("stage_action").group("Input Actions").subgroup("Rockets", "");
    }
}

record! {
    /// A PilotSeat.
    pub struct Seat {
        /// Whether someone sits here. The body's drives are piloted while any of its seats is occupied.
        occupied: bool = true, CONTROL;
        /// The mouse moves an aim, and the ship turns to it without overshoot. The keys and sticks that
        /// would turn the ship move the aim too. See [method get_aim_direction].
        mouse_aim: bool = false, LOCAL.group("Mouse").mode().held();
        /// How far the aim moves for each pixel of the mouse's travel, in rad.
        mouse_sensitivity: f32 = 0.002,
            LOCAL.group("Mouse").within(0.0, 1.0).slider(0.0, 1.0, 0.001).unit("°/px").angular();
        /// Moving the mouse forward lowers the aim.
        mouse_inverted: bool = false, LOCAL.group("Mouse");
        /// The aim in world axes, or zero while there is none.
        aim: Vec3 = Vec3::ZERO, HELD.signed().held();
        /// The index of the gamepad for controls that have no input action, or −1 for none.
        gamepad: i64 = 0,
            LOCAL.named("device").within(-1.0, i32::MAX as f64).slider(-1.0, 7.0, 1.0);
    }
    includes {
        switches: Switches,
        actions: Actions,
    }
    derived {
        /// What `occupied_changed` last said.
        announced: bool = true,
    }
}

/// What a ship's seats keep together.
#[derive(Clone, Debug, Default)]
pub struct Cockpit {
    /// The controls of the seat that [has them](Ship::pilot). The host sets this before each step.
    pub command: Command,
    /// While a seat aims by the mouse.
    pub aiming: Option<Box<Aiming>>,
    /// A pilot had the controls in the last step, with the stage key up.
    pub(crate) stage_armed: bool,
    /// A seat wrote the devices' inputs in the last step.
    in_control: bool,
    /// A seat has left since the last step. Its whole ship may be leaving, so the drives are told
    /// only if another step comes.
    vacated: bool,
}

impl Device for Seat {
    const CLASS: &str = "PilotSeat";
    const PLACED: bool = false;
    const HAS_LEADER: bool = true;
    type Shared = Cockpit;

    fn switches(&self) -> Switches {
        self.switches
    }

    fn ignores(&self, name: &str) -> bool {
        !self.mouse_aim && matches!(name, "mouse_sensitivity" | "mouse_inverted")
    }

    fn changed(this: &mut Fitted<Self>, _: &str, events: &mut Vec<Event>) {
        let occupied = this.occupied;
        if std::mem::replace(&mut this.announced, occupied) != occupied {
            (this.fitting).signal(events, "occupied_changed", Argument::Switch(occupied));
        }
    }

    fn affects(ship: &mut Ship, id: Id, name: &str, events: &mut Vec<Event>) {
        if name == "occupied" {
            // The drives' signals come before the seat's.
            let own = events.pop_if(|event| event.device == id);
            ship.tell_drives(Some(events));
            events.extend(own);
        }
        ship.let_go_if_unmanned();
    }

    fn joined(ship: &mut Ship, _: Id) {
        ship.tell_drives(None);
    }

    fn left(_: &mut Fitted<Self>, ship: &mut Ship) {
        ship.devices.seats.shared.vacated = true;
        ship.let_go_if_unmanned();
    }
}

impl Ship {
    /// Whether anyone is seated or an autopilot stands in, if there is a seat at all.
    pub fn is_occupied(&self) -> Option<bool> {
        let seats = self.devices.seats.all().iter();
        let seated = seats.map(|seat| seat.occupied).reduce(|a, b| a || b)?;
        Some(seated || self.is_on_autopilot())
    }

    /// The seat that has the controls on a peer with or without `authority`.
    pub fn pilot(&self, authority: bool) -> Option<&Fitted<Seat>> {
        self.devices.seats.first(|seat| {
            seat.occupied && seat.runs() && (authority || seat.switches.simulate_on_all_peers)
        })
    }

    pub(crate) fn tell_drives(&mut self, mut events: Option<&mut Vec<Event>>) {
        if let Some(occupied) = self.is_occupied() {
            for rack in self.devices.racks_mut() {
                rack.set_piloted(occupied, events.as_deref_mut());
            }
        }
    }

    /// At once, so that a script which takes over in the same frame is not overwritten.
    fn let_go_if_unmanned(&mut self) {
        let seats = &mut self.devices.seats;
        let manned = seats.all().iter().any(|it| it.occupied && it.is_working());
        if !manned && std::mem::take(&mut seats.shared.in_control) {
            let aimed = seats.shared.aiming.take().and_then(|it| it.taken);
            self.hand_over(aimed, None);
            self.obey(&Command::default());
        }
    }

    fn obey(&mut self, command: &Command) {
        for rack in self.devices.racks_mut() {
            rack.obey(command);
        }
    }
}

/// Feeds the devices from the first occupied seat.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    if !ship.devices.seats.is_used() {
        return;
    }
    if std::mem::take(&mut ship.devices.seats.shared.vacated) {
        ship.tell_drives(None);
    }
    let manned = ship.pilot(tick.at.authority).is_some();
    let cockpit = &mut ship.devices.seats.shared;
    let command = Some(cockpit.command).filter(|_| manned);
    if std::mem::replace(&mut cockpit.in_control, manned) || manned {
        ship.obey(&command.unwrap_or_default());
    }
    tick.outcome.watching |= manned;
}
