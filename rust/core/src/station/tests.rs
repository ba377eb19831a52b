//! Whole ships under a weight that they are not told of.

use glam::Vec3;

use crate::body::simulation::{DT, assert_near, test_body};
use crate::body::{BodySnapshot, STANDARD_GRAVITY};
use crate::devices::force::Force;
use crate::devices::hover::Hover;
use crate::devices::thruster::Thruster;
use crate::ship::{Moment, Ship, Workspace, World};

struct Sky;

impl World for Sky {}

#[derive(Clone)]
struct Freighter {
    ship: Ship,
    body: BodySnapshot,
    /// The cargo's mass over the ship's. It is fixed to the centre of mass.
    cargo: f32,
}

impl Freighter {
    /// A hover ship and a thruster ship, each with 12 m/s² to spare.
    fn both(cargo: f32) -> [Self; 2] {
        let (mut hover, mut lander, body) = (Ship::default(), Ship::default(), test_body());
        hover.fit(None, Hover::default());
        lander.fit(None, Thruster::default());
        lander.fit(None, upward(12.0 + STANDARD_GRAVITY, true));
        [hover, lander].map(|ship| Self { ship, body, cargo })
    }

    fn fly(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT).round() as u32 {
            let at = Moment::flying(&self.body, DT);
            let outcome = self.ship.step(at, &mut Sky, &mut Workspace::default());
            let mut wrench = outcome.wrench;
            wrench.force -= self.body.gravity * self.body.mass * f32::from(outcome.parked);
            wrench.force /= 1.0 + self.cargo;
            self.body.advance(wrench, DT);
        }
    }

    fn height(&self) -> f32 {
        self.body.pose.origin.y
    }
}

fn upward(acceleration: f32, allocated: bool) -> Force {
    let mut force = Force {
        allocated,
        ..Force::default()
    };
    force.settings.force = Vec3::Y * acceleration * test_body().mass;
    force
}

#[test]
fn cargo_is_carried_at_the_same_height_and_so_is_none() {
    for mut freighter in [0.001, 0.1, 1.0].into_iter().flat_map(Freighter::both) {
        for cargo in [freighter.cargo, 0.0] {
            freighter.cargo = cargo;
            freighter.fly(6.0);
            assert_near(freighter.height(), 0.0, 1e-3);
            assert_near(freighter.body.velocity.y, 0.0, 1e-3);
        }
    }
}

#[test]
fn too_much_cargo_sinks_by_what_is_missing() {
    for mut freighter in Freighter::both(2.0) {
        freighter.body.linear_damp = 0.0;
        freighter.fly(2.0);
        let before = freighter.body.velocity.y;
        freighter.fly(1.0);
        let expected = (12.0 + STANDARD_GRAVITY) / 3.0 - STANDARD_GRAVITY;
        assert_near(freighter.body.velocity.y - before, expected, 0.01);
    }
}

#[test]
fn a_tick_of_gravity_either_way_is_made_good_and_a_blow_is_not() {
    // A grip of 2 takes out 5 m/s over 2.5 m, plus half a step.
    let glide = 2.5 + 5.0 * DT / 2.0;
    for (kick, height) in [(-0.16, 0.0), (0.16, 0.0), (5.0, glide), (-5.0, -glide)] {
        let [mut hover, _] = Freighter::both(0.0);
        hover.fly(1.0);
        // The step that changes a velocity also moves the body by it.
        hover.body.velocity.y = kick;
        hover.body.pose.origin.y += kick * DT;
        hover.fly(6.0);
        assert_near(hover.height(), height, 1e-3 + 0.01 * f32::abs(height));
    }
}

#[test]
fn a_force_node_moves_a_laden_ship_as_it_does_an_empty_one() {
    for cargo in [0.0, 0.5] {
        for (mut freighter, response) in Freighter::both(cargo).into_iter().zip([2.0, 4.0]) {
            freighter.ship.fit(None, upward(-2.0, false));
            freighter.fly(8.0);
            assert_near(freighter.body.velocity.y, -2.0 / response, 0.01);
        }
    }
}

#[test]
fn a_clone_made_in_the_dip_replays_the_same_bits() {
    for mut freighter in Freighter::both(0.5) {
        freighter.fly(0.2);
        let mut clone = freighter.clone();
        freighter.fly(1.0);
        clone.fly(1.0);
        assert_eq!(clone.body, freighter.body);
    }
}
