//! How much of each type of damage a part or a ship takes.

use std::collections::BTreeMap;

use super::LARGEST;
use crate::devices::hull::Hull;
use crate::devices::part::Part;
use crate::property::{Field, Property, SETTING, Value};
use crate::ship::{Id, Ship};

/// The type of the damage that collisions deal.
pub const COLLISION: &str = "collision";

/// The property that holds them.
pub const RESISTANCES: Property = SETTING.group("Health").within(0.0, 1e6).templated();

/// A factor for each type of damage. Any other type has 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resistances(pub BTreeMap<String, f64>);

impl Resistances {
    fn factor(&self, kind: &str) -> f64 {
        self.0.get(kind).copied().unwrap_or(1.0)
    }
}

impl Field for Resistances {
    fn get(&self) -> Value {
        Value::Factors(self.0.clone())
    }

    fn admit(&self, value: Value, property: &Property) -> Result<Value, String> {
        let refusal = || "must be a dictionary of names and finite factors".to_owned();
        let Value::Factors(mut factors) = value else {
            return Err(refusal());
        };
        for factor in factors.values_mut() {
            *factor = (property.quantity(&Value::Double(*factor))).map_err(|_| refusal())?;
        }
        Ok(Value::Factors(factors))
    }

    fn store(&mut self, value: Value) {
        if let Value::Factors(factors) = value {
            self.0 = factors;
        }
    }
}

impl Ship {
    /// What is left of a hit of this `kind` on `target`, before the shield: its ship's factor
    /// counts, and its own while it lives.
    pub(super) fn resist(&self, target: Id, amount: f64, kind: &str) -> f64 {
        let hull = self.hull_of(target).and_then(|it| self.get::<Hull>(it));
        let part = self.get::<Part>(target).filter(|_| !self.is_down(target));
        let tables = [
            hull.map(|it| &it.resistances),
            part.map(|it| &it.resistances),
        ];
        let factors = tables.into_iter().flatten().map(|it| it.factor(kind));
        (amount * factors.product::<f64>()).min(LARGEST)
    }
}
