//! Keeps Pintle in an exported game, whichever way the preset chooses its files.
//!
//! A preset that exports selected scenes or resources follows their dependencies. Godot counts
//! neither an extension nor a script's `preload` as one, and a plugin cannot change the selection.
//! But every autoload is added to it, so the addon's files are autoloads while Godot makes its list.
//!
//! Ship templates are not resources, so a preset that takes every resource would leave them out.

use std::cell::Cell;

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::editor_export_preset::ExportFilter;
use godot::classes::{
    DirAccess, EditorExportPlatform, EditorExportPlugin, FileAccess, GDExtensionManager,
    IEditorExportPlugin, ProjectSettings,
};
use godot::prelude::*;
use pintle_core::formats::template;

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

    // A new web preset leaves extensions out, and its game would start with no ship in it.
    fn get_export_options_overrides(
        &self,
        platform: Option<Gd<EditorExportPlatform>>,
    ) -> AnyDictionary {
        let mut overrides = VarDictionary::new();
        if platform.is_some_and(|it| it.get_os_name() == "Web") {
            overrides.set("variant/extensions_support", true);
        }
        overrides.upcast_any_dictionary()
    }

    fn supports_platform(&self, _: Option<Gd<EditorExportPlatform>>) -> bool {
        true
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        self.add_templates();
        let files = addon_folder().map(|folder| files_in(folder, &NEEDED));
        for (index, file) in files.iter().flatten().enumerate() {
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
    /// A preset that exports a selection picks its templates by its own filter.
    fn add_templates(&mut self) -> Option<()> {
        let preset = self.base().get_export_preset()?;
        let selections = [
            ExportFilter::EXPORT_SELECTED_SCENES,
            ExportFilter::EXPORT_SELECTED_RESOURCES,
        ];
        if selections.contains(&preset.get_export_filter()) {
            return None;
        }
        let (included, excluded) = (preset.get_include_filter(), preset.get_exclude_filter());
        let filters = format!("{included},{excluded}");
        for file in files_in("res://".into(), &[".xml", ".oxt"]) {
            let forms = [file.clone(), file.trim_prefix("res://")];
            let catches = |filter: &str| forms.iter().any(|it| it.matchn_glob(filter.trim()));
            if !filters.split(',').any(catches) {
                let bytes = FileAccess::get_file_as_bytes(&file);
                if template::parse_bytes(bytes.as_slice()).is_ok() {
                    self.base_mut().add_file(&file, &bytes, false);
                }
            }
        }
        Some(())
    }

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

/// The files beneath `folder` that have one of these endings, and that Godot does not ignore.
fn files_in(folder: GString, endings: &[&str]) -> Vec<GString> {
    if FileAccess::file_exists(&folder.path_join(".gdignore")) {
        return Vec::new();
    }
    let paths = |names: PackedStringArray| -> Vec<GString> {
        let names = names.as_slice().iter();
        names.map(|name| folder.path_join(name)).collect()
    };
    let mut files = paths(DirAccess::get_files_at(&folder));
    files.retain(|file| endings.iter().any(|&it| file.to_lower().ends_with(it)));
    let folders = paths(DirAccess::get_directories_at(&folder));
    files.extend(folders.into_iter().flat_map(|it| files_in(it, endings)));
    files
}
