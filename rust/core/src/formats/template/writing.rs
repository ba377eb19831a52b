//! Writes a blueprint in the node form.

use std::collections::HashMap;
use std::fmt::Display;

use super::blueprint::{Blueprint, Event, Value, lookup};
use super::classes::{Class, Role};
use super::effects::Reach;
use super::events::OPERATIONS;
use super::fields::ANY;
use super::problem::{Excerpt, Problem, Warnings};
use super::resources::Catalogue;
use super::setting::Form;
use super::xml::Attribute;
use super::{MAX_DEPTH, MAX_MESSAGE, VERSION, names, pose};

/// How far a basis may lie from round angles to be written as those: a rounding error or two. Any
/// more would turn a ship whose thrusters were balanced.
const EXACT: f32 = 3e-7;
/// The same for a turret, whose rest has been worked out from its aim.
const AIMED: f32 = 3e-5;

/// An element that is yet to be written.
struct Tag {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Tag>,
}

struct Writer<'a> {
    blueprint: &'a Blueprint,
    steps: Vec<String>,
    catalogue: Catalogue,
    reach: Reach,
    warnings: &'a mut Warnings,
}

/// The text of a ship whose nodes are all [`Kind::Stated`](super::Kind::Stated). A value that could
/// not be read back is left out with a warning. A ship past the limits is refused, so the text
/// always loads.
pub fn write(blueprint: &Blueprint, warnings: &mut Warnings) -> Result<String, Problem> {
    let mut writer = Writer {
        blueprint,
        steps: names::steps(&blueprint.nodes),
        catalogue: Catalogue::default(),
        reach: Reach::default(),
        warnings,
    };
    let resources = writer.resources();
    let mut root = writer.tree()?;
    root.attributes.insert(0, ("version", VERSION.to_string()));
    root.children
        .splice(0..0, Tag::list("resources", resources));
    let mut text = String::new();
    root.print(0, &mut text);
    super::parse(&text).map_err(|problem| Problem::new(0, problem.cause))?;
    Ok(text)
}

