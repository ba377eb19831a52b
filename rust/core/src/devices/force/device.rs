//! A ship's forces, summed once and kept until one of them changes.

use std::ops::Range;

use super::settings::SHARED;
use super::{ForceSettings, ForceSum, Space};
use crate::devices::tank::{Intake, Tank};
use crate::property::*;
use crate::ship::{Device, Event, Fitted, Happening, Id, Rack, Ship, Switches, Tick, addresses};

record! {
    /// A ForceNode.
    pub struct Force {
        /// Makes this a thruster: the body's [ThrusterDrive] throttles it between nothing and its
        /// stated force. With no active drive it gives nothing.
        allocated: bool = false, SHARED;
        /// The name of a number that multiplies the force and the torque as well, read every step.
        /// It is a property or metadata of this node or the nearest ancestor that has it, such as
        /// a script's `var throttle`. While none has, the force is 0.
        scale_value: String = String::new(), SHARED.group("Strength");
        /// How long a kilogram of propellant can give a force of its own weight, in s. Above 0 the
        /// node burns the [PropellantTank]s of its own part, or else the nearest toward the hull,
        /// and gives nothing once they are dry.
        specific_impulse: f32 = 0.0,
            SHARED.group("Strength").within(0.0, 1e9).slider(0.0, 500.0, 0.1).unit("s");
        /// What a thruster drive last gave it.
        throttle: f32 = 0.0, STATE.share();
    }
    includes {
        switches: Switches,
        settings: ForceSettings,
    }
    derived {
        /// Where [`Forces::values`] holds the number that it follows, once the host has found one.
        slot: Option<usize> = None,
        /// It has told of a body that forces cannot move.
        reported: bool = false,
        /// Its way to the tanks.
        intake: Intake = Intake::default(),
    }
}

/// What the forces in one sum have in common: their space, and the slot that they follow.
type Likeness = (Space, Option<usize>);

/// What a ship's forces keep together.
#[derive(Clone, Debug, Default)]
pub struct Forces {
    /// The numbers that forces follow by name. The host sets them before each step.
    pub values: Vec<f32>,
    /// The rack's revision and this peer's authority when the forces were sorted.
    as_of: Option<(u64, bool)>,
    sums: Vec<(Likeness, ForceSum)>,
    /// The places in the rack of the forces that act at a point of the world.
    anchored: Vec<usize>,
    /// The places of those that burn propellant.
    burners: Vec<usize>,
    /// A force follows a name, which may change while the body sleeps.
    watching: bool,
}

impl Device for Force {
    const CLASS: &str = "ForceNode";
    const PUSHES: bool = true;
    type Shared = Forces;

    fn switches(&self) -> Switches {
        self.switches
    }

    fn constrain(&mut self) {
        if !self.allocated {
            self.throttle = 0.0;
        }
    }

    fn ignores(&self, name: &str) -> bool {
        self.settings.through_center_of_mass && matches!(name, "point" | "point_space")
    }

    #[inline]
    fn visit_memory(rack: &Rack<Self>, visit: &mut impl FnMut(Range<usize>)) {
        visit(addresses(&rack.shared.values));
        visit(addresses(&rack.shared.sums));
    }

    fn affects(ship: &mut Ship, id: Id, _: &str, _: &mut Vec<Event>) {
        Self::joined(ship, id);
    }

    fn joined(ship: &mut Ship, id: Id) {
        if ship.get::<Self>(id).is_some_and(|it| it.burns_tanks()) {
            ship.plumb();
        }
    }

    fn left(this: &mut Fitted<Self>, _: &mut Ship) {
        (this.slot, this.throttle) = (None, 0.0);
    }
}

impl Force {
    /// Whether it needs propellant.
    pub fn burns_tanks(&self) -> bool {
        self.specific_impulse > 0.0
    }

    /// Whether it needs propellant and has none.
    pub fn is_dry(&self) -> bool {
        self.burns_tanks() && self.intake.level == 0.0
    }

