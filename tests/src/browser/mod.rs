//! Plays web exports in headless Chromium, on the zip's libraries.

mod page;
mod site;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use xtask::guest::Guest;
use xtask::platform::Platform;
use xtask::{export, files, godot};

use crate::{Log, Project};
pub use page::{Page, Screen};

/// The line of Godot's page at which its configuration is complete.
const START: &str = "const engine = new Engine(GODOT_CONFIG);";

/// Has Godot draw nothing. With `--headless`, its web build reads memory that is not its own.
const BLIND: &str = "
HTMLCanvasElement.prototype.getContext = () => null;
Engine.getMissingFeatures = () => [];
window.alert = () => {};";

/// Has frames follow each other at once, and not at the display's rate.
const HURRY: &str = "
const turns = new MessageChannel(), waiting = [];
turns.port1.onmessage = () => waiting.shift()(performance.now());
window.requestAnimationFrame = (turn) => turns.port2.postMessage(waiting.push(turn));";

/// Without threads, Godot 4.6.3 never frees a group of tasks, of which GodotPhysics3D makes many.
const GODOTS_LEAK: &str =
    "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE";

/// What a game's clock goes by.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// 60 frames for each simulated second, as fast as they come.
    Simulated,
    /// The wall's clock.
    Real,
}

/// The platform that `$PINTLE_PLATFORM` names, if that is the web.
pub fn platform() -> Result<Option<Platform>> {
    Ok(Guest::platform()?.filter(|it| Platform::WEB.contains(it)))
}

/// Exports every file of `game` for the web, and returns its page.
pub fn export(game: &Project) -> Result<PathBuf> {
    let platform = platform()?.context("PINTLE_PLATFORM does not name the web")?;
    let choice = "export_filter=\"all_resources\"\ninclude_filter=\"tests/*\"\nexclude_filter=\"\"";
    let (log, page) = export::release(game, ("site", choice), (platform, &godot::find()?))?;
    log.ensure_clean()?;
    Ok(page)
}

/// Runs the tests of the suite at the `res://` path `script` whose names contain `filter`. The
/// `arguments` reach it as they do through [`crate::suite_command`].
pub fn run_suite(
    game: &Project,
    (script, filter): (&str, &str),
    arguments: &[&str],
    (pace, timeout): (Pace, Duration),
) -> Result<Log> {
    let mut environment: serde_json::Map<_, _> = std::env::vars()
        .filter(|(name, _)| name.starts_with("PINTLE_CHAOS"))
        .map(|(name, value)| (name, value.into()))
        .collect();
    environment.insert("PINTLE_TEST".into(), filter.into());
    game.set("tests/environment", &json!(environment).to_string())?;
    let scene = r#""res://tests/runner/exported.tscn""#;
    game.set("application/run/main_scene", scene)?;

    let (rate, hurry) = match pace {
        Pace::Simulated => (["--fixed-fps", "60"].as_slice(), HURRY),
        Pace::Real => ([].as_slice(), ""),
    };
    let arguments = json!([rate, &["--", script], arguments].concat());
    let setup = format!(
        "GODOT_CONFIG.args = {arguments};\n\
        Error.stackTraceLimit = 40;\n\
        window.onerror = (...details) => console.log(details[4].stack);\n\
        GODOT_CONFIG.onExit = (code) => console.log('{}' + code);{BLIND}{hurry}\n{START}",
        page::EXIT
    );
    let path = export(game)?;
    let html = files::read_text(&path)?;
    ensure!(html.contains(START), "Godot's page has no `{START}`");
    files::write(&path, html.replace(START, &setup))?;
    let mut log = Page::open(&path, Screen::Desktop)?.finish(timeout)?;
    log.text = log.text.replace(GODOTS_LEAK, "");
    Ok(log)
}
