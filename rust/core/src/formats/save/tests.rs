use fastrand::Rng;
use glam::Vec3;
use serde_json::Value;

use super::*;
use crate::devices::hover::Hover;
use crate::property::Value as Held;
use crate::ship::Fitted;

pub(super) const VERSION_1: &str =
    include_str!("../../../../../tests/fixtures/saves/every_class_v1.json");

fn edited(old: &str, new: &str) -> Result<Save, Refusal> {
    assert!(VERSION_1.contains(old), "the fixture has no {old}");
    Save::read(&VERSION_1.replacen(old, new, 1))
}

#[track_caller]
fn assert_refused(outcome: Result<Save, Refusal>, fault: Fault, words: &[&str]) {
    let refusal = outcome.unwrap_err();
    assert_eq!(refusal.fault, fault, "{refusal}");
    for word in words {
        assert!(refusal.cause.contains(word), "no \"{word}\" in: {refusal}");
    }
}

fn with_parts(count: usize) -> String {
    let parts =
        (0..count).map(|n| format!(r#""P{n}":{{"ShipPart":{{"health":1,"gone":false}}}},"#));
    let nodes = format!("\"nodes\": {{{}", parts.collect::<String>());
    VERSION_1.replace("\"nodes\": {", &nodes)
}

/// Gives every switch and fraction a random value.
fn scramble(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Bool(switch) => *switch = rng.bool(),
        Value::Number(number) if number.is_f64() => {
            *value = ((rng.f64() - 0.5) * 10f64.powi(rng.i32(-3..4))).into();
        }
        Value::Array(items) => items.iter_mut().for_each(|it| scramble(it, rng)),
        Value::Object(entries) => (entries.iter_mut())
            .filter(|(key, _)| *key != "basis")
            .for_each(|(_, it)| scramble(it, rng)),
        _ => {}
    }
}

#[test]
fn version_1_is_written_back_with_nothing_lost() {
    let save = Save::read(VERSION_1).unwrap();
    assert_eq!(Vec3::from(save.body.position), Vec3::new(10.0, 20.0, -30.0));
    let as_json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(as_json(&save.write().unwrap()), as_json(VERSION_1));
}

#[test]
fn every_released_save_is_read_whole() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/fixtures/released/saves"
    );
    for name in ["freighter", "gunship", "racer", "rocket", "skiff", "tug"] {
        let text = std::fs::read_to_string(format!("{folder}/{name}.json")).unwrap();
        let released: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(released["version"], 1, "{name}");
        let written = Save::read(&text).unwrap().write().unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&written).unwrap(),
            released,
            "{name}"
        );
    }
}

#[test]
fn a_state_comes_back_from_the_device_that_it_is_loaded_into() {
    let save = Save::read(VERSION_1).unwrap();
    // Health changes only as a condition.
    let plain = |(_, it): &(_, &Node)| it.condition(Default::default()).is_none();
    for (path, node) in save.nodes.iter().filter(plain) {
        let mut device = devices::make(node.class).unwrap();
        node.load(&mut *device);
        assert_eq!(Node::of(&*device).as_ref(), Some(node), "{path}");
    }
}

fn with_settings(settings: &str) -> Result<Save, Refusal> {
    edited(
        "\"version\": 1,",
        &format!("\"version\": 2, \"settings\": {settings},"),
    )
}

