//! Runs other programs.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::files;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `command` on this terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{}` failed ({status})", spell(command));
    Ok(())
}

/// Like [`run`], but keeps this program's standard output clear for its own result.
pub fn run_aside(command: &mut Command) -> Result<()> {
    run(command.stdout(io::stderr()))
}

/// Runs `command` and returns its standard output.
pub fn stdout(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    ensure!(
        output.status.success(),
        "`{}` failed ({})\n{}",
        spell(command),
        output.status,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs `command` to its end or to `timeout`, and returns all that it printed.
pub fn capture(command: &mut Command, timeout: Duration) -> Result<Log> {
    Running::start(command)?.finish(timeout)
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

fn spell(command: &Command) -> String {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

/// A program in the background. Dropping this ends it.
pub struct Running {
    child: Child,
    output: NamedTempFile,
}

impl Running {
    /// Starts `command`, recording both of its outputs in the order written.
    pub fn start(command: &mut Command) -> Result<Self> {
        let output = NamedTempFile::new()?;
        let child = command
            .stdin(Stdio::null())
            .stdout(output.as_file().try_clone()?)
            .stderr(output.as_file().try_clone()?)
            .spawn()
            .with_context(|| cannot_start(command))?;
        Ok(Self { child, output })
    }

    /// Waits for the program to print a line that starts with `prefix`, and returns the rest of it.
    pub fn wait_for_line(&mut self, prefix: &str, timeout: Duration) -> Result<String> {
        let deadline = Instant::now() + timeout;
        loop {
            let over = self.child.try_wait()?.is_some() || Instant::now() > deadline;
            let text = self.text()?;
            let mut whole_lines = text
                .split_inclusive('\n')
                .filter(|line| line.ends_with('\n'));
            if let Some(rest) = whole_lines.find_map(|line| line.strip_prefix(prefix)) {
                return Ok(rest.trim().to_owned());
            }
            ensure!(!over, "the program never printed `{prefix}`:\n{text}");
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Waits for the program to exit, and ends it after `timeout`.
    pub fn finish(mut self, timeout: Duration) -> Result<Log> {
        let deadline = Instant::now() + timeout;
        loop {
            let status = self.child.try_wait()?;
            if status.is_some() || Instant::now() > deadline {
                let text = self.text()?;
                return Ok(Log { text, status });
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&files::read(self.output.path())?).into_owned())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if the program has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What a program printed, and how it ended.
pub struct Log {
    /// Standard output and standard error together.
    pub text: String,
    /// `None` if the program ran out of time.
    pub status: Option<ExitStatus>,
}

impl Log {
    /// Fails, showing the last lines, if the program crashed, failed or ran out of time.
    pub fn ensure_success(&self) -> Result<()> {
        match self.status {
            Some(status) if status.success() => Ok(()),
            Some(status) => bail!("crashed or failed ({status}):\n{}", self.tail()),
            None => bail!("timed out:\n{}", self.tail()),
        }
    }

    /// Like [`Self::ensure_success`], but any error or warning from Godot fails too.
    pub fn ensure_clean(&self) -> Result<()> {
        let complaints = complaints(self.text.lines());
        ensure!(complaints.is_empty(), "{}", complaints.join("\n"));
        self.ensure_success()
    }

    fn tail(&self) -> String {
        let lines: Vec<_> = self.text.lines().collect();
        lines[lines.len().saturating_sub(25)..].join("\n")
    }
}

/// The errors and warnings among Godot's output, each with the line that says where it arose.
pub fn complaints<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    const KINDS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];
    // Jolt says this on a busy machine, then waits and carries on.
    const HARMLESS: &str = "exceeded the maximum number of jobs";

    let mut found = Vec::new();
    let mut lines = lines.into_iter().peekable();
    while let Some(line) = lines.next() {
        if KINDS.iter().any(|kind| line.starts_with(kind)) && !line.contains(HARMLESS) {
            let place = lines.next_if(|next| next.trim_start().starts_with("at:"));
            found.push(place.map_or(line.to_owned(), |place| format!("{line}\n{place}")));
        }
    }
    found
}
