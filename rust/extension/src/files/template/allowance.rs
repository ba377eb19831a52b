//! The files that a game lets templates use.

use godot::classes::ResourceLoader;
use godot::prelude::*;

use super::imports::Imports;

pub struct Allowance {
    pub model_folder: GString,
    paths: Vec<String>,
    /// The folder that a scene has to be in as well.
    scenes: &'static str,
    imports: Imports,
}

impl PartialEq for Allowance {
    fn eq(&self, other: &Self) -> bool {
        (&self.model_folder, &self.paths, self.scenes)
            == (&other.model_folder, &other.paths, other.scenes)
    }
}

/// Whether `path` is `allowed`, or is in that folder. The core has refused any that could climb out.
fn is_within(path: &str, allowed: &str) -> bool {
    let rest = path.strip_prefix(allowed.trim_end_matches('/'));
    allowed.starts_with("res://") && rest.is_some_and(|it| it.is_empty() || it.starts_with('/'))
}

impl Allowance {
    pub fn new(model_folder: &GString, paths: &PackedStringArray) -> Self {
        Self {
            model_folder: model_folder.clone(),
            paths: paths.as_slice().iter().map(GString::to_string).collect(),
            scenes: "res://",
            imports: Imports::default(),
        }
    }

    /// All that a ship can look like, and none of the game's own scenes.
    pub fn for_a_server() -> Self {
        Self {
            model_folder: GString::new(),
            paths: vec!["res://".to_owned()],
            scenes: "res://addons/pintle",
            imports: Imports::default(),
        }
    }

    /// Whether `path` is a file that a `<Model>` could show.
    pub fn has_model(&self, path: &str) -> bool {
        let is_model = [".obj", ".mesh"].map(|it| path.to_lowercase().ends_with(it));
        is_model.contains(&true) && is_within(path, &self.model_folder.to_string())
    }

    /// The resource of this `class` at `path`, or why not. A file that is not allowed is not opened.
    pub fn load(&self, path: &str, class: &str) -> Result<Gd<Resource>, String> {
        let file = path.split_once("::").map_or(path, |it| it.0);
        let is_barred = class == "PackedScene" && !is_within(file, self.scenes);
        if is_barred || !self.paths.iter().any(|it| is_within(file, it)) {
            return Err("it is not among the game's allowed_paths".to_owned());
        }
        let mut loader = ResourceLoader::singleton();
        let whole = loader.exists(file).then(|| loader.load(file)).flatten();
        // What is inside a file stays in Godot's cache for as long as the file is held.
        let found = whole
            .as_ref()
            .and_then(|whole| match path.split_once("::") {
                None => Some(whole.clone()),
                Some((_, name)) if name.starts_with('/') => self.imports.find(file, name),
                Some(_) => loader.get_cached_ref(path),
            });
        let resource = found.ok_or("the game has no such resource")?;
        let fits = resource.is_class(class);
        fits.then_some(resource)
            .ok_or_else(|| format!("it is not a {class}"))
    }
}
