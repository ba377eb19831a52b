//! Drawing impacts. Each is one copy of a mesh, which `sparks.gdshader` moves and paints.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Engine, RigidBody3D, Shader, ShaderMaterial};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::devices::weapon::{Flash, Shot, Surface};
use pintle_core::ship::RayHit;

use super::batch::Batch;
use crate::engine::{ToCore, find};
use crate::runtime::{Context, Rig};

/// The most impacts that one level shows at a time.
const MOST_IMPACTS: usize = 256;

/// The sparks of one.
const SPARKS: usize = 12;

/// The cells along each side of the patch of shield, which is curved.
const PATCH_CELLS: i32 = 4;

/// How far the shader moves any vertex, in sizes of the shot.
const REACH: f32 = 21.0;

/// Tells a shot what it has struck in this step, before its damage is dealt. A replica knows of
/// shields too.
pub fn show_impact(cx: &Context, shot: &mut Shot, hit: &RayHit, dt: f32) {
    if !shot.flight.is_drawn() {
        return;
    }
    let rig = hit.collider.and_then(|it| Rig::find(cx, it));
    let shield =
        (rig.as_ref()).and_then(|rig| Some(rig.ship.get(cx).hull()?.systems.shield_left()));
    let surface = Surface {
        normal: hit.normal,
        shielded: shield > Some(0.0),
        serial: Engine::singleton().get_physics_frames() as u32,
    };
    let body = hit.collider.and_then(find::<RigidBody3D>);
    let velocity = body.map_or(Vec3::ZERO, |it| it.get_linear_velocity().to_core());
    shot.flight.show_on(surface, velocity, dt);
}

/// The impacts in an airspace.
pub struct Sparks {
    pub batch: Batch,
}

impl Sparks {
    pub fn new() -> Self {
        let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
        shader.set_code(include_str!("sparks.gdshader"));
        material.set_shader(&shader);
        material.set_render_priority(1);
        Self {
            batch: Batch::new(mesh().upcast(), material.upcast(), true),
        }
    }

    /// Adds one to the coming frame, unless that is full.
    pub fn add(&mut self, flash: &Flash, [red, green, blue, alpha]: [f32; 4]) {
        if self.batch.count() < MOST_IMPACTS {
            let (x, y) = flash.normal.any_orthonormal_pair();
            let [x, y, z] = [x, y, flash.normal].map(|axis| axis * flash.size);
            let (seed, shielded) = (f32::from(flash.seed) / 255.0, flash.shielded.into());
            let rest = [red, green, blue, alpha, flash.progress, seed, shielded, 0.0];
            self.batch.add([x, y, z, flash.center], &rest);
        }
    }
}

/// A square for each element: the flash, the patch of shield, and the sparks.
fn mesh() -> Gd<ArrayMesh> {
    let (mut corners, mut elements) = (PackedVector2Array::new(), PackedVector2Array::new());
    for element in 0..2 + SPARKS {
        let cells = if element == 1 { PATCH_CELLS } else { 1 };
        for cell in 0..cells * cells {
            for (x, y) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
                let node = Vector2i::new(cell % cells + x, cell / cells + y).to_vector2();
                corners.push(node * 2.0 / cells as f32 - Vector2::ONE);
                elements.push(Vector2::new(element as f32, 0.0));
            }
        }
    }
    let flat = corners.as_slice().iter();
    let vertices: PackedVector3Array = flat.map(|it| Vector3::new(it.x, it.y, 0.0)).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &vertices.to_variant());
    arrays.set(ArrayType::TEX_UV.to_index(), &corners.to_variant());
    arrays.set(ArrayType::TEX_UV2.to_index(), &elements.to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh.set_custom_aabb(Aabb::new(
        Vector3::splat(-REACH),
        Vector3::splat(2.0 * REACH),
    ));
    mesh
}
