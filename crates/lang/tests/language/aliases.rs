//! A rule set renames and adds things, and the packs that were written before go on working.

use rulepack_base::{Safety, Severity};
use rulepack_lang::Mode;

use crate::host::{Built, build};

const OLD_SET: &str = "
[Constants]
Bonus = 1
[Traits]
Sharp = It cuts
[Properties,Tool]
edge = Int
[Table,Robot]
Lifetimes = turn, relay
Lasts = relay
[Vars,Robot]
heat = Int
[Source,tool,Robot]
Works = false
Works anyway = true
[Template,Big]
Traits = Sharp
[Condition,Dust]
Vars = depth: Int
[Messages,en]
Hum = It hums.
[Define]
Do spur(n: Int, by: Int = 0) = log(n + by)
Get luck = 3
[Hook,Cowed]
Roles = who: Robot
Order = Wound, who anyway
Step Wound = spur(Bonus, by: 10)
[Hook,Main]
Step Go = fire Cowed(a)
";

/// The sort, with any owner, and the old and the new name.
const RENAMED: &[(&str, &str, &str)] = &[
    ("constant ", "Bonus", "Extra"),
    ("trait ", "Sharp", "Cutting"),
    ("property ", "edge", "blade"),
    ("lifetime ", "relay", "pass"),
    ("field Robot.", "heat", "warmth"),
    ("gate ", "anyway", "always"),
    ("template ", "Big", "Large"),
    ("condition ", "Dust", "Grime"),
    ("field Grime.", "depth", "layers"),
    ("message ", "Hum", "Buzz"),
    ("function ", "spur", "raise"),
    ("argument raise.", "by", "plus"),
    ("function ", "luck", "fortune"),
    ("hook ", "Cowed", "Scared"),
    ("step Scared.", "Wound", "Damage"),
];

fn aliases() -> String {
    let keys = RENAMED.iter().map(|(sort, old, new)| format!("Alias {sort}{old} = {new}\n"));
    format!("[Define]\n{}", keys.collect::<String>())
}

/// The same rules under the new names, with a constant and a hook that are new.
fn new_set() -> String {
    let mut rules = OLD_SET.replace("n + by", "n + by + Offset").replace("Go =", "Go = fire Rested();");
    for (_, old, new) in RENAMED {
        rules = rules.replace(old, new);
    }
    format!(
        "{rules}[Constants]\nOffset = 0\n[Hook,Rested]\nAdded constant = Offset\nAdded hook = Rested\n{}",
        aliases()
    )
}

/// Each uses or replaces something under its old name.
const OLD_PACKS: &[&str] = &[
    "[Constants]\nBonus = 5\n[Hook,Main]\nStep Mine = log(Bonus)",
    "[Hook,Main]\nStep Mine = spur(luck, by: 4); note(a carries Sharp); note(AWL has Trait.Sharp)",
    "[Define]\nDo spur(n: Int, by: Int = 0) = log(n * by)\n[Hook,Main]\nStep Mine = spur(2, by: 3)",
    "[Tool,SAW]\nOn Cowed = log(7)\n[Tool,AXE]\nOn Cowed at Wound = log(8)",
    "[Hook,Cowed]\nStep Wound = log(9)\nStep Mine = log(2)\nOrder = Mine, who anyway, Wound",
    "[Hook,Cowed]\nOrder += Mine before Wound\nStep Mine = log(2)",
    "[Hook,Cowed]\nStep Wound =",
    "[Template,Big]\nedge = 4\n[Tool,AWL]\nLike = Big\n[Hook,Main]\nStep Mine = log(AWL.edge); note(AWL has Sharp)",
    "[Tool,AWL]\nLike = Big\nTraits -= Sharp\n[Hook,Main]\nStep Mine = note(AWL has Sharp)",
    "[Vars,Robot]\nwear = Int for relay\n[Hook,Main]\nStep Mine = a.wear = 2; a.heat = 3; log(a.heat); reset(a, relay); log(a.wear)",
    "[Vars,Robot]\nheat = Int from 6\n[Table,Robot]\nWatch += heat\n[Hook,Main]\nStep Mine = log(a.heat)",
    "[Condition,Dust]\nLasts = relay\nOn Cowed = log(my.depth)\n[Hook,Main]\nStep Mine = add(a, Dust, depth: 4); fire Cowed(a); log(a.Dust.depth); note(a has Dust)",
    "[Messages,es]\nHum = Zumba.\n[Hook,Main]\nStep Mine = say Hum",
];

