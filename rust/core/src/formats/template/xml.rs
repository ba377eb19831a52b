//! XML as a tree of elements that remember their lines, and whether anything has read them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::error::Error;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::problem::{Excerpt, Problem, Warnings};
use super::{MAX_DEPTH, MAX_ELEMENTS};

/// Each attachment takes two levels, such as `<attached><ShipPart>`, and has lists of its own.
pub const MAX_LEVELS: usize = 2 * MAX_DEPTH + 8;

/// A name of the format with its spelling taken out: `maxHealth` and `max_health` are the same.
pub fn fold(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}

#[derive(Clone)]
pub struct Attribute {
    /// As it was typed.
    pub name: String,
    /// Without the space around it.
    pub value: String,
    pub untrimmed: String,
    pub line: usize,
    read: Cell<bool>,
}

impl Attribute {
    pub fn new(name: &str, value: &str, line: usize) -> Self {
        Self {
            name: name.to_owned(),
            value: value.trim().to_owned(),
            untrimmed: value.to_owned(),
            line,
            read: Cell::new(false),
        }
    }
}

#[derive(Clone)]
pub struct Element {
    /// As it was typed.
    pub name: String,
    /// The name, folded.
    pub tag: String,
    pub line: usize,
    pub children: Vec<Element>,
    /// By their folded names.
    pub attributes: BTreeMap<String, Attribute>,
    /// The line of the first text between the children, which the format never uses.
    text_line: Option<usize>,
    read: Cell<bool>,
}

impl Element {
    /// The attribute that is called `name` in any spelling, which then counts as read.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        let attribute = self.attributes.get(&fold(name))?;
        attribute.read.set(true);
        Some(attribute)
    }

    pub fn mark_read(&self) {
        self.read.set(true);
    }

    /// The `item`s in each `list` directly inside this element. Both names are folded.
    pub fn items(&self, list: &str, item: &str) -> impl Iterator<Item = &Self> {
        self.all(list).flat_map(move |list| list.all(item))
    }

    /// The elements directly inside this one that have this folded name.
    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        let found = self.children.iter().filter(move |child| child.tag == tag);
        found.inspect(|child| child.mark_read())
    }

    /// Warns of everything in this element that nothing has read.
    pub fn report_unread(&self, warnings: &mut Warnings) {
        let name = Excerpt(&self.name);
        for attribute in self.attributes.values().filter(|it| !it.read.get()) {
            let unknown = Excerpt(&attribute.name);
            let cause = format_args!("unknown attribute \"{unknown}\" of <{name}> is ignored");
            warnings.add(attribute.line, cause);
        }
        if let Some(line) = self.text_line {
            warnings.add(line, format_args!("text inside <{name}> is ignored"));
        }
        for child in &self.children {
            if child.read.get() {
                child.report_unread(warnings);
            } else {
                let unknown = Excerpt(&child.name);
                let cause = format_args!("unknown element <{unknown}> in <{name}> is ignored");
                warnings.add(child.line, cause);
            }
        }
    }
}

/// Where each line of a text ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }
}

fn malformed(line: usize, cause: impl std::fmt::Display) -> Problem {
    Problem::new(line, format!("malformed XML: {cause}"))
}

/// The outermost elements of `text`.
pub fn read(text: &str, warnings: &mut Warnings) -> Result<Vec<Element>, Problem> {
    // The reader would skip the mark too, but leave it out of the positions that it reports.
    let text = text.trim_start_matches('\u{feff}');
    let lines = Lines::of(text);
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    // End tags are matched here, in any letter case.
    config.check_end_names = false;
    config.allow_unmatched_ends = true;

    let mut tree = Tree::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let line = lines.at(offset);
        let event = reader.read_event().map_err(|error| {
            let line = lines.at(reader.error_position() as usize);
            malformed(line, Excerpt(&error.source().unwrap_or(&error).to_string()))
        })?;
        match event {
            Event::Start(tag) => tree.open(element(&tag, offset + 1, &lines)?)?,
            Event::End(tag) => tree.close(tag.name().0, line)?,
            Event::Text(content) => {
                if let Some(start) = content.find(|letter: char| !letter.is_whitespace()) {
                    tree.text(lines.at(offset + start))?;
                }
            }
            Event::GeneralRef(name)
                if !name.is_char_ref() && resolve_xml_entity(&name).is_none() =>
            {
                return Err(malformed(
                    line,
                    format_args!("unknown entity &{};", Excerpt(&name)),
                ));
            }
            Event::CData(_) | Event::GeneralRef(_) => tree.text(line)?,
            Event::DocType(_) => {
                let cause = "a template cannot have a DOCTYPE or define entities";
                return Err(Problem::new(line, cause));
            }
            Event::Eof => return tree.finish(line),
            Event::Decl(_) | Event::PI(_) => {
                let instruction = text.get(offset..reader.buffer_position() as usize);
                let instruction = instruction.unwrap_or_default();
                if tree.count > 0 || !is_declaration(instruction) {
                    let skipped = Excerpt(instruction);
                    warnings.add(line, format_args!("the instruction {skipped} is ignored"));
                }
            }
            Event::Empty(_) | Event::Comment(_) => {}
        }
    }
}

