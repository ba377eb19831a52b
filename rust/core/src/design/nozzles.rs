//! A balanced set of thrusters for a ship of any shape.
//!
//! They come in pairs that push the same way from either side of the centre of mass, each with a
//! force in proportion to the other's lever. So a pair at full throttle turns nothing, and one of
//! the two turns the ship. Sliding a thruster along its own line changes no torque, so each stands
//! where that line leaves the hull.

use glam::Vec3;

use super::Convex;

/// One thruster, in the drive's axes and from the centre of mass.
#[derive(Clone, Debug, PartialEq)]
pub struct Nozzle {
    /// Which way it pushes, and then where it stands.
    pub name: String,
    /// In m.
    pub position: Vec3,
    /// In N.
    pub force: Vec3,
    /// Which of the ship's shapes it stands on, if any.
    pub shape: Option<usize>,
}

/// The way that a pair pushes, and the axis along which it is spread.
const PAIRS: [(&str, Vec3, Vec3); 8] = [
    ("Forward", Vec3::NEG_Z, Vec3::X),
    ("Back", Vec3::Z, Vec3::X),
    ("Left", Vec3::NEG_X, Vec3::Z),
    ("Right", Vec3::X, Vec3::Z),
    ("Up", Vec3::Y, Vec3::X),
    ("Up", Vec3::Y, Vec3::Z),
    ("Down", Vec3::NEG_Y, Vec3::X),
    ("Down", Vec3::NEG_Y, Vec3::Z),
];

/// Sixteen thrusters that give `mass` kg an `acceleration` forward and half of it every other way,
/// on top of holding it against `gravity` at any attitude. Both are in m/s².
pub fn balanced(shapes: &[Convex], mass: f32, acceleration: f32, gravity: f32) -> Vec<Nozzle> {
    let bounds = shapes.iter().map(Convex::bounds);
    let (low, high) = bounds
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((Vec3::splat(-0.5), Vec3::splat(0.5)));
    let mut nozzles = Vec::new();
    for (name, push, spread) in PAIRS {
        let share = if push == Vec3::NEG_Z { 1.0 } else { 0.5 };
        let pairs = PAIRS.iter().filter(|it| it.1 == push).count() as f32;
        let total = mass * (acceleration * share + gravity) / pairs;
        // Main engines look right near the middle, and the side thrusters do the yawing.
        let widest = if push.z == 0.0 { 0.85 } else { 0.3 };
        // A centre of mass at the edge of the hull, or outside it, still needs a lever on each side.
        let least = 0.1 * (high - low).max_element();
        let [first, second] = [(-spread, low), (spread, high)].map(|(side, end)| {
            let reach = side.dot(end).max(least) * widest;
            seat(shapes, side * reach, -push)
        });
        let levers = [first, second].map(|it| it.0.dot(spread).abs());
        let places = match spread == Vec3::X {
            true => ["Port", "Starboard"],
            false => ["Bow", "Stern"],
        };
        let others = [levers[1], levers[0]];
        for (((position, shape), place), lever) in
            [first, second].into_iter().zip(places).zip(others)
        {
            nozzles.push(Nozzle {
                name: format!("{name}{place}"),
                position,
                force: push * (total * (lever / (levers[0] + levers[1]))),
                shape,
            });
        }
    }
    nozzles
}

/// Where an exhaust leaves the ship, as near to `offset` from the centre as there is any ship.
fn seat(shapes: &[Convex], offset: Vec3, exhaust: Vec3) -> (Vec3, Option<usize>) {
    let mut tries = (2..=16).rev().map(|step| offset * step as f32 / 16.0);
    let found = tries.find_map(|from| {
        let exits = shapes.iter().enumerate();
        let exits = exits.filter_map(|(index, it)| Some((it.exit(from, exhaust)?, index)));
        let (distance, index) = exits.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((from + exhaust * distance, Some(index)))
    });
    found.unwrap_or((offset, None))
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;
    use crate::body::simulation::{assert_close, assert_near};
    use crate::design::convex::tests::lattice;
    use crate::devices::force::PlacedForce;
    use crate::devices::thruster::{Acceleration, Propulsion};

    fn block(size: Vec3, at: Vec3) -> Convex {
        Convex::around(lattice(size).map(|it| it + at)).unwrap()
    }

    #[test]
    fn any_ship_gets_what_was_asked_along_each_axis_and_can_turn_about_each() {
        let mut random = fastrand::Rng::with_seed(5);
        for count in (0..5).cycle().take(60) {
            let mut vector = || Vec3::new(random.f32(), random.f32(), random.f32());
            let shapes: Vec<_> = (0..count)
                .map(|_| block(vector() * 6.0 + 0.2, vector() * 6.0 - 3.0))
                .collect();
            let placed = |it: Nozzle| PlacedForce {
                force: it.force,
                lever: it.position,
                ..PlacedForce::default()
            };
            let thrusters = balanced(&shapes, 50.0, 20.0, 3.0).into_iter().map(placed);
            let ship = Propulsion::new(thrusters.collect(), 50.0, Mat3::IDENTITY / 200.0);
            for way in Vec3::AXES.into_iter().flat_map(|it| [it, -it]) {
                let asked = if way == Vec3::NEG_Z { 23.0 } else { 13.0 };
                assert_near(ship.reach(Acceleration::linear(way)), asked, 0.05);
                assert!(ship.reach(Acceleration::angular(way)) > 0.05);
            }
        }
    }

    #[test]
    fn each_stands_on_the_shape_that_its_exhaust_leaves_last() {
        let body = block(Vec3::new(2.0, 2.0, 8.0), Vec3::ZERO);
        let wing = block(Vec3::new(10.0, 0.2, 2.0), Vec3::ZERO);
        let nozzles = balanced(&[body, wing], 1.0, 1.0, 0.0);
        let named = |name: &str| nozzles.iter().find(|it| it.name == name).unwrap();
        assert_close(named("UpPort").position, [-4.25, -0.1, 0.0]);
        assert_close(named("DownBow").position, [0.0, 1.0, -3.4]);
        assert_eq!(
            [named("UpPort").shape, named("DownBow").shape],
            [Some(1), Some(0)]
        );
    }
}