/// The last layer's text after every fix, all of which must be safe.
fn fixed(built: &Built, pack: &str) -> String {
    let fixes = built.diagnostics.iter().map(|finding| finding.fix.as_ref().expect("each note has a fix"));
    let mut edits = Vec::new();
    for fix in fixes {
        assert_eq!(fix.safety, Safety::Safe);
        edits.extend(&fix.edits);
    }
    edits.sort_by_key(|edit| edit.span);
    let mut text = pack.to_owned();
    for edit in edits.iter().rev() {
        text.replace_range(edit.span.range(), &edit.replacement);
    }
    text
}

fn said(built: &Built) -> Vec<String> {
    built.play(Mode::Narrated).unwrap().1
}

#[test]
fn an_old_pack_does_the_same_with_notes_and_again_once_they_are_fixed() {
    let new_set = new_set();
    for pack in OLD_PACKS {
        let before = build(&[OLD_SET, pack]);
        let after = build(&[&new_set, pack]);
        assert_eq!((after.log(), said(&after)), (before.log(), said(&before)), "{pack}");
        assert!(!after.diagnostics.is_empty(), "{pack}");
        for finding in &after.diagnostics {
            assert_eq!((finding.severity, finding.code), (Severity::Note, "rule-old-name"), "{pack}");
        }

        let text = fixed(&after, pack);
        let renamed = build(&[&new_set, &text]);
        assert_eq!(renamed.found(), [""; 0], "{text}");
        assert_eq!((renamed.log(), said(&renamed)), (before.log(), said(&before)), "{text}");
    }
}

#[test]
fn a_pack_keeps_a_new_name_that_it_already_had_for_itself() {
    let new_set = new_set();
    for pack in [
        "[Constants]\nOffset = 50\n[Hook,Main]\nStep Mine = log(Offset)",
        "[Constants]\nExtra = 50\n[Hook,Main]\nStep Mine = log(Extra); log(Bonus)",
        "[Constants]\nExtra = 50\nBonus = 4",
        "[Define]\nDo raise(n: Int, plus: Int = 0) = log(-n)\n[Hook,Main]\nStep Mine = raise(2); spur(3)",
        "[Define]\nGet raise(who: Robot) = true",
        "[Traits]\nCutting = Mine\n[Hook,Main]\nStep Mine = note(SAW has Cutting); note(SAW has Sharp)",
        "[Condition,Cutting]\n[Hook,Main]\nStep Mine = note(a has Cutting); add(a, Cutting); note(a has Cutting)",
        "[Hook,Rested]\nRoles = who: Robot\n[Tool,AXE]\nOn Rested = log(5)\n[Hook,Main]\nStep Mine = fire Rested(b)",
        "[Vars,Robot]\nwarmth = Int from 2\n[Hook,Main]\nStep Mine = a.heat = 9; log(a.warmth)",
        "[Template,Large]\nOn Cowed = log(6)\n[Tool,SAW]\nLike = Large",
    ] {
        let pack = format!("{pack}\n[Source,tool,Robot]\nWorks = true");
        let after = build(&[&new_set, &pack]);
        assert_eq!(after.log(), build(&[OLD_SET, &pack]).log(), "{pack}");
        assert!(after.diagnostics.iter().all(|finding| finding.severity == Severity::Note), "{pack}");
        assert!(after.diagnostics.iter().any(|finding| finding.code == "rule-name-clash"), "{pack}");
    }
}

#[test]
fn a_pack_that_only_sets_a_new_name_replaces_the_rule_sets() {
    let built = build(&[&new_set(), "[Constants]\nOffset = 100\nExtra = 2"]);
    assert_eq!((built.found(), built.log()), (vec![], vec![112]));
}

