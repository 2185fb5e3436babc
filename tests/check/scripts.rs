//! The search of a game's scripts, loose and in archives. The Ruby here is our own.

use miniz_oxide::deflate::compress_to_vec_zlib;
use rulepack::pbs::{LoadError, MAX_FILE_BYTES, MAX_SCRIPT_BYTES};

use crate::check::game::{Game, MOVES, NONE, SPECIES};

/// Enough to be taken for all of a game's own scripts.
pub const ENGINE: &str = r#"
class Battle::Move::Unimplemented < Battle::Move; end
class Battle::Move::None < Battle::Move; end
class Battle::Move::BurnTarget < Battle::Move; end
SCHEMA = { "Name" => [:name, "s"], "Evolutions" => [:evolutions, "*ses"] }
MAXIMUM_LEVEL = 100
"#;

pub const PLUGIN: &str = r#"
module Settings
  MAXIMUM_LEVEL = 1_20 # más alto
end
class Battle::Move::Glitter < Battle::Move::BurnTarget
  def shiny?; @flags.any? { |f| f[/^Gleam_(\d+)$/i] }; end
end
GameData::Move::SCHEMA["Sparkle"] = [:sparkle, "u"]
GameData::Evolution.register({
  :id        => :Moonrise,
  :parameter => :Move
})
"#;

/// A game that is sound only with the plugin.
pub fn extended() -> Game {
    Game::new()
        .edit(MOVES, "BurnTarget", "Glitter\nFlags = Gleam_3\nSparkle = 2")
        .edit(SPECIES, "7,SINGE", "120,SINGE")
        .edit(SPECIES, "Level,16", "Moonrise,BUMP")
}

const WITHOUT_PLUGIN: [&str; 5] = [
    "Warning unknown-function-code moves:11",
    "Note unknown-flag moves:12",
    "Warning unknown-key moves:13",
    "Warning unreachable-level pokemon:6",
    "Error unknown-name pokemon:8",
];

/// A string as Ruby's Marshal writes it.
fn string(bytes: &[u8]) -> Vec<u8> {
    let length = match bytes.len() {
        short @ 1..123 => vec![short as u8 + 5],
        long => [&[4], &(long as u32).to_le_bytes()[..]].concat(),
    };
    [b"\"", &length[..], bytes].concat()
}

pub fn packed(script: &str) -> Vec<u8> {
    string(&compress_to_vec_zlib(script.as_bytes(), 6))
}

/// `[[id, name, stream], …]`
pub fn scripts_archive(streams: &[Vec<u8>]) -> Vec<u8> {
    let entries = streams.iter().flat_map(|stream| [b"[\x08i\x06", &string(b"Main")[..], stream].concat());
    [4, 8, b'[', streams.len() as u8 + 5].into_iter().chain(entries).collect()
}

/// `[[name, {}, [[file, stream]]]]`
fn plugins_archive(script: &str) -> Vec<u8> {
    [b"\x04\x08[\x06[\x08", &string(b"Mine")[..], b"{\0[\x06[\x07", &string(b"a.rb"), &packed(script)]
        .concat()
}

#[test]
fn loose_scripts_decide_which_names_and_limits_exist() {
    let game = extended().with("Data/Scripts/001_Base/001_all.rb", ENGINE);
    assert_eq!(game.findings(), WITHOUT_PLUGIN);
    assert_eq!(game.with("plugins/[Mío] Brillo/Main.RB", PLUGIN.replace('\n', "\r\n")).findings(), NONE);
}

#[test]
fn archives_decide_the_same() {
    let game = extended().with("Data/Scripts.rxdata", scripts_archive(&[packed("a = 1"), packed(ENGINE)]));
    assert_eq!(game.findings(), WITHOUT_PLUGIN);
    assert_eq!(game.with("Data/PluginScripts.rxdata", plugins_archive(PLUGIN)).findings(), NONE);
}

#[test]
fn scripts_are_found_from_the_pbs_folder_and_from_the_folder_above() {
    let game = extended().with("Data/Scripts/all.rb", ENGINE).with("Plugins/a/a.rb", PLUGIN);
    for path in [&game.folder.join("PBS"), game.root.path()] {
        let pack = Game::loader().load(path).unwrap();
        assert_eq!((pack.data.limits.max_level, pack.diagnostics.len()), (120, 0));
    }
}

