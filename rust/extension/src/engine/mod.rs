//! The calls into Godot: reading a body, casting rays, applying forces. It knows of no ship.

pub mod accessors;
mod authority;
mod belts;
mod body;
mod callback;
mod center;
mod ground;
mod names;
mod outline;
mod pins;
mod probe;
mod pulse;
mod rays;
mod shapes;
mod sleep;
mod sweeps;
mod tethers;
mod tree;
mod turning;
pub mod unchecked;
mod vectors;

pub use authority::{Standing, is_authority};
pub use belts::Belts;
pub use body::{Body, Motion, is_jolt, is_out_of_reach};
pub use callback::callback;
pub use ground::GroundRay;
pub use names::Names;
pub use outline::{corners, outline};
pub use pins::Pins;
pub use probe::{Probe, Surroundings};
pub use pulse::Pulse;
pub use rays::{Query, Rays, space_of};
pub use shapes::{is_switched_on, solid};
pub use sleep::{Rest, Sleep};
pub use sweeps::{Sweeper, sphere};
pub use tree::{
    body_above, children_last_first, describe, find, id_of, instance, is, object_argument,
    path_between, place_on, upward, walk,
};
pub use vectors::{ToCore, basis, vector3};
