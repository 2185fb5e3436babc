//! Each help line is followed, in each language, and the rules must then compile with no finding.

use rulepack_base::{Lang, Sources, Text};
use rulepack_lang::{CompileOptions, KeyColumn, Mode, compile, compile_with};

use crate::host::{build, with_main};
use crate::toy::{PRELUDE, tools};

const WORK: &str = "[Hook,Work]\nRoles = who: Robot\n";

fn first_help(rules: &str, lang: Lang) -> String {
    let built = build(&[rules]);
    let help = built.diagnostics.first().and_then(|finding| finding.help.as_ref());
    help.unwrap_or_else(|| panic!("no help for:\n{rules}\n{:?}", built.found())).say(lang)
}

/// `wrong` gets a help line that has `words` in English. Doing what it says gives `right`.
///
/// In `right`, `$1`, `$2` and so on are the pieces of code in the help, and `$last` is the last choice of a list.
fn follow(wrong: &str, words: &str, right: &str) {
    let english = first_help(wrong, Lang::En);
    assert!(english.contains(words), "{english}");
    for &lang in Lang::ALL {
        let help = first_help(wrong, lang);
        let mut rules = right.replace("$last", help.rsplit(' ').next().unwrap());
        for (number, code) in (1..).zip(help.split('`').skip(1).step_by(2)) {
            rules = rules.replace(&format!("${number}"), code);
        }
        assert_eq!(build(&[&rules]).found(), [""; 0], "{help}\n{rules}");
    }
}

/// The help is followed by writing `new` in place of `old`.
fn replace(declarations: &str, body: &str, words: &str, old: &str, new: &str) {
    let wrong = with_main(declarations, body);
    assert!(wrong.contains(old), "{wrong}");
    follow(&wrong, words, &wrong.replacen(old, new, 1));
}

/// The help is followed by adding `lines` to the file.
fn append(declarations: &str, body: &str, words: &str, lines: &str) {
    let wrong = with_main(declarations, body);
    follow(&wrong, words, &format!("{wrong}\n{lines}"));
}

#[test]
fn on_characters_that_rules_do_not_have() {
    replace("", "note(true && false)", "in its place", "&&", "$1");
    replace("", "note(true || false)", "in its place", "||", "$1");
    replace("", "note(! true)", "in its place", "!", "$1");
    for sign in ["×", "·", "–", "—", "−"] {
        replace("", &format!("log(3 {sign} 2)"), "in its place", sign, "$1");
    }
    for sign in ["≤", "≥", "≠"] {
        replace("", &format!("note(3 {sign} 2)"), "in its place", sign, "$1");
    }
    replace("", "note(3 ÷ 2 > 1)", "in its place", "÷", "$1");
    replace("", "log(7 % 2)", "remainder", "%", "$1");
    replace("", "let x = 8\nlog(50% of x)", "percentage", "50% of x", "$2");
    replace("", "let x = 2; let y = 3\nlet z = x ^ y", "power", "x ^ y", "$1");
    replace("", "let daño = 1", "A to Z", "ñ", "");
    replace("", "log(1\u{200b})", "delete it", "\u{200b}", "");
    replace("", "note(a has 'SAW')", "without quotes", "'SAW'", "SAW");
}

#[test]
fn on_a_message_that_is_spelt_out() {
    for said in ["say \"Ouch\"", "say(“Ouch”)", "say It hurts", "say It hurts!", "say ¡Ay!"] {
        let right = with_main("[Messages,en]\n$1", "say $2");
        follow(&with_main("", said), "give the text a name", &right);
    }
}

#[test]
fn on_the_shape_of_a_file() {
    follow("Size = 1", "[Constants]", "[Constants]\nSize = 1");
    follow("[Constants]\n  Size = 1", "column 1", "[Constants]\nSize = 1");
    follow("[Constants]\nSize = 1\n+ 2", "indent the line", "[Constants]\nSize = 1\n  + 2");
    follow("[Constants]\nSize = 1\nSize = 2", "remove or rename", "[Constants]\nSize = 1");
    follow("[Constants]\nSize = 1\nSize += 2", "once in the pack", "[Constants]\nSize = 3");
    follow("[Messages,en]\nHi(n: Int) = {n", "after the name", "[Messages,en]\nHi(n: Int) = {n$1");
    follow("[Define]\nAdded hook -= Work", "write `=`", "[Define]\nAdded hook $1 Work");
    follow("[Define]\nAlias hook Main = Main", "old name", "[Define]\nAlias hook Start = Main");
    follow("[Define]\nDo rest =", "give it a body", "[Define]\nDo rest = stop");
    replace("", "log(1)\n  log(2)", "line it up", "  log(2)", "log(2)");
    let half = format!("{}1{}", "(".repeat(60), ")".repeat(60));
    let deep = format!("log({})", half.replace('1', &half));
    follow(
        &with_main("", &deep),
        "move part",
        &with_main(&format!("[Define]\nGet part = {half}"), &format!("log({})", half.replace('1', "part"))),
    );
}

