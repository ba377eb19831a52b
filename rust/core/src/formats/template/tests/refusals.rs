//! Each error, with its line and cause.

use super::*;

#[test]
fn malformed_xml() {
    for (text, line, cause) in [
        (" \n", 2, "empty"),
        ("{\"ship\": 1}", 1, "text outside"),
        (
            "<BigShip>\n<attached>\n</BigShip>",
            3,
            "<attached> of line 2 is still open",
        ),
        ("<BigShip>\n<attached>", 2, "<attached> is never closed"),
        ("<BigShip/>\n</BigShip>", 2, "closes nothing"),
        ("<BigShip/>\n<BigShip/>", 2, "one ship"),
        ("<BigShip>\n<!-- x", 2, "comment not closed"),
        ("<BigShip>\n< a/></BigShip>", 2, "a name must follow"),
        ("<BigShip\nname= mass='5'/>", 2, "straight quotes"),
        (
            "<BigShip\nname=Big Ship/>",
            2,
            "quotes if the value has spaces",
        ),
        ("<BigShip\nmass=“5”/>", 2, "straight quotes"),
        ("<BigShip\nmass/>", 2, "expected name="),
        ("<BigShip\nname='a>\n<b c='/>", 2, "closing quote"),
        ("<BigShip mass='1'\nMASS='2'/>", 2, "given twice"),
        ("<BigShip\nname='R&D'/>", 2, "&amp;"),
        ("<BigShip\nname='a\0'/>", 2, "control character"),
        ("\n<Level/>", 2, "the root must be"),
    ] {
        assert_refused(text, line, cause);
    }
}

#[test]
fn doctypes_and_entities() {
    assert_refused(
        "\n<!DOCTYPE a [<!ENTITY b 'c'>]><BigShip name='&b;'/>",
        2,
        "DOCTYPE",
    );
    assert_refused("<BigShip name='&b;'/>", 1, "unknown entity");
    assert_refused("<BigShip>\n&b;</BigShip>", 2, "unknown entity");
}

#[test]
fn a_newer_version_before_anything_that_it_may_have_added() {
    assert_refused(
        "<BigShip mass='heavy' version='3'/>",
        1,
        "newer than this game",
    );
    assert_refused("<BigShip version='2.1'/>", 1, "newer than this game");
    assert_refused("<BigShip version='0'/>", 1, "at least 1");
    assert!(parse("<BigShip version='1.0'/>").is_ok());
}

#[test]
fn bad_values() {
    for (attribute, cause) in [
        ("mass='1,5'", "mass=\"1,5\" is not a number"),
        ("mass=''", "not a number"),
        ("mass='NaN'", "not a number"),
        ("yaw='inf'", "not a number"),
        ("mass='-1'", "at least 0"),
        ("health='1e30'", "at most"),
        ("damageabsorption='50'", "at most 1"),
        ("position='1,2'", "three numbers"),
        ("position='1,5, 2, 3'", "three numbers"),
        ("position='1,5 2,5 3'", "three numbers"),
        ("color='#12345'", "not a colour"),
        ("destroymode='melt'", "hide, keep, detach"),
        ("forwardoverkill='maybe'", "true, false"),
    ] {
        assert_refused(&attached(&format!("<ShipPart\n{attribute}/>")), 3, cause);
    }
    assert_refused("<BigShip team='1.5'/>", 1, "whole number");
    assert_refused(
        "<BigShip maxshield='1' maxshieldhealth='2'/>",
        1,
        "second time",
    );
}

#[test]
fn bad_shapes() {
    for (shape, cause) in [
        (
            "<BoxCollisionShape/>",
            "needs the attribute \"halfExtents\"",
        ),
        ("<BoxCollisionShape halfExtents='1,0,1'/>", "at least 0.001"),
        (
            "<CapsuleCollisionShape radius='1' height='1'/>",
            "twice the radius",
        ),
    ] {
        assert_refused(
            &ship(&format!("<collisionShapes>{shape}</collisionShapes>")),
            2,
            cause,
        );
    }
    assert_refused(
        &attached("<Turret><attached><ShipPart/></attached></Turret>"),
        2,
        "on a turret",
    );
}

