//! The meshes that a template names.

use std::collections::{HashMap, HashSet};

use godot::classes::file_access::ModeFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, FileAccess, Mesh, ResourceLoader};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::formats::template::{
    Blueprint, Excerpt, Kind, MAX_MODEL_BYTES, Triangles, Warnings, read_obj,
};

use crate::engine::vector3;

const MISSING: &str = "the model folder has no such file";

/// What became of one blueprint's models.
pub struct Models {
    meshes: HashMap<String, Option<Gd<Mesh>>>,
    /// The parts, or the body, that have a model which did not load.
    lacking: HashSet<usize>,
    has_any: bool,
    /// The blueprint's own, and one for each file that did not load.
    pub warnings: Warnings,
}

impl Models {
    /// Loads each file once.
    pub fn load(blueprint: &Blueprint, folder: &GString) -> Self {
        let mut warnings = blueprint.warnings.clone();
        let mut meshes = HashMap::new();
        let mut lacking = HashSet::new();
        let mut budget = MAX_MODEL_BYTES;
        for node in &blueprint.nodes {
            let Kind::Model(path) = &node.kind else {
                continue;
            };
            let mesh = meshes.entry(path.clone()).or_insert_with(|| {
                let warn = |cause| {
                    let path = Excerpt(path);
                    warnings.add(
                        node.line,
                        format_args!("model \"{path}\" is left out: {cause}"),
                    );
                };
                load_mesh(folder, path, &mut budget).map_err(warn).ok()
            });
            if mesh.is_none() {
                lacking.insert(node.carrier);
            }
        }
        let has_any = meshes.values().any(Option::is_some);
        Self {
            meshes,
            lacking,
            has_any,
            warnings,
        }
    }

    /// The mesh at `path`, if it loaded.
    pub fn mesh(&self, path: &str) -> Option<&Gd<Mesh>> {
        self.meshes.get(path)?.as_ref()
    }

    /// Whether the shapes of `carrier` have to stand in for models.
    pub fn shows_shapes(&self, carrier: usize) -> bool {
        !self.has_any || self.lacking.contains(&carrier)
    }
}

fn load_mesh(folder: &GString, path: &str, budget: &mut u64) -> Result<Gd<Mesh>, String> {
    if folder.is_empty() {
        return Err("the game has set no model_folder".to_owned());
    }
    let file = folder.path_join(path);
    if file.begins_with("res://") {
        return load_shipped(&file);
    }
    // A resource can hold a script, and a .remap or .import file beside an .obj can point at one.
    // So players' files never reach Godot's loader.
    if file.get_extension().to_lower() != "obj" {
        return Err("outside res://, only .obj files are read".to_owned());
    }
    let mut file = FileAccess::open(&file, ModeFlags::READ).ok_or(MISSING)?;
    let length = file.get_length();
    let too_large = || {
        format!(
            "a ship's models may take {} MB in all",
            MAX_MODEL_BYTES >> 20
        )
    };
    *budget = budget.checked_sub(length).ok_or_else(too_large)?;
    Ok(mesh_of(&read_obj(
        file.get_buffer(length as i64).as_slice(),
    )?))
}

/// A mesh that the game's makers have put in the game.
fn load_shipped(file: &GString) -> Result<Gd<Mesh>, String> {
    let mut loader = ResourceLoader::singleton();
    if !loader.exists(file) {
        return Err(MISSING.to_owned());
    }
    let mesh = loader
        .load(file)
        .and_then(|resource| resource.try_cast::<Mesh>().ok());
    let plain = mesh.filter(|mesh| mesh.get_script().is_none());
    plain.ok_or_else(|| "it is not a plain mesh".to_owned())
}

fn mesh_of(triangles: &Triangles) -> Gd<Mesh> {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    for (slot, vectors) in [
        (ArrayType::VERTEX, &triangles.positions),
        (ArrayType::NORMAL, &triangles.normals),
    ] {
        let packed: PackedVector3Array = vectors.iter().copied().map(vector3).collect();
        arrays.set(slot.to_index(), &packed.to_variant());
    }
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh.upcast()
}
