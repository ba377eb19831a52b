//! Makes a blueprint's nodes, through the same properties that a user would set.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{
    ClassDb, CollisionShape3D, Mesh, MeshInstance3D, PackedScene, RigidBody3D, StandardMaterial3D,
};
use godot::prelude::*;
use pintle_core::formats::template::{
    self, Blueprint, EXPORTS, Event, Kind, METADATA, SCENE, SURFACES, Source, Value,
};

use super::models::Models;
use super::{exports, shapes};
use crate::damage::effect::PartEffect;
use crate::engine::vector3;

/// One ship, as far as it has been built.
struct Assembly<'a> {
    models: &'a Models,
    /// In the blueprint's order.
    nodes: Vec<Gd<Node>>,
    /// The same.
    resources: Vec<Gd<Resource>>,
    /// One material for each colour.
    paints: HashMap<[u32; 3], Gd<StandardMaterial3D>>,
}

/// A new ship. It is `None` only for a blueprint that the core would never make.
pub fn assemble(blueprint: &Blueprint, models: &Models) -> Option<Gd<RigidBody3D>> {
    let mut assembly = Assembly {
        models,
        nodes: Vec::new(),
        resources: Vec::new(),
        paints: HashMap::new(),
    };
    for description in &blueprint.resources {
        let resource: Gd<Resource> = instantiate(description.class.name)?;
        assembly.set_all(resource.clone().upcast(), &description.values);
        assembly.resources.push(resource);
    }
    for (index, description) in blueprint.nodes.iter().enumerate() {
        assembly.add(index, description)?;
    }
    // To free each of a body's shapes, Godot goes through its records of all the others. Made in
    // a pass of their own, those lie together in memory, and that is some 30 times faster.
    for (description, node) in blueprint.nodes.iter().zip(&assembly.nodes) {
        if let Some(parent) = description.parent {
            assembly.nodes.get(parent)?.clone().add_child(node);
        }
    }
    let body = assembly.nodes.first()?.clone();
    for node in assembly.nodes.iter().skip(1) {
        node.clone().set_owner(&body);
    }
    for (index, description) in blueprint.nodes.iter().enumerate() {
        if let Kind::Shape(shape) = description.kind
            && models.shows_shapes(description.carrier)
        {
            let mut likeness = assembly.show(&shapes::mesh(shape), description.color);
            likeness.set_name("MeshInstance3D");
            assembly.nodes.get_mut(index)?.add_child(&likeness);
            likeness.set_owner(&body);
        }
    }
    for events in blueprint.events.chunk_by(|one, next| one.part == next.part) {
        assembly.add_effects(events)?;
    }
    body.try_cast().ok()
}

