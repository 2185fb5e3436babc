//! A game selects its own rules, by its settings and its plugins. Every game here is held in memory.

use miniz_oxide::deflate::compress_to_vec_zlib;
use rulepack::pbs::{Lang, PackSource, SettingStatus};
use rulepack::query::{self, Context, DamageRequest, RulesShowReport, RulesShowRequest, TestRequest};
use rulepack::rules::battle::Gap;
use rulepack::{Loader, Pack, built_in, inspect, render};
use serde_json::{Value, json};

use crate::rules::packs::rules_of;

const RECORDS: [(&str, &str); 4] = [
    ("PBS/types.txt", "[NORMAL]\nName = Normal\n"),
    ("PBS/abilities.txt", "[SHARPNESS]\nName = Sharpness\n"),
    (
        "PBS/moves.txt",
        "[HIT]\nName = Hit\nType = NORMAL\nCategory = Physical\nPower = 50\nTarget = NearOther\nFlags = Slicing\n\
         [SALT]\nName = Salt\nType = NORMAL\nCategory = Status\nTarget = NearOther\nFunctionCode = StartSaltCureTarget\n\
         [IDLE]\nName = Idle\nType = NORMAL\nCategory = Status\nTarget = User\nFunctionCode = DoesNothingUnusableInGravity\n",
    ),
    (
        "PBS/pokemon.txt",
        "[PLAIN]\nName = Plain\nTypes = NORMAL\nBaseStats = 85,80,80,80,80,80\nAbilities = SHARPNESS\nMoves = 1,HIT\n",
    ),
];
const SETTINGS: &str = "Data/Scripts/001_Settings.rb";
const META: (&str, &str) =
    ("Plugins/Gen 9/meta.txt", "\u{feff}# By somebody.\r\nName = Generation 9 Pack\r\n");

fn source(files: &[(&str, &[u8])]) -> PackSource {
    let records = RECORDS.iter().map(|(path, text)| (*path, text.as_bytes()));
    PackSource::memory("game", records.chain(files.iter().copied()))
}

fn game_with(loader: Loader, files: &[(&str, &str)]) -> Pack {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    let pack = loader.load_source(&source(&files)).unwrap();
    rules_of(&pack);
    pack
}

fn game(files: &[(&str, &str)]) -> Pack {
    game_with(Loader::new(), files)
}

fn module(lines: &str) -> String {
    format!("module Settings\n{lines}\nend\n")
}

fn shown(pack: &Pack) -> RulesShowReport {
    query::rules_show(pack, &RulesShowRequest::default(), &Context::default()).unwrap()
}

fn layers(pack: &Pack) -> Vec<&str> {
    pack.stack.layers.iter().map(|layer| layer.name.as_str()).collect()
}

/// The value, the status and the place of a setting.
fn setting(pack: &Pack, name: &str) -> (Value, SettingStatus, String) {
    let found = shown(pack).settings.into_iter().find(|setting| setting.name == name).unwrap();
    (found.value, found.status, found.place.to_string())
}

/// The constants that the settings change, without comments.
fn constants(pack: &Pack) -> Vec<&str> {
    let text = pack.stack.game_rules.constants.map_or("", |file| pack.sources().text(file));
    text.lines().skip(1).map(|line| line.split('#').next().unwrap().trim()).collect()
}

fn damage(pack: &Pack) -> query::DamageReport {
    let request = json!({"attacker": "PLAIN", "move": "HIT", "defender": "PLAIN"});
    let request: DamageRequest = serde_json::from_value(request).unwrap();
    query::damage(pack, &request, &Context::default()).unwrap()
}

fn damage_ranges(pack: &Pack) -> Value {
    let report = damage(pack);
    json!([report.normal, report.critical])
}

/// A string as Ruby's Marshal writes it.
fn marshal_string(bytes: &[u8]) -> Vec<u8> {
    [&[b'"', 2][..], &(bytes.len() as u16).to_le_bytes(), bytes].concat()
}

fn marshal_script(title: &str, code: &str) -> Vec<u8> {
    [marshal_string(title.as_bytes()), marshal_string(&compress_to_vec_zlib(code.as_bytes(), 6))].concat()
}

