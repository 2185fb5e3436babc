//! A small game in a temporary folder, and ways to edit and check it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use rulepack::check::{Options, Report, check};
use rulepack::pbs::{LoadError, PackSource};
use rulepack::{Loader, Pack};

pub const MOVES: &str = "PBS/moves.txt";
pub const SPECIES: &str = "PBS/pokemon.txt";

const FILES: [(&str, &str); 5] = [
    ("PBS/types.txt", "[NORMAL]\nName = Normal\n[FIRE]\nName = Fire\n"),
    ("PBS/abilities.txt", "[GLOW]\nName = Brillo\n"),
    (
        MOVES,
        "[BUMP]\nName = Empujón\nType = NORMAL\nCategory = Physical\nPower = 40\n\
         [SINGE]\nName = Singe\nType = FIRE\nCategory = Special\nPower = 30\nFunctionCode = BurnTarget\n\
         EffectChance = 10\n",
    ),
    (
        SPECIES,
        "[CINDLE]\nName = Cindle\nTypes = FIRE\nBaseStats = 41,42,43,44,45,46\nAbilities = GLOW\n\
         Moves = 1,BUMP,7,SINGE\nHeight = 0.6\nEvolutions = PYRELK,Level,16\n\
         [PYRELK]\nName = Pyrelk\nTypes = FIRE\nBaseStats = 81,82,83,84,85,86\nAbilities = GLOW\nMoves = 1,BUMP\n",
    ),
    ("PBS/pokemon_forms.txt", "[CINDLE,1]\nFormName = Ashen\nTypes = NORMAL\n[PYRELK,1]\nTypes = NORMAL\n"),
];

/// The built-in records without the rule files, which take most of a debug build's loading time.
static RECORDS_ONLY: LazyLock<PackSource> = LazyLock::new(|| {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/essentials/PBS")).unwrap();
    let files = folder.map(|entry| entry.unwrap());
    let files =
        files.map(|file| (format!("PBS/{}", file.file_name().display()), fs::read(file.path()).unwrap()));
    PackSource::memory("essentials", files.chain([("pack.txt".into(), "Format = 1\nExtends =\n".into())]))
});

pub struct Game {
    /// The folder above the game's.
    pub root: tempfile::TempDir,
    pub folder: PathBuf,
}

impl Game {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let game = Self { folder: root.path().join("Mi Pokémon, 2"), root };
        FILES.iter().fold(game, |game, (file, text)| game.with(file, text))
    }

    pub fn with(self, file: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder.join(file)).unwrap()
    }

    pub fn text(&self, file: &str) -> String {
        String::from_utf8(self.bytes(file)).unwrap()
    }

    pub fn edit(self, file: &str, find: &str, replace: &str) -> Self {
        let text = self.text(file);
        assert!(text.contains(find), "{file} lacks {find:?}");
        self.with(file, text.replacen(find, replace, 1))
    }

    pub fn configured(self, settings: &str) -> Self {
        self.with("rulepack.txt", format!("Format = 1\n{settings}\n"))
    }

    pub fn loader() -> Loader {
        Loader::new().with_pack("essentials", RECORDS_ONLY.clone())
    }

    pub fn try_load(&self) -> Result<Pack, LoadError> {
        Self::loader().load(&self.folder)
    }

    pub fn load(&self) -> Pack {
        self.try_load().unwrap()
    }

    pub fn check(&self) -> (Pack, Report) {
        let pack = self.load();
        let report = check(&pack, &Options::default());
        (pack, report)
    }

    pub fn findings(&self) -> Vec<String> {
        let (pack, report) = self.check();
        findings(&pack, &report)
    }

    /// The program, to be run in the game's folder.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        command.current_dir(&self.folder).args(args.split(' '));
        if !args.contains("--lang") {
            command.args(["--lang", "en"]);
        }
        command
    }

    /// The program's exit status, output and messages.
    pub fn run(&self, args: &str) -> (i32, String, String) {
        let output = self.command(args).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, messages)
    }
}

pub const NONE: [&str; 0] = [];

/// Each finding as `Severity check file:line`.
pub fn findings(pack: &Pack, report: &Report) -> Vec<String> {
    let lines = report.findings.iter().map(|finding| {
        let file = pack.sources().path(finding.span.file).rsplit(['/', '\\']).next().unwrap();
        let (file, line) = (file.trim_end_matches(".txt"), pack.sources().line(finding.span));
        format!("{:?} {} {file}:{line}", finding.severity, finding.code)
    });
    lines.collect()
}
