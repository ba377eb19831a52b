//! Wavefront OBJ files as bare triangles.

use glam::Vec3;

/// A mesh in which each three corners in a row make a triangle, clockwise from outside.
#[derive(Debug, Default, PartialEq)]
pub struct Triangles {
    /// The corners, in m.
    pub positions: Vec<Vec3>,
    /// A unit normal for each corner.
    pub normals: Vec<Vec3>,
}

/// The faces in an OBJ file, or why it cannot be used. The material files it names are not opened.
pub fn read_obj(bytes: &[u8]) -> Result<Triangles, String> {
    let mut bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let no_materials = |_: &_| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut bytes, &tobj::GPU_LOAD_OPTIONS, no_materials)
        .map_err(|error| error.to_string())?;

    let mut triangles = Triangles::default();
    for mesh in models.iter().map(|model| &model.mesh) {
        let has_normals = mesh.normals.len() == mesh.positions.len();
        for &[first, second, third] in mesh.indices.as_chunks().0 {
            let corners = [first, third, second];
            let [Some(a), Some(b), Some(c)] = corners.map(|index| vector(&mesh.positions, index))
            else {
                return Err("a vertex is not a finite number".to_owned());
            };
            let flat = (c - a).cross(b - a).normalize_or(Vec3::Y);
            triangles.positions.extend([a, b, c]);
            triangles.normals.extend(corners.map(|index| {
                let given = vector(&mesh.normals, index).filter(|_| has_normals);
                given.map_or(flat, |normal| normal.normalize_or(flat))
            }));
        }
    }
    if triangles.positions.is_empty() {
        return Err("it has no faces".to_owned());
    }
    Ok(triangles)
}

fn vector(numbers: &[f32], index: u32) -> Option<Vec3> {
    let vector = Vec3::from_array(*numbers.as_chunks().0.get(index as usize)?);
    vector.is_finite().then_some(vector)
}