#[test]
fn a_generation_in_the_scripts_plays_as_the_constant_does() {
    let by_setting = game(&[(SETTINGS, &module("MECHANICS_GENERATION = 3"))]);
    let by_constant = game(&[("rules/old.txt", "[Constants]\nGeneration = 3\n")]);
    assert_eq!(damage_ranges(&by_setting), damage_ranges(&by_constant));
    assert_ne!(damage_ranges(&by_setting), damage_ranges(&game(&[])));
    assert!(shown(&by_setting).exact);
}

#[test]
fn stock_settings_change_nothing() {
    let lines = "MECHANICS_GENERATION = 8\nSHINY_POKEMON_CHANCE = (MECHANICS_GENERATION >= 6) ? 16 : 8";
    let stock = game(&[(SETTINGS, &module(lines))]);
    assert_eq!(constants(&stock), [""; 0]);
    assert_eq!(rules_of(&stock).fingerprint(), rules_of(&game(&[])).fingerprint());
    let other = game(&[(SETTINGS, &module("EGG_LEVEL = 5"))]);
    assert_ne!(rules_of(&stock).fingerprint(), rules_of(&other).fingerprint());
}

#[test]
fn every_declared_setting_sets_a_constant_that_its_rule_set_has() {
    for (name, rule_set) in built_in().iter().filter(|(_, set)| set.has_file("from_game.txt")) {
        let declaration = String::from_utf8(rule_set.read("from_game.txt").unwrap().into_owned()).unwrap();
        let mut lines = String::new();
        let mut meta = String::new();
        for section in declaration.split("\n[") {
            let entries = section.lines().filter(|line| !line.starts_with('#'));
            for (key, value) in entries.filter_map(|line| line.split_once(" = ")) {
                if key == "Names" {
                    meta = format!("Name = {value}");
                } else if section.starts_with("Settings") && !value.starts_with('[') {
                    // A switch is turned round, and a number becomes 2.
                    lines += &format!("{key} = ({value}) == true ? false : ({value}) == false ? true : 2\n");
                }
            }
        }
        let pack = game(&[(SETTINGS, &module(&lines)), ("Plugins/It/meta.txt", &meta)]);
        assert!(layers(&pack).contains(&name.as_str()), "{name}");
        let rule_files = pack.stack.layers.iter().flat_map(|layer| &layer.rule_files);
        let rules: String = rule_files.map(|&file| pack.sources().text(file)).collect();
        for line in constants(&pack) {
            let (constant, _) = line.split_once(" = ").unwrap();
            assert!(rules.contains(&format!("\n{constant} = ")), "{name} has no {constant}");
        }
        assert!(
            shown(&pack).settings.iter().all(|setting| setting.status != SettingStatus::Unread),
            "{name}"
        );
    }
}

#[test]
fn simple_ruby_is_read_and_the_rest_is_not_guessed() {
    let in_module = [
        ("EGG_LEVEL = 1_0 # Ten.", json!(10)),
        ("EGG_LEVEL = 2 + 3 * 4 - 9 / 2 % 3", json!(13)),
        ("BASE = 4; EGG_LEVEL = Settings::BASE * 0x2 + 010", json!(16)),
        ("EGG_LEVEL = (1 == 5 ||\n  7 >= 7) && !nil ?\n 5 : 6", json!(5)),
        ("EGG_LEVEL = 5\nEGG_LEVEL += 2", json!(7)),
        ("def self.names\n  [1].each do |x|\n    return x if x\n  end\nend\nEGG_LEVEL = 5", json!(5)),
        ("EGG_LEVEL = 5\n=begin\nEGG_LEVEL = 6\n=end\n# EGG_LEVEL = 7", json!(5)),
        ("EGG_LEVEL = 5\nmodule Inner\n  EGG_LEVEL = 6\nend", json!(5)),
        ("EGG_LEVEL = 5\nend\nEGG_LEVEL = 6\nmodule Other\n  EGG_LEVEL = 7", json!(5)),
        ("end\nSettings::EGG_LEVEL = 5\nmodule Other", json!(5)),
        ("end\nSettings.const_set(:EGG_LEVEL, 5)\nmodule Other", json!(5)),
        ("EGG_LEVEL = rand(5)", Value::Null),
        ("EGG_LEVEL = 5.5", Value::Null),
        ("EGG_LEVEL = 1 / 0", Value::Null),
        ("EGG_LEVEL = 99999999999", Value::Null),
        ("EGG_LEVEL = true", Value::Null),
        ("EGG_LEVEL = 5 if $DEBUG", Value::Null),
        ("if $DEBUG\n  EGG_LEVEL = 5\nend", Value::Null),
        ("if $DEBUG then EGG_LEVEL = 5 end", Value::Null),
        (&format!("EGG_LEVEL = {}5{}", "(".repeat(9999), ")".repeat(9999)), Value::Null),
    ];
    let mut options = rulepack::pbs::StackOptions::default();
    options.built_in = built_in();
    options.default_bases = vec!["essentials".to_owned()];
    for (lines, expected) in in_module {
        // The rules are not compiled, which would take most of the time.
        let game = source(&[(SETTINGS, module(lines).as_bytes())]);
        let (stack, _) =
            rulepack::pbs::Stack::gather_game(&game, &options, rulepack::pbs::Scripts::of).unwrap();
        assert_eq!(stack.game_rules.settings[0].value, expected, "{lines:.80}");
    }
}

