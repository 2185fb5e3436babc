//! A small game of our own, and ways to edit and load it.

use std::collections::BTreeMap;

use rulepack_pbs::{
    CHECKS, Data, Diagnostic, Known, LayerId, PackSource, Safety, Scripts, Stack, StackOptions,
};
use serde_json::Value;

pub const FILES: [(&str, &str); 12] = [
    (
        "types",
        "[NORMAL]\nName = Normal\n[FIRE]\nName = Fire\nWeaknesses = WATER\nResistances = FIRE\n\
         [WATER]\nName = Water\nIsSpecialType = true\n",
    ),
    ("abilities", "[GLOW]\nName = Brillo\nDescription = Está caliente, y brilla.\n"),
    (
        "moves",
        "[BUMP]\nName = Empujón\nType = NORMAL\nCategory = Physical\nPower = 40\nAccuracy = 95\n\
         Target = NearOther\nFlags = Contact,CanProtect\n\
         [SINGE]\nName = Singe\nType = FIRE\nCategory = Special\nPower = 30\nFunctionCode = BurnTarget\n\
         EffectChance = 10\n",
    ),
    (
        "items",
        "[COAL]\nName = Coal\nPocket = 1\nPrice = 301\n[NETBALL]\nName = Net Ball\nFlags = PokeBall\n\
         [DISC]\nName = Disc\nFieldUse = TM\nMove = SINGE\n",
    ),
    (
        "pokemon",
        "[CINDLE]\nName = Cindle\nTypes = FIRE\nBaseStats = 41,42,43,44,45,46\nEVs = SPEED,2\n\
         Abilities = GLOW\nMoves = 1,BUMP,7,SINGE\nEggGroups = Field\nHeight = 0.64\nCatchRate = 45\n\
         WildItemRare = COAL\nEvolutions = PYRELK,Level,16\n\
         [PYRELK]\nName = Pyrelk\nTypes = FIRE,NORMAL\nBaseStats = 81,82,83,84,85,86\nAbilities = GLOW\n\
         Moves = 1,BUMP\nPokedex = It sheds sparks.\n\
         [STEAMER]\nName = Steamer\nTypes = WATER\nBaseStats = 9,9,9,9,9,9\nAbilities = GLOW\nMoves = 1,BUMP\n",
    ),
    (
        "pokemon_forms",
        "[CINDLE,1]\nFormName = Damp\nTypes = WATER\nWildItemCommon = DISC\nEvolutions = STEAMER,Item,COAL\n",
    ),
    ("trainer_types", "[SMITH]\nName = Smith\nGender = F\nBaseMoney = 44\n"),
    (
        "trainers",
        "[SMITH,Ada]\nLoseText = Well, well.\nPokemon = CINDLE,9\n    IV = 20,3\n    Moves = BUMP,SINGE\n\
         Pokemon = PYRELK,20\n    Ball = NETBALL\n",
    ),
    (
        "encounters",
        "[004]\nLand\n    10,PYRELK,20\n    30,CINDLE_1,3,5\n    25,PYRELK,20\nOldRod,7\n    1,STEAMER,4\n",
    ),
    ("regional_dexes", "[0]\nCINDLE,pyrelk\n"),
    ("map_connections", "4,N,0,5,South,-2\n"),
    ("metadata", "[0]\nHome = 4,1,1,8\n[1]\nTrainerType = SMITH\n"),
];

pub fn options() -> StackOptions {
    let mut options = StackOptions::default();
    let essentials = PackSource::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/essentials"));
    options.built_in.insert("essentials".to_owned(), essentials);
    options.default_bases = vec!["essentials".to_owned()];
    options
}

/// Files in the `PBS` folder, by name without `.txt`.
#[derive(Clone, Debug, Default)]
pub struct Game(pub BTreeMap<String, Vec<u8>>);

