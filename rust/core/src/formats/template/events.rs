//! Destruction events, resolved to a node of the ship and one of its numeric properties.

use std::collections::HashMap;

use super::blueprint::{Event, Kind, Node};
use super::fields::ANY;
use super::layout::{DRIVE, HULL};
use super::problem::{Problem, Warnings};
use super::xml::{Attribute, Element};
use super::{MAX_MESSAGE, orxonox, properties, propulsion};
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

pub const OPERATIONS: [(&str, Operation); 9] = [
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
    elements: HashMap<usize, &'a Element>,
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
        elements: systems.iter().copied().collect(),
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
            events.extend(targets.event(part, event, warnings)?);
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
    /// One whose parameter does not exist only announces its message, if it has one.
    fn event(
        &self,
        part: usize,
        element: &Element,
        warnings: &mut Warnings,
    ) -> Result<Option<Event>, Problem> {
        let target = self.find(element)?;
        let message = element
            .attribute("message")
            .map(|message| shortened(message, warnings));
        let mut event = Event {
            part,
            target: Some(target),
            property: String::new(),
            operation: element.required("operation")?.choice(&OPERATIONS)?,
            value: 0.0,
            gradual: false,
            message: message.unwrap_or_default(),
        };
        if event.operation == Operation::Destroy {
            return Ok(Some(event));
        }
        let name = element.required("targetParam")?;
        let value = element.required("value")?.number(&ANY)?;
        let gradual = element.optional("gradual", Attribute::switch)?;
        let known = self.parameters(target)?;
        let mut named = known.iter();
        let Some(found) = named.find(|it| it.names.iter().any(|it| name.spells(it))) else {
            let names: Vec<_> = known
                .iter()
                .filter_map(|it| it.names.first())
                .copied()
                .collect();
            let complaint = format_args!("changes nothing; the target has {}", names.join(", "));
            warnings.add(name.line, name.refuse(complaint).cause);
            return Ok(Some(event).filter(|it| !it.message.is_empty()));
        };
        let is_factor = event.operation == Operation::Multiply;
        event.target = Some(found.node);
        event.property = found.property.to_owned();
        event.value = value * if is_factor { 1.0 } else { found.unit };
        event.gradual = gradual.unwrap_or(false);
        Ok(Some(event))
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

    /// The numbers of `target` that an event can change.
    fn parameters(&self, target: usize) -> Result<Vec<Parameter>, Problem> {
        if let Some(thrust) = propulsion::thrust_of(&self.nodes[target]) {
            let element = self.elements.get(&target);
            let acceleration = element.map(|it| orxonox::acceleration(it)).transpose()?;
            let fulls = [
                ("thrust", Some(thrust)),
                (orxonox::ACCELERATION, acceleration.flatten()),
            ];
            let share = |(name, full): (&'static str, Option<f64>)| {
                Some(Parameter {
                    names: vec![name],
                    node: target,
                    property: "force_scale",
                    unit: full?.recip(),
                })
            };
            return Ok(fulls.into_iter().filter_map(share).collect());
        }
        let mut known = Vec::new();
        for node in [Some(target), (target == HULL).then_some(DRIVE)]
            .into_iter()
            .flatten()
        {
            for setting in properties::table(&self.nodes[node].kind) {
                known.extend(setting.unit().map(|unit| Parameter {
                    names: properties::names(setting).collect(),
                    node,
                    property: setting.name,
                    unit,
                }));
            }
        }
        known.extend((target == HULL).then(|| Parameter {
            names: vec!["shield", orxonox::SHIELD],
            node: HULL,
            property: "shield",
            unit: 1.0,
        }));
        Ok(known)
    }
}

/// A number that an event can change.
struct Parameter {
    /// What `targetParam` can call it.
    names: Vec<&'static str>,
    node: usize,
    property: &'static str,
    /// The factor from the template's unit to the property's.
    unit: f64,
}
