//! Safe fixes change their own bytes and no others.

use std::path::Path;
use std::process::Command;

use rulepack::check::{Repairs, repairs};
use rulepack::pbs::Encoding;

use crate::check::game::{Game, MOVES, SPECIES};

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
    assert!(patch.starts_with("--- ./PBS/moves.txt\n+++ ./PBS/moves.txt\n"), "{patch}");
    assert!(patch.contains("\n-Type = Fire\n+Type = FIRE\n"), "{patch}");
    assert_eq!((status, game.text(MOVES).contains("Type = Fire")), (1, true));
    assert_eq!(game.run("check --fix").0, 0);
    assert_eq!(game.bytes(MOVES), Game::new().bytes(MOVES));
}

#[test]
fn one_read_only_file_does_not_stop_the_others() {
    let game = Game::new().edit(MOVES, "FIRE", "Fire").edit(SPECIES, "0.6", "0,6");
    let mut permissions = game.folder.join(MOVES).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(game.folder.join(MOVES), permissions).unwrap();
    let (status, out, messages) = game.run("check --fix");
    let last = messages.lines().last().unwrap();
    assert!(
        status == 2 && last.starts_with("error: cannot write") && last.contains("moves.txt"),
        "{messages}"
    );
    assert!(out.ends_with("errors: 1, warnings: 0, notes: 0\n"), "{out}");
    assert!(game.text(MOVES).contains("Type = Fire") && game.text(SPECIES).contains("0.6"));
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    let game = Game::new().edit(MOVES, "FIRE", "Fire");
    let path = game.folder.join(MOVES);
    // Only root may give a file away. For anyone else, the owner to keep is their own.
    let _ = chown(&path, Some(1234), Some(1234));
    let before = path.metadata().unwrap();
    assert_eq!(game.run("check --fix").0, 0);
    let after = path.metadata().unwrap();
    assert_eq!([after.uid(), after.gid()], [before.uid(), before.gid()]);
    assert_eq!(game.bytes(MOVES), Game::new().bytes(MOVES));
}

fn git(folder: &Path, args: &[&str]) {
    let output = Command::new("git")
        .current_dir(folder)
        .args(["-c", "core.autocrlf=false"])
        .args(args)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn plain_git_apply_does_what_fix_does() {
    let saves = [
        (Encoding::Utf8, "\n"),
        (Encoding::Utf8Bom, "\r\n"),
        (Encoding::Windows1252, "\r\n"),
        (Encoding::Utf16Le, "\r\n"),
        (Encoding::Utf16Be, "\n"),
    ];
    // The first line is near the fix, and the last has no line end.
    let file = |index: usize, kind: &str| {
        let (encoding, line_end) = saves[index];
        let text = format!("[JOG{index}]{line_end}Name = Cañón{line_end}Type = {kind}");
        (format!("PBS/moves_número {index}.txt"), encoding.encode(&text).unwrap())
    };
    // Where it is run, how the game is named, and where the patch is then applied.
    for (run_in, named, applied_in) in
        [(".", ".", "."), ("..", "Mi Pokémon, 2", ".."), ("../other", "../Mi Pokémon, 2", ".")]
    {
        let mut game = Game::new().with("../other/a", "");
        for (path, bytes) in (0..saves.len()).map(|index| file(index, "Fire")) {
            game = game.with(&path, bytes);
        }
        git(game.root.path(), &["init", "--quiet"]);
        let output =
            game.command("check --diff").arg(named).current_dir(game.folder.join(run_in)).output().unwrap();
        let says_where = String::from_utf8_lossy(&output.stderr).contains("in the game's folder");
        assert_eq!(says_where, run_in != applied_in);
        let patch = game.root.path().join("fixes.patch");
        std::fs::write(&patch, output.stdout).unwrap();
        git(&game.folder.join(applied_in), &["apply", patch.to_str().unwrap()]);
        for (path, bytes) in (0..saves.len()).map(|index| file(index, "FIRE")) {
            assert_eq!(game.bytes(&path), bytes, "{path} from {run_in}");
        }
    }
}
