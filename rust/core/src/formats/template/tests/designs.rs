//! The node form, read and written.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{Affine3A, EulerRot, Mat3, Quat, Vec2, Vec3};

use super::*;

fn design(contents: &str) -> String {
    format!("<RigidBody3D>\n{contents}</RigidBody3D>")
}

fn written(ship: &Blueprint) -> (String, Vec<String>) {
    let mut warnings = Warnings::default();
    (write(ship, &mut warnings).unwrap(), warnings.messages())
}

fn holding(class: &str, change: impl FnOnce(&mut Node)) -> Blueprint {
    let mut ship = parse(&design(&format!("<{class}/>"))).unwrap();
    change(&mut ship.nodes[1]);
    ship
}

#[test]
fn a_stored_design_is_written_as_it_was_read() {
    let ship = parse(DESIGN).unwrap();
    assert_eq!(ship.warnings, Warnings::default());
    assert_eq!(written(&ship), (DESIGN.to_owned(), Vec::new()));
    let turn_rate = value(node(&ship, "Drive"), "max_turn_rate");
    assert_eq!(turn_rate, Some(Value::Number(std::f64::consts::FRAC_PI_4)));
    assert_eq!(
        ship.nodes[ship.events[0].target.unwrap()].kind.class(),
        "ForceNode"
    );
}

#[test]
fn no_setting_has_the_name_of_another_attribute_or_of_a_class() {
    let own = "version name id template position direction yaw pitch roll scale scale3d basis";
    for class in Class::all() {
        let mut taken: HashSet<_> = own.split(' ').map(String::from).collect();
        for setting in &class.settings {
            let name = xml::fold(setting.name);
            assert!(
                Class::tagged(&name).is_none() && taken.insert(name),
                "{}",
                setting.name
            );
        }
    }
}

fn random_value(form: &Form, rng: &mut Rng) -> Option<Value> {
    let mut within = |range: &fields::Range| {
        let size = 10_f64.powf(rng.f64() * 12.0 - 6.0);
        ((rng.f64() * 2.0 - 0.5) * size).clamp(
            range.start() + range.start().abs() * 1e-5,
            range.end() * 0.9999,
        )
    };
    Some(match form {
        &Form::Number {
            ref range,
            unit,
            single,
        } => match within(range) * unit {
            number if single => Value::Number((number as f32).into()),
            number => Value::Number(number),
        },
        Form::Pair(range) => Value::Pair(Vec2::from([0; 2].map(|_| within(range) as f32))),
        Form::Vector(range) => Value::Vector(Vec3::from([0; 3].map(|_| within(range) as f32))),
        Form::Color(range) => Value::Color([0; 4].map(|_| within(range) as f32)),
        Form::Switch => Value::Switch(rng.bool()),
        Form::Whole(range) => Value::Integer(rng.i64(range.clone())),
        Form::Choice(words) => Value::Integer(rng.usize(..words.len()) as i64),
        Form::Text => Value::Text((0..9).map(|_| rng.char('\u{1}'..'\u{a1}')).collect()),
        Form::Table(_, form) => Value::Table(vec![("key".into(), random_value(form, rng)?)]),
        Form::Plain => Value::Number(rng.u8(..8).into()),
        Form::Points | Form::Resource(_) => return None,
    })
}

#[test]
fn every_value_of_every_node_comes_back_to_the_last_bit() {
    let mut rng = Rng::with_seed(19);
    let classes = Class::all().filter(|it| it.role == Role::Placed && it.name != SCENE);
    for class in classes.flat_map(|it| [it; 30]) {
        let value = |it: &Setting| Some((it.name, random_value(&it.form, &mut rng)?));
        let values: Vec<_> = class.settings.iter().filter_map(value).collect();
        let (text, warnings) = written(&holding(class.name, |it| it.values = values.clone()));
        assert_eq!(warnings, [""; 0]);
        let mut copy = parse(&text).unwrap().nodes.remove(1).values;
        for (name, value) in &mut copy {
            if let (Form::Number { single: true, .. }, Value::Number(number)) =
                (&class.setting(name).unwrap().form, value)
            {
                *number = (*number as f32).into();
            }
        }
        assert_eq!(copy, values, "{text}");
    }
}

