//! What a save holds about a part that has separated. Its devices are among the ship's own nodes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Base, Body, Fault, Real, Refusal, Save, by_name};
use crate::damage::MassSum;
use crate::devices::part::Part;
use crate::formats::template::Excerpt;
use crate::ship::Device;

/// A piece that has not been freed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece")]
pub struct Piece {
    /// Its body's, by which an autopilot finds a target on it.
    pub name: String,
    /// Its body's, in kg, for when its parts have none.
    pub mass: Real,
    /// Its place and motion.
    pub body: Body,
    /// The pieces that it has yet to get clear of. The ship is the empty path.
    pub inside: Vec<String>,
    /// The named values that its forces took along.
    #[serde(deserialize_with = "by_name")]
    pub values: BTreeMap<String, Base>,
}

impl Piece {
    /// The path in a save of the ModularShip of the piece that `part` makes. No node's name has a colon.
    pub fn hull_path(part: &str) -> String {
        format!("{part}:hull")
    }
}

impl Save {
    /// The same save, less the nodes whose paths pass `test`.
    pub fn without(&self, test: impl Fn(&str) -> bool) -> Cow<'_, Self> {
        let mut save = Cow::Borrowed(self);
        if self.nodes.keys().any(|path| test(path)) {
            save.to_mut().nodes.retain(|path, _| !test(path));
        }
        save
    }

    pub(super) fn check_pieces(&mut self) -> Result<(), Refusal> {
        let refuse = |path: &str, cause: &str| {
            let cause = format!("pieces.{}: {cause}", Excerpt(path));
            Err(Refusal::new(Fault::Malformed, cause))
        };
        for (path, piece) in &self.pieces {
            if self
                .nodes
                .get(path)
                .is_none_or(|it| it.class != Part::CLASS)
            {
                return refuse(path, "there is no such ShipPart");
            }
            let mut inside = piece.iter().flat_map(|it| &it.inside);
            if let Some(other) = inside.find(|it| !it.is_empty() && !self.pieces.contains_key(*it))
            {
                let cause = format!("it is inside \"{}\", which is no piece", Excerpt(other));
                return refuse(path, &cause);
            }
        }
        for piece in self.pieces.values_mut().flatten() {
            piece.mass = f32::from(piece.mass).max(MassSum::LIGHTEST as f32).into();
        }
        Ok(())
    }
}
