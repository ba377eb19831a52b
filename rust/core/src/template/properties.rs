//! The attributes that set a node's property of the same name. Events reach only these too.

use super::blueprint::{Kind, Value};
use super::fields::{AMOUNT, POSITIVE, Range, SHARE};
use super::problem::{Problem, Warnings};
use super::xml::{Attribute, Element};
use crate::damage::DestroyMode;

/// How an attribute is written.
enum Form {
    Number(Range),
    Degrees(Range),
    Integer,
    Switch,
    Color,
    /// A member of an enum, by its word.
    Choice(&'static [(&'static str, i64)]),
}

pub struct Property {
    /// The node's name for it.
    pub name: &'static str,
    alias: Option<&'static str>,
    form: Form,
    /// What a template gets where the node's own default would not suit it.
    default: Option<Value>,
}

const fn property(name: &'static str, form: Form) -> Property {
    Property {
        name,
        alias: None,
        form,
        default: None,
    }
}

const fn amount(name: &'static str) -> Property {
    property(name, Form::Number(AMOUNT))
}

const fn share(name: &'static str) -> Property {
    property(name, Form::Number(SHARE))
}

const MAX_HEALTH: Property = property("max_health", Form::Number(POSITIVE));

const HULL: &[Property] = &[
    MAX_HEALTH,
    share("damage_sharing"),
    amount("max_shield").or("maxshieldhealth"),
    share("shield_absorption"),
    amount("shield_recharge_rate"),
    amount("shield_recharge_delay"),
    amount("max_boost").or("maxboostpower"),
    amount("boost_factor"),
    amount("boost_drain_rate"),
    amount("boost_recharge_rate").or("boostpowerrate"),
    amount("boost_cooldown"),
    amount("engine_power"),
    amount("shield_power"),
    amount("weapon_power"),
    amount("collision_damage"),
    amount("collision_damage_threshold"),
    property("team", Form::Integer),
];

const DRIVE: &[Property] = &[
    amount("max_speed"),
    property("max_turn_rate", Form::Degrees(AMOUNT)),
    // Without gyros, a ship whose engines all point one way could not turn.
    property("gyro_acceleration", Form::Degrees(AMOUNT)).defaulting_to(120_f64.to_radians()),
    amount("linear_response"),
    amount("angular_response"),
    property("flight_assist", Form::Switch),
];

const PART: &[Property] = &[
    MAX_HEALTH,
    share("damage_absorption"),
    share("damage_sharing"),
    property("forward_overkill", Form::Switch),
    property(
        "destroy_mode",
        Form::Choice(&[
            ("hide", DestroyMode::Hide as i64),
            ("keep", DestroyMode::Keep as i64),
            ("detach", DestroyMode::Detach as i64),
        ]),
    ),
    amount("debris_lifetime"),
];

const WEAPON: &[Property] = &[
    amount("damage"),
    amount("fire_rate"),
    amount("max_range"),
    amount("projectile_speed"),
    amount("shot_size"),
    property("shot_color", Form::Color),
];

const TURRET: &[Property] = &[
    property("min_yaw", Form::Degrees(-180.0..=180.0)),
    property("max_yaw", Form::Degrees(-180.0..=180.0)),
    property("min_pitch", Form::Degrees(-90.0..=90.0)),
    property("max_pitch", Form::Degrees(-90.0..=90.0)),
    property("turn_rate", Form::Degrees(AMOUNT)),
    property("aim_tolerance", Form::Degrees(0.0..=180.0)),
];

/// The properties that a template can set on a node of `kind`.
pub fn table(kind: &Kind) -> &'static [Property] {
    match kind {
        Kind::Hull => HULL,
        Kind::Drive => DRIVE,
        Kind::Part => PART,
        Kind::Weapon => WEAPON,
        Kind::Turret => TURRET,
        _ => &[],
    }
}

impl Property {
    const fn or(self, alias: &'static str) -> Self {
        Self {
            alias: Some(alias),
            ..self
        }
    }

    const fn defaulting_to(self, number: f64) -> Self {
        Self {
            default: Some(Value::Number(number)),
            ..self
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.alias)
    }

    /// The factor from a template's unit to the node's, if events can change this property.
    pub fn event_unit(&self) -> Option<f64> {
        match self.form {
            Form::Number(_) => Some(1.0),
            Form::Degrees(_) => Some(1_f64.to_radians()),
            Form::Integer | Form::Switch | Form::Color | Form::Choice(_) => None,
        }
    }

    fn read(&self, attribute: &Attribute) -> Result<Value, Problem> {
        Ok(match &self.form {
            Form::Number(range) => Value::Number(attribute.number(range)?),
            Form::Degrees(range) => Value::Number(attribute.number(range)?.to_radians()),
            Form::Integer => {
                let integer = attribute.value.parse::<i32>();
                Value::Integer(
                    integer
                        .map_err(|_| attribute.refuse("is not a whole number"))?
                        .into(),
                )
            }
            Form::Switch => Value::Switch(attribute.switch()?),
            Form::Color => Value::Color(attribute.color()?),
            Form::Choice(choices) => Value::Integer(attribute.choice(choices)?),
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
    for property in table(kind) {
        let mut given = property.names().filter_map(|name| element.attribute(name));
        let value = given
            .next()
            .map(|attribute| property.read(attribute))
            .transpose()?;
        if let Some(again) = given.next() {
            return Err(again.refuse(format_args!("sets {} a second time", property.name)));
        }
        values.extend(
            value
                .or(property.default)
                .map(|value| (property.name, value)),
        );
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
