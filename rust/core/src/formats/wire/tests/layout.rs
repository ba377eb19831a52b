//! The exact bytes of version 3, written out from postcard's specification.
//!
//! Peers of one version have to agree on all of this. If a test here fails, raise `VERSION` in
//! `packet.rs`, and only then bring this file up to date.

use glam::{Quat, Vec3};

use super::*;
use crate::devices;
use crate::property::Value;
use crate::replica::Sample;

/// `PNTL`, the low six bytes of the FNV-1a hash of "a", and the version.
const HEADER: &str = "504e544c 8cec01864cdc 03";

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
         20 boost_wait Double, 21 boosting Switch, 22 boost_active Switch",
    ),
    ("ShipPart", "2 health Double, 9 gone Switch"),
    ("PilotSeat", "0 enabled Switch, 16 occupied Switch"),
    (
        "ForceNode",
        "0 enabled Switch, 2 force Vector, 3 torque Vector, 4 space SPACE_LOCAL|SPACE_WORLD, \
         5 through_center_of_mass Switch, 6 point Vector, \
         7 point_space SPACE_LOCAL|SPACE_WORLD, 8 force_scale Float, 9 allocated Switch, \
         10 scale_value Text, 11 throttle Float",
    ),
    (
        "HoverDrive",
        "0 enabled Switch, 14 climb_input Float, 15 forward_input Float, 16 turn_input Float, \
         17 turn Float, 18 forward_speed Float, 19 climb_rate Float, 20 settled Switch, \
         26 piloted Switch",
    ),
    (
        "HoverPad",
        "0 enabled Switch, 2 hover_height Float, 3 mode MODE_SMOOTH|MODE_SHEETS, \
         4 sheet_rate Float, 5 sheet_speed Float, 6 reach_variation Float, \
         7 random_seed Integer",
    ),
    (
        "RocketEngine",
        "0 enabled Switch, 13 throttle Float, 14 fuel Double, 15 pitch Float, 16 roll Float, \
         17 speed Float, 18 climb_rate Float, 19 throttle_input Float, 20 pitch_input Float, \
         21 roll_input Float, 22 steer_direction Vector, 23 piloted Switch, 24 engine_on Switch",
    ),
    (
        "ThrusterDrive",
        "0 enabled Switch, 3 flight_assist Switch, 8 linear_input Vector, \
         9 angular_input Vector, 19 piloted Switch",
    ),
    ("ShipTurret", "0 enabled Switch, 8 yaw Float, 9 pitch Float"),
    (
        "ShipWeapon",
        "0 enabled Switch, 2 firing Switch, 5 shots Integer",
    ),
    ("ShipReplicator", ""),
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

#[test]
fn each_kind_of_packet_has_its_bytes() {
    let Snapshot { sample, entries } = snapshot();
    for message in [
        Message::Motion(sample),
        Message::Update { time: 2.0, entries },
        Message::Snapshot(snapshot()),
        Message::Request { authority: 300 },
        Message::Handover {
            authority: 2,
            snapshot: snapshot(),
        },
    ] {
        let body = match message {
            Message::Motion(_) => format!("00 {SAMPLE}"),
            Message::Update { .. } => format!("01 0000000000000040 {ENTRIES}"),
            Message::Snapshot(_) => format!("02 {SAMPLE} {ENTRIES}"),
            Message::Request { .. } => "03 d804".into(),
            Message::Handover { .. } => format!("04 04 {SAMPLE} {ENTRIES}"),
        };
        let packet = bytes(&format!("{HEADER} {body}"));
        assert_eq!(
            message.encode(Name::of("a")),
            packet,
            "raise VERSION: {message:?}"
        );
        assert_eq!(Message::decode(address_of(&packet).unwrap().1), Ok(message));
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
    let all = devices::one_of_each();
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
        let known = SENT.iter().find(|it| it.0 == device.class());
        assert_eq!(
            sent.join(", "),
            known.expect("raise VERSION for a new class").1,
            "raise VERSION: {}",
            device.class()
        );
    }
    assert_eq!(all.len(), SENT.len(), "raise VERSION for a removed class");
}
