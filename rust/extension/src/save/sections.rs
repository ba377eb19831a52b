//! The records of parts and hulls.

use pintle_core::damage::{PowerRouting, SystemsState};
use pintle_core::save::{ModularShip, Node, ShipPart};

use crate::damage::condition::Condition;
use crate::damage::section::Section;

pub fn capture(section: &Section) -> Node {
    let Condition { health, gone, .. } = section.condition();
    let health = health.into();
    let Section::Hull(ship) = section else {
        return Node::ShipPart(ShipPart { health, gone });
    };
    let systems = ship.role.borrow().systems;
    let state = systems.state;
    Node::ModularShip(ModularShip {
        health,
        shield: systems.shield_left().into(),
        boost: systems.boost_left().into(),
        boosting: state.boosting,
        engine_power: state.power.engines.into(),
        shield_power: state.power.shields.into(),
        weapon_power: state.power.weapons.into(),
        shield_wait: state.shield_wait.into(),
        boost_wait: state.boost_wait.into(),
        boost_active: state.boosted,
    })
}

pub fn condition(node: &Node) -> Option<Condition> {
    let (health, gone, systems) = match node {
        Node::ShipPart(part) => (part.health, part.gone, None),
        Node::ModularShip(ship) => (ship.health, false, Some(systems(ship))),
        _ => return None,
    };
    Some(Condition {
        health: health.into(),
        gone,
        systems,
    })
}

fn systems(ship: &ModularShip) -> SystemsState {
    let mut state = SystemsState {
        shield_wait: ship.shield_wait.into(),
        boost_wait: ship.boost_wait.into(),
        boosting: ship.boosting,
        boosted: ship.boost_active,
        power: PowerRouting {
            engines: ship.engine_power.into(),
            shields: ship.shield_power.into(),
            weapons: ship.weapon_power.into(),
        },
        ..SystemsState::default()
    };
    state.shield.set(ship.shield.into());
    state.boost.set(ship.boost.into());
    state
}
