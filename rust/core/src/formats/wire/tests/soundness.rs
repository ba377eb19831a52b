//! Whatever bytes arrive, they are a sound message or nothing.

use std::mem::discriminant;

use glam::{Quat, Vec3};

use super::*;
use crate::devices;
use crate::property::Value;
use crate::replica::*;

/// Every float of [`everything`] but the rotation's, so that each can be found among the bytes.
const MARK: f32 = 0.3;
const WIDE_MARK: f64 = 0.7;

fn everything() -> Message {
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
    let marked = |value: &Value| {
        let alike = |it: &&Value| discriminant(*it) == discriminant(value);
        values.iter().find(alike).unwrap().clone()
    };
    let mut entries: Vec<_> = (devices::one_of_each().iter())
        .map(|it| Entry::of(Name::of(it.class()), &**it))
        .collect();
    for (_, value) in entries.iter_mut().flat_map(|it| &mut it.fields) {
        *value = marked(value);
    }
    entries.extend(values.map(|value| Entry::single(Name::of("Value"), value)));
    let sample = Sample {
        time: wide,
        position: vector,
        rotation: Quat::IDENTITY,
        velocity: vector,
        spin: vector,
        center: vector,
    };
    Message::Handover {
        authority: 2,
        snapshot: Snapshot { sample, entries },
    }
}

fn body(message: &Message) -> Vec<u8> {
    address_of(&message.encode(Name::of("Ship")))
        .unwrap()
        .1
        .to_vec()
}

#[test]
fn a_message_arrives_as_it_left() {
    let packet = everything().encode(Name::of("Ship"));
    let (address, rest) = address_of(&packet).unwrap();
    assert_eq!(address, Name::of("Ship"));
    assert_eq!(Message::decode(rest), Ok(everything()));
    assert_eq!(address_of(b"a game's own packet"), None);
}

#[test]
fn a_packet_of_the_wrong_length_or_version_is_refused() {
    let mut bytes = body(&everything());
    for length in 0..bytes.len() {
        assert_eq!(
            Message::decode(&bytes[..length]),
            Err(PacketError::Malformed)
        );
    }
    bytes.push(0);
    assert_eq!(Message::decode(&bytes), Err(PacketError::Malformed));
    bytes[0] = 9;
    assert_eq!(Message::decode(&bytes), Err(PacketError::Version(9)));
}

#[test]
fn no_float_can_be_nan_or_infinite() {
    let bytes = body(&everything());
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
                assert_eq!(
                    Message::decode(&poisoned),
                    Err(PacketError::Unsound),
                    "{bad} at {start}"
                );
                tried += 1;
            }
        }
    }
    // Motion, force, throttle, hover, pad, rocket, thruster, turret, hull, part and lone values.
    assert_eq!(tried, 3 * (14 + 10 + 1 + 8 + 5 + 12 + 6 + 2 + 8 + 1 + 9));
}

#[test]
fn whatever_survives_corruption_plays_back_finite() {
    let bytes = body(&everything());
    let mut random = fastrand::Rng::with_seed(1);
    let mut mirror = Mirror::new(Feed::default().snapshot(Sample::default()));
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut corrupt = bytes.clone();
        for _ in 0..random.usize(1..4) {
            corrupt[random.usize(..bytes.len())] = random.u8(..);
        }
        if let Ok(Message::Handover { snapshot, .. }) = Message::decode(&corrupt) {
            accepted += 1;
            mirror.add_snapshot(snapshot);
            let shown = mirror.advance(&ReplicaSettings::default(), 0.02).0.sample;
            assert!(shown.position.is_finite() && shown.velocity.is_finite());
            assert!(shown.rotation.is_normalized());
        }
    }
    assert!(accepted > 1000);
}
