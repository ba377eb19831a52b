//! Ships written as XML.
//!
//! Text is read into a tree of elements (`xml`), and that into a [`Blueprint`]: the list of nodes
//! that the engine has to make. The short form, which people type, is laid out by `layout`. The
//! node form mirrors a tree of nodes: `nodes` reads it and `writing` writes it. Every class and
//! property in a blueprint is one of `classes`, so a template can reach nothing else.

mod blueprint;
mod classes;
mod crowding;
mod effects;
mod engine_classes;
mod events;
mod fields;
mod layout;
mod leaves;
mod names;
mod nodes;
mod obj;
mod orxonox;
mod polygon;
mod pose;
mod problem;
mod properties;
mod propulsion;
mod resources;
mod setting;
#[cfg(test)]
mod tests;
mod wrapper;
mod writing;
mod xml;

pub use blueprint::{Blueprint, Event, Kind, Node, Resource, Shape, Source, Value};
pub use classes::{Class, EXPORTS, METADATA, Role, SCENE, SURFACES};
pub use obj::{ObjReader, Triangles};
pub use problem::{Excerpt, Problem, Warnings};
pub use setting::{Form, Setting};
pub use writing::write;

/// The newest version of the format that can be read.
pub const VERSION: u32 = 2;
/// The size of the largest template, in bytes.
pub const MAX_BYTES: usize = 4 << 20;
/// The most bytes of players' model files that are read for one ship.
pub const MAX_MODEL_BYTES: u64 = 32 << 20;
/// The most triangles in those files.
pub const MAX_MODEL_TRIANGLES: usize = 2_000_000;
/// The most triangles that a ship's models show, with a file counted each time that it is used.
pub const MAX_SHOWN_TRIANGLES: usize = 50_000_000;
/// The most collision shapes in a ship. Godot goes through all of a body's shapes to free each one.
pub const MAX_SHAPES: usize = 20_000;
/// The most pairs of shapes that lie within each other's reach. It lets every part have a shape in
/// one and the same place.
pub const MAX_OVERLAPS: usize = 15_000_000;
/// The most triangles in a ship's primitive meshes, each of which Godot has to generate.
pub const MAX_PRIMITIVE_TRIANGLES: usize = 10_000_000;
/// The most corners of one convex shape.
pub const MAX_POINTS: usize = 4_096;
/// The most instances of the game's scenes in a ship.
pub const MAX_SCENES: usize = 5_000;
/// The most parts in a ship.
pub const MAX_PARTS: usize = 5_000;
/// The most elements in a template.
pub const MAX_ELEMENTS: usize = 100_000;
/// The longest chain of things attached to each other.
pub const MAX_DEPTH: usize = 64;
/// The longest name, in characters.
pub const MAX_NAME: usize = 100;
/// The most characters of a message or any other text that are kept. Laying out megabytes of text on a HUD
/// would stall the game.
pub const MAX_MESSAGE: usize = 1_000;

/// Refuses a template of `bytes` bytes if it is too large, so that it need not be read.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_BYTES as u64 {
        let limit = MAX_BYTES >> 20;
        let cause = format!("the template is larger than the limit of {limit} MB");
        return Err(Problem::new(0, cause));
    }
    Ok(())
}

/// Reads a template.
pub fn parse(text: &str) -> Result<Blueprint, Problem> {
    check_size(text.len() as u64)?;
    let mut warnings = Warnings::default();
    let root = wrapper::ship(xml::read(text, &mut warnings)?, &mut warnings)?;
    check_version(&root)?;
    let mut blueprint = match Class::tagged(&root.tag) {
        Some(class) if class.role == Role::Body => nodes::read(&root, class, warnings)?,
        _ => layout::lay_out(&root, warnings)?,
    };
    root.report_unread(&mut blueprint.warnings);
    Ok(blueprint)
}

fn check_version(root: &xml::Element) -> Result<(), Problem> {
    match root.attribute("version") {
        Some(version) if version.number(&(1.0..=f64::MAX))? > f64::from(VERSION) => Err(version
            .refuse(format_args!(
                "is newer than this game, which reads version {VERSION}"
            ))),
        _ => Ok(()),
    }
}

/// Reads a template from the bytes of a file.
pub fn parse_bytes(bytes: &[u8]) -> Result<Blueprint, Problem> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let valid = bytes.iter().take(error.valid_up_to());
        let line = valid.filter(|&&byte| byte == b'\n').count() + 1;
        Problem::new(line, "this is not UTF-8 text; save the file as UTF-8")
    })?;
    parse(text)
}
