//! Feeling for what does not move, by sweeping a ball along the way.

use glam::Vec3;

use crate::ship::World;

/// Ground whose normal is within this cosine of a craft's up is a slope to drive on.
const DRIVABLE: f32 = 0.6;

/// A ball that is moved through all that is not traffic. Shapes that it begins in do not stop it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The physics layers.
    pub mask: u32,
    /// Where it begins, in m.
    pub from: Vec3,
    /// From there to its end, in m.
    pub path: Vec3,
    /// In m. At 0 it is a ray.
    pub radius: f32,
}

/// What one ship feels its way with.
pub(super) struct Feeler {
    mask: u32,
    /// The ship's radius with its margin, in m.
    radius: f32,
    /// A smaller one that touches nothing yet, if that one does.
    cramped: Option<f32>,
    /// The normal of the ground that the ship keeps to, if it does.
    ground: Option<Vec3>,
}

impl Feeler {
    pub fn new(
        from: Vec3,
        radius: f32,
        mask: u32,
        ground: Option<Vec3>,
        world: &mut impl World,
    ) -> Self {
        let mut touches = |share: f32| {
            let (path, radius) = (Vec3::ZERO, radius * share);
            world.touches(Sweep {
                mask,
                from,
                path,
                radius,
            })
        };
        let cramped = (ground.is_none() && touches(1.0)).then(|| {
            [0.85, 0.7, 0.5, 0.25]
                .into_iter()
                .find(|&it| !touches(it))
                .unwrap_or(0.0)
        });
        Self {
            mask,
            radius,
            cramped: cramped.map(|share| share * radius),
            ground,
        }
    }

    /// The share of `path` that is clear, unless all of it is.
    pub fn blocked(&self, from: Vec3, path: Vec3, world: &mut impl World) -> Option<f32> {
        let (way, length) = path.normalize_and_length();
        if length < 1e-3 {
            return None;
        }
        let Some(up) = self.ground else {
            let radii = [Some(self.radius), self.cramped].into_iter().flatten();
            let shares = radii.filter_map(|radius| {
                world.sweep(Sweep {
                    mask: self.mask,
                    from,
                    path,
                    radius,
                })
            });
            return shares.map(|it| it.0).reduce(f32::min);
        };
        // A ball would begin in the ground, and then miss all that is part of it.
        let (side, path) = (way.cross(up) * self.radius, way * (length + self.radius));
        let rays = [0.0, -0.4, 0.4, -0.8, 0.8].into_iter().filter_map(|share| {
            let from = from + side * share;
            world.sweep(Sweep {
                mask: self.mask,
                from,
                path,
                radius: 0.0,
            })
        });
        let walls = rays.filter(|(_, normal)| normal.dot(up) < DRIVABLE);
        let share = walls.map(|it| it.0).reduce(f32::min)?;
        Some(((share * (length + self.radius) - self.radius) / length).max(0.0))
    }
}
