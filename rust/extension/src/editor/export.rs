//! Keeps Pintle in an exported game, whichever way the preset chooses its files.
//!
//! A preset that exports selected scenes or resources follows their dependencies. Godot counts
//! neither an extension nor a script's `preload` as one, and a plugin cannot change the selection.
//! But every autoload is added to it, so the addon's files are autoloads while Godot makes its list.

use std::cell::Cell;

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::{
    DirAccess, EditorExportPlatform, EditorExportPlugin, GDExtensionManager, IEditorExportPlugin,
    ProjectSettings,
};
use godot::prelude::*;

const EXTENSION: &str = "pintle.gdextension";
/// The kinds of file that a running game can need.
const NEEDED: [&str; 5] = [".gdextension", ".gd", ".gdshader", ".tres", ".tscn"];

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorExportPlugin)]
pub struct PintleExport {
    /// The settings of the autoloads that stand for the addon's files.
    autoloads: Cell<Vec<String>>,
    /// Godot has listed the files, and has yet to export the extension.
    awaited: Cell<bool>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for PintleExport {
    fn get_name(&self) -> GString {
        "Pintle".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let files = addon_folder().map(needed_files).unwrap_or_default();
        for (index, file) in files.iter().enumerate() {
            let setting = format!("autoload/PintleExport{index}");
            ProjectSettings::singleton().set_setting(&setting, &file.to_variant());
            self.autoloads.get_mut().push(setting);
        }
    }

    // The first call after the list is made. The game's settings are written later.
    fn begin_customize_resources(
        &self,
        _: Option<Gd<EditorExportPlatform>>,
        _: PackedStringArray,
    ) -> bool {
        self.remove_autoloads();
        self.awaited.set(true);
        false
    }

    fn export_file(&mut self, path: GString, _: GString, _: PackedStringArray) {
        if path.get_file() == EXTENSION {
            self.awaited.set(false);
        }
    }

    fn export_end(&mut self) {
        // An export can fail before it makes its list.
        self.remove_autoloads();
        if self.awaited.take()
            && let Some(mut platform) = self.base().get_export_platform()
        {
            let message = format!(
                "This preset excludes {EXTENSION}, so no ship will fly in the exported game. \
                On its Resources tab, stop excluding the folder addons/pintle."
            );
            platform.add_message(ExportMessageType::WARNING, "Pintle", &message);
        }
    }

    // Godot demands these three of every export plugin, and calls them only on one that customises.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

impl PintleExport {
    fn remove_autoloads(&self) {
        for setting in self.autoloads.take() {
            ProjectSettings::singleton().set_setting(&setting, &Variant::nil());
        }
    }
}

fn addon_folder() -> Option<GString> {
    let extensions = GDExtensionManager::singleton().get_loaded_extensions();
    let mut paths = extensions.as_slice().iter();
    let own = paths.find(|path| path.get_file() == EXTENSION)?;
    Some(own.get_base_dir())
}

fn needed_files(folder: GString) -> Vec<GString> {
    let paths = |names: PackedStringArray| -> Vec<GString> {
        let names = names.as_slice().iter();
        names.map(|name| folder.path_join(name)).collect()
    };
    let mut files = paths(DirAccess::get_files_at(&folder));
    files.retain(|file| NEEDED.iter().any(|&kind| file.ends_with(kind)));
    let folders = paths(DirAccess::get_directories_at(&folder));
    files.extend(folders.into_iter().flat_map(needed_files));
    files
}
