//! A device's tuning as a list of named values, which may be partial.

use super::Value;
use crate::ship::AnyDevice;

/// A ready-made way to fly: a label, and the values of the few properties that make it.
pub type Named = (&'static str, &'static [(&'static str, Value)]);

/// The place in `presets` of the one that `device` is set to.
pub fn matching(device: &dyn AnyDevice, presets: &[Named]) -> Option<usize> {
    let holds = |(name, value): &(&str, Value)| {
        (device.find(name)).is_some_and(|(index, _)| device.read(index) == *value)
    };
    presets.iter().position(|it| it.1.iter().all(holds))
}

/// Every setting of the preset by name, in alphabetical order.
pub fn entries(device: &dyn AnyDevice) -> Vec<(&'static str, Value)> {
    let tuning = device.properties().filter(|(_, it)| it.preset);
    let mut entries: Vec<_> = tuning
        .map(|(index, property)| (property.name, device.read(index)))
        .collect();
    entries.sort_by_key(|entry| entry.0);
    entries
}

/// The writes that make `changes`, each with its property's number, or why one is refused.
pub fn admit(
    device: &dyn AnyDevice,
    changes: impl IntoIterator<Item = (String, Value)>,
) -> Result<Vec<(usize, Value)>, String> {
    let admit = |(name, value): (String, Value)| {
        let Some((index, _)) = device.find(&name).filter(|(_, it)| it.preset) else {
            let known: Vec<_> = entries(device).iter().map(|entry| entry.0).collect();
            let known = known.join(", ");
            return Err(format!(
                "there is no setting \"{name}\"; the settings are {known}"
            ));
        };
        Ok((index, device.admit(index, value)?))
    };
    changes.into_iter().map(admit).collect()
}

#[cfg(test)]
mod tests {
    use super::{Value::*, *};
    use crate::devices::hover::Hover;
    use crate::ship::Fitted;

    fn change(name: &str, value: Value) -> Result<Value, String> {
        let mut writes = admit(&Fitted::<Hover>::default(), [(name.to_owned(), value)])?;
        assert_eq!(writes.len(), 1);
        Ok(writes.remove(0).1)
    }

    #[test]
    fn a_value_takes_its_setting_s_type_and_range() {
        assert_eq!(change("grip", Integer(7)), Ok(Float(7.0)));
        assert_eq!(change("grip", Double(-1e300)), Ok(Float(0.0)));
        assert_eq!(change("park_when_empty", Double(0.0)), Ok(Switch(false)));
    }

    #[test]
    fn bad_entries_are_refused_by_name() {
        for name in ["grp", "forward_input"] {
            let cause = change(name, Double(1.0)).unwrap_err();
            assert!(cause.contains(&format!("no setting \"{name}\"")), "{cause}");
        }
        for value in [Other, Switch(true), Double(f64::NAN)] {
            let cause = change("grip", value).unwrap_err();
            assert!(cause.starts_with("grip must be a finite number"), "{cause}");
        }
        let half = change("park_when_empty", Double(0.5)).unwrap_err();
        assert_eq!(half, "park_when_empty must be true, false, 1 or 0");
    }

    #[test]
    fn entries_make_a_preset_that_gives_the_same_settings() {
        let (mut tuned, mut plain) = (Fitted::<Hover>::default(), Fitted::<Hover>::default());
        (tuned.settings.bank_angle, tuned.settings.park_when_empty) = (0.7, false);
        let preset = entries(&tuned).into_iter();
        let preset = preset.map(|(name, value)| (name.to_owned(), value));
        for (index, value) in admit(&plain, preset).unwrap() {
            plain.store(index, value);
        }
        assert_eq!(plain.settings, tuned.settings);
    }
}
