//! The rocket engine as part of a ship.

use glam::Vec3;

use super::{Airframe, RocketInput, RocketSettings, RocketState};
use crate::devices::seat::Command;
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
    }
}

impl Device for Rocket {
    const CLASS: &str = "RocketEngine";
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

    fn is_running(&self) -> bool {
        self.engine_on && self.piloted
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

    fn fly(&mut self, leads: bool, on_wheels: bool, tick: &mut Tick) {
        let (rocket, body, dt) = (&mut self.device, tick.at.body, tick.at.dt);
        let axes = body.axes(&self.fitting.mount);
        let input = match rocket.piloted {
            true => rocket.input,
            false => rocket.input.unpiloted(),
        };
        let (before, running) = (rocket.state, rocket.is_running());
        rocket.state.follow(&rocket.settings, &input, running, dt);
        let burn = rocket.state.burn(&rocket.settings, dt);
        // The keys and the tank keep moving even where no force comes of them.
        tick.outcome.watching |= rocket.state != before;
        rocket.state.observe(axes.y_axis, body);

        let mut linear = axes.y_axis * burn * rocket.settings.max_acceleration(tick.power);
        let mut angular = Vec3::ZERO;
        let airframe = Airframe {
            settings: &rocket.settings,
            input: &input,
            state: &rocket.state,
            burn,
            air_density: rocket.air_density,
            axes,
            body,
            dt,
        };
        if leads && !airframe.is_resting(on_wheels) {
            linear += airframe.drag();
            angular += airframe.steer();
            if rocket.compensate_damping {
                let (undamp, unspin) = tick.claim_undamping();
                (linear, angular) = (linear + undamp, angular + unspin);
            }
        }
        tick.accelerate(&self.fitting, linear, angular);
    }
}

/// Adds the thrust of every engine. The first supplies drag, fins and steering as well.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    let rockets = &mut ship.devices.rockets;
    let lead = rockets.leader(|it| tick.simulates(it));
    for (index, rocket) in rockets.items.iter_mut().enumerate() {
        if tick.simulates(rocket) {
            let on_wheels = ship.gear.as_ref().is_some_and(|gear| gear.is_standing());
            rocket.fly(lead == Some(index), on_wheels, tick);
        } else {
            // An empty seat closes the throttle only now, since a taken one may have been yet to board.
            rocket.constrain();
            if tick.is_local(rocket) {
                let nose = tick.at.body.axes(&rocket.fitting.mount).y_axis;
                rocket.state.observe(nose, tick.at.body);
            }
        }
        rocket.announce(tick.events);
    }
}
