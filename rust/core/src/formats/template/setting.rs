//! A property as the text of an attribute, and back.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::MAX_POINTS;
use super::blueprint::Value;
use super::fields::{ANY, PLACE, Range};
use super::problem::Problem;
use super::resources::Catalogue;
use super::xml::{Attribute, Element, fold};
use crate::property::Property;

/// A property that a template can set.
#[derive(Clone, Debug)]
pub struct Setting {
    /// In Godot and in templates.
    pub name: &'static str,
    /// What it holds.
    pub form: Form,
    /// Its declaration, if it is a field of a device.
    pub declared: Option<&'static Property>,
}

/// The type and the range of a [`Setting`].
#[derive(Clone, Debug)]
pub enum Form {
    /// On or off.
    Switch,
    /// A whole number.
    Whole(RangeInclusive<i64>),
    /// A quantity.
    Number {
        /// In the template's unit.
        range: Range,
        /// The factor from that to the node's unit.
        unit: f64,
        /// The node keeps it in 32 bits.
        single: bool,
    },
    /// A member of an enum, by these words.
    Choice(Vec<String>),
    /// Two quantities.
    Pair(Range),
    /// Three.
    Vector(Range),
    /// A colour, with each channel in this range.
    Color(Range),
    /// Plain text.
    Text,
    /// The corners of a shape.
    Points,
    /// A switch, a number, a vector or a colour, whichever it looks like.
    Plain,
    /// A list of `<Entry>`s, whose keys pass this test.
    Table(fn(&str) -> bool, Box<Form>),
    /// A resource of this class.
    Resource(&'static str),
}

impl Setting {
    pub(super) fn new(name: &'static str, form: Form) -> Self {
        Self {
            name,
            form,
            declared: None,
        }
    }

    /// The factor from a template's unit to the node's, if it is a quantity.
    pub(super) fn unit(&self) -> Option<f64> {
        match self.form {
            Form::Number { unit, .. } => Some(unit),
            _ => None,
        }
    }

    /// What `element` sets it to.
    pub(super) fn read(
        &self,
        element: &Element,
        catalogue: &Catalogue,
    ) -> Result<Option<Value>, Problem> {
        let Form::Table(is_key, form) = &self.form else {
            return element.optional(self.name, |it| self.form.read(it, catalogue));
        };
        let (mut entries, mut keys) = (Vec::new(), HashSet::new());
        for entry in element.items(&fold(self.name), "entry") {
            let key = entry.required("key")?;
            if !is_key(&key.untrimmed) {
                return Err(key.refuse(format_args!("cannot be one of the {}", self.name)));
            } else if !keys.insert(&key.untrimmed) {
                return Err(key.refuse("is given twice"));
            }
            entries.push((key.text()?, form.read(entry.required("value")?, catalogue)?));
        }
        Ok((!entries.is_empty()).then_some(Value::Table(entries)))
    }
}

impl Form {
    pub(super) fn read(&self, text: &Attribute, catalogue: &Catalogue) -> Result<Value, Problem> {
        Ok(match self {
            Self::Switch => Value::Switch(text.switch()?),
            Self::Whole(range) => Value::Integer(whole(text, range)?),
            Self::Number { range, unit, .. } => Value::Number(text.number(range)? * unit),
            Self::Choice(words) => {
                let choices: Vec<_> = words.iter().map(String::as_str).zip(0..).collect();
                Value::Integer(text.choice(&choices)?)
            }
            Self::Pair(range) => Value::Pair(Vec2::from(text.array(range, "is not two numbers")?)),
            Self::Vector(range) => Value::Vector(text.vector(range)?),
            Self::Color(range) => Value::Color(text.translucent_color(range)?),
            Self::Text => Value::Text(text.text()?),
            Self::Points => Value::Points(points(text)?),
            Self::Plain => Self::resembling(&text.value).read(text, catalogue)?,
            Self::Table(..) => return Err(text.refuse("must be a list of <Entry> elements")),
            Self::Resource(class) => Value::Resource(catalogue.source(text, class)?),
        })
    }