#[test]
fn on_white_space() {
    let step = "[Hook,Main]\nStep Go =\n    log(1)\n";
    follow(&format!("{step}\tlog(2)"), "4 spaces", &format!("{step}    log(2)"));
    follow(&format!("{step}   \u{3000}log(2)"), "4 spaces", &format!("{step}    log(2)"));
    follow(&step.replace('\n', "\r"), "(CRLF)", &step.replace('\n', "\r\n"));
}

#[test]
fn on_a_key_in_the_wrong_section() {
    follow("[Tool,SAW]\nStep Mine = stop", "section of its hook", "[Hook,Main]\nStep Mine = stop");
    follow("[Hook,Main]\nOn Main = stop", "section of an effect", "[Tool,SAW]\nOn Main = stop");
    follow("[Tool,SAW]\nWorks ever = true", "[Source]", "[Source,tool,Robot]\nWorks ever = true");
    follow("[Expects]\nCondition = Dusty", "section of its own", "[Condition,Dusty]");
    follow("[Tool,SAW]\nTurns = 3", "new section", "$1\nTurns = 3");
    follow("[Hook,Main]\nMode = veto", "remove this key", "[Hook,Main]");
    let no_default = "[Table,Robot]\nDefault = false\n";
    follow(&format!("{no_default}[Condition,Dusty]"), "in the header", &format!("{no_default}$1"));
}

#[test]
fn on_a_name_that_the_pack_can_declare() {
    append("[Tool,LASER]", "stop", "[Expects]", "$2\n$1");
    append("", "note(a.tool == LASER)", "[Expects]", "$2\n$1");
    append("[Kind,Mood]", "let mood: Mood = Glad", "add a section", "$1");
    append("", "add(a, Dusty)", "add a section", "$1");
    append("", "note(a has Dusty)", "add a section", "$1");
    append("", "log(Quota)", "[Constants]", "$2\n$1");
    append("", "whistle()", "[Define]", "[Define]\n$1 whistle = stop");
    append("", "fire Sunrise()", "add a section", "$1");
    append(
        "[Tool,SAW]\nOn Sunrise = stop",
        "stop",
        "add a section",
        "$1\nRoles = who: Robot\n[Define]\nDo wake(r: Robot) = $2 Sunrise(r)",
    );
    append("", "say Hello", "[Messages,en]", "$2\n$1");
    append("[Tool,SAW]\nTraits = Shiny", "stop", "[Traits]", "$2\n$1");
    append("[Tool,SAW]\nLike = Heavy", "stop", "add a section", "$1");
    append("", "log(a.charge)", "[Vars,Robot]", "$2\n$1");
    append("", "log(a.tool.price)", "[Properties,Tool]", "$2\n$1");
    append("[Tool,SAW]\nprice = 3", "stop", "[Properties,Tool]", "$2\n$1");
    append("[Condition,Dusty]", "log(a.Dusty.depth)", "[Condition,Dusty]", "$2\n$1");
    replace("", "log(amount)", "earlier line", "log", "$1; log");
    follow("[Messages,en]\nHi = {amount}", "after the message's name", "[Messages,en]\nHi$1 = {amount}");
}

#[test]
fn on_a_name_that_is_one_of_a_few() {
    let ordered = format!("{WORK}Order = who.tool, Late\nStep Late = stop\n");
    let valued = "[Hook,Sum]\nValues = low: Int = 1, high: Int = 2";
    for (declarations, body) in [
        ("[zzz,SAW]", "stop"),
        ("[Properties,zzz]", "stop"),
        ("[Vars,zzz]", "stop"),
        ("[Vars,Robot]\nheat = zzz", "stop"),
        ("[Limits]\nzzz = 50", "stop"),
        ("[Tool,SAW]\nZzz = it is only for show", "stop"),
        ("[Table,Robot]\nWatch = zzz", "stop"),
        ("[Table,Robot]\nLifetimes = turn", "reset(a, zzz)"),
        ("[Define]\nAdded zzz = Dusty", "stop"),
        (&format!("{WORK}Mode = zzz\nGives = Int"), "fire Work(a)"),
        (&format!("{WORK}Order = who.zzz"), "fire Work(a)"),
        (&format!("{WORK}Order = who zzz"), "fire Work(a)"),
        (&format!("{WORK}Step Mine as zzz = stop"), "fire Work(a)"),
        (&format!("{ordered}[Tool,SAW]\nOn Work at zzz = stop"), "fire Work(a)"),
        (valued, "log(fire Sum().zzz)"),
        (valued, "let both = fire Sum()\nlog(both.zzz)"),
        ("[Condition,Dusty]", "note(a has Dusty from zzz)"),
        ("", "log(zzz: 1)"),
    ] {
        let unknown = if declarations.contains("Zzz") { "Zzz" } else { "zzz" };
        replace(declarations, body, "one of these", unknown, "$last");
    }
    replace("", "reset(a, zzz)", "remove it", ", zzz", "");
    replace("", "note(a has SAWW)", "did you mean", "SAWW", "$1");
}

