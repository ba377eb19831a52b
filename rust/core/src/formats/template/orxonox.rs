//! What the game Orxonox calls things in its ship files, and what it means by them.

use super::blueprint::Value;
use super::fields::{AMOUNT, POSITIVE, SHARE};
use super::problem::Problem;
use super::xml::Element;
use crate::devices::thruster::Thruster;

/// What an engine gives the whole ship, in m/s².
pub const ACCELERATION: &str = "accelerationfront";
/// What is left of the shield.
pub const SHIELD: &str = "shieldhealth";

/// Godot's `DAMP_MODE_REPLACE`.
const REPLACE: i64 = 1;

/// Its name for one of Pintle's properties.
pub fn name_of(property: &str) -> Option<&'static str> {
    Some(match property {
        "shield_recharge_rate" => "reloadrate",
        "shield_recharge_delay" => "reloadwaittime",
        "max_boost" => "boostPower",
        "boost_drain_rate" => "boostRate",
        "boost_cooldown" => "boostCooldownDuration",
        _ => return None,
    })
}

pub fn acceleration(engine: &Element) -> Result<Option<f64>, Problem> {
    engine.number(ACCELERATION, &POSITIVE)
}

pub fn starting_shield(root: &Element) -> Result<Option<(&'static str, Value)>, Problem> {
    let present = root.number(SHIELD, &AMOUNT)?;
    let start = root.number("initialshieldhealth", &AMOUNT)?.or(present);
    Ok(start.map(|it| ("shield", Value::Number(it))))
}

/// Its damping `d` is the share of speed that is lost in a second, so `e^(−rate) = 1 − d`.
fn rate(root: &Element, name: &str) -> Result<Option<f64>, Problem> {
    let share = root.number(name, &SHARE)?;
    Ok(share.map(|it| (1.0 - it).max(1e-9).recip().ln()))
}

/// The body's properties for `linearDamping` and `angularDamping`.
pub fn damping(root: &Element) -> Result<Vec<(&'static str, Value)>, Problem> {
    let mut values = Vec::new();
    for (name, property, mode) in [
        ("linearDamping", "linear_damp", "linear_damp_mode"),
        ("angularDamping", "angular_damp", "angular_damp_mode"),
    ] {
        if let Some(rate) = rate(root, name)? {
            values.extend([
                (property, Value::Number(rate)),
                (mode, Value::Integer(REPLACE)),
            ]);
        }
    }
    Ok(values)
}

/// What gyros need to overcome `angularDamping` at the usual rate of turn, in rad/s².
pub fn turning_drag(root: &Element) -> Result<f64, Problem> {
    let turn_rate = Thruster::default().settings.max_turn_rate;
    Ok(rate(root, "angularDamping")?.unwrap_or(0.0) * f64::from(turn_rate))
}
