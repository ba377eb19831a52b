//! Runs the manual's GDScript examples.
//!
//! The second example in `docs/first-ship.md` is written to `res://examples/first_ship_2.gd`, and
//! must have a method whose name begins `test_first_ship_2_` in `fixtures/manual.gd` or
//! `fixtures/first_hour.gd`. The tutorial is written to `res://examples/first-ship.md` as well, and
//! the latter builds its scenes from that.

use anyhow::{Result, ensure};
use pintle_tests::{Engine, TIMEOUT, capture, project, suite_command, verdict};
use xtask::files;
use xtask::workspace::Workspace;

/// Each suite's name and source.
const CHECKS: [(&str, &str); 2] = [
    ("manual", include_str!("../fixtures/manual.gd")),
    ("first_hour", include_str!("../fixtures/first_hour.gd")),
];

const TUTORIAL: &str = include_str!("../../docs/first-ship.md");

/// Each example's name and source.
fn examples() -> Result<Vec<(String, String)>> {
    let docs = Workspace::locate()?.root.join("docs");
    let mut examples = Vec::new();
    for file in files::list(&docs)? {
        let Some(page) = files::portable(&file)
            .strip_suffix(".md")
            .map(str::to_owned)
        else {
            continue;
        };
        let text = files::read_text(&docs.join(file))?;
        let blocks = text
            .split("```")
            .filter_map(|it| it.strip_prefix("gdscript"));
        for (number, source) in (1..).zip(blocks) {
            let name = format!("{}_{number}", page.replace('-', "_"));
            examples.push((name, source.to_owned()));
        }
    }
    Ok(examples)
}

#[test]
fn every_example_does_what_the_manual_says() -> Result<()> {
    let examples = examples()?;
    for engine in Engine::ALL {
        let project = project(engine)?;
        for (name, source) in &examples {
            let has_test = (CHECKS.iter()).any(|it| it.1.contains(&format!("func test_{name}_")));
            ensure!(has_test, "fixtures/manual.gd has no test_{name}");
            project.write(&format!("examples/{name}.gd"), source)?;
        }
        project.write("examples/first-ship.md", TUTORIAL)?;
        for (suite, _) in CHECKS {
            let mut godot = suite_command(&project, &format!("res://tests/fixtures/{suite}.gd"));
            verdict(&capture(&mut godot, TIMEOUT)?)?;
        }
    }
    Ok(())
}
