//! What an object of some class or scene is like before anything is set on it.

use fnv::FnvHashMap;
use godot::classes::{ClassDb, PackedScene};
use godot::prelude::*;
use pintle_core::formats::template::Class;

use super::super::exports;
use crate::damage::separation::subtree;
use crate::engine::id_of;

/// The stored properties that are no loss to a design. They are the ship's motion, a session's or
/// an editor's concern, or carried in some other way.
const UNMISSED: [&str; 24] = [
    "angular_velocity",
    "auto_translate_mode",
    "brake",
    "center_of_mass_mode",
    "debug_color",
    "debug_fill",
    "editor_description",
    "engine_force",
    "freeze",
    "freeze_mode",
    "gi_mode",
    "gizmo_extents",
    "lightmap_size_hint",
    "linear_velocity",
    "pilot_peer",
    "posed_aim",
    "resource_local_to_scene",
    "resource_name",
    "rotation_edit_mode",
    "rotation_order",
    "skeleton",
    "sleeping",
    "steering",
    "transform",
];

/// The same for those that the scripts of the addon's sounds and sheets set as they play.
const PLAYED: [&str; 4] = ["multimesh", "pitch_scale", "stream", "volume_db"];

#[derive(Default)]
pub struct Sample {
    /// Of every property below and of its class's settings, each with whether it held anything.
    defaults: FnvHashMap<String, (bool, Variant)>,
    /// The stored properties that a template cannot carry.
    pub uncarried: Vec<String>,
    /// The variables of a scene's script that it can.
    pub exports: Vec<String>,
    /// How many nodes it is made of.
    pub size: usize,
}

impl Sample {
    /// That of `class`, or of the `scene` if there is one, whose scripts this runs.
    pub fn new(class: &Class, scene: Option<&str>) -> Option<Self> {
        let object: Gd<Object> = match scene {
            Some(path) => try_load::<PackedScene>(path).ok()?.instantiate()?.upcast(),
            None => ClassDb::singleton().instantiate(class.name).try_to().ok()?,
        };
        let mut sample = Self::default();
        for property in exports::stored(&object) {
            let name = property.name.as_str();
            let is_apart = matches!(name, "script" | "effects" | "unique_name_in_owner")
                || name.starts_with("metadata/")
                || PLAYED.contains(&name)
                    && scene.is_some_and(|it| it.starts_with("res://addons/"));
            if property.is_plain_export {
                sample.exports.push(property.name);
            } else if class.setting(name).is_none() && !is_apart && !UNMISSED.contains(&name) {
                sample.uncarried.push(property.name);
            }
        }
        let others = sample
            .uncarried
            .iter()
            .chain(&sample.exports)
            .map(String::as_str);
        let names = class.settings.iter().map(|it| it.name).chain(others);
        let values = names.map(|it| (it.to_owned(), object.get(it)));
        sample.defaults = values
            .map(|(name, it)| (name, (it.booleanize(), it)))
            .collect();
        if let Ok(node) = object.try_cast::<Node>() {
            sample.size = subtree(id_of(&node)).len();
            node.free();
        }
        Some(sample)
    }

    pub fn is_default(&self, property: &str, value: &Variant) -> bool {
        // Each instance of a scene may have objects of its own, so all that counts is having one.
        let is_object = |it: &Variant| it.get_type() == VariantType::OBJECT;
        let is_same = |it: &(bool, Variant)| match is_object(&it.1) || is_object(value) {
            true => it.0 == value.booleanize(),
            false => it.1 == *value,
        };
        self.defaults.get(property).is_some_and(is_same)
    }
}
