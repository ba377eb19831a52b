//! Dividing a body's weight among its pads.

use glam::{Mat2, Vec2, Vec3};

use super::Support;

/// A pad turned further than 60° from the rest is a bumper, and carries nothing.
const FACING: f32 = 0.5;

/// Keeps pads in a row, or a lone pad, from making the equations singular.
const RIDGE: f32 = 1e-4;

/// Gives the pads the most even shares that add up to 1 and balance about the centre of mass.
///
/// Each pad's lever is also slid along its axis to the height of that centre. Pushed from beneath,
/// a tall and narrow craft would topple.
pub fn share_weight(pads: &mut [Support]) {
    let Some(first) = pads.first() else {
        return;
    };
    let sum: Vec3 = pads.iter().map(|pad| pad.axis).sum();
    let up = if sum.length_squared() > 0.01 {
        sum.normalize()
    } else {
        first.axis
    };
    for pad in pads.iter_mut() {
        pad.carries = pad.axis.dot(up) > FACING;
        pad.share = f32::from(pad.carries);
        let axis = if pad.carries { up } else { pad.axis };
        pad.lever = pad.lever.reject_from_normalized(axis);
    }
    let (across, along) = up.any_orthonormal_pair();
    let place = |pad: &Support| Vec2::new(pad.lever.dot(across), pad.lever.dot(along));
    // A pad cannot pull, so the one that would have to pull hardest drops out, until none would.
    for _ in 0..pads.len() {
        balance(pads, place);
        let lightest = pads.iter_mut().min_by(|a, b| a.share.total_cmp(&b.share));
        match lightest {
            Some(pad) if pad.share < 0.0 => pad.share = 0.0,
            _ => break,
        }
    }
}

/// The least-squares shares of the pads that still have one.
fn balance(pads: &mut [Support], place: impl Fn(&Support) -> Vec2) {
    let loaded = || pads.iter().filter(|pad| pad.share != 0.0).map(&place);
    let count = loaded().count() as f32;
    let middle = loaded().sum::<Vec2>() / count;
    let spread: Mat2 = loaded()
        .map(|place| place - middle)
        .map(|offset| Mat2::from_cols(offset * offset.x, offset * offset.y))
        .sum();
    let ridge = RIDGE * (spread.x_axis.x + spread.y_axis.y) + 1e-6;
    let slope = (spread + Mat2::from_diagonal(Vec2::splat(ridge))).inverse_or_zero() * -middle;
    for pad in pads.iter_mut().filter(|pad| pad.share != 0.0) {
        pad.share = 1.0 / count + slope.dot(place(pad) - middle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::Pose;
    use crate::body::simulation::{assert_near, test_body};
    use crate::devices::pad::PadSettings;

    fn pad(lever: Vec3, axis: Vec3) -> Support {
        Support {
            lever,
            axis,
            ..Support::new(PadSettings::default(), &Pose::IDENTITY, &test_body())
        }
    }

    #[test]
    fn up_is_where_most_pads_face_or_else_where_the_first_does() {
        let mut pads = [Vec3::X, Vec3::Y, Vec3::Y].map(|axis| pad(Vec3::ZERO, axis));
        share_weight(&mut pads);
        assert_eq!(pads.map(|pad| pad.share), [0.0, 0.5, 0.5]);
        let mut opposed = [Vec3::X, Vec3::NEG_X].map(|axis| pad(Vec3::ZERO, axis));
        share_weight(&mut opposed);
        assert_eq!(opposed.map(|pad| pad.share), [1.0, 0.0]);
    }

    #[test]
    fn a_row_of_pads_obeys_the_lever_at_any_size_and_bearing() {
        for size in [0.1, 1.0, 100.0] {
            for bearing in [Vec3::X, Vec3::Z, Vec3::new(0.6, 0.0, 0.8)] {
                let mut pads = [-1.0, 3.0].map(|place| pad(bearing * place * size, Vec3::Y));
                share_weight(&mut pads);
                assert_near(pads[0].share, 0.75, 1e-3);
                assert_near(pads[1].share, 0.25, 1e-3);
            }
        }
    }
}