#[test]
fn the_advice_on_a_clash_makes_the_pack_replace_the_rule_sets() {
    let pack = "[Hook,Main]\nStep Mine = log(Offset)\n[Constants]\nOffset = 100\n";
    let apart = build(&[&new_set(), pack]);
    assert_eq!(apart.log(), [11, 100]);
    let help = apart.diagnostics[0].help.as_ref().unwrap().to_string();
    let advised = help.split('`').nth(1).unwrap();
    let replacing = build(&[&new_set(), &format!("{pack}{advised}")]);
    assert_eq!((replacing.found(), replacing.log()), (vec![], vec![111, 100]));
}

#[test]
fn an_overlay_with_new_names_fits_a_copy_of_the_old_rule_set() {
    let overlay =
        format!("{}[Constants]\nExtra = 2\n[Tool,SAW]\nOn Scared = raise(fortune, plus: Extra)", aliases());
    for rule_set in [OLD_SET, &new_set()] {
        let built = build(&[rule_set, &overlay]);
        assert_eq!((built.found(), built.log()), (vec![], vec![12, 5]));
    }
}

#[test]
fn an_argument_by_name_reaches_a_replacement_that_calls_it_something_else() {
    let built = build(&[OLD_SET, "[Define]\nDo spur(a: Int, b: Int = 0) = log(a - b)"]);
    assert_eq!((built.found(), built.log()), (vec![], vec![-9]));
}

#[test]
fn there_is_no_fix_where_the_new_name_would_read_a_variable() {
    let built = build(&[&new_set(), "[Hook,Main]\nStep Mine = let fortune = 1; log(luck + fortune)"]);
    assert_eq!((built.found(), built.log()), (vec!["rule-old-name: luck".to_owned()], vec![11, 4]));
    assert!(built.diagnostics[0].fix.is_none());

    let advised = build(&[&new_set(), "[Hook,Main]\nStep Mine = let mine = 1; log(fortune + mine)"]);
    assert_eq!((advised.found(), advised.log()), (vec![], vec![11, 4]));
}

#[test]
fn a_save_and_a_host_may_use_the_old_names() {
    let pack = "[Hook,Main]\nStep Mine = a.heat = 3; add(b, Dust, depth: 4)";
    let old = build(&[OLD_SET, pack]);
    let new = build(&[&new_set(), pack]);
    let snapshot = old.program().snapshot(&old.play(Mode::Quiet).unwrap().0);
    assert_eq!(new.program().restore(&snapshot).unwrap(), new.play(Mode::Quiet).unwrap().0);
    assert_eq!(new.program().entry("Cowed").unwrap(), new.program().entry("Scared").unwrap());
    assert_eq!(new.program().message_named("Hum").unwrap(), new.program().message_named("Buzz").unwrap());
}

#[test]
fn a_name_may_be_renamed_twice_but_not_in_a_circle_or_in_two_ways() {
    let twice = "[Define]\nGet c = 7\nAlias function a1 = b1\nAlias function b1 = c";
    assert_eq!(build(&[twice, "[Hook,Main]\nStep Go = log(a1 + b1)"]).log(), [14]);
    assert_eq!(build(&["[Define]\nAlias hook A = A"]).found(), ["rule-limit: A"]);
    assert_eq!(build(&["[Define]\nAlias hook A = B\nAlias hook A = C"]).found(), ["rule-duplicate: A"]);
    assert_eq!(build(&["[Define]\nAlias verb a = b"]).found(), ["rule-unknown-name: verb"]);
}

#[test]
fn the_new_words_are_still_free_as_names() {
    let rules = "[Constants]\nAlias = 1\nAdded = 2\nReplaces = 3\n[Source,tool,Robot]\nWorks if = true
[Hook,Main]\nOrder = Go, a if\nStep Go = let lacks = Alias + Added + Replaces; log(lacks)";
    assert_eq!(build(&[rules]).log(), [6]);
}
