//! Teams in Showdown's text format.

use rulepack::lab::showdown::read;
use serde_json::json;

use crate::lab::RULES;

#[test]
fn an_export_is_read_by_names_and_ids() {
    let written = "=== [gen8] Shore ===\r\n\r\nPinch (Cobblecrab-Found) (F) @ Life Orb  \r\nAbility: Super Luck\r\n\
        Level: 42\r\nShiny: Yes\r\nEVs: 252 SpA / 4 SpD / 8 Spe\r\nAdamant Nature\r\nIVs: 0 Atk\r\n- rios riddle\r\n\
        - HEADLONG\r\n\r\nPiplover\r\n\r\n=== Hill ===\r\ncairnclaw-1\r\n";
    let teams = read(written, RULES.data()).unwrap();
    assert_eq!(Vec::from_iter(teams.iter().flat_map(|it| it.name.as_deref())), ["Shore", "Hill"]);
    assert_eq!(
        json!(teams[0].team.party),
        json!([
            {"species": "COBBLECRAB", "form": 1, "level": 42, "name": "Pinch", "gender": "female",
             "nature": "ADAMANT", "ability": "SUPERLUCK", "item": "LIFEORB", "moves": ["RIDDLE", "HEADLONG"],
             "happiness": 255, "ivs": {"ATTACK": 0}, "evs": {"SPECIAL_ATTACK": 252, "SPECIAL_DEFENSE": 4, "SPEED": 8}},
            {"species": "PIPLOVER", "level": 100, "moves": [], "happiness": 255},
        ])
    );
    assert_eq!(teams[1].team.party[0].form, 1);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (written, line, reason) in [
        ("Piplovr", 1, "did you mean `Piplover`"),
        ("Cobblecrab-Mega", 1, "Cobblecrab-1 (Foundry)"),
        ("Cobblecrab-7", 1, "which form"),
        ("()@", 1, "pokemon.txt has no"),
        ("Piplover\nLevel: 0", 2, "from 1 to 100"),
        ("Piplover\nEVs: 252 Luck", 2, "one of HP"),
        ("Piplover\nIVs: 99999999999 HP", 2, "from 0 to 31"),
        ("Piplover\n- Nudge [Fire]", 2, "from the IVs"),
        ("Piplover\n- Nudge\nMudgrub", 3, "blank line"),
        ("Piplover\n-Nudge\n-Rake\n-Dart\n-Shoo\n-Snap", 6, "at most 4 moves"),
        (&"Piplover\n\n".repeat(7), 13, "at most 6 members"),
    ] {
        let error = read(written, RULES.data()).map(drop).expect_err(written);
        assert!(error.line == line && error.reason.en.contains(reason), "{written}: {error}");
    }
}

#[test]
fn every_way_of_writing_a_member_reads_the_same() {
    let usual = "Pip (Piplover) (F) @ Life Orb\nAbility: Guts\nLevel: 50\nEVs: 252 Atk / 4 Spe\nAdamant Nature\n\
        IVs: 0 SpA\n- Nudge\n- Rake\n";
    let others = [
        usual.replace(' ', "\u{A0}"),
        usual.replace('\n', "\r"),
        format!("\u{FEFF}{usual}- \n-\n"),
        format!("{usual}Shiny: Yes\nPokeball: Dive Ball\nDynamax Level: 3\nGigantamax: Yes\nTera Type: Ice\n"),
        // Old teams have other labels.
        usual.replace("Spe\n", "Spd\n").replace("SpA", "SAtk").replace("Ability", "Trait"),
        // The newer team builder.
        "Pip (Piplover) (F)\n[Guts] @ Life Orb\n- Nudge\n- Rake\n- \n- \nEVs: 252+ Atk / - SpA / 4 Spe (Adamant)\n\
         IVs: 0 SpA\nLevel: 50\nShiny\n"
            .into(),
        usual.replace("252 Atk", "252+ Atk / - SpA").replace("Adamant Nature\n", ""),
        "Pip|Piplover|LifeOrb|Guts|Nudge,Rake|Adamant|,252,,,,4|F|,,,0,,||50|".into(),
    ];
    let expected = read(usual, RULES.data()).unwrap();
    for written in others {
        assert_eq!(read(&written, RULES.data()).as_ref(), Ok(&expected), "{written}");
    }
}
