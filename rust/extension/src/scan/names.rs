//! Giving the shapes and models that lie outside any part to the parts that they are named after.

use fnv::FnvHashMap;
use godot::classes::VisualInstance3D;
use godot::prelude::*;
use pintle_core::damage::owner_names;
use pintle_core::ship::Id;

use crate::engine::find;

/// Marks a part that was made from the mesh of its name.
pub const MADE_FROM_MESH: &str = "_pintle_mesh";

/// Whether `part` has that mark.
pub fn is_made_from_mesh(part: Id) -> bool {
    find::<Node>(part).is_some_and(|it| it.has_meta(MADE_FROM_MESH))
}

/// The middle of what a node shows, or else its origin, when it stands at `transform`.
pub fn middle(node: Id, transform: Transform3D) -> Vector3 {
    let shown = find::<VisualInstance3D>(node).map(|it| it.get_aabb().center());
    transform * shown.unwrap_or_default()
}

/// A ship's parts by name, each with its place in the body's space.
#[derive(Default)]
pub struct Names(FnvHashMap<String, Vec<(Id, Vector3)>>);

impl Names {
    pub fn add(&mut self, name: &str, part: Id, place: Vector3) {
        self.0.entry(name.into()).or_default().push((part, place));
    }

    /// The part that a node at `transform` is named after, and the length of that name. Of parts
    /// that share a name, as those of two copies of a model do, it is the nearest.
    pub fn owner(&self, node: Id, name: &str, transform: Transform3D) -> Option<(Id, usize)> {
        owner_names(name).find_map(|name| {
            let part = match self.0.get(name)?.as_slice() {
                [only] => only.0,
                namesakes => {
                    let middle = middle(node, transform);
                    let distance = |it: &(Id, Vector3)| it.1.distance_squared_to(middle);
                    let nearer = |a: &&_, b: &&_| distance(a).total_cmp(&distance(b));
                    namesakes.iter().min_by(nearer)?.0
                }
            };
            // An importer names a model's root after its file, and often one of its meshes too.
            let is_group = || find::<Node>(node).is_some_and(|it| it.get_class() == "Node3D");
            (!(is_made_from_mesh(part) && is_group())).then_some((part, name.len()))
        })
    }
}
