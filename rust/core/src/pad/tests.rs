use glam::{Mat3, Vec3};

use super::*;
use crate::body::simulation::{DT, assert_near, simulate, test_body};
use crate::body::{BodySnapshot, Pose, Wrench};

const CORNERS: [[f32; 2]; 4] = [[-1.0, -2.0], [1.0, -2.0], [1.0, 2.0], [-1.0, 2.0]];
const ALONE: Beat = Beat { index: 0, count: 1 };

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
