//! The damage rules against worked examples and closed forms.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Mat3, Vec3};

use super::*;
use crate::body::Pose;

struct Block {
    armour: Armour,
    health: Cell<Health>,
    overkill: Cell<f64>,
    children: Vec<Rc<Block>>,
}

impl Target for Rc<Block> {
    fn armour(&self) -> Armour {
        self.armour
    }

    fn living_children(&self) -> Vec<Self> {
        let living = |child: &&Self| child.health.get().level() > 0.0;
        self.children.iter().filter(living).cloned().collect()
    }

    fn lose(&self, amount: f64) -> f64 {
        let mut health = self.health.get();
        self.overkill.set((amount - health.level()).max(0.0));
        let lost = health.lose(amount);
        self.health.set(health);
        lost
    }
}

fn random_tree(random: &mut fastrand::Rng, depth: u32) -> Rc<Block> {
    Rc::new(Block {
        armour: Armour {
            sharing: random.f64(),
            absorption: random.f64(),
            forward_overkill: random.bool(),
        },
        health: Cell::new(Health {
            max: 1.0 + 50.0 * random.f64(),
            ..Health::default()
        }),
        overkill: Cell::default(),
        children: (0..random.u32(..=depth))
            .map(|_| random_tree(random, depth - 1))
            .collect(),
    })
}

#[test]
fn a_hit_is_lost_forwarded_or_discarded() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let root = random_tree(&mut random, 4);
        for _ in 0..4 {
            let hit = 200.0 * random.f64();
            let account = |wound: Wound<Rc<Block>>| match wound.target.armour.forward_overkill {
                true => wound.lost + wound.forwarded,
                false => wound.lost + wound.forwarded + wound.target.overkill.get(),
            };
            let total: f64 = spread(root.clone(), hit).into_iter().map(account).sum();
            assert!((total - hit).abs() < 1e-9, "{total} of {hit}");
        }
    }
}

#[test]
fn ten_hits_of_a_tenth_destroy() {
    let mut health = Health {
        max: 1.0,
        ..Health::default()
    };
    for _ in 0..10 {
        health.lose(0.1);
    }
    assert_eq!(health.level(), 0.0);
}

#[test]
fn the_shield_takes_its_share_and_waits_before_recharging() {
    let mut systems = Systems {
        shield: ShieldSettings {
            max: 30.0,
            absorption: 0.8,
            recharge_rate: 4.0,
            recharge_delay: 1.0,
        },
        ..Systems::default()
    };
    assert_eq!((systems.absorb(10.0), systems.shield_left()), (2.0, 22.0));
    systems.step(1.5);
    assert_eq!((systems.absorb(100.0), systems.shield_left()), (76.0, 0.0));
}

#[test]
fn no_power_at_all_is_shared_evenly() {
    let none = PowerRouting {
        engines: 0.0,
        shields: 0.0,
        weapons: 0.0,
    };
    assert_eq!(none.factors(), PowerRouting::default());
}

#[test]
fn effects_stack_whatever_their_order_and_stay_finite() {
    let modifier = |operation, value, strength| Modifier {
        operation,
        value,
        strength,
    };
    let mut all = vec![
        modifier(Operation::Multiply, 0.0, 0.5),
        modifier(Operation::Add, 8.0, 0.5),
        modifier(Operation::Subtract, 2.0, 1.0),
    ];
    assert_eq!(stack(10.0, &all), 6.0);
    all.insert(0, modifier(Operation::Set, 2.0, 0.25));
    assert_eq!(stack(10.0, &all), 5.0);
    assert!(stack(0.0, &[modifier(Operation::Multiply, 1e300, 1.0); 3]).is_finite());
}

#[test]
fn names_give_their_owners_longest_first() {
    let owners = |name| owner_names(name).collect::<Vec<_>>();
    assert_eq!(
        owners("Aile_é12"),
        ["Aile_é12", "Aile_é1", "Aile_é", "Aile"]
    );
    assert_eq!(owners("Wing2b"), ["Wing2b"]);
}

#[test]
fn solids_have_their_textbook_inertia() {
    let lying = Pose::new(Mat3::from_rotation_z(std::f32::consts::FRAC_PI_2), Vec3::X);
    // The capsule's tube and caps weigh 3/5 and 2/5: 3/5·7/12 + 2/5·(2/5 + 1 + 3/4) = 1.21.
    for (solid, per_kg) in [
        (Solid::capsule(2.0, 0.0), Vec3::splat(1.6)),
        (Solid::capsule(1.0, 4.0), Vec3::new(1.21, 0.46, 1.21)),
        (
            Solid::cylinder(2.0, 6.0).placed(&lying),
            Vec3::new(2.0, 4.0, 4.0),
        ),
    ] {
        let mut sum = MassSum::default();
        sum.add(10.0, &[solid]);
        assert!(sum.inertia().abs_diff_eq(per_kg * 10.0, 1e-4), "{solid:?}");
    }
}

#[test]
fn mass_is_spread_by_volume() {
    let small = Solid::cuboid(Vec3::ZERO, Vec3::ONE);
    let large = Solid::cuboid(Vec3::X * 9.0, Vec3::splat(2.0));
    let mut sum = MassSum::default();
    sum.add(9.0, &[small, large]);
    assert!(sum.center().abs_diff_eq(Vec3::X * 8.0, 1e-5));
    assert!(sum.inertia().abs_diff_eq(Vec3::new(5.5, 77.5, 77.5), 1e-4));
    assert_eq!(large.distance(Vec3::new(13.0, 5.0, 0.0)), 5.0);
}

#[test]
fn a_touch_is_an_impact_again_only_after_a_pause() {
    let settings = ImpactSettings {
        damage: 2.0,
        threshold: 3.0,
    };
    let contact = Contact {
        collider: 1,
        part: 2,
        normal: Vec3::Y,
        velocity: Vec3::new(40.0, 8.0, 0.0),
    };
    let mut impacts = Impacts::default();
    assert_eq!(impacts.step(&settings, &[contact; 4], 0.02), [(0, 10.0)]);
    impacts.step(&settings, &[], 0.02);
    assert_eq!(impacts.step(&settings, &[contact], 0.02), []);
    impacts.step(&settings, &[], 0.2);
    assert_eq!(impacts.step(&settings, &[contact], 0.02), [(0, 10.0)]);
}
