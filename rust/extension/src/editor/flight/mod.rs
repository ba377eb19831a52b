//! The flight check, in the inspector of a ThrusterDrive, a RocketEngine or a ModularShip.

mod labels;
mod panel;
mod stages;

use godot::classes::{Control, EditorInspectorPlugin, IEditorInspectorPlugin};
use godot::prelude::*;

use crate::engine::id_of;
use panel::PintleFlightCheck;
use stages::PintleStageCheck;

const CHECKED: [&str; 3] = ["ThrusterDrive", "RocketEngine", "ModularShip"];

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct PintleInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for PintleInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| CHECKED.iter().any(|&it| object.is_class(it)))
    }

    fn parse_category(&mut self, object: Option<Gd<Object>>, category: GString) {
        let Some(node) = object.filter(|_| CHECKED.iter().any(|&it| category == it)) else {
            return;
        };
        let panel: Gd<Control> = match category == "ThrusterDrive" {
            true => PintleFlightCheck::create(id_of(&node)).upcast(),
            false => PintleStageCheck::create(id_of(&node)).upcast(),
        };
        self.base_mut().add_custom_control(&panel);
    }
}
