//! Files in the manner of Orxonox's.

use super::Value::*;
use super::*;

fn number(ship: &Blueprint, path: &str, property: &str) -> f64 {
    let holder = if path.is_empty() {
        &ship.nodes[0]
    } else {
        node(ship, path)
    };
    match value(holder, property) {
        Some(Number(number)) => number,
        other => panic!("{property} is {other:?}"),
    }
}

#[test]
fn its_names_set_pintles_properties() {
    let ship = parse(BARGE).unwrap();
    assert_eq!(ship.nodes[0].name, "OreBarge");
    for (property, expected) in [
        ("initial_health", 600.0),
        ("max_shield", 80.0),
        ("shield", 24.0),
        ("shield_recharge_rate", 2.5),
        ("shield_recharge_delay", 4.0),
        ("max_boost", 45.0),
        ("boost_recharge_rate", 3.0),
        ("boost_drain_rate", 9.0),
        ("boost_cooldown", 7.0),
    ] {
        assert_eq!(
            number(&ship, "ModularShip", property),
            expected,
            "{property}"
        );
    }
    let left_after_a_second = |property| (-number(&ship, "", property)).exp();
    assert!((left_after_a_second("linear_damp") - 0.75).abs() < 1e-9);
    assert!((left_after_a_second("angular_damp") - 0.01).abs() < 1e-9);
    let total = parse("<BigShip linearDamping=1 />").unwrap();
    assert!(number(&total, "", "linear_damp").is_finite());
}

#[test]
fn an_element_takes_what_it_lacks_from_its_templates() {
    let ship = parse(BARGE).unwrap();
    for (engine, x) in [("port", -2.0), ("starboard", 2.0)] {
        let engine = node(&ship, engine);
        assert_eq!(engine.transform.translation.x, x);
        assert_eq!(
            value(engine, "force"),
            Some(Vector(glam::Vec3::NEG_Z * 6.0 * 2000.0))
        );
    }
    let shared = parse(
        "<Template name=base><BigShip mass=5 team=1><engines><Engine/></engines></BigShip></Template>
         <Template name=elite><BigShip template=base team=2 /></Template>",
    )
    .unwrap();
    assert_eq!(number(&shared, "", "mass"), 5.0);
    assert_eq!(
        value(node(&shared, "ModularShip"), "team"),
        Some(Integer(2))
    );
    assert_eq!(node(&shared, "Engine").kind, Kind::Engine);
}

#[test]
fn a_direction_points_the_nose_and_angles_follow_it() {
    use glam::Vec3;
    let chute = node(&parse(BARGE).unwrap(), "hopper/hopper/chute").transform;
    assert!(
        chute
            .transform_vector3(Vec3::NEG_Z)
            .abs_diff_eq(Vec3::X * 4.0, 1e-5)
    );
    assert!(
        chute
            .transform_vector3(Vec3::Y)
            .abs_diff_eq(Vec3::Y * 3.0, 1e-5)
    );
    for (attributes, nose, up) in [
        ("direction='0,0,0'", Vec3::NEG_Z, Vec3::Y),
        ("direction='0,0,5'", Vec3::Z, Vec3::Y),
        ("direction='0,2,0'", Vec3::Y, Vec3::Z),
        ("direction='1,0,0' pitch=90", Vec3::Y, Vec3::NEG_X),
    ] {
        let ship = parse(&attached(&format!("<Weapon {attributes} />"))).unwrap();
        let turned = |axis| node(&ship, "Weapon").transform.transform_vector3(axis);
        assert!(turned(Vec3::NEG_Z).abs_diff_eq(nose, 1e-5), "{attributes}");
        assert!(turned(Vec3::Y).abs_diff_eq(up, 1e-5), "{attributes}");
    }
}

#[test]
fn an_event_on_a_parameter_that_is_lacking_keeps_only_its_message() {
    let ship = parse(BARGE).unwrap();
    let events: Vec<_> = (ship.events.iter())
        .map(|it| (&*it.property, it.value, &*it.message))
        .collect();
    let expected = [
        ("shield", 0.25, ""),
        ("boost_drain_rate", 6.0, ""),
        ("force_scale", 0.25, ""),
        ("", 0.0, "Ore in the port intake"),
    ];
    assert_eq!(events, expected);
    let warnings = ship.warnings.messages().join("\n");
    assert!(warnings.contains("line 42: targetParam=\"speedfront\" changes nothing"));
    assert!(warnings.contains("line 43: targetParam=\"rotationthrust\" changes nothing"));

    for parameter in ["script", "process_mode", "team", "position:x"] {
        let ship = parse(&attached(&format!(
            "<ShipPart><destructionevents><PartDestructionEvent targetType=ship operation=+
             targetParam={parameter} value=1 /></destructionevents></ShipPart>"
        )))
        .unwrap();
        assert_eq!((ship.events.len(), ship.warnings.messages().len()), (0, 1));
    }
}

#[test]
fn a_template_that_is_missing_or_unused_is_a_warning() {
    let text =
        attached("<Engine template=elsewhere />") + "\n<Template name=idle><Engine/></Template>";
    let expected = [
        "line 2: template=\"elsewhere\" is not in this file, and is ignored",
        "line 4: the template \"idle\" is not used",
    ];
    assert_eq!(parse(&text).unwrap().warnings.messages(), expected);
    assert_refused(
        "<Template name=a><Engine/></Template>",
        1,
        "no <Template> holds",
    );
    let twice =
        "<BigShip/><Template name=a><Engine/></Template>\n<Template name=a><Tank/></Template>";
    assert_refused(twice, 2, "taken by an earlier");
}

#[test]
fn templates_cannot_multiply_without_end() {
    let using =
        |templates: String| attached("<StaticEntity template=t0 />").replace('\n', "") + &templates;
    let circle = "<Template name=t0><StaticEntity template=t0 /></Template>";
    assert_refused(&using(circle.into()), 1, "refers to itself");
    let holding = |at: usize, next: usize, count| {
        let copies = format!("<StaticEntity template=t{next} />").repeat(count);
        format!(
            "<Template name=t{at}><StaticEntity><attached>{copies}</attached></StaticEntity></Template>"
        )
    };
    assert_refused(&using(holding(0, 0, 1)), 1, "hold itself");
    let laughs = (0..20).map(|at| holding(at, at + 1, 10)).collect();
    assert_refused(&using(laughs), 1, "copied");
}
