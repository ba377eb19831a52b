//! Whether a body's pads surround its centre of mass.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::devices::pad::{Support, share_weight};

/// A pad this close to a point or a line, in m, counts as on it.
const NEAR: f32 = 0.01;

/// How far past a half turn two neighbouring pads may lie, in rad, seen from the centre of mass.
const SLACK: f32 = 0.01;

/// Where the centre of mass lies among the pads that carry, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Balance {
    /// Within their outline, or on its edge.
    Surrounded,
    /// On a lone pad or a single row, about which the body is free to roll.
    InLine,
    /// Outside, so the body tips.
    Outside,
}

impl Balance {
    /// Judges `pads`, and notes in each whether it carries.
    pub fn of(pads: &mut [Support]) -> Self {
        share_weight(pads);
        let carrying = || pads.iter().filter(|pad| pad.carries);
        // The levers now lie in one plane.
        let levers: Vec<Vec3> = carrying().map(|pad| pad.lever).collect();
        let longest = |vectors: &mut dyn Iterator<Item = Vec3>| {
            let longest = vectors.max_by(|a, b| a.length().total_cmp(&b.length()));
            longest.filter(|vector| vector.length() > NEAR)
        };
        let Some(along) = longest(&mut levers.iter().copied()).map(Vec3::normalize) else {
            return Self::InLine;
        };
        let across = longest(&mut levers.iter().map(|it| it.reject_from_normalized(along)));
        let sideways = across.unwrap_or_default().normalize_or_zero();
        let places = levers
            .iter()
            .map(|lever| Vec2::new(lever.dot(along), lever.dot(sideways)));
        match (encloses_origin(places.collect()), across) {
            (false, _) => Self::Outside,
            (true, None) => Self::InLine,
            (true, Some(_)) => Self::Surrounded,
        }
    }
}

/// Points enclose the origin unless they leave more than a half turn around it empty.
fn encloses_origin(places: Vec<Vec2>) -> bool {
    let mut bearings: Vec<f32> = places.iter().map(|place| place.to_angle()).collect();
    bearings.sort_by(f32::total_cmp);
    bearings.extend(bearings.first().map(|first| first + TAU));
    places.iter().any(|place| place.length() <= NEAR)
        || bearings.windows(2).all(|it| it[1] - it[0] <= PI + SLACK)
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;
    use crate::body::{BodySnapshot, Pose};

    fn pad(turn: Mat3, (x, z): (f32, f32)) -> Support {
        let mount = Pose::new(turn, Vec3::new(x, -0.5, z));
        Support::new(Default::default(), &mount, &BodySnapshot::default())
    }

    fn balance(places: &[(f32, f32)]) -> Balance {
        let pads = places.iter().map(|&place| pad(Mat3::IDENTITY, place));
        Balance::of(&mut pads.collect::<Vec<_>>())
    }

    #[test]
    fn corners_surround_the_center_even_with_one_gone() {
        let corners = [(1.0, 2.0), (-1.0, 2.0), (-1.0, -2.0), (1.0, -2.0)];
        assert_eq!(balance(&corners), Balance::Surrounded);
        assert_eq!(balance(&corners[1..]), Balance::Surrounded);
    }

    #[test]
    fn pads_to_one_side_leave_it_outside() {
        let behind = [(1.0, 0.1), (-1.0, 0.1), (-1.0, 4.0), (1.0, 4.0)];
        assert_eq!(balance(&behind), Balance::Outside);
        assert_eq!(balance(&behind[..1]), Balance::Outside);
        assert_eq!(balance(&[(0.0, 1.0), (0.0, 2.0)]), Balance::Outside);
    }

    #[test]
    fn a_row_or_a_lone_pad_beneath_it_is_in_line() {
        assert_eq!(balance(&[(0.0, 0.0)]), Balance::InLine);
        assert_eq!(balance(&[(1.0, 1.0), (-2.0, -2.0)]), Balance::InLine);
    }

    #[test]
    fn a_bumper_carries_nothing() {
        let mut pads = [(1.0, 1.0), (-1.0, 1.0), (0.0, 2.0)]
            .map(|place| pad(Mat3::IDENTITY, place))
            .to_vec();
        pads.push(pad(Mat3::from_rotation_x(PI / 2.0), (0.0, -3.0)));
        assert_eq!(Balance::of(&mut pads), Balance::Outside);
    }
}
