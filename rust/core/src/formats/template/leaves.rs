//! Shapes and models.

use super::blueprint::Shape;
use super::fields::SIZE;
use super::problem::Problem;
use super::xml::{Attribute, Element};

/// The shape that `element` describes, if it is one.
pub fn shape(element: &Element) -> Result<Option<Shape>, Problem> {
    let length = |name| Ok::<_, Problem>(element.required(name)?.number(&SIZE)? as f32);
    Ok(Some(match element.tag.as_str() {
        "boxcollisionshape" => Shape::Box {
            size: 2.0 * element.required("halfExtents")?.vector(&SIZE)?,
        },
        "spherecollisionshape" => Shape::Sphere {
            radius: length("radius")?,
        },
        "cylindercollisionshape" => Shape::Cylinder {
            radius: length("radius")?,
            height: length("height")?,
        },
        "capsulecollisionshape" => {
            let (radius, height) = (length("radius")?, length("height")?);
            if height < 2.0 * radius {
                let complaint = "is from tip to tip, so it must be at least twice the radius";
                return Err(element.required("height")?.refuse(complaint));
            }
            Shape::Capsule { radius, height }
        }
        _ => return Ok(None),
    }))
}

/// Whether `path` only ever leads down from the folder that it starts in.
pub fn stays_inside(path: &str) -> bool {
    // Windows drops the dots and spaces at the end of a name, so ".. " climbs as well.
    let climbs = |name: &str| name.trim_end_matches(['.', ' ']).is_empty();
    let is_odd = |letter: char| matches!(letter, ':' | '\\') || letter.is_control();
    !path.contains(is_odd) && !path.split('/').any(climbs)
}

/// The path of a model's file, which cannot leave the model folder or be anything but a mesh.
pub fn mesh_path(mesh: &Attribute) -> Result<String, Problem> {
    let path = mesh.value.replace('\\', "/");
    let path = path.trim_start_matches("./");
    if !stays_inside(path) {
        return Err(mesh.refuse("must be a path inside the model folder, with no \"..\""));
    }
    let extension = path
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase());
    if !matches!(extension.as_deref(), Some("obj" | "mesh")) {
        return Err(mesh.refuse("must be an .obj or .mesh file"));
    }
    Ok(path.to_owned())
}
