//! What Showdown's validator does to a team: forms, abilities, happiness and typed moves.

use std::sync::{Arc, LazyLock};

use rulepack::lab::showdown::{TeamError, read_with_rules};
use rulepack::lab::{Lab, Plan};
use rulepack::rules::Rules;
use rulepack::rules::battle::{Creature, Pairing, Policy, Setup, Simulator, Team, Trial};

static FORMS: LazyLock<Arc<Rules>> =
    LazyLock::new(|| crate::lab::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab/forms")));

fn read(written: &str) -> Result<Creature, TeamError> {
    Ok(read_with_rules(written, &FORMS)?.remove(0).team.party.remove(0))
}

/// Its species, form, item and ability.
fn start(written: &str) -> String {
    let member = read(written).unwrap();
    let item = member.item.unwrap_or("-".into());
    let ability = member.ability.flatten().unwrap_or("-".into());
    format!("{} {} {item} {ability}", member.species, member.form)
}

#[test]
fn a_form_that_exists_only_in_battle_is_not_the_one_to_start_in() {
    for (written, expected) in [
        ("Mawile-Mega @ Mawilite\nAbility: Guts", "MAWILE 0 MAWILITE GUTS"),
        ("Mawile-Mega\nAbility: Huge Power", "MAWILE 0 MAWILITE STURDY"),
        ("Mawile @ Mawilite\nAbility: Huge Power", "MAWILE 0 MAWILITE STURDY"),
        ("Rayquaza-Mega @ Life Orb\n- Headlong", "RAYQUAZA 0 LIFEORB -"),
        ("Groudon-Primal @ Red Orb\nAbility: Huge Power", "GROUDON 0 REDORB STURDY"),
        ("Darmanitan-Zen", "DARMANITAN 0 - ZENMODE"),
        ("Darmanitan-Galar-Zen\nAbility: Zen Mode", "DARMANITAN 2 - ZENMODE"),
        ("Aegislash-Blade", "AEGISLASH 0 - STANCECHANGE"),
        ("Greninja-Ash\nAbility: Battle Bond", "GRENINJA 1 - BATTLEBOND"),
        ("Piplover-Gmax", "PIPLOVER 0 - -"),
        ("Cobblecrab-Foundry-Gmax", "COBBLECRAB 1 - -"),
    ] {
        assert_eq!(start(written), expected, "{written}");
    }
}

#[test]
fn other_forms_and_abilities_go_by_showdowns_names() {
    for (written, expected) in [
        ("Darmanitan-Galar", "DARMANITAN 2 - -"),
        ("Calyrex-Shadow\nAbility: As One (Spectrier)", "CALYREX 2 - ASONEGRIMNEIGH"),
        ("Calyrex-Shadow\nAbility: As One", "CALYREX 2 - ASONEGRIMNEIGH"),
        ("Greninja\nAbility: Battle Bond", "GRENINJA 1 - BATTLEBOND"),
        ("Pumpkaboo", "PUMPKABOO 1 - -"),
        ("Pumpkaboo-Small", "PUMPKABOO 0 - -"),
        // This pack has the form's name in Spanish.
        ("Rotom-Wash", "ROTOM 2 - -"),
        // A number is taken as it is, and so is an ability that no later form explains.
        ("Mawile-1", "MAWILE 1 - -"),
        ("Mawile\nAbility: Huge Power", "MAWILE 0 - HUGEPOWER"),
    ] {
        assert_eq!(start(written), expected, "{written}");
    }
}

#[test]
fn a_member_that_cannot_reach_its_form_is_refused() {
    for (written, reason) in [
        ("Mawile-Mega @ Life Orb", "give it the item `Mawilite`"),
        ("Darmanitan-Zen\nAbility: Sturdy", "give it the ability `Zen Mode`"),
        ("Rayquaza-Mega\n- Nudge", "give it the move `Headlong`"),
        ("Zygarde-Complete", "`Zygarde` or `Zygarde-10%`"),
    ] {
        let error = read(written).unwrap_err();
        assert!(error.line == 1 && error.reason.en.contains(reason), "{written}: {error}");
    }
}

#[test]
fn a_mega_form_evolves_in_battle_and_gets_its_ability() {
    let team = |heading: &str| Team::new([read(&format!("{heading}\nAbility: Sturdy\n- Nudge")).unwrap()]);
    let pairing = Pairing::new(&FORMS, &Setup::new(team("Mawile-Mega @ Mawilite"), team("Mawile"))).unwrap();
    let lab = Lab::new(Simulator::interpreted(FORMS.clone()), 1);
    let run = lab.run(&[pairing], &Plan::new(0, [Policy::Greedy; 2]), 0..10, |_| {});
    // The two forms differ only in the ability that doubles Attack.
    assert_eq!(run.tally.wins, [10, 0]);
}

#[test]
fn frustration_has_no_happiness_unless_a_line_gives_some() {
    let happiness = |written| read(written).unwrap().happiness;
    assert_eq!(happiness("Piplover\n- Frustration"), Some(0));
    assert_eq!(happiness("Piplover\nHappiness: 9\n- Frustration"), Some(9));
    assert_eq!(happiness("Piplover\n- Nudge"), Some(255));
}

#[test]
fn hidden_power_gets_the_ivs_that_give_its_type_in_this_pack() {
    // This pack has 17 types to choose from, and Showdown has 16.
    let type_by_ivs = |member: &Creature| {
        let stats = ["HP", "ATTACK", "DEFENSE", "SPEED", "SPECIAL_ATTACK", "SPECIAL_DEFENSE"];
        let odd: u32 = (0..6).map(|bit| (member.ivs.get(stats[bit]).unwrap_or(&31) % 2) << bit).sum();
        FORMS.data().types.keys().nth(1 + 16 * odd as usize / 63).unwrap()
    };
    for name in FORMS.data().types.keys().skip(1) {
        assert_eq!(type_by_ivs(&read(&format!("Piplover\n- Hidden Power [{name}]")).unwrap()), name);
    }
    for lines in [
        "- Hidden Power Fire",
        "Hidden Power: Fire\n- Hidden Power",
        "- Hidden Power [Fire]\nIVs: 0 Atk / 30 SpA / 30 Spe",
    ] {
        let member = read(&format!("Piplover\n{lines}")).unwrap();
        assert_eq!(member.moves, ["HIDDENPOWER"]);
        assert_eq!(type_by_ivs(&member), "FIRE", "{lines}");
    }
}

#[test]
fn a_typed_hidden_power_strikes_with_that_type() {
    let hits_a_normal_type = |name: &str| {
        let attacker = read(&format!("Piplover\n- Hidden Power {name}")).unwrap();
        let damage = Trial::new(attacker, "HIDDENPOWER", Creature::new("MAWILE", 50)).run(&FORMS).unwrap();
        damage.range(|_| true).is_some()
    };
    assert!(hits_a_normal_type("Steel"));
    assert!(!hits_a_normal_type("Ghost"));
}

#[test]
fn a_type_that_cannot_be_had_is_refused() {
    for (lines, line, reason) in [
        ("- Hidden Power [Normal]", 2, "cannot get the type Plain"),
        ("- Nudge [Fire]", 2, "write `Nudge` with no type"),
        ("Hidden Power: Ice\n- Hidden Power Fire", 3, "line 2 gives"),
    ] {
        let error = read(&format!("Piplover\n{lines}")).unwrap_err();
        assert!(error.line == line && error.reason.en.contains(reason), "{lines}: {error}");
    }
}
