//! Keeping a drive's picture of its ship true.
//!
//! Not every change is reported: mass, a pivot above a thruster and a named value are not. So each
//! tick compares what may have changed, and reloads the allocator once if anything differs.

use glam::{Mat3, Vec3};
use pintle_core::body::BodySnapshot;
use pintle_core::force::{PlacedForce, Space};
use pintle_core::thruster::{Acceleration, Envelope, Propulsion};

use super::Thruster;
use crate::force::{self, Force};
use crate::member::Member;
use crate::rig::{Rig, Tick, unchecked};

/// Brings a drive's allocator up to date, and queues `authority_changed` if it is due.
pub fn update(tick: &Tick, member: &Member<Thruster>) {
    let (rig, drive) = (tick.rig, &mut *member.role.borrow_mut());
    let mut envelope = Envelope::default();
    if member.link.is_active() {
        let mut body = tick.body;
        // GodotPhysics3D has no inertia until it has stepped the body. Any will do to balance on.
        let guessing = body.inverse_inertia == Mat3::ZERO && !rig.probe.borrow().has_stepped();
        if guessing {
            body.inverse_inertia = Mat3::IDENTITY / body.mass;
        }
        lock_axes(rig, &mut body);
        let ship = &mut drive.ship;
        let mut changed = ship.weigh(&body);
        changed |= renew(&mut ship.axes, member.link.mount().rotation);
        changed |= renew(
            &mut ship.gyro_acceleration,
            drive.settings.gyro_acceleration,
        );

        let now = Some((rig.crew.forces.revision(), rig.power.get().thrust));
        if changed || drive.as_of != now {
            let (differs, fixed) = list_thrusters(rig, ship, &body);
            drive.as_of = now.filter(|_| fixed);
            if changed || differs {
                drive.allocator.load(ship);
            }
        }
        if guessing {
            return;
        }
        envelope = drive.allocator.envelope();
    }
    if envelope != drive.announced && envelope.differs_from(&drive.announced) {
        drive.announced = envelope;
        member.link.emit("authority_changed", []);
    }
}

/// Renews `ship.thrusters`. It returns whether any differs, and whether all report their changes.
fn list_thrusters(rig: &Rig, ship: &mut Propulsion, body: &BodySnapshot) -> (bool, bool) {
    let (mut count, mut differs, mut fixed) = (0, false, true);
    let power = rig.power.get().thrust;
    for node in rig.crew.forces.all().iter() {
        let force = node.role.borrow();
        if !force.allocated {
            continue;
        }
        let output = force.settings.output(force.followed(rig) * power);
        let thruster = place(node, &force, output, ship, body);
        match ship.thrusters.get_mut(count) {
            Some(known) => differs |= renew(known, thruster),
            None => {
                ship.thrusters.push(thruster);
                differs = true;
            }
        }
        fixed = fixed
            && is_local(&force)
            && force.scale_value.is_empty()
            && node.link.fixed_mount().is_some();
        count += 1;
    }
    differs |= count < ship.thrusters.len();
    ship.thrusters.truncate(count);
    (differs, fixed)
}

/// The most that the ship can do in a direction as of now, between ticks too. It can run a user's getter.
pub fn most(member: &Member<Thruster>, direction: Acceleration) -> Option<f32> {
    let rig = member.link.rig().filter(|_| member.link.is_active())?;
    let mut nodes = rig.crew.forces.all().clone();
    nodes.retain(|node| node.role.borrow().allocated);
    let outputs: Vec<f32> = nodes.iter().map(|node| force::full_output(node)).collect();

    let body = body_now(&rig)?;
    let mut ship = Propulsion {
        axes: member.link.mount().rotation,
        gyro_acceleration: member.role.borrow().settings.gyro_acceleration,
        ..Propulsion::default()
    };
    ship.weigh(&body);
    ship.thrusters = std::iter::zip(&nodes, outputs)
        .map(|(node, output)| place(node, &node.role.borrow(), output, &ship, &body))
        .collect();
    Some(ship.reach(direction))
}

/// The body as last read, with what has been set on its node since.
fn body_now(rig: &Rig) -> Option<BodySnapshot> {
    let (rigid, probe) = (rig.rigid()?, rig.probe.borrow());
    let mut body = probe.at_node(rig.body()?);
    body.mass = rigid.get_mass();
    let own = Vec3::from_array(rigid.get_inertia().to_array());
    let last = &probe.last;
    let local = if own.min_element() > 0.0 && !probe.has_stepped() {
        Mat3::from_diagonal(own.recip())
    } else if last.inverse_inertia == Mat3::ZERO && !probe.has_stepped() {
        Mat3::IDENTITY / body.mass
    } else {
        let growth = if own == Vec3::ZERO {
            body.mass / last.mass
        } else {
            1.0
        };
        last.pose.rotation.transpose() * last.inverse_inertia * last.pose.rotation / growth
    };
    body.inverse_inertia = body.pose.rotation * local * body.pose.rotation.transpose();
    lock_axes(rig, &mut body);
    Some(body)
}

/// Takes the locked axes out of the inertia, so that no thrust is spent on balancing about them.
/// Jolt does that itself, but GodotPhysics3D does not.
fn lock_axes(rig: &Rig, body: &mut BodySnapshot) {
    let locks = rig.body().and_then(unchecked::angular_locks);
    let free = Vec3::from_array(locks.unwrap_or_default().map(|locked| f32::from(!locked)));
    if free != Vec3::ONE {
        let free = Mat3::from_diagonal(free);
        body.inverse_inertia = free * body.inverse_inertia * free;
    }
}

/// A thruster at full throttle, in the body's axes. `body` is in the world's.
fn place(
    node: &Member<Force>,
    force: &Force,
    output: f32,
    ship: &Propulsion,
    body: &BodySnapshot,
) -> PlacedForce {
    let settings = &force.settings;
    if !node.link.runs() {
        PlacedForce::default()
    } else if is_local(force) {
        settings.place(output, &node.link.mount(), &ship.body)
    } else {
        settings
            .place(output, &node.link.mount(), body)
            .transformed(body.pose.rotation.transpose(), 1.0)
    }
}

fn is_local(force: &Force) -> bool {
    (force.settings.space, force.settings.point_space) == (Space::Local, Space::Local)
}

/// Stores `value`, and returns whether it is new.
fn renew<T: PartialEq + Copy>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != value
}
