use glam::Vec3;

use super::history::coast;
use super::*;
use crate::body::BodySnapshot;
use crate::body::simulation::test_body;
use crate::devices::hover::Hover;
use crate::devices::hull::Hull;
use crate::devices::seat::{Command, Seat};
use crate::devices::turret::Turret;
use crate::devices::weapon::Weapon;
use crate::property::{Piloted, Value};
use crate::replica::Sample;
use crate::ship::{Id, Moment, Ship, Workspace, World};

const DT: f32 = 1.0 / 60.0;

struct Void;

impl World for Void {}

fn skiff() -> (Ship, Id) {
    let mut ship = Ship::default();
    ship.fit(None, Hull::default());
    ship.fit(None, Weapon::default());
    let drive = ship.fit(None, Hover::default());
    (ship, drive)
}

fn set(ship: &Ship, id: Id, name: &str, value: Value) -> Input {
    let (index, _) = ship.device(id).unwrap().find(name).unwrap();
    Input {
        settings: vec![(id, index as u8, value)],
        ..Input::default()
    }
}

fn fly(ship: &mut Ship, body: &mut BodySnapshot, history: Option<&mut History>) {
    let before = *body;
    let outcome = ship.step(
        Moment::flying(body, DT),
        &mut Void,
        &mut Workspace::default(),
    );
    coast(body, &outcome, DT);
    if let Some(history) = history {
        history.close((&before, &outcome, body), DT, |_, _| None);
    }
}

#[test]
fn a_replay_ends_where_the_authority_will_be() {
    let (mut pilot, drive) = skiff();
    let (mut server, mut history) = (pilot.clone(), History::starting_at(7));
    let (mut body, mut truth) = (test_body(), test_body());
    truth.velocity = Vec3::new(3.0, 0.0, -1.0);
    let (told, state) = (Sample::of(&truth), server.report_state());
    for tick in 0..12 {
        let input = set(
            &pilot,
            drive,
            "turn_input",
            Value::Float(tick as f32 / 12.0),
        );
        input.apply(&mut pilot);
        input.apply(&mut server);
        history.open(&pilot, input, &body, DT);
        fly(&mut pilot, &mut body, Some(&mut history));
        fly(&mut server, &mut truth, None);
    }
    let word = (&told, &state[..]);
    assert_eq!(history.judge(&pilot, (6, 0.0), word), Verdict::Unknown);
    assert_eq!(history.judge(&pilot, (19, 0.0), word), Verdict::Unknown);
    assert_eq!(history.judge(&pilot, (7, 0.0), word), Verdict::Wrong);
    let stage = Stage {
        ship: &pilot,
        body: &body,
        world: &mut Void,
        dt: DT,
    };
    let (_, sample) = history.replay(stage, word).unwrap();
    assert!(sample.position.abs_diff_eq(truth.pose.origin, 1e-4));
    assert!(sample.spin.abs_diff_eq(truth.spin, 1e-4) && truth.spin.length() > 0.01);
    assert_eq!(history.judge(&pilot, (7, 0.0), word), Verdict::Agreed);
}

#[test]
fn a_pilot_sets_only_inputs_and_only_within_their_ranges() {
    let (mut ship, _) = skiff();
    ship.fit(None, Seat::default());
    let turret = ship.fit(None, Turret::default());
    let turret_gun = ship.fit(Some(turret), Weapon::default());
    let read = |ship: &Ship| -> Vec<Setting> {
        let fields = |it: &dyn crate::ship::AnyDevice| -> Vec<_> {
            let indices = it.properties().map(|it| it.0);
            (indices.map(|at| (it.fitting().id, at as u8, it.read(at)))).collect()
        };
        ship.all().flat_map(fields).collect()
    };
    let before = read(&ship);
    for value in [
        Value::Switch(true),
        Value::Float(1e9),
        Value::Vector(Vec3::splat(1e9)),
    ] {
        let input = Input {
            command: Command {
                forward: 1e9,
                ..Command::default()
            },
            settings: before
                .iter()
                .map(|it| (it.0, it.1, value.clone()))
                .collect(),
        };
        let mut forged = ship.clone();
        input.apply(&mut forged);
        assert_eq!(forged.rack::<Seat>().shared.command.forward, 1.0);
        let changed = read(&forged).into_iter().filter(|it| !before.contains(it));
        for (id, index, value) in changed {
            let property = ship.device(id).unwrap().property(index.into()).unwrap();
            assert!(property.piloted != Piloted::Never && id != turret_gun);
            let most = if property.name == "burst" {
                1024.0
            } else {
                1.0
            };
            assert!(
                value.number().is_none_or(|it| it == most || it == 1.0),
                "{}",
                property.name
            );
        }
    }
}

/// The `forward_input` of each step, for a pilot whose tick `n` asks for `n / 1000`.
fn play(steps: u32, mut arrivals: impl FnMut(u32) -> Vec<u32>) -> Vec<u32> {
    let ((mut ship, drive), mut queue) = (skiff(), Queue::default());
    let step = |step| {
        for tick in arrivals(step) {
            queue.expect(tick);
            if queue.wants(tick) {
                let value = Value::Float(tick as f32 / 1000.0);
                queue.add(tick, set(&ship, drive, "forward_input", value), 0.0);
            }
        }
        queue.align(DT);
        queue.play(&mut ship, 0.0, DT);
        (ship.get::<Hover>(drive).unwrap().input.forward * 1000.0).round() as u32
    };
    (0..steps).map(step).collect()
}

#[test]
fn inputs_are_played_in_order_and_a_missing_one_is_the_last_again() {
    let played = play(10, |step| match step {
        1 => vec![],
        2 => vec![102, 101],
        3 => vec![100],
        _ => vec![100 + step],
    });
    assert_eq!(played, [0, 0, 0, 0, 100, 101, 102, 102, 104, 105]);
}

#[test]
fn a_quarter_of_a_second_of_silence_centres_the_controls() {
    let played = play(40, |step| {
        (step < 10).then_some(100 + step).into_iter().collect()
    });
    assert!(played[13..27].iter().all(|&it| it == 109));
    assert!(played[30..].iter().all(|&it| it == 0));
}

#[test]
fn a_pilot_that_stalls_races_or_starts_again_is_found() {
    for jump in [-20, 60, -400] {
        let number = |step: u32| (500 + step).saturating_add_signed(jump * i32::from(step > 20));
        let played = play(80, |step| vec![number(step)]);
        assert_eq!(played[79], number(79) - 4, "{jump}");
    }
}

#[test]
fn any_tick_numbers_leave_the_queue_working() {
    let mut random = fastrand::Rng::with_seed(3);
    let played = play(400, |step| match step {
        ..300 => (0..200)
            .map(|_| random.u32(..) >> random.u32(..32))
            .collect(),
        _ => vec![step],
    });
    assert_eq!(played[399], 395);
}

#[test]
fn a_trail_gives_the_past_between_ticks_and_none_from_before_a_teleport() {
    let mut trail = Trail::default();
    let at = |x: f32| Sample {
        position: Vec3::X * x,
        velocity: Vec3::X * 60.0,
        ..Sample::default()
    };
    (0..=100).for_each(|tick| trail.add(at(tick as f32), DT));
    assert_eq!(trail.back(2.5).unwrap().origin, Vec3::X * 97.5);
    assert!(trail.back(1e9).unwrap().origin.x >= 100.0 - 60.0 * LONGEST_REWIND - 1.0);
    trail.add(at(900.0), DT);
    assert_eq!(trail.back(2.5).unwrap().origin, Vec3::X * 900.0);
}
