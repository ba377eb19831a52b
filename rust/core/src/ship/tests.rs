//! Whole ships, flown over a flat floor with no engine.

use glam::{Mat3, Vec3};

use super::*;
use crate::body::simulation::{DT, assert_near, test_body};
use crate::body::{BodySnapshot, Pose, STANDARD_GRAVITY};
use crate::damage::Change;
use crate::devices::autopilot::{Autopilot, Order};
use crate::devices::force::Force;
use crate::devices::hover::{Hover, LiftMode};
use crate::devices::hull::Hull;
use crate::devices::pad::{Contact, Pad, PadMode};
use crate::devices::part::Part;
use crate::devices::replicator::Replicator;
use crate::devices::rocket::Rocket;
use crate::devices::seat::{Command, Seat};
use crate::devices::thruster::Thruster;
use crate::devices::turret::{Listing, Motion, Roster, Turret};
use crate::devices::weapon::Weapon;

/// Ahead, to the left and above: 45° of yaw from the origin, and a rise of 1 in √8.
const ENEMY: Vec3 = Vec3::new(-40.0, 20.0, -40.0);

/// The ground at a height of 0, and an enemy at rest.
struct Floor;

impl World for Floor {
    fn ground(&mut self, (from, path): (Vec3, Vec3), _: u32, _: Option<&Ground>) -> Option<Ground> {
        let share = -from.y / path.y;
        (from.y >= 0.0 && (0.0..=1.0).contains(&share)).then(|| Ground {
            point: from + path * share,
            contact: Contact {
                distance: path.length() * share,
                normal: Vec3::Y,
                ..Contact::default()
            },
            ..Ground::default()
        })
    }

    fn sight(&mut self, target: Id) -> Option<Sighting> {
        Some(Sighting {
            body: Some(target),
            team: Some(1),
            position: ENEMY,
            velocity: Some(Vec3::ZERO),
        })
    }

    fn targets(&mut self, _: Option<i64>, _: &str) -> std::rc::Rc<Roster> {
        let mut roster = Roster::default();
        roster.fill([Listing {
            target: Id::numbered(1000),
            team: Some(1),
            motion: Motion {
                position: ENEMY,
                velocity: Vec3::ZERO,
            },
        }]);
        roster.into()
    }
}

/// A ship on its body.
#[derive(Clone, Debug)]
struct Craft {
    ship: Ship,
    body: BodySnapshot,
}

impl Craft {
    /// With a seat, a hull and nothing else.
    fn at_height(height: f32) -> Self {
        let (mut ship, mut body) = (Ship::default(), test_body());
        body.pose.origin.y = height;
        ship.fit(None, Hull::default());
        ship.fit(None, Seat::default());
        Self { ship, body }
    }

    fn fit_pads(&mut self, mode: PadMode) {
        for (x, z) in [(-1.0, -1.5), (1.0, -1.5), (-1.0, 1.5), (1.0, 1.5)] {
            let mut pad = Pad::default();
            pad.settings.mode = mode;
            self.ship.fit_at(None, Vec3::new(x, -0.25, z), pad);
        }
    }

    fn fit_thrusters(&mut self, holder: Option<Id>, newtons: f32) {
        let mut drive = Thruster::default();
        drive.settings.gyro_acceleration = 1.0;
        self.ship.fit(holder, drive);
        for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let mut force = Force::default();
            (force.allocated, force.settings.force) = (true, axis * newtons);
            self.ship.fit_at(holder, -axis, force);
        }
    }

    /// Does what a host does for `ticks` steps, and returns the events.
    fn fly(&mut self, ticks: usize, command: Command) -> Vec<Event> {
        let mut space = Workspace::default();
        for _ in 0..ticks {
            self.ship.devices.seats.shared.command = command;
            let moment = Moment::flying(&self.body, DT);
            let outcome = self.ship.step(moment, &mut Floor, &mut space);
            let gravity = self.body.gravity;
            self.body.gravity *= f32::from(!outcome.parked);
            self.body.advance(outcome.wrench, DT);
            self.body.gravity = gravity;
        }
        space.events
    }

    fn change(&mut self, work: impl FnOnce(&mut Change)) -> Vec<Event> {
        let (mut change, mut events) = (Change::new(&mut self.ship, &|_| Vec::new()), Vec::new());
        work(&mut change);
        change.finish(&mut events);
        events
    }

    fn height(&self) -> f32 {
        self.body.pose.origin.y
    }
}

fn ticks(seconds: f32) -> usize {
    (seconds / DT).round() as usize
}

fn forward() -> Command {
    Command {
        forward: 1.0,
        ..Command::default()
    }
}

fn signal(device: Id, name: &'static str, argument: Argument) -> Event {
    let what = Happening::Signal(name, argument);
    Event { device, what }
}

