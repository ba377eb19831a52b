//! What each form of the format means.

use glam::Vec3;

use super::Value::*;
use super::*;

/// A point of the node at `path`, in the body's frame.
fn in_ship(blueprint: &Blueprint, path: &str, mut point: Vec3) -> Vec3 {
    let mut node = node(blueprint, path);
    while let Some(parent) = node.parent {
        point = node.transform.transform_point3(point);
        node = &blueprint.nodes[parent];
    }
    point
}

#[track_caller]
fn assert_at(blueprint: &Blueprint, path: &str, expected: [f32; 3]) {
    let place = in_ship(blueprint, path, Vec3::ZERO);
    assert!(
        place.abs_diff_eq(expected.into(), 1e-5),
        "{path} is at {place}"
    );
}

#[test]
fn nested_parts_are_attached_to_each_other() {
    let ship = parse(NESTED).unwrap();
    assert_eq!(ship.warnings, Warnings::default());
    assert_eq!(ship.nodes[0].name, "Heron");
    assert_at(&ship, "wing/tip", [7.0, 0.0, 0.0]);
    assert_at(&ship, "wing/tip/gun", [7.0, 0.0, -2.0]);
    let size = Vec3::new(5.0, 0.5, 2.0);
    assert_eq!(
        node(&ship, "wing/CollisionShape3D").kind,
        Kind::Shape(Shape::Box { size })
    );
    assert_eq!(node(&ship, "top/flak").kind, Kind::Weapon);
    assert_eq!(value(&ship.nodes[0], "mass"), Some(Number(1000.0)));
    assert_eq!(
        value(node(&ship, "ModularShip"), "hull_mass"),
        Some(Number(800.0))
    );
    let turn_rate = value(node(&ship, "ThrusterDrive"), "max_turn_rate");
    assert_eq!(turn_rate, Some(Number(std::f64::consts::FRAC_PI_4)));
}

#[test]
fn a_listed_part_takes_every_entity_of_its_name() {
    let ship = parse(FLAT).unwrap();
    assert_eq!(ship.warnings, Warnings::default());
    assert_at(&ship, "wing/CollisionShape3D", [-3.0, 0.0, 0.0]);
    assert_at(&ship, "wing/CollisionShape3D2", [3.0, 0.0, 0.0]);
    assert_at(&ship, "wing/wing2", [3.0, 0.0, 0.0]);
    assert_eq!(value(node(&ship, "wing"), "mass"), Some(Number(200.0)));
    assert_eq!(node(&ship, "nose").kind, Kind::Group);
    assert_at(&ship, "CollisionShape3D", [0.0, 0.0, -4.0]);
}

#[test]
fn a_listed_part_hangs_from_the_part_that_holds_its_first_entity() {
    let ship = parse(&ship(
        "<parts><ShipPart name='hand'/><ShipPart name='arm'/></parts>
         <attached><StaticEntity name='arm' position='1,0,0'><attached>
           <StaticEntity name='hand' position='0,2,0'><attached>
             <StaticEntity name='arm' position='0,0,3'/>
         </attached></StaticEntity></attached></StaticEntity></attached>",
    ))
    .unwrap();
    assert_eq!(node(&ship, "arm/arm/hand").kind, Kind::Part);
    assert_at(&ship, "arm/arm2", [1.0, 2.0, 3.0]);
}

#[test]
fn angles_turn_by_the_right_hand_with_yaw_outermost() {
    for (angles, point, expected) in [
        ("yaw='90'", Vec3::NEG_Z, Vec3::NEG_X),
        ("pitch='90'", Vec3::NEG_Z, Vec3::Y),
        ("roll='90'", Vec3::X, Vec3::Y),
        ("yaw='90' pitch='90'", Vec3::Y, Vec3::X),
        ("pitch='90' roll='90'", Vec3::X, Vec3::Z),
    ] {
        let ship = parse(&attached(&format!("<Weapon {angles}/>"))).unwrap();
        assert!(
            in_ship(&ship, "Weapon", point).abs_diff_eq(expected, 1e-6),
            "{angles}"
        );
    }
}

