//! One page in Chromium, driven through ChromeDriver.

use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use ureq::Agent;

use super::site::Site;
use crate::{Log, Running, TIMEOUT};

/// The start of the line that tells of Godot's end, before its exit code.
pub(super) const EXIT: &str = "[exit] ";
/// The start of a line that is the browser's own complaint.
const BROWSERS: &str = "ERROR: in the browser: ";

/// It draws in software, and can reach no other host.
const OPTIONS: [&str; 8] = [
    "--headless",
    "--window-size=960,680",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// What the page is shown on.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    /// With a mouse and a keyboard.
    Desktop,
    /// A touch screen of 960 by 540.
    Phone,
}

/// Dropping this closes the browser.
pub struct Page {
    agent: Agent,
    /// The address that orders go to.
    session: String,
    console: String,
    _driver: Running,
    _site: Site,
}

impl Page {
    /// Serves the folder of the file `page`, and opens that.
    pub fn open(page: &Path, screen: Screen) -> Result<Self> {
        let site = Site::serve(page.parent().context("the page has no folder")?)?;
        let name = page.file_name().unwrap_or_default().display();
        let url = format!("{}/{name}", site.address());
        let mut driver = Running::start(Command::new("chromedriver").arg("--port=0"))
            .context("install Chromium and ChromeDriver (on Debian, chromium-driver)")?;
        let port =
            driver.wait_for_line("ChromeDriver was started successfully on port", TIMEOUT)?;
        let config = Agent::config_builder().proxy(None);
        let mut this = Self {
            agent: config.http_status_as_error(false).build().into(),
            session: format!("http://127.0.0.1:{}/session", port.trim_end_matches('.')),
            console: String::new(),
            _driver: driver,
            _site: site,
        };

        let mut arguments = OPTIONS.to_vec();
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&page.metadata()?) == 0 {
            // Chromium does not start for root otherwise.
            arguments.push("--no-sandbox");
        }
        let mut options = json!({"args": arguments});
        if screen == Screen::Phone {
            let metrics = json!({"width": 960, "height": 540, "pixelRatio": 1, "touch": true});
            options["mobileEmulation"] = json!({"deviceMetrics": metrics});
        }
        let wishes =
            json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = this.order("", json!({"capabilities": {"alwaysMatch": wishes}}))?;
        this.session += &format!("/{}", session["sessionId"].as_str().unwrap_or_default());
        this.order("/url", json!({"url": url}))?;
        Ok(this)
    }

    /// Waits for Godot to quit, for at most `timeout`.
    pub fn finish(mut self, timeout: Duration) -> Result<Log> {
        let code = self.wait_for_line(EXIT, timeout)?;
        ensure!(code == "0", "Godot failed with {code}:\n{}", self.console);
        self.log()
    }

    /// Waits for a further line that starts with `prefix`, and returns the rest of it.
    pub fn wait_for_line(&mut self, prefix: &str, timeout: Duration) -> Result<String> {
        let (deadline, start) = (Instant::now() + timeout, self.console.len());
        loop {
            self.read_console()?;
            let (console, mut lines) = (&self.console, self.console[start..].lines());
            if let Some(rest) = lines.find_map(|line| line.strip_prefix(prefix)) {
                return Ok(rest.to_owned());
            }
            let has_failed = console.contains(BROWSERS) || console.contains("SCRIPT ERROR");
            ensure!(!has_failed, "the page failed:\n{console}");
            ensure!(Instant::now() < deadline, "timed out:\n{console}");
            thread::sleep(Duration::from_millis(200));
        }
    }

    /// All that the console has shown.
    pub fn log(&mut self) -> Result<Log> {
        self.read_console()?;
        let (text, status) = (self.console.clone(), Some(ExitStatus::default()));
        Ok(Log { text, status })
    }

    /// Performs a list of WebDriver's input sources, each with its actions.
    pub fn act(&self, sources: Value) -> Result<()> {
        self.order("/actions", json!({"actions": sources}))
            .map(drop)
    }

    /// A PNG of the page.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        let order = json!({"cmd": "Page.captureScreenshot", "params": {}});
        let picture = self.order("/goog/cdp/execute", order)?;
        Ok(BASE64_STANDARD.decode(picture["data"].as_str().unwrap_or_default())?)
    }

    fn read_console(&mut self) -> Result<()> {
        // A page that is busy for long makes this time out, and loses nothing by it.
        let entries = match self.order("/se/log", json!({"type": "browser"})) {
            Err(error) if error.to_string().contains("timeout") => return Ok(()),
            entries => entries?,
        };
        for entry in entries.as_array().into_iter().flatten() {
            let message = entry["message"].as_str().unwrap_or_default();
            // What a script has printed follows its address and its place, as JSON.
            let printed = message
                .splitn(3, ' ')
                .nth(2)
                .map(serde_json::from_str::<String>);
            match printed.and_then(Result::ok) {
                Some(text) => self.console += &text,
                None if entry["level"] == "SEVERE" => {
                    self.console += &(BROWSERS.to_owned() + message)
                }
                None => self.console += message,
            }
            self.console.push('\n');
        }
        Ok(())
    }

    fn order(&self, path: &str, body: Value) -> Result<Value> {
        let request = self.agent.post(format!("{}{path}", self.session));
        let mut response = request.send(body.to_string())?;
        let mut answer: Value = serde_json::from_reader(response.body_mut().as_reader())?;
        let cause = &answer["value"]["message"];
        ensure!(response.status().is_success(), "ChromeDriver: {cause}");
        Ok(answer["value"].take())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // This fails only if the browser has gone already.
        let _ = self.agent.delete(&self.session).call();
    }
}
