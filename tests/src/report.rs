//! Turns what `runner.gd` printed into a pass or a short failure.

use anyhow::{Result, ensure};
use xtask::process::complaints;

use crate::Log;

/// How many failures of one test method are shown.
const SHOWN: usize = 6;

/// Passes only if the suite ran some tests to the end, all passed, and Godot then exited cleanly.
pub fn verdict(log: &Log) -> Result<()> {
    let mut failures = Vec::new();
    let mut running = None;
    let mut failures_of_test = 0;
    let mut tests_run = 0;
    let mut finished = false;
    // The runner judges what is logged during a test. Loading and shutdown are judged here.
    let mut outside_tests = Vec::new();

    for line in log.text.lines() {
        if let Some(name) = line.strip_prefix("[begin] ") {
            running = Some(name);
            failures_of_test = 0;
            tests_run += 1;
        } else if let Some(failure) = line.strip_prefix("[fail] ") {
            failures_of_test += 1;
            if failures_of_test <= SHOWN {
                failures.push(format!("{}: {failure}", running.unwrap_or_default()));
            }
        } else if let Some(name) = line.strip_prefix("[end] ") {
            running = None;
            if failures_of_test > SHOWN {
                failures.push(format!("{name}: and {} more", failures_of_test - SHOWN));
            }
        } else if line == "[finished]" {
            finished = true;
        } else if running.is_none() {
            outside_tests.push(line);
        }
    }

    failures.extend(complaints(outside_tests).into_iter().take(SHOWN));
    let place = running.unwrap_or("Godot");
    if let Err(error) = log.ensure_success() {
        failures.push(format!("{place}: {error}"));
    } else if !finished {
        failures.push(format!("{place}: quit before the suite finished"));
    } else if tests_run == 0 {
        failures.push("the suite ran no tests".to_owned());
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
