//! What `check` finds among pictures and sounds.

use super::rxdata::script;
use super::{found, game, old_game, said, with_event};
use crate::check::game::{Game, NONE, SPECIES};

fn with_files(game: Game, files: &[&str]) -> Game {
    files.iter().fold(game, |game, file| game.with(file, ""))
}

fn with_gift() -> Game {
    with_event(game(), script("pbAddPokemon(:CINDLE_1, 5)\npbItemBall(:TONIC)"))
}

#[test]
fn files_are_found_in_any_case_and_a_form_falls_back_on_its_species() {
    let files = [
        "graphics/POKEMON/Front/cindle.PNG",
        "graphics/POKEMON/Front/Pyrelk.gif",
        "graphics/Items/TONIC.png",
    ];
    assert_eq!(said(&with_files(with_gift(), &files), ""), NONE);
}

#[test]
fn one_finding_lists_each_record_in_use_and_names_a_near_file() {
    let game = with_files(
        with_gift(),
        &["Graphics/Pokemon/Front/CINDLE_1.png", "Graphics/Pokemon/Front/PYRLEK.png"],
    );
    let [finding] = &found(&game, "missing-file")[..] else { panic!() };
    assert_eq!(
        finding.message,
        "`PYRELK_1` has no front picture, but there is `Graphics/Pokemon/Front/PYRLEK.png`"
    );
    assert!(finding.help.as_ref().unwrap().ends_with("`Graphics/Pokemon/Front/PYRELK.png`"));
    assert_eq!(
        Vec::from_iter(finding.related.iter().map(|other| &other.message)),
        ["`CINDLE` has no front picture"]
    );
}

#[test]
fn a_record_that_is_not_in_use_and_a_folder_with_no_such_files_draw_nothing() {
    let files =
        ["Graphics/Pokemon/Front/CINDLE.png", "Graphics/Pokemon/Back/readme.txt", "Audio/SE/Cries/000.ogg"];
    assert_eq!(said(&with_files(game(), &files), ""), NONE);
}

#[test]
fn a_female_picture_serves_only_a_species_that_is_always_female() {
    let game = with_files(
        with_gift(),
        &["Graphics/Pokemon/Front/CINDLE.png", "Graphics/Pokemon/Front/PYRELK_female.png"],
    );
    assert_eq!(said(&game, ""), ["Warning: `PYRELK_1` has no front picture"]);
    assert_eq!(
        said(&game.edit(SPECIES, "Name = Pyrelk", "Name = Pyrelk\nGenderRatio = AlwaysFemale"), ""),
        NONE
    );
}

#[test]
fn an_old_game_names_its_files_by_number() {
    let two_types = || old_game().with("PBS/trainertypes.txt", "7,SCOUT,Scout,30\n8,BAKER,Baker,30\n");
    let right = ["Graphics/Battlers/004.png", "Graphics/Characters/trainer007.png"];
    assert_eq!(said(&with_files(two_types(), &right), "missing-file"), NONE);
    let wrong = with_files(two_types(), &["Graphics/Characters/trainer008.png"]);
    assert_eq!(said(&wrong, "missing-file"), ["Warning: `SCOUT` has no trainer picture"]);
}

#[test]
fn music_that_a_key_names_is_looked_for() {
    let game = game()
        .with("PBS/trainer_types.txt", "[SCOUT]\nName = Scout\nIntroBGM = Hello.ogg\nBattleBGM = Fight\n");
    let game = with_files(game, &["Audio/BGM/hello.mid"]);
    assert_eq!(said(&game, ""), ["Warning: there is no file for the music `Fight`"]);
}
