//! How one port lies on another.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Mat3, Quat, Vec3};

use crate::body::Pose;
use crate::property::*;
use crate::station::HELD;

/// Turns a port to face another, with their tops alike.
const ABOUT_FACE: Mat3 = Mat3::from_diagonal(Vec3::new(-1.0, 1.0, -1.0));

/// A gap closes by this share of itself a second, and by at least this many m/s and rad/s.
const DRAWING: (f32, f32) = (4.0, 1.0);

/// A smaller tilt than this, in rad, is rounding.
const SQUARE: f32 = 1e-5;

/// A port's pose with no scale and no mirroring. Its origin is multiplied by `scale`.
pub fn port_frame(pose: &Pose, scale: Vec3) -> Pose {
    let Mat3 { y_axis, z_axis, .. } = pose.rotation;
    let axes = Mat3::from_cols(y_axis.cross(z_axis), y_axis, z_axis);
    Pose::new(axes, pose.origin * scale)
}

record! {
    /// Where a port's partner is, in the port's own frame. By default the two meet squarely.
    #[derive(Copy)]
    pub struct Seating {
        /// In m.
        offset: Vec3 = Vec3::ZERO, HELD.named("partner_offset").within(-1e4, 1e4);
        /// From facing the port with their tops alike, as axis × angle in rad.
        turn: Vec3 = Vec3::ZERO, HELD.named("partner_turn").within(-4.0, 4.0);
    }
}

impl Seating {
    /// That of `other` on `own`. Both are [port frames](port_frame) in one space.
    pub fn between(own: &Pose, other: &Pose) -> Self {
        let seen = other.seen_from(own);
        let turn = Quat::from_mat3(&(seen.rotation * ABOUT_FACE));
        Self::of(seen.origin, turn)
    }

    fn of(offset: Vec3, turn: Quat) -> Self {
        let turn = (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis();
        Self { offset, turn }
    }

    /// The partner's frame, if the port's is `own`.
    pub fn partner(&self, own: &Pose) -> Pose {
        let turn = Mat3::from_quat(Quat::from_scaled_axis(self.turn));
        Pose::new(own.rotation * turn * ABOUT_FACE, own.point(self.offset))
    }

    /// The same as the partner has it.
    pub fn reversed(&self) -> Self {
        Self::between(&self.partner(&Pose::IDENTITY), &Pose::IDENTITY)
    }

    /// The shortest turn from facing squarely, as an axis and an angle in rad.
    fn swing(&self) -> (Vec3, f32) {
        let back = Quat::from_scaled_axis(self.turn) * Vec3::Z;
        let across = Vec3::Z.cross(back);
        (across.normalize_or(Vec3::Y), across.length().atan2(back.z))
    }

    /// How far the ports are from facing each other, in rad.
    pub fn tilt(&self) -> f32 {
        self.swing().1.min(PI)
    }

    /// Whether the partner can be drawn in from here, if that is no more than `reach` m.
    pub fn is_within(&self, reach: f32) -> bool {
        self.offset.length() <= reach && self.tilt() <= FRAC_PI_2
    }

    /// A step of `dt` nearer to meeting squarely, unless they do. The roll stays.
    pub fn drawn_in(&self, dt: f32) -> Option<Self> {
        let ((way, gap), (axis, tilt)) = (self.offset.normalize_and_length(), self.swing());
        let closed = |gap: f32| ((DRAWING.0 * gap).max(DRAWING.1) * dt).min(gap);
        let turn = Quat::from_axis_angle(axis, -closed(tilt)) * Quat::from_scaled_axis(self.turn);
        (gap > 0.0 || tilt > SQUARE).then(|| Self::of(way * (gap - closed(gap)), turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{assert_close, assert_near};

    fn askew() -> (Pose, Pose) {
        let own = Pose::new(Mat3::from_rotation_x(0.4), Vec3::Y);
        let turn = Mat3::from_rotation_y(PI + 0.2) * Mat3::from_rotation_z(1.0);
        (
            own,
            Pose::new(own.rotation * turn, Vec3::new(0.3, 1.0, 0.0)),
        )
    }

    #[test]
    fn a_seating_leads_from_each_port_to_the_other() {
        let (own, other) = askew();
        let seating = Seating::between(&own, &other);
        assert_near(seating.tilt(), 0.2, 1e-5);
        assert_close(
            seating.partner(&own).point(Vec3::ONE),
            other.point(Vec3::ONE),
        );
        assert_close(
            seating.reversed().partner(&other).point(Vec3::ONE),
            own.point(Vec3::ONE),
        );
    }

    #[test]
    fn drawing_in_ends_square_and_keeps_the_roll() {
        let (own, other) = askew();
        let start = Seating::between(&own, &other);
        let steps: Vec<_> = std::iter::successors(Some(start), |it| it.drawn_in(0.02))
            .take(100)
            .collect();
        assert!(steps.len() < 20);
        assert_eq!(steps[steps.len() - 1].offset, Vec3::ZERO);
        assert_close(steps[steps.len() - 1].turn, [0.0, 0.0, -1.0]);
    }
}
