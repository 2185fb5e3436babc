//! The warnings of `check`.

use rulepack::check::{Options, check, find_check};
use rulepack::pbs::Severity;
use rulepack::rules::troops::Troops;
use rulepack::{Loader, Pack};

use crate::troops::packs::load;

const GRUNT: &str =
    "[GRUNT]\nHitPoints = 9\nDamage = 5\nAttackRate = 1\nAttackType = Cut\nArmorType = Hide\n";
const TABLE: &str = "[Cut]\nHide = 100\nPlate = 50\n";

/// Each warning as its name and the line that it points at.
fn warnings(pack: &Pack) -> Vec<String> {
    let findings = check(pack, &Options::default()).findings;
    let warnings = findings.iter().filter(|finding| finding.severity != Severity::Note).map(|finding| {
        assert!(finding.severity == Severity::Warning && find_check(finding.code).is_ok(), "{finding:?}");
        format!("{}: {}", finding.code, pack.sources().slice(pack.sources().line_span(finding.span)).trim())
    });
    warnings.collect()
}

fn warnings_of(table: &str, troops: &str, rules: &str) -> Vec<String> {
    let files = [
        ("PBS/armor_types.txt", "[Hide]\n[Plate]\n"),
        ("PBS/attack_types.txt", table),
        ("PBS/troops.txt", troops),
        ("rules/own.txt", rules),
    ];
    warnings(&load("troops", &files))
}

#[test]
fn the_demo_is_clean_under_both_tables() {
    for rules in ["standard", "frozen-throne"] {
        assert_eq!(warnings(&Loader::new().rules([rules]).load("demo").unwrap()), [""; 0]);
    }
}

#[test]
fn a_missing_cell_is_reported_unless_the_row_states_a_default() {
    assert_eq!(warnings_of("[Cut]\nHide = 100\n", GRUNT, ""), ["missing-cell: [Cut]"]);
    assert_eq!(warnings_of("[Cut]\nHide = 100\nDefault = 80\n", GRUNT, ""), [""; 0]);
}

#[test]
fn a_hit_that_the_rules_round_to_nothing_is_reported() {
    let troops = format!("{GRUNT}[TANK]\nHitPoints = 9\nArmorType = Plate\nArmorPoints = 30\n");
    assert_eq!(warnings_of(TABLE, &troops, ""), [""; 0]);
    let floored = "[Hook,Blow]\nStep Total = dealt = floor(damage * percent / 100 * factor)\n";
    let expected = ["hit-rounds-to-nothing: Damage = 5", "unhittable-troop: [TANK]"];
    assert_eq!(warnings_of(TABLE, &troops, floored), expected);
}

#[test]
fn a_hit_that_shows_as_zero_is_reported() {
    let troops = GRUNT.replace("Damage = 5", "Damage = 0.004");
    assert_eq!(warnings_of(TABLE, &troops, ""), ["hit-rounds-to-nothing: Damage = 0.004"]);
}

#[test]
fn a_flyer_that_nothing_reaches_is_reported() {
    let bat = "[BAT]\nHitPoints = 9\nArmorType = Hide\nFlies = true\n";
    assert_eq!(warnings_of(TABLE, &format!("{GRUNT}{bat}"), ""), ["unhittable-troop: [BAT]"]);
    assert_eq!(warnings_of(TABLE, &format!("{GRUNT}Reach = Ground,Air\n{bat}"), ""), [""; 0]);
}

#[test]
fn misspelt_words_and_missing_keys_are_reported() {
    let troops = format!("{GRUNT}Reach = Ground,Aire\n[HALF]\nArmorType = Hide\n");
    assert_eq!(
        warnings_of(TABLE, &troops, ""),
        ["troop-unknown-word: Reach = Ground,Aire", "troop-incomplete: [HALF]"]
    );
}

#[test]
fn troops_without_troop_rules_are_reported() {
    let pack = load("", &[("PBS/troops.txt", "[LOST]\nHitPoints = 1\n")]);
    assert_eq!(warnings(&pack), ["troop-rules: [LOST]"]);
}

#[test]
fn armour_points_are_numbers() {
    let source =
        rulepack::pbs::PackSource::memory("test", [("PBS/troops.txt", "[A]\nArmorPoints = 1.5.2\n")]);
    let pack = Loader::new().rules(["troops"]).load_source(&source).unwrap();
    assert!(pack.diagnostics.iter().any(|it| it.is_error() && pack.sources().line(it.span) == 2));
}

#[test]
fn a_tick_of_no_time_is_reported_at_its_line_and_named_by_the_error() {
    for (value, cause) in [("0", "division by zero"), ("-0.5", "time cannot pass")] {
        let line = format!("TickSeconds = {value}");
        let pack = load("demo", &[("rules/own.txt", &format!("# Mine.\n[Constants]\n{line}\n"))]);
        assert_eq!(warnings(&pack), [format!("troop-rules: {line}")]);
        let error = Troops::new(pack.rules.as_ref().unwrap()).unwrap_err().to_string();
        assert!(error.contains("own.txt:3: `TickSeconds` is") && error.contains(cause), "{error}");
    }
}

#[test]
fn each_constant_out_of_its_range_is_reported() {
    let rules = "[Constants]\nLaneLength = -1\nFightSeconds = 60\nNegativeArmorBase = 94 # percent\n";
    let expected = ["troop-rules: LaneLength = -1", "troop-rules: NegativeArmorBase = 94 # percent"];
    assert_eq!(warnings_of(TABLE, GRUNT, rules), expected);
}

#[test]
fn a_fault_is_reported_even_if_every_troop_is_built_in() {
    let rules = "[Hook,UnitMusters]\nStep Mine = unit.armor_points = 1 div unit.armor_points\n";
    assert_eq!(warnings(&load("demo", &[("rules/own.txt", rules)])), ["troop-rules: [Hook,UnitMusters]"]);
}