#[test]
fn saved_settings_are_clamped_and_the_others_go_back_to_how_they_were_set_up() {
    let mut hover = Fitted::<Hover>::default();
    hover.fitting.originals = Some(Vec::new());
    let index = |name| (&hover as &dyn AnyDevice).find(name).unwrap().0;
    let (grip, top_speed) = (index("grip"), index("top_speed"));
    hover.store(grip, Held::Float(9.0));
    hover.store(top_speed, Held::Float(90.0));

    let save = with_settings(r#"{"Hover": {"grip": -4}}"#).unwrap();
    let expected = [(grip, Held::Float(0.0)), (top_speed, Held::Float(25.0))];
    assert_eq!(save.settings_for("Hover", &hover), expected.into());
    assert_eq!(Save::read(&save.write().unwrap()), Ok(save));
    assert!(
        Save::read(VERSION_1)
            .unwrap()
            .settings_for("Hover", &hover)
            .is_empty()
    );
}

#[test]
fn settings_that_no_saved_node_could_take_are_refused() {
    for (settings, words) in [
        (
            r#"{"Hovel": {"grip": 1}}"#,
            ["settings.Hovel", "no such node"],
        ),
        (r#"{"Hover": {"grip": null}}"#, ["grip", "finite"]),
        (
            r#"{"Hover": {"turn_input": 1}}"#,
            ["unknown key", "turn_input"],
        ),
        (r#"{"Seat": {"device": 1}}"#, ["unknown key", "device"]),
    ] {
        assert_refused(with_settings(settings), Fault::Malformed, &words);
    }
}

#[test]
fn a_file_is_refused_by_its_size_alone() {
    assert_eq!((check_size(0), check_size(16_777_216)), (Ok(()), Ok(())));
    for bytes in [16_777_217, 1 << 32, u64::MAX] {
        let refusal = check_size(bytes).unwrap_err();
        assert!(refusal.fault == Fault::Malformed && refusal.cause.contains("16 MB"));
    }
}

#[test]
fn any_state_comes_back_from_its_text_bit_for_bit() {
    for seed in 0..300 {
        let mut json = serde_json::from_str(VERSION_1).unwrap();
        scramble(&mut json, &mut Rng::with_seed(seed));
        let save = Save::read(&json.to_string()).unwrap();
        assert_eq!(Save::read(&save.write().unwrap()), Ok(save), "seed {seed}");
    }
}

#[test]
fn editors_and_json_libraries_change_nothing() {
    let clean = Save::read(VERSION_1);
    let sorted = serde_json::from_str::<Value>(VERSION_1).unwrap();
    for text in [
        format!("\u{feff}{VERSION_1}\n\n"),
        VERSION_1.replace('\n', "\r\n"),
        VERSION_1.replace("ü", "\\u00fc"),
        VERSION_1.replace(": 1,", ": 1.0,").replace("41", "4.1e1"),
        VERSION_1.replace(".0,", ","),
        sorted.to_string(),
    ] {
        assert_eq!(Save::read(&text), clean);
    }
}

#[test]
fn text_that_is_cut_anywhere_is_called_truncated() {
    for (end, _) in VERSION_1.trim_end().char_indices().skip(1) {
        let outcome = Save::read(&VERSION_1[..end]);
        assert_refused(outcome, Fault::Malformed, &["truncated"]);
    }
    assert_refused(Save::read(" \n"), Fault::Malformed, &["empty"]);
}

#[test]
fn a_newer_version_is_named_as_such_whatever_else_it_holds() {
    let newer = edited("\"version\": 1,", "\"version\": 4, \"cargo\": [],");
    assert_refused(newer, Fault::Unrecognised, &["version 4", "newer"]);
    for version in ["\"version\": 0,", ""] {
        let outcome = edited("\"version\": 1,", version);
        assert_refused(outcome, Fault::Unrecognised, &["no \"version\""]);
    }
    for other in [r#"{"version": 1, "score": 7}"#, "[1, 2, 3]"] {
        let outcome = Save::read(other);
        assert_refused(outcome, Fault::Unrecognised, &["not a ship's state"]);
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused_with_its_key() {
    for number in ["NaN", "nan", "inf", "-inf", "Infinity", "null", "1e99999"] {
        let outcome = edited("35.5", number);
        assert_refused(outcome, Fault::Malformed, &["Fin", "health", "finite"]);
    }
    let beyond_f32 = edited("-30.0", "1e39");
    assert_refused(beyond_f32, Fault::Malformed, &["body.position", "limit"]);
}

#[test]
fn a_slip_of_the_hand_is_refused_with_its_place() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("3.0}", "3.0,}", &["not valid JSON", "comma", "line"]),
        ("\"fuel\"", "\"feul\"", &["Rocket", "feul", "line"]),
        ("\"fuel\": 0.625,", "", &["Rocket", "missing", "fuel"]),
        ("\"ShipPart\"", "\"Wheel\"", &["Fin", "Wheel"]),
        ("\"Jet\"", "\"Fin\"", &["\"Fin\" comes twice"]),
        ("41", "41.5", &["sheets_sent", "whole number"]),
        ("[0.0, 0.0, -1.0], [0", "[0.0, 1.0, 0.0], [0", &["basis"]),
        ("\"up\": [0.0, 1.0", "\"up\": [0.0, 0.0", &["up", "zero"]),
        (
            "{\"engine_power\"",
            "{\"script\"",
            &["bases.Hull", "script"],
        ),
    ];
    for (old, new, words) in cases {
        assert_refused(edited(old, new), Fault::Malformed, words);
    }
}

#[test]
fn values_out_of_range_are_clamped_as_properties_are() {
    let input = |value: &str| edited("-0.5,", value);
    assert_eq!(input("-7,").unwrap(), input("-1,").unwrap());
    assert_eq!(edited("35.5", "-3").unwrap(), edited("35.5", "0").unwrap());
}

#[test]
fn the_limits_are_exact() {
    let room = MAX_NODES - Save::read(VERSION_1).unwrap().nodes.len();
    assert_eq!(Save::read(&with_parts(room)).unwrap().nodes.len(), 20_000);
    let crowded = Save::read(&with_parts(room + 1));
    assert_refused(crowded, Fault::Malformed, &["limit of 20000"]);

    let full = VERSION_1.to_owned() + &" ".repeat(16 * 1024 * 1024 - VERSION_1.len());
    assert!(Save::read(&full).is_ok());
    let too_long = Save::read(&(full + " "));
    assert_refused(too_long, Fault::Malformed, &["16 MB"]);

    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_refused(edited("35.5", &deep), Fault::Malformed, &["health"]);
}

#[test]
fn damaged_text_never_panics_and_what_is_accepted_can_be_written() {
    let scraps = [
        "", "\"", "{", "}", "[", ",", "-", "9", "e38", "e400", "null", "é", "\\", "\n", "\0",
    ];
    let mut accepted = 0;
    for seed in 0..3000 {
        let (mut rng, mut text) = (Rng::with_seed(seed), VERSION_1.to_owned());
        for _ in 0..rng.usize(1..3) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..3));
            text.replace_range(start..end, scraps[rng.usize(..scraps.len())]);
        }
        match Save::read(&text) {
            Ok(save) => accepted += usize::from(!save.write().unwrap().is_empty()),
            Err(refusal) => assert!(!refusal.cause.contains(char::is_control), "seed {seed}"),
        }
    }
    assert!(accepted > 30, "only {accepted} got past the parser");
}
