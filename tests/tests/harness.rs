//! Proves that the harness fails on each kind of fault, and says where.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::process::Command;

use anyhow::Result;
use pintle_tests::{Engine, Project, Suite, TIMEOUT, capture, project, verdict};
use xtask::workspace::Workspace;
use xtask::{files, lint, process};

/// A suite with one test, which passes a check on line 3 and then runs `body` from line 4.
fn suite_doing(body: &str) -> String {
    let body = body.replace('\n', "\n\t");
    format!("extends Suite\nfunc test_it():\n\tcheck(true)\n\t{body}\n")
}

fn run(project: &Project, source: &str, filter: &str) -> Result<()> {
    verdict(&Suite::parse("faulty", source)?.run(project, filter)?)
}

#[track_caller]
fn assert_error(result: Result<()>, fragments: &[&str]) {
    let error = format!("{:#}", result.expect_err("the fault went unnoticed"));
    for fragment in fragments {
        assert!(error.contains(fragment), "no `{fragment}` in:\n{error}");
    }
}

#[track_caller]
fn assert_fails(source: &str, fragments: &[&str]) {
    assert_error(run(&project(Engine::Jolt).unwrap(), source, ""), fragments);
}

#[test]
fn a_sound_suite_passes() -> Result<()> {
    run(&project(Engine::Jolt)?, &suite_doing("await ticks(2)"), "")
}

#[test]
fn only_the_methods_that_match_the_filter_run() -> Result<()> {
    let source = suite_doing("pass") + "func test_other():\n\tcheck(false)\n";
    let project = project(Engine::Jolt)?;
    assert_error(run(&project, &source, "other"), &["test_other"]);
    run(&project, &source, "_it")
}

#[test]
fn each_kind_of_check_can_fail() {
    let checks = [
        "check(null, 'a note')",
        "check_eq(1, '1')",
        "check_near(NAN, 1.0, INF)",
        "check_near(Vector3.UP, Vector3.ZERO, 0.9)",
        "check_below(2, 2)",
        "check_above(NAN, 0)",
    ];
    let lines = [
        "test_it: faulty.gd:4: a note",
        "gd:5:",
        "gd:6:",
        "gd:7:",
        "gd:8:",
        "gd:9:",
    ];
    assert_fails(&suite_doing(&checks.join("\n")), &lines);
}

#[test]
fn an_engine_error_or_warning_fails() {
    assert_fails(
        &suite_doing("add_child(self)\npush_warning('careful')"),
        &[
            "faulty.gd:4: unexpected error: Can't add child",
            "faulty.gd:5: unexpected error: careful",
        ],
    );
}

#[test]
fn a_tolerance_that_is_freed_with_its_suite_hides_no_error() {
    let test = suite_doing("test_record.tolerates = _allow\npush_error('broken')");
    assert_fails(
        &(test + "func _allow(_entry):\n\treturn false\n"),
        &["unexpected error: broken"],
    );
}

#[test]
fn an_error_on_another_thread_fails() {
    let body = "var thread = Thread.new()\nthread.start(func(): push_error('aside'))\nthread.wait_to_finish()";
    assert_fails(&suite_doing(body), &["unexpected error: aside"]);
}

#[test]
fn an_error_while_the_test_is_freed_fails() {
    let body = "tree_exiting.connect(func(): push_error('late'))";
    assert_fails(&suite_doing(body), &["test_it", "unexpected error: late"]);
}

#[test]
fn an_expected_error_must_come_exactly_once() {
    let body =
        "expect_error('never')\nexpect_error('twice')\npush_error('twice')\npush_error('twice')";
    assert_fails(
        &suite_doing(body),
        &[
            "gd:4: no error containing \"never\"",
            "gd:7: unexpected error: twice",
        ],
    );
}

#[test]
fn a_script_error_fails() {
    let body = "await ticks(1)\nvar nothing = null\nnothing.fly()";
    assert_fails(
        &suite_doing(body),
        &["test_it: faulty.gd:6", "Nonexistent function 'fly'"],
    );
}

#[test]
fn a_suite_that_does_not_compile_fails() {
    assert_fails(&suite_doing("var = 1"), &["Parse Error", "faulty.gd:4"]);
}

#[test]
fn a_rust_panic_fails() -> Result<()> {
    let workspace = Workspace::locate()?;
    let build = [
        "build",
        "--release",
        "--package=pintle",
        "--features=editor",
        "--example=panicking",
    ];
    process::run(workspace.cargo().args(build))?;
    let library = format!("{DLL_PREFIX}panicking{DLL_SUFFIX}");
    let built = workspace.target.join("release/examples").join(&library);

    let project = project(Engine::Jolt)?;
    files::update(&built, &project.path().join(&library))?;
    let manifest = format!(
        "[configuration]\nentry_symbol=\"gdext_rust_init\"\ncompatibility_minimum=\"4.6\"\n\
        [libraries]\neditor=\"{library}\"\n"
    );
    project.write("panicking.gdextension", &manifest)?;
    project.write(".godot/extension_list.cfg", "res://panicking.gdextension\n")?;
    let result = run(&project, &suite_doing("Panicker.new().go_off()"), "");
    assert_error(result, &["test_it: faulty.gd:4", "a panic on purpose"]);
    Ok(())
}

#[test]
fn a_leaked_node_fails() {
    assert_fails(&suite_doing("Node3D.new()"), &["test_it: leaked <Node3D#"]);
}

#[test]
fn a_leaked_object_fails() {
    assert_fails(&suite_doing("Object.new()"), &["leaked at exit"]);
}

#[test]
fn a_crash_fails() {
    assert_fails(
        &suite_doing("OS.crash('on purpose')"),
        &["test_it: crashed"],
    );
}

#[test]
fn quitting_early_fails() {
    let body = "get_tree().quit()\nawait ticks(10)";
    assert_fails(
        &suite_doing(body),
        &["test_it: quit before the suite finished"],
    );
}

#[test]
fn a_test_that_never_ends_times_out() {
    assert_fails(
        &(suite_doing("OS.delay_msec(600_000)") + "# timeout: 2\n"),
        &["timed out"],
    );
}

#[test]
fn a_test_without_a_check_fails() {
    assert_fails(
        "extends Suite\nfunc test_it():\n\tpass\n",
        &["test_it: the test made no check"],
    );
}

#[test]
fn an_empty_suite_fails() {
    assert_fails("extends Suite\n", &["the suite ran no tests"]);
}

#[test]
fn a_missing_godot_fails() -> Result<()> {
    let mut tests = Command::new(std::env::current_exe()?);
    tests
        .args(["--exact", "a_sound_suite_passes"])
        .env("GODOT", "no-such-godot");
    let log = capture(&mut tests, TIMEOUT)?;
    assert!(log.ensure_success().is_err());
    assert!(
        log.text.contains("Install Godot 4.6 or later"),
        "{}",
        log.text
    );
    Ok(())
}

#[test]
fn the_lint_refuses_untyped_declarations_in_the_addon_and_the_demo() -> Result<()> {
    let project = project(Engine::Jolt)?;
    let scripts = ["addons/pintle/untyped.gd", "demo/untyped.gd"];
    for script in scripts {
        project.write(script, "extends Node\nvar speed = 1\n")?;
    }
    assert_error(
        lint::check_types(&project),
        &["no static type", scripts[0], scripts[1]],
    );
    Ok(())
}
