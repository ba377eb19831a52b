//! The plugin, which Godot starts by itself because it is part of the extension.

use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use super::export::PintleExport;
use super::flight::PintleInspector;
use super::gizmo::PintleGizmos;
use super::menu::PintleMenu;
use super::{help, review};
use crate::runtime::enter;

const TOOLBAR: CustomControlContainer = CustomControlContainer::SPATIAL_EDITOR_MENU;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct PintlePlugin {
    tools: Option<(Gd<PintleGizmos>, Gd<PintleInspector>)>,
    /// For how long the editor has been idle, in s.
    idle: std::cell::Cell<f64>,
    export: Option<Gd<PintleExport>>,
    menu: Option<Gd<PintleMenu>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for PintlePlugin {
    fn get_plugin_name(&self) -> GString {
        "Pintle".into()
    }

    fn enter_tree(&mut self) {
        let (gizmos, inspector) = (PintleGizmos::create(), PintleInspector::new_gd());
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_inspector_plugin(&inspector);
        self.tools = Some((gizmos, inspector));
        let export = PintleExport::new_gd();
        self.base_mut().add_export_plugin(&export);
        self.export = Some(export);
        let menu = PintleMenu::new_alloc();
        self.base_mut().add_control_to_container(TOOLBAR, &menu);
        self.menu = Some(menu);
    }

    fn ready(&mut self) {
        let (editor, hurry) = (EditorInterface::singleton(), self.base().callable("hurry"));
        if let Some(mut inspector) = editor.get_inspector() {
            inspector.connect("property_edited", &hurry.unbind(1));
        }
        if let Some(mut selection) = editor.get_selection() {
            selection.connect("selection_changed", &hurry);
        }
    }

    fn exit_tree(&mut self) {
        if let Some((gizmos, inspector)) = self.tools.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_inspector_plugin(&inspector);
        }
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
        if let Some(menu) = self.menu.take().filter(Gd::is_instance_valid) {
            self.base_mut()
                .remove_control_from_container(TOOLBAR, &menu);
            menu.free();
        }
        review::forget();
    }

    // With physics on its own thread, a body can be weighed only during the physics step.
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        enter(|cx| review::advance(cx, delta));
        help::advance(&this.bind().idle, delta);
    }
}

#[godot_api]
impl PintlePlugin {
    #[func(gd_self)]
    fn hurry(_this: Gd<Self>) {
        review::hurry();
    }
}