#[test]
fn a_plugin_has_the_last_word_and_earlier_switches_keep_their_values() {
    let pack = game(&[
        (SETTINGS, &module("MECHANICS_GENERATION = 5\nMORE_TYPE_EFFECTS = (MECHANICS_GENERATION >= 6)")),
        ("Plugins/A/meta.txt", "Name = A\n"),
        ("Plugins/A/a.rb", &module("MECHANICS_GENERATION = 6")),
        ("Plugins/B/meta.txt", "Name = B\nRequires = A,1.0\n"),
        ("Plugins/B/z.rb", &module("MECHANICS_GENERATION = 4")),
        ("Plugins/B/later/a.rb", &module("MECHANICS_GENERATION = 7")),
        ("Plugins/No meta/a.rb", &module("MECHANICS_GENERATION = 3")),
    ]);
    assert_eq!(constants(&pack), ["Generation = 7", "MoreTypeEffects = false"]);
    assert_eq!(setting(&pack, "MECHANICS_GENERATION").2, "<game>/Plugins/B/later/a.rb:2");
}

#[test]
fn settings_and_plugins_are_read_from_archives() {
    let scripts =
        [&b"\x04\x08[\x06[\x08i\x06"[..], &marshal_script("Settings", &module("EGG_LEVEL = 5"))].concat();
    let plugins = [
        &b"\x04\x08[\x06[\x08I"[..],
        &marshal_string(b"Generation 9 Pack"),
        b"\x06:\x06ET{\x00[\x06[\x07",
        &marshal_script("Settings.rb", &module("\nHAIL_WEATHER_TYPE = 2")),
    ]
    .concat();
    let files = [("Data/Scripts.rxdata", &scripts[..]), ("Data/PluginScripts.rxdata", &plugins[..])];
    let pack = Loader::new().load_source(&source(&files)).unwrap();
    assert_eq!(constants(&pack), ["EggLevel = 5", "HailWeatherType = 2"]);
    assert_eq!(shown(&pack).plugins[0].name, "Generation 9 Pack");
    assert_eq!(setting(&pack, "EGG_LEVEL").2, "<game>/Data/Scripts.rxdata (Settings):2");
    let place = "<game>/Data/PluginScripts.rxdata (Generation 9 Pack/Settings.rb):3";
    assert_eq!(setting(&pack, "HAIL_WEATHER_TYPE").2, place);
}

#[test]
fn a_plugin_is_recognised_by_any_of_its_signs() {
    let by_code = "[AXE]\nName = Axe\nType = NORMAL\nFunctionCode = SplintersTargetGen8AddSpikesGen9\n";
    for (file, place) in [
        (META, "Plugins/Gen 9/meta.txt:2"),
        ((SETTINGS, &module("HAIL_WEATHER_TYPE = 1")), "Data/Scripts/001_Settings.rb:2"),
        (("PBS/pokemon_base_Gen_9_Pack.txt", ""), "PBS/pokemon_base_Gen_9_Pack.txt"),
        (("PBS/moves_more.txt", by_code), "PBS/moves_more.txt:4"),
    ] {
        let pack = game(&[file]);
        assert_eq!(layers(&pack), ["essentials", "generation-9", "game"]);
        assert_eq!(shown(&pack).layers[1].place.as_ref().unwrap().to_string(), format!("<game>/{place}"));
    }
    assert_eq!(layers(&game(&[])), ["essentials", "game"]);
}

