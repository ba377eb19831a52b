//! The mass, centre and inertia of a body that is made of shapes.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

use crate::body::Pose;

/// A shape of even density, standing somewhere on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its centre and axes.
    pose: Pose,
    /// Its outline is a box of these half extents, padded by `rounding`.
    half: Vec3,
    rounding: f32,
    volume: f32,
    /// The mean of x², y² and z² over its volume.
    spread: Vec3,
}

impl Solid {
    /// A box.
    pub fn cuboid(center: Vec3, size: Vec3) -> Self {
        Self {
            pose: Pose {
                origin: center,
                ..Pose::IDENTITY
            },
            half: size / 2.0,
            rounding: 0.0,
            volume: size.element_product(),
            spread: size * size / 12.0,
        }
    }

    /// A point, which stands in for a part with no shape.
    pub fn point(at: Vec3) -> Self {
        Self::cuboid(at, Vec3::ZERO)
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let across = radius * radius / 4.0;
        Self {
            volume: PI * radius * radius * height,
            spread: Vec3::new(across, height * height / 12.0, across),
            ..Self::cuboid(Vec3::ZERO, Vec3::new(2.0 * radius, height, 2.0 * radius))
        }
    }

    /// A capsule along Y, whose height includes the caps. With no more than those it is a sphere.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let waist = (height - 2.0 * radius).max(0.0);
        let tube = Self::cylinder(radius, waist);
        let caps = 4.0 / 3.0 * PI * radius.powi(3);
        // Each cap's centre lies 3r/8 beyond the end of the tube.
        let offset = waist * waist / 4.0 + 3.0 * radius * waist / 8.0;
        let caps_spread = Vec3::splat(radius * radius / 5.0) + Vec3::Y * offset;
        let volume = (tube.volume + caps).max(f32::MIN_POSITIVE);
        Self {
            pose: Pose::IDENTITY,
            half: Vec3::Y * waist / 2.0,
            rounding: radius,
            volume,
            spread: caps_spread.lerp(tube.spread, tube.volume / volume),
        }
    }

    /// The same solid, for a shape that stands at `mount`.
    pub fn placed(self, mount: &Pose) -> Self {
        let origin = mount.point(self.pose.origin);
        Self {
            pose: Pose { origin, ..*mount },
            ..self
        }
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        self.pose.origin
    }

    /// From `point` to the solid's surface, or 0 inside it. A cylinder counts as its box.
    pub fn distance(&self, point: Vec3) -> f32 {
        let local = self.pose.rotation.transpose() * (point - self.pose.origin);
        let scale = self.pose.scale();
        let outside = (local.abs() - self.half * scale).max(Vec3::ZERO);
        (outside.length() - self.rounding * scale.max_element()).max(0.0)
    }

    /// The radius of a ball about `point` that holds the solid.
    pub fn reach(&self, point: Vec3) -> f32 {
        let scale = self.pose.scale();
        self.pose.origin.distance(point)
            + (self.half * scale).length()
            + self.rounding * scale.max_element()
    }

    /// In m³, before any scale.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// The size of the box around it, in its own axes and before any scale.
    pub fn size(&self) -> Vec3 {
        2.0 * (self.half + self.rounding)
    }

    /// Whether it is a sphere.
    pub fn is_ball(&self) -> bool {
        self.half == Vec3::ZERO
    }

    fn weight(&self) -> f64 {
        // Flat shapes and points still have to carry their mass.
        f64::from(self.volume * self.pose.basis.determinant().abs()).max(1e-12)
    }
}

/// A running total of mass and its moments, in a body's own space.
#[derive(Clone, Copy, Debug, Default)]
pub struct MassSum {
    mass: f64,
    first: DVec3,
    second: DVec3,
}

impl MassSum {
    /// The least mass that the engines are given, in kg.
    pub const LIGHTEST: f64 = 1e-3;
    /// The least radius of gyration that they are given, in m. Zero would mean "work it out".
    const THINNEST: f64 = 0.01;

    /// A body of `mass` kg with this centre, and this inertia about it.
    pub fn of(mass: f32, center: Vec3, inertia: Vec3) -> Self {
        let (mut sum, inertia) = (Self::default(), inertia.as_dvec3());
        sum.add_point(mass.into(), center);
        sum.second += DVec3::splat(inertia.element_sum() / 2.0) - inertia;
        sum
    }

    /// Adds `mass` kg at one point.
    #[inline]
    pub fn add_point(&mut self, mass: f64, at: Vec3) {
        let at = at.as_dvec3();
        self.mass += mass;
        self.first += at * mass;
        self.second += at * at * mass;
    }

    /// Adds `mass` kg, spread evenly through `solids`, or through a 1 m cube if there are none.
    pub fn add_hull(&mut self, mass: f64, solids: impl Iterator<Item = Solid> + Clone) {
        let bare = solids.clone().next().is_none();
        let stand_in = bare.then(|| Solid::cuboid(Vec3::ZERO, Vec3::ONE));
        self.add(mass, solids.chain(stand_in));
    }

