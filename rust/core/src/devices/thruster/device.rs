//! The thruster drive as part of a ship.

use glam::Vec3;

use super::survey::Weighing;
use super::{Assist, Balance, Heading, Helm, Mooring, ThrusterInput, ThrusterSettings};
use crate::body::Wrench;
use crate::devices::force::{Force, PlacedForce};
use crate::devices::seat::Command;
use crate::devices::tank::Tank;
use crate::property::*;
use crate::ship::{Device, Fitted, Id, Rack, Ship, Switches, Tick, World};
use crate::station::Station;

/// Below this speed in m/s and spin in rad/s, a ship under gravity is standing on something.
const RESTING: f32 = 0.1;

record! {
    /// A ThrusterDrive.
    pub struct Thruster {
        /// Whether someone is aboard. The inputs are ignored while nobody is, though
        /// [member flight_assist] still holds the ship. A [PilotSeat] sets this.
        piloted: bool = true, CONTROL;
        /// Cancels the body's damping while [member flight_assist] is off too, so that the ship
        /// falls and coasts as in a vacuum.
        compensate_damping: bool = false, SETTING;
    }
    includes {
        switches: Switches,
        settings: ThrusterSettings,
        input: ThrusterInput,
        station: Station,
        balance: Balance,
        mooring: Mooring,
        heading: Heading,
        weighing: Weighing,
    }
    derived {
        /// The node whose motion counts as rest.
        reference: Option<Id> = None,
        /// The assist that an autopilot flies with, in place of the drive's own.
        borrowed: Option<Assist> = None,
        /// What it has worked out about its ship.
        helm: Helm = Helm::default(),
    }
}

impl Device for Thruster {
    const CLASS: &str = "ThrusterDrive";
    const PUSHES: bool = true;
    const HAS_LEADER: bool = true;
    /// Whether a drive set the forces' throttles in the last step.
    type Shared = bool;

    fn switches(&self) -> Switches {
        self.switches
    }

    fn ignores(&self, name: &str) -> bool {
        let assisted = [
            "max_speed",
            "max_turn_rate",
            "linear_response",
            "angular_response",
            "auto_tilt",
        ];
        !self.settings.flight_assist && assisted.contains(&name)
            || !self.settings.tilts() && name == "max_tilt"
    }

    fn piloted(&mut self) -> Option<&mut bool> {
        Some(&mut self.piloted)
    }

    fn obey(&mut self, command: &Command) {
        self.input = ThrusterInput {
            linear: Vec3::new(command.strafe, command.climb, -command.forward),
            angular: Vec3::new(command.pitch, -command.right, -command.roll),
        };
    }

    fn left(this: &mut Fitted<Self>, _: &mut Ship) {
        this.helm.as_of = None;
    }
}

impl Thruster {
    /// Its ready-made ways to fly. The first is the default.
    pub const PRESETS: &[preset::Named] = &[
        ("Assisted", &[("flight_assist", Value::Switch(true))]),
        (
            "Lander",
            &[
                ("flight_assist", Value::Switch(false)),
                ("compensate_damping", Value::Switch(true)),
            ],
        ),
    ];

    /// Has another node's motion count as rest, or none.
    pub fn set_reference(&mut self, reference: Option<Id>) {
        let former = std::mem::replace(&mut self.reference, reference);
        // A save may be loaded before the game names the reference that it was made with.
        if former.is_some() && former != reference {
            (self.mooring, self.station.rest_climb) = Default::default();
        }
    }
}

impl Fitted<Thruster> {
    /// Draws the propellant for the throttles that have been allocated, and returns the share of
    /// them that it pays for. All give way alike, so that a tank's last drop turns nothing.
    fn draw(&self, forces: &[Fitted<Force>], tanks: &mut Rack<Tank>, tick: &mut Tick) -> f32 {
        let burning = (self.helm.ship.thrusters.iter()).zip(self.helm.allocator.throttles());
        for (force, (thruster, throttle)) in forces.iter().filter(|it| it.allocated).zip(burning) {
            if force.burns_tanks() {
                let thrust = thruster.force.length() * throttle;
                (tanks.shared).ask(&force.intake, thrust, force.specific_impulse, tick.at.dt);
            }
        }
        let share = tanks.shared.ration();
        tanks.serve(tick);
        share
    }

    /// Cancels the damping that no assist has. A ship that stands still is left to sleep.
    fn coast(&self, tick: &mut Tick) {
        let body = tick.at.body;
        if body.gravity == Vec3::ZERO || body.velocity.length().max(body.spin.length()) > RESTING {
            let (linear, angular) = tick.claim_exact_undamping();
            tick.outcome.wrench += body.wrench_for(linear, angular);
        }
    }

    /// Hands out that `share` of the throttles, and adds what the thrusters and the gyros give.
    fn burn(&self, forces: &mut [Fitted<Force>], share: f32, tick: &mut Tick) {
        let (
            Helm {
                ship, allocator, ..
            },
            outward,
        ) = (&self.helm, tick.at.body.pose.rotation);
        let to_world = |wrench: Wrench| PlacedForce::from(wrench).transformed(outward, 1.0);
        let mut sum = Wrench::ZERO;
        let burning = ship.thrusters.iter().zip(allocator.throttles());
        for (force, (thruster, throttle)) in
            forces.iter_mut().filter(|it| it.allocated).zip(burning)
        {
            let throttle = throttle * share;
            force.throttle = throttle;
            if throttle > 0.0 {
                let wrench = thruster.wrench();
                sum.force += wrench.force * throttle;
                sum.torque += wrench.torque * throttle;
            }
        }
        // The sum has no lever, so it stays balanced even if the engine corrects the centre of mass.
        let thrust = to_world(sum);
        tick.exhaust.force += thrust.force;
        tick.add(&thrust);
        let wheels = Wrench {
            force: Vec3::ZERO,
            torque: ship.body.torque_for(ship.axes * allocator.gyro() * share),
        };
        tick.push(&self.fitting, to_world(wheels));
    }
}

/// Flies the first active drive. The others stand by.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    let (drives, forces) = (&mut ship.devices.thrusters, &mut ship.devices.forces);
    if !drives.is_used() {
        return;
    }
    let flying = drives.leader(|it| tick.simulates(it));
    for (index, drive) in drives.items.iter_mut().enumerate() {
        let holds = flying == Some(index) && drive.flown().flight_assist && !tick.is_weightless();
        drive.station.begin(holds, &tick.at);
        if flying != Some(index) && drive.mooring.frame.is_some() {
            drive.mooring = Mooring::default();
        }
        if drive.station.expected.is_none() {
            drive.balance.expected = None;
        }
    }
    let was_in_control = std::mem::replace(&mut drives.shared, flying.is_some());
    if let Some(drive) = flying.and_then(|index| drives.items.get_mut(index)) {
        drive.steer(tick, world);
        let share = match tick.has_tanks {
            true => drive.draw(&forces.items, &mut ship.devices.tanks, tick),
            false => 1.0,
        };
        drive.burn(&mut forces.items, share, tick);
        if drive.compensate_damping && !drive.flown().flight_assist {
            drive.coast(tick);
        }
    } else if was_in_control {
        forces.items.iter_mut().for_each(|it| it.throttle = 0.0);
    }
}
