//! Whatever bytes arrive, they are a sound message or nothing.

use glam::{Quat, Vec2, Vec3};

use super::*;
use crate::devices::seat::Command;
use crate::property::Value;
use crate::replica::*;

/// Every float of [`everything`] but the rotation's, so that each can be found among the bytes.
const MARK: f32 = 0.3;
const WIDE_MARK: f64 = 0.7;

fn everything() -> Vec<Message> {
    let (x, wide, vector) = (MARK, WIDE_MARK, Vec3::splat(MARK));
    let values = [
        Value::Other,
        Value::Switch(true),
        Value::Integer(300),
        Value::Float(x),
        Value::Double(wide),
        Value::Vector(vector),
        Value::Color([x; 4]),
        Value::Text("gás".into()),
    ];
    let (ship, slots) = (Name::of("Ship"), (0..).zip(values.clone()));
    let readings: Vec<_> = slots.clone().map(|it| (it.0, 1, it.1)).collect();
    let entries = values.map(|value| Entry::single(ship, value)).to_vec();
    let sample = Sample {
        time: wide,
        position: vector,
        rotation: Quat::IDENTITY,
        velocity: vector,
        spin: vector,
        center: vector,
    };
    let snapshot = Snapshot { sample, entries };
    let command = Command {
        climb: x,
        forward: x,
        right: x,
        strafe: x,
        pitch: x,
        roll: x,
        brake: x,
        look: Vec2::splat(x),
        ..Command::default()
    };
    let gauges = Gauges {
        shares: vec![(3, 5)],
        sticks: vec![(5, [1, 2, 3])],
        levels: vec![(4, 300)],
        exact: slots.clone().collect(),
    };
    let report = Report {
        tick: Some(5),
        surplus: x,
        sample,
        state: readings.clone(),
    };
    let inputs = Inputs {
        tick: 5,
        seen: wide,
        controls: vec![
            Some(Controls {
                command: Some(command),
                readings,
            }),
            None,
        ],
    };
    let claim = Claim {
        target: ship,
        blow: Blow::Blast {
            center: vector,
            radius: wide,
        },
        amount: wide,
        kind: "laser".into(),
        source: "Ship".into(),
    };
    vec![
        Message::Motion(1, Motion::of(&sample).unwrap()),
        Message::Sample(1, sample),
        Message::Gauges(1, gauges),
        Message::Report(1, report),
        Message::Inputs(1, inputs),
        Message::Update {
            tag: 1,
            changed: slots.collect(),
            added: snapshot.entries.clone(),
        },
        Message::Introduction {
            ship,
            tag: 1,
            offset: wide,
            tick_rate: 60,
            snapshot: snapshot.clone(),
        },
        Message::Handover {
            ship,
            authority: 2,
            snapshot: Some(snapshot),
        },
        Message::Claim(ship, claim),
    ]
}

fn packet() -> Vec<u8> {
    pack(&everything(), (Route::Direct, true, WIDE_MARK)).remove(0)
}

#[test]
fn messages_arrive_as_they_left() {
    assert_eq!(open(&packet()), Ok(everything()));
    assert_eq!(Packet::decode(b"a game's own packet"), None);
}

#[test]
fn a_packet_of_the_wrong_length_or_version_is_refused() {
    let mut bytes = packet();
    for length in 0..bytes.len() {
        assert_eq!(open(&bytes[..length]), Err(PacketError::Malformed));
    }
    bytes.push(0);
    assert_eq!(open(&bytes), Err(PacketError::Malformed));
    bytes[4] = 9;
    assert_eq!(open(&bytes), Err(PacketError::Version(9)));
}

#[test]
fn no_float_can_be_nan_or_infinite() {
    let bytes = packet();
    let mut tried = 0;
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let narrow = (MARK.to_le_bytes().to_vec(), bad.to_le_bytes().to_vec());
        let wide = (
            WIDE_MARK.to_le_bytes().to_vec(),
            f64::from(bad).to_le_bytes().to_vec(),
        );
        let rotation = (1_f32.to_le_bytes().to_vec(), narrow.1.clone());
        for (mark, poison) in [narrow, wide, rotation] {
            for start in (0..bytes.len()).filter(|&start| bytes[start..].starts_with(&mark)) {
                let mut poisoned = bytes.clone();
                poisoned[start..start + poison.len()].copy_from_slice(&poison);
                let outcome = open(&poisoned);
                assert_eq!(outcome, Err(PacketError::Unsound), "{bad} at {start}");
                tried += 1;
            }
        }
    }
    // The time, four samples, seven lists of values, a command, a claim and three lone numbers.
    assert_eq!(tried, 3 * (1 + 4 * 14 + 7 * 9 + 9 + 5 + 3));
}

