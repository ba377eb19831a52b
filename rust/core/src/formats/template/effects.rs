//! The node form's `<PartEffect>`s, which reach only what the template could set by itself.

use std::collections::HashMap;

use super::blueprint::{Event, Node, Value};
use super::classes::Class;
use super::events::OPERATIONS;
use super::fields::ANY;
use super::names;
use super::problem::{Excerpt, Problem, Warnings};
use super::setting::Form;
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
    let (mut events, mut reach) = (Vec::new(), Reach::default());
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
            events.extend(reach.admit(event, nodes, |cause| warnings.add(effect.line, cause)));
        }
    }
    Ok(events)
}

/// The worst that the effects so far can do to each of Godot's own numbers. A device clamps what is
/// written to it, and Godot does not.
#[derive(Default)]
pub struct Reach(HashMap<(usize, String), Extremes>);

/// A number is at worst `(least or most) × factor`.
#[derive(Clone, Copy)]
struct Extremes {
    least: f64,
    most: f64,
    factor: f64,
}

impl Reach {
    /// `event`, if a template may have it. Otherwise only its message is left, if it has one.
    pub fn admit(
        &mut self,
        mut event: Event,
        nodes: &[Node],
        warn: impl FnOnce(String),
    ) -> Option<Event> {
        let target = event.target.and_then(|it| nodes.get(it));
        let class = Class::named(target.map_or("ModularShip", |it| it.kind.class()))?;
        if event.operation == Operation::Destroy {
            event.property.clear();
        }
        let cause = if event.property.is_empty() {
            return Some(event);
        } else if !class.is_affected(&event.property) {
            format!("a template can change no such number of a {}", class.name)
        } else if target.and_then(|it| self.add(&event, class, it)) == Some(false) {
            "it could take that out of its range".to_owned()
        } else {
            return Some(event);
        };
        warn(format!(
            "an effect on \"{}\" is left out: {cause}",
            Excerpt(&event.property)
        ));
        event.property.clear();
        Some(event).filter(|it| !it.message.is_empty())
    }

    /// Whether the number stays in its range with `event`, if it is one that nothing else clamps.
    fn add(&mut self, event: &Event, class: &Class, target: &Node) -> Option<bool> {
        let (name, axis) = event
            .property
            .split_once(':')
            .unwrap_or((&event.property, ""));
        let setting = class
            .setting(name)
            .filter(|it| it.declared.is_none() && name != "mass")?;
        let (Form::Number { range, .. } | Form::Vector(range)) = &setting.form else {
            return None;
        };
        let (least, most) = match target.value(name) {
            Some(&Value::Number(base)) => (base, base),
            Some(Value::Vector(base)) => {
                let base = f64::from(*base.to_array().get("xyz".find(axis)?)?);
                (base, base)
            }
            // Those of Godot's defaults that are larger have room to spare.
            _ => (0.0, 1.0),
        };
        let key = (event.target?, event.property.clone());
        let known = self.0.entry(key).or_insert(Extremes {
            least,
            most,
            factor: 1.0,
        });
        let (mut worst, lowest) = (*known, range.start().min(0.0));
        let change = match event.operation {
            Operation::Set => return Some(range.contains(&event.value)),
            Operation::Multiply if event.value < lowest => return Some(false),
            Operation::Multiply => {
                worst.factor *= event.value.abs().max(1.0);
                0.0
            }
            Operation::Subtract => -event.value,
            _ => event.value,
        };
        worst.least += change.min(0.0);
        worst.most += change.max(0.0);
        let fits =
            worst.least * worst.factor >= lowest && worst.most * worst.factor <= *range.end();
        *known = if fits { worst } else { *known };
        Some(fits)
    }
}
