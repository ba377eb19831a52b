//! Many copies of a mesh, in one draw call.

use glam::Vec3;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{Material, Mesh, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;

/// The copies of one frame.
pub struct Batch {
    multimesh: Gd<MultiMesh>,
    material: Gd<Material>,
    /// The numbers for each copy: three rows of a transform, a colour, and perhaps four more.
    stride: usize,
    buffer: Vec<f32>,
    capacity: usize,
    /// How many the last frame had.
    shown: usize,
}

impl Batch {
    pub fn new(mesh: Gd<Mesh>, material: Gd<Material>, has_custom_data: bool) -> Self {
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
        multimesh.set_use_colors(true);
        multimesh.set_use_custom_data(has_custom_data);
        multimesh.set_mesh(&mesh);
        Self {
            multimesh,
            material,
            stride: if has_custom_data { 20 } else { 16 },
            buffer: Vec::new(),
            capacity: 0,
            shown: 0,
        }
    }

    /// A node that draws it, in world space.
    pub fn node(&self, name: &str) -> Gd<MultiMeshInstance3D> {
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_name(name);
        node.set_multimesh(&self.multimesh);
        node.set_material_override(&self.material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_as_top_level(true);
        node
    }

    /// How many have been added for the coming frame.
    pub fn count(&self) -> usize {
        self.buffer.len() / self.stride
    }

    /// Adds a copy with these axes and origin. `rest` is its colour and its custom data.
    pub fn add(&mut self, columns: [Vec3; 4], rest: &[f32]) {
        let rows = [0, 1, 2].map(|row| columns.map(|column| column[row]));
        self.buffer.extend_from_slice(rows.as_flattened());
        self.buffer.extend_from_slice(rest);
    }

    /// Shows what has been added, in place of the last frame's.
    pub fn show(&mut self) {
        let count = self.count();
        if count > self.capacity {
            self.capacity = count.next_power_of_two();
            self.multimesh.set_visible_instance_count(0);
            self.multimesh.set_instance_count(self.capacity as i32);
        }
        if std::mem::replace(&mut self.shown, count) + count > 0 {
            self.buffer.resize(self.capacity * self.stride, 0.0);
            self.multimesh.set_visible_instance_count(count as i32);
            self.multimesh.set_buffer(&self.buffer.as_slice().into());
        }
        self.buffer.clear();
    }
}
