//! Cuts a model's faces into triangles.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{DVec2, Vec3};

/// The corners of the largest concave face. If its edges cross, the time to cut it grows with the
/// cube of their number.
const MAX_CONCAVE_CORNERS: u64 = 4_000;

/// Cuts the faces of one ship, whose concave ones may together cost as much as the largest.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    /// The sum of the cubes of the concave faces' corner counts.
    work: u64,
}

impl Triangulator {
    /// The triangles that cover a face and wind as it does, as three indices into `corners` each.
    pub fn cut(&mut self, corners: &[Vec3]) -> Result<Vec<usize>, String> {
        let count = corners.len();
        let Some(outline) = concave_outline(corners) else {
            return Ok((2..count).flat_map(|last| [0, last - 1, last]).collect());
        };
        let work = self.work.saturating_add((count as u64).saturating_pow(3));
        if work > MAX_CONCAVE_CORNERS.pow(3) {
            return Err(format!(
                "a concave face of {count} corners takes the ship past its limit, which is one of \
                 {MAX_CONCAVE_CORNERS} or many smaller ones; export the model as triangles"
            ));
        }
        self.work = work;
        let mut indices = Vec::new();
        self.earcut.earcut(outline, &[], &mut indices);
        Ok(indices)
    }
}

/// The face in its own plane, anticlockwise, unless a fan from its first corner covers it exactly.
fn concave_outline(corners: &[Vec3]) -> Option<Vec<[f64; 2]>> {
    if corners.len() <= 3 {
        return None;
    }
    let points: Vec<_> = corners.iter().map(|it| it.as_dvec3().to_array()).collect();
    let mut outline = Vec::new();
    if !project3d_to_2d(&points, points.len(), &mut outline) {
        return None;
    }
    let hub = DVec2::from_array(*outline.first()?);
    let spoke = |point| DVec2::from_array(point) - hub;
    let turns_back = |&[one, next]: &[[f64; 2]; 2]| spoke(one).perp_dot(spoke(next)) < 0.0;
    outline.array_windows().any(turns_back).then_some(outline)
}
