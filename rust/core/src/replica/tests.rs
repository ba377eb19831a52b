//! A feed and a mirror, with a poor network between them.

use glam::{Quat, Vec3};

use crate::devices::turret::Aim;
use crate::formats::wire::{Entry, Message, Name, Snapshot};
use crate::property::Value;
use crate::replica::*;

const DT: f32 = 1.0 / 60.0;

#[derive(Default)]
struct Network {
    /// The most that a packet is held up, in ticks.
    jitter: usize,
    loss: f32,
    /// The ticks in which everything is lost.
    outage: std::ops::Range<usize>,
}

/// What a replica shows at each tick of a flight, and how many packets that took.
fn play(network: &Network, seconds: f32, path: impl Fn(f32) -> Sample) -> (Vec<Shown>, usize) {
    let settings = ReplicaSettings::default();
    let (mut viewer, mut cadence) = (Viewer::default(), Cadence::default());
    let mut mirror = mirror_at(path(0.0));
    let mut random = fastrand::Rng::with_seed(7);
    let (mut in_transit, mut shown, mut sent) = (Vec::new(), Vec::new(), 0);
    for tick in 0..(seconds / DT) as usize {
        let time = tick as f64 * f64::from(DT);
        if cadence.is_due(settings.send_rate, DT) {
            let sample = Sample {
                time,
                ..path(time as f32)
            };
            for message in viewer.motion(0, sample, false) {
                sent += 1;
                if random.f32() >= network.loss && !network.outage.contains(&tick) {
                    in_transit.push((tick + random.usize(..=network.jitter), (time, message)));
                }
            }
        }
        for (_, (time, message)) in in_transit.extract_if(.., |(due, _)| *due <= tick) {
            mirror.add_sample(match message {
                Message::Motion(_, motion) => motion.at(time),
                Message::Sample(_, sample) => sample,
                _ => unreachable!(),
            });
        }
        shown.push(mirror.advance(settings.delay, DT).0);
    }
    (shown, sent)
}

fn mirror_at(sample: Sample) -> Mirror {
    let entries = Vec::new();
    Mirror::new(Snapshot { sample, entries })
}

fn moving(position: Vec3, velocity: Vec3) -> Sample {
    Sample {
        position,
        velocity,
        ..Sample::default()
    }
}

fn straight(time: f32) -> Sample {
    moving(Vec3::X * 25.0 * time, Vec3::X * 25.0)
}

fn speeds(shown: &[Shown]) -> impl Iterator<Item = f32> {
    let step = |pair: &[Shown]| pair[1].sample.position - pair[0].sample.position;
    shown.windows(2).map(move |pair| step(pair).x / DT)
}

#[test]
fn a_straight_flight_is_shown_at_its_speed_and_the_delay_behind() {
    let (shown, sent) = play(&Network::default(), 5.0, straight);
    assert!(sent.abs_diff(150) <= 1, "{sent} packets");
    // Places are rounded to 1/512 m, 30 times a second.
    assert!(speeds(&shown[10..]).all(|speed| (speed - 25.0).abs() < 30.0 / 512.0));
    let lag = 240.0 * DT - shown[240].sample.position.x / 25.0;
    assert!((lag - 0.1).abs() < 1e-3, "{lag} s");
}

#[test]
fn jitter_and_loss_hardly_change_the_speed() {
    let network = Network {
        jitter: 4,
        loss: 0.2,
        ..Network::default()
    };
    let (shown, _) = play(&network, 20.0, straight);
    for speed in speeds(&shown[60..]) {
        assert!((speed - 25.0).abs() < 2.0, "{speed} m/s");
    }
}

#[test]
fn a_circle_is_followed_between_samples_even_when_many_are_lost() {
    let circle = |time: f32| {
        let rotation = Quat::from_rotation_y(2.0 * time);
        Sample {
            rotation,
            spin: Vec3::Y * 2.0,
            ..moving(rotation * Vec3::X * 20.0, rotation * Vec3::NEG_Z * 40.0)
        }
    };
    let network = Network {
        outage: 100..102,
        ..Network::default()
    };
    // A chord across the gap would cut 4 cm inside.
    for Shown { sample, .. } in &play(&network, 3.0, circle).0[10..] {
        let truth = circle(sample.time as f32);
        assert!(sample.position.distance(truth.position) < 0.005);
        assert!(sample.rotation.dot(truth.rotation).abs() > 1.0 - 1e-6);
    }
}

#[test]
fn a_coasting_body_spins_about_its_centre_of_mass() {
    let sample = Sample {
        spin: Vec3::Y * std::f32::consts::PI,
        center: Vec3::X,
        ..Sample::default()
    };
    assert!(sample.ahead(1.0).position.abs_diff_eq(Vec3::X * 2.0, 1e-5));
}

#[test]
fn an_outage_ends_in_a_glide_and_not_a_jump() {
    let network = Network {
        outage: 60..90,
        ..Network::default()
    };
    let (shown, _) = play(&network, 4.0, straight);
    assert!(shown[1..].iter().all(|shown| !shown.jumped));
    assert!(speeds(&shown).all(|speed| (0.0..75.0).contains(&speed)));
    assert!(speeds(&shown[150..]).all(|speed| (speed - 25.0).abs() < 0.1));
}

#[test]
fn a_silent_authority_leaves_the_replica_standing() {
    let network = Network {
        outage: 61..1000,
        ..Network::default()
    };
    let last = play(&network, 5.0, straight).0.pop().unwrap().sample;
    assert!((last.position.x - 25.0 * 1.25).abs() < 1e-3);
    assert_eq!(last.velocity, Vec3::ZERO);
}

