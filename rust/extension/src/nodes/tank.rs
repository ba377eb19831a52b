//! The PropellantTank class.

use godot::prelude::*;
use pintle_core::devices::tank::Tank;

use super::{Registered, ship_node};
use crate::damage::lading::Weighs;

ship_node! {
    /// Propellant that has mass, for engines with a [member RocketEngine.specific_impulse] or a
    /// [member ForceNode.specific_impulse].
    ///
    /// Its mass lies at this node, on top of the ship's own. The body's mass, centre of mass and
    /// inertia follow it as it drains. Beneath a [ShipPart] it feeds that part's engines, and goes
    /// with the part.
    pub struct PropellantTank(Tank, Weighs), switchable;
}

impl Registered for PropellantTank {}

#[godot_api]
impl PropellantTank {}
