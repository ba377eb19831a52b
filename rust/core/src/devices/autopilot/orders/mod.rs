//! What each order asks of the ship.

mod attack;
mod docking;
mod intercept;
mod landing;
mod overtaking;
mod path;
mod rejoining;
mod station;

use super::device::Order;
use super::flight::{Failure, Flight, Plan};
use super::guns::Battery;
use crate::devices::turret::Track;
use crate::ship::World;

impl<W: World> Flight<'_, W> {
    /// Plans this step. An attack needs the ship's `guns`.
    pub(super) fn plan(&mut self, guns: Option<Battery>) -> Result<Plan, Failure> {
        if self.pilot.order.needs_target() && self.pilot.target.is_none() {
            return Err("the order needs a target");
        }
        match self.pilot.order {
            Order::None | Order::Hold => Ok(self.hold()),
            Order::GoTo if self.is_sent_on() => Ok(self.chase(Track::spot(self.pilot.destination))),
            Order::GoTo => self.go_to(),
            Order::Follow => self.follow(),
            Order::FollowPath => self.follow_path(),
            Order::Attack => self.attack(guns.ok_or("the ship has no working weapon")?),
            Order::Intercept => self.intercept(),
            Order::Land => self.land(),
            Order::Dock => self.dock(),
        }
    }
}