/// Whether `instruction` is `<?xml …?>` in any letter case, and has swallowed no tag.
fn is_declaration(instruction: &str) -> bool {
    let name = instruction.split_whitespace().next().unwrap_or_default();
    name.eq_ignore_ascii_case("<?xml") && instruction.rfind('<') == Some(0)
}

/// The element of a start tag whose name begins at `offset`.
fn element(tag: &BytesStart, offset: usize, lines: &Lines) -> Result<Element, Problem> {
    let name = tag.name().0;
    if !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
        return Err(malformed(lines.at(offset), "a name must follow \"<\""));
    }
    let mut attributes = BTreeMap::new();
    for attribute in tag.html_attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| {
            let (at, cause) = explain(&error);
            malformed(
                lines.at(offset + at),
                format_args!("in <{}>, {cause}", Excerpt(name)),
            )
        })?;
        let key = attribute.key.0;
        // The key is a slice of the tag, and the reader tells its place in no other way.
        let line = lines.at(offset + key.as_ptr().addr().saturating_sub(tag.as_ptr().addr()));
        let refuse = |cause| malformed(line, format_args!("\"{}\" {cause}", Excerpt(key)));
        if attribute.value.contains('<') {
            return Err(refuse(
                "lacks its closing quote, or has a \"<\" that should be &lt;",
            ));
        }
        if (attribute.value).contains(|it: char| it.is_control() && !it.is_ascii_whitespace()) {
            return Err(refuse("has a control character"));
        }
        let start = attribute
            .value
            .as_ptr()
            .addr()
            .wrapping_sub(tag.as_ptr().addr());
        let is_quoted = tag.get(..start).is_some_and(|it| it.ends_with(['"', '\'']));
        let value = attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(|_| refuse("has an unknown entity, or an \"&\" that should be &amp;"))?;
        let value = match is_quoted {
            true => &value,
            false => bare(&value).map_err(refuse)?,
        };
        let attribute = Attribute::new(key, value, line);
        if attributes.insert(fold(key), attribute).is_some() {
            return Err(refuse("is given twice"));
        }
    }
    Ok(Element {
        name: name.to_owned(),
        tag: fold(name),
        line: lines.at(offset),
        children: Vec::new(),
        attributes,
        text_line: None,
        read: Cell::new(false),
    })
}

/// A value without quotes, unless it looks like a slip that would swallow or split another.
fn bare(value: &str) -> Result<&str, &'static str> {
    if value.is_empty() {
        return Err("has no value: expected name=\"value\", with quotes if the value has spaces");
    }
    if value.contains(['"', '\'', '=', '“', '”', '„', '‘', '’']) {
        return Err("needs a value with straight quotes around it");
    }
    Ok(value.trim_end_matches(';'))
}

/// The offset in its tag and the cause. The reader's own message counts bytes, which helps no one.
fn explain(error: &AttrError) -> (usize, &'static str) {
    match *error {
        AttrError::UnquotedValue(at) => (at, "a value needs straight quotes around it"),
        AttrError::ExpectedQuote(at, _) => (at, "a value lacks its closing quote"),
        AttrError::Duplicated(at, _) => (at, "an attribute is given twice"),
        AttrError::ExpectedName(at) | AttrError::ExpectedEq(at) | AttrError::ExpectedValue(at) => {
            (at, "expected name=\"value\" or the end of the tag")
        }
    }
}

/// The tree so far.
#[derive(Default)]
struct Tree {
    open: Vec<Element>,
    roots: Vec<Element>,
    count: usize,
}

impl Tree {
    fn open(&mut self, element: Element) -> Result<(), Problem> {
        self.count += 1;
        let cause = if self.open.len() == MAX_LEVELS {
            format!("elements are nested too deeply; the limit is {MAX_DEPTH} attachments")
        } else if self.count > MAX_ELEMENTS {
            format!("there are more than the limit of {MAX_ELEMENTS} elements")
        } else {
            self.open.push(element);
            return Ok(());
        };
        Err(Problem::new(element.line, cause))
    }

    fn close(&mut self, name: &str, line: usize) -> Result<(), Problem> {
        let end = Excerpt(name);
        let Some(element) = self.open.pop() else {
            return Err(malformed(line, format_args!("</{end}> closes nothing")));
        };
        if element.tag != fold(name) {
            let (start, opened) = (Excerpt(&element.name), element.line);
            let cause =
                format_args!("found </{end}>, but <{start}> of line {opened} is still open");
            return Err(malformed(line, cause));
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.roots.push(element),
        }
        Ok(())
    }

    fn text(&mut self, line: usize) -> Result<(), Problem> {
        let outside = || malformed(line, "there is text outside the ship's element");
        let element = self.open.last_mut().ok_or_else(outside)?;
        element.text_line.get_or_insert(line);
        Ok(())
    }

    fn finish(self, line: usize) -> Result<Vec<Element>, Problem> {
        if let Some(element) = self.open.last() {
            let name = Excerpt(&element.name);
            return Err(malformed(
                element.line,
                format_args!("<{name}> is never closed"),
            ));
        }
        match self.roots.is_empty() {
            true => Err(Problem::new(line, "the template is empty")),
            false => Ok(self.roots),
        }
    }
}
