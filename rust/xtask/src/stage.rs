//! An imported copy of the demo project, with the tests at `res://tests`, kept between runs.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::extension::{self, Library, is_library};
use crate::project::{self, Project};
use crate::workspace::Workspace;
use crate::{files, godot};

/// Each staged file's path from `res://`, and where it comes from.
type Sources = BTreeMap<PathBuf, PathBuf>;

/// The staged project. Godot runs in copies of it, so runs cannot disturb each other.
pub struct Stage {
    godot: PathBuf,
    folder: PathBuf,
}

impl Stage {
    /// Builds the extension and brings the stage up to date, importing only if it has to.
    pub fn prepare(workspace: &Workspace) -> Result<Self> {
        let godot = godot::find()?;
        let folder = workspace.target.join("godot/stage");
        let _lock = files::lock(&folder)?;
        extension::install(workspace, Library::Editor, &folder.join("addons/pintle"))?;
        let sources = sources(workspace)?;
        mirror(&sources, &folder)?;

        let stamp = folder.join(".godot/import_fingerprint");
        let fingerprint = import_fingerprint(&godot, &sources)?;
        if fs::read_to_string(&stamp).ok().as_ref() != Some(&fingerprint) {
            project::import(&godot, &folder, &workspace.godot_home())?;
            files::write(&stamp, fingerprint)?;
        }
        Ok(Self { godot, folder })
    }

    /// A private copy, ready to run.
    pub fn project(&self) -> Result<Project> {
        let _lock = files::lock(&self.folder)?;
        let project = Project::empty(&self.godot)?;
        files::copy_folder(&self.folder, &project.path())?;
        Ok(project)
    }
}

fn sources(workspace: &Workspace) -> Result<Sources> {
    let mut sources = Sources::new();
    for (folder, place) in [
        (workspace.godot_project(), ""),
        (workspace.root.join("tests"), "tests"),
    ] {
        for file in files::list(&folder)? {
            if !is_library(&file) && !matches!(kind(&file), "rs" | "toml") {
                sources.insert(Path::new(place).join(&file), folder.join(&file));
            }
        }
    }
    Ok(sources)
}

fn mirror(sources: &Sources, folder: &Path) -> Result<()> {
    for file in files::list(folder)? {
        let is_made_by_import = matches!(kind(&file), "import" | "uid")
            && sources.contains_key(&file.with_extension(""));
        if !sources.contains_key(&file) && !is_made_by_import && !is_library(&file) {
            fs::remove_file(folder.join(file))?;
        }
    }
    sources
        .iter()
        .try_for_each(|(file, source)| files::update(source, &folder.join(file)))
}

/// Sums up what an import records: assets, global class names and resource ids.
/// Editing the body of a script or scene leaves it unchanged.
fn import_fingerprint(godot: &Path, sources: &Sources) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    godot.hash(&mut hasher);
    for (file, source) in sources {
        match kind(file) {
            "gd" => {
                let text = files::read_text(source)?;
                if text.contains("class_name ") {
                    let declares =
                        |line: &&str| line.contains("class_name ") || line.starts_with("extends ");
                    (file, text.lines().filter(declares).collect::<Vec<_>>()).hash(&mut hasher);
                }
            }
            "tscn" | "tres" => (file, files::read_text(source)?.lines().next()).hash(&mut hasher),
            _ => (file, files::read(source)?).hash(&mut hasher),
        }
    }
    Ok(hasher.finish().to_string())
}

fn kind(file: &Path) -> &str {
    file.extension()
        .and_then(|kind| kind.to_str())
        .unwrap_or_default()
}
