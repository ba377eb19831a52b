//! The node form's `<PartEffect>`s, which reach only what the template could set by itself.

use std::collections::HashMap;

use super::blueprint::{Event, Node};
use super::classes::Class;
use super::events::OPERATIONS;
use super::fields::ANY;
use super::names;
use super::problem::{Excerpt, Problem, Warnings};
use super::xml::{Attribute, Element};
use crate::damage::Operation;

/// The effects of `parts`.
pub fn read(
    parts: &[(usize, &Element)],
    nodes: &[Node],
    warnings: &mut Warnings,
) -> Result<Vec<Event>, Problem> {
    let steps = names::steps(nodes);
    let keys = (nodes.iter().zip(&steps)).map(|(node, step)| (node.parent, step.as_str()));
    let children: HashMap<_, _> = keys.zip(0..).collect();
    let find = |path: &Attribute| {
        let mut names = path.untrimmed.split('/').filter(|&it| it != ".");
        let found = names.try_fold(0, |parent, name| {
            children.get(&(Some(parent), name)).copied()
        });
        found.ok_or_else(|| path.refuse("is no path from the body to one of its nodes"))
    };
    let mut events = Vec::new();
    for &(part, element) in parts {
        for effect in element.items("effects", "parteffect") {
            let text = |name| {
                effect
                    .optional(name, Attribute::text)
                    .map(Option::unwrap_or_default)
            };
            let event = Event {
                part,
                target: effect.optional("target", find)?,
                property: text("property")?,
                operation: effect
                    .optional("operation", |it| it.choice(&OPERATIONS))?
                    .unwrap_or_default(),
                value: effect.number("value", &ANY)?.unwrap_or(0.0),
                gradual: effect
                    .optional("gradual", Attribute::switch)?
                    .unwrap_or(false),
                message: text("message")?,
            };
            events.extend(admit(event, nodes, |cause| {
                warnings.add(effect.line, cause)
            }));
        }
    }
    Ok(events)
}

/// `event`, if it is within a template's reach. Otherwise only its message is left, if it has one.
pub fn admit(mut event: Event, nodes: &[Node], warn: impl FnOnce(String)) -> Option<Event> {
    let target = event.target.and_then(|it| nodes.get(it));
    let class = Class::named(target.map_or("ModularShip", |it| it.kind.class()))?;
    if event.operation == Operation::Destroy {
        event.property.clear();
    }
    if event.property.is_empty() || class.is_affected(&event.property) {
        return Some(event);
    }
    let (property, class) = (Excerpt(&event.property), class.name);
    warn(format!(
        "an effect on \"{property}\" is left out: a template can change no such number of a {class}"
    ));
    event.property.clear();
    Some(event).filter(|it| !it.message.is_empty())
}
