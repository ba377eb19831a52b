//! The damage rules against worked examples and closed forms.

use glam::{Mat3, Vec3};

use super::*;
use crate::body::Pose;
use crate::devices::hull::Hull;
use crate::devices::part::Part;
use crate::ship::{Id, Ship};

fn random_tree(ship: &mut Ship, holder: Option<Id>, random: &mut fastrand::Rng, depth: u32) -> Id {
    let mut part = Part::default();
    part.health.max = 1.0 + 50.0 * random.f64();
    part.armour = Armour {
        sharing: random.f64(),
        absorption: random.f64(),
        forward_overkill: random.bool(),
    };
    let id = ship.fit(holder, part);
    for _ in 0..random.u32(..=depth) {
        random_tree(ship, Some(id), random, depth - 1);
    }
    id
}

#[test]
fn a_hit_is_lost_forwarded_or_discarded() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut ship = Ship::default();
        let root = random_tree(&mut ship, None, &mut random, 4);
        for _ in 0..4 {
            let (hit, before) = (200.0 * random.f64(), ship.clone());
            let wounds = ship.spread(root, hit);
            let account = |wound: &Wound| {
                let level = |ship: &Ship| ship.health(wound.target).unwrap().level();
                assert!((level(&before) - level(&ship) - wound.lost).abs() < 1e-9);
                let armour = ship.armour(wound.target);
                // A part that discards overkill forwards a fixed share, which tells what reached it.
                let reached = wound.forwarded / (1.0 - armour.absorption);
                let overkill = (reached * armour.absorption - level(&before)).max(0.0);
                wound.lost + wound.forwarded + overkill * f64::from(!armour.forward_overkill)
            };
            let total: f64 = wounds.iter().map(account).sum();
            assert!((total - hit).abs() < 1e-9, "{total} of {hit}");
        }
    }
}

#[test]
fn what_resistances_leave_of_a_hit_is_shielded_lost_or_forwarded() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let (mut ship, mut hull) = (Ship::default(), Hull::default());
        let [whole, own, hit, shield, share] =
            [2.0, 2.0, 200.0, 80.0, 1.0].map(|it| it * random.f64());
        (hull.systems.shield.max, hull.systems.shield.absorption) = (shield, share);
        hull.resistances.0.insert("heat".into(), whole);
        let hull = ship.fit(None, hull);
        let root = random_tree(&mut ship, None, &mut random, 4);
        for part in &mut ship.devices.parts.items {
            let factor = if part.fitting.id == root { own } else { 9.0 };
            part.resistances.0.insert("heat".into(), factor);
            part.armour.forward_overkill = true;
        }
        for (kind, left) in [("heat", hit * whole * own), ("other", hit)] {
            let mut ship = ship.clone();
            let mut change = Change::new(&mut ship, &|_| Vec::new());
            change.hit(root, hit, kind);
            let report = change.finish(&mut Vec::new());
            let (shielder, shielded) = report.shielded.unwrap();
            assert_eq!(shielder, hull);
            assert!((shielded - shield.min(left * share)).abs() < 1e-9);
            let rest: f64 = report.wounds.iter().map(|it| it.lost + it.forwarded).sum();
            assert!((shielded + rest - left).abs() < 1e-9);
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
        sum.add(10.0, [solid]);
        assert!(sum.inertia().abs_diff_eq(per_kg * 10.0, 1e-4), "{solid:?}");
    }
}

#[test]
fn mass_is_spread_by_volume() {
    let small = Solid::cuboid(Vec3::ZERO, Vec3::ONE);
    let large = Solid::cuboid(Vec3::X * 9.0, Vec3::splat(2.0));
    let mut sum = MassSum::default();
    sum.add(9.0, [small, large]);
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

#[test]
fn an_impact_goes_by_the_change_of_speed_beside_that_from_an_equal() {
    // Two bodies that stick share their momentum. Against an equal, half of the speed goes.
    for (own, other) in [(500.0, 500.0), (300.0, 100.0), (9990.0, 10.0)] {
        let speed_lost = 1.0 - own / (own + other);
        assert!((mass_share(own, Some(other)) - speed_lost / 0.5).abs() < 1e-12);
    }
    assert_eq!(mass_share(10.0, Some(9990.0)), 1.0);
    assert_eq!(mass_share(10.0, None), 1.0);
}

/// Sets off a blast of 80 with a radius of 8 m among a hull and parts at these distances. Returns
/// what the shield, the hull and each part lose, once the host has passed on what is forwarded.
fn blast(shield: f64, hull_at: f32, parts_at: &[f32]) -> (f64, f64, Vec<f64>) {
    let (mut ship, mut hull) = (Ship::default(), Hull::default());
    (hull.systems.shield.max, hull.systems.shield.absorption) = (shield, 1.0);
    let hull = ship.fit(None, hull);
    ship.structure.solids = vec![Solid::point(Vec3::Y * hull_at)];
    let fit = |&at: &f32| ship.fit_at(None, Vec3::X * at, Part::default());
    let parts: Vec<_> = parts_at.iter().map(fit).collect();

    let mut change = Change::new(&mut ship, &|_| Vec::new());
    change.blast(hull, (Vec3::ZERO, 8.0), 80.0, "");
    for wound in change.finish(&mut Vec::new()).wounds {
        let mut change = Change::new(&mut ship, &|_| Vec::new());
        change.take_forwarded(hull, wound.forwarded);
        change.finish(&mut Vec::new());
    }
    let lost = |id| 100.0 - ship.health(id).unwrap().level();
    let drained = shield - ship.hull().unwrap().systems.shield_left();
    (drained, lost(hull), parts.into_iter().map(lost).collect())
}

#[test]
fn a_blast_takes_the_hulls_share_once_however_many_parts_it_reaches() {
    // At 2 m it is felt as 60, of which a part keeps half.
    for count in [1, 2, 9] {
        assert_eq!(
            blast(0.0, 9.0, &vec![2.0; count]),
            (0.0, 30.0, vec![30.0; count])
        );
    }
}

#[test]
fn the_hull_takes_the_worst_of_a_blasts_hits_in_any_order() {
    for parts_at in [
        [2.0, 4.0, 6.0, 8.0],
        [8.0, 6.0, 4.0, 2.0],
        [4.0, 8.0, 2.0, 6.0],
    ] {
        let halves = parts_at.map(|at| 5.0 * (8.0 - f64::from(at))).to_vec();
        // Its own hit is 0, 10 or 70, beside the 30 that the nearest part forwards.
        for (hull_at, lost) in [(9.0, 30.0), (7.0, 30.0), (1.0, 70.0)] {
            assert_eq!(blast(0.0, hull_at, &parts_at), (0.0, lost, halves.clone()));
        }
    }
}

#[test]
fn the_shield_meets_a_blast_once_and_covers_every_part_alike() {
    assert_eq!(blast(70.0, 4.0, &[6.0, 2.0]), (60.0, 0.0, vec![0.0, 0.0]));
    // It stops 15 of each hit, here of 20 and of 60.
    assert_eq!(blast(15.0, 9.0, &[6.0, 2.0]), (15.0, 22.5, vec![2.5, 22.5]));
    // A part that stands nearer to the blast leaves the hull's own hit of 70 as it is.
    assert_eq!(blast(15.0, 1.0, &[]).1, 55.0);
    assert_eq!(blast(15.0, 1.0, &[0.0]).1, 55.0);
    assert_eq!(blast(15.0, 9.0, &[8.0]), (0.0, 0.0, vec![0.0]));
}
