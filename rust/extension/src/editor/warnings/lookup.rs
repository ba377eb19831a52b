//! Whether a node will have a number of some name in play.
//!
//! In the editor, a script that is no tool has only its exported variables. So its declarations
//! are asked as well.

use godot::classes::{EditorInterface, Script};
use godot::prelude::*;

/// `node` and its ancestors, as far as the root of the open scene.
pub fn lineage(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    let root = EditorInterface::singleton().get_edited_scene_root();
    std::iter::successors(Some(node), move |node| {
        let is_below_root = node.is_instance_valid() && Some(node) != root.as_ref();
        is_below_root.then(|| node.get_parent())?
    })
}

/// Whether a ForceNode's `scale_value` would find `name` on `node`.
pub fn holds_value(node: &Gd<Node>, name: &StringName) -> bool {
    let numbers = [VariantType::INT, VariantType::FLOAT];
    declares(node, &name.to_string(), &numbers)
        || node.has_meta(name) && numbers.contains(&node.get_meta(name).get_type())
        || numbers.contains(&node.get(name).get_type())
}

/// Whether a PartEffect could change `property`, which may name a component, on `node`.
pub fn can_be_affected(node: &Gd<Node>, property: &str) -> bool {
    let numbers = [VariantType::INT, VariantType::FLOAT, VariantType::BOOL];
    let is_declared = match property.split_once(':') {
        Some((whole, _)) => declared_type(node, whole).is_some(),
        None => declares(node, property, &numbers),
    };
    is_declared || numbers.contains(&node.get_indexed(property).get_type())
}

fn declares(node: &Gd<Node>, name: &str, types: &[VariantType]) -> bool {
    declared_type(node, name).is_some_and(|it| it == VariantType::NIL || types.contains(&it))
}

/// The type of a variable of the node's script. `NIL` stands for any, and `_get` may answer to any name.
fn declared_type(node: &Gd<Node>, name: &str) -> Option<VariantType> {
    let script: Gd<Script> = node.get_script()?;
    let named = |list: Array<VarDictionary>, name: &str| {
        let name = Some(name.to_variant());
        list.iter_shared().find(|entry| entry.get("name") == name)
    };
    match named(script.get_script_property_list(), name) {
        Some(variable) => VariantType::try_from_ord(variable.get("type")?.try_to().ok()?),
        None => named(script.get_script_method_list(), "_get").map(|_| VariantType::NIL),
    }
}
