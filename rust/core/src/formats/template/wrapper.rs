//! Files of `<Template>`s, of which one is the ship and the others are for `template=` to refer to.

use std::collections::{HashMap, HashSet};

use super::layout::is_ship;
use super::problem::{Excerpt, Problem, Warnings};
use super::xml::{Element, MAX_LEVELS};
use super::{MAX_BYTES, MAX_ELEMENTS};

/// The ship among the outermost elements of a file, with each `template=` filled in.
pub fn ship(mut roots: Vec<Element>, warnings: &mut Warnings) -> Result<Element, Problem> {
    let mut bare = roots.iter().enumerate().filter(|it| it.1.tag != "template");
    let (first, second) = (bare.next(), bare.next());
    if let Some((_, second)) = second {
        let cause = "a template holds one ship, and this comes after its end";
        return Err(Problem::new(second.line, cause));
    }
    let mut ship = match first.map(|it| it.0) {
        Some(index) => roots.remove(index),
        None => unwrap(&mut roots, warnings)?,
    };
    let mut library = Library::of(&roots, warnings)?;
    library.fill(&mut ship, 0)?;
    for template in roots.iter().filter(|it| !library.used.contains(name(it))) {
        let name = Excerpt(name(template));
        let cause = format_args!("the template \"{name}\" is not used");
        library.warnings.add(template.line, cause);
    }
    Ok(ship)
}

fn name(template: &Element) -> &str {
    template.attribute("name").map_or("", |it| &it.value)
}

/// Takes out the first ship that no other builds on. One with `defaults=0` is only an addition to
/// a ship, such as its cameras.
fn unwrap(templates: &mut Vec<Element>, warnings: &mut Warnings) -> Result<Element, Problem> {
    let contents = templates.iter().flat_map(|it| &it.children);
    let bases = contents.filter_map(|it| Some(it.attributes.get("template")?.value.as_str()));
    let bases: HashSet<_> = bases.collect();
    let found = templates.iter().position(|it| {
        let is_whole = it
            .attribute("defaults")
            .is_none_or(|it| it.switch() != Ok(false));
        is_whole && it.children.first().is_some_and(is_ship) && !bases.contains(name(it))
    });
    let line = templates.first().map_or(0, |it| it.line);
    let none = || {
        Problem::new(
            line,
            "no <Template> holds a <ModularSpaceShip> or a <BigShip>",
        )
    };
    let mut wrapper = templates.remove(found.ok_or_else(none)?);
    let mut ship = wrapper.children.remove(0);
    if let Some(name) = wrapper.attributes.remove("name") {
        ship.attributes.entry("name".into()).or_insert(name);
    }
    wrapper.attribute("baseclass");
    wrapper.report_unread(warnings);
    Ok(ship)
}

/// The templates that can be referred to.
struct Library<'a> {
    contents: HashMap<&'a str, &'a Element>,
    used: HashSet<&'a str>,
    /// How many elements the ship has so far, and how many bytes have been copied into it.
    size: (usize, usize),
    warnings: &'a mut Warnings,
}

impl<'a> Library<'a> {
    fn of(templates: &'a [Element], warnings: &'a mut Warnings) -> Result<Self, Problem> {
        let mut contents = HashMap::new();
        for template in templates {
            let content = template.children.first();
            if content.is_some_and(|it| contents.insert(name(template), it).is_some()) {
                return Err(template
                    .required("name")?
                    .refuse("is taken by an earlier template"));
            }
            for extra in template.children.iter().skip(1) {
                let cause = "a <Template> holds one element, so this one is ignored";
                warnings.add(extra.line, cause);
            }
        }
        Ok(Self {
            contents,
            used: HashSet::new(),
            size: (0, 0),
            warnings,
        })
    }

    /// Gives `element` and all inside it the contents of their templates, and the attributes that
    /// they lack.
    fn fill(&mut self, element: &mut Element, depth: usize) -> Result<(), Problem> {
        self.size.0 += 1;
        while let Some(reference) = element.attributes.remove("template") {
            let Some((&name, &content)) = self.contents.get_key_value(reference.value.as_str())
            else {
                let cause = reference
                    .refuse("is not in this file, and is ignored")
                    .cause;
                self.warnings.add(reference.line, cause);
                break;
            };
            self.used.insert(name);
            self.size.1 += weight(content);
            if self.size.1 > MAX_BYTES {
                let complaint =
                    "refers to itself, or is copied past the limit of a template's size";
                return Err(reference.refuse(complaint));
            }
            for (key, attribute) in &content.attributes {
                (element.attributes.entry(key.clone())).or_insert_with(|| attribute.clone());
            }
            element.children.extend(content.children.iter().cloned());
        }
        if depth > MAX_LEVELS || self.size.0 > MAX_ELEMENTS {
            let complaint =
                "is nested too deeply or copied too often; does a template hold itself?";
            return Err(element.refuse(complaint));
        }
        (element.children.iter_mut()).try_for_each(|it| self.fill(it, depth + 1))
    }
}

/// About as many bytes as it takes to type `element`.
fn weight(element: &Element) -> usize {
    let attributes = element.attributes.values();
    let own: usize = attributes
        .map(|it| it.name.len() + it.untrimmed.len() + 4)
        .sum();
    own + element.name.len() + 8 + element.children.iter().map(weight).sum::<usize>()
}
