//! One step of a ship's autopilot: plan the order, keep clear, and hand that to the drive.

use glam::Vec3;

use super::device::{Autopilot, Order, Voyage};
use super::flight::{Failure, Flight, GONE};
use super::guns::{self, Battery};
use crate::devices::seat::Command;
use crate::drive::{Drive, Taken};
use crate::ship::{Argument, Fitted, Ship, Tick, World};

/// A drive has to be unable for this many seconds before an order fails. A new one has yet to
/// measure its ship, and a script may be swapping one for another.
const GRACE: f32 = 0.25;

/// A nose that is this near its direction, in rad, faces it.
const FACING: f32 = 0.017;

fn leader(ship: &Ship, tick: &Tick) -> Option<usize> {
    (ship.devices.autopilots).leader(|it| it.is_engaged() && tick.simulates(it))
}

/// Takes the flight controls from the seat, while there is an order. It comes before the seat's step.
#[inline]
pub(crate) fn claim(ship: &mut Ship, tick: &Tick) {
    if ship.devices.autopilots.is_empty() || ship.devices.seats.is_empty() {
        return;
    }
    let autopilots = ship.devices.autopilots.all();
    if leader(ship, tick).is_some_and(|index| autopilots[index].order != Order::None) {
        let command = &mut ship.devices.seats.shared.command;
        *command = Command {
            boost: command.boost,
            fire: command.fire,
            ..Command::default()
        };
    }
}

/// Flies the first autopilot that has something to do. The others stand by.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    if ship.devices.autopilots.is_empty() {
        return;
    }
    ship.follow_ports(tick);
    let leader = leader(ship, tick);
    let mut autopilots = std::mem::take(&mut ship.devices.autopilots.items);
    let mut taken = None;
    for (index, pilot) in autopilots.iter_mut().enumerate() {
        let linked = link(pilot, world);
        if leader == Some(index) {
            let outcome = linked.and_then(|()| fly(ship, pilot, tick, world, &mut taken));
            if let Err(reason) = outcome {
                // Only the authority says so. A pilot's peer may just not have the target.
                let foreseen = ship.is_predicted() && !pilot.switches.simulate_on_all_peers;
                pilot.voyage.given_up |= foreseen;
                give_up(pilot, reason, tick);
                // The inputs of the failed order must not stand for this step.
                _ = fly(ship, pilot, tick, world, &mut taken);
            }
            pilot.announce(tick.events);
        }
    }
    ship.devices.autopilots.items = autopilots;
    // A replica's inputs are the authority's to set.
    let former = std::mem::replace(&mut ship.devices.autopilots.shared.taken, taken);
    ship.hand_over(former.filter(|_| tick.at.authority), taken);
}

/// Keeps the target and its path in step.
fn link(pilot: &mut Fitted<Autopilot>, world: &mut impl World) -> Result<(), Failure> {
    let id = pilot.fitting.id;
    if std::mem::take(&mut pilot.unlinked) {
        let path = Some(pilot.target_path.as_str()).filter(|it| !it.is_empty());
        let found = path.map(|path| world.node_at(id, path).or(pilot.target));
        pilot.target = found.flatten();
        pilot.begun = (pilot.order, pilot.target);
        if found == Some(None) && !matches!(pilot.order, Order::None | Order::Hold) {
            return Err(GONE);
        }
    } else if let Some(target) = pilot.target.filter(|_| pilot.target_path.is_empty()) {
        pilot.target_path = world.path_to(id, target).unwrap_or_default();
    }
    Ok(())
}

fn give_up(pilot: &mut Fitted<Autopilot>, reason: Failure, tick: &mut Tick) {
    if !pilot.voyage.given_up {
        (pilot.fitting).signal(tick.events, "failed", Argument::Text(reason));
    }
    if pilot.order == Order::None {
        pilot.facing = Vec3::ZERO;
    } else {
        pilot.order = Order::Hold;
    }
    pilot.set_target(None);
    pilot.begun = (pilot.order, None);
    (pilot.arrived, pilot.lookout.detouring) = (false, false);
    pilot.voyage = Voyage {
        given_up: pilot.order == Order::Hold,
        ..Voyage::default()
    };
}

