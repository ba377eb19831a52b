//! Drawing shots in one draw call, and their impacts in another.

use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::{MultiMeshInstance3D, SphereMesh, StandardMaterial3D};
use godot::prelude::*;
use pintle_core::devices::weapon::{Shot, Streak};

use super::batch::Batch;
use super::sparks::Sparks;

/// The size of a shot whose flash is about as wide as a blast of radius 1.
const BLAST_SIZE: f32 = 0.12;

/// The meshes of the shots in an airspace.
pub struct Tracers {
    spindles: Batch,
    sparks: Sparks,
}

impl Tracers {
    pub fn new() -> Self {
        let mut spindle = SphereMesh::new_gd();
        spindle.set_radial_segments(10);
        spindle.set_rings(6);
        // Blended rather than added, so that shots show against a bright sky too.
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        Self {
            spindles: Batch::new(spindle.upcast(), material.upcast(), false),
            sparks: Sparks::new(),
        }
    }

    pub fn nodes(&self) -> [Gd<MultiMeshInstance3D>; 2] {
        [
            self.spindles.node("Shots"),
            self.sparks.batch.node("Impacts"),
        ]
    }

    /// Shows each shot as it was `lag` seconds ago: a bright core in a halo of its colour.
    pub fn draw(&mut self, shots: impl Iterator<Item = Shot>, lag: f32) {
        for shot in shots {
            if let Some(streak) = shot.flight.streak(lag) {
                let [red, green, blue, alpha] = shot.color;
                let color = Color::from_rgba(red, green, blue, alpha);
                self.add(&streak, 1.0, color, 0.7);
                self.add(&streak, 0.45, color.lightened(0.7), 1.0);
            }
            if let Some(mut flash) = shot.flight.flash(lag) {
                flash.size = flash.size.max(shot.payload.blast_radius * BLAST_SIZE);
                self.sparks.add(&flash, shot.color);
            }
        }
        self.spindles.show();
        self.sparks.batch.show();
    }

    fn add(&mut self, streak: &Streak, girth: f32, color: Color, opacity: f32) {
        let thickness = streak.thickness * girth;
        let length = streak.length - streak.thickness + thickness;
        let (z, x) = streak.direction.any_orthonormal_pair();
        let columns = [
            x * thickness,
            streak.direction * length.max(thickness),
            z * thickness,
            streak.center,
        ];
        let alpha = color.a * opacity * streak.opacity;
        self.spindles
            .add(columns, &[color.r, color.g, color.b, alpha]);
    }
}
