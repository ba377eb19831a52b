//! The exact bytes of version 5, written out from postcard's specification.
//!
//! Peers of one version have to agree on all of this. If a test here fails, raise `VERSION` in
//! `packet.rs`, and only then bring this file up to date.

use glam::{Quat, Vec2, Vec3};

use super::*;
use crate::devices;
use crate::devices::seat::Command;
use crate::property::Value;
use crate::replica::Sample;

/// `PNTL`, the version, a direct route, not reliable, and a time of 2 s.
const HEADER: &str = "504e544c 06 00 00 0000000000000040";

/// The low six bytes of the FNV-1a hash of "a".
const SHIP: &str = "8cec01864cdc";

/// 1, 2 and 3 m in 512ths, 4, 5 and 6 m/s in 64ths, and 7, 8 and 9 rad/s in 128ths. The rotation's
/// largest part is its fourth, and the others are 16383, 30284 and 16383.
const MOTION: &str = "8008 8010 8018 8004 8005 8006 800e 8010 8012 ffff98ecff3f";

/// Seven axes, a look, and the buttons.
const COMMAND: &str = "0000803f 00000000 00000000 00000000 00000000 00000000 0000003f \
                       0000803e00000000 00 01 00";

/// Time, position, rotation, velocity, spin and centre.
const SAMPLE: &str = "000000000000f83f 0000803f0000004000004040 000000009a99193f00000000cdcc4c3f \
                      000080400000a0400000c040 0000e0400000004100001041 000020410000304100004041";

/// One entry, named by the hash of "foobar", with each sort of value after its number.
const ENTRIES: &str = "01 e86739f77141 08 0000 010101 0202d704 03030000003f 0404000000000000d03f \
                       05050000803f0000004000004040 06060000803f0000003f0000803e00000000 \
                       c8070467c3a173";

/// Each class's sent properties: the number, the name, and the type or the members of an enum.
const SENT: &[(&str, &str)] = &[
    (
        "ModularShip",
        "2 health Double, 14 engine_power Double, 15 shield_power Double, \
         16 weapon_power Double, 17 shield Double, 18 shield_wait Double, 19 boost Double, \
         20 boost_wait Double, 21 boosting Switch, 22 boost_active Switch, 23 team Integer, \
         28 last_stage Integer, 29 stages_fired Integer, 31 shielded Double",
    ),
    ("ShipPart", "2 health Double, 9 gone Switch"),
    ("PilotSeat", "0 enabled Switch, 18 occupied Switch"),
    (
        "ForceNode",
        "0 enabled Switch, 2 force Vector, 3 torque Vector, 4 space SPACE_LOCAL|SPACE_WORLD, \
         5 through_center_of_mass Switch, 6 point Vector, \
         7 point_space SPACE_LOCAL|SPACE_WORLD, 8 force_scale Float, 9 allocated Switch, \
         10 scale_value Text, 11 specific_impulse Float, 12 throttle Float",
    ),
    (
        "HoverDrive",
        "0 enabled Switch, 16 climb_input Float, 17 forward_input Float, 18 turn_input Float, \
         19 strafe_input Float, 20 brake_input Float, 21 turn Float, 22 forward_speed Float, \
         23 climb_rate Float, 24 settled Switch, 30 piloted Switch",
    ),
    (
        "HoverPad",
        "0 enabled Switch, 2 hover_height Float, 3 mode MODE_SMOOTH|MODE_SHEETS, \
         4 adhesion Float, 5 sheet_rate Float, 6 sheet_speed Float, 7 reach_variation Float, \
         8 random_seed Integer",
    ),
    (
        "RocketEngine",
        "0 enabled Switch, 16 throttle Float, 17 fuel Double, 18 pitch Float, 19 roll Float, \
         20 speed Float, 21 climb_rate Float, 22 throttle_input Float, 23 pitch_input Float, \
         24 roll_input Float, 25 steer_direction Vector, 26 piloted Switch, \
         27 engine_on Switch, 31 staged Switch",
    ),
    (
        "ThrusterDrive",
        "0 enabled Switch, 3 flight_assist Switch, 10 linear_input Vector, \
         11 angular_input Vector, 36 piloted Switch",
    ),
    (
        "ShipTurret",
        "0 enabled Switch, 8 yaw Float, 9 pitch Float, 13 team Integer, 15 auto_fire Switch, \
         16 aiming Switch, 17 aim_point Vector",
    ),
    (
        "ShipWeapon",
        "0 enabled Switch, 2 rounds Integer, 3 reload_left Double, 5 heat Double, \
         6 overheated Switch, 7 firing Switch, 11 shots Integer, 34 aloft Text",
    ),
    (
        "ShipReplicator",
        "5 pilot_peer Integer, 6 accept_hits Switch",
    ),
    ("PropellantTank", "0 enabled Switch, 3 amount Double"),
    (
        "ShipAutopilot",
        "0 enabled Switch, \
         23 order ORDER_NONE|ORDER_HOLD|ORDER_GO_TO|ORDER_FOLLOW|ORDER_FOLLOW_PATH|\
         ORDER_ATTACK|ORDER_INTERCEPT|ORDER_LAND|ORDER_DOCK, \
         24 destination Vector, 25 face_direction Vector, 29 target_path Text, \
         30 arrived Switch",
    ),
    ("ShipDock", "5 enabled Switch, 7 partner_path Text"),
];

