//! Finds the GDScript suites, reads their headers and runs them.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use xtask::files;
use xtask::workspace::Workspace;

use crate::browser::{self, Pace};
use crate::{Engine, Log, Project, TIMEOUT, capture};

const PHYSICS_THREAD: &str = "physics/3d/run_on_separate_thread";

/// With that setting Godot itself can deadlock, at random: see docs/troubleshooting.md.
const THREADED_RETRIES: usize = 2;

/// A script under `tests/suites`.
#[derive(Clone)]
pub struct Suite {
    /// The path from `tests/suites`, without `.gd`.
    pub name: String,
    /// The engines to run it on.
    pub engines: Vec<Engine>,
    source: String,
    settings: Vec<(String, String)>,
    timeout: Duration,
}

impl Suite {
    /// Every suite in the checkout.
    pub fn discover() -> Result<Vec<Self>> {
        let folder = Workspace::locate()?.root.join("tests/suites");
        let mut suites = Vec::new();
        for file in files::list(&folder)? {
            if let Some(name) = files::portable(&file).strip_suffix(".gd") {
                let source = files::read_text(&folder.join(&file))?;
                suites.push(Self::parse(name, &source).with_context(|| format!("in {name}.gd"))?);
            }
        }
        Ok(suites)
    }

    /// Reads the `# setting:`, `# timeout:` and `# engine:` comments of `source`.
    pub fn parse(name: &str, source: &str) -> Result<Self> {
        let mut suite = Self {
            name: name.to_owned(),
            engines: Engine::ALL.to_vec(),
            source: source.to_owned(),
            settings: Vec::new(),
            timeout: TIMEOUT,
        };
        let comments = source
            .lines()
            .filter_map(|line| line.strip_prefix('#')?.split_once(':'));
        for (key, value) in comments.map(|(key, value)| (key.trim(), value.trim())) {
            match key {
                "setting" => {
                    let (path, value) = value
                        .split_once('=')
                        .context("write `# setting: path = value`")?;
                    suite
                        .settings
                        .push((path.trim().to_owned(), value.trim().to_owned()));
                }
                "timeout" => {
                    let seconds = value
                        .parse()
                        .context("write `# timeout:` in whole seconds")?;
                    suite.timeout = Duration::from_secs(seconds);
                }
                "engine" => match Engine::ALL
                    .into_iter()
                    .find(|engine| engine.name() == value)
                {
                    Some(engine) => suite.engines = vec![engine],
                    None => bail!("`# engine:` is jolt or godot_physics, not `{value}`"),
                },
                _ => {}
            }
        }
        Ok(suite)
    }

    /// Whether the name of some test method contains `filter`.
    pub fn has_test(&self, filter: &str) -> bool {
        self.source
            .lines()
            .filter_map(|line| line.strip_prefix("func ")?.split_once('('))
            .any(|(name, _)| name.starts_with("test_") && name.contains(filter))
    }

    /// Whether it runs in the editor, and not as a game.
    pub fn needs_editor(&self) -> bool {
        self.source.starts_with("@tool")
    }

    /// Runs the test methods whose names contain `filter`. Give the log to [`crate::verdict`].
    pub fn run(&self, project: &Project, filter: &str) -> Result<Log> {
        let script = format!("tests/suites/{}.gd", self.name);
        project.write(&script, &self.source)?;
        for (setting, value) in &self.settings {
            project.set(setting, value)?;
        }
        let script = format!("res://{script}");
        if browser::platform()?.is_some() {
            let patience = (Pace::Simulated, self.timeout * 20);
            return browser::run_suite(project, (&script, filter), &[], patience);
        }
        let mut godot = if self.needs_editor() {
            let mut editor = project.editor("res://tests/runner/editor_runner.gd")?;
            editor.arg(script);
            editor
        } else {
            suite_command(project, &script)
        };
        godot.env("PINTLE_TEST", filter);
        let mut run = || capture(&mut godot, project.patience(self.timeout));
        let threaded = self.settings.iter().any(|it| it.0 == PHYSICS_THREAD);
        for _ in 0..THREADED_RETRIES * usize::from(threaded) {
            match run() {
                Err(error) if format!("{error:#}").contains("timed out") => {
                    eprintln!("{} froze on the physics thread, and runs again", self.name);
                }
                outcome => return outcome,
            }
        }
        run()
    }
}

/// The command that runs every test of the suite at the `res://` path `script`, as fast as it can.
/// Further arguments reach the suite through `OS.get_cmdline_user_args()`, after its own path.
pub fn suite_command(project: &Project, script: &str) -> Command {
    let mut godot = project.godot();
    godot.env_remove("PINTLE_TEST");
    godot.args([
        "--fixed-fps",
        "60",
        "--script",
        "res://tests/runner/runner.gd",
        "--",
        script,
    ]);
    godot
}