impl Writer<'_> {
    fn resources(&mut self) -> Vec<Tag> {
        let (mut tags, mut counts) = (Vec::new(), HashMap::new());
        for resource in &self.blueprint.resources {
            let count = counts.entry(resource.class.name).or_insert(0);
            *count += 1;
            let id = format!("{}{count}", resource.class.name);
            let mut tag = Tag::new(resource.class.name, vec![("id", id.clone())]);
            self.fill(&mut tag, resource.class, &resource.values, &id);
            self.catalogue.add(id, resource.class);
            tags.push(tag);
        }
        tags
    }

    fn tree(&mut self) -> Result<Tag, Problem> {
        let nodes = &self.blueprint.nodes;
        let depth =
            |index: usize| std::iter::successors(Some(index), |&it| nodes.get(it)?.parent).count();
        if (0..nodes.len()).any(|it| depth(it) > MAX_DEPTH + 1) {
            let cause = format!("its nodes are nested too deeply; the limit is {MAX_DEPTH}");
            return Err(Problem::new(0, cause));
        }
        let mut tags: Vec<_> = (0..nodes.len()).map(|it| self.node(it)).collect();
        for events in self.blueprint.events.chunk_by(|a, b| a.part == b.part) {
            let effects = events.iter().filter_map(|it| self.effect(it)).collect();
            if let Some(part) = events.first().and_then(|it| tags.get_mut(it.part)) {
                part.children.extend(Tag::list("effects", effects));
            }
        }
        // From the last node back, so that each is whole before it joins its parent.
        let mut held: Vec<Vec<Tag>> = nodes.iter().map(|_| Vec::new()).collect();
        for (node, mut tag) in nodes.iter().zip(tags).rev() {
            tag.children.extend(held.pop().into_iter().flatten().rev());
            match node.parent.and_then(|it| held.get_mut(it)) {
                Some(siblings) => siblings.push(tag),
                None => return Ok(tag),
            }
        }
        Err(Problem::new(0, "it has no body"))
    }

    fn path(&self, index: usize) -> String {
        names::path(&self.blueprint.nodes, &self.steps, index)
    }

    #[track_caller]
    fn warn(&mut self, place: &str, cause: impl Display) {
        self.warnings
            .add(0, format_args!("{}: {cause}", Excerpt(place)));
    }

    fn node(&mut self, index: usize) -> Tag {
        let (node, place) = (&self.blueprint.nodes[index], self.path(index));
        let mut tag = Tag::new(node.kind.class(), Vec::new());
        if !node.name.is_empty() {
            tag.attributes
                .push(("name", self.shortened(&node.name, &place)));
        }
        let Some(class) = Class::named(tag.name) else {
            return tag;
        };
        if class.role == Role::Placed {
            let tolerance = if class.name == "ShipTurret" {
                AIMED
            } else {
                EXACT
            };
            match pose::spell(&node.transform, tolerance) {
                Some(pose) => tag.attributes.extend(pose),
                None => self.warn(
                    &place,
                    "its transform is left out: it is flat, or past the limits",
                ),
            }
        }
        self.fill(&mut tag, class, &node.values, &place);
        tag
    }

    fn shortened(&mut self, text: &str, place: &str) -> String {
        let kept: String = text.chars().take(MAX_MESSAGE).collect();
        if kept.len() < text.len() {
            self.warn(
                place,
                format_args!("a text is cut to the limit of {MAX_MESSAGE} characters"),
            );
        }
        kept
    }

    fn fill(&mut self, tag: &mut Tag, class: &Class, values: &[(&str, Value)], place: &str) {
        for setting in &class.settings {
            match (&setting.form, lookup(values, setting.name)) {
                (Form::Table(is_key, form), Some(Value::Table(entries))) => {
                    let entry = |(key, value): &(String, Value)| {
                        if !is_key(key) || key.chars().count() > MAX_MESSAGE {
                            let (key, table) = (Excerpt(key), setting.name);
                            self.warn(place, format_args!("\"{key}\" is left out of its {table}"));
                            return None;
                        }
                        let value = self.spell(key, form, value, place)?;
                        Some(Tag::new(
                            "Entry",
                            vec![("key", key.clone()), ("value", value)],
                        ))
                    };
                    let entries = entries.iter().filter_map(entry).collect();
                    tag.children.extend(Tag::list(setting.name, entries));
                }
                (form, Some(value)) => {
                    let text = self.spell(setting.name, form, value, place);
                    tag.attributes.extend(text.map(|it| (setting.name, it)));
                }
                (_, None) => {}
            }
        }
    }

    fn spell(&mut self, name: &str, form: &Form, value: &Value, place: &str) -> Option<String> {
        let text = form.spell(value, &self.catalogue).unwrap_or_default();
        let check = form.read(&Attribute::new(name, &text, 0), &self.catalogue);
        let warn = |problem| self.warn(place, format_args!("{problem}, so it is left out"));
        check.map_err(warn).ok().map(|_| text)
    }

    fn effect(&mut self, event: &Event) -> Option<Tag> {
        let (place, nodes) = (self.path(event.part), &self.blueprint.nodes);
        let warn = |cause| {
            self.warnings
                .add(0, format_args!("{}: {cause}", Excerpt(&place)))
        };
        let event = self.reach.admit(event.clone(), nodes, warn)?;
        let operand = Form::Number {
            range: ANY,
            unit: 1.0,
            single: false,
        };
        let value = self.spell(
            "an effect's value",
            &operand,
            &Value::Number(event.value),
            &place,
        )?;
        let word = OPERATIONS.iter().rfind(|it| it.1 == event.operation)?.0;
        let mut attributes = vec![
            (
                "target",
                event.target.map(|it| self.path(it)).unwrap_or_default(),
            ),
            ("property", event.property),
            ("operation", word.to_owned()),
            (
                "value",
                if event.value == 0.0 {
                    String::new()
                } else {
                    value
                },
            ),
            (
                "gradual",
                if event.gradual { "true" } else { "" }.to_owned(),
            ),
            ("message", self.shortened(&event.message, &place)),
        ];
        attributes.retain(|it| !it.1.is_empty());
        Some(Tag::new("PartEffect", attributes))
    }
}

impl Tag {
    fn new(name: &'static str, attributes: Vec<(&'static str, String)>) -> Self {
        Self {
            name,
            attributes,
            children: Vec::new(),
        }
    }

    /// One that holds `children`, unless there are none.
    fn list(name: &'static str, children: Vec<Self>) -> Option<Self> {
        (!children.is_empty()).then(|| Self {
            children,
            ..Self::new(name, Vec::new())
        })
    }

    fn print(&self, depth: usize, text: &mut String) {
        let indent = "  ".repeat(depth);
        text.extend([&indent, "<", self.name]);
        for (name, value) in &self.attributes {
            text.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        if self.children.is_empty() {
            return text.push_str(" />\n");
        }
        text.push_str(">\n");
        self.children
            .iter()
            .for_each(|it| it.print(depth + 1, text));
        text.extend([&indent, "</", self.name, ">\n"]);
    }
}

/// A reader turns line ends and tabs into spaces, unless they are given by number.
fn escape(value: &str) -> String {
    let mut text = String::new();
    for letter in quick_xml::escape::escape(value).chars() {
        match letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}') {
            true => text.push_str(&format!("&#{};", u32::from(letter))),
            false => text.push(letter),
        }
    }
    text
}
