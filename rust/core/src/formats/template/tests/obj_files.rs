//! OBJ files as programs write them.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::*;

pub const SQUARE: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl a\nf 1 2 3 4\n";

/// A file of one face.
fn polygon(corners: impl IntoIterator<Item = Vec3>) -> String {
    let vertex = |at: Vec3| format!("v {} {} {}\n", at.x, at.y, at.z);
    let vertices: Vec<_> = corners.into_iter().map(vertex).collect();
    let numbers: String = (1..=vertices.len()).map(|at| format!(" {at}")).collect();
    format!("{}f{numbers}\n", vertices.concat())
}

/// A face whose corners lie in turn 1 m and `inner` m from its centre.
fn star(corners: usize, inner: f32) -> String {
    polygon((0..corners).map(|at| {
        let turn = Quat::from_rotation_z(TAU * at as f32 / corners as f32);
        turn * Vec3::X * [1.0, inner][at % 2]
    }))
}

/// The area that the triangles cover, each of which has to face along `normal`.
#[track_caller]
fn area(text: &str, normal: Vec3) -> f32 {
    let triangles = read_obj(text).unwrap();
    let areas = triangles.positions.as_chunks().0.iter();
    let areas = areas.map(|&[a, b, c]| (c - a).cross(b - a).dot(normal) / 2.0);
    areas.inspect(|&area| assert!(area > -1e-5, "{text}")).sum()
}

#[test]
fn faces_become_clockwise_triangles_with_outward_normals() {
    let square = read_obj(SQUARE).unwrap();
    assert_eq!(
        square.positions[..3],
        [Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0), Vec3::X]
    );
    assert_eq!(square.normals, [Vec3::Z; 6]);

    let mixed = read_obj("v 0 0 0\nv 1 0 0\nv 1 1 0\nvn 0 2 0\nf 1//1 2//1 3//1\nf 1 2 3");
    assert_eq!(
        mixed.unwrap().normals,
        [[Vec3::Y; 3], [Vec3::Z; 3]].concat()
    );
}

#[test]
fn what_a_ship_does_not_use_changes_nothing() {
    let square = read_obj(SQUARE);
    for (plain, other) in [
        ("mtllib a.mtl\n", "\u{feff}"),
        ("mtllib a.mtl", "mtllib"),
        ("mtllib a.mtl", "# from C:\\ships\\"),
        ("usemtl a", "usemtl"),
        (
            "usemtl a",
            "\u{a0}o é\ng\ns off\nvt 0.5\nvp 1\ncstype bezier",
        ),
        ("usemtl a", "l 1 2\nl 1 2 3 4\np 1\nf 1 2\nf"),
        ("v 1 0 0", "v 1 0 0 0.5"),
        ("v 1 0 0", "v 1 0 0 0"),
        ("v 1 0 0", "v 1 0 0 1 0.5 0"),
        ("v 1 0 0", "  v +1. 0e0 .0 255 0 0 255"),
        ("f 1 2 3 4", "f -4 -3 -2 -1 # lid"),
        ("f 1 2 3 4", "f 1/9 2/9/ 3/0/0 4//7"),
        ("f 1 2 3 4", "f 1 2\\\r\n3 \\ \n4"),
        ("4\n", "4 \\"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" ", " \t"),
    ] {
        assert_eq!(read_obj(SQUARE.replace(plain, other)), square, "{other}");
    }
    let latin1 = [b"# \xa9 me\no Fl\xfcgel\n", SQUARE.as_bytes()].concat();
    assert_eq!(read_obj(latin1), square);
    let marked = format!("\u{feff}{SQUARE}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_obj(utf16), square);
}

#[test]
fn a_concave_face_is_covered_once_from_any_corner_and_in_any_plane() {
    let notched = vec![
        (0, 0),
        (3, 0),
        (3, 2),
        (2, 2),
        (2, 1),
        (1, 1),
        (1, 2),
        (0, 2),
    ];
    let arrowhead = vec![(0, 0), (3, 1), (0, 2), (1, 1)];
    // Exporters join a hole to the outline by an edge that is walked both ways.
    let outside = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0)];
    let frame = [outside, [(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]].concat();
    for (mut outline, expected) in [(notched, 5.0), (arrowhead, 2.0), (frame, 8.0)] {
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            for normal in [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::new(0.48, -0.6, -0.64)] {
                let turn = Quat::from_rotation_arc(Vec3::Z, normal);
                let place = |&(x, y)| turn * Vec3::new(x as f32, y as f32, 7.0);
                let covered = area(&polygon(outline.iter().map(place)), normal);
                assert!((covered - expected).abs() < 1e-4, "{covered}, {outline:?}");
            }
        }
    }
}

#[test]
fn concave_faces_share_one_limit() {
    // Each edge and the centre make a triangle with sides of 1 m and 0.5 m.
    let expected = 4000.0 * 0.25 * (TAU / 4000.0).sin();
    assert!((area(&star(4000, 0.5), Vec3::Z) - expected).abs() < 1e-3);
    assert!(
        read_obj(star(4002, 0.5))
            .unwrap_err()
            .contains("concave face of 4002 corners")
    );

    let mut reader = ObjReader::default();
    let half_size = star(2000, 0.5);
    let read = (0..9).filter(|_| reader.read(half_size.as_bytes()).is_ok());
    assert_eq!(read.count(), 8);
}

#[test]
fn a_convex_face_may_have_any_number_of_corners() {
    let edge = (0..10_000).map(|x| Vec3::new(x as f32, 0.0, 0.0));
    let wedge = polygon(edge.chain([Vec3::new(0.0, 2.0, 0.0)]));
    assert_eq!(area(&wedge, Vec3::Z), 9_999.0);
}

#[test]
fn a_ships_files_share_the_limits_on_bytes_and_triangles() {
    let mut reader = ObjReader::default();
    assert!(reader.check_size(MAX_MODEL_BYTES).is_ok());
    reader.read(SQUARE.as_bytes()).unwrap();
    assert!(
        reader
            .check_size(MAX_MODEL_BYTES)
            .unwrap_err()
            .contains("32 MB")
    );
    let endless = format!("v 0 0 0\nf{}", " 1".repeat(MAX_MODEL_TRIANGLES + 1));
    let cause = reader.read(endless.as_bytes()).unwrap_err();
    assert!(cause.contains("it has 1999999 triangles"), "{cause}");
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    for (plain, broken, cause) in [
        (SQUARE, "", "no faces"),
        (SQUARE, "[gd_scene format=3]", "no faces"),
        ("3 4", "3 9", "vertex 9, and the file has 4"),
        ("3 4", "3 -5", "and the file has 4"),
        ("3 4", "3 0", "line 7, \"f 1 2 3 0\" needs the numbers"),
        ("3 4", "3 x", "line 7, \"f 1 2 3 x\" needs the numbers"),
        ("v 1 1", "v 1 inf", "vertex 3 is not three finite"),
        ("v 1 1", "v 1,5 1", "line 4, \"v 1,5 1 0\" needs three"),
        ("v 1 1", "v 1", "line 4, \"v 1 0\" needs three"),
    ] {
        let message = read_obj(SQUARE.replace(plain, broken)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
