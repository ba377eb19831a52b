//! The convex shape around a mesh.
//!
//! Godot's own `create_convex_shape` keeps every corner of a smooth mesh, fails on a flat one and
//! tells no volume. This is quickhull on a grid of integers, where every test is exact. It adds the
//! corner that gains most first, so its first corners make a simpler shape of nearly the same size.

use glam::{DVec3, I64Vec3, Vec3};

/// Steps of the grid along a mesh's longest side. Three such lengths multiplied fit an `i128`.
const GRID: f64 = (1u64 << 30) as f64;

/// The search ends here.
const MOST_CORNERS: usize = 512;

/// A point that is this share of the longest side outside, or less, is only rounding.
const ROUNDING: f64 = 1e-5;

/// A solid with flat faces and no hollows.
#[derive(Clone, Debug)]
pub struct Convex {
    /// The ones that matter most come first.
    corners: Vec<Vec3>,
    /// Each face's outward normal, and a point on it.
    planes: Vec<(DVec3, DVec3)>,
    volume: f64,
}

impl Convex {
    /// What a flat mesh is thickened to, in m.
    pub const THINNEST: f32 = 0.02;

    /// The most corners that a collision shape is given.
    pub const SHAPE_CORNERS: usize = 64;

    /// The shape around the finite ones of `points`. There is none if they lie in one line.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let finite = points.into_iter().filter(|it| it.is_finite());
        let points = thickened(finite.map(|it| it.as_dvec3()).collect())?;
        let low = points.iter().copied().reduce(DVec3::min)?;
        let step = (points.iter().copied().reduce(DVec3::max)? - low).max_element() / GRID;
        let snap = |it: DVec3| ((it - low) / step).round().as_i64vec3();
        let hull = Hull::around(points.into_iter().map(snap).collect())?;
        let place = |it: I64Vec3| low + it.as_dvec3() * step;
        let plane = |it: &Face| {
            let normal = DVec3::from(it.normal.map(|it| it as f64));
            (normal.normalize_or_zero(), place(it.corners[0]))
        };
        Some(Self {
            corners: (hull.corners.iter().map(|&it| place(it).as_vec3())).collect(),
            planes: hull.faces.iter().map(plane).collect(),
            volume: hull.bulk as f64 / 6.0 * step.powi(3),
        })
    }

    /// In m³.
    pub fn volume(&self) -> f64 {
        self.volume
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.corners.iter();
        corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), &it| {
            (low.min(it), high.max(it))
        })
    }

    /// The corners for a collision shape.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().copied().take(Self::SHAPE_CORNERS)
    }

    /// How far along `way` the line through `from` leaves the shape, if it passes through.
    pub fn exit(&self, from: Vec3, way: Vec3) -> Option<f32> {
        let (mut enters, mut leaves) = (f64::MIN, f64::MAX);
        for &(normal, point) in &self.planes {
            let (depth, rate) = (
                normal.dot(point - from.as_dvec3()),
                normal.dot(way.as_dvec3()),
            );
            if rate > 0.0 {
                leaves = leaves.min(depth / rate);
            } else if rate < 0.0 {
                enters = enters.max(depth / rate);
            } else if depth < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some(leaves as f32)
    }
}

/// `points`, spread to either side if they are flat.
fn thickened(points: Vec<DVec3>) -> Option<Vec<DVec3>> {
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        let measured = points.iter().map(|&it| (measure(it), it));
        Some(measured.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    };
    let first = *points.first()?;
    let start = farthest(&|it| it.distance_squared(first))?;
    let along = farthest(&|it| it.distance_squared(start))? - start;
    let across = farthest(&|it| along.cross(it - start).length_squared())? - start;
    let normal = Some(along.cross(across))
        .filter(|it| it.length() > 1e-6 * along.length_squared())?
        .try_normalize()?;
    let thickness = normal.dot(farthest(&|it| normal.dot(it))? - farthest(&|it| -normal.dot(it))?);
    let lack = f64::from(Convex::THINNEST) - thickness;
    if lack <= 0.0 {
        return Some(points);
    }
    let sides = |&it: &DVec3| [-0.5, 0.5].map(|side| it + normal * lack * side);
    Some(points.iter().flat_map(sides).collect())
}

