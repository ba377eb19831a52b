//! Shows each GDScript suite, on each physics engine, as one Cargo test.

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::{Arguments, Trial};
use pintle_tests::{Engine, Suite, project, verdict};
use xtask::guest::Guest;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let show_output = arguments.nocapture;
    let filter = env::var("PINTLE_TEST").unwrap_or_default();

    let has_guest = Guest::platform()?.is_some();

    let mut trials = Vec::new();
    for suite in Suite::discover()? {
        for &engine in &suite.engines {
            let name = format!("{}::{}", suite.name, engine.name());
            let filtered_out = !filter.is_empty() && !suite.has_test(&filter);
            let ignored = filtered_out || (has_guest && suite.needs_editor());
            let (suite, filter) = (suite.clone(), filter.clone());
            let trial = Trial::test(name, move || {
                run(&suite, engine, &filter, show_output)
                    .map_err(|error| format!("{error:#}").into())
            });
            trials.push(trial.with_ignored_flag(ignored));
        }
    }
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

fn run(suite: &Suite, engine: Engine, filter: &str, show_output: bool) -> Result<()> {
    let log = suite.run(&project(engine)?, filter)?;
    if show_output {
        println!(
            "\n---- {}::{} ----\n{}",
            suite.name,
            engine.name(),
            log.text
        );
    }
    verdict(&log)
}
