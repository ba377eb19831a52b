//! Drawing shots, all in one draw call.

use glam::Vec3;
use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{MultiMesh, SphereMesh, StandardMaterial3D};
use godot::prelude::*;
use pintle_core::devices::weapon::{Shot, Streak};

/// A MultiMesh instance is three rows of a transform, then a colour.
const FLOATS_PER_INSTANCE: usize = 16;

/// The meshes of the shots in an airspace.
pub struct Tracers {
    multimesh: Gd<MultiMesh>,
    buffer: Vec<f32>,
    capacity: usize,
}

impl Tracers {
    pub fn new() -> Self {
        let mut spindle = SphereMesh::new_gd();
        spindle.set_radial_segments(10);
        spindle.set_rings(6);
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
        multimesh.set_use_colors(true);
        multimesh.set_mesh(&spindle);
        Self {
            multimesh,
            buffer: Vec::new(),
            capacity: 0,
        }
    }

    pub fn multimesh(&self) -> Gd<MultiMesh> {
        self.multimesh.clone()
    }

    /// Blended rather than added, so that shots show against a bright sky too.
    pub fn material() -> Gd<StandardMaterial3D> {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        material
    }

    /// Shows each shot as it was `lag` seconds ago: a bright core in a halo of its colour.
    pub fn draw(&mut self, shots: impl Iterator<Item = Shot>, lag: f32) {
        self.buffer.clear();
        for shot in shots {
            let [red, green, blue, alpha] = shot.color;
            let color = Color::from_rgba(red, green, blue, alpha);
            let core = color.lightened(0.7);
            for streak in shot.flight.streaks(lag) {
                self.buffer.extend(instance(&streak, 1.0, color, 0.7));
                self.buffer.extend(instance(&streak, 0.45, core, 1.0));
            }
        }
        let count = self.buffer.len() / FLOATS_PER_INSTANCE;
        if count > self.capacity {
            self.capacity = count.next_power_of_two();
            self.multimesh.set_visible_instance_count(0);
            self.multimesh.set_instance_count(self.capacity as i32);
        }
        if self.capacity > 0 {
            self.buffer.resize(self.capacity * FLOATS_PER_INSTANCE, 0.0);
            self.multimesh.set_visible_instance_count(count as i32);
            self.multimesh.set_buffer(&self.buffer.as_slice().into());
        }
    }
}

fn instance(streak: &Streak, girth: f32, color: Color, opacity: f32) -> impl Iterator<Item = f32> {
    let thickness = streak.thickness * girth;
    let length = streak.length - streak.thickness + thickness;
    let (z, x) = streak.direction.any_orthonormal_pair();
    let columns = [
        x * thickness,
        streak.direction * length.max(thickness),
        z * thickness,
        streak.center,
    ];
    let row = |axis: Vec3| columns.map(|column| column.dot(axis));
    let alpha = color.a * opacity * streak.opacity;
    Vec3::AXES
        .map(row)
        .into_iter()
        .flatten()
        .chain([color.r, color.g, color.b, alpha])
}
