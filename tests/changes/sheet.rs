//! A sheet changes only what its cells change, however a spreadsheet saved it.

use std::fs;

use rulepack::ide::Project;
use rulepack::pbs::{Data, PackSource};
use rulepack::query::{self, ChangeReport, Context, SheetExportRequest, SheetImportRequest};

use super::{project, snapshot};
use crate::check::game::{Game, MOVES, SPECIES};
use crate::game::{game, old_game};

fn plan(project: &Project, table: &str, text: &str) -> Result<ChangeReport, String> {
    let mut request = SheetImportRequest::default();
    request.table = table.into();
    request.text = text.into();
    query::sheet_import(project, &request, &Context::default()).map_err(|error| error.to_string())
}

fn import(game: &Game, table: &str, text: &str) {
    plan(&project(game), table, text).unwrap().changes.set.write().unwrap();
}

/// Exports each table that has records, in both styles, and imports it again. Gives how many sheets that was.
fn round_trips(project: &Project) -> usize {
    let analysis = project.clone().analyse().unwrap();
    let pack = analysis.pack();
    let tables = Data::tables().filter(|table| !pack.data.records(table).is_empty());
    let mut count = 0;
    for (table, semicolons) in tables.flat_map(|table| [(table, false), (table, true)]) {
        let mut request = SheetExportRequest::default();
        request.table = table.into();
        request.semicolons = semicolons;
        let sheet = query::sheet_export(pack, &request, &Context::default()).unwrap();
        let name = project.source().root().display();
        let report =
            plan(project, table, &sheet.text).unwrap_or_else(|error| panic!("{name} {table}: {error}"));
        assert_eq!(report.changes.set.diff(), "", "{name} {table}");
        count += 1;
    }
    count
}

#[test]
fn exporting_and_importing_changes_no_byte() {
    let awkward =
        game().edit(MOVES, "Power = 40", "Power = 40\nDescription = =A1; \"so\", ♀\nGlow = 1\nGlow = 2");
    assert!(round_trips(&project(&awkward)) > 0);
    assert!(round_trips(&project(&old_game())) > 0);
}

#[test]
#[ignore = "needs PBS_CORPUS, a folder of games"]
fn exporting_and_importing_changes_no_byte_of_any_real_game() {
    let games =
        fs::read_dir(std::env::var("PBS_CORPUS").unwrap()).unwrap().map(|entry| entry.unwrap().path());
    for folder in games.filter(|path| path.is_dir()) {
        let count = round_trips(&Project::new(Game::loader(), PackSource::folder(&folder)));
        assert!(count > 0);
        println!("{}: {count} sheets", folder.display());
    }
}

#[test]
fn only_changed_cells_change_lines_however_the_sheet_was_saved() {
    for sheet in [
        "ID,Name,HP,Height,Moves\nCINDLE,Cindle,50,0.7,\"1, BUMP, 7, SINGE\"\n",
        "\u{FEFF}Ajustes de marzo;;;\r\n\r\nHeight;id;Notas;hp\r\n0,7;cindle;más vida;50\r\n;;;\r\n",
        "sep=;\n\"Name\";\"HP\";\"Height\"\n\"Cindle\";50,00;\"0,70\"\n",
        "ID\tHP\tHeight\n\nCINDLE\t 50 \t0,7",
    ] {
        let game = game();
        let wanted = game.text(SPECIES).replace("41,42", "50,42").replace("0.6", "0.7");
        import(&game, "species", sheet);
        assert_eq!(game.text(SPECIES), wanted, "{sheet}");
    }
}

#[test]
fn a_new_row_makes_a_record_and_an_empty_cell_takes_a_line_away() {
    let game = game();
    let before = game.text(MOVES);
    import(&game, "moves", "ID,EffectChance,Name,Accuracy\nSINGE,,Singe,\nGLARE,,'-Glare-,90\n");
    let wanted = before.replace("EffectChance = 10\n", "") + "\n[GLARE]\nName = -Glare-\nAccuracy = 90\n";
    assert_eq!(game.text(MOVES), wanted);
}

