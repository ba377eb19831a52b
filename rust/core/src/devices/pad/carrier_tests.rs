//! A whole craft on ground that moves or holds it.

use glam::{Mat3, Vec3};

use super::{Contact, Pad};
use crate::body::simulation::{DT, assert_near, test_body};
use crate::body::{BodySnapshot, Wrench};
use crate::devices::hover::{Hover, LiftMode};
use crate::ship::{Ground, Moment, Ship, Workspace, World};

/// A level deck at a height of 0.
struct Deck(BodySnapshot);

impl World for Deck {
    fn ground(&mut self, (from, path): (Vec3, Vec3), _: u32, _: Option<&Ground>) -> Option<Ground> {
        let (deck, path) = (&self.0, path * (-from.y / path.y));
        let lever = from + path - deck.pose.origin;
        let contact = Contact {
            distance: path.length(),
            normal: Vec3::Y,
            velocity: deck.velocity + deck.spin.cross(lever),
            spin: deck.spin,
            lever,
            give: 0.0,
        };
        Some(Ground {
            contact,
            ..Ground::default()
        })
    }
}

/// Its pads lie further ahead of its centre of mass than behind.
fn craft(turn: f32) -> (Ship, BodySnapshot) {
    let (mut ship, mut hover, mut body) = (Ship::default(), Hover::default(), test_body());
    for (x, z) in [(-1.0, -3.0), (1.0, -3.0), (-1.0, 1.0), (1.0, 1.0)] {
        ship.fit_at(None, Vec3::new(x, 0.0, z), Pad::default());
    }
    (hover.lift_mode, hover.input.turn) = (LiftMode::Pads, turn);
    ship.fit(None, hover);
    body.pose.origin = Vec3::new(10.0, 1.0, 0.0);
    (ship, body)
}

fn push(ship: &mut Ship, body: &BodySnapshot, deck: &mut Deck) -> Wrench {
    let outcome = ship.step(Moment::flying(body, DT), deck, &mut Workspace::default());
    outcome.wrench + body.wrench_for(-body.gravity * f32::from(outcome.parked), Vec3::ZERO)
}

#[test]
fn an_idle_craft_keeps_its_spot_on_a_deck_that_speeds_up_and_circles() {
    let ((mut ship, mut body), mut deck) = (craft(0.0), Deck(BodySnapshot::default()));
    for step in 0..(30.0 / DT) as usize {
        body.advance(push(&mut ship, &body, &mut deck), DT);
        // To 20 m/s and 0.5 rad/s in 2 s, which then takes 10 m/s² toward the middle.
        let early = f32::from((step as f32) < 2.0 / DT);
        let force = deck.0.spin.cross(deck.0.velocity) - deck.0.pose.rotation.z_axis * 10.0 * early;
        let torque = Vec3::Y * 0.25 * early;
        deck.0.advance(Wrench { force, torque }, DT);
    }
    let spot = deck.0.pose.local_point(body.pose.origin);
    assert_near(spot.distance(Vec3::new(10.0, 1.0, 0.0)), 0.0, 0.1);
    assert!(body.pose.rotation.abs_diff_eq(deck.0.pose.rotation, 0.01));
}

/// The mean rate of turn and the least push over 1 s at full throttle and lock, for a body that is
/// held in place. Each newton on the wall resists the turn at a `lever`.
fn turn_against(lever: f32) -> (f32, f32) {
    let ((mut ship, mut body), mut deck) = (craft(-1.0), Deck(BodySnapshot::default()));
    ship.devices.hovers.items[0].input.forward = 1.0;
    body.inverse_inertia = Mat3::IDENTITY / body.mass;
    let (mut turned, mut least) = (0.0, f32::INFINITY);
    for _ in 0..(1.0 / DT) as usize {
        let own = push(&mut ship, &body, &mut deck);
        let pressed = own.force.with_y(0.0);
        let torque = (own.torque.y + body.spin.y * body.mass / DT).min(lever * pressed.length());
        let held = Wrench {
            force: -pressed,
            torque: Vec3::NEG_Y * torque,
        };
        body.advance(own + held, DT);
        turned += body.spin.y * DT;
        least = least.min(pressed.length() / body.mass);
    }
    (turned, least)
}

#[test]
fn the_drive_lets_go_of_a_wall_only_if_that_stalls_its_turn() {
    // Full thrust at 2 m is twice what the steering gives.
    let (turned, least) = turn_against(2.0);
    assert!(turned > 0.75, "turned by {turned} rad");
    assert_near(least, 0.0, 0.01);
    assert_near(turn_against(0.0).1, 12.0, 0.01);
}
