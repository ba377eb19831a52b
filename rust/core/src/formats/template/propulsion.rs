//! What makes any template fly: engines sized to the ship, and manoeuvring thrusters.

use glam::Vec3;

use super::blueprint::{Kind, Node, Value};
use super::fields::{AMOUNT, POSITIVE};
use super::layout::BODY;
use super::problem::{Problem, Warnings};
use super::xml::Element;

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

/// Gives each engine its force, and adds the manoeuvring thrusters for a ship of `mass` kg.
pub fn fit(
    root: &Element,
    mass: f64,
    systems: &[(usize, &Element)],
    nodes: &mut Vec<Node>,
    warnings: &mut Warnings,
) -> Result<(), Problem> {
    let engines: Vec<_> = systems
        .iter()
        .filter(|&&(index, _)| nodes[index].kind == Kind::Engine)
        .collect();
    if engines.is_empty() {
        warnings.add(
            root.line,
            "the ship has no <Engine>, so it cannot fly forward",
        );
    }
    let share = mass * DEFAULT_ACCELERATION / engines.len().max(1) as f64;
    for &(index, element) in engines {
        let thrust = element.number("thrust", &POSITIVE)?.unwrap_or(share);
        nodes[index].values.extend(thruster(Vec3::NEG_Z, thrust));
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