#[test]
fn any_pose_comes_back_and_is_written_alike() {
    let mut rng = Rng::with_seed(20);
    for round in 0..3000 {
        let angles = [0; 3].map(|_| match round % 3 {
            0 => rng.f32() * 7.0,
            1 => f32::from(rng.i8(-12..=12)) * 15_f32.to_radians(),
            _ => (f32::from(rng.i16(..)) / 100.0).to_radians(),
        });
        let turn = Mat3::from_quat(Quat::from_euler(
            EulerRot::YXZ,
            angles[0],
            angles[1],
            angles[2],
        ));
        let scale = [
            Vec3::ONE,
            Vec3::new(2.0, 0.5, 3.0),
            Vec3::new(-1.0, 1.0, 1.0),
            Vec3::splat(0.0123),
        ];
        let scale = Mat3::from_diagonal(scale[rng.usize(..4)]);
        let basis = if rng.u8(..8) == 0 {
            scale * turn
        } else {
            turn * scale
        };
        let pose = Affine3A::from_mat3_translation(basis, Vec3::new(rng.f32(), -0.0, 1e-9));
        let (text, _) = written(&holding("Node3D", |it| it.transform = pose));
        let copy = parse(&text).unwrap();
        assert!(copy.nodes[1].transform.abs_diff_eq(pose, 1e-6), "{text}");
        assert_eq!(written(&copy).0, text);
    }
}

#[test]
fn what_could_not_be_read_back_is_left_out_with_a_warning() {
    let (text, warnings) = written(&holding("OmniLight3D", |it| {
        it.name = "x".repeat(MAX_MESSAGE + 1);
        it.transform = Affine3A::from_scale(Vec3::ZERO);
        it.values = vec![
            ("light_energy", Value::Number(f64::NAN)),
            ("omni_range", Value::Number(7.0)),
            (
                METADATA,
                Value::Table(vec![("a b".into(), Value::Integer(1))]),
            ),
        ];
    }));
    assert_eq!(warnings.len(), 4, "{warnings:?}");
    assert_eq!(
        parse(&text).unwrap().nodes[1].values,
        [("omni_range", Value::Number(7.0))]
    );
}

#[test]
fn a_ship_that_could_not_be_loaded_is_not_written() {
    let mut ship = holding("ShipPart", |_| {});
    ship.nodes.extend(vec![ship.nodes[1].clone(); MAX_PARTS]);
    let problem = write(&ship, &mut Warnings::default()).unwrap_err();
    assert!(problem.cause.contains("5000 parts"), "{problem}");
}

#[test]
fn a_design_names_only_plain_files_of_the_game() {
    for (path, cause) in [
        ("user://a.tscn", "starts with res://"),
        ("uid://abc", "starts with res://"),
        ("/a.tscn", "starts with res://"),
        ("a.tscn", "starts with res://"),
        ("res://parts/../a.tscn", "plain path"),
        ("res://parts/..\\a.tscn", "plain path"),
        ("res:///a.tscn", "plain path"),
        ("res://parts/a.tscn::../../b.tscn", "plain path"),
        ("res://parts/a.gd", "must be a scene"),
        ("res://parts/a.gd::b", "must be a scene"),
        ("res://parts/a.gdextension", "must be a scene"),
        ("#nothing", "names no PackedScene"),
    ] {
        assert_refused(&design(&format!("<Scene file='{path}'/>")), 2, cause);
    }
    assert_refused(
        &design("<MeshInstance3D mesh='user://a.obj'/>"),
        2,
        "inside the model folder",
    );
}

