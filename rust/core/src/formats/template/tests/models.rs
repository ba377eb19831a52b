//! Model paths and OBJ files.

use glam::Vec3;

use super::*;

pub const SQUARE: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl a\nf 1 2 3 4\n";

fn model(path: &str) -> String {
    attached(&format!("<Model mesh='{path}'/>"))
}

#[test]
fn a_model_is_a_mesh_inside_the_folder() {
    for path in [
        "../a.obj",
        "a/../../b.obj",
        "..\\a.obj",
        ".. /a.obj",
        "/a.obj",
        "res://a.obj",
        "C:a.obj",
    ] {
        assert_refused(&model(path), 2, "inside the model folder");
    }
    for path in [
        "a.tscn",
        "a.gd",
        "a.tres",
        "a.res",
        "a.glb",
        "a.obj.scn",
        "obj",
    ] {
        assert_refused(&model(path), 2, ".obj or .mesh");
    }
    let ship = parse(&model(".\\wings\\Flügel v1.2.OBJ")).unwrap();
    assert_eq!(
        node(&ship, "Model").kind,
        Kind::Model("wings/Flügel v1.2.OBJ".into())
    );
}

#[test]
fn faces_become_clockwise_triangles_with_outward_normals() {
    let square = read_obj(SQUARE.as_bytes()).unwrap();
    assert_eq!(
        square.positions[..3],
        [Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0), Vec3::X]
    );
    assert_eq!(square.normals, [Vec3::Z; 6]);
    let saved = format!(
        "\u{feff}{}",
        SQUARE.replace("mtllib a.mtl\n", "").replace('\n', "\r\n")
    );
    assert_eq!(read_obj(saved.as_bytes()), Ok(square));

    let smooth = read_obj(b"v 0 0 0\nv 1 0 0\nv 1 1 0\nvn 0 2 0\nf 1//1 2//1 3//1").unwrap();
    assert_eq!(smooth.normals, [Vec3::Y; 3]);
}

#[test]
fn a_broken_obj_file_is_refused() {
    for broken in [
        "",
        "[gd_scene format=3]",
        &SQUARE.replace("3 4", "3 9"),
        &SQUARE.replace("v 1 1", "v 1 inf"),
    ] {
        assert!(read_obj(broken.as_bytes()).is_err(), "{broken}");
    }
}
