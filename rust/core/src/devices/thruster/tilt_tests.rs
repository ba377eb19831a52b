//! Whole drones, flown with no engine.

use glam::{Mat3, Vec3};

use super::heading::level_axes;
use super::{Thruster, TiltResponse};
use crate::body::{BodySnapshot, Pose};
use crate::devices::force::Force;
use crate::ship::{Id, Moment, Ship, Workspace, World};

const GRAVITY: f32 = 9.8;

struct Space;

impl World for Space {}

#[derive(Clone, Copy, Debug)]
struct Build {
    rate: f32,
    weights: f32,
    gyros: f32,
    /// The radius of gyration, in rotor arms.
    radius: f32,
    /// How far the rotors lean inward, in rad, and the inertia's axes are turned.
    askew: f32,
}

fn builds() -> impl Iterator<Item = Build> {
    let frames = [
        (0.0, 0.3, 0.0),
        (0.0, 1.0, 0.1),
        (0.0, 3.0, 0.0),
        (2.0, 1.0, 0.0),
    ];
    [30.0, 60.0].into_iter().flat_map(move |rate| {
        [1.3, 6.0].into_iter().flat_map(move |weights| {
            frames.map(|(gyros, radius, askew)| Build {
                rate,
                weights,
                gyros,
                radius,
                askew,
            })
        })
    })
}

struct Drone {
    ship: Ship,
    drive: Id,
    body: BodySnapshot,
    dt: f32,
}

impl Drone {
    fn new(build: Build) -> Self {
        let (mut ship, mut drive) = (Ship::default(), Thruster::default());
        drive.settings.auto_tilt = true;
        drive.settings.max_speed = 15.0;
        drive.settings.gyro_acceleration = build.gyros;
        let drive = ship.fit(None, drive);
        for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
            let (mut rotor, at) = (Force::default(), Vec3::new(x, 0.0, z));
            rotor.allocated = true;
            rotor.settings.force = (Vec3::Y - at * build.askew) * build.weights * GRAVITY / 4.0;
            ship.fit_at(None, at, rotor);
        }
        let axes = Mat3::from_rotation_z(build.askew);
        let inverse = Mat3::from_diagonal(Vec3::new(1.0, 0.6, 1.0) / build.radius.powi(2));
        let body = BodySnapshot {
            inverse_inertia: axes * inverse * axes.transpose(),
            gravity: Vec3::NEG_Y * GRAVITY,
            linear_damp: 0.1,
            angular_damp: 0.1,
            ..BodySnapshot::default()
        };
        let dt = 1.0 / build.rate;
        Self {
            ship,
            drive,
            body,
            dt,
        }
    }

    fn fly(
        &mut self,
        (linear, yaw): (Vec3, f32),
        seconds: f32,
        mut watch: impl FnMut(&BodySnapshot),
    ) {
        let input = &mut self.ship.get_mut::<Thruster>(self.drive).unwrap().input;
        (input.linear, input.angular) = (linear, Vec3::Y * yaw);
        let space = &mut Workspace::default();
        for _ in 0..(seconds / self.dt).round() as u32 {
            let at = Moment::flying(&self.body, self.dt);
            let wrench = self.ship.step(at, &mut Space, space).wrench;
            self.body.advance(wrench, self.dt);
            watch(&self.body);
        }
    }

    fn response(&self) -> TiltResponse {
        let drive = self.ship.get::<Thruster>(self.drive).unwrap();
        drive.tilt_response(self.body.gravity, self.dt).unwrap()
    }
}

fn tilt(body: &BodySnapshot) -> f32 {
    let axis = body.pose.rotation.y_axis;
    axis.with_y(0.0).length().atan2(axis.y)
}

