//! What a ship's stages will give.

use glam::DVec3;

use super::burn::{Burn, Burner, Supply};
use crate::damage::MassSum;
use crate::devices::tank::G0;
use crate::ship::{Id, Ship};

/// Stands for the stage that drops what stays to the end.
const NEVER: i64 = i64::MAX;

/// The burn from one stage to the next, at full throttle in a vacuum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StageFigures {
    /// The stage's number. What is lit already has 0.
    pub stage: i64,
    /// In m/s. It is infinite for an engine that never runs out.
    pub delta_v: f64,
    /// As it begins, in m/s².
    pub acceleration: f64,
    /// In s.
    pub duration: f64,
}

/// The figures of what is lit already, and then those of each stage to come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast(pub Vec<StageFigures>);

impl Forecast {
    /// Each stage, with what is lit already only if that burns.
    pub fn stages(&self) -> impl Iterator<Item = &StageFigures> {
        self.0.iter().filter(|it| it.stage > 0 || it.duration > 0.0)
    }

    /// Of all stages, in m/s.
    pub fn delta_v(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, it| sum + it.delta_v)
    }

    /// What is left before the next stage is due, in m/s.
    pub fn present_delta_v(&self) -> f64 {
        self.0.first().map_or(0.0, |it| it.delta_v)
    }
}

impl Ship {
    /// Burns through the stages on paper. Each is fired once the engines that it drops have burnt
    /// out, and one that drops nothing once all have. `own_mass` is the body's without propellant,
    /// in kg, which counts unless the hull states its own.
    pub fn forecast(&self, own_mass: f32) -> Forecast {
        let mut drops: Vec<_> = (self.staged_parts().map(|it| (it.fitting.id, it.stage))).collect();
        drops.extend(self.separations().iter().map(|it| (it.0, 0)));
        let mut paper = Paper {
            ship: self,
            drops: &drops,
            feeds: Vec::new(),
            burn: Burn::default(),
        };
        paper.weigh(own_mass);
        match self.devices.rockets.is_empty() {
            true => paper.add_forces(),
            false => paper.add_rockets(),
        }
        let (mut burn, stages) = (paper.burn, self.stages());
        let nexts = stages.iter().copied().chain([NEVER]);
        let figures = [0].iter().chain(&stages).zip(nexts).map(|(&stage, next)| {
            burn.stage = stage;
            let acceleration = burn.thrust(burn.mass()) / burn.mass();
            let sheds = drops.iter().any(|it| it.1 == next);
            let (delta_v, duration) = burn.run(|it| !sheds || it.dropped_by == next);
            StageFigures {
                stage,
                delta_v,
                acceleration,
                duration,
            }
        });
        Forecast(figures.collect())
    }
}

/// A ship as it is being put down as a [`Burn`].
struct Paper<'a> {
    ship: &'a Ship,
    /// The parts that will leave, each with its stage. That is 0 for one that is about to.
    drops: &'a [(Id, i64)],
    /// The part whose tanks each of the first supplies is. `None` is the hull.
    feeds: Vec<Option<Id>>,
    burn: Burn,
}

impl Paper<'_> {
    /// The first stage that takes a device away.
    fn dropped_by(&self, device: Id) -> i64 {
        let chain = [device].into_iter().chain(self.ship.holders(device));
        let stages = chain.filter_map(|id| Some(self.drops.iter().find(|it| it.0 == id)?.1));
        stages.min().unwrap_or(NEVER)
    }

    fn weigh(&mut self, own_mass: f32) {
        let ship = self.ship;
        let hull = ship.hull().map(|it| it.mass).filter(|&mass| mass > 0.0);
        let own = hull.unwrap_or(own_mass.into()).max(MassSum::LIGHTEST);
        self.burn.loads.push((own, NEVER));
        let parts = ship.devices.parts.all().iter();
        for part in parts.filter(|it| hull.is_some() && !it.gone) {
            let load = (part.mass, self.dropped_by(part.fitting.id));
            self.burn.loads.push(load);
        }
        for tank in ship.tanks_aboard() {
            let (part, dropped_by) = (
                ship.part_of(tank.fitting.id),
                self.dropped_by(tank.fitting.id),
            );
            let known = self.feeds.iter().position(|&it| it == part);
            let place = known.unwrap_or_else(|| {
                self.feeds.push(part);
                self.supply(0.0, true, dropped_by)
            });
            self.burn.supplies[place].left += tank.usable();
            (self.burn.loads).push((tank.amount() - tank.usable(), dropped_by));
        }
    }

    fn supply(&mut self, left: f64, weighs: bool, dropped_by: i64) -> usize {
        self.burn.supplies.push(Supply {
            left,
            weighs,
            dropped_by,
        });
        self.burn.supplies.len() - 1
    }

    /// The supply of an engine that burns tanks, if it has any.
    fn feed_of(&self, engine: Id) -> Option<usize> {
        let mut places = self.ship.toward_hull(engine);
        places.find_map(|part| self.feeds.iter().position(|&it| it == part))
    }

    fn add_rockets(&mut self) {
        let (ship, power) = (self.ship, self.ship.power());
        let engines = ship.devices.rockets.all().iter();
        for engine in engines.filter(|it| it.is_working() && it.engine_on) {
            let (settings, dropped_by) = (&engine.settings, self.dropped_by(engine.fitting.id));
            let seconds = match settings.burn_time > 0.0 {
                true => engine.state.fuel * f64::from(settings.burn_time),
                false => f64::INFINITY,
            };
            let supply = match engine.burns_tanks() {
                true => self.feed_of(engine.fitting.id),
                false => Some(self.supply(seconds, false, dropped_by)),
            };
            let in_weights = f32::from(settings.thrust_force == 0.0);
            self.add(supply.map(|supply| Burner {
                axis: engine.fitting.mount.rotation.y_axis.as_dvec3(),
                force: (settings.thrust_force * power.thrust).into(),
                acceleration: (settings.max_acceleration(power) * in_weights).into(),
                exhaust: f64::from(settings.specific_impulse) * G0,
                supply,
                lit_by: if engine.is_lit() { 0 } else { engine.stage },
                dropped_by,
            }));
        }
    }

    /// Thrusters point every way and take turns, so each counts as if it pushed the ship ahead.
    fn add_forces(&mut self) {
        let forces = self.ship.devices.forces.all().iter();
        for force in forces.filter(|it| it.is_working() && it.burns_tanks()) {
            let thrust = force.settings.force.length() * force.settings.output(1.0).abs();
            self.add(self.feed_of(force.fitting.id).map(|supply| Burner {
                axis: DVec3::Y,
                force: thrust.into(),
                acceleration: 0.0,
                exhaust: f64::from(force.specific_impulse) * G0,
                supply,
                lit_by: 0,
                dropped_by: self.dropped_by(force.fitting.id),
            }));
        }
    }

    fn add(&mut self, burner: Option<Burner>) {
        let pushes = |it: &Burner| (it.force + it.acceleration).is_normal() && it.axis.is_finite();
        self.burn.burners.extend(burner.filter(pushes));
    }
}
