//! A frame as a field of a record, so that a restored ship need not measure its motion afresh.

use std::borrow::Borrow;

use glam::{Mat3, Vec3};
use serde::Deserialize;
use serde_json::Value as Json;

use super::MovingFrame;
use super::gauge::Gauge;
use crate::property::{Field, Property, Value};

/// A save cannot name a node. Its owner sets [`MovingFrame::node`] again, and then follows it.
impl<T: Borrow<MovingFrame> + From<MovingFrame>> Field for Option<T> {
    /// No frame reads as false, so that a `sparse` property can leave it out.
    fn get(&self) -> Value {
        self.as_ref().map_or(Value::Switch(false), |_| Value::Other)
    }

    fn admit(&self, value: Value, _: &Property) -> Result<Value, String> {
        match value {
            Value::Switch(false) => Ok(value),
            _ => Err("cannot be set".into()),
        }
    }

    fn store(&mut self, _: Value) {
        *self = None;
    }

    fn save(&self) -> Json {
        let memory = self
            .as_ref()
            .map(T::borrow)
            .map(|it| (it.seen, it.travel, it.turn));
        memory.map_or(Json::Bool(false), |it| {
            serde_json::to_value(it).unwrap_or_default()
        })
    }

    fn load(&mut self, json: &Json, _: &Property) -> Result<(), String> {
        if *json == Json::Bool(false) {
            *self = None;
            return Ok(());
        }
        let memory = <((Vec3, Mat3), Gauge, Gauge)>::deserialize(json).ok();
        let (seen, travel, turn) = memory
            .filter(|_| is_sound(json))
            .ok_or("must be a node's motion in finite numbers")?;
        *self = Some(T::from(MovingFrame {
            seen,
            travel,
            turn,
            ..MovingFrame::default()
        }));
        Ok(())
    }
}

fn is_sound(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().all(is_sound),
        Json::Object(entries) => entries.values().all(is_sound),
        other => other.as_f64().is_none_or(|it| (it as f32).is_finite()),
    }
}
