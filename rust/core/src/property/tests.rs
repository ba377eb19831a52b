//! What has to hold for every property of every device.

use std::collections::BTreeSet;

use glam::Vec3;

use super::*;
use crate::devices;
use crate::ship::AnyDevice;

/// Fails with every property of a new device for which `holds` is false.
#[track_caller]
fn assert_of_each(mut holds: impl FnMut(&dyn AnyDevice, usize, &Property) -> bool) {
    let mut faulty = Vec::new();
    for device in devices::one_of_each() {
        let failing = device
            .properties()
            .filter(|&(index, it)| !holds(&*device, index, it));
        faulty.extend(failing.map(|(_, it)| format!("{}.{}", device.class(), it.name)));
    }
    assert!(faulty.is_empty(), "{faulty:?}");
}

/// A value of the same type as `like` that holds `number`, if that type holds quantities.
fn holding(like: Value, number: f64) -> Option<Value> {
    match like {
        Value::Integer(_) | Value::Float(_) | Value::Double(_) => Some(Value::Double(number)),
        Value::Vector(_) => Some(Value::Vector(Vec3::new(0.0, number as f32, 0.0))),
        _ => None,
    }
}

#[test]
fn a_default_lies_within_its_own_range() {
    assert_of_each(|device, index, _| match device.read(index) {
        Value::Other => true,
        value => device.admit(index, value.clone()) == Ok(value),
    });
}

#[test]
fn a_default_obeys_the_rules_between_fields() {
    assert_of_each(|device, index, property| {
        let mut changed = device.duplicate();
        changed.changed(property.name, &mut Vec::new());
        changed.read(index) == device.read(index)
    });
}

#[test]
fn a_slider_offers_only_what_the_range_takes() {
    assert_of_each(|_, _, property| match (property.editor, property.range) {
        (Editor::Slider(from, to, step), Some((least, most))) => {
            let (unit, slack) = (property.shown_unit(), step / 100.0);
            least * unit - slack <= from && from < to && to <= most * unit + slack
        }
        _ => true,
    });
}

#[test]
fn a_name_means_one_thing() {
    let mut names = BTreeSet::new();
    assert_of_each(|device, _, property| {
        let mut own = [property.name].into_iter().chain(property.alias);
        own.all(|name| !name.is_empty() && names.insert((device.class(), name.to_owned())))
    });
    let classes = devices::one_of_each().map(|it| it.class());
    assert_eq!(BTreeSet::from(classes).len(), classes.len());
}

#[test]
fn nan_and_infinity_are_refused_by_name_in_any_type() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let values = [
            Value::Float(bad),
            Value::Double(bad.into()),
            Value::Vector(Vec3::new(0.0, 0.0, bad)),
            Value::Color([0.0, 0.0, 0.0, bad]),
        ];
        assert_of_each(|device, index, property| {
            let admit = |value: &Value| device.admit(index, value.clone());
            (values.iter().map(admit)).all(|it| it.is_err_and(|it| it.starts_with(property.name)))
        });
    }
}

#[test]
fn a_number_beyond_the_range_comes_to_its_end() {
    assert_of_each(|device, index, property| {
        let Some((least, most)) = property.range else {
            return true;
        };
        [(-1e30, least), (1e30, most)]
            .into_iter()
            .all(|(beyond, end)| {
                holding(device.read(index), beyond).is_none_or(|value| {
                    let taken = device.admit(index, value).unwrap();
                    let number = taken.part(None).or(taken.part(Some("y"))).unwrap();
                    number as f32 == end as f32
                })
            })
    });
}

#[test]
fn what_is_sent_has_a_value_and_a_number_that_fits_a_byte() {
    assert_of_each(|device, index, property| {
        !property.sent || (index < 256 && device.read(index) != Value::Other)
    });
}
