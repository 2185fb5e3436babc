//! An egg's moves.

use crate::breeding::support::*;

/// The egg's moves under `essentials`, then under `standard`.
#[track_caller]
fn moves((one, known): (&str, &str), (other, also): (&str, &str)) -> [String; 2] {
    both().map(|rules| egg_moves(rules, knowing(one, known), knowing(other, also)))
}

#[test]
fn an_egg_starts_with_its_moves_of_levels_zero_and_one() {
    assert_eq!(moves(("HOUND:f", ""), ("CUB:m", "")), ["ZERO,BIRTH"; 2]);
}

#[test]
fn the_father_passes_egg_moves_in_the_order_of_the_babys_list() {
    assert_eq!(moves(("CUB:f", ""), ("HOUND:m", "EGGC,FAR,EGGA")), ["BIRTH,EGGA,EGGC"; 2]);
}

#[test]
fn a_male_or_genderless_parent_is_the_father_beside_ditto_and_ditto_passes_nothing() {
    assert_eq!(moves(("CUB:m", "EGGA"), ("BLOB", "EGGB")), ["BIRTH,EGGA"; 2]);
    assert_eq!(moves(("GEAR", "EGGA"), ("BLOB", "")), ["BIRTH,EGGA"; 2]);
    assert_eq!(moves(("CUB:f", "EGGA,MACHINEA"), ("BLOB", "EGGB,MACHINEB")), ["BIRTH"; 2]);
}

#[test]
fn inherited_moves_come_from_the_lists_of_the_eggs_final_form() {
    let found = moves(("CUB_1:f@EVERSTONE", "LEVELA,LEVELC"), ("HOUND:m", "EGGA,EGGE,LEVELA,LEVELC"));
    assert_eq!(found, ["BIRTH,LEVELC,EGGE"; 2]);
}

#[test]
fn the_mother_passes_egg_moves_under_essentials_only() {
    assert_eq!(moves(("CUB:f", "EGGB,EGGA"), ("HOUND:m", "")), ["BIRTH,EGGA,EGGB", "BIRTH"]);
}

#[test]
fn the_father_passes_machine_moves_that_the_baby_can_learn_under_standard_only() {
    let found = moves(("CUB:f", ""), ("HOUND:m", "MACHINEA,MACHINEB,MACHINEC"));
    assert_eq!(found, ["BIRTH", "BIRTH,MACHINEB,MACHINEA"]);
    assert_eq!(moves(("CUB:f", "MACHINEA"), ("HOUND:m", "")), ["BIRTH"; 2]);
}

#[test]
fn a_level_up_move_passes_when_both_parents_know_it() {
    let found = moves(("CUB:f", "LEVELD,LEVELC,LEVELA,FAR"), ("HOUND:m", "LEVELD,LEVELA,FAR"));
    assert_eq!(found, ["BIRTH,LEVELA,LEVELD"; 2]);
}

#[test]
fn the_rule_sets_rank_the_sources_of_moves_differently() {
    let parents = [("CUB:f", "EGGA,LEVELC"), ("HOUND:m", "EGGB,LEVELC,MACHINEA")];
    assert_eq!(moves(parents[0], parents[1]), ["BIRTH,LEVELC,EGGB,EGGA", "BIRTH,MACHINEA,LEVELC,EGGB"]);
    let machines_on = overlaid("[Constants]\nFatherPassesMachineMoves = true\n");
    let [mother, father] = parents.map(|(typed, known)| knowing(typed, known));
    assert_eq!(egg_moves(&machines_on, mother, father), "LEVELC,MACHINEA,EGGB,EGGA");
}

#[test]
fn a_light_ball_on_a_related_parent_gives_pichu_volt_tackle_above_all() {
    assert_eq!(moves(("RAICHU:f@LIGHTBALL", ""), ("HOUND:m", "EGGA")), ["BIRTH,EGGA,VOLTTACKLE"; 2]);
    assert_eq!(moves(("PIKACHU:f", ""), ("HOUND:m@LIGHTBALL", "")), ["BIRTH"; 2]);
    assert_eq!(moves(("CUB:f", ""), ("PIKACHU:m@LIGHTBALL", "")), ["BIRTH"; 2]);
}

#[test]
fn only_the_last_four_moves_stay_and_a_repeat_counts_where_it_comes_last() {
    let found = moves(("CUB:f", "EGGA"), ("HOUND:m", "EGGA,EGGB,EGGC,EGGD"));
    assert_eq!(found, ["EGGB,EGGC,EGGD,EGGA", "EGGA,EGGB,EGGC,EGGD"]);
}

#[test]
fn the_odds_say_where_each_move_came_from() {
    let found =
        odds(&ESSENTIALS, knowing("CUB:f", "EGGA,LEVELC"), knowing("HOUND:m", "EGGB,LEVELC")).move_origins;
    assert_eq!(
        Vec::from_iter(found.iter().map(|way| (&way.r#move[..], &way.origin[..]))),
        [
            ("BIRTH", "FirstMove"),
            ("LEVELC", "BothParents"),
            ("EGGB", "FatherEggMove"),
            ("EGGA", "MotherEggMove")
        ]
    );
}
