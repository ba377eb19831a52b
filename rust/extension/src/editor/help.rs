//! F1 help on the editor's very first start.

use std::cell::Cell;

use godot::classes::{
    DisplayServer, EditorInterface, Engine, FileAccess, GDExtensionManager, Time,
};
use godot::prelude::*;

/// For how long the editor must have been idle, in s. It crashes if it quits while reading its help
/// cache, and `--import` and `--export` quit as soon as their work is done.
const PATIENCE: f64 = 2.0;

/// Godot leaves out the descriptions of extensions when it has to build its help cache. It puts them
/// in when it reads that cache, which it does again on hearing that extensions were reloaded.
pub fn advance(idle: &Cell<f64>, delta: f64) {
    if idle.get() >= PATIENCE {
        return;
    }
    let files = EditorInterface::singleton().get_resource_filesystem();
    let busy = files.is_none_or(|files| files.is_scanning());
    idle.set(if busy { 0.0 } else { idle.get() + delta });
    let has_reader = DisplayServer::singleton().get_name() != "headless";
    if idle.get() >= PATIENCE && has_reader && !was_cached() {
        let reloaded = "extensions_reloaded".to_variant();
        GDExtensionManager::singleton().call_deferred("emit_signal", &[reloaded]);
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