#[test]
fn a_crash_is_not_overshot_and_rest_is_exact_and_cheap() {
    let crash = |time: f32| match time < 1.005 {
        true => straight(time),
        false => moving(Vec3::X * 25.125, Vec3::ZERO),
    };
    let (shown, sent) = play(&Network::default(), 11.0, crash);
    assert!(shown.iter().all(|shown| shown.sample.position.x <= 25.125));
    assert_eq!(shown[600].sample.position, Vec3::X * 25.125);
    assert!(sent < 50, "{sent} packets");
}

#[test]
fn a_ship_sets_off_on_time_after_a_long_rest() {
    let start = |time: f32| match time < 2.9 {
        true => Sample::default(),
        false => straight(time - 2.9),
    };
    for Shown { sample, .. } in play(&Network::default(), 4.0, start).0 {
        let truth = start(sample.time as f32);
        assert!(sample.position.distance(truth.position) < 0.05);
    }
}

#[test]
fn a_teleport_is_one_jump() {
    let hop = |time: f32| moving(Vec3::X * 100.0 * f32::from(time > 1.0), Vec3::ZERO);
    let (shown, _) = play(&Network::default(), 2.0, hop);
    assert!(
        shown
            .iter()
            .all(|it| [0.0, 100.0].contains(&it.sample.position.x))
    );
    assert_eq!(shown[1..].iter().filter(|shown| shown.jumped).count(), 1);
}

#[test]
fn an_authority_whose_clock_starts_again_is_followed() {
    let old = Sample {
        time: 500.0,
        ..Sample::default()
    };
    let mut mirror = mirror_at(old);
    mirror.add_sample(moving(Vec3::Y, Vec3::ZERO));
    let (shown, _) = mirror.advance(0.1, DT);
    assert_eq!(shown.sample.position, Vec3::Y);
}

#[test]
fn only_news_is_sent_and_it_waits_for_the_delay() {
    let (name, mut feed) = (Name::of("Engine"), Feed::default());
    let entry = |throttle| Entry {
        name,
        fields: vec![(0, Value::Switch(true)), (1, Value::Float(throttle))],
    };
    feed.note_entry(entry(0.0), 0.0);
    let (mut viewer, entries) = (Viewer::new(&feed), feed.entries(0));
    let mut legend = Legend::new(0, 0.0, &entries, 0.0);
    let sample = Sample::default();
    let mut mirror = Mirror::new(Snapshot { sample, entries });
    for same in [0.0, f32::NAN] {
        feed.note_entry(entry(same), 0.0);
        assert_eq!(viewer.update(0, &feed), None);
    }
    feed.note_entry(entry(1.0), 0.0);
    let Some(Message::Update { changed, .. }) = viewer.update(0, &feed) else {
        panic!("no update");
    };
    assert_eq!(changed, [(1, Value::Float(1.0))]);

    mirror.add_update(0.0, legend.read(changed, 0.0));
    assert_eq!((0..60).position(|_| mirror.advance(0.1, DT).1), Some(6));
    assert_eq!(mirror.known().all(), [entry(1.0)]);
}

#[test]
fn a_field_that_keeps_changing_may_be_lost_and_arrives_exactly_once_it_settles() {
    let (key, mut feed) = ((Name::of("Drive"), 3), Feed::default());
    feed.note(key, Value::Float(0.0), Manner::Share, 0.0);
    let (mut viewer, mut certain) = (Viewer::new(&feed), Vec::new());
    let mut legend = Legend::new(0, 0.0, &feed.entries(0), 0.0);
    for tick in 1..90 {
        let (time, value) = (f64::from(tick) / 30.0, tick.min(60) as f32 / 61.0);
        feed.note(key, Value::Float(value), Manner::Share, time);
        if let Some(Message::Update { changed, .. }) = viewer.update(0, &feed) {
            certain.extend(changed);
        }
        if let Some(Message::Gauges(_, gauges)) = viewer.gauges(0, &feed, time) {
            assert!((2..=60).contains(&tick));
            let told = legend.read_gauges(gauges.clone(), time)[0].fields[0]
                .1
                .number();
            assert!((told.unwrap() - f64::from(value)).abs() <= 0.5 / 127.0);
            assert_eq!(legend.read_gauges(gauges, time - 0.01), [], "overtaken");
        }
    }
    assert_eq!(certain, [1.0, 60.0].map(|it| (0, Value::Float(it / 61.0))));
}

#[test]
fn ships_of_one_rate_are_sent_in_the_same_ticks_and_distant_ones_take_turns() {
    for hz in [30, 60, 240] {
        let dt = 1.0 / hz as f32;
        let beats = (1..=10 * hz).map(|tick| Beat {
            time: f64::from(tick) * f64::from(dt),
            dt,
        });
        let due = |tag, distant| beats.clone().map(move |it| it.due(30.0, tag, distant));
        assert!(
            due(1, false)
                .zip(due(2, false))
                .all(|it| it.0.motion == it.1.motion)
        );
        assert!(
            due(1, true)
                .zip(due(2, true))
                .all(|it| !(it.0.motion && it.1.motion))
        );
        assert_eq!(due(1, false).filter(|it| it.motion).count(), 300);
        assert_eq!(due(1, false).filter(|it| it.gauges).count(), 100);
        assert_eq!(due(1, true).filter(|it| it.motion).count(), 20);
    }
}

#[test]
fn a_turret_turns_the_short_way_and_arrives() {
    let (mut aim, wanted) = (
        Aim {
            yaw: 3.0,
            pitch: 0.0,
        },
        Aim {
            yaw: -3.0,
            pitch: 0.5,
        },
    );
    for _ in 0..30 {
        aim = aim.eased_toward(wanted, DT);
        assert!(aim.yaw.abs() > 2.999);
    }
    assert_eq!(aim, wanted);
}
