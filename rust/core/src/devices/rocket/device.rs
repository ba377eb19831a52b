//! The rocket engine as part of a ship.

use std::cmp::Reverse;

use glam::Vec3;

use super::{Airframe, RocketInput, RocketSettings, RocketState};
use crate::body::BodySnapshot;
use crate::devices::force::PlacedForce;
use crate::devices::seat::Command;
use crate::devices::tank::{Intake, Tank};
use crate::power::DrivePower;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Id, Rack, Ship, Switches, Tick};
use crate::staging::LAST_STAGE;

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
        /// The stage that lights it, or 0 to be lit from the start. Until then it gives no thrust,
        /// whatever its throttle. See [method ModularShip.next_stage].
        stage: i64 = 0,
            SETTING.group("Engine").within(0.0, LAST_STAGE).slider(0.0, 10.0, 1.0);
        /// Its stage has been fired.
        staged: bool = false, STATE.sparse();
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
        /// The body's in that step, in kg.
        body_mass: f32 = 1.0,
        /// Its way to the tanks.
        intake: Intake = Intake::default(),
    }
}

const fn surroundings(air_density: f32, upright: f32) -> [(&'static str, Value); 3] {
    [
        ("air_density", Value::Float(air_density)),
        ("upright", Value::Float(upright)),
        ("compensate_damping", Value::Switch(true)),
    ]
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

    fn affects(ship: &mut Ship, id: Id, name: &str, events: &mut Vec<Event>) {
        // The throttle may be written on every tick, and bears on no tank.
        let is_fed = || ship.get::<Self>(id).is_some_and(|it| it.burns_tanks());
        if matches!(name, "specific_impulse" | "restored") && is_fed() {
            ship.follow_supply(name, events);
        }
    }

    fn joined(ship: &mut Ship, id: Id) {
        if ship.get::<Self>(id).is_some_and(|it| it.burns_tanks()) {
            ship.plumb();
        }
    }

    fn loaded(&mut self) {
        self.announced_dry = self.fuel_left() == 0.0;
    }
}

impl Rocket {
    /// Its ready-made ways to fly. The first is the default.
    pub const PRESETS: &[preset::Named] = &[
        ("In Air", &surroundings(Airframe::STANDARD_AIR, 0.5)),
        ("Lander", &surroundings(0.0, 0.5)),
        ("Orbiter", &surroundings(0.0, 0.0)),
    ];

    /// Whether it burns the ship's tanks, and not its own `fuel`.
    pub fn burns_tanks(&self) -> bool {
        self.settings.specific_impulse > 0.0
    }

    /// Whether it waits for no stage.
    pub fn is_lit(&self) -> bool {
        self.stage == 0 || self.staged
    }

    /// The share that is left of what it burns.
    pub fn fuel_left(&self) -> f64 {
        match self.burns_tanks() {
            true => self.intake.level,
            false => self.state.fuel_left(&self.settings),
        }
    }

    /// What it gives `body` at full throttle, in m/s².
    pub(crate) fn full_thrust(&self, power: DrivePower, body: &BodySnapshot) -> f32 {
        self.settings.acceleration_of(body.mass, power)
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
    /// Working and lit, with the throttle open and fuel behind it.
    pub fn is_burning(&self) -> bool {
        self.is_working()
            && self.is_running()
            && self.is_lit()
            && self.state.throttle > 0.0
            && self.fuel_left() > 0.0
    }

    pub(crate) fn announce(&mut self, events: &mut Vec<Event>) {
        let (burning, dry) = (self.is_burning(), self.fuel_left() == 0.0);
        if std::mem::replace(&mut self.announced_burning, burning) != burning {
            (self.fitting).signal(events, "burning_changed", Argument::Switch(burning));
        }
        if !std::mem::replace(&mut self.announced_dry, dry) && dry {
            self.fitting.signal(events, "fuel_depleted", Argument::None);
        }
    }

    /// Moves throttle, stick and fuel on by a step, or asks the ship's tanks for propellant.
    fn run(&mut self, tanks: &mut Rack<Tank>, tick: &mut Tick) {
        let (rocket, dt) = (&mut self.device, tick.at.dt);
        let (before, input, running) = (rocket.state, rocket.request(), rocket.is_running());
        rocket.state.follow(&rocket.settings, &input, running, dt);
        rocket.body_mass = tick.at.body.mass;
        if !rocket.is_lit() {
            rocket.burn = 0.0;
        } else if rocket.burns_tanks() {
            rocket.burn = rocket.state.throttle;
            let thrust = rocket.burn * rocket.full_thrust(tick.power, tick.at.body);
            let (force, impulse) = (thrust * rocket.body_mass, rocket.settings.specific_impulse);
            tanks.shared.ask(&rocket.intake, force, impulse, dt);
        } else {
            rocket.burn = rocket.state.burn(&rocket.settings, dt);
        }
        // The keys and the tank keep moving even where no force comes of them.
        tick.outcome.watching |= rocket.state != before;
    }

    /// What it gives in this step, in m/s².
    fn thrust(&self, tick: &Tick) -> Vec3 {
        let nose = tick.at.body.pose.rotation * self.fitting.mount.rotation.y_axis;
        nose * self.burn * self.full_thrust(tick.power, tick.at.body)
    }

    /// Adds its thrust, and the accelerations that it gives as the airframe.
    fn push(&self, (linear, angular): (Vec3, Vec3), tick: &mut Tick) {
        let (body, thrust) = (tick.at.body, self.thrust(tick));
        if self.settings.thrust_force == 0.0 {
            return tick.accelerate(&self.fitting, thrust + linear, angular);
        }
        let force = PlacedForce {
            force: thrust * body.mass,
            torque: Vec3::ZERO,
            lever: body.lever(self.fitting.mount.origin),
        };
        tick.exhaust.force += force.force;
        tick.push_with(&self.fitting, force, body.wrench_for(linear, angular));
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
            true if self.settings.thrust_force > 0.0 => tick.claim_exact_undamping(),
            true => tick.claim_undamping(),
            false => (Vec3::ZERO, Vec3::ZERO),
        };
        let drag = if self.settings.drag_area > 0.0 {
            let running = engines.iter().filter(|it| tick.simulates(it));
            let thrust: Vec3 = running.map(|it| it.thrust(tick)).sum();
            let earlier = tick.outcome.wrench.force / tick.at.body.mass;
            airframe.area_drag(tick.at.body.gravity + earlier + thrust)
        } else {
            airframe.drag()
        };
        (drag + undamp, airframe.steer() + unspin)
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
    let tanks = &mut ship.devices.tanks;
    for rocket in &mut rockets.items {
        match tick.simulates(rocket) {
            true => rocket.run(tanks, tick),
            // An empty seat closes the throttle only now, since a taken one may have been yet to board.
            false => rocket.constrain(),
        }
    }
    if !tanks.is_empty() {
        tanks.serve(tick);
    }
    for rocket in &mut rockets.items {
        if rocket.burns_tanks() {
            rocket.burn *= tanks.shared.met(&rocket.intake);
            tanks.shared.gauge(&mut rocket.intake);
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
            let own = flight.filter(|(lead, _)| *lead == rocket.fitting.id);
            rocket.push(own.map(|(_, it)| it).unwrap_or_default(), tick);
        }
    }
}
