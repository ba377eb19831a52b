//! What only a browser can show. These run when `$PINTLE_PLATFORM` names the web, with `--ignored`.

use std::fs::File;

use anyhow::{Context, Result};
use pintle_tests::browser::{self, Pace, Page, Screen};
use pintle_tests::{Engine, Project, Running, TIMEOUT, project, verdict};
use serde_json::{Value, json};
use xtask::extension::Library;
use xtask::workspace::Workspace;
use xtask::{files, package};
use zip::ZipArchive;

const FOLDER: &str = "res://tests/fixtures/web";

#[test]
#[ignore = "it needs the web's libraries"]
fn the_library_of_a_default_export_is_a_small_download() -> Result<()> {
    let platform = "web.nothreads.wasm32".parse()?;
    let mut zip = ZipArchive::new(File::open(package::existing(&Workspace::locate()?)?)?)?;
    let library = zip.by_name(&format!("addons/pintle/{}", Library::Export.path(platform)))?;
    let size = library.compressed_size();
    assert!(size < 1_500_000, "{size} bytes");
    Ok(())
}

#[test]
#[ignore = "it needs a browser"]
fn a_browser_flies_a_predicted_ship_on_a_desktop_server() -> Result<()> {
    for engine in Engine::ALL {
        let (game, script) = (project(engine)?, format!("{FOLDER}/server.gd"));
        let mut server = Running::start(game.own_godot().args(["--script", &script]))?;
        let port = server.wait_for_line("[port]", TIMEOUT)?;
        let suite = (&*format!("{FOLDER}/pilot.gd"), "");
        let log = browser::run_suite(&game, suite, &[&port], (Pace::Real, TIMEOUT))?;
        print!("{}", log.text);
        verdict(&log).context(engine.name())?;
        server.finish(TIMEOUT)?.ensure_clean()?;
    }
    Ok(())
}

#[test]
#[ignore = "it needs a browser"]
fn the_demo_is_flown_by_keys() -> Result<()> {
    let (_game, mut page) = open_first_scene(Screen::Desktop)?;
    let press = json!([{"type": "keyDown", "value": "w"}]);
    page.act(json!([{"type": "key", "id": "keys", "actions": press}]))?;
    page.wait_for_line("[flying]", TIMEOUT)?;
    finish(page, "keys")
}

#[test]
#[ignore = "it needs a browser"]
fn the_demo_is_flown_by_touch() -> Result<()> {
    let (_game, mut page) = open_first_scene(Screen::Phone)?;
    let button = page.wait_for_line("[forward] ", TIMEOUT)?;
    page.act(pointer(Screen::Phone, &button, &["pointerDown"])?)?;
    page.wait_for_line("[flying]", TIMEOUT)?;
    finish(page, "touch")
}

/// Exports the demo, and chooses the first entry of its menu.
fn open_first_scene(screen: Screen) -> Result<(Project, Page)> {
    let game = project(Engine::Jolt)?;
    game.set("autoload/Onlooker", &format!("\"{FOLDER}/onlooker.gd\""))?;
    let mut page = Page::open(&browser::export(&game)?, screen)?;
    let entry = page.wait_for_line("[entry] ", TIMEOUT)?;
    page.act(pointer(screen, &entry, &["pointerDown", "pointerUp"])?)?;
    page.wait_for_line("[scene] hover_ship.tscn", TIMEOUT)?;
    Ok((game, page))
}

/// A mouse or a finger that goes to `place`, a pair of pixels in JSON, and does the `deeds` there.
fn pointer(screen: Screen, place: &str, deeds: &[&str]) -> Result<Value> {
    let [x, y]: [i32; 2] = serde_json::from_str(place)?;
    let mut actions = vec![json!({"type": "pointerMove", "x": x, "y": y})];
    actions.extend(deeds.iter().map(|it| json!({"type": it, "button": 0})));
    let kind = match screen {
        Screen::Desktop => "mouse",
        Screen::Phone => "touch",
    };
    let parameters = json!({"pointerType": kind});
    Ok(json!([{"type": "pointer", "id": kind, "parameters": parameters, "actions": actions}]))
}

/// Leaves a picture in the build folder, to be looked at.
fn finish(mut page: Page, name: &str) -> Result<()> {
    let picture = Workspace::locate()?.target.join(format!("tmp/{name}.png"));
    files::write(&picture, page.screenshot()?)?;
    page.log()?.ensure_clean()
}
