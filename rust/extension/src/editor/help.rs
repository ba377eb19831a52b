//! F1 help on the editor's very first start.

use godot::classes::{EditorInterface, Engine, FileAccess, GDExtensionManager, Time};
use godot::prelude::*;

/// Godot leaves out the descriptions of extensions when it has to build its help cache. It puts them
/// in when it reads that cache, which it does again on hearing that extensions were reloaded.
pub fn restore() {
    if !was_cached() {
        GDExtensionManager::singleton().emit_signal("extensions_reloaded", &[]);
    }
}

/// Whether the help cache is older than this run of the editor.
fn was_cached() -> bool {
    let Some(paths) = EditorInterface::singleton().get_editor_paths() else {
        return true;
    };
    let version = Engine::singleton().get_version_info();
    let [major, minor] = ["major", "minor"].map(|part| version.get(part).unwrap_or_default());
    let folder = paths.get_cache_dir();
    let cache = format!("{folder}/editor_doc_cache-{major}.{minor}.res");
    let time = Time::singleton();
    let started = time.get_unix_time_from_system() - time.get_ticks_msec() as f64 / 1e3;
    FileAccess::file_exists(&cache) && (FileAccess::get_modified_time(&cache) as f64) < started
}
