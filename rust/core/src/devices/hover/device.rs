//! The hover drive as part of a ship.

use glam::Vec3;

use super::{HoverInput, HoverSettings, HoverState, HoverStep, LiftMode};
use crate::devices::seat::Command;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Ship, Switches, Tick, World};
use crate::station::Station;

record! {
    /// A HoverDrive.
    pub struct Hover {
        /// Whether someone is aboard. The inputs are ignored while nobody is. A [PilotSeat] sets this.
        piloted: bool = true, CONTROL;
        /// What holds the ship up: the drive itself, or the body's [HoverPad]s.
        lift_mode: LiftMode = LiftMode::Free, SETTING.mode();
        /// Cancels the body's damping while flying, so that the speeds set here are the real ones.
        compensate_damping: bool = true, SETTING.group("Speed");
    }
    includes {
        switches: Switches,
        settings: HoverSettings,
        input: HoverInput,
        state: HoverState,
        station: Station,
    }
    derived {
        /// What `power_changed` last said.
        announced_power: bool = true,
        /// What has held the hull in the present turn.
        strain: super::Strain = Default::default(),
    }
}

impl Device for Hover {
    const CLASS: &str = "HoverDrive";
    const PUSHES: bool = true;
    const HAS_LEADER: bool = true;
    type Shared = ();

    fn switches(&self) -> Switches {
        self.switches
    }

    fn ignores(&self, name: &str) -> bool {
        match self.lift_mode {
            LiftMode::Free => name == "coasting",
            LiftMode::Pads => matches!(name, "climb_speed" | "climb_input"),
        }
    }

    fn piloted(&mut self) -> Option<&mut bool> {
        Some(&mut self.piloted)
    }

    fn obey(&mut self, command: &Command) {
        self.input = HoverInput {
            climb: command.climb,
            forward: command.forward,
            turn: command.right,
            strafe: command.strafe,
            brake: command.brake,
        };
    }

    fn changed(this: &mut Fitted<Self>, _: &str, events: &mut Vec<Event>) {
        this.announce(events);
    }
}

impl Fitted<Hover> {
    /// Switched on, and either piloted or set to park.
    pub fn is_powered(&self) -> bool {
        self.is_working() && (self.piloted || self.settings.park_when_empty)
    }

    fn announce(&mut self, events: &mut Vec<Event>) {
        let powered = self.is_powered();
        if std::mem::replace(&mut self.announced_power, powered) != powered {
            (self.fitting).signal(events, "power_changed", Argument::Switch(powered));
        }
    }
}

/// Flies the first powered drive. The others stand by.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    let (hovers, pads) = (&mut ship.devices.hovers, &mut ship.devices.pads.shared);
    let flying = hovers.leader(|it| it.is_powered() && tick.simulates(it));
    for (index, drive) in hovers.items.iter_mut().enumerate() {
        drive.announce(tick.events);
        let holds = flying == Some(index) && drive.lift_mode == LiftMode::Free;
        drive.station.begin(holds, &tick.at);
        if !tick.is_local(drive) {
            continue;
        }
        let (hover, body) = (&mut drive.device, tick.at.body);
        let stance = (hover.lift_mode == LiftMode::Pads).then_some(&pads.stance);
        let over_ground = stance.map(|stance| stance.seen_from_ground(body));
        let mut step = HoverStep {
            settings: &hover.settings,
            input: Some(hover.input)
                .filter(|_| hover.piloted)
                .unwrap_or_default(),
            power: tick.power,
            axes: body.axes(&drive.fitting.mount),
            body: over_ground.as_ref().unwrap_or(body),
            dt: tick.at.dt,
        };
        step.observe(&mut hover.state);
        if flying != Some(index) {
            continue;
        }
        step.confine(|| world.freedom());
        let ((linear, angular), lift) = match stance {
            Some(stance) => {
                let ride = step.ride(&mut hover.state, stance);
                pads.held = hover.state.settled;
                (ride, Vec3::ZERO)
            }
            None => (
                step.hold(&mut hover.state, &mut hover.station),
                tick.lift(hover.state.settled),
            ),
        };
        let linear = hover.strain.ease(linear, &step, hover.state.turn, tick);
        let (undamp, unspin) = match hover.compensate_damping && !hover.state.settled {
            true => tick.claim_undamping(),
            false => (Vec3::ZERO, Vec3::ZERO),
        };
        tick.accelerate(&drive.fitting, linear + lift + undamp, angular + unspin);
    }
}
