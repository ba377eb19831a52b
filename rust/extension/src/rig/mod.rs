//! Everything that Pintle has on one body, and the pass that drives it.

mod authority;
mod center;
mod clock;
mod hooks;
mod pace;
mod probe;
mod restart;
mod roster;
mod sleep;
mod tick;
pub mod unchecked;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::{PhysicsBody3D, RigidBody3D, VehicleBody3D};
use godot::prelude::*;
use pintle_core::force::PlacedForce;
use pintle_core::power::DrivePower;

pub use authority::{Standing, is_authority};
pub use clock::PRIORITY;
pub use hooks::Listener;
pub use probe::Surroundings;
pub use roster::{Revision, Roster};
pub use tick::Tick;

use crate::damage::{self, Structure};
use crate::force::{self, Force, NamedValues, Sums};
use crate::gear::{self, Gear};
use crate::hover::{self, Hover};
use crate::member::Everyone;
use crate::pad::{self, Pads};
use crate::pilot::{self, Seats};
use crate::replica::{self, Replicator};
use crate::rocket::{self, Rocket};
use crate::thruster::{self, Thrusters};
use crate::turret::{self, Turret};
use crate::weapon::{self, Weapon};

thread_local! {
    static RIGS: RefCell<HashMap<InstanceId, Weak<Rig>>> = RefCell::default();
}

/// The members on one body, and what they share.
pub struct Rig {
    body: Gd<PhysicsBody3D>,
    rigid: Option<Gd<RigidBody3D>>,
    vehicle: Option<Gd<VehicleBody3D>>,
    rid: Rid,
    pace: pace::Pace,
    hooks: hooks::Hooks,
    /// What is known of the body.
    pub probe: RefCell<probe::Probe>,
    sleep: RefCell<sleep::Sleep>,
    /// What the members gave in the last step, ForceNodes aside.
    pub ledger: RefCell<Vec<(InstanceId, PlacedForce)>>,
    /// The ship's factors on its drives.
    pub power: Cell<DrivePower>,
    /// The ship's factor on its weapons' rate of fire.
    pub fire_rate: Cell<f32>,
    /// The members by kind.
    pub crew: Crew,
}

/// A rig's members, by kind. All of it is fetched on every tick, so what is large and rare is boxed.
#[derive(Default)]
pub struct Crew {
    pub everyone: Everyone,
    pub replicators: Roster<Replicator>,
    pub seats: Seats,
    pub structure: Structure,
    pub forces: Roster<Force>,
    pub force_sums: RefCell<Sums>,
    pub named_values: NamedValues,
    pub hovers: Roster<Hover>,
    pub pads: Pads,
    pub rockets: Roster<Rocket>,
    pub thrusters: Thrusters,
    pub gear: Box<RefCell<Gear>>,
    pub turrets: Roster<Turret>,
    pub weapons: Roster<Weapon>,
}

impl Rig {
    /// The rig of `body`, which is made when its first member joins.
    pub fn of(body: Gd<PhysicsBody3D>) -> Rc<Self> {
        let id = body.instance_id();
        Self::find(id).unwrap_or_else(|| {
            let rig = Rc::new(Self {
                rid: body.get_rid(),
                rigid: body.clone().try_cast().ok(),
                vehicle: body.clone().try_cast().ok(),
                body,
                pace: Default::default(),
                hooks: Default::default(),
                probe: RefCell::default(),
                sleep: RefCell::default(),
                ledger: RefCell::default(),
                power: Cell::default(),
                fire_rate: Cell::new(1.0),
                crew: Crew::default(),
            });
            RIGS.with_borrow_mut(|rigs| rigs.insert(id, Rc::downgrade(&rig)));
            rig
        })
    }

    /// The rig of the body with this id, if it has one.
    pub fn find(body: InstanceId) -> Option<Rc<Self>> {
        RIGS.with_borrow(|rigs| rigs.get(&body)?.upgrade())
    }

    /// The body's id.
    pub fn body_id(&self) -> InstanceId {
        self.body.instance_id_unchecked()
    }

    /// The body, while it is in the tree.
    pub fn body(&self) -> Option<&Gd<PhysicsBody3D>> {
        unchecked::is_inside_tree(&self.body).then_some(&self.body)
    }

    /// The body, while it is in the tree, if it is a rigid one.
    pub fn rigid(&self) -> Option<&Gd<RigidBody3D>> {
        self.body().and(self.rigid.as_ref())
    }

    /// The body, if it has wheels.
    pub fn vehicle(&self) -> Option<&Gd<VehicleBody3D>> {
        self.vehicle.as_ref().filter(|_| self.body().is_some())
    }

    /// One physics step. It returns whether the next one is needed too.
    fn step(self: &Rc<Self>, frame: u64, dt: f32) -> bool {
        // These can run a user's code, so they come before anything is read or borrowed.
        let crew = &self.crew;
        let shared = crew.replicators.is_used() && replica::step(self, dt);
        if crew.structure.ships.is_used() || crew.structure.parts.is_used() {
            damage::prepare(self, dt);
        }
        if crew.pads.roster.is_used() {
            pad::prepare(self);
        }
        if crew.forces.is_used() {
            crew.named_values.sample(self);
        }
        if let Some(rigid) = &self.rigid {
            // A teleport of the node reaches the server only when its transform is flushed.
            unchecked::flush_transform(rigid);
        }

        // That code may have stopped or freed the body.
        if !self.is_ticking() {
            return true;
        }
        let mut tick = Tick::begin(self, frame, dt);
        tick.watching = shared;
        tick.run(&crew.seats.roster, pilot::step);
        tick.run(&crew.structure.ships, damage::step);
        tick.run(&crew.forces, force::step);
        tick.run(&crew.pads.roster, pad::sense);
        tick.run(&crew.hovers, hover::step);
        tick.run(&crew.pads.roster, pad::step);
        tick.run(&crew.rockets, rocket::step);
        tick.run(&crew.thrusters.roster, thruster::step);
        gear::step(&mut tick);
        tick.run(&crew.turrets, turret::step);
        tick.run(&crew.weapons, weapon::step);
        tick.finish()
    }

    /// Starts loading the lists that most ships go through in a tick.
    fn prefetch_lists(&self) {
        let crew = &self.crew;
        unchecked::prefetch(&crew.hovers.all());
        unchecked::prefetch(&crew.pads.roster.all());
        unchecked::prefetch(&crew.rockets.all());
        unchecked::prefetch(&crew.thrusters.roster.all());
        unchecked::prefetch(&self.ledger.borrow());
        crew.named_values.prefetch();
        crew.force_sums.borrow().prefetch();
    }

    /// Starts loading the members in those lists.
    fn prefetch_members(&self) {
        let crew = &self.crew;
        crew.hovers.prefetch();
        crew.pads.roster.prefetch();
        crew.rockets.prefetch();
        crew.thrusters.roster.prefetch();
        if crew.thrusters.roster.is_used() {
            unchecked::prefetch(&crew.forces.all());
        }
    }

    /// Gives the body back as it was found, when it leaves the tree.
    fn release(&self) {
        self.crew.gear.borrow_mut().release();
        if let Some(rigid) = self.rigid() {
            self.sleep.borrow_mut().release(rigid);
        }
        self.probe.borrow_mut().forget();
        self.ledger.borrow_mut().clear();
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        // The list is already gone if the thread is ending.
        let _ = RIGS.try_with(|rigs| rigs.borrow_mut().remove(&self.body_id()));
    }
}