#[test]
fn a_row_of_totals_makes_no_record_unless_it_is_in_capitals() {
    let game = game();
    let error = plan(&project(&game), "moves", "ID,Accuracy\nSINGE,90\nTotal,90\n").err().unwrap();
    assert!(error.contains("row 3: `Total` looks like a sum"), "{error}");
    import(&game, "moves", "ID,Accuracy\nTOTAL,90\n");
    assert!(game.text(MOVES).contains("[TOTAL]"));
}

#[test]
fn a_trainer_has_a_row_for_each_member() {
    let game = game();
    let sheet = "ID;Member;Species;Level;Shiny;LoseText\nSCOUT, Ana;1;CINDLE;6;VERDADERO;\nSCOUT, Ana;2;PYRELK;7;;\n\
                 SCOUT, Bo;1;PYRELK;2;;Oh, no\n";
    import(&game, "trainers", sheet);
    let wanted = "[SCOUT,Ana]\nPokemon = CINDLE,6\n    Shiny = true\nPokemon = PYRELK,7\n[SCOUT,Ana,1]\nPokemon = CINDLE,9\n\
                  \n[SCOUT,Bo]\nLoseText = Oh, no\nPokemon = PYRELK,2\n";
    assert_eq!(game.text("PBS/trainers.txt"), wanted);
}

#[test]
fn one_type_of_encounter_is_changed_or_added() {
    let game = game()
        .with("PBS/encounters.txt", "[001] # Harbour\nLand,21\n    60,CINDLE,3,5\nWater,2\n    9,PYRELK,8\n");
    import(&game, "encounters", "ID;Land;Cave\n1;21 | 60, CINDLE, 3, 5 | 5, PYRELK, 6;4 | 1, CINDLE, 2\n");
    let pack = game.load();
    let slots = pack.data.encounters.values().flat_map(|table| &table.blocks).map(|block| block.slots.len());
    assert_eq!(Vec::from_iter(slots), [2, 1, 1]);
    assert!(game.text("PBS/encounters.txt").starts_with("[001] # Harbour\nLand,21\n    60,CINDLE,3,5\n"));
}

#[test]
fn an_encounter_keeps_its_comment_when_one_above_it_goes() {
    let rows = "[1]\nLand,21\n  30,PYRELK,9 # elk\n  25,CINDLE,5 # small\n  20,CINDLE,9 # large\n";
    let game = game().with("PBS/encounters.txt", rows);
    import(&game, "encounters", "ID;Land\n1;21 | 25, CINDLE, 5 | 10, CINDLE, 9\n");
    assert_eq!(
        game.text("PBS/encounters.txt"),
        "[1]\nLand,21\n  25,CINDLE,5 # small\n  10,CINDLE,9 # large\n"
    );
}