#[test]
fn a_drone_dashes_reverses_and_stops_without_overshoot() {
    for build in builds() {
        let (mut drone, way) = (Drone::new(build), Vec3::new(0.6, 0.0, -0.8));
        let (mut fastest, mut steepest, mut height, mut back) = (0_f32, 0_f32, 0_f32, 0_f32);
        for (share, seconds) in [(1.0, 1.0), (-1.0, 40.0), (1.0, 40.0), (0.0, 40.0)] {
            drone.fly((way * share, 0.0), seconds, |body| {
                fastest = fastest.max(body.velocity.length());
                steepest = steepest.max(tilt(body));
                height = height.max(body.pose.origin.y.abs());
                back = back.max(-body.velocity.dot(way) * f32::from(share == 0.0));
            });
            let level = level_axes(drone.body.pose.rotation, Vec3::Y);
            let miss = drone.body.velocity.distance(level * way * share * 15.0);
            assert!(seconds < 2.0 || miss < 0.05, "{miss} m/s: {build:?}");
        }
        let most = (2.0 / (1.0 + build.weights))
            .acos()
            .min(35_f32.to_radians());
        let figures = format!(
            "{fastest} m/s, {steepest} of {most} rad, {height} m, {back} m/s: {build:?} {:?}",
            drone.response()
        );
        assert!(fastest < 15.05 && back < 0.02, "{figures}");
        assert!(steepest < most + 0.005 && height < 0.05, "{figures}");
        // A sluggish drone is up to speed before it has tilted all the way.
        assert!(steepest > most - 0.01 || build.radius > 1.0, "{figures}");
        assert!(tilt(&drone.body) < 1e-3, "{figures}");
    }
}

#[test]
fn a_gentle_change_of_velocity_trails_by_the_lag() {
    for build in builds().filter(|it| it.askew == 0.0) {
        let mut drone = Drone::new(build);
        drone.body.linear_damp = 0.0;
        drone.fly((Vec3::X / 30.0, 0.0), 20.0, |_| {});
        let lag = 20.0 - drone.body.pose.origin.x / 0.5;
        let told = drone.response().lag;
        assert!(
            (lag - told).abs() < 0.03 * told + 2.0 * drone.dt,
            "{lag} s, not {told}: {build:?}"
        );
    }
}

#[test]
fn a_drone_that_yaws_as_it_flies_follows_its_nose() {
    for build in builds().filter(|it| it.gyros > 0.0) {
        let mut drone = Drone::new(build);
        drone.fly((Vec3::NEG_Z / 3.0, 0.3), 15.0, |_| {});
        let body = &drone.body;
        let nose = -level_axes(body.pose.rotation, Vec3::Y).z_axis;
        assert!(body.velocity.distance(nose * 5.0) < 0.2, "{build:?}");
        assert!(body.spin.distance(Vec3::Y * 0.45) < 0.01, "{build:?}");
    }
}

#[test]
fn a_drone_climbs_and_dives_as_it_flies_and_still_stops() {
    for build in builds() {
        let mut drone = Drone::new(build);
        let mut steepest = 0_f32;
        for input in [
            Vec3::new(0.0, 0.4, -0.5),
            Vec3::new(0.5, -0.6, 0.0),
            Vec3::ZERO,
        ] {
            drone.fly((input, 0.0), 40.0, |body| {
                steepest = steepest.max(tilt(body))
            });
            let level = level_axes(drone.body.pose.rotation, Vec3::Y);
            let miss = drone.body.velocity.distance(level * input * 15.0);
            assert!(miss < 0.1, "{miss} m/s on {input}: {build:?}");
        }
        assert!(steepest < 0.63, "{steepest} rad: {build:?}");
    }
}

#[test]
fn a_fast_drone_that_is_knocked_aside_does_not_weave() {
    for (build, yaw) in builds().flat_map(|it| [(it, 0.0), (it, 0.02)]) {
        let mut drone = Drone::new(build);
        drone
            .ship
            .get_mut::<Thruster>(drone.drive)
            .unwrap()
            .settings
            .max_speed = 50.0;
        let input = (Vec3::NEG_Z * 0.9, yaw);
        drone.body.velocity = Vec3::new(5.0, 0.0, -45.0);
        drone.fly(input, 40.0, |_| {});
        let mut rocking = 0_f32;
        drone.fly(input, 2.0, |body| {
            rocking = rocking.max(body.spin.with_y(0.0).length())
        });
        let speed = drone.body.velocity.length();
        assert!(
            rocking < 0.005 && (speed - 45.0).abs() < 0.2,
            "{rocking} rad/s, {speed} m/s, yaw {yaw}: {build:?}"
        );
    }
}

#[test]
fn a_drone_rights_itself_from_upside_down() {
    for build in builds() {
        let mut drone = Drone::new(build);
        let flip = Mat3::from_diagonal(Vec3::new(-1.0, -1.0, 1.0));
        drone.body.pose = Pose::new(flip, Vec3::ZERO);
        drone.body.inverse_inertia = flip * drone.body.inverse_inertia * flip;
        drone.fly((Vec3::ZERO, 0.0), 40.0, |_| {});
        let body = &drone.body;
        assert!(
            tilt(body) < 1e-3 && body.velocity.length() < 0.01,
            "{build:?}"
        );
    }
}
