//! The game's own numbers that travel with a ship. Reading and writing them runs a user's code.

use godot::prelude::*;
use pintle_core::replica::{Entry, Name, Reading, Value};

use super::ReplicatorRef;
use super::readings::Told;
use crate::damage::notes;
use crate::member::upward;

/// A property of a node, and what it holds without the effects of lost parts.
struct Held {
    node: InstanceId,
    property: String,
    value: Value,
}

/// Adds the reading of each named value.
pub fn capture(member: &ReplicatorRef, entries: &mut Vec<Entry>) {
    for name in names(member) {
        match find(member, &name) {
            Some(held) => entries.push((Name::of(&name), Reading::Value(held.value))),
            None => member.warn_once(format!(
                "named value \"{name}\" is not sent: no number or boolean has that name"
            )),
        }
    }
}

/// Writes the values that this peer's own list names, and so no others.
pub fn impose(member: &ReplicatorRef, told: Told) {
    for name in names(member) {
        let held = find(member, &name);
        // NaN differs from whatever was sent.
        let own = held.as_ref().map_or(Value::Float(f64::NAN), |it| it.value);
        let Some(Reading::Value(value)) = told(Name::of(&name), &Reading::Value(own)) else {
            continue;
        };
        let value = match value {
            Value::Bool(value) => value.to_variant(),
            Value::Int(value) => value.to_variant(),
            Value::Float(value) => value.to_variant(),
        };
        let body = member.link.rig().and_then(|rig| rig.body().cloned());
        match (held, body) {
            (Some(Held { node, property, .. }), _) => {
                if let Ok(mut node) = Gd::<Node>::try_from_instance_id(node) {
                    node.set_indexed(property.as_str(), &value);
                }
            }
            // The authority has made this metadata at run time.
            (None, Some(mut body)) if GString::from(&name).is_valid_identifier() => {
                body.set_meta(name.as_str(), &value)
            }
            _ => {}
        }
    }
}

fn names(member: &ReplicatorRef) -> Vec<String> {
    let replicator = member.role.borrow();
    let names = replicator.named_values.as_slice().iter();
    let names = names.map(|name| name.to_string().trim().to_owned());
    names.filter(|name| !name.is_empty()).collect()
}

/// A plain name is looked for as a ForceNode would, and `path:name` on one node beneath the body.
fn find(member: &ReplicatorRef, name: &str) -> Option<Held> {
    let (nodes, name): (Vec<_>, _) = match name.split_once(':') {
        Some((path, name)) => {
            let node = member.link.rig()?.body()?.get_node_or_null(path)?;
            (vec![node.instance_id()], name)
        }
        None => {
            let own = member.link.node()?.upcast::<Node>();
            let nodes = upward(Some(own));
            (nodes.map(|node| node.instance_id()).collect(), name)
        }
    };
    let properties = [name.to_owned(), format!("metadata/{name}")];
    let mut places = nodes
        .into_iter()
        .flat_map(|node| properties.clone().map(|it| (node, it)));
    places.find_map(|(node, property)| {
        let base = notes::base(node, &property);
        let value = match base.get_type() {
            VariantType::BOOL => Value::Bool(base.booleanize()),
            VariantType::INT => Value::Int(base.try_to().ok()?),
            VariantType::FLOAT => Value::Float(base.try_to().ok()?),
            _ => return None,
        };
        Some(Held {
            node,
            property,
            value,
        })
    })
}