    fn resembling(text: &str) -> Self {
        match text.split(',').count() {
            3 => Self::Vector(ANY),
            1 if text.parse::<i64>().is_ok() => Self::Whole(i64::MIN..=i64::MAX),
            1 if text.parse::<f64>().is_ok() => Self::Number {
                range: ANY,
                unit: 1.0,
                single: false,
            },
            1 if !text.starts_with('#') => Self::Switch,
            _ => Self::Color(ANY),
        }
    }

    /// The shortest text that reads as `value`.
    pub(super) fn spell(&self, value: &Value, catalogue: &Catalogue) -> Option<String> {
        Some(match (self, value) {
            (Self::Choice(words), &Value::Integer(number)) => {
                words.get(usize::try_from(number).ok()?)?.clone()
            }
            (&Self::Number { unit, single, .. }, &Value::Number(number)) => {
                let restores = |shown: &f64| match single {
                    true => (shown * unit) as f32 == number as f32,
                    false => shown * unit == number,
                };
                let rounded = |digits| format!("{:.digits$e}", number / unit).parse().ok();
                let shortest = (0..17_usize).filter_map(rounded).find(restores);
                shortest.unwrap_or(number / unit).to_string()
            }
            (_, Value::Number(number)) => format!("{number:?}"),
            (_, Value::Integer(number)) => number.to_string(),
            (_, Value::Switch(on)) => on.to_string(),
            (_, Value::Pair(pair)) => list(&pair.to_array()),
            (_, Value::Vector(vector)) => list(&vector.to_array()),
            (_, Value::Color(channels)) => color(*channels),
            (_, Value::Text(text)) => text.clone(),
            (_, Value::Points(points)) => {
                let points: Vec<_> = points.iter().map(|it| list(&it.to_array())).collect();
                points.join(",  ")
            }
            (_, Value::Resource(source)) => catalogue.spell(source)?,
            (_, Value::Table(_)) => return None,
        })
    }
}

/// Numbers with commas between them. Adding 0 turns −0 into 0.
pub fn list(numbers: &[f32]) -> String {
    let short = |it: f32| match it != 0.0 && it.abs() < 1e-5 {
        true => format!("{it:e}"),
        false => it.to_string(),
    };
    let numbers: Vec<_> = numbers.iter().map(|it| short(it + 0.0)).collect();
    numbers.join(", ")
}

fn color(channels: [f32; 4]) -> String {
    let bytes = channels.map(|it| (it * 255.0).round() as u8);
    match bytes {
        [red, green, blue, 255] if bytes.map(|it| f32::from(it) / 255.0) == channels => {
            format!("#{red:02x}{green:02x}{blue:02x}")
        }
        _ => list(&channels),
    }
}

fn whole(text: &Attribute, range: &RangeInclusive<i64>) -> Result<i64, Problem> {
    let number = (text.value.parse()).map_err(|_| text.refuse("is not a whole number"))?;
    let (least, most) = (range.start(), range.end());
    let beyond = || text.refuse(format_args!("must be from {least} to {most}"));
    Some(number)
        .filter(|it| range.contains(it))
        .ok_or_else(beyond)
}

fn points(text: &Attribute) -> Result<Vec<Vec3>, Problem> {
    const COMPLAINT: &str = "is not a list of points, each of three numbers";
    let numbers = text.numbers(&PLACE, COMPLAINT)?;
    match numbers.as_chunks() {
        (points, []) if points.len() <= MAX_POINTS => {
            let points: Vec<_> = points.iter().copied().map(Vec3::from_array).collect();
            let thin = || text.refuse("must not all lie on one line");
            has_area(&points).then_some(points).ok_or_else(thin)
        }
        (_, []) => Err(text.refuse(format_args!("is past the limit of {MAX_POINTS} points"))),
        _ => Err(text.refuse(COMPLAINT)),
    }
}

/// The engines can make no shape of less.
fn has_area(points: &[Vec3]) -> bool {
    let spokes = || points.iter().filter_map(|&it| Some(it - *points.first()?));
    let longest = spokes().max_by(|a, b| a.length().total_cmp(&b.length()));
    longest.is_some_and(|axis| spokes().any(|it| it.cross(axis).length() > 1e-6))
}