fn shots(events: &[Event]) -> impl Iterator<Item = Id> {
    let is_shot = |it: &&Event| matches!(it.what, Happening::Shot(_));
    events.iter().filter(is_shot).map(|it| it.device)
}

/// Every kind of device, low enough for the pads to bear.
fn gunship() -> Craft {
    let mut craft = Craft::at_height(1.2);
    let hull = &mut craft.ship.devices.hulls.items[0];
    (hull.systems.shield.max, hull.systems.boost.max) = (50.0, 100.0);
    let tail = Some(craft.ship.fit(None, Part::default()));
    craft.fit_pads(PadMode::Sheets);
    craft.fit_thrusters(tail, 300.0);
    let ship = &mut craft.ship;
    let (mut hover, mut rocket) = (Hover::default(), Rocket::default());
    hover.lift_mode = LiftMode::Pads;
    rocket.settings.thrust = 0.2;
    ship.fit(None, hover);
    ship.fit(tail, rocket);
    ship.fit(tail, crate::devices::tank::Tank::default());
    let turret = ship.fit_at(None, Vec3::Y, Turret::default());
    ship.fit_at(Some(turret), Vec3::new(0.0, 1.0, -0.5), Weapon::default());
    ship.fit_at(None, Vec3::NEG_Z, Weapon::default());
    ship.fit(tail, crate::devices::dock::Dock::default());
    ship.fit(None, Replicator::default());
    ship.fit(None, Autopilot::default());
    craft
}

fn weaving(tick: usize) -> Command {
    let wave = |rate: f32| (tick as f32 * DT * rate).sin();
    Command {
        climb: 0.5 + 0.3 * wave(5.0),
        forward: 0.2 * wave(1.0),
        right: 0.1 * wave(3.0),
        strafe: wave(2.0),
        pitch: 0.1 * wave(7.0),
        roll: 0.1 * wave(4.0),
        brake: 0.0,
        look: Default::default(),
        boost: tick % 40 < 15,
        fire: tick % 50 < 35,
        stage: false,
    }
}

/// The body and every property. A float's text tells all of its bits, the sign of zero too.
fn portrait(craft: &Craft) -> String {
    let fields = craft.ship.all().flat_map(|device| {
        let saved = move |index| device.field(index).map(|it| it.save());
        (device.properties()).map(move |(index, it)| (it.name, device.read(index), saved(index)))
    });
    format!("{:?} {:?}", craft.body, fields.collect::<Vec<_>>())
}

#[test]
fn a_clone_taken_in_flight_replays_bit_for_bit() {
    let mut craft = gunship();
    for tick in 0..200 {
        craft.fly(1, weaving(tick));
    }
    let hull = craft.ship.hull().unwrap().fitting.id;
    craft.change(|it| it.hit(hull, 30.0, ""));
    let mut clone = craft.clone();

    let (mut record, mut acted) = (Vec::new(), Vec::new());
    for tick in 200..260 {
        let events = craft.fly(1, weaving(tick));
        let pushing = craft
            .ship
            .pushes
            .iter()
            .filter(|it| it.1 != Default::default());
        acted.extend(pushing.map(|it| it.0).chain(shots(&events)));
        record.push(format!("{events:?} {}", portrait(&craft)));
    }
    for (tick, recorded) in (200..260).zip(record) {
        let events = clone.fly(1, weaving(tick));
        assert_eq!(
            format!("{events:?} {}", portrait(&clone)),
            recorded,
            "tick {tick}"
        );
    }

    // An idle device would replay whatever its step did.
    assert!(
        craft
            .ship
            .devices
            .racks()
            .iter()
            .all(|it| it.at(0).is_some())
    );
    assert!(
        craft
            .ship
            .rack::<Force>()
            .all()
            .iter()
            .any(|it| it.throttle > 0.0)
    );
    let acting = [
        Hover::CLASS,
        Pad::CLASS,
        Rocket::CLASS,
        Thruster::CLASS,
        Weapon::CLASS,
    ];
    for device in craft.ship.all().filter(|it| acting.contains(&it.class())) {
        assert!(
            acted.contains(&device.fitting().id),
            "an idle {}",
            device.class()
        );
    }
}

#[test]
fn an_autopilot_and_its_clone_fly_to_a_point_with_no_engine() {
    let mut craft = Craft::at_height(30.0);
    let (mut pilot, goal) = (Autopilot::default(), Vec3::new(40.0, 50.0, 80.0));
    (pilot.order, pilot.destination) = (Order::GoTo, goal);
    craft.ship.fit(None, Hover::default());
    let pilot = craft.ship.fit(None, pilot);
    craft.fly(ticks(2.0), Command::default());
    let mut clone = craft.clone();
    // The seat's keys count for nothing under an order.
    let events = craft.fly(ticks(12.0), forward());
    assert_eq!(events, [signal(pilot, "arrived", Argument::None)]);
    assert_near(craft.body.pose.origin.distance(goal), 0.0, 0.5);
    clone.fly(ticks(12.0), forward());
    assert_eq!(portrait(&clone), portrait(&craft));
}

