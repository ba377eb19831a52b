//! Which stage is next, and firing it.

use crate::devices::part::Part;
use crate::devices::rocket::Rocket;
use crate::ship::{Argument, Event, Fitted, Happening, Id, Ship, Tick};

impl Ship {
    /// Whether a device lies beneath a part that is about to separate.
    pub(super) fn is_leaving(&self, device: Id) -> bool {
        self.holders(device).any(|it| self.is_separating(it))
    }

    /// The engines that a stage has yet to light.
    pub(super) fn unlit_engines(&self) -> impl Iterator<Item = &Fitted<Rocket>> {
        let engines = self.devices.rockets.all().iter();
        engines.filter(|it| !it.is_lit() && !it.fitting.wrecked && !self.is_leaving(it.fitting.id))
    }

    /// The parts that a stage has yet to drop.
    pub(super) fn staged_parts(&self) -> impl Iterator<Item = &Fitted<Part>> {
        self.devices.parts.all().iter().filter(|part| {
            let id = part.fitting.id;
            part.stage > 0
                && !(part.separating || part.fitting.wrecked || self.is_leaving(id))
                && !(self.structure.keel == Some(id) || self.holds_hull(id))
        })
    }

    /// The numbers of the stages that are still to come, in order.
    pub fn stages(&self) -> Vec<i64> {
        let engines = self.unlit_engines().map(|it| it.stage);
        let mut stages: Vec<_> = (engines.chain(self.staged_parts().map(|it| it.stage))).collect();
        stages.sort_unstable();
        stages.dedup();
        stages
    }

    /// The widest throttle among the engines that are lit, or among all while none is.
    fn throttle(&self) -> f32 {
        let working = (self.devices.rockets.all().iter()).filter(|it| it.is_working());
        let widest = |lit| {
            let alike = working.clone().filter(|it| it.is_lit() == lit);
            alike.map(|it| it.state.throttle).reduce(f32::max)
        };
        widest(true).or(widest(false)).unwrap_or(0.0)
    }

    /// Lights the next stage's engines and marks its parts to separate. It returns that stage's number.
    pub fn next_stage(&mut self, events: &mut Vec<Event>) -> Option<i64> {
        let (stage, throttle) = (*self.stages().first()?, self.throttle());
        let engines: Vec<_> = self.unlit_engines().map(|it| it.fitting.id).collect();
        let parts = self.staged_parts().filter(|it| it.stage == stage);
        let parts: Vec<_> = parts.map(|it| (it.fitting.id, it.stage_speed)).collect();
        // Later stages get the throttle too, since this one may drop every engine that has it.
        for id in engines {
            let engine = self.get_mut::<Rocket>(id)?;
            (engine.staged, engine.state.throttle) = (engine.stage == stage, throttle);
            self.follow(id, "staged", events);
        }
        for (device, speed) in parts {
            self.set_separation(device, Some(speed));
            let what = Happening::Changed("separating");
            events.push(Event { device, what });
        }
        if let Some(hull) = self.devices.hulls.items.first_mut() {
            (hull.last_stage, hull.stages_fired) = (stage, hull.stages_fired.wrapping_add(1));
            (hull.fitting).signal(events, "staged", Argument::Number(stage));
        }
        Some(stage)
    }
}

/// Whether the pilot has just pressed the stage key. One that was down already as the seat took
/// the controls does not count: a seat that leaves with its stage would fire the next at once.
#[inline]
pub(crate) fn is_asked(ship: &mut Ship, tick: &Tick) -> bool {
    if !ship.devices.seats.is_used() {
        return false;
    }
    let is_local = (ship.hull()).map_or(tick.at.authority, |hull| tick.is_local(hull));
    // A pilot's key goes to the authority, which fires the stage.
    let manned = is_local && !ship.is_predicted() && ship.pilot(tick.at.authority).is_some();
    let cockpit = &mut ship.devices.seats.shared;
    let held = cockpit.command.stage;
    std::mem::replace(&mut cockpit.stage_armed, manned && !held) && manned && held
}

/// Fires the stage that the pilot has `asked` for. It comes after every push, so that its engines
/// light in the step before which its parts leave.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick, asked: bool) {
    if asked {
        ship.next_stage(tick.events);
    }
}