impl Game {
    pub fn sample() -> Self {
        Self::of(&FILES)
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        files.iter().fold(Self::default(), |game, (name, text)| game.with(name, *text))
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.to_owned(), bytes.into());
        self
    }

    pub fn text(&self, name: &str) -> &str {
        std::str::from_utf8(&self.0[name]).unwrap()
    }

    pub fn edit(self, name: &str, find: &str, replace: &str) -> Self {
        assert!(self.text(name).contains(find), "{name} lacks {find:?}");
        let edited = self.text(name).replacen(find, replace, 1);
        self.with(name, edited)
    }

    pub fn source(&self) -> PackSource {
        PackSource::memory(
            "game",
            self.0.iter().map(|(name, bytes)| (format!("PBS/{name}.txt"), bytes.clone())),
        )
    }

    pub fn load(&self) -> Loaded {
        self.load_knowing(&Known::default())
    }

    /// Loads it as a game whose scripts are all there: an engine with its function codes, and `ruby`.
    pub fn load_with_scripts(&self, ruby: &str) -> Loaded {
        let engine = "class PokeBattle_UnimplementedMove < PokeBattle_Move\nend\n\
                      CODES = %w[None BurnTarget 000 00A 070 133]\n";
        let mut scripts = Scripts::default();
        scripts.add("engine.rb", engine.as_bytes(), false).unwrap();
        scripts.add("own.rb", ruby.as_bytes(), false).unwrap();
        let stack = Stack::gather(&self.source(), &options()).unwrap();
        let mut known = Known::default();
        scripts.tell(&mut known, &stack, LayerId(1));
        Loaded::new(stack, &known)
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    pub fn load_knowing(&self, known: &Known) -> Loaded {
        Loaded::new(Stack::gather(&self.source(), &options()).unwrap(), known)
    }
}

pub struct Loaded {
    pub stack: Stack,
    pub data: Data,
    pub diagnostics: Vec<Diagnostic>,
}

impl Loaded {
    pub fn new(stack: Stack, known: &Known) -> Self {
        let (data, diagnostics) = stack.read(known);
        for report in &diagnostics {
            assert!(
                CHECKS.iter().any(|check| check.name == report.code),
                "{} is not in the catalogue",
                report.code
            );
        }
        Self { stack, data, diagnostics }
    }

    /// Each diagnostic as `Severity code file:line`.
    pub fn findings(&self) -> Vec<String> {
        let line = |report: &Diagnostic| {
            let file = self.stack.sources.path(report.span.file).rsplit(['/', '\\']).next().unwrap();
            format!(
                "{:?} {} {}:{}",
                report.severity,
                report.code,
                file.trim_end_matches(".txt"),
                self.stack.sources.line(report.span)
            )
        };
        self.diagnostics.iter().map(line).collect()
    }

    /// The first diagnostic's message and help, in English.
    pub fn said(&self) -> String {
        let report = &self.diagnostics[0];
        format!("{} | {}", report.message.en, report.help.as_ref().map_or("", |help| &help.en))
    }

    pub fn clean(self) -> Self {
        assert_eq!(self.findings(), [""; 0], "{:#?}", self.diagnostics);
        self
    }

    pub fn field(&self, table: &str, id: &str, key: &str) -> Value {
        let record = self.data.record(table, id).unwrap_or_else(|| panic!("no {id} in {table}"));
        record.fields.into_iter().find(|field| field.key == key).unwrap_or_else(|| panic!("no {key}")).value
    }

    /// The text of the first diagnostic's file after its fix, and how safe that is.
    pub fn fixed(&self) -> (String, Safety) {
        let report = &self.diagnostics[0];
        let fix = report.fix.as_ref().expect("no fix");
        let mut text = self.stack.sources.text(report.span.file).to_owned();
        for edit in fix.edits.iter().rev() {
            text.replace_range(edit.span.range(), &edit.replacement);
        }
        (text, fix.safety)
    }
}
