//! A thin class for each device. Its properties come from the core, and its methods are here.

mod autopilot;
mod dock;
mod force;
mod hover;
mod hull;
pub mod outfit;
mod pad;
mod part;
mod presets;
mod properties;
mod rocket;
mod seat;
mod sights;
mod tank;
mod thruster;
mod turret;
mod view;
mod weapon;
mod wheels;

pub use autopilot::ShipAutopilot;
pub use dock::ShipDock;
pub use force::ForceNode;
pub use hover::HoverDrive;
pub use hull::ModularShip;
pub use pad::HoverPad;
pub use part::ShipPart;
pub use properties::{Registered, add_property, from_variant, register, to_variant};
pub use rocket::RocketEngine;
pub use seat::PilotSeat;
pub use tank::PropellantTank;
pub use thruster::ThrusterDrive;
pub use turret::ShipTurret;
#[cfg(feature = "editor")]
pub use view::flat_body_above;
pub(crate) use view::ship_node;
pub use view::{
    Advice, View, call, inspect, look, notify, on_main_thread, refuse_thread, validate,
};
pub use weapon::ShipWeapon;
