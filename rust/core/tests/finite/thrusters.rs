//! The thruster drive, on ships of any layout.

use glam::Vec3;
use pintle_core::devices::force::{ForceSettings, PlacedForce};
use pintle_core::devices::thruster::{
    Allocator, Propulsion, ThrusterInput, ThrusterSettings, ThrusterStep,
};
use pintle_core::property::Record;

use crate::dice::{Dice, stays_finite};

#[test]
fn a_thruster_drive_stays_finite() {
    stays_finite(|dice| {
        let (settings, body): (ThrusterSettings, _) = (dice.settings(), dice.body());
        let mut ship = Propulsion {
            gyro_acceleration: settings.gyro_acceleration,
            ..Propulsion::default()
        };
        ship.weigh(&body);
        for _ in 0..dice.0.usize(..8) {
            ship.thrusters.push(thruster(dice, &ship));
        }
        let mut input = ThrusterInput {
            linear: dice.vector([0.0, 1e-42, 1.0, f32::MAX]),
            angular: dice.vector([0.0, 1e-42, 1.0, f32::MAX]),
        };
        input.clamp_fields();
        let step = ThrusterStep {
            settings: &settings,
            input,
            power: dice.power(),
            axes: body.pose.rotation,
            body: &body,
            gravity: body.gravity,
            undamping: (dice.vector([0.0, 0.0, 1.0, 1e8]), Vec3::ZERO),
            rest: None,
            dt: dice.dt(),
        };
        let mut allocator = Allocator::new(&ship);
        step.fly(&mut allocator, &mut dice.settings(), &mut dice.settings());
        assert!(allocator.throttles().all(|it| (0.0..=1.0).contains(&it)));
        [allocator.gyro()]
    });
}

fn thruster(dice: &mut Dice, ship: &Propulsion) -> PlacedForce {
    let mut settings = ForceSettings {
        force: dice.vector([1e-42, 1.0, 1e4, f32::MAX]),
        torque: dice.vector([0.0, 0.0, 1.0, f32::MAX]),
        scale: dice.number(),
        ..ForceSettings::default()
    };
    settings.clamp_fields();
    settings.place(settings.output(1.0), &dice.pose(), &ship.body)
}
