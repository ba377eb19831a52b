//! The resources that a template lists, and the files that it names.

use std::collections::HashMap;

use super::MAX_PRIMITIVE_TRIANGLES;
use super::blueprint::{Resource, Source, Value, lookup};
use super::classes::{Class, Role};
use super::leaves;
use super::problem::Problem;
use super::xml::{Attribute, Element};

/// The kinds of file that can be named. Merely loading a script would run it.
const EXTENSIONS: [&str; 21] = [
    "tres", "res", "tscn", "scn", "mesh", "material", "shape", "phymat", "obj", "glb", "gltf",
    "blend", "fbx", "dae", "png", "jpg", "jpeg", "webp", "svg", "tga", "dds",
];

/// The listed resources so far.
#[derive(Default)]
pub struct Catalogue {
    /// The id and the class of each.
    listed: Vec<(String, &'static Class)>,
    indices: HashMap<String, usize>,
}

impl Catalogue {
    /// Returns whether the id is a new one.
    pub fn add(&mut self, id: String, class: &'static Class) -> bool {
        let former = self.indices.insert(id.clone(), self.listed.len());
        self.listed.push((id, class));
        former.is_none()
    }

    /// Reads the `<resources>` of `root`.
    pub fn read(&mut self, root: &Element) -> Result<Vec<Resource>, Problem> {
        let (mut resources, mut triangles) = (Vec::new(), 0);
        for element in root.all("resources").flat_map(|it| &it.children) {
            let class = Class::tagged(&element.tag);
            let Some(class) = class.filter(|it| matches!(it.role, Role::Resource(_))) else {
                continue;
            };
            let resource = Resource {
                class,
                values: class.read(element, self)?,
                line: element.line,
            };
            let radii = [("inner_radius", 0.5), ("outer_radius", 1.0)];
            let [inner, outer] = radii.map(|(name, default)| resource.number(name, default) as f32);
            if inner == outer {
                return Err(element.refuse("needs two different radii"));
            }
            triangles += resource.triangles();
            if triangles > MAX_PRIMITIVE_TRIANGLES {
                return Err(element.refuse(format_args!(
                    "is past the limit of {MAX_PRIMITIVE_TRIANGLES} triangles in primitive meshes"
                )));
            }
            let id = element.required("id")?;
            if !self.add(id.value.clone(), class) {
                return Err(id.refuse("is taken by an earlier resource"));
            }
            resources.push(resource);
        }
        Ok(resources)
    }

    /// The resource of `class` that `text` names.
    pub fn source(&self, text: &Attribute, class: &'static str) -> Result<Source, Problem> {
        if let Some(id) = text.value.strip_prefix('#') {
            let fits = |&index: &usize| {
                self.listed
                    .get(index)
                    .is_some_and(|it| it.1.role == Role::Resource(class))
            };
            let missing = || {
                text.refuse(format_args!(
                    "names no {class} among the resources before it"
                ))
            };
            let index = self.indices.get(id).copied().filter(fits);
            return index.map(Source::Listed).ok_or_else(missing);
        }
        let path = match text.value.strip_prefix("res://") {
            Some(inside) => check_file(inside).map(|()| text.value.clone()),
            None if class == "Mesh" => Ok(leaves::mesh_path(text)?),
            None => Err("must be a path that starts with res://, or # and a resource's id"),
        };
        let path = path.map_err(|complaint| text.refuse(complaint))?;
        Ok(Source::File { path, class })
    }

    /// The text that names `source`.
    pub fn spell(&self, source: &Source) -> Option<String> {
        match source {
            Source::Listed(index) => Some(format!("#{}", self.listed.get(*index)?.0)),
            Source::File { path, .. } => Some(path.clone()),
        }
    }
}

fn check_file(path: &str) -> Result<(), &'static str> {
    let (file, id) = path.split_once("::").unwrap_or((path, ""));
    // What is inside an imported model goes by its node's path, which is only ever looked up.
    let is_plain =
        id.starts_with('/') || id.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if !leaves::stays_inside(file) || !is_plain {
        return Err("must be a plain path, with no \"..\"");
    }
    let extension = file.rsplit_once('.').map(|it| it.1.to_lowercase());
    match extension.is_some_and(|it| EXTENSIONS.contains(&it.as_str())) {
        true => Ok(()),
        false => Err("must be a scene, a model, a picture or a resource file"),
    }
}

impl Resource {
    fn number(&self, property: &str, default: f64) -> f64 {
        match lookup(&self.values, property) {
            Some(&Value::Number(number)) => number,
            Some(&Value::Integer(number)) => number as f64,
            _ => default,
        }
    }

    /// About as many as Godot makes of it, if it is a mesh.
    pub(super) fn triangles(&self) -> usize {
        let cuts = ["subdivide_width", "subdivide_height", "subdivide_depth"];
        let [x, y, z] = cuts.map(|it| self.number(it, 0.0) + 1.0);
        let band =
            |rings| self.number("radial_segments", 64.0) * (self.number("rings", rings) + 2.0);
        let quads = match self.class.name {
            "BoxMesh" | "PrismMesh" => 2.0 * (x * y + y * z + z * x),
            "PlaneMesh" | "QuadMesh" => x * z,
            "SphereMesh" => band(32.0),
            "CylinderMesh" => band(4.0),
            "CapsuleMesh" => 3.0 * band(8.0),
            "TorusMesh" => self.number("rings", 64.0) * self.number("ring_segments", 32.0),
            _ => 0.0,
        };
        2 * quads as usize
    }

    /// How far it reaches from its origin at the most, if it is a shape. In m.
    pub(super) fn reach(&self) -> f32 {
        match (lookup(&self.values, "size"), lookup(&self.values, "points")) {
            (Some(Value::Vector(size)), _) => size.length() / 2.0,
            (_, Some(Value::Points(points))) => {
                points.iter().map(|it| it.length()).fold(0.0, f32::max)
            }
            _ => {
                let height = if self.class.name == "SphereShape3D" {
                    0.0
                } else {
                    2.0
                };
                (self
                    .number("radius", 0.5)
                    .hypot(self.number("height", height) / 2.0)) as f32
            }
        }
    }
}