#[test]
fn what_is_commented_out_defines_nothing() {
    for plugin in [PLUGIN.replace('\n', "\n# "), format!("=begin{PLUGIN}=end\n")] {
        let game = extended().with("Data/Scripts/all.rb", ENGINE).with("Plugins/a/a.rb", plugin);
        assert_eq!(game.findings(), WITHOUT_PLUGIN);
    }
}

#[test]
fn a_stock_function_code_is_missing_if_the_games_scripts_lack_it() {
    let game = Game::new().with("Data/Scripts/all.rb", ENGINE.replace("BurnTarget", "Other"));
    assert_eq!(game.findings(), ["Warning unknown-function-code moves:11"]);
}

#[test]
fn plugins_alone_add_names_but_do_not_rule_any_out() {
    let game =
        extended().edit(SPECIES, "Height", "EggGroups = Cosmic\nHeight").with("Plugins/a/a.rb", PLUGIN);
    assert_eq!(game.findings(), ["Warning script-defined-name pokemon:7"]);
}

#[test]
fn a_scripted_evolution_method_has_its_parameter_checked() {
    let game = extended().edit(SPECIES, "Moonrise,BUMP", "Moonrise,ZAP").with("Plugins/a/a.rb", PLUGIN);
    assert_eq!(game.findings(), ["Error unknown-name pokemon:8"]);
}

#[test]
fn the_scripts_say_which_evolution_key_is_read() {
    let game = Game::new().edit(SPECIES, "Evolutions", "Evolution");
    assert_eq!(game.findings(), NONE);
    let game = game.with("Data/Scripts/all.rb", ENGINE);
    assert_eq!(game.findings(), ["Warning evolution-key pokemon:8"]);
    assert_eq!(game.with("Plugins/a/a.rb", r#"ret["Evolution"] = [:evolutions, "^seS"]"#).findings(), NONE);
}

#[test]
fn a_limit_that_a_pack_states_wins_over_the_scripts() {
    let game = Game::new().with("Data/Scripts/all.rb", ENGINE).with("pack.txt", "Format = 1\n");
    assert_eq!(game.with("PBS/limits.txt", "[Limits]\nMaxLevel = 70\n").load().data.limits.max_level, 70);
}

#[test]
fn a_damaged_archive_is_named_and_raises_no_error() {
    let whole = plugins_archive(PLUGIN);
    for bytes in [&whole[..40], b"version https://git-lfs.github.com/spec/v1\n"] {
        let game = extended().with("Data/Scripts/all.rb", ENGINE).with("Data/PluginScripts.rxdata", bytes);
        let findings = game.findings();
        assert!(findings.contains(&"Warning damaged-scripts PluginScripts.rxdata:1".into()), "{findings:?}");
        assert!(findings.iter().all(|finding| !finding.starts_with("Error")), "{findings:?}");
    }
}

#[test]
fn scripts_past_a_limit_are_refused() {
    let bomb = string(&compress_to_vec_zlib(&vec![0; MAX_SCRIPT_BYTES + 1], 1));
    let inflating = Game::new().with("Data/Scripts.rxdata", scripts_archive(&[bomb]));
    let large = Game::new().with("Plugins/a.rb", "");
    std::fs::File::create(large.folder.join("Plugins/a.rb"))
        .unwrap()
        .set_len(MAX_FILE_BYTES as u64 + 1)
        .unwrap();
    let deep = Game::new().with(&format!("Plugins/{}a.rb", "a/".repeat(40)), "");
    for (game, expected) in [(inflating, "128 MiB"), (large, "64 MiB"), (deep, "32 levels")] {
        let error = game.try_load().unwrap_err();
        assert!(
            matches!(error, LoadError::TooLarge { .. }) && error.to_string().contains(expected),
            "{error}"
        );
    }
}

#[test]
fn an_old_games_numbered_codes_are_looked_for_by_number() {
    let engine =
        "class PokeBattle_UnimplementedMove < PokeBattle_Move\nclass PokeBattle_Move_00A < PokeBattle_Move";
    let moves = "1,BUMP,Bump,A,40,NORMAL,Physical,100,35,10,NearOther,0,,Hits.\n\
                 2,SINGE,Singe,005,30,FIRE,Special,100,35,10,NearOther,0,,Burns.\n";
    let game =
        Game::new().with(MOVES, moves).with("PBS/trainertypes.txt", "").with("Data/Scripts/all.rb", engine);
    let (_, report) = game.check();
    let missing: Vec<_> =
        report.findings.iter().filter(|finding| finding.code == "unknown-function-code").collect();
    assert!(missing.len() == 1 && missing[0].message.en.contains("`005`"), "{missing:?}");
}
