//! The game's own numbers that travel with a ship.

use godot::prelude::*;
use pintle_core::formats::wire::{Entry, Name};
use pintle_core::property::Value;
use pintle_core::ship::Id;

use super::Link;
use super::devices::Told;
use super::node::Sharing;
use crate::damage::effect::bases;
use crate::engine::{find, id_of, upward};
use crate::nodes::{from_variant, to_variant};
use crate::runtime::{Context, Rig};

/// A property of a node, and what it holds without the effects of lost parts.
struct Held {
    node: Id,
    property: String,
    value: Value,
}

fn is_sent(value: &Value) -> bool {
    matches!(
        value,
        Value::Switch(_) | Value::Integer(_) | Value::Double(_)
    )
}

/// Tells the feed of each named value whose rate `is_due`, and returns whether there was any.
pub fn capture(
    cx: &mut Context,
    link: &Link,
    rig: &Rig,
    (usual_rate, time): (f32, f64),
    is_due: impl Fn(f32) -> bool,
) -> bool {
    let mut names = names(cx, link, rig).unwrap_or_default();
    let member = (link.state.get(cx).replicator).and_then(|it| rig.member(cx, it));
    if let Some(sharing) = member.as_ref().and_then(|it| it.behaviour::<Sharing>()) {
        let rates = sharing.value_rates.get(cx);
        for (name, _) in rates.iter().filter(|it| !names.contains(&it.0)) {
            link.warn_once(
                cx,
                format!("value_rates has \"{name}\", which is not in named_values"),
            );
        }
        let rate = |name: &String| rates.iter().find(|it| it.0 == *name).map(|it| it.1);
        names.retain(|name| is_due(rate(name).unwrap_or(usual_rate)));
    }
    for name in &names {
        match search(cx, link, rig, name) {
            Some(held) => {
                let entry = Entry::single(Name::of(name), held.value);
                link.with_sender(cx, |sender| sender.feed.note_entry(entry, time));
            }
            None => link.warn_once(
                cx,
                format!("named value \"{name}\" is not sent: no number or boolean has that name"),
            ),
        }
    }
    !names.is_empty()
}

/// Writes the values that this peer's own list names, and so no others.
pub fn impose(cx: &mut Context, link: &Link, rig: &Rig, told: Told) {
    for name in names(cx, link, rig).unwrap_or_default() {
        let (held, mut wanted) = (search(cx, link, rig, &name), None);
        told(cx, &mut |it| wanted = it.single(Name::of(&name)).cloned());
        let wanted =
            wanted.filter(|it| is_sent(it) && Some(it) != held.as_ref().map(|it| &it.value));
        let Some(value) = wanted.map(to_variant) else {
            continue;
        };
        cx.outside(|| match held {
            Some(held) => {
                find::<Node>(held.node).map(|mut it| it.set_indexed(held.property.as_str(), &value))
            }
            // The authority has made this metadata at run time.
            None => (rig
                .body()
                .filter(|_| GString::from(&name).is_valid_identifier()))
            .map(|body| body.node.clone().set_meta(name.as_str(), &value)),
        });
    }
}

fn names(cx: &Context, link: &Link, rig: &Rig) -> Option<Vec<String>> {
    let member = rig.member(cx, link.state.get(cx).replicator?)?;
    let names = member.behaviour::<Sharing>()?.named_values.get(cx);
    let names = names
        .as_slice()
        .iter()
        .map(|name| name.to_string().trim().to_owned());
    Some(names.filter(|name| !name.is_empty()).collect())
}

/// A plain name is looked for as a ForceNode would, and `path:name` on one node beneath the body.
fn search(cx: &mut Context, link: &Link, rig: &Rig, name: &str) -> Option<Held> {
    let (nodes, name): (Vec<_>, _) = match name.split_once(':') {
        Some((path, name)) => (vec![id_of(&rig.body()?.node.get_node_or_null(path)?)], name),
        None => (
            upward(find(link.state.get(cx).replicator?))
                .map(|it| id_of(&it))
                .collect(),
            name,
        ),
    };
    let properties = [name.to_owned(), format!("metadata/{name}")];
    let mut places = nodes
        .into_iter()
        .flat_map(|node| properties.clone().map(|it| (node, it)));
    places.find_map(|(node, property)| {
        let value = from_variant(&bases::base(cx, node, &property));
        is_sent(&value).then_some(Held {
            node,
            property,
            value,
        })
    })
}
