//! Where an element stands, as attributes and back.

use std::f32::consts::PI;

use glam::{Affine3A, EulerRot, Mat3, Quat, Vec3};

use super::fields::{ANY, PLACE, SIZE};
use super::problem::Problem;
use super::setting::list;
use super::xml::{Attribute, Element};

const ANGLES: [&str; 3] = ["yaw", "pitch", "roll"];

fn rotation(degrees: [f64; 3]) -> Quat {
    let [yaw, pitch, roll] = degrees.map(|angle| (angle % 360.0).to_radians() as f32);
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

/// The least turn that points −Z along `direction`. Straight back is a yaw, and zero is no turn.
fn facing(direction: Vec3) -> Quat {
    match direction.try_normalize() {
        Some(unit) if unit.z > 0.999_999 => Quat::from_rotation_y(PI),
        Some(unit) => Quat::from_rotation_arc(Vec3::NEG_Z, unit),
        None => Quat::IDENTITY,
    }
}

impl Element {
    /// `position`, `direction`, `yaw`, `pitch` and `roll`, if any of them is given.
    pub fn pose(&self) -> Result<Option<Affine3A>, Problem> {
        let position = self.optional("position", |it| it.vector(&PLACE))?;
        let direction = self.optional("direction", |it| it.vector(&ANY))?;
        let [yaw, pitch, roll] = ANGLES.map(|name| self.number(name, &ANY));
        let angles = [yaw?, pitch?, roll?];
        if position.is_none() && direction.is_none() && angles == [None; 3] {
            return Ok(None);
        }
        let turn = rotation(angles.map(Option::unwrap_or_default));
        Ok(Some(Affine3A::from_rotation_translation(
            direction.map_or(turn, |it| facing(it) * turn),
            position.unwrap_or_default(),
        )))
    }

    /// The same with a `scale`, and with a `basis` for what those cannot say.
    pub fn scaled_pose(&self) -> Result<Affine3A, Problem> {
        let scale = self
            .attribute("scale")
            .or_else(|| self.attribute("scale3D"));
        let scale = scale.map(Attribute::scale).transpose()?;
        let basis = self.optional("basis", |it| {
            let basis = Mat3::from_cols_array(&it.array(&PLACE, "is not nine numbers")?);
            let flat = || it.refuse("is scaled to nothing");
            is_solid(basis).then_some(basis).ok_or_else(flat)
        })?;
        let pose = self.pose()?.unwrap_or_default();
        let pose = basis.map_or(pose, |it| pose * Affine3A::from_mat3(it));
        Ok(scale.map_or(pose, |it| pose * Affine3A::from_scale(it)))
    }
}

fn lengths(basis: Mat3) -> Vec3 {
    Vec3::from_array([basis.x_axis, basis.y_axis, basis.z_axis].map(Vec3::length))
}

/// Whether the engines can invert `basis`.
pub fn is_solid(basis: Mat3) -> bool {
    let fits = |it: f32| (1e-5..=1e5).contains(&it);
    let scale = lengths(basis);
    scale.to_array().into_iter().all(fits)
        && basis.determinant().abs() > 1e-4 * scale.element_product()
}

/// A basis in round figures.
#[derive(PartialEq)]
struct Figures {
    degrees: [f64; 3],
    scale: Vec3,
}

impl Figures {
    fn of(basis: Mat3) -> Option<Self> {
        let scale = lengths(basis);
        let turn = basis * Mat3::from_diagonal(scale.recip());
        (turn.determinant() > 0.999).then_some(())?;
        let round = |it: f64| (it * 1e3).round() / 1e3 + 0.0;
        let [x, y, z] = turn.as_dmat3().to_cols_array_2d();
        let level = z[0].hypot(z[2]);
        let (yaw, roll) = match level < 1e-5 {
            true => ((-x[2]).atan2(x[0]), 0.0),
            false => (z[0].atan2(z[2]), x[1].atan2(y[1])),
        };
        let degrees = [yaw, (-z[1]).atan2(level), roll].map(|it| round(it.to_degrees()));
        let scale = scale.as_dvec3().map(round);
        (scale.min_element() >= *SIZE.start()).then(|| Self {
            degrees: degrees.map(|it| if it == -180.0 { 180.0 } else { it }),
            scale: scale.as_vec3(),
        })
    }

    fn basis(&self) -> Mat3 {
        Mat3::from_quat(rotation(self.degrees)) * Mat3::from_diagonal(self.scale)
    }
}

/// The attributes that say `pose`, unless it is past the limits. A basis within `tolerance` of
/// round angles is given as those, provided that they would be written in the same way again.
pub fn spell(pose: &Affine3A, tolerance: f32) -> Option<Vec<(&'static str, String)>> {
    let (basis, position) = (Mat3::from(pose.matrix3), Vec3::from(pose.translation));
    let is_near = |it: f32| PLACE.contains(&it.into());
    (is_solid(basis) && position.to_array().into_iter().all(is_near)).then_some(())?;
    let mut attributes = Vec::new();
    if position != Vec3::ZERO {
        attributes.push(("position", list(&position.to_array())));
    }
    let figures = Figures::of(basis).filter(|it| {
        it.basis()
            .abs_diff_eq(basis, tolerance * it.scale.max_element())
            && Figures::of(it.basis()).as_ref() == Some(it)
    });
    let Some(Figures { degrees, scale }) = figures else {
        attributes.push(("basis", list(&basis.to_cols_array())));
        return Some(attributes);
    };
    let angles = ANGLES.into_iter().zip(degrees).filter(|it| it.1 != 0.0);
    attributes.extend(angles.map(|(name, angle)| (name, angle.to_string())));
    if scale != Vec3::ONE {
        attributes.push(("scale", list(&scale.to_array())));
    }
    Some(attributes)
}
