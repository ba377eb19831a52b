//! The types that a property can have, and what each accepts.

use glam::Vec3;
use serde_json::Value as Json;

use super::{Property, Value};
use crate::damage::LARGEST;

/// A field of a [`Record`](super::Record). A refusal is the rest of a sentence that begins with
/// the property's name.
pub trait Field {
    /// What it holds.
    fn get(&self) -> Value {
        Value::Other
    }

    /// `value` in this field's type and range.
    fn admit(&self, _value: Value, _property: &Property) -> Result<Value, String> {
        Err("cannot be set".into())
    }

    /// Takes a value that [`Self::admit`] has returned.
    fn store(&mut self, _value: Value) {}

    /// The label and the constant of each member, if it is an enum.
    fn options(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// As a save holds it.
    fn save(&self) -> Json {
        self.get().to_json()
    }

    /// Takes what [`Self::save`] has written, or changes nothing.
    fn load(&mut self, json: &Json, property: &Property) -> Result<(), String> {
        let value = self.admit(Value::from_json(json), property)?;
        self.store(value);
        Ok(())
    }
}

impl Property {
    fn bounds(&self) -> (f64, f64) {
        self.range.unwrap_or((-LARGEST, LARGEST))
    }

    /// `value` as a quantity within the range.
    pub fn quantity(&self, value: &Value) -> Result<f64, String> {
        let (least, most) = self.bounds();
        match value.number() {
            Some(number) if number.is_finite() => Ok(number.clamp(least, most)),
            Some(number) => Err(format!("must be a finite number, not {number}")),
            None => Err("must be a finite number".into()),
        }
    }

    /// Godot's `JSON` class turns `1` into `1.0`.
    fn whole_number(&self, value: &Value) -> Result<i64, String> {
        let number = match (value, value.number()) {
            (&Value::Integer(number), _) => number,
            (_, Some(number)) if number.fract() == 0.0 => number as i64,
            _ => return Err("must be a whole number".into()),
        };
        let clamp = |(least, most)| number.clamp(least as i64, most as i64);
        Ok(self.range.map_or(number, clamp))
    }
}

/// Implements [`Field`] for a type that one kind of [`Value`] holds.
macro_rules! field {
    ($type:ty as $kind:ident, |$value:ident, $property:pat_param| $admit:expr) => {
        impl Field for $type {
            fn get(&self) -> Value {
                Value::$kind(self.clone().into())
            }

            fn admit(&self, $value: Value, $property: &Property) -> Result<Value, String> {
                $admit.map(Value::$kind)
            }

            fn store(&mut self, value: Value) {
                if let Value::$kind(value) = value {
                    *self = value as Self;
                }
            }
        }
    };
}

field!(f64 as Double, |value, property| property.quantity(&value));
field!(f32 as Float, |value, property| property
    .quantity(&value)
    .map(|number| number as f32));
field!(i64 as Integer, |value, property| property
    .whole_number(&value));
field!(u32 as Integer, |value, property| property
    .whole_number(&value)
    .map(|number| (number as u32).into()));
field!(bool as Switch, |value, _| match (&value, value.number()) {
    (&Value::Switch(on), _) => Ok(on),
    (_, Some(number @ (0.0 | 1.0))) => Ok(number == 1.0),
    _ => Err("must be true, false, 1 or 0".to_owned()),
});
field!(Vec3 as Vector, |value, property| {
    let (least, most) = property.bounds();
    match value {
        Value::Vector(vector) if vector.is_finite() => {
            Ok(vector.clamp(Vec3::splat(least as f32), Vec3::splat(most as f32)))
        }
        Value::Vector(vector) => Err(format!("must be a finite vector, not {vector}")),
        _ => Err("must be a finite vector".to_owned()),
    }
});
field!([f32; 4] as Color, |value, _| match value {
    Value::Color(channels) if value.is_finite() => Ok(channels),
    _ => Err("must be a finite colour".to_owned()),
});
field!(String as Text, |value, _| match value {
    Value::Text(text) => Ok(text),
    _ => Err("must be a name".to_owned()),
});

/// An enum that users see as a whole number.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each member in the order of its number, with its label and the name of its constant.
    const OPTIONS: &'static [(Self, &'static str, &'static str)];
}

impl<T: Choice> Field for T {
    fn get(&self) -> Value {
        let number = T::OPTIONS.iter().position(|option| option.0 == *self);
        Value::Integer(number.unwrap_or_default() as i64)
    }

    fn admit(&self, value: Value, property: &Property) -> Result<Value, String> {
        match property.whole_number(&value)? {
            number if (0..T::OPTIONS.len() as i64).contains(&number) => Ok(Value::Integer(number)),
            number => {
                let known: Vec<_> = T::OPTIONS.iter().map(|option| option.2).collect();
                Err(format!("must be {}, not {number}", known.join(" or ")))
            }
        }
    }

    fn store(&mut self, value: Value) {
        if let Some(option) = value.number().and_then(|it| T::OPTIONS.get(it as usize)) {
            *self = option.0;
        }
    }

    fn options(&self) -> Vec<(&'static str, &'static str)> {
        T::OPTIONS.iter().map(|it| (it.1, it.2)).collect()
    }
}
