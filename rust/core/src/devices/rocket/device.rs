//! The rocket engine as part of a ship.

use std::cmp::Reverse;

use glam::Vec3;

use super::{Airframe, RocketInput, RocketSettings, RocketState};
use crate::body::BodySnapshot;
use crate::devices::seat::Command;
use crate::power::DrivePower;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Ship, Switches, Tick};

record! {
    /// A RocketEngine.
    pub struct Rocket {
        /// Whether someone is aboard. With nobody, the throttle is closed and the keys are ignored.
        /// A [PilotSeat] sets this.
        piloted: bool = true, CONTROL;
        /// Off, the throttle is closed. Drag, fins and steering thrusters go on working.
        engine_on: bool = true, CONTROL;
        /// Scales drag and fins: 1 is normal air and 0 a vacuum.
        air_density: f32 = Airframe::STANDARD_AIR,
            SETTING.group("Air").within(0.0, 1e4).slider(0.0, 2.0, 0.001);
        /// Cancels the body's damping in flight, so that the drag set here is the only drag.
        compensate_damping: bool = true, SETTING.group("Air");
    }
    includes {
        switches: Switches,
        settings: RocketSettings,
        state: RocketState,
        input: RocketInput,
    }
    derived {
        /// What `burning_changed` last said.
        announced_burning: bool = false,
        /// `fuel_depleted` has told of the empty tank.
        announced_dry: bool = false,
        /// The share of full thrust in the last step that it ran.
        burn: f32 = 0.0,
    }
}

impl Device for Rocket {
    const CLASS: &str = "RocketEngine";
    const PUSHES: bool = true;
    const HAS_LEADER: bool = true;
    type Shared = ();

    fn switches(&self) -> Switches {
        self.switches
    }

    fn constrain(&mut self) {
        self.state.clamp(self.is_running());
    }

    fn shown(&self, name: &str) -> Option<Value> {
        (name == "fuel").then(|| Value::Double(self.fuel_left()))
    }

    fn piloted(&mut self) -> Option<&mut bool> {
        Some(&mut self.piloted)
    }

    fn obey(&mut self, command: &Command) {
        let input = &mut self.input;
        (input.throttle, input.pitch, input.roll) = (command.climb, command.forward, command.right);
    }

    fn changed(this: &mut Fitted<Self>, _: &str, events: &mut Vec<Event>) {
        this.announce(events);
    }

    fn loaded(&mut self) {
        self.announced_dry = self.fuel_left() == 0.0;
    }
}

impl Rocket {
    /// The share of the tank that is left.
    pub fn fuel_left(&self) -> f64 {
        self.state.fuel_left(&self.settings)
    }

    /// What it gives `body` at full throttle, in m/s².
    pub(crate) fn full_thrust(&self, power: DrivePower, _body: &BodySnapshot) -> f32 {
        self.settings.max_acceleration(power)
    }

    fn is_running(&self) -> bool {
        self.engine_on && self.piloted
    }

    fn request(&self) -> RocketInput {
        match self.piloted {
            true => self.input,
            false => self.input.unpiloted(),
        }
    }

    /// Whether its stick is off centre, and whether it seeks a direction. The stick outranks that.
    fn steering(&self) -> (bool, bool) {
        let stick = self.state.pitch != 0.0 || self.state.roll != 0.0;
        (stick, self.input.direction != Vec3::ZERO)
    }
}

impl Fitted<Rocket> {
    /// Working, with the throttle open and fuel behind it.
    pub fn is_burning(&self) -> bool {
        self.is_working() && self.is_running() && self.state.is_burning(&self.settings)
    }

    fn announce(&mut self, events: &mut Vec<Event>) {
        let (burning, dry) = (self.is_burning(), self.fuel_left() == 0.0);
        if std::mem::replace(&mut self.announced_burning, burning) != burning {
            (self.fitting).signal(events, "burning_changed", Argument::Switch(burning));
        }
        if !std::mem::replace(&mut self.announced_dry, dry) && dry {
            self.fitting.signal(events, "fuel_depleted", Argument::None);
        }
    }

    /// Moves throttle, stick and tank on by a step.
    fn run(&mut self, tick: &mut Tick) {
        let (rocket, dt) = (&mut self.device, tick.at.dt);
        let (before, input, running) = (rocket.state, rocket.request(), rocket.is_running());
        rocket.state.follow(&rocket.settings, &input, running, dt);
        rocket.burn = rocket.state.burn(&rocket.settings, dt);
        // The keys and the tank keep moving even where no force comes of them.
        tick.outcome.watching |= rocket.state != before;
    }

    /// The accelerations, linear and angular, from the airframe that this engine stands for.
    fn fly(&self, engines: &[Self], on_wheels: bool, tick: &mut Tick) -> (Vec3, Vec3) {
        let (mut gimbal, mut helm) = (self, self);
        let others = engines.iter().filter(|it| !std::ptr::eq(*it, self));
        for other in others.filter(|it| tick.simulates(it)) {
            let turning = |it: &Self| (it.settings.steer_rate * it.burn, it.burn);
            let claim = |it: &Self| (it.steering(), it.burn > 0.0, Reverse(it.fitting.rank));
            if turning(other) > turning(gimbal) {
                gimbal = other;
            }
            if claim(other) > claim(helm) {
                helm = other;
            }
        }
        let airframe = Airframe {
            settings: &RocketSettings {
                steer_rate: gimbal.settings.steer_rate,
                ..self.settings
            },
            input: &helm.request(),
            state: &helm.state,
            burn: gimbal.burn,
            air_density: self.air_density,
            axes: tick.at.body.axes(&self.fitting.mount),
            body: tick.at.body,
            dt: tick.at.dt,
        };
        if airframe.is_resting(on_wheels) {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let (undamp, unspin) = match self.compensate_damping {
            true => tick.claim_undamping(),
            false => (Vec3::ZERO, Vec3::ZERO),
        };
        (airframe.drag() + undamp, airframe.steer() + unspin)
    }
}

/// Adds the thrust of every engine. The first supplies drag, fins and steering thrusters as well.
/// The gimbal is the strongest that burns, and the controls are those of whichever engine is steered.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    let (rockets, body) = (&mut ship.devices.rockets, tick.at.body);
    if rockets.is_empty() {
        return;
    }
    for rocket in &mut rockets.items {
        match tick.simulates(rocket) {
            true => rocket.run(tick),
            // An empty seat closes the throttle only now, since a taken one may have been yet to board.
            false => rocket.constrain(),
        }
        rocket.announce(tick.events);
    }
    let on_wheels = ship.gear.as_ref().is_some_and(|gear| gear.is_standing());
    let lead = rockets.first(|it| tick.simulates(it));
    let flight = lead.map(|it| (it.fitting.id, it.fly(&rockets.items, on_wheels, tick)));
    for rocket in &mut rockets.items {
        let nose = body.pose.rotation * rocket.fitting.mount.rotation.y_axis;
        if tick.is_local(rocket) {
            rocket.state.observe(nose, body);
        }
        if tick.simulates(rocket) {
            let thrust = nose * rocket.burn * rocket.settings.max_acceleration(tick.power);
            let own = flight.filter(|(lead, _)| *lead == rocket.fitting.id);
            let (linear, angular) = own.map(|(_, it)| it).unwrap_or_default();
            tick.accelerate(&rocket.fitting, thrust + linear, angular);
        }
    }
}
