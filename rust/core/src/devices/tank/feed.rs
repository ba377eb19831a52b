//! Which tanks each engine burns, and how engines share them.

use std::ops::Range;

use super::{G0, Tank};
use crate::devices::part::Part;
use crate::ship::{Event, Fitted, Id, Rack, Ship, Tick, addresses};

/// The tanks of one part, or of the hull. They run down together.
#[derive(Clone, Copy, Debug, Default)]
struct Feed {
    part: Option<Id>,
    /// What can be drawn, in kg.
    left: f64,
    /// In kg.
    capacity: f64,
    /// What engines have asked for since the last serving, in kg.
    asked: f64,
    /// The share of that which the last serving met.
    met: f64,
}

/// What a ship's tanks keep together.
#[derive(Clone, Debug, Default)]
pub struct Plumbing {
    /// The revisions of the tanks, parts, rockets and forces when it was laid.
    as_of: [u64; 4],
    feeds: Vec<Feed>,
    /// The places in their rack of the forces that burn propellant.
    forces: Vec<usize>,
}

/// An engine's end of the plumbing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intake {
    feed: Option<usize>,
    /// The share of its tanks that is left. It is 0 with none, and 1 until it is on a ship.
    pub level: f64,
}

impl Default for Intake {
    fn default() -> Self {
        Self {
            feed: None,
            level: 1.0,
        }
    }
}

impl Plumbing {
    /// Where the feeds lie.
    #[inline]
    pub(super) fn memory(&self) -> Range<usize> {
        addresses(&self.feeds)
    }

    fn level(&self, intake: &Intake) -> f64 {
        let feed = intake.feed.and_then(|it| self.feeds.get(it));
        feed.map_or(0.0, |it| it.left / it.capacity.max(f64::MIN_POSITIVE))
    }

    /// Asks for what `thrust` N take in a step, at a specific `impulse` in s.
    #[inline]
    pub(crate) fn ask(&mut self, intake: &Intake, thrust: f32, impulse: f32, dt: f32) {
        if let Some(feed) = intake.feed.and_then(|it| self.feeds.get_mut(it)) {
            let mass = f64::from(thrust) * f64::from(dt) / (f64::from(impulse) * G0);
            feed.asked += if mass.is_finite() { mass } else { 0.0 };
        }
    }

    /// Cuts what has been asked to the share that the emptiest feed can meet, and returns that.
    pub(crate) fn ration(&mut self) -> f32 {
        let cover = |it: &Feed| it.left / it.asked;
        let asked = self.feeds.iter().filter(|it| it.asked > 0.0);
        let share = asked.map(cover).fold(1.0, f64::min);
        for feed in self.feeds.iter_mut().filter(|it| cover(it) > share) {
            feed.asked *= share;
        }
        share as f32
    }

    /// The share of what an engine asked for that it was served.
    #[inline]
    pub(crate) fn met(&self, intake: &Intake) -> f32 {
        let feed = intake.feed.and_then(|it| self.feeds.get(it));
        feed.map_or(0.0, |it| it.met as f32)
    }

    /// Brings an engine's reading up to date.
    #[inline]
    pub(crate) fn gauge(&self, intake: &mut Intake) {
        intake.level = self.level(intake);
    }
}

impl Rack<Tank> {
    /// Draws what has been asked for. Engines that share a feed fall short alike, or the last drop
    /// would turn a balanced ship.
    pub(crate) fn serve(&mut self, tick: &mut Tick) {
        for (index, feed) in self.shared.feeds.iter_mut().enumerate() {
            let asked = std::mem::take(&mut feed.asked);
            let drawn = asked.min(feed.left);
            feed.met = match asked > 0.0 {
                true => drawn / asked,
                false => f64::from(feed.left > 0.0),
            };
            if drawn == 0.0 {
                continue;
            }
            let kept = 1.0 - drawn / std::mem::take(&mut feed.left);
            let is_drawn = |it: &&mut Fitted<Tank>| it.feed == Some(index) && it.is_working();
            for tank in self.items.iter_mut().filter(is_drawn) {
                let amount = tank.amount() * kept;
                tank.pool.set(amount);
                feed.left += amount;
            }
            tick.exhaust.mass += drawn;
        }
    }
}

impl Ship {
    /// The nearest part above a device. `None` is the hull.
    pub fn part_of(&self, device: Id) -> Option<Id> {
        (self.holders(device)).find(|&it| self.get::<Part>(it).is_some())
    }

    /// The tanks of a part, or with `None` of the hull, without those of the parts attached to it.
    pub fn tanks_of(&self, part: Option<Id>) -> impl Iterator<Item = &Fitted<Tank>> {
        let tanks = self.devices.tanks.all().iter();
        tanks.filter(move |it| self.part_of(it.fitting.id) == part)
    }

    /// The tanks that an engine burns: its own part's, or else the nearest toward the hull.
    pub fn tanks_for(&self, engine: Id) -> impl Iterator<Item = &Fitted<Tank>> {
        let mut places = self.toward_hull(engine);
        let place = places.find(|&it| self.tanks_of(it).next().is_some());
        place.into_iter().flat_map(|it| self.tanks_of(it))
    }

