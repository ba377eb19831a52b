//! What is wrong with a template, and where.

use std::fmt;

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

/// The warnings about one template. Past the first hundred they are only counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings {
    kept: Vec<Problem>,
    dropped: usize,
}

impl Warnings {
    const MAX_KEPT: usize = 100;

    /// Adds a warning about `line`.
    pub fn add(&mut self, line: usize, cause: impl fmt::Display) {
        if self.kept.len() < Self::MAX_KEPT {
            self.kept.push(Problem::new(line, cause.to_string()));
        } else {
            self.dropped += 1;
        }
    }

    /// The warnings as text, in the order of their lines.
    pub fn messages(&self) -> Vec<String> {
        let mut kept: Vec<_> = self.kept.iter().collect();
        kept.sort();
        let rest = (self.dropped > 0).then(|| format!("and {} more", self.dropped));
        kept.iter().map(ToString::to_string).chain(rest).collect()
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
