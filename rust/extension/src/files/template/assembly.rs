//! Makes a blueprint's nodes, through the same properties that a user would set.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use godot::classes::{
    ClassDb, CollisionShape3D, Mesh, MeshInstance3D, RigidBody3D, StandardMaterial3D,
};
use godot::prelude::*;
use pintle_core::formats::template::{self, Blueprint, Event, Kind, Value};

use super::models::Models;
use super::shapes;
use crate::damage::effect::PartEffect;
use crate::engine::vector3;

/// One ship, as far as it has been built.
struct Assembly<'a> {
    models: &'a Models,
    /// In the blueprint's order.
    nodes: Vec<Gd<Node3D>>,
    /// One material for each colour.
    paints: HashMap<[u32; 3], Gd<StandardMaterial3D>>,
}

/// A new ship. It is `None` only for a blueprint that the core would never make.
pub fn assemble(blueprint: &Blueprint, models: &Models) -> Option<Gd<RigidBody3D>> {
    let mut assembly = Assembly {
        models,
        nodes: Vec::new(),
        paints: HashMap::new(),
    };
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
        node.set_name(&description.name);
        node.set_transform(transform(&description.transform));
        for &(property, value) in &description.values {
            node.set(property, &variant(value));
        }
        self.nodes.push(node);
        Some(())
    }

    fn make(&mut self, index: usize, description: &template::Node) -> Option<Gd<Node3D>> {
        let class = match &description.kind {
            Kind::Body => "RigidBody3D",
            Kind::Hull => "ModularShip",
            Kind::Drive => "ThrusterDrive",
            Kind::Part => "ShipPart",
            Kind::Group => "Node3D",
            Kind::Engine => "ForceNode",
            Kind::Rocket => "RocketEngine",
            Kind::Tank => "PropellantTank",
            Kind::Autopilot => "ShipAutopilot",
            Kind::Dock => "ShipDock",
            Kind::Weapon => "ShipWeapon",
            Kind::Turret => "ShipTurret",
            Kind::Shape(shape) => {
                let mut node = CollisionShape3D::new_alloc();
                node.set_shape(&shapes::solid(*shape));
                return Some(node.upcast());
            }
            Kind::Model(_) => match self.models.mesh(index) {
                Some(mesh) => return Some(self.show(mesh, description.color)),
                None => "Node3D",
            },
        };
        ClassDb::singleton().instantiate(class).try_to().ok()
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
            fields.target = part.get_path_to(self.nodes.get(event.target)?);
            fields.property = event.property.into();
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

fn variant(value: Value) -> Variant {
    match value {
        Value::Number(number) => number.to_variant(),
        Value::Integer(integer) => integer.to_variant(),
        Value::Switch(on) => on.to_variant(),
        Value::Vector(vector) => vector3(vector).to_variant(),
        Value::Color(color) => rgb(color).to_variant(),
    }
}

fn rgb(color: Vec3) -> Color {
    Color::from_rgb(color.x, color.y, color.z)
}

fn transform(affine: &Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}
