//! The meshes that a template names.

use std::collections::{HashMap, HashSet};

use godot::classes::file_access::ModeFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, FileAccess, Mesh, ResourceLoader};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::formats::template::{
    Blueprint, Excerpt, Kind, MAX_SHOWN_TRIANGLES, ObjReader, Triangles, Warnings,
};

use crate::engine::vector3;

const MISSING: &str = "the model folder has no such file";

/// What became of one blueprint's models.
pub struct Models {
    /// By the index of the node that shows them.
    meshes: HashMap<usize, Gd<Mesh>>,
    /// The parts, or the body, that have a model which is left out.
    lacking: HashSet<usize>,
    /// The blueprint's own, and those for the models that are left out.
    pub warnings: Warnings,
}

impl Models {
    /// Loads each file once.
    pub fn load(blueprint: &Blueprint, folder: &GString) -> Self {
        let mut models = Self {
            meshes: HashMap::new(),
            lacking: HashSet::new(),
            warnings: blueprint.warnings.clone(),
        };
        let mut reader = ObjReader::default();
        let mut files = HashMap::new();
        let mut shown = 0;
        for (index, node) in blueprint.nodes.iter().enumerate() {
            let Kind::Model(path) = &node.kind else {
                continue;
            };
            let left_out = |cause| format!("model \"{}\" is left out: {cause}", Excerpt(path));
            let file = files.entry(path).or_insert_with(|| {
                let mesh = load_mesh(folder, path, &mut reader);
                // Two calls, so that a flood of missing files hides no broken one.
                match mesh.as_ref().err().cloned() {
                    Some(cause) if cause == MISSING => {
                        models.warnings.add(node.line, left_out(cause))
                    }
                    Some(cause) => models.warnings.add(node.line, left_out(cause)),
                    None => {}
                }
                mesh.ok().map(|mesh| (triangle_count(&mesh), mesh))
            });
            if let Some((triangles, mesh)) = file {
                if shown + *triangles <= MAX_SHOWN_TRIANGLES {
                    shown += *triangles;
                    models.meshes.insert(index, mesh.clone());
                    continue;
                }
                let cause = format!("a ship may show {MAX_SHOWN_TRIANGLES} triangles in all");
                models.warnings.add(node.line, left_out(cause));
            }
            models.lacking.insert(node.carrier);
        }
        models
    }

    /// The mesh of the blueprint's node at `index`, unless it is left out.
    pub fn mesh(&self, index: usize) -> Option<&Gd<Mesh>> {
        self.meshes.get(&index)
    }

    /// Whether the shapes of `carrier` have to stand in for models.
    pub fn shows_shapes(&self, carrier: usize) -> bool {
        self.meshes.is_empty() || self.lacking.contains(&carrier)
    }
}

/// It is 0 for a primitive mesh, which is small and does not tell.
fn triangle_count(mesh: &Gd<Mesh>) -> usize {
    let Ok(mesh) = mesh.clone().try_cast::<ArrayMesh>() else {
        return 0;
    };
    let corners = |surface| match mesh.surface_get_array_index_len(surface) {
        ..=0 => mesh.surface_get_array_len(surface),
        indices => indices,
    };
    (0..mesh.get_surface_count())
        .map(|surface| corners(surface) as usize / 3)
        .sum()
}

fn load_mesh(folder: &GString, path: &str, reader: &mut ObjReader) -> Result<Gd<Mesh>, String> {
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
    reader.check_size(length)?;
    let triangles = reader.read(file.get_buffer(length as i64).as_slice())?;
    Ok(mesh_of(&triangles))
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