#[test]
fn the_three_healths_combine() {
    for (attributes, max, initial, warnings) in [
        ("", None, None, 0),
        ("health='60'", Some(60.0), None, 0),
        ("initialhealth='500'", Some(500.0), None, 0),
        ("health='60' maxhealth='90'", Some(90.0), Some(60.0), 0),
        ("health='60' initialhealth='20'", Some(60.0), Some(20.0), 0),
        (
            "health='60' initialhealth='20' maxhealth='90'",
            Some(90.0),
            Some(20.0),
            1,
        ),
        ("health='60' maxhealth='50'", Some(50.0), None, 1),
    ] {
        let ship = parse(&attached(&format!("<ShipPart name='a' {attributes}/>"))).unwrap();
        let part = node(&ship, "a");
        assert_eq!(value(part, "max_health"), max.map(Number), "{attributes}");
        assert_eq!(
            value(part, "initial_health"),
            initial.map(Number),
            "{attributes}"
        );
        assert_eq!(ship.warnings.messages().len(), warnings, "{attributes}");
    }
}

#[test]
fn engines_with_no_thrust_share_the_default_acceleration() {
    let ship = parse(FLAT).unwrap();
    let half = Vec3::NEG_Z * 1250.0 * 20.0 / 2.0;
    assert_eq!(value(node(&ship, "Engine"), "force"), Some(Vector(half)));
    assert_eq!(
        value(node(&ship, "ManeuverThrusters/Up"), "force"),
        Some(Vector(Vec3::Y * 15000.0))
    );
    let bare = parse("<BigShip maneuverAcceleration='0'/>").unwrap();
    assert!(bare.nodes.iter().all(|node| node.kind != Kind::Engine));
}

#[test]
fn an_event_is_in_the_unit_of_its_attribute() {
    let ship = parse(NESTED).unwrap();
    let thrust = &ship.events[1];
    assert_eq!(
        (thrust.part, thrust.target),
        (index(&ship, "wing"), Some(index(&ship, "main")))
    );
    assert_eq!((&*thrust.property, thrust.value), ("force_scale", 0.25));

    for (operation, expected) in [("-", std::f64::consts::PI), ("*", 180.0)] {
        let ship = parse(&attached(&format!(
            "<ShipPart><destructionevents><PartDestructionEvent targetType='Ship' value='180'
             targetParam='MaxTurnRate' operation='{operation}'/></destructionevents></ShipPart>"
        )))
        .unwrap();
        assert_eq!(ship.events[0].target, Some(index(&ship, "ThrusterDrive")));
        assert_eq!(ship.events[0].value, expected);
    }
}

#[test]
fn names_become_valid_and_distinct_and_the_hull_keeps_its_own() {
    let ship = parse(&attached(
        "<Weapon name='gun'/><Weapon name='gun'/><Weapon name='gun2' damage='1'/>
         <ShipPart name='../a:b'/><ShipPart name='ModularShip'/><ShipPart name=' 翼 '/>",
    ))
    .unwrap();
    assert_eq!(value(node(&ship, "gun2"), "damage"), Some(Number(1.0)));
    assert_eq!(node(&ship, "gun3").kind, Kind::Weapon);
    assert_eq!(node(&ship, "ModularShip").kind, Kind::Hull);
    for name in ["___a_b", "ModularShip2", "翼"] {
        assert_eq!(node(&ship, name).kind, Kind::Part);
    }
}

#[test]
fn tables_and_scenes_are_set_as_in_the_node_form() {
    let ship = parse(&attached(
        "<ShipPart><resistances><Entry key='laser' value='0.5'/></resistances></ShipPart>
         <Weapon projectileScene='res://mine.tscn' damageType='blast'/>",
    ))
    .unwrap();
    let factors = Table(vec![("laser".into(), Number(0.5))]);
    assert_eq!(value(node(&ship, "ShipPart"), "resistances"), Some(factors));
    let (gun, path, class) = (
        node(&ship, "Weapon"),
        "res://mine.tscn".into(),
        "PackedScene",
    );
    assert_eq!(
        value(gun, "projectile_scene"),
        Some(Value::Resource(Source::File { path, class }))
    );
    assert_eq!(value(gun, "damage_type"), Some(Text("blast".into())));
}

#[test]
fn colours_are_inherited() {
    let ship = parse(&attached(
        "<ShipPart name='a' color='#FF0033'><attached>
           <Model mesh='a.obj'/><Model mesh='a.obj' color='0,1,0'/>
         </attached></ShipPart>",
    ))
    .unwrap();
    assert_eq!(node(&ship, "a/Model").color, Vec3::new(1.0, 0.0, 0.2));
    assert_eq!(node(&ship, "a/Model2").color, Vec3::Y);
}