#[test]
fn duplicate_parts_in_either_form() {
    let (nested, listed) = (
        "<attached><ShipPart name='a'/></attached>",
        "<parts><ShipPart name='a'/></parts>",
    );
    for (first, second) in [
        (nested, nested),
        (listed, listed),
        (nested, listed),
        (listed, nested),
    ] {
        assert_refused(
            &ship(&format!("{first}\n{second}")),
            3,
            "duplicate part \"a\"; the first is on line 2",
        );
    }
    assert_refused(&ship("<parts><ShipPart/></parts>"), 2, "needs a name");
}

#[test]
fn events_reach_only_this_ship() {
    for (event, cause) in [
        (
            "targetType='part' targetName='b'",
            "targetName=\"b\" names no part",
        ),
        ("targetType='part' targetName='/root'", "names no part"),
        ("targetType='weapon' targetName='main'", "names no weapon"),
        (
            "targetType='weapon' targetName='twin'",
            "could mean the weapon of line 2",
        ),
        ("targetType='engine'", "needs the attribute \"targetName\""),
        ("targetType='node'", "ship, engine, weapon"),
    ] {
        let text = attached(&format!(
            "<Weapon name='twin'/><Weapon name='twin'/><ShipPart><destructionevents>
             <PartDestructionEvent {event} operation='+' value='1'/></destructionevents></ShipPart>"
        ));
        assert_refused(&text, 3, cause);
    }
}

#[test]
fn size_and_counts_are_limited() {
    let padded = |bytes: usize| format!("<BigShip/>{}", " ".repeat(bytes - 10));
    assert!(parse(&padded(MAX_BYTES)).is_ok());
    assert_refused(&padded(MAX_BYTES + 1), 0, "4 MB");
    assert!(parse(&attached(&"<ShipPart/>".repeat(MAX_PARTS))).is_ok());
    assert_refused(
        &attached(&"<ShipPart/>".repeat(MAX_PARTS + 1)),
        2,
        "5000 parts",
    );
    assert_refused(&ship(&"<a/>".repeat(MAX_ELEMENTS)), 2, "100000 elements");
    assert_refused(
        &format!("<BigShip name='{}'/>", "é".repeat(101)),
        1,
        "100 characters",
    );
}

#[test]
fn shapes_are_limited_in_number_and_in_how_they_crowd() {
    let heap = |count: usize, x: f32| {
        let balls = "<SphereCollisionShape radius='1'/>\n".repeat(count);
        format!(
            "<ShipPart position='{x},0,0'><collisionShapes>{balls}</collisionShapes></ShipPart>"
        )
    };
    let too_many = attached(&heap(MAX_SHAPES + 1, 0.0));
    assert_refused(&too_many, MAX_SHAPES + 2, "20000 collision shapes");

    // n shapes in one place are n (n - 1) / 2 pairs, which passes 15 million at n = 5,478.
    let two_heaps = |apart| attached(&(heap(2_750, 0.0) + &heap(2_750, apart)));
    assert_refused(&two_heaps(1.0), 5_478 + 1, "lie in one place");
    assert!(parse(&two_heaps(3.0)).is_ok());
}

#[test]
fn deep_nesting_is_refused_and_never_overflows_the_stack() {
    let nested = |depth: usize| {
        let (open, close) = ("<attached><ShipPart>", "</ShipPart></attached>");
        let shape = "<collisionShapes><SphereCollisionShape radius='1'/></collisionShapes>";
        ship(&(open.repeat(depth) + shape + &close.repeat(depth)))
    };
    assert!(parse(&nested(MAX_DEPTH)).is_ok());
    assert_refused(&nested(MAX_DEPTH + 1), 2, "too deeply");
    assert_refused(&nested(90_000), 2, "too deeply");
    assert_refused(&"<a>".repeat(1_000_000), 1, "too deeply");

    // Listed parts can make a long chain out of shallow XML.
    let link = |at| {
        format!(
            "<ShipPart name='{at}'><attached><StaticEntity name='{}'/></attached></ShipPart>",
            at + 1
        )
    };
    let chain: String = (0..4000).map(link).collect();
    assert_refused(&ship(&format!("<parts>{chain}</parts>")), 2, "too deeply");
}