#[test]
fn a_hover_drive_holds_its_altitude_at_rest_and_at_top_speed() {
    let mut craft = Craft::at_height(30.0);
    craft.ship.fit(None, Hover::default());
    for (command, speed) in [(Command::default(), 0.0), (forward(), 25.0)] {
        for _ in 0..ticks(10.0) {
            craft.fly(1, command);
            assert_near(craft.height(), 30.0, 0.01);
        }
        assert_near(-craft.body.velocity.z, speed, 0.01);
    }
}

#[test]
fn two_drives_take_the_weight_away_once() {
    let mut craft = Craft::at_height(30.0);
    // The thrusters would follow a dipped nose downward.
    let mut hover = Hover::default();
    hover.settings.pitch_angle = 0.0;
    craft.ship.fit(None, hover);
    craft.fit_thrusters(None, 8000.0);
    craft.fly(ticks(5.0), forward());
    assert_near(craft.height(), 30.0, 0.01);
}

#[test]
fn a_dropped_ship_comes_to_rest_at_its_pads_height() {
    let mut craft = Craft::at_height(0.0);
    craft.body.pose = Pose::new(Mat3::from_rotation_z(0.2), Vec3::Y * 3.0);
    craft.fit_pads(PadMode::Smooth);
    craft.fly(ticks(10.0), Command::default());
    assert_near(craft.height(), 1.25, 0.01);
    assert_near(craft.body.pose.rotation.y_axis.x, 0.0, 0.01);
}

#[test]
fn a_destroyed_part_takes_its_drive_out_until_it_is_repaired() {
    let mut craft = Craft::at_height(100.0);
    craft.body.linear_damp = 0.0;
    let pod = craft.ship.fit(None, Part::default());
    let wing = craft.ship.fit(None, Part::default());
    let drive = craft.ship.fit(Some(pod), Hover::default());
    let power = |on| signal(drive, "power_changed", Argument::Switch(on));

    // A part absorbs half of a hit, and has 100 health.
    assert_eq!(craft.change(|it| it.hit(wing, 200.0, "")), []);
    assert_eq!(craft.change(|it| it.hit(pod, 198.0, "")), []);
    craft.fly(ticks(1.0), Command::default());
    assert_near(craft.height(), 100.0, 1e-3);

    assert_eq!(craft.change(|it| it.hit(pod, 2.0, "")), [power(false)]);
    craft.fly(ticks(2.0), forward());
    // Velocity is integrated before position, so the fall is g·t·(t + dt)/2.
    assert_near(craft.height(), 100.0 - STANDARD_GRAVITY * (2.0 + DT), 0.01);
    assert_eq!(craft.body.velocity.z, 0.0);

    assert_eq!(craft.change(|it| it.repair(pod, 1.0)), [power(true)]);
    craft.fly(ticks(8.0), Command::default());
    assert_near(craft.body.velocity.y, 0.0, 0.01);
}

#[test]
fn a_destroyed_ship_neither_pushes_nor_fires() {
    let mut craft = gunship();
    for tick in 0..200 {
        craft.fly(1, weaving(tick));
    }
    let hull = craft.ship.hull().unwrap().fitting.id;
    craft.change(|it| it.set_health(hull, 0.0));
    let mut stone = craft.body;
    for tick in 200..260 {
        assert_eq!(shots(&craft.fly(1, weaving(tick))).count(), 0);
        stone.advance(Default::default(), DT);
    }
    assert_eq!(craft.body, stone);
}

#[test]
fn a_turret_turns_to_an_enemy_and_fires_at_its_weapons_rate() {
    let mut craft = Craft::at_height(0.0);
    craft.body.gravity = Vec3::ZERO;
    let turret = craft.ship.fit(None, Turret::default());
    let gun = craft
        .ship
        .fit_at(Some(turret), Vec3::NEG_Z, Weapon::default());
    craft.ship.fit(None, Weapon::default());
    craft.fly(ticks(3.0), Command::default());

    let aim = craft.ship.get::<Turret>(turret).unwrap().state.aim;
    assert_near(aim.yaw, 45_f32.to_radians(), 1e-3);
    assert_near(aim.pitch, 8_f32.sqrt().recip().atan(), 1e-3);
    let muzzle = craft.ship.device(gun).unwrap().fitting().mount.origin;
    assert_near(muzzle.distance(ENEMY / 60.0), 0.0, 1e-3);
    let events = craft.fly(ticks(2.0), Command::default());
    assert_eq!(shots(&events).collect::<Vec<_>>(), [gun; 10]);
}
