//! Safe fixes change their own bytes and no others.

use rulepack::check::{Repairs, repairs};
use rulepack::pbs::Encoding;

use crate::game::{Game, MOVES, SPECIES};

fn planned(game: &Game) -> Repairs {
    let (pack, report) = game.check();
    repairs(&report, &pack)
}

fn fixed(game: Game) -> Game {
    planned(&game).changes.iter().for_each(|change| change.write().unwrap());
    game
}

#[test]
fn a_fix_keeps_the_encoding_the_line_ends_and_every_other_byte() {
    let sound = Game::new().text(SPECIES).replace("Name = Cindle", "Name=Cañón \t # ¿sí?\n\n");
    let flawed = sound.replace("0.6", "0,6").replace("7,SINGE", "7,Singe");
    let line_ends: [fn(&str) -> String; 3] =
        [str::to_owned, |text| text.trim_end().replace('\n', "\r\n"), |text| text.replacen('\n', "\r\n", 5)];
    for encoding in
        [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Windows1252, Encoding::Utf16Le, Encoding::Utf16Be]
    {
        for ends in line_ends {
            let saved = |text| encoding.encode(&ends(text)).unwrap();
            let game = fixed(Game::new().with(SPECIES, saved(&flawed)));
            assert_eq!(game.bytes(SPECIES), saved(&sound), "{encoding:?}");
            assert_eq!(game.folder.join("PBS").read_dir().unwrap().count(), 5);
        }
    }
}

#[test]
fn a_guess_or_an_ignored_finding_is_not_applied() {
    let game = Game::new().edit(SPECIES, "7,SINGE", "7,SINGEE");
    let game = game.edit(SPECIES, "0.6", "0,6 # rulepack: ignore decimal-comma");
    assert_eq!(game.findings(), ["Error unknown-name pokemon:6"]);
    assert_eq!(planned(&game).edits(), 0);
}

#[test]
fn a_file_of_mixed_encodings_or_bare_carriage_returns_is_left_alone() {
    let game = Game::new().edit(SPECIES, "0.6", "0,6");
    let mixed = [game.bytes(SPECIES), "# ñ".into(), b"\xF1\n".into()].concat();
    for bytes in [mixed, game.text(SPECIES).replace('\n', "\r").into()] {
        let repairs = planned(&Game::new().with(SPECIES, bytes));
        assert_eq!((repairs.changes.len(), repairs.skipped.len()), (0, 1));
    }
}

#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    let game = Game::new().edit(SPECIES, "0.6", "0,6");
    let repairs = planned(&game);
    let game = game.edit(SPECIES, "Cindle", "Kindle");
    assert!(repairs.changes[0].write().is_err());
    assert!(game.text(SPECIES).contains("Kindle"));
}

#[test]
fn a_base_pack_is_not_touched() {
    let game =
        Game::new().edit(SPECIES, "0.6", "0,6").with("../mod/pack.txt", "Format = 1\nExtends = ../base\n");
    std::fs::rename(&game.folder, game.root.path().join("base")).unwrap();
    let game = Game { folder: game.root.path().join("mod"), root: game.root };
    assert_eq!(game.findings().len(), 1);
    assert_eq!(planned(&game).edits(), 0);
}

#[cfg(unix)]
#[test]
fn a_link_and_its_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let game = Game::new().edit(MOVES, "FIRE", "Fire");
    let (link, real) = (game.folder.join(MOVES), game.folder.join("real"));
    std::fs::rename(&link, &real).unwrap();
    symlink(&real, &link).unwrap();
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    let game = fixed(game);
    assert!(link.is_symlink() && game.text("real").contains("FIRE"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_preview_is_a_patch_and_writes_nothing() {
    let game = Game::new().edit(MOVES, "FIRE", "Fire");
    let (status, patch, _) = game.run("check --diff");
    assert!(patch.starts_with("--- PBS/moves.txt\n+++ PBS/moves.txt\n"), "{patch}");
    assert!(patch.contains("\n-Type = Fire\n+Type = FIRE\n"), "{patch}");
    assert_eq!((status, game.text(MOVES).contains("Type = Fire")), (1, true));
    assert_eq!(game.run("check --fix").0, 0);
    assert_eq!(game.bytes(MOVES), Game::new().bytes(MOVES));
}
