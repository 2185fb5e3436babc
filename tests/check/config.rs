//! Severities, ignored files and extra names in `rulepack.txt`.

use rulepack::check::{Options, check};
use rulepack::pbs::Encoding;

use crate::check::game::{Game, MOVES, NONE, SPECIES, findings};

fn with_stray_key() -> Game {
    Game::new().edit(MOVES, "Power = 40", "Power = 40\nSparkle = 3")
}

#[test]
fn a_severity_can_be_raised_lowered_or_switched_off() {
    assert_eq!(with_stray_key().findings(), ["Warning unknown-key moves:6"]);
    let set = |level| with_stray_key().configured(&format!("[Severity]\nunknown-key = {level}")).findings();
    assert_eq!(set("error"), ["Error unknown-key moves:6"]);
    assert_eq!(set("Note # for now"), ["Note unknown-key moves:6"]);
    assert_eq!(set("off"), NONE);
}

#[test]
fn an_ignore_covers_the_files_that_it_matches_and_no_others() {
    let ignoring = |line: &str| {
        let game = with_stray_key().edit(SPECIES, "Height", "Mood = 1\nHeight");
        game.configured(&format!("[Ignore]\n{line}")).findings()
    };
    assert_eq!(ignoring("unknown-key = PBS/moves.txt"), ["Warning unknown-key pokemon:7"]);
    assert_eq!(ignoring(r"all = .\pbs\Poke*.txt"), ["Warning unknown-key moves:6"]);
    assert_eq!(ignoring("unknown-key = *moves.txt, *pokemon.txt"), NONE);
}

#[test]
fn an_ignore_that_hides_nothing_is_reported_unless_its_check_did_not_run() {
    let ignoring = |name| Game::new().configured(&format!("[Ignore]\n{name} = PBS/*")).findings();
    assert_eq!(ignoring("unknown-key"), ["Warning unused-ignore rulepack:3"]);
    assert_eq!(ignoring("unreachable-egg-move"), NONE);
}

#[test]
fn extra_names_and_limits_are_accepted() {
    let game = with_stray_key()
        .edit(MOVES, "BurnTarget", "Glitter\nFlags = Contacts")
        .edit(SPECIES, "Level,16", "Moonrise,3")
        .edit(SPECIES, "7,SINGE", "120,SINGE");
    assert_eq!(game.findings().len(), 5, "{:?}", game.findings());
    let settings = "[Names]\nkeys = Sparkle\nfunction_codes = Shine, Glitter\nflags = Contacts\n\
                    evolution_methods = Moonrise\n[Limits]\nMaxLevel = 120";
    assert_eq!(game.configured(settings).findings(), NONE);
}

#[test]
fn a_setting_that_is_not_understood_stops_with_its_line() {
    for (settings, expected) in [
        (
            "[Severity]\nunknwon-key = off",
            "rulepack.txt:3: there is no check named `unknwon-key`; did you mean",
        ),
        ("[Severity]\nunknown-key = warn", "rulepack.txt:3: `warn` means nothing here"),
        ("[Severity]\nencoding = off\nencoding = note", "rulepack.txt:4: `encoding` is given twice"),
        ("[Severty]", "rulepack.txt:2: `Severty` means nothing here; try: Severity"),
        ("unknown-key = off", "rulepack.txt:2: expected `name = value`"),
        ("[Names]\nkeys = A B", "rulepack.txt:3: `A B` is not one name"),
        ("[Limits]\nMaxLevel = 1,5", "rulepack.txt:3: `1,5` is not a whole number"),
        ("[Limits]\nMaxLevl = 5", "rulepack.txt:3: `MaxLevl` means nothing here; try: MaxLevel"),
    ] {
        let error = Game::new().configured(settings).try_load().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let newer = Game::new().with("rulepack.txt", "Format = 2\n").try_load().unwrap_err();
    assert!(newer.to_string().contains("update rulepack"), "{newer}");
}

#[test]
fn settings_of_format_1_are_read_as_notepad_saves_them_and_from_the_pbs_folder() {
    let text = include_str!("fixtures/rulepack-1.txt").replace('\n', " \r\n\r\n");
    for encoding in [Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Windows1252] {
        let game = with_stray_key()
            .edit(SPECIES, "0.6", "0,6")
            .with("rulepack.txt", encoding.encode(&text).unwrap());
        let pack = Game::loader().load(game.folder.join("PBS")).unwrap();
        assert_eq!(findings(&pack, &check(&pack, &Options::default())), ["Note decimal-comma pokemon:7"]);
        assert_eq!(pack.data.limits.max_level, 150);
    }
}

#[test]
fn a_bases_names_count_but_not_its_severities() {
    let game = with_stray_key().edit(SPECIES, "0.6", "0,6");
    let game = game.configured("[Names]\nkeys = Sparkle\n[Severity]\ndecimal-comma = off");
    let game = game.with("mod/pack.txt", "Format = 1\nExtends = ..\n");
    let game = Game { folder: game.folder.join("mod"), root: game.root };
    assert_eq!(game.findings(), ["Warning decimal-comma pokemon:7"]);
}