    /// The tanks that have not left the ship with a part.
    pub fn tanks_aboard(&self) -> impl Iterator<Item = &Fitted<Tank>> {
        let tanks = self.devices.tanks.all().iter();
        tanks.filter(|it| !self.is_gone(self.part_of(it.fitting.id)))
    }

    fn is_gone(&self, part: Option<Id>) -> bool {
        (part.and_then(|it| self.get::<Part>(it))).is_some_and(|it| it.gone)
    }

    /// The parts above a device, nearest first, and then `None` for the hull.
    pub(crate) fn toward_hull(&self, device: Id) -> impl Iterator<Item = Option<Id>> {
        let parts = (self.holders(device)).filter(|&it| self.get::<Part>(it).is_some());
        parts.map(Some).chain([None])
    }

    #[inline]
    fn revisions(&self) -> [u64; 4] {
        let devices = &self.devices;
        [
            devices.tanks.revision,
            devices.parts.revision,
            devices.rockets.revision,
            devices.forces.revision,
        ]
    }

    /// Connects engines and tanks afresh, if any has changed.
    #[inline]
    pub fn plumb(&mut self) {
        if self.devices.tanks.shared.as_of != self.revisions() {
            self.lay_feeds();
            self.connect_engines();
            self.gauge_engines();
            self.devices.tanks.shared.as_of = self.revisions();
        }
    }

    fn lay_feeds(&mut self) {
        self.devices.tanks.shared.feeds.clear();
        for index in 0..self.devices.tanks.items.len() {
            let part = self.part_of(self.devices.tanks.items[index].fitting.id);
            let (aboard, tanks) = (!self.is_gone(part), &mut self.devices.tanks);
            let (tank, feeds) = (&mut tanks.items[index], &mut tanks.shared.feeds);
            let known = feeds.iter().position(|it| it.part == part);
            let place = known.unwrap_or_else(|| {
                feeds.push(Feed {
                    part,
                    ..Feed::default()
                });
                feeds.len() - 1
            });
            tank.feed = aboard.then_some(place);
            feeds[place].left += tank.usable() * f64::from(aboard);
            feeds[place].capacity += tank.capacity;
        }
    }

    fn connect_engines(&mut self) {
        let feed_of = |ship: &Self, engine| {
            let feeds = &ship.devices.tanks.shared.feeds;
            (ship.toward_hull(engine)).find_map(|part| feeds.iter().position(|it| it.part == part))
        };
        for index in 0..self.devices.rockets.items.len() {
            let feed = feed_of(self, self.devices.rockets.items[index].fitting.id);
            self.devices.rockets.items[index].intake.feed = feed;
        }
        self.devices.tanks.shared.forces.clear();
        for index in 0..self.devices.forces.items.len() {
            let force = &self.devices.forces.items[index];
            if force.burns_tanks() {
                let feed = feed_of(self, force.fitting.id);
                self.devices.forces.items[index].intake.feed = feed;
                self.devices.tanks.shared.forces.push(index);
            }
        }
    }

    /// A force that runs dry or is refuelled counts as changed, so that its drive hears of it.
    #[inline]
    fn gauge_engines(&mut self) {
        let (plumbing, forces) = (&self.devices.tanks.shared, &mut self.devices.forces);
        for rocket in &mut self.devices.rockets.items {
            plumbing.gauge(&mut rocket.intake);
        }
        for &index in &plumbing.forces {
            if let Some(force) = forces.items.get_mut(index) {
                let was_dry = force.is_dry();
                plumbing.gauge(&mut force.intake);
                forces.revision += u64::from(force.is_dry() != was_dry);
            }
        }
    }

    /// Has the engines follow a change of what is called `name`, on a tank or on one of them.
    pub(crate) fn follow_supply(&mut self, name: &str, events: &mut Vec<Event>) {
        self.plumb();
        for rocket in &mut self.devices.rockets.items {
            if rocket.burns_tanks() {
                // A tank that was saved empty has not just run out.
                rocket.announced_dry |= name == "restored";
                rocket.announce(events);
            }
        }
    }
}

/// Opens a step. It comes before anything that plans by the engines.
#[inline]
pub(crate) fn prepare(ship: &mut Ship, tick: &mut Tick) {
    if ship.devices.tanks.is_used() {
        tick.has_tanks = true;
        ship.plumb();
    }
}

/// Closes a step. The body keeps the mass that it began the step with, so the exhaust's push is
/// raised to what it does to the mass at the middle.
#[inline]
pub(crate) fn finish(ship: &mut Ship, tick: &mut Tick) {
    let (burnt, mass) = (tick.exhaust.mass, f64::from(tick.at.body.mass));
    if burnt > 0.0 {
        let lightening = burnt / (2.0 * mass - burnt).max(burnt);
        tick.outcome.wrench.force += tick.exhaust.force * lightening as f32;
        tick.watch();
        ship.gauge_engines();
    }
}
