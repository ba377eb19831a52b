//! Model paths.

use super::*;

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
