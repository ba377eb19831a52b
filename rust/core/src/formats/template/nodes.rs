//! Reads the node form, in which each element is one node of the class that it is named after.

use glam::{Affine3A, Vec3A};

use super::blueprint::{Blueprint, Kind, Node, Shape, Source, Value};
use super::classes::{Class, Role, SCENE};
use super::crowding::Crowding;
use super::problem::{Problem, Warnings};
use super::resources::Catalogue;
use super::xml::{Attribute, Element};
use super::{MAX_DEPTH, MAX_PARTS, MAX_SCENES, MAX_SHOWN_TRIANGLES, effects, names, pose};

#[derive(Default)]
struct Reader<'a> {
    blueprint: Blueprint,
    catalogue: Catalogue,
    /// Of each resource, as a shape.
    reaches: Vec<f32>,
    parts: Vec<(usize, &'a Element)>,
    crowding: Crowding,
    scenes: usize,
    triangles: usize,
}

/// The node that holds an element's.
#[derive(Clone, Copy, Default)]
struct Holder {
    node: Option<usize>,
    /// In the body's frame.
    pose: Affine3A,
    depth: usize,
}

/// The ship that `root`, a body of this `class`, describes. Its warnings are added to those so far.
pub fn read(
    root: &Element,
    class: &'static Class,
    mut warnings: Warnings,
) -> Result<Blueprint, Problem> {
    let mut reader = Reader::default();
    reader.blueprint.resources = reader.catalogue.read(root)?;
    reader.reaches = reader
        .blueprint
        .resources
        .iter()
        .map(|it| it.reach())
        .collect();
    reader.add(root, class, Holder::default())?;
    reader.crowding.check_overlaps()?;
    let mut blueprint = reader.blueprint;
    names::settle(&mut blueprint.nodes);
    blueprint.events = effects::read(&reader.parts, &blueprint.nodes, &mut warnings)?;
    blueprint.warnings = warnings;
    Ok(blueprint)
}

impl<'a> Reader<'a> {
    fn add(
        &mut self,
        element: &'a Element,
        class: &'static Class,
        holder: Holder,
    ) -> Result<(), Problem> {
        if holder.depth > MAX_DEPTH {
            let complaint = format_args!("is nested too deeply; the limit is {MAX_DEPTH} nodes");
            return Err(element.refuse(complaint));
        }
        let mut node = Node {
            name: element
                .optional("name", Attribute::text)?
                .unwrap_or_default(),
            values: class.read(element, &self.catalogue)?,
            line: element.line,
            ..Node::new(Kind::Stated(class), holder.node)
        };
        if class.role == Role::Placed {
            node.transform = element.scaled_pose()?;
        }
        let pose = holder.pose * node.transform;
        if !pose::is_solid(pose.matrix3.into()) || pose.translation.abs().max_element() > 1e7 {
            return Err(
                element.refuse("is too large, too small or too far out, with what holds it")
            );
        }
        self.count(element, &node, &pose)?;
        let holder = Holder {
            node: Some(self.blueprint.nodes.len()),
            pose,
            depth: holder.depth + 1,
        };
        self.blueprint.nodes.push(node);
        for child in &element.children {
            let is_node = |it: &&Class| matches!(it.role, Role::Placed | Role::Unplaced);
            if let Some(class) = Class::tagged(&child.tag).filter(is_node) {
                self.add(child, class, holder)?;
            }
        }
        Ok(())
    }

    /// Holds the ship to its limits, with `node` added at `pose`.
    fn count(&mut self, element: &'a Element, node: &Node, pose: &Affine3A) -> Result<(), Problem> {
        let listed = |property| match node.value(property) {
            Some(&Value::Resource(Source::Listed(index))) => Some(index),
            _ => None,
        };
        if node.value("shape").is_some() {
            let reach = listed("shape").and_then(|it| self.reaches.get(it));
            let axes = [pose.x_axis, pose.y_axis, pose.z_axis];
            let scale = axes.map(Vec3A::length).into_iter().fold(0.0, f32::max);
            let radius = scale * reach.unwrap_or(&1.0);
            self.crowding
                .add(element, Shape::Sphere { radius }, pose.translation)?;
        }
        let mesh = listed("mesh").and_then(|it| self.blueprint.resources.get(it));
        self.triangles += mesh.map_or(0, |it| it.triangles());
        match node.kind.class() {
            "ShipPart" => self.parts.push((self.blueprint.nodes.len(), element)),
            SCENE => self.scenes += 1,
            _ => {}
        }
        for (count, limit, what) in [
            (self.parts.len(), MAX_PARTS, "parts"),
            (self.scenes, MAX_SCENES, "scenes"),
            (self.triangles, MAX_SHOWN_TRIANGLES, "triangles shown"),
        ] {
            if count > limit {
                return Err(element.refuse(format_args!("is past the limit of {limit} {what}")));
            }
        }
        Ok(())
    }
}
