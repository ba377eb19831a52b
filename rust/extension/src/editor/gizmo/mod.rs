//! Gizmos in the 3D view, and the handle for a pad's ride height.

mod figures;
mod order;
mod pen;

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, Camera3D, EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin, Geometry3D,
    IEditorNode3DGizmoPlugin, RigidBody3D, StandardMaterial3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

pub use pen::Sketch;

use super::review;
use crate::engine::{id_of, vector3};
use crate::nodes::HoverPad;
use crate::runtime::member_of;
use pen::Ink;

const HEIGHT: &str = "hover_height";

/// How far the handle can be dragged, in m.
const LONGEST_DRAG: f32 = 1000.0;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorNode3DGizmoPlugin)]
pub struct PintleGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl PintleGizmos {
    pub fn create() -> Gd<Self> {
        let mut plugin = Self::new_gd();
        plugin.create_handle_material("handle");
        for ink in Ink::ALL {
            for on_top in [false, true] {
                plugin.add_material(&material_name(ink, on_top), &material(ink, on_top));
            }
        }
        plugin
    }

    fn draw(&self, mut gizmo: Gd<EditorNode3DGizmo>, sketch: &Sketch) {
        let material = |ink| self.base().get_material(&material_name(ink, sketch.on_top));
        let pack = |points: &[_]| points.iter().copied().map(vector3).collect();
        for stroke in &sketch.strokes {
            let (lines, material): (PackedVector3Array, _) =
                (pack(&stroke.lines), material(stroke.ink));
            gizmo.add_lines(&lines, material.as_ref());
            gizmo.add_collision_segments(&lines);
            if let Some(material) = material.filter(|_| !stroke.faces.is_empty()) {
                // A click has to pass through the box around the segments, and a lone shaft's is flat.
                gizmo.add_collision_segments(&pack(&stroke.edges()));
                let mesh = mesh(&pack(&stroke.faces));
                gizmo.add_mesh_ex(&mesh).material(&material).done();
            }
        }
        if let Some(outline) = sketch.outline.as_ref().and_then(lines_of) {
            gizmo.add_lines(&outline, material(Ink::Part).as_ref());
            gizmo.add_collision_segments(&outline);
        }
        if let Some(handle) = sketch.handle {
            let material = self.base().get_material("handle");
            let ids = PackedInt32Array::new();
            gizmo.add_handles(&pack(&[handle]), material.as_ref(), &ids);
        }
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for PintleGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Pintle".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| {
            member_of(&node.clone().upcast()).is_some() || node.try_cast::<RigidBody3D>().is_ok()
        })
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        if let Some(mut gizmo) = gizmo
            && let Some(node) = gizmo.get_node_3d()
        {
            gizmo.clear();
            self.draw(gizmo, &review::findings(id_of(&node)).sketch);
        }
    }

    fn get_handle_name(&self, _: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool) -> GString {
        "Hover Height".into()
    }

    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool) -> Variant {
        pad_of(gizmo).map(|pad| pad.get(HEIGHT)).unwrap_or_default()
    }

    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        _: i32,
        _: bool,
        camera: Option<Gd<Camera3D>>,
        pointer: Vector2,
    ) {
        if let Some((mut pad, camera)) = pad_of(gizmo).zip(camera)
            && let Some(height) = height_at(&pad, &camera, pointer)
        {
            pad.set(HEIGHT, &height.to_variant());
            review::hurry();
        }
    }

    fn commit_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        _: i32,
        _: bool,
        before: Variant,
        cancel: bool,
    ) {
        let Some(mut pad) = pad_of(gizmo) else {
            return;
        };
        let after = pad.get(HEIGHT);
        if cancel {
            pad.set(HEIGHT, &before);
        } else if after != before
            && let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo()
        {
            // Committing can make the editor redraw, which calls this plugin again.
            let _released = self.base_mut();
            history.create_action("Change Hover Height");
            history.add_do_property(&pad, HEIGHT, &after);
            history.add_undo_property(&pad, HEIGHT, &before);
            history.commit_action();
        }
        review::hurry();
    }
}

fn pad_of(gizmo: Option<Gd<EditorNode3DGizmo>>) -> Option<Gd<HoverPad>> {
    gizmo?.get_node_3d()?.try_cast().ok()
}

/// The distance along the pad's axis that lies nearest to the pointer, snapped as the editor is set to.
fn height_at(pad: &Gd<HoverPad>, camera: &Gd<Camera3D>, pointer: Vector2) -> Option<f64> {
    let Transform3D { basis, origin } = pad.get_global_transform();
    let down = -basis.col_b().try_normalized()?;
    let eye = camera.project_ray_origin(pointer) - origin;
    let nearest = Geometry3D::singleton().get_closest_points_between_segments(
        Vector3::ZERO,
        down * LONGEST_DRAG,
        eye,
        eye + camera.project_ray_normal(pointer) * camera.get_far(),
    );
    let editor = EditorInterface::singleton();
    let snap = f64::from(editor.get_node_3d_translate_snap());
    let step = match editor.is_node_3d_snap_enabled() && snap > 0.0 {
        true => snap,
        false => 0.01,
    };
    Some((f64::from(nearest.get(0)?.length()) / step).round() * step)
}

fn material_name(ink: Ink, on_top: bool) -> String {
    format!("{ink:?} {on_top}")
}

/// Thrusters and the centre of mass lie inside the hull, so a selected ship's show through it.
fn material(ink: Ink, on_top: bool) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(ink.color().with_alpha(if on_top { 1.0 } else { 0.5 }));
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_render_priority(i32::from(ink == Ink::Contour));
    material.set_flag(Flags::DISABLE_FOG, true);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, on_top);
    material
}

fn mesh(faces: &PackedVector3Array) -> Gd<ArrayMesh> {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &faces.to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}

/// The lines of a shape's debug mesh, which are its first surface.
fn lines_of(outline: &Gd<ArrayMesh>) -> Option<PackedVector3Array> {
    let arrays = (outline.get_surface_count() > 0).then(|| outline.surface_get_arrays(0))?;
    arrays.get(ArrayType::VERTEX.to_index())?.try_to().ok()
}
