//! Wavefront OBJ files as bare triangles.

use glam::Vec3;
use obj::{IndexTuple, ObjData, ObjError};

use super::polygon::Triangulator;
use super::problem::Excerpt;
use super::{MAX_MODEL_BYTES, MAX_MODEL_TRIANGLES};

/// A mesh in which each three corners in a row make a triangle, clockwise from outside.
#[derive(Debug, Default, PartialEq)]
pub struct Triangles {
    /// The corners, in m.
    pub positions: Vec<Vec3>,
    /// A unit normal for each corner.
    pub normals: Vec<Vec3>,
}

/// Reads the OBJ files of one ship, which share the limits.
#[derive(Default)]
pub struct ObjReader {
    bytes: u64,
    triangles: usize,
    triangulator: Triangulator,
}

impl ObjReader {
    /// Refuses a file of `bytes` bytes if it is too large, so that it need not be read.
    pub fn check_size(&self, bytes: u64) -> Result<(), String> {
        if self.bytes.saturating_add(bytes) > MAX_MODEL_BYTES {
            let limit = MAX_MODEL_BYTES >> 20;
            return Err(format!("a ship's models may take {limit} MB in all"));
        }
        Ok(())
    }

    /// The faces in a file, or why it cannot be used. The material files it names are not opened.
    pub fn read(&mut self, bytes: &[u8]) -> Result<Triangles, String> {
        self.check_size(bytes.len() as u64)?;
        self.bytes += bytes.len() as u64;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let (geometry, count) = geometry(&text);
        if self.triangles + count > MAX_MODEL_TRIANGLES {
            return Err(format!(
                "it has {count} triangles, and a ship's models may have {MAX_MODEL_TRIANGLES} in all"
            ));
        }
        let data = ObjData::load_buf(geometry.as_bytes()).map_err(|it| explain(&it, &geometry))?;

        let mut triangles = Triangles::default();
        let groups = data.objects.iter().flat_map(|object| &object.groups);
        for face in groups.flat_map(|group| &group.polys) {
            self.add_face(&data, &face.0, &mut triangles)?;
        }
        if triangles.positions.is_empty() {
            return Err("it has no faces".to_owned());
        }
        self.triangles += count;
        Ok(triangles)
    }

    fn add_face(
        &mut self,
        data: &ObjData,
        face: &[IndexTuple],
        triangles: &mut Triangles,
    ) -> Result<(), String> {
        let positions = face.iter().map(|corner| position(data, corner.0));
        let positions = positions.collect::<Result<Vec<_>, _>>()?;
        for &[first, second, third] in self.triangulator.cut(&positions)?.as_chunks().0 {
            let corners = [first, third, second];
            let [a, b, c] = corners.map(|corner| positions[corner]);
            let flat = (c - a).cross(b - a).normalize_or(Vec3::Y);
            triangles.positions.extend([a, b, c]);
            triangles.normals.extend(corners.map(|corner| {
                let given = face[corner].2.and_then(|index| data.normal.get(index));
                given.map_or(flat, |&normal| Vec3::from(normal).normalize_or(flat))
            }));
        }
        Ok(())
    }
}

/// `text` with only its vertices, normals and faces, each on the line where it ends, and the
/// number of triangles in those faces.
///
/// What a ship does not use, such as names and materials, then cannot spoil a file, and one with
/// too many faces is refused before they take up memory.
fn geometry(text: &str) -> (String, usize) {
    let (mut kept, mut triangles) = (String::new(), 0);
    let mut statement = String::new();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for line in lines.chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        if let Some(continued) = line.strip_suffix('\\') {
            statement.extend([continued, " "]);
        } else {
            statement += line;
            let mut words = statement.split_whitespace();
            let (keyword, values) = (words.next(), words.count());
            if matches!(keyword, Some("v" | "vn")) {
                kept += &statement;
            } else if keyword == Some("f") && values >= 3 {
                kept += &statement;
                triangles += values - 2;
            }
            statement.clear();
        }
        kept.push('\n');
    }
    (kept, triangles)
}

fn position(data: &ObjData, index: usize) -> Result<Vec3, String> {
    // A negative number that reaches back past the first vertex has wrapped round.
    let number = index.wrapping_add(1).cast_signed();
    let Some(position) = data.position.get(index).copied().map(Vec3::from) else {
        let count = data.position.len();
        return Err(format!(
            "a face uses vertex {number}, and the file has {count}"
        ));
    };
    if !position.is_finite() {
        return Err(format!("vertex {number} is not three finite numbers"));
    }
    Ok(position)
}

/// The crate's own messages count lines from 0, and quote in Rust's notation.
fn explain(error: &ObjError, text: &str) -> String {
    let (index, complaint) = match *error {
        ObjError::ArgumentListFailure { line_number, .. } => {
            (line_number, "needs three numbers, such as 1 0 -2.5")
        }
        ObjError::MalformedFaceGroup { line_number, .. }
        | ObjError::ZeroVertexNumber { line_number } => {
            (line_number, "needs the numbers of vertices, counted from 1")
        }
        _ => return error.to_string(),
    };
    let statement = Excerpt(text.lines().nth(index).unwrap_or_default());
    format!("on its line {}, \"{statement}\" {complaint}", index + 1)
}
