//! What the core's damage does in Godot: signals, effects, shapes, debris and mass.
//!
//! Health changes at once, and so do effects and visibility. Shapes, debris and mass follow together
//! when the ship [settles](Upkeep::settle), because the engines refuse changes inside a physics
//! signal and many parts may be lost in one tick. Parts [separate](separation) just before a step.

mod collisions;
mod commit;
mod debris;
pub mod effect;
mod explosion;
mod hit;
pub mod lading;
mod mass;
mod push;
mod referee;
mod section;
pub mod separation;
mod shapes;
pub mod staging;
mod upkeep;

pub use commit::{break_with_past, impose};
pub use explosion::{Reached, blast_ship, explode, reached};
pub use hit::{Blast, blast, destroy, hit, queue_hit, repair, section_at, take_forwarded};
pub use push::push;
pub use referee::{Referee, Strike, collide};
pub use section::{Section, root_of};
pub use upkeep::{Upkeep, reweigh};
