use glam::{Mat3, Vec3};

use super::*;
use crate::body::simulation::{DT, assert_near, simulate, test_body};
use crate::body::{BodySnapshot, Pose, Wrench};

const CORNERS: [[f32; 2]; 4] = [[-1.0, -2.0], [1.0, -2.0], [1.0, 2.0], [-1.0, 2.0]];
const ALONE: PadOrder = PadOrder { index: 0, count: 1 };

fn pads_at(places: &[[f32; 2]], body: &BodySnapshot) -> Vec<Support> {
    let mount = |&[x, z]: &[f32; 2]| Pose::new(Mat3::IDENTITY, Vec3::new(x, 0.0, z));
    let pad = |place| Support::new(PadSettings::default(), &mount(place), body);
    places.iter().map(pad).collect()
}

#[track_caller]
fn assert_shares(places: &[[f32; 2]], expected: &[f32]) {
    let mut pads = pads_at(places, &test_body());
    share_weight(&mut pads);
    for (pad, &share) in pads.iter().zip(expected) {
        assert_near(pad.share, share, 1e-3);
    }
}

#[test]
fn shares_follow_the_law_of_the_lever() {
    assert_shares(&CORNERS, &[0.25; 4]);
    assert_shares(&[[0.0, -1.0], [0.0, 3.0]], &[0.75, 0.25]);
    assert_shares(&[[5.0, 1.0]], &[1.0]);
    assert_shares(&CORNERS[..3], &[0.5, 0.0, 0.5]);
    assert_shares(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0]], &[1.0, 0.0, 0.0]);
}

#[test]
fn a_pad_that_faces_sideways_carries_nothing() {
    let mut pads = pads_at(
        &[[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0]],
        &test_body(),
    );
    (pads[2].axis, pads[3].axis) = (Vec3::NEG_X, Vec3::X);
    share_weight(&mut pads);
    let shares: Vec<_> = pads.iter().map(|pad| pad.share).collect();
    assert_eq!(shares, [0.5, 0.5, 0.0, 0.0]);
}

#[test]
fn the_share_of_sheets_that_hit_falls_evenly_across_their_reach() {
    for (ground, share) in [(0.7, 1.0), (0.875, 0.75), (1.0, 0.5), (1.3, 0.0)] {
        let mut sheets = Sheets::default();
        let hits: u32 = (0..60_000)
            .map(|_| sheets.advance(&PadSettings::default(), ALONE, ground, DT))
            .sum();
        assert_near(hits as f32 / (12.0 * 500.0), share, 0.02);
    }
}

#[test]
fn a_tilted_drop_comes_to_rest_whatever_the_inertia() {
    for inertia in [1.0, 300.0, 3000.0] {
        let mut body = test_body();
        body.inverse_inertia = Mat3::IDENTITY / inertia;
        body.pose = Pose::new(Mat3::from_rotation_x(0.1), Vec3::Y * 5.0);
        let mut stance = Stance::default();
        simulate(&mut body, 10.0, |body| {
            let mut pads = pads_at(&CORNERS, body);
            for pad in &mut pads {
                let distance = (body.pose.origin + pad.lever).y / pad.axis.y;
                assert!(distance > 0.2);
                pad.contact = (distance < pad.sight(body, DT)).then_some(Contact {
                    distance,
                    normal: Vec3::Y,
                    ..Contact::default()
                });
            }
            share_weight(&mut pads);
            stance.follow(&pads, DT);
            let step = PadStep {
                body,
                gravity: body.gravity,
                footing: stance.footing,
                dt: DT,
            };
            step.solve(&mut pads);
            stance.resting = step.is_resting(&pads, stance.resting);
            pads.iter()
                .fold(Wrench::ZERO, |sum, pad| sum + pad.wrench())
        });
        assert_near(body.pose.origin.y, 1.0, 1e-3);
        assert!(body.pose.rotation.y_axis.abs_diff_eq(Vec3::Y, 1e-3));
        assert!(stance.resting || inertia == 1.0);
    }
}

/// Four pads at `distance` above ground with this `normal`, with their pushes solved.
fn standing(body: &BodySnapshot, distance: f32, normal: Vec3) -> (PadStep<'_>, Vec<Support>) {
    let mut pads = pads_at(&CORNERS, body);
    for pad in &mut pads {
        pad.contact = Some(Contact {
            distance,
            normal,
            ..Contact::default()
        });
    }
    share_weight(&mut pads);
    let mut stance = Stance::default();
    stance.follow(&pads, DT);
    let step = PadStep {
        body,
        gravity: body.gravity,
        footing: stance.footing,
        dt: DT,
    };
    step.solve(&mut pads);
    (step, pads)
}

#[test]
fn a_craft_that_is_pressed_down_rises_as_a_critically_damped_spring() {
    let frequency = (2.0 * 9.81_f32).sqrt();
    for seconds in [0.1, 0.25, 0.5, 1.0] {
        let mut body = test_body();
        (body.pose.origin.y, body.linear_damp) = (0.8, 0.0);
        simulate(&mut body, seconds, |body| {
            let (_, pads) = standing(body, body.pose.origin.y, Vec3::Y);
            pads.iter().fold(Wrench::ZERO, |sum, it| sum + it.wrench())
        });
        let phase = frequency * seconds;
        let expected = 1.0 - 0.2 * (1.0 + phase) * (-phase).exp();
        assert_near(body.pose.origin.y, expected, 0.003);
    }
}

#[test]
fn a_craft_rests_only_while_it_is_still_and_in_balance() {
    let rests = |body: BodySnapshot, distance, was_resting| {
        let (step, pads) = standing(&body, distance, Vec3::Y);
        step.is_resting(&pads, was_resting)
    };
    let moving = |velocity, spin| BodySnapshot {
        velocity,
        spin,
        ..test_body()
    };
    assert!(rests(test_body(), 1.0, false));
    assert!(!rests(moving(Vec3::X * 0.1, Vec3::ZERO), 1.0, true));
    assert!(!rests(moving(Vec3::ZERO, Vec3::Y * 0.1), 1.0, true));
    // A rest survives an error of height that is too large to begin one, but not one of 1%.
    assert!(!rests(test_body(), 0.999, false));
    assert!(rests(test_body(), 0.999, true));
    assert!(!rests(test_body(), 0.99, true));
}

#[test]
fn on_a_slope_the_pads_bear_only_the_weight_across_it() {
    let (body, turn) = (test_body(), Mat3::from_rotation_z(0.3));
    assert!(standing(&body, 1.0, Vec3::Y).0.is_level());
    let body = BodySnapshot {
        pose: Pose::new(turn, Vec3::ZERO),
        ..body
    };
    let (step, pads) = standing(&body, 1.0, turn.y_axis);
    let push: f32 = pads.iter().map(|pad| pad.push).sum();
    assert_near(push, 500.0 * 9.81 * 0.3_f32.cos(), 0.1);
    assert!(step.is_resting(&pads, false) && !step.is_level());
}