#[test]
fn a_design_reaches_no_other_class_property_or_node() {
    let ship = parse(&design(
        "<resources><GDScript id='a' source_code='x'/></resources>
         <HTTPRequest/><RigidBody3D/><ShipReplicator pilot_peer='2' script='res://a.gd'/>
         <ShipPart name='a'><effects>
           <PartEffect target='.' property='process_mode'/>
           <PartEffect target='.' property='max_contacts_reported'/>
           <PartEffect target='a' property='owner:mass'/>
         </effects></ShipPart>",
    ))
    .unwrap();
    assert_eq!(
        (ship.nodes.len(), ship.resources.len(), ship.events.len()),
        (3, 0, 0)
    );
    assert_eq!(
        (ship.nodes[1].values.len(), ship.warnings.messages().len()),
        (0, 8)
    );
    for target in ["..", "/root", "a/../..", "%Player", ""] {
        let part = format!(
            "<ShipPart name='a'><effects><PartEffect target='{target}'/></effects></ShipPart>"
        );
        assert_refused(&design(&part), 2, "no path from the body");
    }
}

#[test]
fn a_design_is_held_to_its_limits() {
    let resources = |list: &str| format!("<resources>{list}</resources>");
    let ball = |id| format!("<SphereMesh id='{id}' rings='1024' radial_segments='1024'/>");
    let shape = resources("<BoxShape3D id='a'/>");
    for (contents, cause) in [
        (
            resources(&(0..5).map(ball).collect::<String>()),
            "primitive meshes",
        ),
        (
            resources(&ball(0)) + &"<MeshInstance3D mesh='#0'/>".repeat(24),
            "triangles shown",
        ),
        (
            resources("<BoxMesh id='a' subdivide_width='9999'/>"),
            "from 0 to 1024",
        ),
        (
            resources(&format!(
                "<ConvexPolygonShape3D id='a' points='{}'/>",
                "1 ".repeat(3 * 4097)
            )),
            "4096 points",
        ),
        (resources("<BoxMesh id='a'/><BoxMesh id='a'/>"), "taken"),
        (
            shape.clone() + "<MeshInstance3D mesh='#a'/>",
            "names no Mesh",
        ),
        (
            shape + &"<CollisionShape3D shape='#a'/>".repeat(5_500),
            "lie in one place",
        ),
        (
            "<Scene file='res://a.tscn'/>".repeat(MAX_SCENES + 1),
            "5000 scenes",
        ),
        ("<Node>".repeat(65) + &"</Node>".repeat(65), "too deeply"),
        (
            "<Node3D scale='1e4'><Node3D scale='1e4'/></Node3D>".into(),
            "too large",
        ),
        (
            "<Node3D basis='1 0 0 1 0 0 0 0 1'/>".into(),
            "scaled to nothing",
        ),
        (
            resources("<ConvexPolygonShape3D id='a' points='0 0 0 1 1 1 2 2 2'/>"),
            "one line",
        ),
        (
            resources("<TorusMesh id='a' inner_radius='1'/>"),
            "different radii",
        ),
        ("<HoverPad hover_height='-1'/>".into(), "at least"),
    ] {
        assert_refused(&design(&contents), 2, cause);
    }
}

#[test]
fn effects_cannot_take_godots_numbers_out_of_range() {
    for (property, changes, kept) in [
        ("gravity_scale", "* 900, * 900, * 900, * -1", 3),
        ("linear_damp", "- 1.5, - 1.5, + 7, * -1, = -1, = 0", 3),
        ("inertia:x", "- 1, + 5", 1),
    ] {
        let effect = |change: &str| {
            let (operation, value) = change.split_once(' ').unwrap();
            format!(
                "<PartEffect target='.' property='{property}' operation='{operation}' value='{value}'/>"
            )
        };
        let effects: String = changes.split(", ").map(effect).collect();
        let part = format!("<ShipPart><effects>{effects}</effects></ShipPart>");
        let ship = parse(&format!(
            "<RigidBody3D linear_damp='2'>{part}</RigidBody3D>"
        ))
        .unwrap();
        assert_eq!(ship.events.len(), kept, "{property}");
        assert!(ship.warnings.messages()[0].contains("out of its range"));
    }
}