#[test]
fn whatever_survives_corruption_plays_back_finite() {
    let bytes = packet();
    let mut random = fastrand::Rng::with_seed(1);
    let (sample, entries) = (Sample::default(), Vec::new());
    let mut mirror = Mirror::new(Snapshot { sample, entries });
    let mut legend = Legend::new(1, 0.0, &[], 0.0);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut corrupt = bytes.clone();
        for _ in 0..random.usize(1..4) {
            let (at, from) = (random.usize(..corrupt.len()), random.usize(..corrupt.len()));
            match random.u8(..8) {
                0 => corrupt.swap(at, from),
                1 => corrupt[at.min(from)..=at.max(from)].rotate_left(1),
                _ => corrupt[at] = random.u8(..),
            }
        }
        for message in open(&corrupt)
            .inspect(|_| accepted += 1)
            .unwrap_or_default()
        {
            match message {
                Message::Motion(_, motion) => mirror.add_sample(motion.at(random.f64())),
                Message::Sample(_, sample) => mirror.add_sample(sample),
                Message::Gauges(_, it) => mirror.add_update(0.0, legend.read_gauges(it, 0.0)),
                Message::Update { changed, .. } => _ = legend.read(changed, 0.0),
                Message::Introduction { snapshot, .. } => {
                    legend = Legend::new(1, 0.0, &snapshot.entries, 0.0);
                    mirror.add_snapshot(snapshot);
                }
                _ => continue,
            }
            let shown = mirror.advance(0.1, 0.02).0.sample;
            assert!(shown.position.is_finite() && shown.velocity.is_finite());
            assert!(shown.rotation.is_normalized());
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn motion_is_within_half_a_step_of_the_truth() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| (random.f32() - 0.5) * size));
    for _ in 0..10_000 {
        let sample = Sample {
            position: vector(2000.0),
            rotation: Quat::from_scaled_axis(vector(12.0)),
            velocity: vector(1000.0),
            spin: vector(50.0),
            ..Sample::default()
        };
        let told = Motion::of(&sample).unwrap().at(0.0);
        assert!(told.position.abs_diff_eq(sample.position, 0.51 / 512.0));
        assert!(told.velocity.abs_diff_eq(sample.velocity, 0.51 / 64.0));
        assert!(told.spin.abs_diff_eq(sample.spin, 0.51 / 128.0));
        assert!((told.rotation * sample.rotation.inverse()).xyz().length() < 1e-4);
    }
    let position = Vec3::X * 1e7;
    let remote = Sample {
        position,
        ..Sample::default()
    };
    assert_eq!(Motion::of(&remote), None);
}

#[test]
fn a_long_message_travels_in_parts_and_short_ones_share_a_datagram() {
    let long = Message::Update {
        tag: 1,
        changed: (0..20_000).map(|it| (it, Value::Float(MARK))).collect(),
        added: Vec::new(),
    };
    let messages = [Message::Gone(2), long, Message::Gone(3)];
    let packets = pack(&messages, (Route::Direct, true, 0.0));
    assert!(packets.iter().all(|it| it.len() < 9000));
    let arrive = |packets: &[Vec<u8>]| -> Vec<_> {
        let mut assembly = Assembly::default();
        let cargo = (packets.iter()).map(|it| Packet::decode(it).unwrap().unwrap().cargo);
        cargo.flat_map(|it| assembly.open(it).unwrap()).collect()
    };
    assert_eq!(arrive(&packets), messages);
    assert_eq!(arrive(&packets[2..]), messages[2..], "a late listener");

    let motions = vec![everything().remove(0); 1000];
    let packets = pack(&motions, (Route::Direct, false, 0.0));
    let (last, full) = packets.split_last().unwrap();
    assert!(last.len() < 1340 && full.iter().all(|it| (1280..1340).contains(&it.len())));
    assert_eq!(arrive(&packets), motions);
}

#[test]
fn parts_that_never_end_are_dropped() {
    let (mut assembly, bytes, last) = (Assembly::default(), &[0; 8192][..], false);
    let refused =
        (0..1000).find(|&index| assembly.open(Cargo::Part { index, last, bytes }).is_err());
    assert_eq!(refused, Some(512));
}
