//! RocketEngine: an engine, a tank, steering and fins.

pub mod node;

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::preset::Settings;
use pintle_core::rocket::{Airframe, RocketInput, RocketSettings, RocketState};

use crate::member::{Member, Role, Tuned};
use crate::rig::{Rig, Roster, Tick};

/// A RocketEngine's data.
pub struct Rocket {
    pub settings: RocketSettings,
    pub input: RocketInput,
    pub state: RocketState,
    pub engine_on: bool,
    pub piloted: bool,
    pub air_density: f32,
    pub compensate_damping: bool,
    /// What the signals last said.
    announced_burning: bool,
    announced_dry: bool,
}

impl Default for Rocket {
    fn default() -> Self {
        Self {
            settings: RocketSettings::default(),
            input: RocketInput::default(),
            state: RocketState::default(),
            engine_on: true,
            piloted: true,
            air_density: Airframe::STANDARD_AIR,
            compensate_damping: true,
            announced_burning: false,
            announced_dry: false,
        }
    }
}

impl Rocket {
    /// Takes the tank as it is, so that an empty one sends no `fuel_depleted`.
    pub fn accept_fuel(&mut self) {
        self.announced_dry = self.state.fuel_left(&self.settings) == 0.0;
    }

    fn is_running(&self) -> bool {
        self.engine_on && self.piloted
    }
}

impl Role for Rocket {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.rockets
    }

    fn clamp(&mut self) {
        self.settings.clamp();
        self.input.clamp();
        self.state.clamp(self.is_running());
        self.air_density = self.air_density.clamp(0.0, Airframe::THICKEST_AIR);
    }

    fn changed(member: &Rc<Member<Self>>, _: &str) {
        member.announce();
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        if let Some(occupied) = rig.crew.seats.occupied() {
            member.role.borrow_mut().piloted = occupied;
        }
    }
}

impl Tuned for Rocket {
    type Settings = RocketSettings;

    fn settings(&mut self) -> &mut RocketSettings {
        &mut self.settings
    }
}

impl Member<Rocket> {
    /// Working, with the throttle open and fuel behind it.
    pub fn is_burning(&self) -> bool {
        let rocket = self.role.borrow();
        self.link.is_working() && rocket.is_running() && rocket.state.is_burning(&rocket.settings)
    }

    /// Closes the throttle if nobody is aboard, and queues the signals that are due.
    ///
    /// Joining a body leaves this to the next step, since an occupied seat may be yet to join.
    pub fn announce(&self) {
        let burning = self.is_burning();
        let mut rocket = self.role.borrow_mut();
        if !rocket.is_running() {
            rocket.clamp();
        }
        let dry = rocket.state.fuel_left(&rocket.settings) == 0.0;
        if std::mem::replace(&mut rocket.announced_burning, burning) != burning {
            self.link.emit("burning_changed", [burning.to_variant()]);
        }
        if !std::mem::replace(&mut rocket.announced_dry, dry) && dry {
            self.link.emit("fuel_depleted", []);
        }
    }
}

/// Adds the thrust of every engine. The first supplies drag, fins and steering as well.
pub fn step(tick: &mut Tick) {
    let rockets = &tick.rig.crew.rockets;
    let lead = rockets.first(|member| tick.simulates(&member.link));
    for member in rockets.all().iter() {
        if tick.simulates(&member.link) {
            fly(
                member,
                lead.as_ref().is_some_and(|lead| Rc::ptr_eq(lead, member)),
                tick,
            );
        } else if tick.is_local(&member.link) {
            let nose = tick.body.axes(&member.link.mount()).y_axis;
            member.role.borrow_mut().state.observe(nose, &tick.body);
        }
        member.announce();
    }
}

fn fly(member: &Member<Rocket>, leads: bool, tick: &mut Tick) {
    let rocket = &mut *member.role.borrow_mut();
    let (body, dt) = (&tick.body, tick.dt);
    let axes = body.axes(&member.link.mount());
    let input = if rocket.piloted {
        rocket.input
    } else {
        rocket.input.unpiloted()
    };
    let before = rocket.state;
    rocket
        .state
        .follow(&rocket.settings, &input, rocket.is_running(), dt);
    let burn = rocket.state.burn(&rocket.settings, dt);
    // The keys and the tank keep moving even where no force comes of them.
    tick.watching |= rocket.state != before;
    rocket.state.observe(axes.y_axis, body);

    let mut linear = axes.y_axis * burn * rocket.settings.max_acceleration(tick.rig.power.get());
    let mut angular = Vec3::ZERO;
    let Rocket {
        settings,
        state,
        air_density,
        ..
    } = &*rocket;
    let airframe = Airframe {
        settings,
        input: &input,
        state,
        burn,
        air_density: *air_density,
        axes,
        body,
        dt,
    };
    let on_wheels = tick.rig.vehicle().is_some() && tick.rig.crew.gear.borrow().is_standing();
    if leads && !airframe.is_resting(on_wheels) {
        linear += airframe.drag();
        angular += airframe.steer();
        if rocket.compensate_damping {
            let (undamp, unspin) = tick.claim_undamping();
            (linear, angular) = (linear + undamp, angular + unspin);
        }
    }
    tick.accelerate(&member.link, linear, angular);
}
