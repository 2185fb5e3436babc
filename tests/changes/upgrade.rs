//! An upgraded game has the same records, and says what it could not carry over.

use rulepack::pbs::Version;
use rulepack::{Pack, inspect};

use super::snapshot;
use crate::check::game::{Game, MOVES, SPECIES};
use crate::game::old_game;

fn old_whole_game() -> Game {
    let moves = "# Plain attacks\n1,BUMP,Bump,000,40,NORMAL,Physical,100,30,0,00,0,ab,\"A bump, no more.\"\n\
                 2,ODDITY,Oddity,3F0,0,NORMAL,Status,0,5,0,10,0,,\"Odd.\"\n";
    old_game()
        .with(MOVES, moves)
        .edit(
            SPECIES,
            "Name=Cindle",
            "Name=Cindle\n# Too rare?\nRareness=45\nBattlerEnemyY=7\nRegionalNumbers=1\nGlow=2",
        )
        .with(
            "PBS/metadata.txt",
            "[000]\nHome=1,2,3,8\nPlayerA=SCOUT,walk,bike,surf,run,dive,fish,fish\n[001]\nOutdoor=true\n",
        )
        .with("PBS/encounters.txt", format!("001 # Harbour\n25,10,10\nOldRod\n{}", "CINDLE,3,5\n".repeat(2)))
        .with("PBS/shadowmoves.txt", "CINDLE=BUMP,GLOOM\n")
        .with("PBS/trainers_backup.txt", "old")
}

#[test]
fn an_old_game_keeps_its_records_its_comments_and_its_battles() {
    let game = old_whole_game();
    let before = snapshot(&game);
    let (status, report, messages) = game.run("upgrade --out ../new");
    assert_eq!((status, &snapshot(&game)), (0, &before), "{messages}");

    let new = Pack::load(game.root.path().join("new")).unwrap();
    assert_eq!((new.stack.layers.last().unwrap().version, new.has_errors()), (Version::V21, false));
    assert_eq!(inspect::diff(&Pack::load(&game.folder).unwrap(), &new), []);
    let battles = |folder| game.run(&format!("battle watch {folder} SCOUT,Ana SCOUT,Ana,1 --seed 3"));
    assert_eq!((battles("../new").0, battles("../new").1), (0, battles(".").1));

    for (file, lines) in [
        ("moves", "# Plain attacks\n[BUMP]\nName = Bump\nType = NORMAL\nCategory = Physical\nPower = 40\n"),
        (
            "moves",
            "Target = NearOther\nFunctionCode = None\nFlags = Contact,CanProtect\nDescription = A bump, no more.\n",
        ),
        ("moves", "FunctionCode = 3F0\n"),
        ("pokemon", "[CINDLE]\nName = Cindle\n# Too rare?\nCatchRate = 45\nGlow = 2\nTypes = FIRE\n"),
        ("pokemon", "TutorMoves = BUMP\n"),
        ("pokemon_metrics", "[CINDLE]\nFrontSprite = 0,7\n"),
        ("regional_dexes", "[0]\nCINDLE\n"),
        ("metadata", "[1]\nTrainerType = SCOUT\nWalkCharset = walk\nRunCharset = run\n"),
        ("map_metadata", "[1]\nOutdoor = true\n"),
        ("encounters", "[1] # Harbour\nOldRod,0\n    100,CINDLE,3,5\n"),
        ("trainers", "[SCOUT,Ana,1]\nPokemon = CINDLE,9\n"),
        ("shadow_pokemon", "# Not upgraded: CINDLE=BUMP,GLOOM\n[CINDLE]\nMoves = BUMP\n"),
        ("Not upgraded/trainers_backup", "old"),
    ] {
        let text = game.text(&format!("../new/PBS/{file}.txt")).replace("\r\n", "\n");
        assert!(text.contains(lines), "{file}:\n{text}");
    }
    for note in [
        "PBS/moves.txt:3: `ODDITY` keeps",
        "PBS/pokemon.txt:8: `Glow` is kept",
        "PBS/shadowmoves.txt:1: the game lacks",
    ] {
        assert!(report.contains(note), "{report}");
    }
}

#[test]
fn it_never_writes_among_other_records() {
    let game = old_whole_game();
    let before = snapshot(&game);
    assert_eq!(game.run("upgrade --out .").0, 2);
    assert!(game.run("upgrade --out new --diff").1.contains("+[BUMP]"));
    assert_eq!(snapshot(&game), before);
}

#[test]
fn an_export_as_pbs_loads_as_the_same_records_and_the_listing_says_what_it_is() {
    let game = Game::new();
    assert_eq!(game.run("export demo --pbs ../copy").0, 0);
    let game = game.with("../copy/pack.txt", "Format = 1\nExtends = standard, fixes\n");
    let copy = Pack::load(game.root.path().join("copy")).unwrap();
    assert_eq!(copy.data.export(), Pack::load("demo").unwrap().data.export());
    assert!(game.run("export").1.starts_with("# This is a listing to read, not a PBS file."));
}
