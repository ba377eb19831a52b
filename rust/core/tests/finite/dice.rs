//! Seeded settings and states.

use fastrand::Rng;
use glam::{Mat3, Quat, Vec3};
use pintle_core::body::{BodySnapshot, Pose, Vertical};
use pintle_core::devices::weapon::{Weapon, WeaponSettings};
use pintle_core::power::DrivePower;
use pintle_core::property::{Record, Value};
use pintle_core::ship::Device;

/// Makes values from the ordinary to the extreme.
pub struct Dice(pub Rng);

impl Dice {
    pub fn pick<T: Copy, const N: usize>(&mut self, options: [T; N]) -> T {
        options[self.0.usize(..N)]
    }

    pub fn signed(&mut self) -> f32 {
        let random = self.0.f32() * 2.0 - 1.0;
        self.pick([0.0, 1.0, -1.0, random, random])
    }

    /// Any finite number that a user could write.
    pub fn number(&mut self) -> f32 {
        self.signed() * self.pick([1e-42, 1e-20, 0.01, 1.0, 1.0, 1.0, 50.0, 1e6, 1e30, f32::MAX])
    }

    pub fn vector(&mut self, sizes: [f32; 4]) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed()) * self.pick(sizes)
    }

    /// Each switch at random and half of the numbers, as a user's writes would leave them.
    pub fn settings<S: Record + Default>(&mut self) -> S {
        let mut settings = S::default();
        for (index, property) in S::properties().enumerate() {
            let field = settings.field_mut(index).unwrap();
            let value = match field.get() {
                Value::Float(_) | Value::Double(_) if self.0.bool() => Value::Float(self.number()),
                Value::Switch(_) => Value::Switch(self.0.bool()),
                _ => continue,
            };
            field.store(field.admit(value, property).unwrap());
        }
        settings
    }

    /// Its settings are held to the rules between fields as well.
    pub fn weapon(&mut self) -> WeaponSettings {
        let mut weapon = Weapon {
            settings: self.settings(),
            ..Weapon::default()
        };
        weapon.constrain();
        weapon.settings
    }

    pub fn pose(&mut self) -> Pose {
        let turn = Quat::from_scaled_axis(self.vector([
            0.0,
            1.0,
            std::f32::consts::FRAC_PI_2,
            std::f32::consts::PI,
        ]));
        let scale = self.pick([1.0, 1.0, 0.0, -2.0]);
        Pose::new(
            Mat3::from_quat(turn) * scale,
            self.vector([0.0, 1.0, 5.0, 1e4]),
        )
    }

    pub fn body(&mut self) -> BodySnapshot {
        let (mass, pose) = (self.pick([1e-3, 1.0, 1e5, 1e9]), self.pose());
        let gravity = self.vector([0.0, 1e-6, 9.8, 1e3]);
        let mut vertical = Vertical::default();
        vertical.follow(gravity, 0.01);
        let principal = Mat3::from_diagonal(self.vector([0.0, 1e-3, 1.0, 1e3]).abs() / mass);
        BodySnapshot {
            pose,
            center_of_mass: self.vector([0.0, 0.0, 1.0, 50.0]),
            velocity: self.vector([0.0, 1e-30, 20.0, 1e6]),
            spin: self.vector([0.0, 1e-30, 2.0, 1e4]),
            mass,
            inverse_inertia: pose.rotation * principal * pose.rotation.transpose(),
            gravity,
            up: vertical.up,
            up_spin: vertical.spin,
            linear_damp: self.pick([0.0, 0.1, 1e6]),
            angular_damp: self.pick([0.0, 0.1, 1e6]),
        }
    }

    pub fn power(&mut self) -> DrivePower {
        DrivePower {
            thrust: self.pick([0.0, 1.0, 1e3]),
            speed: self.pick([0.0, 1.0, 1e3]),
        }
    }

    pub fn dt(&mut self) -> f32 {
        self.pick([1e-8, 1.0 / 240.0, 1.0 / 60.0, 0.4])
    }
}

/// Runs `law` on seeded dice, and checks the vectors that it returns.
pub fn stays_finite<const N: usize>(law: impl Fn(&mut Dice) -> [Vec3; N]) {
    for seed in 0..5000 {
        let output = law(&mut Dice(Rng::with_seed(seed)));
        assert!(
            output.iter().all(|vector| vector.is_finite()),
            "seed {seed} gave {output:?}"
        );
    }
}
