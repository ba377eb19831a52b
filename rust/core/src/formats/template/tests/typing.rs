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
            clean.replace("name=\"wing\"", "name = wing"),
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
fn repeats_of_a_warning_are_folded_into_the_first() {
    let text = ship(&("<x/>\n".repeat(250) + "<y/>"));
    let expected = [
        "line 2: unknown element <x> in <BigShip> is ignored (and 249 more like it)",
        "line 252: unknown element <y> in <BigShip> is ignored",
    ];
    assert_eq!(parse(&text).unwrap().warnings.messages(), expected);
}

#[test]
fn a_flood_of_one_kind_of_warning_hides_no_other_kind() {
    let flood: String = (0..250).map(|at| format!("<x{at}/>\n")).collect();
    let text = ship(&(flood + "<attached><Engine thrsut='1'/></attached>"));
    let messages = parse(&text).unwrap().warnings.messages();
    let expected = [
        "line 102: unknown element <x100> in <BigShip> is ignored (and 149 more like it)",
        "line 252: unknown attribute \"thrsut\" of <Engine> is ignored",
    ];
    assert_eq!(messages[100..], expected);
}

#[test]
fn a_skipped_instruction_draws_a_warning_and_the_declaration_none() {
    let warnings = |text: String| parse(&text).unwrap().warnings.messages();
    for instruction in ["<?lua fire() ?>", "<?Engine /?>", "<?xml version='1.0'?>"] {
        let expected = format!("line 2: the instruction {instruction} is ignored");
        assert_eq!(warnings(ship(instruction)), [expected]);
    }
    for (start, count) in [
        ("<?xml version='1.0'?>", 0),
        ("\u{feff}\n<!-- mine --><?XML version='1.0'?>", 0),
        ("<?xml-stylesheet href='a.css'?>", 1),
        ("<?xml version='1.0'> <BigShip/> ?>", 1),
    ] {
        assert_eq!(
            warnings(start.to_owned() + &ship("")).len(),
            count,
            "{start}"
        );
    }
}

#[test]
fn an_endless_message_is_cut() {
    for (length, warnings) in [(MAX_MESSAGE, 0), (MAX_MESSAGE + 1, 1)] {
        let ship = parse(&attached(&format!(
            "<ShipPart><destructionevents><PartDestructionEvent targetType='ship'
             operation='destroy' message='{}'/></destructionevents></ShipPart>",
            "é".repeat(length)
        )))
        .unwrap();
        assert_eq!(ship.events[0].message, "é".repeat(MAX_MESSAGE));
        assert_eq!(ship.warnings.messages().len(), warnings);
    }
}

#[test]
fn another_encoding_is_refused_with_the_cure() {
    let problem = parse_bytes(b"<BigShip\nname='M\xf6we'/>").unwrap_err();
    assert!(problem.line == 2 && problem.cause.contains("save the file as UTF-8"));
}