/// Each add-on of the kit: its rule set, its `meta.txt`, and a PBS file that it brings.
const ADD_ONS: [(&str, &str, &str); 3] = [
    ("z-moves", "Name = [DBK] Z-Power\n", "PBS/moves_zpower.txt"),
    ("dynamax", "Name = [DBK] Dynamax\n", "PBS/moves_dynamax.txt"),
    ("terastallization", "Name = [DBK] Terastallization\n", "PBS/moves_terastal.txt"),
];

#[test]
fn an_add_on_brings_the_kit_that_it_extends() {
    for (rule_set, meta, pbs_file) in ADD_ONS {
        let expected = ["essentials", "deluxe-battle-kit", rule_set, "game"];
        assert_eq!(layers(&game(&[("Plugins/Add-on/meta.txt", meta)])), expected);
        assert_eq!(layers(&game(&[(pbs_file, "")])), expected);
    }
}

#[test]
fn the_plugins_stack_in_the_order_in_which_a_game_loads_them() {
    let [z_moves, dynamax, tera] = ADD_ONS.map(|(_, meta, _)| meta);
    let pack = game(&[
        ("Plugins/A/meta.txt", tera),
        ("Plugins/B/meta.txt", dynamax),
        ("Plugins/C/meta.txt", z_moves),
        META,
    ]);
    let expected =
        ["essentials", "generation-9", "deluxe-battle-kit", "z-moves", "dynamax", "terastallization", "game"];
    assert_eq!(layers(&pack), expected);
}

#[test]
fn dynamax_follows_the_settings_of_its_plugin() {
    let lines = module("DYNAMAX_TURNS = 5\nDYNAMAX_TYPES_TO_WEAKEN = [:FIGHTING, :POISON]");
    assert_eq!(constants(&game(&[(SETTINGS, &lines)])), ["DynamaxTurns = 5"]);
}

#[test]
fn a_list_of_plugins_overrules_the_names_of_pbs_files() {
    let pack = game(&[META, ("PBS/moves_terastal.txt", "")]);
    assert_eq!(layers(&pack), ["essentials", "generation-9", "game"]);
}

#[test]
fn named_rule_sets_and_own_constants_win() {
    let by_manifest = game(&[META, ("pack.txt", "Format = 1\nExtends = essentials\n")]);
    let by_flag = game_with(Loader::new().rules(["essentials"]), &[META]);
    for pack in [by_manifest, by_flag] {
        assert_eq!(layers(&pack), ["essentials", "game"]);
        assert_eq!(shown(&pack).left_out[0].name, "generation-9");
    }

    let lines =
        module("MECHANICS_GENERATION = 3\nNEW_CRITICAL_HIT_RATE_MECHANICS = MECHANICS_GENERATION >= 6");
    let own = game(&[(SETTINGS, &lines), ("rules/new.txt", "[Constants]\nGeneration = 8\n")]);
    assert_eq!(damage_ranges(&own), damage_ranges(&game(&[])));
    assert_eq!(setting(&own, "MECHANICS_GENERATION").1, SettingStatus::Overridden);
    let chosen = game_with(Loader::new().rules(["generation-9"]), &[(SETTINGS, &lines)]);
    assert_eq!(constants(&chosen), [""; 0]);
}

#[test]
fn an_old_game_has_the_generation_of_its_version() {
    let load = |files: &[(&str, &str)]| {
        let old_name = [("PBS/trainertypes.txt", "")];
        Loader::new().load_source(&PackSource::memory("old", old_name.iter().chain(files).copied())).unwrap()
    };
    assert_eq!(constants(&load(&[])), ["Generation = 7"]);
    assert_eq!(constants(&load(&[("PBS/tm.txt", "")])), ["Generation = 5"]);
    let newer =
        load(&[("PBS/tm.txt", ""), (SETTINGS, "USENEWBATTLEMECHANICS = true\nEGGINITIALLEVEL = 5\n")]);
    assert_eq!(constants(&newer), ["Generation = 6", "EggLevel = 5"]);
    assert_eq!(setting(&newer, "EGG_LEVEL").2, "<old>/Data/Scripts/001_Settings.rb:2");
}