#[test]
fn on_types() {
    replace("", "log(7 / 2)", "floor", "7 / 2", "floor(7 / 2)");
    replace("", "log(7 / 2)", "`div`", "/", "$4");
    replace("", "let x = 3; let y = 1.5\nx *= y", "in full", "x *= y", "$1");
    replace("", "let x = 3; let y = 2\nx /= y", "in full", "x /= y", "$1");
    for value in ["a.tool", "a.tool.weight", "yard.log"] {
        replace("", &format!("if {value}: stop"), "compare it", ": stop", " $1: stop");
    }
    for blank in ["none", "[]"] {
        replace("", &format!("let x = {blank}"), "state it", "let x", "$2");
        replace(&format!("[Define]\nGet blank = {blank}"), "stop", "state it", "blank", "blank $3");
    }
    for unbounded in ["List<Tool>", "Map<Tool, Int>", "Map<Int, Int>"] {
        replace(&format!("[Vars,Robot]\nbag = {unbounded}"), "stop", "fixed size", unbounded, "$1");
    }
    replace("", "let xs = [1]\nxs += 2", "needs a bound", "let xs", "$3");
    replace("[Vars,Robot]\nheat = Int from count(Robot)", "stop", "fixed value", "count(Robot)", "2");
    replace("[Kind,Part]\nValues = SAW", "let x = SAW", "write one of", "x = SAW", "x = $1");
    replace("[Traits]\nSAW = Toothed", "note(a has SAW)", "write one of", "has SAW", "has $2");
    replace(
        "[Hook,Sum]\nValues = low: Int = 1, high: Int = 2",
        "let m = fire Sum()\nlog(m)",
        "pick one",
        "(m)",
        "($1)",
    );
    replace("[Condition,Wet,Yard]", "note(a has Wet)", "the row that holds it", "a has", "yard has");
    replace("[Properties,Tool]\nweight = Int per Tool from 1", "stop", "another name", "weight", "load");
}

#[test]
fn on_statements() {
    replace("", "a.tool == AXE", "in place of", "==", "$1");
    replace("", "a.tool", "remove it", "a.tool", "$1 a.tool");
    replace("[Define]\nDo one = 1", "stop", "`give`", "= 1", "= $1 1");
    replace("", "break", "`stop`", "break", "$1");
    replace("", "fail", "`stop` works anywhere", "fail", "stop");
    replace("[Define]\nGet one = let x = 1", "stop", "`give`", "x = 1", "x = 1; $1 x");
    replace("[Define]\nGet die = roll(6)", "stop", "in a `Do`", "Get die", "Do die");
    replace("[Define]\nDo last = stop", "stop", "another name", "last", "final");
    replace("[Condition,Dusty]\nOn Main = count_down()", "stop", "its section", "On Main", "$1\nOn Main");
    replace("[Source,tool,Robot]\nWorks = self has AXE", "stop", "`carries`", "has", "$1");
    replace("[Constants]\nLoop = Loop", "stop", "uses itself", "= Loop", "= 1");
    replace(
        "[Table,Big]\nRows = 10000\n[Vars,Big]\nxs = List<Int, 500>",
        "stop",
        "fewer rows",
        "10000",
        "10",
    );
}

#[test]
fn on_hooks_and_their_order() {
    replace("[Hook,Idle]", "stop", "where it should run", "stop", "$1");
    replace(WORK, "let who = a\nstop", "your own values", "stop", "$1");
    replace("[Messages,es]\nSal(n: Int) = {n}", "let n = 1\nstop", "in a rule", "stop", "$1");
    replace("[Hook,Meet]\nRoles = a: Robot, b: Robot", "fire Meet(b, b)", "if you mean that", "(b,", "($1,");
    replace(
        "[Hook,Meet]\nRoles = a: Robot, b: Robot",
        "fire Meet(b, a)",
        "this order: a, b",
        "(b, a)",
        "(a, b)",
    );
    replace(
        &format!("{WORK}[Tool,SAW]\nOn Work as yard = stop"),
        "fire Work(a)",
        "write `as",
        "as yard",
        "$1",
    );
    append(
        "[Hook,Idle]\n[Tool,SAW]\nOn Idle = stop",
        "fire Idle()",
        "add a role",
        "[Hook,Idle]\n$1 = who in Robot",
    );
    replace(&format!("{WORK}Order = who, Nobody"), "fire Work(a)", "remove it", ", Nobody", "");
    replace(
        &format!("{WORK}Step Mine = stop\nOrder += Mine after Other"),
        "fire Work(a)",
        "whole one",
        "Order += Mine after Other",
        "$2 Mine",
    );

    // A group cannot follow `after`, so only the entries inside it are offered.
    let grouped = "[Hook,Work]\nRoles = each in Robot\nOrder = each(each.conditions, Late)\nStep Late = stop\n[Tool,SAW]\nOn Work = stop";
    append(grouped, "fire Work()", "entries: each.conditions, Late", "[Hook,Work]\n$1");
    replace(
        &format!("{grouped}\n[Hook,Work]\nOrder += SAW after Zzz"),
        "fire Work()",
        "one of its entries",
        "Zzz",
        "$last",
    );
}

