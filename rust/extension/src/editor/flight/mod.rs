//! The flight check, in a ThrusterDrive's inspector.

mod losses;
mod panel;

use godot::classes::{EditorInspectorPlugin, IEditorInspectorPlugin};
use godot::prelude::*;

pub use losses::{check, propulsion};

use crate::engine::id_of;
use crate::nodes::ThrusterDrive;
use panel::PintleFlightCheck;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct PintleInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for PintleInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.try_cast::<ThrusterDrive>().is_ok())
    }

    fn parse_category(&mut self, object: Option<Gd<Object>>, category: GString) {
        if let Some(drive) = object.filter(|_| category == "ThrusterDrive") {
            let panel = PintleFlightCheck::create(id_of(&drive));
            self.base_mut().add_custom_control(&panel);
        }
    }
}
