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