impl Assembly<'_> {
    fn add(&mut self, index: usize, description: &template::Node) -> Option<()> {
        let mut node = self.make(index, description)?;
        if !description.name.is_empty() {
            node.set_name(&description.name);
        }
        if let Ok(mut node) = node.clone().try_cast::<Node3D>() {
            node.set_transform(transform(&description.transform));
        }
        self.set_all(node.clone().upcast(), &description.values);
        if self.models.mesh(index).is_some() {
            keep_materials(&node);
        }
        self.nodes.push(node);
        Some(())
    }

    fn make(&mut self, index: usize, description: &template::Node) -> Option<Gd<Node>> {
        let mesh = self.models.mesh(index);
        match (&description.kind, mesh) {
            (&Kind::Shape(shape), _) => {
                let mut node = CollisionShape3D::new_alloc();
                node.set_shape(&shapes::solid(shape));
                Some(node.upcast())
            }
            (Kind::Model(_), Some(mesh)) => Some(self.show(mesh, description.color).upcast()),
            (Kind::Model(_), None) => instantiate("Node3D"),
            (_, Some(mesh)) => {
                let mut node = MeshInstance3D::new_alloc();
                node.set_mesh(mesh);
                Some(node.upcast())
            }
            (kind, None) if kind.class() == SCENE => {
                let file = description.value("file").and_then(|it| self.variant(it));
                let scene = file.and_then(|it| it.try_to::<Gd<PackedScene>>().ok());
                // A plain node stands in for one that is left out, so that paths hold.
                (scene.and_then(|it| it.instantiate())).or_else(|| instantiate("Node3D"))
            }
            (kind, None) => instantiate(kind.class()),
        }
    }

    fn set_all(&self, mut object: Gd<Object>, values: &[(&str, Value)]) {
        for (property, value) in values {
            match (*property, value) {
                (EXPORTS | METADATA | SURFACES, Value::Table(entries)) => {
                    for (key, value) in entries {
                        if let Some(value) = self.variant(value) {
                            set_entry(&mut object, property, key, &value);
                        }
                    }
                }
                // The node has been made with these.
                ("file" | "mesh", Value::Resource(Source::File { .. })) => {}
                _ => {
                    if *property == "center_of_mass" {
                        object.set(
                            "center_of_mass_mode",
                            &CenterOfMassMode::CUSTOM.to_variant(),
                        );
                    }
                    if let Some(value) = self.variant(value) {
                        object.set(*property, &value);
                    }
                }
            }
        }
    }

    /// It is `None` for a file that is left out.
    fn variant(&self, value: &Value) -> Option<Variant> {
        Some(match value {
            Value::Number(number) => number.to_variant(),
            Value::Integer(integer) => integer.to_variant(),
            Value::Switch(on) => on.to_variant(),
            Value::Pair(pair) => Vector2::new(pair.x, pair.y).to_variant(),
            &Value::Vector(vector) => vector3(vector).to_variant(),
            &Value::Color([red, green, blue, alpha]) => {
                Color::from_rgba(red, green, blue, alpha).to_variant()
            }
            Value::Text(text) => text.to_variant(),
            Value::Points(points) => {
                PackedVector3Array::from_iter(points.iter().copied().map(vector3)).to_variant()
            }
            Value::Table(entries) => {
                let mut table = VarDictionary::new();
                for (key, value) in entries {
                    table.set(&key.to_variant(), &self.variant(value)?);
                }
                table.to_variant()
            }
            Value::Resource(Source::Listed(index)) => self.resources.get(*index)?.to_variant(),
            Value::Resource(Source::File { path, class }) => {
                self.models.file(path, class)?.to_variant()
            }
        })
    }

    /// A node that shows `mesh`, in `color` wherever it has no material.
    fn show(&mut self, mesh: &Gd<Mesh>, color: Vec3) -> Gd<Node3D> {
        let paint = self
            .paints
            .entry(color.to_array().map(f32::to_bits))
            .or_insert_with(|| {
                let mut paint = StandardMaterial3D::new_gd();
                paint.set_albedo(rgb(color));
                paint.set_roughness(0.6);
                paint
            });
        let mut node = MeshInstance3D::new_alloc();
        node.set_mesh(mesh);
        for surface in 0..mesh.get_surface_count() {
            if mesh.surface_get_material(surface).is_none() {
                node.set_surface_override_material(surface, &*paint);
            }
        }
        node.upcast()
    }

    /// Gives a part its `events`.
    fn add_effects(&self, events: &[Event]) -> Option<()> {
        let mut part = self.nodes.get(events.first()?.part)?.clone();
        let mut effects = Array::<Option<Gd<PartEffect>>>::new();
        for event in events {
            let mut effect = PartEffect::new_gd();
            let mut fields = effect.bind_mut();
            if let Some(target) = event.target {
                fields.target = part.get_path_to(self.nodes.get(target)?);
            }
            fields.property = GString::from(&event.property);
            fields.kind = event.operation;
            fields.value = event.value;
            fields.gradual = event.gradual;
            fields.message = GString::from(&event.message);
            drop(fields);
            effects.push(Some(&effect));
        }
        part.set("effects", &effects.to_variant());
        Some(())
    }
}

fn instantiate<T: GodotClass>(class: &str) -> Option<Gd<T>> {
    ClassDb::singleton().instantiate(class).try_to().ok()
}

/// A node that is freed before it has been drawn lets go of its materials too early, and Godot logs
/// an error if its mesh lives on. Metadata is released last.
fn keep_materials(node: &Gd<Node>) -> Option<()> {
    let mut node = node.clone().try_cast::<MeshInstance3D>().ok()?;
    let surfaces = 0..node.get_surface_override_material_count();
    let materials = surfaces.map(|it| node.get_surface_override_material(it));
    let materials = materials.chain([node.get_material_override(), node.get_material_overlay()]);
    let kept: VarArray = materials.flatten().map(|it| it.to_variant()).collect();
    (!kept.is_empty()).then(|| node.set_meta("_pintle_materials", &kept.to_variant()))
}

fn set_entry(object: &mut Gd<Object>, table: &str, key: &str, value: &Variant) {
    match table {
        EXPORTS => exports::set(object, key, value),
        METADATA => object.set_meta(key, value),
        // Godot passes over a surface that the mesh lacks.
        _ => object.set(&format!("surface_material_override/{key}"), value),
    }
}

fn rgb(color: Vec3) -> Color {
    Color::from_rgb(color.x, color.y, color.z)
}

fn transform(affine: &Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}