#[test]
fn a_battle_is_not_exact_if_a_setting_is_unread_or_not_modelled() {
    let lines = module(
        "MECHANICS_GENERATION = pick_one\nMORE_TYPE_EFFECTS = (MECHANICS_GENERATION >= 6)\n\
         AFFECTION_EFFECTS = true\nEGG_LEVEL = rand(5)",
    );
    let pack = game(&[(SETTINGS, &lines)]);
    let report = damage(&pack);
    let unmodelled = Gap::UnmodelledSetting("AFFECTION_EFFECTS".into());
    assert!(!report.exact);
    // The first gap is the ability, which `essentials` lacks.
    assert_eq!(report.gaps[1..], [Gap::UnreadSetting("MECHANICS_GENERATION".into()), unmodelled.clone()]);
    let text = render::rules_show(&shown(&pack), Lang::Es);
    assert!(
        text.contains("No es exacto: no se puede leer el ajuste MECHANICS_GENERATION del juego;"),
        "{text}"
    );

    let settled = game(&[(SETTINGS, &lines), ("rules/mine.txt", "[Constants]\nGeneration = 7\n")]);
    assert_eq!(shown(&settled).gaps, [unmodelled]);
    let damaged = game(&[("Data/Scripts.rxdata", "version https://git-lfs")]);
    assert_eq!(shown(&damaged).gaps, [Gap::UnreadScripts("<game>/Data/Scripts.rxdata".into())]);
}

#[test]
fn diff_shows_a_changed_setting() {
    let new = game(&[(SETTINGS, &module("MECHANICS_GENERATION = 5\nEGG_LEVEL = 1"))]);
    let change = json!({"key": "MECHANICS_GENERATION", "old": 8, "new": 5});
    let expected = json!([{"table": "pack", "id": "Settings", "status": "changed", "fields": [change]}]);
    assert_eq!(json!(inspect::diff(&game(&[]), &new)), expected);
}

#[test]
fn a_pack_keeps_its_own_version_of_a_plugins_effect() {
    let ability = ("rules/sharp.txt", "[Ability,SHARPNESS]\nOn Speed = mult *= 2\n");
    assert_ne!(damage_ranges(&game(&[META])), damage_ranges(&game(&[])));
    assert_eq!(damage_ranges(&game(&[META, ability])), damage_ranges(&game(&[])));

    let scenario = "[Own salt]\nAlly = PLAIN, moves SALT\nFoe = PLAIN, moves IDLE\nRound = SALT | IDLE\n\
                    Expect = foe.damage == 7\n";
    for header in ["Code,StartSaltCureTarget", "Move,SALT"] {
        let rules = format!(
            "[{header}]\nOn Effect = add(target, SaltCure)\n\
             [Condition,SaltCure]\nOn EndOfRound = lose_hp(self, 7)\n"
        );
        let pack = game(&[META, ("rules/salt.txt", &rules), ("tests/salt.txt", scenario)]);
        let report = query::test(&pack, &TestRequest::default(), &Context::default()).unwrap();
        assert_eq!((report.passed, report.failed), (1, 0), "{header}");
    }
}

#[test]
fn a_pack_can_declare_settings_of_its_own() {
    let declared =
        "[Settings]\nLONG_WEATHER = false\n[Constants]\nWeatherTurns = if LONG_WEATHER then 8 else 5\n";
    let manifest = ("pack.txt", "Format = 1\n");
    let pack = game(&[manifest, ("from_game.txt", declared), (SETTINGS, &module("LONG_WEATHER = true"))]);
    assert_eq!(constants(&pack), ["WeatherTurns = if true then 8 else 5"]);

    let files = [(manifest.0, manifest.1.as_bytes()), ("from_game.txt", b"[Settings]\nLONG = yes\n")];
    let error = Loader::new().load_source(&source(&files)).unwrap_err().to_string();
    assert!(error.contains("from_game.txt:2: this must be a setting"), "{error}");
}