#[test]
fn on_a_handler_that_is_switched_off() {
    let rules = "[Expects]\nTool = LASER\n[Tool,SAW]\nOn Main = self.tool = LASER";
    assert!(first_help(rules, Lang::En).contains("add `LASER` to the game's PBS files"));
    let mut with_laser = tools();
    with_laser.ids.insert(0, "LASER".into());
    let mut sources = Sources::default();
    let layers = [PRELUDE, rules].map(|text| vec![sources.add("rules.txt", text)]);
    let (_, diagnostics) = compile(&sources, &layers, &[with_laser]);
    assert_eq!(diagnostics, []);
}

#[test]
fn a_host_can_name_its_kinds_in_each_language() {
    let mut options = CompileOptions::default();
    options.kind_noun = Some(|kind| (kind == "Tool").then(|| Text::new("Tool", "la herramienta")));
    let mut sources = Sources::default();
    let layers = [PRELUDE, "[Tool,LASER]"].map(|text| vec![sources.add("rules.txt", text)]);
    let (_, diagnostics) = compile_with(&sources, &layers, &[tools()], &options);
    assert_eq!(diagnostics[0].message.get(Lang::En), "there is no Tool named `LASER`");
    assert_eq!(diagnostics[0].message.get(Lang::Es), "no existe la herramienta `LASER`");
}

#[test]
fn on_a_property_from_a_pbs_key() {
    let rules = "[Properties,Tool]\nprice = Int from key Price";
    follow(rules, "remove `from key`", "[Properties,Tool]\nprice = Int\n[Tool,SAW]\nprice = 3");

    let findings = |rules: &str, price: &str| {
        let mut options = CompileOptions::default();
        options.keys = vec![KeyColumn::new("Tool", "Price", vec![Some((price.into(), None))])];
        let mut sources = Sources::default();
        let layers = [PRELUDE, rules].map(|text| vec![sources.add("rules.txt", text)]);
        let (_, diagnostics) = compile_with(&sources, &layers, &[tools()], &options);
        diagnostics
    };
    let wrong = findings(rules, "1.5");
    assert!(wrong[0].help.as_ref().unwrap().get(Lang::En).contains("correct the value, or the type"));
    assert_eq!(findings(rules, "2"), []);
    assert_eq!(findings(&rules.replace("Int", "Num"), "1.5"), []);
}

#[test]
fn on_a_rule_that_stops_in_play() {
    let echo = "[Limits]\nDepth = 8\n[Hook,Echo]\nArgs = n: Int\nStep Again = if n > 0: fire Echo(n - 1)";
    for (declarations, body, words, old, new) in [
        ("", "let n = 2\nrepeat 9: n = n * n", "`min` or `clamp`", "n * n", "min(n * n, 1000)"),
        ("", "let n = 0\nlog(6 div n)", "check the divisor", "log", "if n != 0: log"),
        ("", "let r: Robot = none\nr.tool = SAW", "test for `none`", "r.tool", "if r != none: r.tool"),
        ("", "let xs: List<Int, 1> = [1]\nxs += 2", "raise its bound", "Int, 1", "Int, 2"),
        ("", "let n = 0\nlog(roll(n))", "check its range", "log", "if n > 0: log"),
        (echo, "fire Echo(20)", "raise `Depth`", "Depth = 8", "Depth = 100"),
        ("[Limits]\nSteps = 10", "repeat 50: log(1)", "raise `Steps`", "Steps = 10", "Steps = 1000"),
    ] {
        let wrong = with_main(declarations, body);
        let advice = build(&[&wrong]).play(Mode::Quiet).unwrap_err().kind.text();
        assert!(advice.get(Lang::En).contains(words), "{advice}");
        build(&[&wrong.replace(old, new)]).play(Mode::Quiet).unwrap();
    }
}
