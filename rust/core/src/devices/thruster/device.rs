//! The thruster drive as part of a ship.

use glam::{BVec3, Mat3, Vec3};

use super::leverage::Leverage;
use super::propulsion::Surveyed;
use super::{
    Allocator, Assist, Balance, Envelope, Heading, Mooring, Propulsion, ThrusterInput,
    ThrusterSettings,
};
use crate::body::{BodySnapshot, Pose, Wrench};
use crate::devices::force::{Force, PlacedForce, Space};
use crate::devices::seat::Command;
use crate::devices::tank::Tank;
use crate::property::*;
use crate::ship::{Argument, Device, Fitted, Id, Rack, Ship, Switches, Tick, World, addresses};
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

/// A drive's picture of its ship.
///
/// Not every change is announced: mass and a named value are not. So each step compares what may
/// have changed, and reloads the allocator once if anything differs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Helm {
    pub(super) ship: Propulsion,
    /// The forces' revision and the ship's power, if `ship` cannot change without them.
    as_of: Option<(u64, f32)>,
    pub(super) allocator: Allocator,
    /// The ship whose envelope the allocator holds.
    surveyed: Surveyed,
    /// Once `auto_tilt` has needed it for this `ship`.
    pub(super) leverage: Option<Leverage>,
    /// What `authority_changed` last stood for.
    announced: Envelope,
}

impl Helm {
    /// What a step reads beyond the drive itself.
    pub(crate) fn memory(&self) -> [std::ops::Range<usize>; 2] {
        let columns = &self.allocator.solver.columns;
        [addresses(&self.ship.thrusters), addresses(columns)]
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

impl Ship {
    /// What a drive has to fly with now, on `body`. One that does not work has nothing.
    pub fn propulsion(&self, drive: Id, body: &BodySnapshot, locks: BVec3) -> Option<Propulsion> {
        let (drive, body) = (self.get::<Thruster>(drive)?, locked(*body, locks));
        let mut ship = Propulsion::default();
        if drive.is_working() {
            ship.equip(&drive.fitting.mount, &drive.settings, &body);
            ship.list_thrusters(self.rack(), self.power().thrust, &body);
        }
        Some(ship)
    }
}

impl Propulsion {
    /// Takes in the drive and the body, and returns whether either differs.
    fn equip(&mut self, mount: &Pose, settings: &ThrusterSettings, body: &BodySnapshot) -> bool {
        self.weigh(body)
            | renew(&mut self.axes, mount.rotation)
            | renew(&mut self.gyro_acceleration, settings.gyro_acceleration)
    }

    /// Renews the thrusters. It returns whether any differs, and whether all announce their changes.
    fn list_thrusters(
        &mut self,
        forces: &Rack<Force>,
        power: f32,
        body: &BodySnapshot,
    ) -> (bool, bool) {
        let (mut count, mut differs, mut fixed) = (0, false, true);
        for force in forces.all().iter().filter(|force| force.allocated) {
            let (settings, mount) = (&force.settings, &force.fitting.mount);
            let output = settings.output(forces.shared.followed(force) * power);
            let local = (settings.space, settings.point_space) == (Space::Local, Space::Local);
            let thruster = match (force.runs() && !force.is_dry(), local) {
                (false, _) => PlacedForce::default(),
                (true, true) => settings.place(output, mount, &self.body),
                (true, false) => (settings.place(output, mount, body))
                    .transformed(body.pose.rotation.transpose(), 1.0),
            };
            match self.thrusters.get_mut(count) {
                Some(known) => differs |= renew(known, thruster),
                None => {
                    self.thrusters.push(thruster);
                    differs = true;
                }
            }
            fixed = fixed && local && force.scale_value.is_empty();
            count += 1;
        }
        differs |= count < self.thrusters.len();
        self.thrusters.truncate(count);
        (differs, fixed)
    }
}

/// Takes the locked axes out of the inertia, so that no thrust is spent on balancing about them.
/// Jolt does that itself, but GodotPhysics3D does not.
fn locked(mut body: BodySnapshot, locks: BVec3) -> BodySnapshot {
    if locks.any() {
        let free = Mat3::from_diagonal(Vec3::from(!locks));
        body.inverse_inertia = free * body.inverse_inertia * free;
    }
    body
}

/// Stores `value`, and returns whether it is new.
fn renew<T: PartialEq + Copy>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != value
}

impl Fitted<Thruster> {
    /// Brings the allocator up to date, and tells of a change in what the ship can do.
    fn take_stock(&mut self, forces: &Rack<Force>, tick: &mut Tick, locks: BVec3) {
        let mut envelope = Envelope::default();
        if self.is_working() {
            let mut body = *tick.at.body;
            // GodotPhysics3D has no inertia until it has stepped the body. Any will do to balance on.
            let guessing = body.inverse_inertia == Mat3::ZERO && !tick.at.stepped;
            if guessing {
                body.inverse_inertia = Mat3::IDENTITY / body.mass;
            }
            let (body, Thruster { helm, settings, .. }) = (locked(body, locks), &mut self.device);
            let (ship, now) = (&mut helm.ship, Some((forces.revision, tick.power.thrust)));
            let changed = ship.equip(&self.fitting.mount, settings, &body);
            if changed || helm.as_of != now {
                let (differs, fixed) = ship.list_thrusters(forces, tick.power.thrust, &body);
                helm.as_of = now.filter(|_| fixed);
                if changed && tick.has_tanks && helm.surveyed.is_like(ship) {
                    helm.allocator.mount(ship);
                } else if changed || differs {
                    helm.allocator.load(ship);
                    helm.surveyed.take(ship);
                    helm.leverage = None;
                }
            }
            if settings.auto_tilt && helm.leverage.is_none() {
                helm.leverage = Some(helm.allocator.leverage());
            }
            if guessing {
                return;
            }
            envelope = helm.allocator.envelope();
        }
        if envelope != self.helm.announced && envelope.differs_from(&self.helm.announced) {
            self.helm.announced = envelope;
            (self.fitting).signal(tick.events, "authority_changed", Argument::None);
        }
    }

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

/// Has the drives that have yet to measure their ship do so, for an autopilot that steps before them.
pub(crate) fn prepare(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    let unmeasured = |it: &&mut Fitted<Thruster>| it.helm.ship.thrusters.is_empty();
    for drive in ship.devices.thrusters.items.iter_mut().filter(unmeasured) {
        drive.take_stock(&ship.devices.forces, tick, world.locks());
    }
}

/// Flies the first active drive. The others stand by.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    let (drives, forces) = (&mut ship.devices.thrusters, &mut ship.devices.forces);
    if !drives.is_used() {
        return;
    }
    let locks = world.locks();
    for drive in &mut drives.items {
        drive.take_stock(forces, tick, locks);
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
