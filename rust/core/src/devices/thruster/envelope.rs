//! What a ship can do along and about each of its axes.

use glam::Vec3;

use super::Acceleration;

/// A smaller change of authority than this share is not worth announcing.
const NOTICEABLE: f32 = 0.01;

/// One of the twelve ways to move or turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HalfAxis {
    /// Along +X.
    Right,
    /// Along −X.
    Left,
    /// Along +Y.
    Up,
    /// Along −Y.
    Down,
    /// Along +Z.
    Back,
    /// Along −Z.
    Forward,
    /// About +X.
    PitchUp,
    /// About −X.
    PitchDown,
    /// About +Y.
    YawLeft,
    /// About −Y.
    YawRight,
    /// About +Z.
    RollLeft,
    /// About −Z.
    RollRight,
}

impl HalfAxis {
    /// Each axis in turn, its positive half first.
    pub const ALL: [Self; 12] = [
        Self::Right,
        Self::Left,
        Self::Up,
        Self::Down,
        Self::Back,
        Self::Forward,
        Self::PitchUp,
        Self::PitchDown,
        Self::YawLeft,
        Self::YawRight,
        Self::RollLeft,
        Self::RollRight,
    ];

    /// 1 m/s² or 1 rad/s² this way.
    pub fn unit(self) -> Acceleration {
        let index = self as usize;
        let axis = Vec3::AXES[index / 2 % 3] * [1.0, -1.0][index % 2];
        if index < 6 {
            Acceleration::linear(axis)
        } else {
            Acceleration::angular(axis)
        }
    }
}

/// The most acceleration on each half-axis, or on the nearest direction within 22.5°.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Envelope(pub(super) [f32; 12]);

impl Envelope {
    /// In m/s² or rad/s². It is exactly 0 where the ship has no authority.
    pub fn get(&self, half_axis: HalfAxis) -> f32 {
        self.0[half_axis as usize]
    }

    /// For each linear axis, the authority on the half that `way` points to, in m/s².
    pub(crate) fn along(&self, way: Vec3) -> Vec3 {
        let [right, left, up, down, back, forward, ..] = self.0;
        let (positive, negative) = (Vec3::new(right, up, back), Vec3::new(left, down, forward));
        Vec3::select(way.cmplt(Vec3::ZERO), negative, positive)
    }

    /// The half-axes with no authority.
    pub fn missing(&self) -> impl Iterator<Item = HalfAxis> {
        HalfAxis::ALL
            .into_iter()
            .filter(|&half_axis| self.get(half_axis) == 0.0)
    }

    /// Whether any half-axis has come, gone or changed by more than 1%.
    pub fn differs_from(&self, other: &Self) -> bool {
        std::iter::zip(self.0, other.0).any(|(a, b)| (a - b).abs() > NOTICEABLE * a.max(b))
    }

    /// `wanted` without its components on half-axes that have no authority.
    pub fn keep_possible(&self, wanted: Acceleration) -> Acceleration {
        let mut components = wanted.to_array();
        for (axis, component) in components.iter_mut().enumerate() {
            if self.0[2 * axis + usize::from(*component < 0.0)] == 0.0 {
                *component = 0.0;
            }
        }
        Acceleration::from_array(components)
    }
}
