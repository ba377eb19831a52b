//! The files that a template names: models, and the resources that the game allows.

use std::collections::{HashMap, HashSet};

use godot::classes::file_access::ModeFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, FileAccess, Mesh, ResourceLoader};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::formats::template::{
    Blueprint, Excerpt, Kind, MAX_SHOWN_TRIANGLES, Node, ObjReader, Source, Triangles, Value,
    Warnings,
};

use super::allowance::Allowance;
use crate::engine::vector3;

/// The metadata in which a mesh from a player's file has its path inside the model folder.
pub const MODEL_PATH: &str = "_pintle_model";

const MISSING: &str = "the model folder has no such file";

/// What became of one blueprint's models.
pub struct Models {
    /// By the index of the node that shows them.
    meshes: HashMap<usize, Gd<Mesh>>,
    /// Every other file, by its path and the class that it has to be.
    files: HashMap<(String, &'static str), Option<Gd<Resource>>>,
    /// The parts, or the body, that have a model which is left out.
    lacking: HashSet<usize>,
    /// The blueprint's own, and those for the models that are left out.
    pub warnings: Warnings,
}

impl Models {
    /// Loads each file once.
    pub fn load(blueprint: &Blueprint, allowance: &Allowance) -> Self {
        let mut models = Self {
            meshes: HashMap::new(),
            files: HashMap::new(),
            lacking: HashSet::new(),
            warnings: blueprint.warnings.clone(),
        };
        let mut reader = ObjReader::default();
        let mut files = HashMap::new();
        let mut shown = 0;
        for (index, node) in blueprint.nodes.iter().enumerate() {
            let Some(path) = model_path(node) else {
                continue;
            };
            let left_out = |cause| format!("model \"{}\" is left out: {cause}", Excerpt(path));
            let file = files.entry(path).or_insert_with(|| {
                let mesh = load_mesh(allowance, path, &mut reader);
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
        let nodes = blueprint.nodes.iter().map(|it| (&it.values, it.line));
        let resources = blueprint.resources.iter().map(|it| (&it.values, it.line));
        for (values, line) in nodes.chain(resources) {
            for (_, value) in values.iter().filter(|it| it.0 != "mesh") {
                models.load_files(value, line, allowance);
            }
        }
        models
    }

    fn load_files(&mut self, value: &Value, line: usize, allowance: &Allowance) {
        match value {
            Value::Table(entries) => {
                (entries.iter()).for_each(|it| self.load_files(&it.1, line, allowance))
            }
            Value::Resource(Source::File { path, class }) => {
                self.files.entry((path.clone(), class)).or_insert_with(|| {
                    let left_out = |cause| format!("\"{}\" is left out: {cause}", Excerpt(path));
                    let warn = |cause| self.warnings.add(line, left_out(cause));
                    allowance.load(path, class).map_err(warn).ok()
                });
            }
            _ => {}
        }
    }

    /// The resource of this `class` at `path`, unless it is left out.
    pub fn file(&self, path: &str, class: &'static str) -> Option<Gd<Resource>> {
        self.files.get(&(path.to_owned(), class))?.clone()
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

fn model_path(node: &Node) -> Option<&String> {
    match (&node.kind, node.value("mesh")) {
        (Kind::Model(path), _) | (_, Some(Value::Resource(Source::File { path, .. }))) => {
            Some(path)
        }
        _ => None,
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

fn load_mesh(
    allowance: &Allowance,
    path: &str,
    reader: &mut ObjReader,
) -> Result<Gd<Mesh>, String> {
    if path.starts_with("res://") && allowance.has_model(path) {
        return load_shipped(&path.into());
    } else if path.starts_with("res://") {
        let mesh = allowance.load(path, "Mesh")?.try_cast();
        return mesh.map_err(|_| "it is not a mesh".to_owned());
    }
    let folder = &allowance.model_folder;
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
    let mut mesh = mesh_of(&triangles);
    mesh.set_meta(MODEL_PATH, &path.to_variant());
    Ok(mesh)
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
