//! Taking the figures off a ship.

use glam::Vec3;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::body::BodySnapshot;
use pintle_core::damage::PowerRouting;
use pintle_core::devices::force::Force;
use pintle_core::devices::hover::Hover;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::tank::Tank;
use pintle_core::devices::thruster::Thruster;
use pintle_core::ship::{Fitted, Ship};

use super::arsenal::Arsenal;
use super::motion::{Odometer, dynamic};
use crate::damage::staging::forecast;
use crate::engine::is_authority;
use crate::runtime::{Context, Rig};

/// A ship's figures. `None` is something that it lacks.
#[derive(Default)]
pub struct Figures {
    /// In m/s.
    pub speed: Option<f32>,
    /// In m/s.
    pub climb: Option<f32>,
    /// From 0 to 1.
    pub throttle: Option<f64>,
    /// From 0 to 1.
    pub fuel: Option<f64>,
    /// In kg.
    pub propellant: Option<Level>,
    /// How many are left.
    pub stages: Option<usize>,
    /// Until the next stage is due, in m/s.
    pub stage_delta_v: Option<f64>,
    /// In m/s.
    pub delta_v: Option<f64>,
    pub hull: Option<Level>,
    pub shield: Option<Level>,
    pub boost: Option<Level>,
    /// The boost has run out and is cooling down.
    pub boost_locked: bool,
    /// The factors, whose mean is 1.
    pub power: Option<PowerRouting>,
    pub arsenal: Arsenal,
}

/// What is left of something.
#[derive(Clone, Copy)]
pub struct Level {
    pub left: f64,
    pub max: f64,
}

impl Level {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.left / self.max.max(f64::MIN_POSITIVE)
    }
}

/// What is remembered of a ship between looks.
#[derive(Default)]
pub struct Reader {
    body: Option<InstanceId>,
    odometer: Odometer,
    /// A shield or boost that has been shot away reads 0, and so keeps its place.
    had_shield: bool,
    had_boost: bool,
    /// So do the stages, once the last has been fired.
    had_stages: bool,
}

impl Reader {
    /// Reads `body`, `elapsed` simulated seconds after the last call.
    pub fn read(
        &mut self,
        cx: &Context,
        body: Option<&Gd<PhysicsBody3D>>,
        rig: Option<&Rig>,
        elapsed: f32,
    ) -> Figures {
        let id = body.map(Gd::instance_id);
        if self.body != id {
            *self = Self::default();
            self.body = id;
        }
        let mut figures = Figures::default();
        let Some(body) = body else {
            return figures;
        };
        let velocity = self.odometer.velocity(body, elapsed);
        figures.speed = Some(velocity.length());
        if let Some(rig) = rig {
            let (ship, felt) = (&rig.ship.get(cx), &rig.probe.get(cx).last);
            read_motion(&mut figures, body, ship, felt, velocity);
            read_engines(&mut figures, ship);
            figures.propellant = propellant(ship);
            figures.arsenal = Arsenal::of(ship);
            self.read_stages(&mut figures, body, ship);
            self.read_systems(&mut figures, ship);
        }
        figures
    }

    fn read_stages(&mut self, figures: &mut Figures, body: &Gd<PhysicsBody3D>, ship: &Ship) {
        let left = ship.stages().len();
        self.had_stages |= left > 0;
        figures.stages = self.had_stages.then_some(left);
        let (rockets, forces) = (ship.rack::<Rocket>().all(), ship.rack::<Force>().all());
        let has_range = match rockets {
            [] => forces.iter().any(|it| it.burns_tanks()),
            _ => self.had_stages || rockets.iter().any(|it| it.burns_tanks()),
        };
        if has_range {
            let forecast = forecast(ship, body);
            let finite = |speed: f64| speed.is_finite().then_some(speed);
            figures.stage_delta_v = finite(forecast.present_delta_v()).filter(|_| self.had_stages);
            figures.delta_v = finite(forecast.delta_v());
        }
    }

    fn read_systems(&mut self, figures: &mut Figures, ship: &Ship) {
        let Some(hull) = ship.hull() else {
            return;
        };
        let (health, systems) = (&hull.health, &hull.systems);
        let level = |left, max| Level { left, max };
        self.had_shield |= systems.shield.max > 0.0;
        self.had_boost |= systems.boost.max > 0.0;
        figures.hull = Some(level(health.level(), health.max));
        figures.shield = self
            .had_shield
            .then(|| level(systems.shield_left(), systems.shield.max));
        figures.boost = self
            .had_boost
            .then(|| level(systems.boost_left(), systems.boost.max));
        figures.boost_locked = systems.state.boost_wait > 0.0;
        figures.power = Some(systems.state.power.factors());
    }
}

/// A drive's own readouts come first: on a replica they are the authority's.
fn read_motion(
    figures: &mut Figures,
    body: &Gd<PhysicsBody3D>,
    ship: &Ship,
    felt: &BodySnapshot,
    velocity: Vec3,
) {
    let (hovers, rockets) = (ship.rack::<Hover>(), ship.rack::<Rocket>());
    let hover = hovers.first(|hover| hover.is_powered());
    let hover = hover.or_else(|| hovers.first(|_| true)).map(|hover| {
        let state = hover.state;
        (state.forward_speed, state.climb_rate)
    });
    // An engine stops measuring when it stops flying the ship.
    let live = !is_authority(body) || dynamic(body).is_some();
    let rocket = rockets.first(|rocket| live && rocket.is_working());
    let rocket = rocket.map(|rocket| {
        let state = rocket.state;
        (state.speed, state.climb_rate)
    });
    if let Some((speed, climb)) = hover.or(rocket) {
        (figures.speed, figures.climb) = (Some(speed), Some(climb));
    } else if felt.gravity != Vec3::ZERO || !rockets.all().is_empty() {
        figures.climb = Some(velocity.dot(felt.up));
    }
}

/// A tank that is shot off or wrecked counts as empty, so the bar drops.
fn propellant(ship: &Ship) -> Option<Level> {
    let tanks = ship.rack::<Tank>().all();
    let sound = tanks.iter().filter(|it| !it.fitting.wrecked);
    (!tanks.is_empty()).then(|| Level {
        left: sound.fold(0.0, |sum, it| sum + it.amount()),
        max: tanks.iter().map(|it| it.capacity).sum(),
    })
}

/// Several rocket engines read as the mean of those that work, or of all if none does. Those that
/// wait for a stage count only while none is lit.
fn read_engines(figures: &mut Figures, ship: &Ship) {
    let rockets = ship.rack::<Rocket>().all();
    let standing = |rocket: &Fitted<Rocket>| (rocket.is_working(), rocket.is_lit());
    let best = rockets.iter().map(standing).max();
    let mean = |figure: fn(&Fitted<Rocket>) -> Option<f64>| {
        let counted = rockets.iter().filter(|it| Some(standing(it)) == best);
        let figures = counted.filter_map(figure);
        let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    figures.fuel = mean(|rocket| {
        (rocket.settings.burn_time > 0.0 && !rocket.burns_tanks()).then_some(rocket.state.fuel)
    });
    figures.throttle = mean(|rocket| match rocket.is_working() {
        true => Some(rocket.state.throttle.into()),
        false => Some(0.0),
    });
    if rockets.is_empty() && !ship.rack::<Thruster>().is_empty() {
        let forces = ship.rack::<Force>().all();
        let working = forces.iter().filter(|force| force.is_working());
        let throttles = working.map(|force| force.throttle);
        figures.throttle = Some(throttles.fold(0.0, f32::max).into());
    }
}