struct Face {
    /// Anticlockwise from outside.
    corners: [I64Vec3; 3],
    normal: [i128; 3],
    /// The length of `normal`.
    size: f64,
    /// The points above it that no other face has taken.
    outside: Vec<I64Vec3>,
    /// The highest of them, with its height. Of equals, the order of coordinates picks a true corner.
    peak: Option<(i128, [i64; 3])>,
}

impl Face {
    fn new(corners: [I64Vec3; 3]) -> Self {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        Self {
            corners,
            normal: normal.to_array().map(i128::from),
            size: normal.as_dvec3().length(),
            outside: Vec::new(),
            peak: None,
        }
    }

    /// Six times the volume between the face and `point`, which is negative beneath it.
    fn height(&self, point: I64Vec3) -> i128 {
        let offset = (point - self.corners[0]).to_array().into_iter();
        (offset.zip(self.normal).map(|(a, b)| i128::from(a) * b)).sum()
    }

    fn distance(&self, point: I64Vec3) -> f64 {
        self.height(point) as f64 / self.size
    }

    fn edges(&self) -> [(I64Vec3, I64Vec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

struct Hull {
    corners: Vec<I64Vec3>,
    faces: Vec<Face>,
    /// Six times the volume.
    bulk: i128,
    /// How far outside a point must be to count.
    tolerance: f64,
}

impl Hull {
    /// It grows from a tetrahedron, which is raised on a triangle with a face on each side.
    fn around(points: Vec<I64Vec3>) -> Option<Self> {
        let most = |measure: &dyn Fn(I64Vec3) -> i128| {
            (points.iter().copied()).max_by_key(|&it| (measure(it), it.to_array()))
        };
        let square = |it: I64Vec3| it.to_array().map(|it| i128::from(it).pow(2)).iter().sum();
        let a = most(&|_| 0)?;
        let b = most(&|it| square(it - a))?;
        let c = most(&|it| square((b - a).cross(it - a)))?;
        let base = Face::new([a, b, c]);
        let apex = most(&|it| base.height(it).abs())?;
        let mut hull = Self {
            corners: vec![a, b, c],
            tolerance: (ROUNDING * GRID).min(1e-3 * base.distance(apex).abs()),
            faces: vec![base, Face::new([a, c, b])],
            bulk: 0,
        };
        hull.reach_to(apex);
        let faces = std::mem::take(&mut hull.faces);
        hull.cover(faces, points);
        while let Some((_, peak)) = hull.faces.iter().filter_map(|it| it.peak).max()
            && hull.corners.len() < MOST_CORNERS
        {
            hull.reach_to(peak.into());
        }
        (hull.bulk > 0).then_some(hull)
    }

    fn reach_to(&mut self, peak: I64Vec3) {
        let seen: Vec<_> = (self.faces.extract_if(.., |it| it.height(peak) > 0)).collect();
        let edges: Vec<_> = seen.iter().flat_map(Face::edges).collect();
        let rim = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
        let cone = rim.map(|&(a, b)| Face::new([a, b, peak])).collect();
        self.bulk += seen.iter().map(|it| it.height(peak)).sum::<i128>();
        self.corners.push(peak);
        self.cover(cone, seen.into_iter().flat_map(|it| it.outside));
    }

    /// Adds `faces`, and gives each of `points` that is outside to a face that it is well above.
    fn cover(&mut self, mut faces: Vec<Face>, points: impl IntoIterator<Item = I64Vec3>) {
        for point in points {
            // A point that is above none of the new faces is inside.
            let Some(first) = faces.iter().position(|it| it.height(point) > 0) else {
                continue;
            };
            let mut all = faces.iter_mut().skip(first).chain(&mut self.faces);
            if let Some(face) = all.find(|it| it.distance(point) > self.tolerance) {
                face.peak = face.peak.max(Some((face.height(point), point.to_array())));
                face.outside.push(point);
            }
        }
        self.faces.append(&mut faces);
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::f32::consts::PI;

    use glam::Quat;

    use super::*;
    use crate::body::simulation::assert_near;

    /// A box filled with a lattice of points, most of which lie in its faces.
    pub fn lattice(size: Vec3) -> impl Iterator<Item = Vec3> {
        let point = |at: i32| Vec3::new((at % 5) as f32, (at / 5 % 5) as f32, (at / 25) as f32);
        (0..125).map(move |at| (point(at) / 4.0 - 0.5) * size)
    }

    fn volume(points: impl IntoIterator<Item = Vec3>) -> f32 {
        Convex::around(points).unwrap().volume() as f32
    }

    #[test]
    fn a_box_keeps_its_eight_corners_and_its_volume_however_it_is_turned() {
        let size = Vec3::new(2.0, 3.0, 5.0);
        assert_eq!(Convex::around(lattice(size)).unwrap().outline().count(), 8);
        for step in 0..200 {
            let turn = Quat::from_scaled_axis(Vec3::new(0.3, 0.7, -0.2) * step as f32 * 0.1);
            let turned = lattice(size).map(|it| turn * it + 40.0);
            let convex = Convex::around(turned).unwrap();
            assert_near(convex.volume() as f32, 30.0, 2e-3);
            assert_near(volume(convex.outline()), 30.0, 2e-3);
        }
    }

    #[test]
    fn a_dense_ball_gets_few_corners_that_hold_most_of_it() {
        let ball = (0..20_000).map(|at| {
            let (y, turn) = (at as f32 / 10_000.0 - 1.0, at as f32 * 2.399_963);
            Vec3::new(turn.cos(), 0.0, turn.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y
        });
        let (convex, whole) = (Convex::around(ball).unwrap(), 4.0 / 3.0 * PI);
        assert_near(convex.volume() as f32, whole, 0.02 * whole);
        assert_eq!(convex.outline().count(), Convex::SHAPE_CORNERS);
        assert!(volume(convex.outline()) > 0.87 * whole);
    }

    #[test]
    fn a_flat_mesh_is_thickened_across_its_own_plane() {
        let turn = Quat::from_rotation_x(0.6);
        let sheet = lattice(Vec3::new(4.0, 0.0, 3.0)).map(|it| turn * it);
        assert_near(volume(sheet), 12.0 * Convex::THINNEST, 1e-4);
        let sail = lattice(Vec3::new(400.0, 0.0, 300.0)).map(|it| turn * it);
        assert_near(volume(sail), 120_000.0 * Convex::THINNEST, 10.0);
    }

    #[test]
    fn what_has_no_area_has_no_shape_and_bad_points_are_left_out() {
        assert!(Convex::around([]).is_none());
        assert!(Convex::around(lattice(Vec3::ZERO)).is_none());
        assert!(Convex::around(lattice(Vec3::X)).is_none());
        let bad = [Vec3::NAN, Vec3::INFINITY];
        assert_near(volume(lattice(Vec3::ONE).chain(bad)), 1.0, 1e-6);
        assert!(Convex::around(lattice(Vec3::splat(1e38))).is_some());
    }

    #[test]
    fn a_line_leaves_by_the_far_face_or_misses() {
        let convex = Convex::around(lattice(Vec3::new(2.0, 4.0, 6.0))).unwrap();
        assert_near(convex.exit(Vec3::Z * 9.0, Vec3::NEG_Z).unwrap(), 12.0, 1e-5);
        assert_eq!(convex.exit(Vec3::X * 1.1, Vec3::Y), None);
    }
}
