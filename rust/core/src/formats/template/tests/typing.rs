//! Files as people type them.

use super::*;

/// `text` with `change` made to everything outside quotes.
fn respell(text: &str, change: impl Fn(&str) -> String) -> String {
    let pieces = text.split('"').enumerate();
    let pieces = pieces.map(|(at, piece)| {
        if at % 2 == 0 {
            change(piece)
        } else {
            piece.to_owned()
        }
    });
    pieces.collect::<Vec<_>>().join("\"")
}

#[test]
fn spelling_and_saving_do_not_change_the_ship() {
    for clean in [NESTED, FLAT] {
        let expected = parse(clean);
        assert!(expected.is_ok());
        for variant in [
            respell(clean, str::to_uppercase),
            respell(clean, str::to_lowercase),
            clean.replace("</ShipPart", "</SHIPPART"),
            clean.replace("maxhealth", "max_health"),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace(", ", ","),
            clean.replace(", ", " ,\t"),
            clean.replace(", 0", ",\u{a0}0"),
            clean.replace("0, 0, 3", " 0 -0.0  +3e0 "),
            clean.replace('"', "'"),
            clean.replace("=\"", " = \""),
            clean.replace(
                "<attached>",
                "<attached><!-- <ShipPart name='wing'/> -- & -->",
            ),
        ] {
            assert_eq!(parse(&variant), expected, "{variant}");
        }
    }
}

#[test]
fn what_is_unknown_is_a_warning_with_its_line() {
    let text = ship(
        "<attached>
           <ShipPart name='a'
                     helth='5'>oops</ShipPart>
           <Light><Bulb watts='many'/></Light>
         </attached>
         <parts><ShipPart name='Tail'/></parts>",
    );
    let expected = [
        "line 4: text inside <ShipPart> is ignored",
        "line 4: unknown attribute \"helth\" of <ShipPart> is ignored",
        "line 5: unknown element <Light> in <attached> is ignored",
        "line 7: no StaticEntity is named \"Tail\", so that part is empty",
    ];
    for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
        assert_eq!(parse(&text).unwrap().warnings.messages(), expected);
    }
}

#[test]
fn a_ship_that_cannot_fly_or_be_hit_draws_warnings() {
    let messages = parse("<BigShip/>").unwrap().warnings.messages();
    assert!(messages[0].contains("no <Engine>") && messages[1].contains("no collision shapes"));
}

#[test]
fn a_flood_of_warnings_is_counted() {
    let messages = parse(&ship(&"<x/>".repeat(250)))
        .unwrap()
        .warnings
        .messages();
    assert_eq!(
        (messages.len(), messages[100].as_str()),
        (101, "and 150 more")
    );
}

#[test]
fn another_encoding_is_refused_with_the_cure() {
    let problem = parse_bytes(b"<BigShip\nname='M\xf6we'/>").unwrap_err();
    assert!(problem.line == 2 && problem.cause.contains("save the file as UTF-8"));
}
