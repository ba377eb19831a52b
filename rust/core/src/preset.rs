//! Settings as a list of named values, which may be partial.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

/// A flat group of numbers and switches that tunes one law.
pub trait Settings: Serialize + DeserializeOwned {
    /// Brings every field into its meaningful range.
    fn clamp(&mut self);
}

/// The value of one setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// A quantity.
    Number(f64),
    /// On or off.
    Switch(bool),
}

/// Why a preset was refused.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PresetError {
    /// A name that the settings lack.
    #[error("there is no setting \"{name}\"; the settings are {known}")]
    Unknown {
        /// As it was given.
        name: String,
        /// The valid names, separated by commas.
        known: String,
    },
    /// A quantity given as anything but a finite number.
    #[error("{0} must be a finite number")]
    NotANumber(String),
    /// A switch given as anything but a boolean, 1 or 0.
    #[error("{0} must be true, false, 1 or 0")]
    NotASwitch(String),
    /// The settings' own type refused the result.
    #[error("{0}")]
    Invalid(String),
}

fn fields(settings: &impl Settings) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

/// Every setting by name.
pub fn entries(settings: &impl Settings) -> impl Iterator<Item = (String, Setting)> {
    fields(settings).into_iter().filter_map(|(name, value)| {
        let setting = value
            .as_bool()
            .map(Setting::Switch)
            .or(value.as_f64().map(Setting::Number))?;
        Some((name, setting))
    })
}

/// `settings` with `changes` made. `None` stands for a value of any other type.
pub fn merged<S: Settings>(
    settings: &S,
    changes: impl IntoIterator<Item = (String, Option<Setting>)>,
) -> Result<S, PresetError> {
    let mut fields = fields(settings);
    for (name, change) in changes {
        let Some(field) = fields.get_mut(&name) else {
            let known = fields
                .keys()
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(", ");
            return Err(PresetError::Unknown { name, known });
        };
        *field = match (field.is_boolean(), change) {
            (true, Some(Setting::Switch(on))) => on.into(),
            (true, Some(Setting::Number(number @ (0.0 | 1.0)))) => (number == 1.0).into(),
            (true, _) => return Err(PresetError::NotASwitch(name)),
            (false, Some(Setting::Number(number))) if number.is_finite() => number.into(),
            (false, _) => return Err(PresetError::NotANumber(name)),
        };
    }
    let mut merged: S = serde_json::from_value(fields.into())
        .map_err(|error| PresetError::Invalid(error.to_string()))?;
    merged.clamp();
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use super::{Setting::*, *};
    use crate::hover::HoverSettings;

    fn change(name: &str, value: Option<Setting>) -> Result<HoverSettings, PresetError> {
        merged(&HoverSettings::default(), [(name.to_owned(), value)])
    }

    #[test]
    fn a_partial_preset_changes_only_what_it_names() {
        let rest = HoverSettings::default();
        assert_eq!(
            change("grip", Some(Number(7.0))),
            Ok(HoverSettings { grip: 7.0, ..rest })
        );
        assert_eq!(
            change("grip", Some(Number(-1e300))),
            Ok(HoverSettings { grip: 0.0, ..rest })
        );
        let unparked = Ok(HoverSettings {
            park_when_empty: false,
            ..rest
        });
        assert_eq!(change("park_when_empty", Some(Number(0.0))), unparked);
        assert_eq!(change("park_when_empty", Some(Switch(false))), unparked);
    }

    #[test]
    fn bad_entries_are_refused_by_name() {
        assert!(
            matches!(change("grp", None), Err(PresetError::Unknown { name, .. }) if name == "grp")
        );
        for value in [None, Some(Switch(true)), Some(Number(f64::NAN))] {
            assert_eq!(
                change("grip", value),
                Err(PresetError::NotANumber("grip".into()))
            );
        }
        let half = change("park_when_empty", Some(Number(0.5)));
        assert_eq!(half, Err(PresetError::NotASwitch("park_when_empty".into())));
    }

    #[test]
    fn entries_make_a_preset_that_gives_the_same_settings() {
        let tuned = HoverSettings {
            bank_angle: 0.7,
            park_when_empty: false,
            ..Default::default()
        };
        let preset = entries(&tuned).map(|(name, value)| (name, Some(value)));
        assert_eq!(merged(&HoverSettings::default(), preset), Ok(tuned));
    }
}
