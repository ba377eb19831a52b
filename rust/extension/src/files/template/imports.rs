//! Naming what is inside an imported model by the node that has it.
//!
//! Godot's own ids follow the order of the meshes, so a new import can give each to another.

use std::cell::RefCell;
use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::Mesh;
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::engine::id_of;

/// What one model holds. Each name is a slash and a node's path, and for a material a colon and the
/// number of its surface.
#[derive(Default)]
struct Contents {
    by_name: FnvHashMap<String, Gd<Resource>>,
    /// The first name of each.
    names: FnvHashMap<Id, String>,
}

/// The models that have been looked into, by their paths.
#[derive(Default)]
pub struct Imports(RefCell<FnvHashMap<String, Rc<Contents>>>);

impl Imports {
    /// A lasting path for the `resource` at `path`, if that is inside an imported model.
    pub fn path_of(&self, resource: &Gd<Resource>, path: &str) -> Option<String> {
        let (file, _) = path.split_once("::")?;
        let is_saved = [".tscn", ".scn", ".tres", ".res"].map(|it| file.ends_with(it));
        let contents = (!is_saved.contains(&true)).then(|| self.contents(file))?;
        Some(format!("{file}::{}", contents.names.get(&id_of(resource))?))
    }

    /// What has this `name` in the model at `file`.
    pub fn find(&self, file: &str, name: &str) -> Option<Gd<Resource>> {
        self.contents(file).by_name.get(name).cloned()
    }

    fn contents(&self, file: &str) -> Rc<Contents> {
        let known = self.0.borrow().get(file).cloned();
        known.unwrap_or_else(|| {
            let contents = Rc::new(read(file).unwrap_or_default());
            (self.0.borrow_mut()).insert(file.to_owned(), Rc::clone(&contents));
            contents
        })
    }
}

fn read(file: &str) -> Option<Contents> {
    let state = try_load::<PackedScene>(file).ok()?.get_state()?;
    let mut contents = Contents::default();
    let mut add = |name: String, resource: Gd<Resource>| {
        (contents.names.entry(id_of(&resource))).or_insert_with(|| name.clone());
        contents.by_name.insert(name, resource);
    };
    for node in 0..state.get_node_count() {
        let path = state.get_node_path(node).to_string();
        let name = format!("/{}", path.trim_start_matches("./"));
        let own = (0..state.get_node_property_count(node)).find(|&index| {
            let property = state.get_node_property_name(node, index);
            property == "mesh" || property == "shape"
        });
        let own = own.and_then(|it| state.get_node_property_value(node, it).try_to().ok());
        let Some::<Gd<Resource>>(resource) = own else {
            continue;
        };
        if let Ok(mesh) = resource.clone().try_cast::<Mesh>() {
            for surface in 0..mesh.get_surface_count() {
                if let Some(material) = mesh.surface_get_material(surface) {
                    add(format!("{name}:{surface}"), material.upcast());
                }
            }
        }
        add(name, resource);
    }
    Some(contents)
}
