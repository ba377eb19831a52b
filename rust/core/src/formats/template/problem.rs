//! What is wrong with a template, and where.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::Location;

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Counted from 1. It is 0 when the file as a whole is at fault.
    pub line: usize,
    /// What is wrong, as plain text on one line.
    pub cause: String,
}

impl Problem {
    /// A problem on `line`.
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line,
            cause: cause.into().replace(char::is_control, " "),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(formatter, "{}", self.cause),
            line => write!(formatter, "line {line}: {}", self.cause),
        }
    }
}

impl std::error::Error for Problem {}

/// The warnings about one template, folded so that no flood of them hides another.
///
/// Each place in the code that warns is a kind of warning, with room of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings(BTreeMap<&'static Location<'static>, WarningKind>);

#[derive(Clone, Debug, Default, PartialEq)]
struct WarningKind {
    /// The first line of each cause, and how often it has come again.
    causes: BTreeMap<String, (usize, usize)>,
    /// The first warning for which there was no room, and how many have followed it.
    overflow: Option<(Problem, usize)>,
}

impl Warnings {
    const MAX_CAUSES_OF_A_KIND: usize = 100;

    /// Adds a warning about `line`.
    #[track_caller]
    pub fn add(&mut self, line: usize, cause: impl fmt::Display) {
        let kind = self.0.entry(Location::caller()).or_default();
        let cause = cause.to_string();
        if let Some((first, repeats)) = kind.causes.get_mut(&cause) {
            *first = line.min(*first);
            *repeats += 1;
        } else if kind.causes.len() < Self::MAX_CAUSES_OF_A_KIND {
            kind.causes.insert(cause, (line, 0));
        } else if let Some((_, others)) = &mut kind.overflow {
            *others += 1;
        } else {
            kind.overflow = Some((Problem::new(line, cause), 0));
        }
    }

    /// The warnings as text, in the order of their lines.
    pub fn messages(&self) -> Vec<String> {
        let folded = |line, cause: &str, others| match others {
            0 => Problem::new(line, cause),
            _ => Problem::new(line, format!("{cause} (and {others} more like it)")),
        };
        let mut problems = Vec::new();
        for kind in self.0.values() {
            for (cause, &(line, repeats)) in &kind.causes {
                problems.push(folded(line, cause, repeats));
            }
            if let Some((first, others)) = &kind.overflow {
                problems.push(folded(first.line, &first.cause, *others));
            }
        }
        problems.sort();
        problems.iter().map(ToString::to_string).collect()
    }
}

/// A template's own text, cut to a length that suits a message.
pub struct Excerpt<'a>(pub &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const LENGTH: usize = 100;
        let cut = self.0.chars().nth(LENGTH).map_or("", |_| "…");
        write!(formatter, "{:.LENGTH$}{cut}", self.0)
    }
}
