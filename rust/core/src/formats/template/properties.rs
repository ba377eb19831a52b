//! The attributes that set a node's property of the same name. Events reach only these too.

use super::blueprint::{Kind, Value};
use super::fields::{AMOUNT, POSITIVE, Range};
use super::problem::{Problem, Warnings};
use super::xml::{Attribute, Element};
use crate::devices::autopilot::Autopilot;
use crate::devices::dock::Dock;
use crate::devices::force::Force;
use crate::devices::hull::Hull;
use crate::devices::part::Part;
use crate::devices::rocket::Rocket;
use crate::devices::tank::Tank;
use crate::devices::thruster::Thruster;
use crate::devices::turret::Turret;
use crate::devices::weapon::Weapon;
use crate::property::{self, Editor, Property, Record};

/// A property that a template can set.
#[derive(Clone)]
pub struct Settable {
    pub property: &'static Property,
    /// Its default, which tells its type.
    sample: property::Value,
    /// The labels of an enum's members.
    options: Vec<String>,
}

/// The properties that a template can set on a node of `kind`.
pub fn table(kind: &Kind) -> Vec<Settable> {
    match kind {
        Kind::Hull => settable::<Hull>(),
        Kind::Drive => settable::<Thruster>(),
        Kind::Part => settable::<Part>(),
        Kind::Engine => settable::<Force>(),
        Kind::Rocket => settable::<Rocket>(),
        Kind::Tank => settable::<Tank>(),
        Kind::Autopilot => settable::<Autopilot>(),
        Kind::Dock => settable::<Dock>(),
        Kind::Weapon => settable::<Weapon>(),
        Kind::Turret => settable::<Turret>(),
        _ => Vec::new(),
    }
}

fn settable<D: Record + Default>() -> Vec<Settable> {
    let (device, all) = (D::default(), D::properties().enumerate());
    let entry = |(index, property)| {
        let field = device.field(index)?;
        let options = field.options().into_iter().map(|it| it.0.to_lowercase());
        Some(Settable {
            property,
            sample: field.get(),
            options: options.collect(),
        })
    };
    all.filter(|it| it.1.templated).filter_map(entry).collect()
}

impl Settable {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.property.name].into_iter().chain(self.property.alias)
    }

    /// The factor from a template's unit to the node's, if events can change this property.
    pub fn event_unit(&self) -> Option<f64> {
        let quantity = matches!(
            self.sample,
            property::Value::Float(_) | property::Value::Double(_)
        );
        quantity.then(|| self.property.shown_unit().recip())
    }

    /// What a template gets where the node's own default would not suit it. Without gyros, a ship
    /// whose engines all point one way could not turn.
    fn default(&self) -> Option<Value> {
        (self.property.name == "gyro_acceleration").then(|| Value::Number(120_f64.to_radians()))
    }

    /// In the template's unit. Only a bound that the inspector also holds to is refused; the node
    /// clamps to the others, which are there to keep its numbers finite.
    fn range(&self) -> Range {
        let (least, most) = self.property.range.unwrap_or(AMOUNT.into_inner());
        match self.property.editor {
            Editor::Slider(from, to, _) if most * self.property.shown_unit() < to * 1.001 => {
                from..=to
            }
            _ => least..=*AMOUNT.end(),
        }
    }

    fn read(&self, attribute: &Attribute) -> Result<Value, Problem> {
        Ok(match self.sample {
            _ if !self.options.is_empty() => {
                let choices: Vec<_> = self.options.iter().map(String::as_str).zip(0..).collect();
                Value::Integer(attribute.choice(&choices)?)
            }
            property::Value::Integer(_) => {
                let integer = attribute.value.parse::<i32>();
                Value::Integer(
                    integer
                        .map_err(|_| attribute.refuse("is not a whole number"))?
                        .into(),
                )
            }
            property::Value::Switch(_) => Value::Switch(attribute.switch()?),
            property::Value::Color(_) => Value::Color(attribute.color()?),
            _ if self.property.angular => {
                Value::Number(attribute.number(&self.range())?.to_radians())
            }
            _ => Value::Number(attribute.number(&self.range())?),
        })
    }
}

/// The properties that `element` sets on a node of `kind`.
pub fn read(
    element: &Element,
    kind: &Kind,
    warnings: &mut Warnings,
) -> Result<Vec<(&'static str, Value)>, Problem> {
    let mut values = Vec::new();
    for settable in table(kind) {
        let mut given = settable.names().filter_map(|name| element.attribute(name));
        let value = given
            .next()
            .map(|attribute| settable.read(attribute))
            .transpose()?;
        if let Some(again) = given.next() {
            return Err(again.refuse(format_args!(
                "sets {} a second time",
                settable.property.name
            )));
        }
        values.extend(
            value
                .or(settable.default())
                .map(|value| (settable.property.name, value)),
        );
    }
    if matches!(kind, Kind::Hull | Kind::Part) {
        values.extend(starting_health(element, warnings)?);
    }
    if *kind == Kind::Tank {
        let amount = element.number("amount", &AMOUNT)?;
        values.extend(amount.map(|it| ("initial_amount", Value::Number(it))));
    }
    Ok(values)
}

/// `initialhealth`, or else `health`, is the health at the start. Either can stand for the maximum.
fn starting_health(
    element: &Element,
    warnings: &mut Warnings,
) -> Result<Vec<(&'static str, Value)>, Problem> {
    let health = element.number("health", &POSITIVE)?;
    let Some(start) = element.number("initialhealth", &POSITIVE)?.or(health) else {
        return Ok(Vec::new());
    };
    let given_max = element.number("maxhealth", &POSITIVE)?;
    let max = given_max.unwrap_or(start.max(health.unwrap_or(start)));
    if start > max {
        warnings.add(
            element.line,
            format_args!("a starting health of {start} is cut to maxhealth, {max}"),
        );
    } else if health.is_some_and(|health| health != start && health != max) {
        warnings.add(
            element.line,
            "health is ignored, because initialhealth differs from it",
        );
    }
    let max_health = given_max
        .is_none()
        .then_some(("max_health", Value::Number(max)));
    let initial_health = (start < max).then_some(("initial_health", Value::Number(start)));
    Ok(max_health.into_iter().chain(initial_health).collect())
}