    /// Adds `mass` kg, spread evenly through `solids`.
    pub fn add(&mut self, mass: f64, solids: impl IntoIterator<Item = Solid> + Clone) {
        let total: f64 = solids.clone().into_iter().map(|it| it.weight()).sum();
        for solid in solids {
            let share = mass * solid.weight() / total;
            let (center, axes) = (solid.pose.origin.as_dvec3(), solid.pose.basis.as_dmat3());
            let own = solid.spread.as_dvec3();
            let spread = axes.x_axis * axes.x_axis * own.x
                + axes.y_axis * axes.y_axis * own.y
                + axes.z_axis * axes.z_axis * own.z;
            self.mass += share;
            self.first += center * share;
            self.second += (spread + center * center) * share;
        }
    }

    /// In kg.
    #[inline]
    pub fn mass(&self) -> f32 {
        self.mass.max(Self::LIGHTEST) as f32
    }

    /// The centre of mass, in m.
    #[inline]
    pub fn center(&self) -> Vec3 {
        (self.first / self.mass.max(f64::MIN_POSITIVE)).as_vec3()
    }

    /// About the body's axes through the centre of mass, in kg·m².
    #[inline]
    pub fn inertia(&self) -> Vec3 {
        let own = self.second - self.first * self.first / self.mass.max(f64::MIN_POSITIVE);
        let least = f64::from(self.mass()) * Self::THINNEST * Self::THINNEST;
        (DVec3::splat(own.element_sum()) - own)
            .max(DVec3::splat(least))
            .as_vec3()
    }

    /// Whether the figures fit the engines' numbers. Shapes can be given absurd sizes.
    pub fn is_finite(&self) -> bool {
        self.center().is_finite() && self.inertia().is_finite()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{assert_close, assert_near};

    /// At a density of 1 kg/m³.
    fn weighed(solid: Solid) -> MassSum {
        let mut sum = MassSum::default();
        sum.add(solid.volume().into(), [solid]);
        sum
    }

    #[test]
    fn a_cylinder_has_its_textbook_mass_and_inertia() {
        let solid = Solid::cylinder(1.5, 5.0);
        let (sum, mass) = (weighed(solid), PI * 2.25 * 5.0);
        let across = mass * (3.0 * 2.25 + 25.0) / 12.0;
        assert_near(sum.mass(), mass, 1e-3);
        assert_close(sum.inertia(), [across, mass * 2.25 / 2.0, across]);
        assert_close(solid.size(), [3.0, 5.0, 3.0]);
        assert!(sum.is_finite() && !weighed(Solid::cylinder(1e30, 1.0)).is_finite());
    }

    #[test]
    fn a_capsule_weighs_and_turns_like_a_stack_of_thin_discs() {
        let (mut mass, mut along, mut across) = (0.0, 0.0, 0.0);
        for slice in 0..8000 {
            let y = (f64::from(slice) + 0.5) / 1000.0 - 4.0;
            let radius_squared = 2.25 - (y.abs() - 2.5).max(0.0).powi(2);
            let disc = std::f64::consts::PI * radius_squared / 1000.0;
            mass += disc;
            along += disc * radius_squared / 2.0;
            across += disc * (radius_squared / 4.0 + y * y);
        }
        let solid = Solid::capsule(1.5, 8.0);
        assert_near(weighed(solid).mass(), mass as f32, 1e-3);
        assert_close(
            weighed(solid).inertia(),
            DVec3::new(across, along, across).as_vec3(),
        );
        assert_close(solid.size(), [3.0, 8.0, 3.0]);
    }

    #[test]
    fn distance_and_reach_follow_a_scaled_and_turned_capsule() {
        // It lies along X, with a radius of 1.5 and its tips at 4 and 16.
        let basis = glam::Mat3::from_rotation_z(PI / 2.0) * 3.0;
        let solid = Solid::capsule(0.5, 4.0).placed(&Pose::new(basis, Vec3::X * 10.0));
        assert_near(solid.distance(Vec3::ZERO), 4.0, 1e-4);
        assert_near(solid.distance(Vec3::new(12.0, 5.0, 0.0)), 3.5, 1e-4);
        assert_eq!(solid.distance(Vec3::X * 15.0), 0.0);
        assert_near(solid.reach(Vec3::ZERO), 16.0, 1e-4);
    }

    #[test]
    fn a_placed_box_keeps_its_offset_from_the_mount() {
        let mount = Pose::new(glam::Mat3::IDENTITY * 2.0, Vec3::X);
        let solid = Solid::cuboid(Vec3::Y, Vec3::ONE).placed(&mount);
        assert_close(weighed(solid).center(), [1.0, 2.0, 0.0]);
    }
}