#[test]
fn a_bad_cell_is_named_and_nothing_is_written() {
    let game = game();
    for (table, sheet, reason) in [
        (
            "moves",
            "Title\n\nID,Power\nSINGE,35\n\nBUMP,lots\n",
            "row 6, column B (Power): `lots` is not a number",
        ),
        ("moves", "ID,Power\r\n\r\nBUMP,x\r\n", "row 3, column B"),
        ("moves", "ID,Power,Type\nBUMP,45,FIER\n", "row 2, column C (Type): there is no type named `FIER`"),
        ("moves", "ID;Power\nBUMP;1.200\n", "thousands or decimals"),
        (
            "moves",
            "ID,Powr\nBUMP,1\n",
            "row 1, column B (Powr): this table has no such column; did you mean `Power`?",
        ),
        ("moves", "ID,Name\nBUMP,EmpujÃ³n\n", "accents"),
        ("moves", "ID,Name\nBUMP,\"Bump, hard\"\n", "row 2, column B (Name)"),
        ("moves", "ID,Name\nBUMP,No #1\n", "starts a comment"),
        ("moves", "ID,Power\nBUMP,1\nBUMP,2\n", "row 3: row 2 is `BUMP` too"),
        ("moves", "ID,Power\nBUMP,1,5\n", "more cells"),
        ("moves", "Power,Type\n1,FIRE\n", "no header"),
        ("moves", "PK\u{3}\u{4}\0\0", "not a CSV file"),
        ("species", "ID,Height\nCINDLE,0.77\n", "would read `0.77` as `0.8`"),
        ("trainers", "ID,Member,Level\n\"SCOUT,Ana\",3,5\n", "member before this one is missing"),
    ] {
        let refusal = plan(&project(&game), table, sheet).unwrap_err();
        assert!(refusal.contains(reason), "{sheet}: {refusal}");
    }
    let game = game.with("moves.csv", "ID,Power\nSINGE,35\nBUMP,lots\n");
    let before = snapshot(&game);
    assert_eq!(game.run("sheet import moves.csv").0, 1);
    assert_eq!(game.run("sheet export moves --out moves.csv").0, 2);
    assert_eq!(snapshot(&game), before);
}

#[test]
fn a_sign_that_windows_1252_lacks_is_not_lost() {
    let game = game().edit(SPECIES, "Name = Cindle", "Name = Cindlé♀");
    assert!(plan(&project(&game), "species", "ID,Name\nCINDLE,Cindlé?\n").unwrap().changes.set.is_empty());
}

#[test]
fn an_old_game_keeps_its_own_keys_and_refuses_its_coded_columns() {
    let game = old_game().edit(SPECIES, "Name=Cindle", "Name=Cindle\nRareness=45");
    import(&game, "species", "ID,CatchRate\nCINDLE,90\n");
    import(&game, "moves", "ID,Power\nBUMP,45\n");
    assert!(
        game.text(SPECIES).contains("\nRareness=90\n") && game.text(MOVES).starts_with("1,BUMP,Bump,000,45,")
    );
    let refusal = plan(&project(&game), "moves", "ID,Flags\nBUMP,Sound\n").unwrap_err();
    assert!(refusal.contains("rulepack upgrade"), "{refusal}");
}

#[test]
fn a_mod_gets_a_section_and_its_game_is_left_alone() {
    let game =
        game().with("mod/pack.txt", "Format = 1\nExtends = ..\n").with("moves.csv", "ID,Power\nBUMP,45\n");
    let before = game.text(MOVES);
    assert_eq!(game.run("sheet import moves.csv mod").0, 0);
    assert_eq!(game.text("mod/PBS/moves.txt"), "\u{FEFF}[BUMP]\r\nPower = 45\r\n");
    assert_eq!(game.text(MOVES), before);
}

#[test]
fn a_designer_starts_a_pack_from_sheets() {
    let game = game().with("Army-attack_types.csv", "Name;Default;Scale mail\nAxe;100%;62,5%\n").with(
        "troops.csv",
        "Name,Hit points,Damage,Attack rate,Attack type,Armor type\nBig Orc,400,12.5,1,AXE,SCALEMAIL\n",
    );
    for sheet in ["Army-attack_types.csv", "troops.csv"] {
        let (status, _, messages) = game.run(&format!("sheet import {sheet} army"));
        assert_eq!(status, 0, "{messages}");
    }
    let pack = rulepack::Pack::load(game.folder.join("army")).unwrap();
    let orc = pack.data.troops.get("BIGORC").unwrap();
    let percent = pack.data.attack_types[orc.attack_type.unwrap()].percent(orc.armor_type.unwrap());
    assert_eq!((orc.damage, percent, pack.has_errors()), (12.5, Some(62.5), false));
}

#[test]
fn a_sheet_among_the_records_is_reported() {
    assert_eq!(Game::new().with("PBS/troops.csv", "ID\n").findings(), ["Warning ignored-file troops.csv:1"]);
}
