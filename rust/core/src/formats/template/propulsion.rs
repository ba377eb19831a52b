//! What makes any template fly: engines sized to the ship, and manoeuvring thrusters.

use std::collections::HashSet;

use glam::Vec3;

use super::blueprint::{Kind, Node, Value};
use super::fields::{AMOUNT, POSITIVE};
use super::layout::{BODY, DRIVE};
use super::orxonox;
use super::problem::{Problem, Warnings};
use super::xml::Element;
use crate::devices::tank::Tank;

/// What the engines give together, in m/s², if none states its thrust.
const DEFAULT_ACCELERATION: f64 = 20.0;
/// In m/s². It holds a ship up against standard gravity, with some to spare.
const DEFAULT_MANEUVER_ACCELERATION: f64 = 12.0;

/// Forward is left to the engines, so that losing them matters.
const MANEUVERS: [(&str, Vec3); 5] = [
    ("Back", Vec3::Z),
    ("Left", Vec3::NEG_X),
    ("Right", Vec3::X),
    ("Up", Vec3::Y),
    ("Down", Vec3::NEG_Y),
];

/// Gives each engine its force, and adds the manoeuvring thrusters for a ship of `mass` kg and
/// its propellant. A ship that has only rocket engines flies by those alone.
pub fn fit(
    root: &Element,
    mass: f64,
    systems: &[(usize, &Element)],
    nodes: &mut Vec<Node>,
    warnings: &mut Warnings,
) -> Result<(), Problem> {
    let mass = mass + propellant(nodes, warnings);
    let engines: Vec<_> = systems
        .iter()
        .filter(|&&(index, _)| nodes[index].kind == Kind::Engine)
        .collect();
    let is_rocket = engines.is_empty() && nodes.iter().any(|it| it.kind == Kind::Rocket);
    if is_rocket {
        // Its flight assist would fight the rocket's steering.
        nodes[DRIVE].values.push(("enabled", Value::Switch(false)));
    } else if engines.is_empty() {
        warnings.add(
            root.line,
            "the ship has no <Engine>, so it cannot fly forward",
        );
    }
    let share = mass * DEFAULT_ACCELERATION / engines.len().max(1) as f64;
    for &(index, element) in engines {
        let implied = orxonox::acceleration(element)?.map(|it| it * mass);
        let thrust = element.number("thrust", &POSITIVE)?.or(implied);
        let thrust = thrust.unwrap_or(share);
        nodes[index].values.extend(thruster(Vec3::NEG_Z, thrust));
    }
    check_supply(nodes, warnings);
    if is_rocket {
        return Ok(());
    }

    let acceleration = root.number("maneuverAcceleration", &AMOUNT)?;
    let thrust = mass * acceleration.unwrap_or(DEFAULT_MANEUVER_ACCELERATION);
    if thrust > 0.0 {
        let group = nodes.len();
        nodes.push(nodes[BODY].child(BODY, Kind::Group, "ManeuverThrusters"));
        for (name, direction) in MANEUVERS {
            let mut node = nodes[BODY].child(group, Kind::Engine, name);
            node.values.extend(thruster(direction, thrust));
            node.values
                .push(("through_center_of_mass", Value::Switch(true)));
            nodes.push(node);
        }
    }
    Ok(())
}

/// Warns of each engine that burns tanks and has none.
fn check_supply(nodes: &[Node], warnings: &mut Warnings) {
    let tanks = nodes.iter().filter(|it| it.kind == Kind::Tank);
    let fuelled: HashSet<_> = tanks.map(|it| it.carrier).collect();
    for (index, node) in nodes.iter().enumerate() {
        let burns = number(node, "specific_impulse").is_some_and(|it| it > 0.0);
        let mut above = std::iter::successors(Some(index), |&it| nodes[it].parent);
        if burns && !above.any(|it| fuelled.contains(&it)) {
            let cause = "an engine with a specific_impulse has no <Tank> on its part or toward \
                         the hull, so it gives nothing";
            warnings.add(node.line, cause);
        }
    }
}

/// What the tanks hold at the start, in kg.
fn propellant(nodes: &[Node], warnings: &mut Warnings) -> f64 {
    let amount = |tank: &Node| {
        let capacity = number(tank, "capacity").unwrap_or(Tank::default().capacity);
        let amount = number(tank, "initial_amount").unwrap_or(capacity);
        if amount > capacity {
            let cause = format_args!("an amount of {amount} is cut to the capacity, {capacity}");
            warnings.add(tank.line, cause);
        }
        amount.min(capacity)
    };
    let tanks = nodes.iter().filter(|it| it.kind == Kind::Tank);
    tanks.map(amount).sum()
}

fn number(node: &Node, property: &str) -> Option<f64> {
    match node.value(property)? {
        &Value::Number(number) => Some(number),
        _ => None,
    }
}

/// The thrust that [`fit`] gave an engine, in N.
pub fn thrust_of(engine: &Node) -> Option<f64> {
    engine.values.iter().find_map(|value| match value {
        ("force", Value::Vector(force)) => Some(force.as_dvec3().length()),
        _ => None,
    })
}

fn thruster(direction: Vec3, thrust: f64) -> [(&'static str, Value); 2] {
    [
        ("force", Value::Vector(direction * thrust as f32)),
        ("allocated", Value::Switch(true)),
    ]
}
