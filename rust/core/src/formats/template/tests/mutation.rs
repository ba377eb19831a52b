//! Seeded damage to good files never panics, and whatever is accepted is sound.

use std::collections::HashSet;

use fastrand::Rng;

use super::*;

const SCRAPS: [&str; 24] = [
    "<",
    ">",
    "/",
    "\"",
    "'",
    "&",
    "&#0;",
    "&#x110000;",
    "<!--",
    "<![CDATA[",
    "<?",
    "<!DOCTYPE",
    "\n",
    "\0",
    "é",
    "\u{feff}",
    "-",
    "0",
    "1e12",
    "1e39",
    "NaN",
    ",",
    "wing",
    "../",
];

fn mutate(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = text.lines().map(Into::into).collect();
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        let line = &mut lines[at];
        let start = rng.usize(..=line.len());
        let end = line.len().min(start + rng.usize(..6));
        match rng.u8(..6) {
            0 => drop(line.splice(start..end, [rng.u8(..)])),
            1 | 2 => drop(line.splice(start..end, SCRAPS[rng.usize(..SCRAPS.len())].bytes())),
            3 => line.truncate(start),
            4 => lines.swap(at, other),
            _ => lines.insert(other, lines[at].clone()),
        }
    }
    lines.join(&b'\n')
}

fn assert_sound(ship: &Blueprint) {
    let mut names = HashSet::new();
    for (index, node) in ship.nodes.iter().enumerate() {
        assert!(node.parent.map_or(index == 0, |parent| parent < index));
        assert!(node.name.is_empty() || names.insert((node.parent, &node.name)));
        assert!(node.transform.is_finite());
        assert!(node.values.iter().all(|(_, value)| match value {
            Value::Number(number) => (*number as f32).is_finite(),
            Value::Vector(vector) => vector.is_finite(),
            _ => true,
        }));
    }
    for event in &ship.events {
        assert_eq!(ship.nodes[event.part].kind.class(), "ShipPart");
        assert!(event.target < Some(ship.nodes.len()) && (event.value as f32).is_finite());
    }
}

#[test]
fn mutated_templates_never_panic() {
    let mut rng = Rng::with_seed(6);
    let (mut accepted, mut refused) = (0, 0);
    for text in [NESTED, FLAT, DESIGN, BARGE].repeat(1000) {
        let bytes = mutate(text, &mut rng);
        match parse_bytes(&bytes) {
            Ok(ship) => {
                assert_sound(&ship);
                accepted += 1;
            }
            Err(problem) => {
                let lines = bytes.split(|&byte| byte == b'\n').count();
                assert!((1..=lines).contains(&problem.line), "{problem}");
                refused += 1;
            }
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} and {refused}");
}

#[test]
fn a_template_that_is_cut_short_is_refused() {
    let whole = FLAT.trim_end().as_bytes();
    assert!((0..whole.len()).all(|length| parse_bytes(&whole[..length]).is_err()));
}

#[test]
fn mutated_models_never_panic() {
    let mut rng = Rng::with_seed(7);
    let text = format!(
        "{}vn 0 0 1\nvt 0 0\no b\nf 1/1/1 2//1 -1/1\nl 1 2\nv 0.7 0.3 0\nf 1 2 3 5\nf 2 3 5 1\n",
        obj_files::SQUARE
    );
    let meshes = (0..20_000).filter_map(|_| read_obj(mutate(&text, &mut rng)).ok());
    let checked = meshes.inspect(|mesh| {
        assert_eq!(mesh.positions.len(), mesh.normals.len());
        assert!(
            mesh.positions
                .iter()
                .chain(&mesh.normals)
                .all(|it| it.is_finite())
        );
    });
    assert!(checked.count() > 200);
}