/// Sets the drive's inputs, and notes which were `taken`.
fn fly(
    ship: &mut Ship,
    pilot: &mut Fitted<Autopilot>,
    tick: &mut Tick,
    world: &mut impl World,
    taken: &mut Option<Taken>,
) -> Result<(), Failure> {
    let (pilot, at) = (&mut pilot.device, tick.at);
    let (all, attacks) = (pilot.order != Order::None, pilot.order == Order::Attack);
    pilot.feel.observe(tick);
    let guns = attacks.then(|| Battery::of(ship, &at, world)).flatten();
    let (feel, mut survey) = (pilot.feel, pilot.survey);
    let flown = ship.with_drive(tick, (&feel, &mut survey), |drive| {
        let looking = all && pilot.lookout.is_due(pilot.avoid_mask, &at, world);
        let mut flight = Flight {
            pilot,
            drive,
            body: at.body,
            world,
            dt: at.dt,
            looking,
        };
        match all {
            true => flight.carry_out(guns),
            false => Ok((flight.face(), None)),
        }
    });
    pilot.survey = survey;
    *taken = flown.as_ref().map(|&(kind, _)| Taken { kind, all });
    let (at_rest, flaw) = flown
        .map_or(Ok((false, Some("the ship has no working drive"))), |it| {
            it.1
        })?;
    let voyage = &mut pilot.voyage;
    tick.outcome.watching |= !at_rest && !voyage.given_up;
    voyage.unable = (voyage.unable + at.dt) * f32::from(flaw.is_some() && !voyage.given_up);
    if let Some(flaw) = flaw.filter(|_| voyage.unable > GRACE) {
        return Err(flaw);
    }
    if let Some(track) = voyage.track.filter(|_| attacks) {
        guns::fire(ship, &track, &at, world);
    }
    Ok(())
}

impl<W: World> Flight<'_, W> {
    /// Flies the order. It returns whether the ship is at rest, and what keeps its drive from flying.
    fn carry_out(&mut self, guns: Option<Battery>) -> Result<(bool, Option<Failure>), Failure> {
        let plan = self.plan(guns)?;
        if self.looking || !self.pilot.voyage.enlisted {
            self.enlist();
        }
        if self.looking {
            let feel = &mut self.pilot.feel;
            feel.strength = self.drive.push(self.drive.bearing().0) / feel.efficiency;
        }
        self.pilot.arrived = plan.arrived && !self.pilot.voyage.given_up;
        let Some(mut wanted) = plan.wanted else {
            self.drive.set_down();
            return Ok((plan.at_rest, None));
        };
        self.keep_clear(&mut wanted, plan.leg);
        if (wanted.velocity + wanted.acceleration + wanted.attitude.nose).is_finite() {
            self.drive.fly(&wanted);
        }
        let turned = self.pilot.facing == Vec3::ZERO || self.body.spin == Vec3::ZERO;
        let flaw = Drive::flaw(self.drive);
        Ok((plan.at_rest && turned && flaw.is_none(), flaw))
    }

    /// Tells the traffic whom the ship keeps its place by, so that that one need not give way.
    fn enlist(&mut self) {
        use Order::*;
        let keeps_place = matches!(self.pilot.order, Follow | GoTo | Land | Dock);
        let leader = self.pilot.voyage.frame.and_then(|it| it.body);
        if let Some(leader) = leader.filter(|_| keeps_place).or(self.pilot.launcher) {
            self.world.keep_to(leader);
        }
        self.pilot.voyage.enlisted = true;
    }

    /// Only turns the ship, and returns whether that is done.
    fn face(&mut self) -> bool {
        let attitude = self.attitude(Default::default());
        self.drive.point(&attitude);
        let (nose, up) = self.drive.bearing();
        let reachable = match self.drive.pitches() || nose == up {
            true => attitude.nose,
            false => attitude.nose.reject_from_normalized(up).normalize_or(nose),
        };
        let slack = if self.pilot.arrived { 2.0 } else { 1.0 };
        self.pilot.arrived = nose.distance(reachable) < slack * FACING;
        self.pilot.arrived
    }
}

/// Tells the autopilot what the step should do. It comes after every push.
#[inline]
pub(crate) fn expect(ship: &mut Ship, tick: &Tick) {
    let flying = ship.devices.autopilots.shared.taken.is_some();
    for pilot in ship
        .devices
        .autopilots
        .items
        .iter_mut()
        .filter(|it| flying && it.is_engaged())
    {
        pilot.feel.expect(tick);
    }
}
