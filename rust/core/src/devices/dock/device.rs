//! The port as part of a ship.

use std::ops::Range;

use glam::Vec3;

use super::{Capture, Seating};
use crate::damage::FASTEST_PUSH;
use crate::devices::force::Force;
use crate::property::*;
use crate::ship::{Device, Fitted, Id, Rack, Ship, Switches};

record! {
    /// A ShipDock.
    pub struct Dock {
        /// Off, it lets its partner go and takes no other.
        enabled: bool = true, CONTROL.templated();
        /// Docks by itself with a free port that comes near, slowly and face to face, if that has
        /// this on too. [method dock] and [method ShipAutopilot.dock] work either way.
        auto_capture: bool = true, SETTING;
        /// The path from this node to its partner, by which a save or another peer finds that again.
        partner_path: String = String::new(), STATE.sparse();
        /// The same for the port that it has let go, until they are clear of each other.
        former_path: String = String::new(), STATE.sent(false).sparse();
        /// How fast that is pushed off before the next step, in m/s.
        release_speed: f32 = 0.0, STATE.sent(false).sparse().within(0.0, FASTEST_PUSH);
    }
    includes {
        capture: Capture,
        seating: Seating,
    }
    derived {
        /// The port that it is docked with.
        partner: Option<Id> = None,
        /// The port that it has let go.
        former: Option<Id> = None,
        /// The paths have come from elsewhere, and the ports have yet to be found by them.
        unlinked: bool = false,
    }
}

/// What a ship is to those that are docked with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// There are none.
    #[default]
    Alone,
    /// It flies them all, and its step is told of them as one body.
    Leading {
        /// The gyroscopic torque of its own body, in N·m. Joining the bodies gives the rest.
        tumbling: Vec3,
    },
    /// Its drives, pads and autopilots stand by.
    Carried,
}

impl Device for Dock {
    const CLASS: &str = "ShipDock";
    const HAS_LEADER: bool = true;
    type Shared = Role;

    fn switches(&self) -> Switches {
        Switches {
            enabled: self.enabled,
            ..Switches::default()
        }
    }

    /// A step seldom reads a port.
    fn visit_memory(_: &Rack<Self>, _: &mut impl FnMut(Range<usize>)) {}

    fn loaded(&mut self) {
        self.unlinked = true;
    }

    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, _: bool) -> bool {
        let ("partner_path", Value::Text(path)) = (name, value) else {
            return false;
        };
        (this.partner_path, this.unlinked) = (path.clone(), true);
        true
    }
}

impl Fitted<Dock> {
    /// Whether it could take a partner.
    pub fn is_free(&self) -> bool {
        self.is_working() && self.partner.is_none()
    }
}

impl Ship {
    /// Whether it has a drive or a pad that works, and so could fly what is docked with it.
    pub fn can_lead(&self) -> bool {
        let devices = &self.devices;
        (devices.hovers.all().iter()).any(|it| it.runs() && it.is_powered())
            || devices.thrusters.all().iter().any(Fitted::runs)
            || devices.rockets.all().iter().any(Fitted::runs)
            || devices.pads.all().iter().any(Fitted::runs)
    }

    /// Whether it can also push, which a ship with dry tanks or no thrusters left cannot.
    pub fn has_thrust(&self) -> bool {
        let devices = &self.devices;
        let pushes = |it: &Fitted<Force>| it.allocated && it.is_working() && !it.is_dry();
        (devices.hovers.all().iter()).any(|it| it.runs() && it.is_powered())
            || devices.thrusters.all().iter().any(Fitted::runs)
                && devices.forces.all().iter().any(pushes)
            || (devices.rockets.all().iter()).any(|it| it.runs() && it.fuel_left() > 0.0)
            || devices.pads.all().iter().any(Fitted::runs)
    }

    /// What one of its ports asks of a ship that comes to dock, or why it takes none.
    pub fn berth(&self, port: Id) -> Result<Capture, &'static str> {
        match self.get::<Dock>(port) {
            None => Err("the target is not a ShipDock"),
            Some(port) if !port.is_working() => Err("the port is destroyed or switched off"),
            Some(port) if port.partner.is_some() => Err("the port is taken"),
            Some(port) => Ok(port.capture),
        }
    }
}