    /// The factor on it while its named value is `followed`, on a ship with this factor on thrust.
    pub fn output(&self, followed: f32, thrust: f32) -> f32 {
        match self.allocated {
            _ if self.is_dry() => 0.0,
            true => self.settings.output(followed * thrust) * self.throttle,
            false => self.settings.output(followed),
        }
    }
}

impl Forces {
    /// The number that `force` follows: 1 if it names none, and 0 while nothing has the name.
    pub fn followed(&self, force: &Force) -> f32 {
        match force.slot {
            _ if force.scale_value.is_empty() => 1.0,
            slot => slot.map_or(0.0, |slot| self.value(slot)),
        }
    }

    fn value(&self, slot: usize) -> f32 {
        self.values.get(slot).copied().unwrap_or_default()
    }

    fn sort(&mut self, forces: &[Fitted<Force>], tick: &Tick) {
        self.sums.clear();
        self.anchored.clear();
        self.burners.clear();
        self.watching = false;
        for (index, force) in forces.iter().enumerate().filter(|(_, it)| tick.acts(it)) {
            let named = !force.scale_value.is_empty();
            self.watching |= named;
            if force.allocated || (named && force.slot.is_none()) {
                continue;
            }
            if force.burns_tanks() {
                self.burners.push(index);
                continue;
            }
            if !ForceSum::takes(&force.settings) {
                self.anchored.push(index);
                continue;
            }
            let likeness = (force.settings.space, force.slot.filter(|_| named));
            let known = self.sums.iter().position(|(other, _)| *other == likeness);
            let at = known.unwrap_or_else(|| {
                self.sums.push((likeness, ForceSum::new(likeness.0)));
                self.sums.len() - 1
            });
            self.sums[at].1.add(&force.settings, &force.fitting.mount);
        }
    }

    /// Adds the forces that burn propellant, as far as that lasts.
    fn burn(&self, forces: &[Fitted<Force>], tanks: &mut Rack<Tank>, tick: &mut Tick) {
        let burners = self.burners.iter().filter_map(|&at| forces.get(at));
        let outputs = burners.map(|it| (it, it.settings.output(self.followed(it))));
        for (force, output) in outputs.clone() {
            let thrust = force.settings.force.length() * output.abs();
            (tanks.shared).ask(&force.intake, thrust, force.specific_impulse, tick.at.dt);
        }
        tanks.serve(tick);
        for (force, output) in outputs.filter(|it| !it.0.is_dry()) {
            let output = output * tanks.shared.met(&force.intake);
            let placed = (force.settings).place(output, &force.fitting.mount, tick.at.body);
            tick.exhaust.force += placed.force;
            tick.add(&placed);
        }
    }
}

/// Adds every force, except those that a thruster drive adds.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    let rack = &mut ship.devices.forces;
    if !rack.is_used() {
        return;
    }
    if !tick.at.dynamic {
        for force in rack.items.iter_mut().filter(|it| it.runs()) {
            if tick.at.authority && !std::mem::replace(&mut force.reported, true) {
                force.fitting.report(tick.events, Happening::Unapplied);
            }
        }
        return;
    }
    let (forces, now) = (&mut rack.shared, Some((rack.revision, tick.at.authority)));
    if std::mem::replace(&mut forces.as_of, now) != now {
        forces.sort(&rack.items, tick);
    }
    tick.outcome.watching |= forces.watching;
    for ((_, slot), sum) in &forces.sums {
        let followed = slot.map_or(1.0, |slot| forces.value(slot));
        let (wrench, off_center) = sum.act(followed, tick.at.body);
        tick.add_sum(wrench, off_center);
    }
    for force in forces.anchored.iter().filter_map(|&at| rack.items.get(at)) {
        let (settings, mount) = (&force.settings, &force.fitting.mount);
        let output = settings.output(forces.followed(force));
        if output != 0.0 {
            tick.add(&settings.place(output, mount, tick.at.body));
        }
    }
    if !forces.burners.is_empty() {
        forces.burn(&rack.items, &mut ship.devices.tanks, tick);
    }
}
