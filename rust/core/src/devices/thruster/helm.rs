//! Keeping a drive's picture of its ship up to date.

use glam::{BVec3, Mat3, Vec3};

use super::leverage::Leverage;
use super::survey::{Surveyed, Weighing};
use super::{Allocator, Envelope, Propulsion, Thruster, ThrusterSettings};
use crate::body::{BodySnapshot, Pose};
use crate::devices::force::{Force, PlacedForce, Space};
use crate::ship::{Argument, Fitted, Id, Rack, Ship, Tick, World, addresses};

/// A drive's picture of its ship.
///
/// Not every change is announced: mass and a named value are not. So each step compares what may
/// have changed, and reloads the allocator once if anything differs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Helm {
    pub(super) ship: Propulsion,
    /// The forces' revision and the ship's power, if `ship` cannot change without them.
    pub(super) as_of: Option<(u64, f32)>,
    pub(super) allocator: Allocator,
    /// The ship whose envelope the allocator holds.
    surveyed: Surveyed,
    /// Once `auto_tilt` has needed it for that ship.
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

    /// Makes sure of the leverage. It goes with the envelope, however late it is first needed.
    pub(super) fn find_leverage(&mut self) {
        if self.leverage.is_none() {
            self.allocator.mount(self.surveyed.ship());
            self.leverage = Some(self.allocator.leverage());
            self.allocator.mount(&self.ship);
        }
    }

    fn survey(&mut self) {
        self.allocator.load(&self.ship);
        self.surveyed.take(&self.ship);
        self.leverage = None;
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
            self.follow(forces, tick, &locked(body, locks));
            if guessing {
                return;
            }
            envelope = self.helm.allocator.envelope();
        }
        if envelope != self.helm.announced && envelope.differs_from(&self.helm.announced) {
            self.helm.announced = envelope;
            (self.fitting).signal(tick.events, "authority_changed", Argument::None);
        }
    }

    fn follow(&mut self, forces: &Rack<Force>, tick: &Tick, body: &BodySnapshot) {
        let (drive, power) = (&mut self.device, tick.power.thrust);
        let (helm, now) = (&mut drive.helm, Some((forces.revision, power)));
        let mut changed = helm.ship.equip(&self.fitting.mount, &drive.settings, body);
        if tick.has_tanks && drive.weighing.is_news_to(&helm.surveyed) {
            // A save or a report has brought it.
            let present = helm.ship.body;
            helm.ship.body = drive.weighing.of(present);
            helm.ship.list_thrusters(forces, power, body);
            helm.survey();
            (helm.ship.body, changed) = (present, true);
        }
        if changed || helm.as_of != now {
            let (differs, fixed) = helm.ship.list_thrusters(forces, power, body);
            helm.as_of = now.filter(|_| fixed);
            if changed && tick.has_tanks && helm.surveyed.is_like(&helm.ship) {
                helm.allocator.mount(&helm.ship);
            } else if changed || differs {
                helm.survey();
            }
            drive.weighing = match tick.has_tanks {
                true => helm.surveyed.weighing(),
                false => Weighing::default(),
            };
        }
        if drive.settings.auto_tilt {
            helm.find_leverage();
        }
    }
}

/// Has each drive take in its ship as it is now. It comes before whatever steers by a drive.
#[inline]
pub(crate) fn prepare(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    for drive in &mut ship.devices.thrusters.items {
        drive.take_stock(&ship.devices.forces, tick, world.locks());
    }
}
