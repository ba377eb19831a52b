//! A piece whose ship has been freed, for a peer that cannot cut it from its own copy.

use serde::{Deserialize, Serialize};

use super::Name;
use crate::replica::Sample;

/// How to build a ship again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// The path of its scene.
    Scene(String),
    /// Its template, for one that was put together in play.
    Design(String),
}

/// All that a peer needs to make the piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stray {
    /// Of the whole ship.
    pub recipe: Recipe,
    /// The number that the ship shares with its pieces.
    pub lineage: i64,
    /// The path of the piece's part on that ship.
    pub part: String,
    /// The addresses of the ships that it has come from. A peer that still has one may yet cut it.
    pub behind: Vec<Name>,
    /// The path of the piece's parent, from the session's root.
    pub parent: String,
    /// The name of its body.
    pub name: String,
    /// The peer that simulates it.
    pub authority: i32,
    /// How it moves.
    pub sample: Sample,
}

impl Stray {
    pub(super) fn is_sound(&self) -> bool {
        let is_packed = match &self.recipe {
            Recipe::Scene(path) => path.starts_with("res://") && !path.contains(".."),
            Recipe::Design(_) => true,
        };
        is_packed && self.authority > 0 && !self.name.is_empty() && self.sample.is_sound()
    }
}
