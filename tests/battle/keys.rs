//! A rule reads a PBS key that its pack declares.

use rulepack::lang::Luck;
use rulepack::pbs::PackSource;
use rulepack::rules::battle::{Battle, Choice, Creature, Setup, Team};
use rulepack::{Loader, Pack};

use crate::battle::LUCK;
use crate::battle::saves::KEEPSAKE;

const RULES: &str = "\
[Properties,Move]
tip = Int from 1 from key Tip
rude = Bool from key Rude
echoes = List<Move> from key Echoes
first_echo = Move from key Echoes first
later_echoes = List<Move> from key Echoes rest
[Properties,Form]
favourite = Move from key FavouriteMove
[Vars,Field]
noted = Int
[Move,TAP]
On BasePower =
    field.noted = TAP.tip * 100 + DASH.tip * 10
    if DASH in TAP.echoes and not TAP.rude and TAINT.rude and PLAIN_0.favourite == DASH:
        field.noted += 2
    if TAP.first_echo == TAINT and TAP.later_echoes == [DASH]:
        field.noted += 3
";

fn load(rules: &str, moves: &str) -> Pack {
    let files = [
        ("rules/a.txt", rules),
        ("PBS/moves.txt", moves),
        ("PBS/pokemon.txt", "[PLAIN]\nFavouriteMove = DASH\n"),
    ];
    Loader::new().mods([PackSource::memory("patch", files)]).load(KEEPSAKE).unwrap()
}

fn moves(tip: &str) -> String {
    format!("[TAP]\nTip = {tip}\nRude = false\nEchoes = TAINT, DASH\n[TAINT]\nRude = true\n")
}

/// Each error, after its file and line.
fn errors(pack: &Pack) -> Vec<String> {
    let sources = pack.sources();
    let found = pack.diagnostics.iter().filter(|it| it.is_error());
    found
        .map(|it| format!("{}:{}: {}", sources.path(it.span.file), sources.line(it.span), it.message))
        .collect()
}

#[test]
fn a_rule_reads_keys_of_each_type_and_a_save_notices_when_one_changes() {
    let pack = load(RULES, &moves("7"));
    assert_eq!(errors(&pack), [""; 0]);
    assert!(pack.diagnostics.iter().all(|it| it.code != "unknown-key"), "{:#?}", pack.diagnostics);
    let team = Team::new([Creature::new("PLAIN", 10)]);
    let setup = Setup::new(team.clone(), team);
    let (mut battle, _) = Battle::start(pack.rules.unwrap(), setup, &mut Luck(LUCK)).unwrap();
    battle.submit([&[Choice::fight("TAP")], &[Choice::fight("TAP")]], &mut Luck(LUCK)).unwrap();
    let save = battle.save();
    assert_eq!(serde_json::json!(save)["state"]["Field"][0]["noted"], 715);

    let refusal = Battle::resume(load(RULES, &moves("8")).rules.unwrap(), &save).unwrap_err();
    assert!(refusal.to_string().contains("[Move,TAP]"), "{refusal}");
}

#[test]
fn a_value_of_another_type_is_an_error_at_its_own_line() {
    let found = errors(&load(RULES, &moves("seven")));
    assert!(
        found.len() == 1 && found[0].contains("moves.txt:2: ") && found[0].contains("`seven`"),
        "{found:?}"
    );
}

#[test]
fn a_kind_without_records_or_a_variable_cannot_read_a_key() {
    for rules in
        ["[Properties,Weather]\nwind = Int from key Wind\n", "[Vars,Field]\nwind = Int from key Wind\n"]
    {
        let found = errors(&load(rules, ""));
        assert!(found.len() == 1 && found[0].contains("a.txt:2: "), "{found:?}");
    }
}
