//! The core flies a ship by itself as both physics engines do.

use anyhow::{Context, Result};
use glam::{Mat3, Vec3};
use pintle_core::body::{BodySnapshot, Pose};
use pintle_core::devices;
use pintle_core::formats::save::{Body, Save, Vector};
use pintle_core::ship::{Id, Moment, Ship, Workspace, World};
use pintle_tests::{Engine, TIMEOUT, capture, project};

/// These three are as in `fixtures/free_flight.gd`.
const MASS: f32 = 300.0;
const TICKS: usize = 12;
const SHIPS: usize = 4;
const DT: f32 = 1.0 / 60.0;

struct EmptySpace;

impl World for EmptySpace {}

fn matrix(columns: [Vector; 3]) -> Mat3 {
    let [x, y, z] = columns.map(Vec3::from);
    Mat3::from_cols(x, y, z)
}

fn snapshot(body: &Body) -> Result<BodySnapshot> {
    let step = body.last_step.context("the body has not been stepped")?;
    let pose = Pose::new(matrix(body.basis), body.position.into());
    Ok(BodySnapshot {
        pose,
        center_of_mass: pose.rotation * Vec3::from(body.center_of_mass),
        velocity: body.linear_velocity.into(),
        spin: body.angular_velocity.into(),
        mass: MASS,
        inverse_inertia: pose.rotation * matrix(step.inverse_inertia) * pose.rotation.transpose(),
        gravity: step.gravity.into(),
        linear_damp: step.linear_damp.into(),
        angular_damp: step.angular_damp.into(),
        ..BodySnapshot::default()
    })
}

fn ship(save: &Save) -> Result<Ship> {
    let mut ship = Ship::default();
    for ((path, node), number) in save.nodes.iter().zip(1..) {
        let mut device = devices::make(node.class).context("unknown class")?;
        device.fitting_mut().id = Id(u64::try_into(number)?);
        for (index, value) in save.settings_for(path, &*device) {
            device.store(index, value);
        }
        node.load(&mut *device);
        ship.add(device);
    }
    Ok(ship)
}

/// How far the core's ship ends from the engine's, at the worst of three points 3 m out, in m.
fn error(start: &Save, end: &Save) -> Result<f32> {
    let (mut ship, mut body) = (ship(start)?, snapshot(&start.body)?);
    for _ in 0..TICKS {
        let at = Moment::flying(&body, DT);
        let outcome = ship.step(at, &mut EmptySpace, &mut Workspace::default());
        body.advance(outcome.wrench, DT);
    }
    let (ours, theirs) = (body.pose, snapshot(&end.body)?.pose);
    let gaps = Vec3::AXES.map(|axis| ours.point(3.0 * axis).distance(theirs.point(3.0 * axis)));
    Ok(gaps.into_iter().max_by(f32::total_cmp).unwrap_or(f32::NAN))
}

#[test]
fn twelve_ticks_of_free_flight_are_within_a_millimetre_of_both_engines() -> Result<()> {
    for engine in Engine::ALL {
        let project = project(engine)?;
        let mut godot = project.godot();
        godot.args(["--fixed-fps", "60"]);
        godot.args(["--script", "res://tests/fixtures/free_flight.gd"]);
        let log = capture(&mut godot, TIMEOUT)?;
        log.ensure_clean()?;
        let states = log.text.lines().filter_map(|it| it.strip_prefix("state "));
        let states: Vec<_> = states.map(Save::read).collect::<Result<_, _>>()?;
        assert_eq!(states.len(), 2 * SHIPS);
        for (number, pair) in states.chunks(2).enumerate() {
            let error = error(&pair[0], &pair[1])?;
            println!("{engine:?}, ship {number}: {:.3} mm", 1e3 * error);
            assert!(error < 1e-3, "{engine:?}: ship {number} is {error} m off");
        }
    }
    Ok(())
}
