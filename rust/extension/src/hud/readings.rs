//! Reading the figures off a ship.

use glam::Vec3;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::damage::PowerRouting;

use super::motion::{Odometer, dynamic};
use crate::member::Member;
use crate::rig::{Rig, is_authority};
use crate::rocket::Rocket;

/// A ship's figures. `None` is something that it lacks.
#[derive(Default)]
pub struct Readings {
    /// In m/s.
    pub speed: Option<f32>,
    /// In m/s.
    pub climb: Option<f32>,
    /// From 0 to 1.
    pub throttle: Option<f64>,
    /// From 0 to 1.
    pub fuel: Option<f64>,
    pub hull: Option<Level>,
    pub shield: Option<Level>,
    pub boost: Option<Level>,
    /// The boost has run out and is cooling down.
    pub boost_locked: bool,
    /// The factors, whose mean is 1.
    pub power: Option<PowerRouting>,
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

/// What is remembered of a ship between readings.
#[derive(Default)]
pub struct Reader {
    body: Option<InstanceId>,
    odometer: Odometer,
    /// A shield or boost that has been shot away reads 0, and so keeps its place.
    had_shield: bool,
    had_boost: bool,
}

impl Reader {
    /// Reads `body`, `elapsed` simulated seconds after the last call. It runs no user code.
    pub fn read(
        &mut self,
        body: Option<&Gd<PhysicsBody3D>>,
        rig: Option<&Rig>,
        elapsed: f32,
    ) -> Readings {
        let id = body.map(Gd::instance_id);
        if self.body != id {
            *self = Self::default();
            self.body = id;
        }
        let mut readings = Readings::default();
        let Some(body) = body else {
            return readings;
        };
        let velocity = self.odometer.velocity(body, elapsed);
        readings.speed = Some(velocity.length());
        if let Some(rig) = rig {
            read_motion(&mut readings, body, rig, velocity);
            read_engines(&mut readings, rig);
            self.read_systems(&mut readings, rig);
        }
        readings
    }

    fn read_systems(&mut self, readings: &mut Readings, rig: &Rig) {
        let Some(hull) = rig.crew.structure.hull() else {
            return;
        };
        let ship = hull.role.borrow();
        let (health, systems) = (&ship.vitals.health, &ship.systems);
        let level = |left, max| Level { left, max };
        self.had_shield |= systems.shield.max > 0.0;
        self.had_boost |= systems.boost.max > 0.0;
        readings.hull = Some(level(health.level(), health.max));
        readings.shield = self
            .had_shield
            .then(|| level(systems.shield_left(), systems.shield.max));
        readings.boost = self
            .had_boost
            .then(|| level(systems.boost_left(), systems.boost.max));
        readings.boost_locked = systems.state.boost_wait > 0.0;
        readings.power = Some(systems.state.power.factors());
    }
}

/// A drive's own readouts come first: on a replica they are the authority's.
fn read_motion(readings: &mut Readings, body: &Gd<PhysicsBody3D>, rig: &Rig, velocity: Vec3) {
    let (hovers, rockets) = (&rig.crew.hovers, &rig.crew.rockets);
    let hover = hovers.first(|hover| hover.is_powered());
    let hover = hover.or_else(|| hovers.first(|_| true)).map(|hover| {
        let state = hover.role.borrow().state;
        (state.forward_speed, state.climb_rate)
    });
    // An engine stops taking readings when it stops flying the ship.
    let live = !is_authority(body) || dynamic(body).is_some();
    let rocket = rockets.first(|rocket| live && rocket.link.is_active());
    let rocket = rocket.map(|rocket| {
        let state = rocket.role.borrow().state;
        (state.speed, state.climb_rate)
    });
    let felt = &rig.probe.borrow().last;
    if let Some((speed, climb)) = hover.or(rocket) {
        (readings.speed, readings.climb) = (Some(speed), Some(climb));
    } else if felt.gravity != Vec3::ZERO || !rockets.all().is_empty() {
        readings.climb = Some(velocity.dot(felt.up));
    }
}

/// Several rocket engines read as the mean of those that work, or of all if none does.
fn read_engines(readings: &mut Readings, rig: &Rig) {
    let rockets = rig.crew.rockets.all();
    let any_works = rockets.iter().any(|rocket| rocket.link.is_working());
    let mean = |figure: fn(&Member<Rocket>) -> Option<f64>| {
        let counted = rockets
            .iter()
            .filter(|it| it.link.is_working() == any_works);
        let figures = counted.filter_map(|rocket| figure(rocket));
        let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    readings.fuel = mean(|rocket| {
        let rocket = rocket.role.borrow();
        (rocket.settings.burn_time > 0.0).then_some(rocket.state.fuel)
    });
    readings.throttle = mean(|rocket| match rocket.link.is_working() {
        true => Some(rocket.role.borrow().state.throttle.into()),
        false => Some(0.0),
    });
    if rockets.is_empty() && !rig.crew.thrusters.roster.all().is_empty() {
        let forces = rig.crew.forces.all();
        let working = forces.iter().filter(|force| force.link.is_working());
        let throttles = working.map(|force| force.role.borrow().throttle);
        readings.throttle = Some(throttles.fold(0.0, f32::max).into());
    }
}
