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

/// The rate of turn after 2 s, against a torque worth 30 rad/s² that acts like friction.
fn turn_against(lever: f32) -> f32 {
    let ((mut ship, mut body), mut deck) = (craft(-1.0), Deck(BodySnapshot::default()));
    body.inverse_inertia = Mat3::IDENTITY / body.mass;
    for _ in 0..(2.0 / DT) as usize {
        let own = push(&mut ship, &body, &mut deck);
        let torque = (own.torque.y + body.spin.y * body.mass / DT).min(30.0 * body.mass);
        let held = Wrench {
            force: Vec3::X * torque / lever,
            torque: Vec3::NEG_Y * torque,
        };
        body.advance(own + held, DT);
    }
    body.spin.y
}

#[test]
fn the_drive_overcomes_a_contact_but_not_the_games_own_torque() {
    assert_near(turn_against(2.0), 1.5, 0.02);
    assert_near(turn_against(f32::INFINITY), 0.0, 0.01);
}
