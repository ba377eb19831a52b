//! Destruction events, resolved to a node of the ship and one of its numeric properties.

use std::collections::HashMap;

use super::blueprint::{Event, Kind, Node};
use super::fields::ANY;
use super::layout::{DRIVE, HULL};
use super::problem::{Problem, Warnings};
use super::xml::{Attribute, Element};
use super::{MAX_MESSAGE, properties, propulsion};
use crate::damage::Operation;

/// What `targetType` can say. A turret counts as a weapon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TargetType {
    Ship,
    Engine,
    Weapon,
    Part,
}

const TARGET_TYPES: [(&str, TargetType); 5] = [
    ("ship", TargetType::Ship),
    ("engine", TargetType::Engine),
    ("weapon", TargetType::Weapon),
    ("turret", TargetType::Weapon),
    ("part", TargetType::Part),
];

const OPERATIONS: [(&str, Operation); 9] = [
    ("+", Operation::Add),
    ("-", Operation::Subtract),
    ("*", Operation::Multiply),
    ("=", Operation::Set),
    ("add", Operation::Add),
    ("subtract", Operation::Subtract),
    ("multiply", Operation::Multiply),
    ("set", Operation::Set),
    ("destroy", Operation::Destroy),
];

/// The nodes that events can name.
struct Targets<'a> {
    nodes: &'a [Node],
    named: HashMap<(TargetType, &'a str), Vec<usize>>,
}

/// The events of every part among `systems`.
pub fn read(
    systems: &[(usize, &Element)],
    nodes: &[Node],
    warnings: &mut Warnings,
) -> Result<Vec<Event>, Problem> {
    let mut targets = Targets {
        nodes,
        named: HashMap::new(),
    };
    for &(index, element) in systems {
        let target_type = match nodes[index].kind {
            Kind::Part => TargetType::Part,
            Kind::Engine => TargetType::Engine,
            _ => TargetType::Weapon,
        };
        if let Some(name) = element.given_name()? {
            targets
                .named
                .entry((target_type, name))
                .or_default()
                .push(index);
        }
    }

    let mut events = Vec::new();
    for &(part, element) in systems
        .iter()
        .filter(|&&(index, _)| nodes[index].kind == Kind::Part)
    {
        for event in element.items("destructionevents", "partdestructionevent") {
            events.push(targets.event(part, event, warnings)?);
        }
    }
    Ok(events)
}

fn shortened(message: &Attribute, warnings: &mut Warnings) -> String {
    let kept: String = message.value.chars().take(MAX_MESSAGE).collect();
    if kept.len() < message.value.len() {
        let cause = format_args!("a message is cut to the limit of {MAX_MESSAGE} characters");
        warnings.add(message.line, cause);
    }
    kept
}

impl Targets<'_> {
    fn event(
        &self,
        part: usize,
        element: &Element,
        warnings: &mut Warnings,
    ) -> Result<Event, Problem> {
        let target = self.find(element)?;
        let message = element
            .attribute("message")
            .map(|message| shortened(message, warnings));
        let mut event = Event {
            part,
            target,
            property: "",
            operation: element.required("operation")?.choice(&OPERATIONS)?,
            value: 0.0,
            gradual: false,
            message: message.unwrap_or_default(),
        };
        if event.operation != Operation::Destroy {
            let unit;
            (event.target, event.property, unit) =
                self.parameter(target, element.required("targetParam")?)?;
            let is_factor = event.operation == Operation::Multiply;
            event.value =
                element.required("value")?.number(&ANY)? * if is_factor { 1.0 } else { unit };
            event.gradual = element
                .optional("gradual", Attribute::switch)?
                .unwrap_or(false);
        }
        Ok(event)
    }

    fn find(&self, event: &Element) -> Result<usize, Problem> {
        let stated_type = event.required("targetType")?;
        let target_type = stated_type.choice(&TARGET_TYPES)?;
        if target_type == TargetType::Ship {
            // There is only one, so whatever it is called here is right.
            event.attribute("targetName");
            return Ok(HULL);
        }
        let name = event.required("targetName")?;
        let noun = stated_type.value.to_lowercase();
        match self
            .named
            .get(&(target_type, &name.value))
            .map(Vec::as_slice)
        {
            Some(&[only]) => Ok(only),
            Some(&[first, second, ..]) => {
                let (first, second) = (self.nodes[first].line, self.nodes[second].line);
                Err(name.refuse(format_args!(
                    "could mean the {noun} of line {first} or of line {second}"
                )))
            }
            _ => Err(name.refuse(format_args!("names no {noun} of this ship"))),
        }
    }

    /// The node and property that `name` means on `target`, and the factor to the property's unit.
    fn parameter(
        &self,
        target: usize,
        name: &Attribute,
    ) -> Result<(usize, &'static str, f64), Problem> {
        if let Some(thrust) = propulsion::thrust_of(&self.nodes[target]) {
            if !name.spells("thrust") {
                return Err(name.refuse("must be thrust, for an engine"));
            }
            return Ok((target, "force_scale", thrust.recip()));
        }
        let holders = [Some(target), (target == HULL).then_some(DRIVE)];
        let known = holders.into_iter().flatten().flat_map(|holder| {
            let table = properties::table(&self.nodes[holder].kind).into_iter();
            table.filter_map(move |it| it.event_unit().map(|unit| (holder, it, unit)))
        });
        let found = known
            .clone()
            .find(|(_, settable, _)| settable.names().any(|it| name.spells(it)));
        let (holder, settable, unit) = found.ok_or_else(|| {
            let names: Vec<_> = known.map(|(_, it, _)| it.property.name).collect();
            name.refuse(format_args!("must be one of: {}", names.join(", ")))
        })?;
        Ok((holder, settable.property.name, unit))
    }
}