fn snapshot() -> Snapshot {
    let sample = Sample {
        time: 1.5,
        position: Vec3::new(1.0, 2.0, 3.0),
        rotation: Quat::from_xyzw(0.0, 0.6, 0.0, 0.8),
        velocity: Vec3::new(4.0, 5.0, 6.0),
        spin: Vec3::new(7.0, 8.0, 9.0),
        center: Vec3::new(10.0, 11.0, 12.0),
    };
    let fields = vec![
        (0, Value::Other),
        (1, Value::Switch(true)),
        (2, Value::Integer(-300)),
        (3, Value::Float(0.5)),
        (4, Value::Double(0.25)),
        (5, Value::Vector(Vec3::new(1.0, 2.0, 3.0))),
        (6, Value::Color([1.0, 0.5, 0.25, 0.0])),
        (200, Value::Text("gás".into())),
    ];
    let name = Name::of("foobar");
    let entries = vec![Entry { name, fields }];
    Snapshot { sample, entries }
}

fn bytes(hex: &str) -> Vec<u8> {
    let digits = hex.replace(' ', "");
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn each_message() -> Vec<(Message, String)> {
    let Snapshot { sample, entries } = snapshot();
    let (ship, motion) = (Name::of("a"), Motion::of(&sample).unwrap());
    let gauges = Gauges {
        shares: vec![(2, -127)],
        sticks: vec![(3, [1, 2, 3])],
        levels: vec![(4, -300)],
        exact: vec![(5, Value::Switch(true))],
    };
    let report = Report {
        tick: Some(300),
        surplus: 0.5,
        sample,
        state: vec![(6, 7, Value::Float(0.5))],
    };
    let controls = Controls {
        command: Some(Command {
            climb: 1.0,
            brake: 0.5,
            look: Vec2::new(0.25, 0.0),
            fire: true,
            ..Command::default()
        }),
        readings: report.state.clone(),
    };
    let inputs = Inputs {
        tick: 300,
        seen: 2.0,
        controls: vec![Some(controls), None],
    };
    let update = Message::Update {
        tag: 9,
        changed: gauges.exact.clone(),
        added: entries,
    };
    let introduction = Message::Introduction {
        ship,
        tag: 9,
        offset: 2.0,
        tick_rate: 60,
        snapshot: snapshot(),
    };
    let request = Message::Request {
        ship,
        authority: 300,
    };
    let handover = Message::Handover {
        ship,
        authority: 2,
        snapshot: Some(snapshot()),
    };
    let claim = |blow| Claim {
        target: ship,
        blow,
        amount: 0.25,
        kind: "k".into(),
        source: "B".into(),
    };
    let push = Blow::Push {
        direction: Vec3::X,
        point: Some(Vec3::Y),
    };
    let blast = Blow::Blast {
        center: Vec3::new(1.0, 2.0, 3.0),
        radius: 2.0,
    };
    let stray = Stray {
        recipe: Recipe::Design("A".into()),
        lineage: 3,
        part: "B".into(),
        behind: vec![ship],
        parent: ".".into(),
        name: "C".into(),
        authority: 2,
        sample,
    };
    let (two, reading) = ("0000000000000040", "01 06 07 030000003f");
    let claimed = |blow: &str| format!("0a {SHIP} {SHIP} {blow} 000000000000d03f 016b 0142");
    vec![
        (Message::Motion(9, motion), format!("00 09 {MOTION}")),
        (Message::Distant(9, motion), format!("01 09 {MOTION}")),
        (Message::Sample(9, sample), format!("02 09 {SAMPLE}")),
        (
            Message::Gauges(9, gauges),
            "03 09 010281 0103010203 0104d704 01050101".into(),
        ),
        (
            Message::Report(9, report),
            format!("04 09 01ac02 0000003f {SAMPLE} {reading}"),
        ),
        (
            Message::Inputs(9, inputs),
            format!("05 09 ac02 {two} 02 01 01 {COMMAND} {reading} 00"),
        ),
        (update, format!("06 09 01050101 {ENTRIES}")),
        (
            introduction,
            format!("07 {SHIP} 09 {two} 3c {SAMPLE} {ENTRIES}"),
        ),
        (request, format!("08 {SHIP} d804")),
        (handover, format!("09 {SHIP} 04 01 {SAMPLE} {ENTRIES}")),
        (Message::Claim(ship, claim(Blow::Hit)), claimed("00")),
        (Message::Claim(ship, claim(Blow::Collision)), claimed("01")),
        (
            Message::Claim(ship, claim(blast)),
            claimed(&format!("02 0000803f0000004000004040 {two}")),
        ),
        (
            Message::Claim(ship, claim(push)),
            claimed("03 0000803f0000000000000000 01 000000000000803f00000000"),
        ),
        (Message::Gone(300), "0b d804".into()),
        (Message::Strays, "0c".into()),
        (
            Message::Stray(ship, Some(Box::new(stray))),
            format!("0d {SHIP} 01 010141 06 0142 01{SHIP} 012e 0143 04 {SAMPLE}"),
        ),
    ]
}

#[test]
fn each_kind_of_message_has_its_bytes() {
    for (message, body) in each_message() {
        let body = bytes(&body);
        let length = match body.len() as u8 {
            length @ ..128 => vec![length],
            length => vec![length, 1],
        };
        let packet = [bytes(HEADER), vec![0], length, body].concat();
        let packed = pack([&message], (Route::Direct, false, 2.0));
        assert_eq!(packed, [packet.as_slice()], "raise VERSION: {message:?}");
        assert_eq!(open(&packet), Ok(vec![message]));
    }
}

#[test]
fn a_part_and_a_route_have_their_bytes() {
    for (route, hex) in [(Route::To(300), "01d804"), (Route::From(2), "0204")] {
        let packet = Packet {
            route,
            reliable: true,
            time: 2.0,
            cargo: Cargo::Part {
                index: 3,
                last: true,
                bytes: &[7, 8],
            },
        };
        let expected = format!("504e544c 06 {hex} 01 0000000000000040 01 03 01 020708");
        assert_eq!(packet.encode(), bytes(&expected));
    }
}

#[test]
fn a_device_is_named_by_its_path_and_class() {
    assert_eq!(
        Name::of_device("Wing/Gun", "ShipWeapon"),
        Name::of("Wing/Gun<ShipWeapon>")
    );
}

/// With the bytes of each sort of value, this fixes those of every device's entry. Defaults are
/// left out, since peers need not agree on them.
#[test]
fn each_device_sends_its_properties_by_their_numbers() {
    let (all, mut wrong) = (devices::one_of_each(), Vec::new());
    for device in &all {
        let describe = |(number, value): (u8, Value)| {
            let name = device.property(number.into()).unwrap().name;
            let options = device.field(number.into()).unwrap().options();
            let members: Vec<_> = options.iter().map(|it| it.1).collect();
            let text = format!("{value:?}");
            match members.is_empty() {
                true => format!("{number} {name} {}", text.split('(').next().unwrap()),
                false => format!("{number} {name} {}", members.join("|")),
            }
        };
        let entry = Entry::of(Name::of("a"), &**device);
        let sent: Vec<_> = entry.fields.into_iter().map(describe).collect();
        let sent = (device.class(), sent.join(", "));
        wrong.extend((!SENT.contains(&(sent.0, &sent.1))).then_some(sent));
    }
    assert_eq!(wrong, [], "raise VERSION");
    assert_eq!(all.len(), SENT.len(), "raise VERSION for a removed class");
}
