//! What a kind of device has to say about itself, and what every device has.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut, Range};

use super::{Argument, Event, Happening, Id, Rack, Ship, addresses};
use crate::body::Pose;
use crate::devices::Kind;
use crate::devices::seat::Command;
use crate::property::*;

record! {
    /// The switches of a device that acts by itself.
    #[derive(Copy)]
    pub struct Switches {
        /// Switches this node on and off, from the next physics step.
        enabled: bool = true, CONTROL.templated();
        /// Acts on every peer, not only on the body's multiplayer authority. Use it for props
        /// that each peer simulates for itself.
        simulate_on_all_peers: bool = false, LOCAL.group("Multiplayer");
    }
}

/// One kind of thing aboard: its settings, input and state, and how it follows changes. Its step is
/// a function that [`Ship::step`] calls.
pub trait Device: Record + Kind + Clone + Debug + Default + 'static {
    /// The name of its class in Godot and in saves.
    const CLASS: &'static str;

    /// Its step goes by where it stands.
    const PLACED: bool = true;

    /// Of several, the first in the tree has a part to play that the others have not.
    const HAS_LEADER: bool = false;

    /// It pushes the body, and so carries on while physics runs in a paused tree.
    const PUSHES: bool = false;

    /// What the devices of this kind on one ship keep together.
    type Shared: Clone + Debug + Default;

    /// Whether it is on, and where.
    fn switches(&self) -> Switches;

    /// Enforces the rules between its fields, after a write.
    fn constrain(&mut self) {}

    /// What a property reads as, where that is not simply its field.
    fn shown(&self, _name: &str) -> Option<Value> {
        None
    }

    /// Whether its present mode has no use for a property.
    fn ignores(&self, _name: &str) -> bool {
        false
    }

    /// Whether someone is aboard, if it is a drive.
    fn piloted(&mut self) -> Option<&mut bool> {
        None
    }

    /// Takes its share of the pilot's controls.
    fn obey(&mut self, _command: &Command) {}

    /// Follows a change of the property called `name`, or of "wrecked", on a ship or off.
    fn changed(_this: &mut Fitted<Self>, _name: &str, _events: &mut Vec<Event>) {}

    /// Passes that change on to the rest of the ship.
    fn affects(_ship: &mut Ship, _id: Id, _name: &str, _events: &mut Vec<Event>) {}

    /// Follows coming aboard.
    fn joined(_ship: &mut Ship, _id: Id) {}

    /// Follows being taken off `ship`.
    fn left(_this: &mut Fitted<Self>, _ship: &mut Ship) {}

    /// Names the memory that a step of `rack` reads. It bears only on speed.
    #[inline]
    fn visit_memory(rack: &Rack<Self>, visit: &mut impl FnMut(Range<usize>)) {
        visit(addresses(rack.all()));
    }

    /// Follows the loading of a save.
    fn loaded(&mut self) {}

    /// Takes the authority's word for a property in its own way, and returns whether it did.
    /// `quietly` is for what happened before this peer was looking.
    fn receive(_this: &mut Fitted<Self>, _name: &str, _value: &Value, _quietly: bool) -> bool {
        false
    }
}

/// What a setting was before it changed in play.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    /// The number of its property.
    pub index: usize,
    /// As the device came into play. A save holds the setting if it differs from this.
    pub designed: Value,
    /// As the ship took its first step. A save that does not hold the setting brings this back.
    pub set_up: Value,
}

/// A device's place on its ship.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitting {
    /// The device's own.
    pub id: Id,
    /// Where it stands in the body's space.
    pub mount: Pose,
    /// The host has not stopped it, as `process_mode` does.
    pub processing: bool,
    /// Destroyed, beneath a destroyed part, or on a destroyed ship.
    pub wrecked: bool,
    /// The nearest device above it.
    pub holder: Option<Id>,
    /// Its place in the tree's order, once that is known.
    pub rank: u32,
    /// Once it has been in play: the settings that have been written since.
    pub originals: Option<Vec<Original>>,
    pub(super) held: Vec<Id>,
    pub(super) serial: u32,
}

impl Default for Fitting {
    fn default() -> Self {
        Self {
            id: Id::default(),
            mount: Pose::IDENTITY,
            processing: true,
            wrecked: false,
            holder: None,
            rank: u32::MAX,
            originals: None,
            held: Vec::new(),
            serial: 0,
        }
    }
}

impl Fitting {
    /// Adds one of the device's signals to `events`.
    pub fn signal(&self, events: &mut Vec<Event>, name: &'static str, argument: Argument) {
        self.report(events, Happening::Signal(name, argument));
    }

    /// Adds what the device has done to `events`.
    pub fn report(&self, events: &mut Vec<Event>, what: Happening) {
        let device = self.id;
        events.push(Event { device, what });
    }
}

/// A device with its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fitted<D> {
    /// Its place.
    pub fitting: Fitting,
    /// Itself.
    pub device: D,
}

impl<D: Device> Fitted<D> {
    /// Enabled and not wrecked.
    pub fn is_working(&self) -> bool {
        self.switches().enabled && !self.fitting.wrecked
    }

    /// Working, and not stopped by the host.
    pub fn runs(&self) -> bool {
        self.is_working() && self.fitting.processing
    }
}

impl<D> Deref for Fitted<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.device
    }
}

impl<D> DerefMut for Fitted<D> {
    fn deref_mut(&mut self) -> &mut D {
        &mut self.device
    }
}
