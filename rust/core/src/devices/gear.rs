//! Landing gear that holds its ground.
//!
//! Godot's wheel brakes creep down any slope, so a critically damped spring ties the ship to the
//! spot where it stands: `a = −g + ω²·(anchor − position) − 2ω·v`, along the ground.

use glam::Vec3;

use crate::body::{BodySnapshot, Pose, STANDARD_GRAVITY, Wrench};
use crate::ship::{AnyDevice, Id, Ship, Tick};

/// The spring's frequency, in rad/s.
const FREQUENCY: f32 = 6.0;

/// The most that braked wheels hold before they skid, in m/s².
const TRACTION: f32 = STANDARD_GRAVITY;

/// A ship this far from its anchor, in m, has skidded and takes a new one.
const SKID_DISTANCE: f32 = 0.25;

/// The spot that a ship is tied to, in world axes.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// From the ship to the spot, in m.
    pub offset: Vec3,
    /// The spot's own velocity, in m/s.
    pub velocity: Vec3,
    /// The ground's unit normal.
    pub normal: Vec3,
}

/// The ground that the wheels touch.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    /// Its node.
    pub ground: Id,
    /// Its frame in the world.
    pub frame: Pose,
    /// The mean of its unit normals.
    pub normal: Vec3,
}

/// The spot where a ship stands.
#[derive(Clone, Copy, Debug)]
struct Spot {
    ground: Id,
    /// In the ground's own space, so that the spot moves with a platform.
    local: Vec3,
    /// Where that was in the world at the last step.
    world: Vec3,
}

/// A ship's wheels.
#[derive(Clone, Debug, Default)]
pub struct Gear {
    /// The host sets this before each step.
    pub foothold: Option<Foothold>,
    spot: Option<Spot>,
}

impl Gear {
    /// Whether the wheels carried the ship in the last step.
    pub fn is_standing(&self) -> bool {
        self.spot.is_some()
    }

    fn anchor(&mut self, foothold: Foothold, body: &BodySnapshot, dt: f32) -> Anchor {
        let (
            Foothold {
                ground,
                frame,
                normal,
            },
            here,
        ) = (foothold, body.world_center());
        let kept = self.spot.filter(|spot| spot.ground == ground);
        let velocity = kept.map_or(body.velocity, |it| (frame.point(it.local) - it.world) / dt);
        let local = (kept.map(|spot| spot.local))
            .filter(|&local| frame.point(local).distance(here) < SKID_DISTANCE)
            .unwrap_or_else(|| frame.local_point(here));
        let world = frame.point(local);
        self.spot = Some(Spot {
            ground,
            local,
            world,
        });
        Anchor {
            offset: world - here,
            velocity,
            normal,
        }
    }
}

impl Ship {
    /// The drive, powered or not, that makes the body's wheels landing gear.
    pub fn gear_keeper(&self) -> Option<&dyn AnyDevice> {
        let hover = self
            .devices
            .hovers
            .all()
            .first()
            .map(|it| it as &dyn AnyDevice);
        hover.or_else(|| Some(self.devices.rockets.all().first()?))
    }
}

/// Ties a ship that stands on its wheels to its spot.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    let Some(mut gear) = ship.gear.take() else {
        return;
    };
    let (at, keeper) = (tick.at, ship.gear_keeper());
    let local = keeper.filter(|it| at.authority || it.switched().simulate_on_all_peers);
    // A floating ship holds itself still, and must be free to drive off.
    match local
        .zip(gear.foothold)
        .filter(|_| at.dynamic && !tick.is_weightless())
    {
        Some((keeper, foothold)) => {
            let anchor = gear.anchor(foothold, at.body, at.dt);
            tick.push(keeper.fitting(), hold(&anchor, at.body, at.dt).into());
        }
        None => gear.spot = None,
    }
    ship.gear = Some(gear);
}

/// The push that keeps `body` on its anchor.
pub fn hold(anchor: &Anchor, body: &BodySnapshot, dt: f32) -> Wrench {
    let frequency = FREQUENCY.min(0.3 / dt);
    let spring =
        anchor.offset * frequency * frequency + (anchor.velocity - body.velocity) * 2.0 * frequency;
    let along_ground = (spring - body.gravity).reject_from_normalized(anchor.normal);
    body.wrench_for(along_ground.clamp_length_max(TRACTION), Vec3::ZERO)
}

/// The impulse per step, in N·s, that each wheel's brake may give. More makes the wheels fight.
pub fn brake_impulse(mass: f32, dt: f32) -> f32 {
    mass * STANDARD_GRAVITY * dt / 16.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{DT, assert_near, test_body};

    #[test]
    fn on_its_anchor_the_gear_carries_the_downhill_share_of_the_weight() {
        let normal = Vec3::new(0.2_f32.sin(), 0.2_f32.cos(), 0.0);
        let anchor = Anchor {
            offset: Vec3::ZERO,
            velocity: Vec3::ZERO,
            normal,
        };
        let force = hold(&anchor, &test_body(), DT).force;
        assert_near(force.length(), 500.0 * 9.81 * 0.2_f32.sin(), 0.01);
        assert_near(force.dot(normal), 0.0, 0.01);
        assert!(force.y > 0.0);
    }

    #[test]
    fn the_gear_follows_moving_ground_up_to_its_traction() {
        let anchor = Anchor {
            offset: Vec3::ZERO,
            velocity: Vec3::X * 50.0,
            normal: Vec3::Y,
        };
        assert_near(hold(&anchor, &test_body(), DT).force.x, 500.0 * 9.81, 0.01);
    }

    #[test]
    fn a_nudged_ship_returns_as_a_critically_damped_spring() {
        let mut body = BodySnapshot {
            gravity: Vec3::ZERO,
            linear_damp: 0.0,
            ..test_body()
        };
        body.pose.origin.x = 0.1;
        crate::body::simulation::simulate(&mut body, 0.5, |body| {
            let anchor = Anchor {
                offset: -body.pose.origin,
                velocity: Vec3::ZERO,
                normal: Vec3::Y,
            };
            hold(&anchor, body, DT)
        });
        // x₀·(1 + ωt)·e^(−ωt)
        assert_near(body.pose.origin.x, 0.1 * 4.0 * (-3.0_f32).exp(), 1e-3);
    }

    #[test]
    fn a_wheel_brakes_with_a_sixteenth_of_the_weight() {
        assert_near(brake_impulse(1600.0, 0.01), 9.81, 1e-3);
    }
}
