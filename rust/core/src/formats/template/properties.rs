//! The short form's attributes that set a node's property of the same name.

use super::blueprint::{Kind, Value, lookup};
use super::classes::Class;
use super::fields::{AMOUNT, POSITIVE, SHARE};
use super::orxonox;
use super::problem::{Problem, Warnings};
use super::setting::{Form, Setting};
use super::xml::Element;
use crate::property::{Editor, Property, Templated};

/// What the short form works out from its other attributes.
const DERIVED: [&str; 9] = [
    "mass",
    "hull_mass",
    "center_of_mass",
    "inertia",
    "initial_health",
    "initial_amount",
    "force",
    "allocated",
    "shape",
];

/// Without gyros, a ship whose engines all point one way could not turn. In degrees/s².
const GYRO_ACCELERATION: f64 = 120.0;

/// The properties that the short form can set on a node of `kind`.
pub fn table(kind: &Kind) -> impl Iterator<Item = &'static Setting> + use<> {
    let is_plain = matches!(kind, Kind::Group | Kind::Shape(_) | Kind::Model(_));
    let class = Class::named(kind.class()).filter(|_| !is_plain);
    let own = class.into_iter().flat_map(Class::own_settings);
    own.filter(|it| {
        let is_design = |it: &Property| it.templated == Templated::AsSet;
        it.declared.is_none_or(is_design) && !DERIVED.contains(&it.name)
    })
}

/// What a setting can be called.
pub fn names(setting: &Setting) -> impl Iterator<Item = &'static str> + use<> {
    let alias = setting.declared.and_then(|it| it.alias);
    [Some(setting.name), alias, orxonox::name_of(setting.name)]
        .into_iter()
        .flatten()
}

/// What may be typed. Only a bound that the inspector also holds to is refused; the node clamps to
/// the others, which are there to keep its numbers finite.
fn as_typed(setting: &Setting) -> Form {
    match (setting.form.clone(), setting.declared) {
        (Form::Color(_), _) => Form::Color(SHARE),
        (Form::Number { unit, single, .. }, Some(property)) => {
            let (least, most) = property.range.unwrap_or(AMOUNT.into_inner());
            let range = match property.editor {
                Editor::Slider(from, to, _) if most / unit < to * 1.001 => from..=to,
                _ => least / unit..=*AMOUNT.end(),
            };
            Form::Number {
                range,
                unit,
                single,
            }
        }
        (form, _) => form,
    }
}

/// The properties that `element` sets on a node of `kind`.
pub fn read(
    element: &Element,
    kind: &Kind,
    warnings: &mut Warnings,
) -> Result<Vec<(&'static str, Value)>, Problem> {
    let mut values = Vec::new();
    for setting in table(kind) {
        let mut given = names(setting).filter_map(|name| element.attribute(name));
        let value = match (&setting.form, given.next()) {
            (Form::Table(..), None) => setting.read(element, &Default::default())?,
            (_, Some(it)) => Some(as_typed(setting).read(it, &Default::default())?),
            (_, None) => None,
        };
        if let Some(again) = given.next() {
            return Err(again.refuse(format_args!("sets {} a second time", setting.name)));
        }
        values.extend(value.map(|value| (setting.name, value)));
    }
    let implied = match kind {
        // Or two fast ships would pass through each other.
        Kind::Body => [("continuous_cd", Value::Switch(true))]
            .into_iter()
            .chain(orxonox::damping(element)?)
            .collect(),
        Kind::Drive => {
            let gyros = GYRO_ACCELERATION.to_radians() + orxonox::turning_drag(element)?;
            vec![("gyro_acceleration", Value::Number(gyros))]
        }
        Kind::Hull => Vec::from_iter(orxonox::starting_shield(element)?),
        Kind::Tank => {
            let amount = element.number("amount", &AMOUNT)?;
            Vec::from_iter(amount.map(|it| ("initial_amount", Value::Number(it))))
        }
        _ => Vec::new(),
    };
    for (property, value) in implied {
        if lookup(&values, property).is_none() {
            values.push((property, value));
        }
    }
    if matches!(kind, Kind::Hull | Kind::Part) {
        values.extend(starting_health(element, warnings)?);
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
