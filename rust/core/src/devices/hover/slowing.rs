//! The two ways of losing speed besides the grip: braking and coasting.

use glam::Vec3;

use super::HoverStep;

/// A coasting craft loses this share of its excess speed each second.
const COASTING_DRAG: f32 = 0.2;

/// It also loses this many m/s², or it would creep on for minutes.
const COASTING_FRICTION: f32 = 0.5;

impl HoverStep<'_> {
    /// `pull` in m/s², topped up so that a ship which is faster than `target` over the level loses
    /// at least the brake's share of its acceleration. The grip alone fades with the speed.
    #[inline]
    pub(super) fn brake(&self, pull: Vec3, target: Vec3) -> Vec3 {
        if self.input.brake == 0.0 {
            return pull;
        }
        let level = self.body.velocity.reject_from_normalized(self.body.up);
        let (way, speed) = level.normalize_and_length();
        let excess = speed - target.reject_from_normalized(self.body.up).length();
        if excess <= 0.0 {
            return pull;
        }
        let bite = (self.input.brake * self.limit()).min(excess / self.dt);
        pull - way * (bite + pull.dot(way)).max(0.0)
    }

    /// `pull` in m/s², eased off along `heading` for a coasting craft that outruns `target`.
    /// Throttle against the way of travel keeps its whole pull.
    pub(super) fn coast(&self, pull: Vec3, target: Vec3, heading: Vec3) -> Vec3 {
        let (speed, wanted) = (self.body.velocity.dot(heading), target.dot(heading));
        let excess = speed.abs() - wanted.abs();
        if !self.settings.coasting || excess <= 0.0 || speed * wanted < 0.0 {
            return pull;
        }
        let (along, drag) = (
            pull.dot(heading),
            COASTING_DRAG * excess + COASTING_FRICTION,
        );
        pull + heading * (along.min(drag).max(-drag) - along)
    }
}
