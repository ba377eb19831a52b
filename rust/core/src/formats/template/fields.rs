//! Attributes as numbers, vectors, colours and choices.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::problem::{Excerpt, Problem};
use super::xml::{Attribute, Element, fold};
use super::{MAX_MESSAGE, MAX_NAME};

/// The numbers that an attribute may have.
pub type Range = RangeInclusive<f64>;

/// Large enough for any ship, and small enough that sums and products stay finite.
const HUGE: f64 = 1e12;
pub const ANY: Range = -HUGE..=HUGE;
pub const AMOUNT: Range = 0.0..=HUGE;
pub const POSITIVE: Range = 0.001..=HUGE;
pub const SHARE: Range = 0.0..=1.0;
/// A shape's size in m, or a model's scale.
pub const SIZE: Range = 0.001..=1e5;
/// A coordinate in m.
pub const PLACE: Range = -1e5..=1e5;

impl Attribute {
    /// An error that quotes this attribute, followed by `complaint`.
    pub fn refuse(&self, complaint: impl Display) -> Problem {
        let (name, value) = (Excerpt(&self.name), Excerpt(&self.value));
        Problem::new(self.line, format!("{name}=\"{value}\" {complaint}"))
    }

    pub fn number(&self, range: &Range) -> Result<f64, Problem> {
        self.component(&self.value, range, "is not a number, such as 2.5")
    }

    /// Numbers with commas between them, or else spaces.
    pub fn numbers(&self, range: &Range, complaint: &str) -> Result<Vec<f32>, Problem> {
        let read = |text: &str| Ok(self.component(text.trim(), range, complaint)? as f32);
        match self.value.contains(',') {
            true => self.value.split(',').map(read).collect(),
            false => self.value.split_whitespace().map(read).collect(),
        }
    }

    /// Exactly `N` of those.
    pub fn array<const N: usize>(
        &self,
        range: &Range,
        complaint: &str,
    ) -> Result<[f32; N], Problem> {
        let numbers = self.numbers(range, complaint)?;
        numbers.try_into().map_err(|_| self.refuse(complaint))
    }

    pub fn vector(&self, range: &Range) -> Result<Vec3, Problem> {
        self.array(range, "is not three numbers, such as \"1, 0, -2.5\"")
            .map(Vec3::from_array)
    }

    /// A vector, or one number that stands for all three.
    pub fn scale(&self) -> Result<Vec3, Problem> {
        if self.value.parse::<f64>().is_ok() {
            return Ok(Vec3::splat(self.number(&SIZE)? as f32));
        }
        self.vector(&SIZE)
    }

    /// `#rrggbb`, or red, green and blue from 0 to 1.
    pub fn color(&self) -> Result<Vec3, Problem> {
        let Some(digits) = self.value.strip_prefix('#') else {
            return self.vector(&SHARE);
        };
        let packed = u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 6);
        let packed = packed.ok_or_else(|| self.refuse("is not a colour, such as #ff8800"))?;
        let [_, channels @ ..] = packed.to_be_bytes();
        Ok(Vec3::from_array(channels.map(f32::from)) / 255.0)
    }

    /// The same with each channel in `range`, and with an alpha or without.
    pub fn translucent_color(&self, range: &Range) -> Result<[f32; 4], Problem> {
        const COMPLAINT: &str = "is not a colour, such as #ff8800 or \"1, 0.5, 0\"";
        if self.value.starts_with('#') {
            return Ok(self.color()?.extend(1.0).to_array());
        }
        match self.numbers(range, COMPLAINT)?[..] {
            [red, green, blue] => Ok([red, green, blue, 1.0]),
            [red, green, blue, alpha] => Ok([red, green, blue, alpha]),
            _ => Err(self.refuse(COMPLAINT)),
        }
    }

    /// As it stands, with any space around it.
    pub fn text(&self) -> Result<String, Problem> {
        if self.untrimmed.chars().count() > MAX_MESSAGE {
            let complaint = format_args!("is longer than the limit of {MAX_MESSAGE} characters");
            return Err(self.refuse(complaint));
        }
        Ok(self.untrimmed.clone())
    }

    /// The meaning of whichever of `choices` the value spells.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Problem> {
        let found = choices
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&self.value));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            self.refuse(format_args!("must be one of: {}", words.join(", ")))
        })
    }

    pub fn switch(&self) -> Result<bool, Problem> {
        self.choice(&[("true", true), ("false", false), ("1", true), ("0", false)])
    }

    /// Whether the value is `name` of the format, in any spelling.
    pub fn spells(&self, name: &str) -> bool {
        fold(&self.value) == fold(name)
    }

    fn component(&self, text: &str, range: &Range, complaint: &str) -> Result<f64, Problem> {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.ok_or_else(|| self.refuse(complaint))?;
        if number < *range.start() {
            return Err(self.refuse(format_args!("must be at least {}", range.start())));
        }
        if number > *range.end() {
            return Err(self.refuse(format_args!("must be at most {}", range.end())));
        }
        Ok(number)
    }
}

impl Element {
    /// An error that names this element, followed by `complaint`.
    pub fn refuse(&self, complaint: impl Display) -> Problem {
        Problem::new(self.line, format!("<{}> {complaint}", Excerpt(&self.name)))
    }

    pub fn required(&self, name: &str) -> Result<&Attribute, Problem> {
        let missing = || self.refuse(format_args!("needs the attribute \"{name}\""));
        self.attribute(name).ok_or_else(missing)
    }

    /// The attribute called `name` as `read` understands it, if it is there.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Attribute) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.attribute(name).map(read).transpose()
    }

    pub fn number(&self, name: &str, range: &Range) -> Result<Option<f64>, Problem> {
        self.optional(name, |attribute| attribute.number(range))
    }

    /// The `name` attribute, unless it is missing or blank.
    pub fn given_name(&self) -> Result<Option<&str>, Problem> {
        match self.attribute("name") {
            Some(name) if name.value.chars().count() > MAX_NAME => Err(name.refuse(format_args!(
                "is longer than the limit of {MAX_NAME} characters"
            ))),
            name => Ok(name
                .map(|name| name.value.as_str())
                .filter(|name| !name.is_empty())),
        }
    }
}
