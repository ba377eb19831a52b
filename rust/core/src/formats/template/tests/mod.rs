mod designs;
mod forms;
mod models;
mod mutation;
mod obj_files;
mod orxonox_files;
mod refusals;
mod typing;

use super::*;

const NESTED: &str = include_str!("../../../../../../tests/fixtures/templates/nested_v1.xml");
const FLAT: &str = include_str!("../../../../../../tests/fixtures/templates/flat_v1.xml");
const DESIGN: &str = include_str!("../../../../../../tests/fixtures/templates/design_v2.xml");
const BARGE: &str = include_str!("../../../../../../tests/fixtures/templates/barge.oxt");

/// A ship that draws no warnings, with `contents` from line 2 on.
fn ship(contents: &str) -> String {
    format!(
        "<BigShip><engines><Engine name='main'/></engines>\n{contents}\n\
         <collisionShapes><SphereCollisionShape radius='1'/></collisionShapes></BigShip>"
    )
}

fn attached(contents: &str) -> String {
    ship(&format!("<attached>{contents}</attached>"))
}

fn index(blueprint: &Blueprint, path: &str) -> usize {
    path.split('/').fold(0, |parent, name| {
        let mut nodes = blueprint.nodes.iter();
        let found = nodes.position(|node| node.parent == Some(parent) && node.name == name);
        found.unwrap_or_else(|| panic!("no {name} of {path}"))
    })
}

fn node<'a>(blueprint: &'a Blueprint, path: &str) -> &'a Node {
    &blueprint.nodes[index(blueprint, path)]
}

fn value(node: &Node, property: &str) -> Option<Value> {
    let found = node.values.iter().find(|(name, _)| *name == property);
    found.map(|it| it.1.clone())
}

fn read_obj(bytes: impl AsRef<[u8]>) -> Result<Triangles, String> {
    ObjReader::default().read(bytes.as_ref())
}

#[track_caller]
fn assert_refused(text: &str, line: usize, fragment: &str) {
    let problem = parse(text).map(drop).expect_err(fragment);
    assert!(
        problem.line == line && problem.cause.contains(fragment),
        "{problem}"
    );
}
