//! What a property can hold.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// The value of one field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Of a field that only a save can hold, or of a type that no field has.
    Other,
    /// On or off.
    Switch(bool),
    /// A whole number, or a member of an enum.
    Integer(i64),
    /// A quantity.
    Float(f32),
    /// A quantity in GDScript's precision.
    Double(f64),
    /// Three quantities.
    Vector(Vec3),
    /// Red, green, blue and alpha.
    Color([f32; 4]),
    /// A name.
    Text(String),
    /// A quantity for each of some names.
    Factors(BTreeMap<String, f64>),
}

fn axis(name: &str) -> Option<usize> {
    ["x", "y", "z"].iter().position(|&it| it == name)
}

impl Value {
    /// The quantity, if this is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number.into()),
            Self::Double(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Vector(vector) => vector.is_finite(),
            Self::Color(channels) => channels.iter().all(|channel| channel.is_finite()),
            Self::Factors(factors) => factors.values().all(|factor| factor.is_finite()),
            _ => self.number().is_none_or(f64::is_finite),
        }
    }

    /// The number in it that an effect acts on: itself, or a `component` such as "z".
    pub fn part(&self, component: Option<&str>) -> Option<f64> {
        match (self, component) {
            (Self::Vector(vector), Some(name)) => Some(vector[axis(name)?].into()),
            (Self::Switch(on), None) => Some(u8::from(*on).into()),
            (_, None) => self.number(),
            _ => None,
        }
    }

    /// The same value with that number replaced.
    pub fn with_part(self, component: Option<&str>, number: f64) -> Self {
        match (self, component.and_then(axis)) {
            (Self::Vector(mut vector), Some(axis)) => {
                vector[axis] = number as f32;
                Self::Vector(vector)
            }
            (Self::Switch(_), _) => Self::Switch(number >= 0.5),
            (Self::Integer(_), _) => Self::Integer(number.round() as i64),
            (Self::Float(_), _) => Self::Float(number as f32),
            (Self::Double(_), _) => Self::Double(number),
            (other, _) => other,
        }
    }

    /// As a save holds it.
    pub fn to_json(&self) -> Json {
        // Widened by its digits, 0.1 stays 0.1.
        let short = |number: &f32| number.to_string().parse::<f64>().ok();
        match self {
            Self::Other => Json::Null,
            Self::Switch(on) => (*on).into(),
            Self::Integer(number) => (*number).into(),
            Self::Float(number) => short(number).into(),
            Self::Double(number) => (*number).into(),
            Self::Vector(vector) => vector.to_array().iter().map(short).collect(),
            Self::Color(channels) => channels.iter().map(short).collect(),
            Self::Text(text) => text.as_str().into(),
            Self::Factors(factors) => factors.clone().into_iter().collect(),
        }
    }

    /// What a save's JSON stands for.
    pub fn from_json(json: &Json) -> Self {
        let numbers = |items: &[Json]| -> Option<Vec<f32>> {
            items.iter().map(|it| Some(it.as_f64()? as f32)).collect()
        };
        match json {
            Json::Bool(on) => Self::Switch(*on),
            Json::Number(number) => (number.as_i64().map(Self::Integer))
                .or(number.as_f64().map(Self::Double))
                .unwrap_or(Self::Other),
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => match numbers(items).as_deref() {
                Some(&[x, y, z]) => Self::Vector(Vec3::new(x, y, z)),
                Some(&[red, green, blue, alpha]) => Self::Color([red, green, blue, alpha]),
                _ => Self::Other,
            },
            Json::Object(entries) => (entries.iter())
                .map(|(name, factor)| Some((name.clone(), factor.as_f64()?)))
                .collect::<Option<_>>()
                .map_or(Self::Other, Self::Factors),
            Json::Null => Self::Other,
        }
    }
}
