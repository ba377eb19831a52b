//! The extension's modules import each other one way.

use anyhow::{Context, Result};
use xtask::files;
use xtask::workspace::Workspace;

/// A module may import from the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["engine"],
    &["runtime"],
    &["scan"],
    &["damage", "docking"],
    &["nodes"],
    &["files", "survey"],
    &["net", "hud", "editor", "heap"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

#[test]
fn no_module_imports_from_its_own_layer_or_a_later_one() -> Result<()> {
    let source = Workspace::locate()?.root.join("rust/extension/src");
    let mut imports = 0;
    for file in files::list(&source)? {
        let path = files::portable(&file);
        let Some((module, _)) = path.split_once('/') else {
            continue;
        };
        let own = layer(module).with_context(|| format!("{module} has no layer"))?;
        for rest in files::read_text(&source.join(&file))?
            .split("crate::")
            .skip(1)
        {
            let name = rest.split(|it: char| !it.is_alphabetic()).next();
            let name = name.unwrap_or_default();
            let allowed = name == module || layer(name).is_some_and(|it| it < own);
            assert!(allowed, "{path} imports crate::{name}");
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
    Ok(())
}
