//! Why a save cannot be used, in words that name the cause.

use std::fmt;

use serde::Deserialize;
use serde_json::error::Category;
use serde_path_to_error::Segment;

/// The most characters in a message, which can quote the save.
const LONGEST: usize = 500;

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Cut short, damaged or past a limit.
    Malformed,
    /// Of another format, or a newer version.
    Unrecognised,
    /// Sound, but of a ship with other nodes.
    OtherShip,
}

/// Why a save cannot be read, written or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Refusal {
    /// Its kind.
    pub fault: Fault,
    /// Plain text on one line.
    pub cause: String,
}

impl Refusal {
    pub(super) fn new(fault: Fault, cause: impl fmt::Display) -> Self {
        let cause = format!("{:.LONGEST$}", cause.to_string()).replace(char::is_control, " ");
        Self { fault, cause }
    }
}

/// Reads JSON. A refusal gives the line, and the keys that lead to the fault.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Refusal> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let known = |segment: &Segment| !matches!(segment, Segment::Unknown);
        let keys = (error.path().iter().any(known)).then(|| error.path().to_string());
        explain(text, error.inner(), keys)
    })?;
    reader.end().map_err(|error| explain(text, &error, None))?;
    Ok(value)
}

fn explain(text: &str, error: &serde_json::Error, keys: Option<String>) -> Refusal {
    let line = error.line();
    let place = keys.map_or_else(String::new, |keys| format!("{keys}: "));
    let cause = match error.classify() {
        Category::Eof if text.trim().is_empty() => "the state is empty".into(),
        Category::Eof => format!("the state is truncated: it ends early, on line {line}"),
        Category::Syntax if is_at_non_finite(text, error) => {
            format!("{place}expected a finite number at line {line}")
        }
        Category::Syntax => format!("the state is not valid JSON: {place}{error}"),
        _ => format!("{place}{error}"),
    };
    Refusal::new(Fault::Malformed, cause)
}

/// JSON has no NaN or infinity, so to the parser the usual spellings are just bad syntax.
fn is_at_non_finite(text: &str, error: &serde_json::Error) -> bool {
    let line = text.lines().nth(error.line().saturating_sub(1));
    let line = line.unwrap_or_default();
    let (before, after) = line.split_at(line.floor_char_boundary(error.column()));
    let in_word = |letter: char| letter.is_ascii_alphanumeric() || ".+-".contains(letter);
    let start = before.trim_end_matches(in_word).len();
    let end = line.len() - after.trim_start_matches(in_word).len();
    line[start..end]
        .parse()
        .is_ok_and(|it: f64| !it.is_finite())
}
