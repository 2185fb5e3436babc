//! A small pack on top of the demo game, in a folder whose name has a space and accents.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

pub const MOVES: &str = "PBS/moves.txt";
pub const SPECIES: &str = "PBS/pokemon.txt";
pub const RULES: &str = "rules/eco.txt";
pub const TESTS: &str = "tests/eco.txt";

pub const FILES: [(&str, &str); 8] = [
    ("pack.txt", "Format = 1\nExtends = demo\n"),
    (
        MOVES,
        "\u{FEFF}[CHILLIDO]\r\nName = CHILLIDO\r\nType = NORMAL\r\nCategory = Special\r\nPower   =  40 # CHILLIDO\r\n\
         Target = NearOther\r\nDescription = Un chillido agudísimo.\r\n",
    ),
    ("PBS/abilities.txt", "[ECO]\nName = Eco\n"),
    (
        SPECIES,
        "[GRILLO]\r\nName = Grillo\r\nTypes = NORMAL\r\nBaseStats = 50,50,50,50,50,50\r\nAbilities = ECO\r\n\
         Moves = 1,NUDGE, 5,CHILLIDO\r\nTutorMoves = CHILLIDO",
    ),
    ("PBS/pokemon_forms.txt", "[GRILLO,1]\nFormName = Nocturno\n"),
    ("PBS/encounters.txt", "[9]\nLand\n    50,GRILLO,3\n    50,GRILLO_1,3\n"),
    (
        RULES,
        "[Ability,ECO]\nOn Multipliers as user = if loud(move.id): power *= 2\n\n[Define,Eco]\n\
         # Whether it makes a noise.\nGet loud(id: Move) = id == CHILLIDO\n",
    ),
    (
        TESTS,
        "[CHILLIDO hurts]\nAlly = GRILLO, moves CHILLIDO\nFoe = GRILLO, moves NUDGE\nRound = CHILLIDO | NUDGE\n\
         Expect = foe.damage > 0\n",
    ),
];

pub struct Pack {
    pub root: PathBuf,
    _folder: TempDir,
}

impl Pack {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pack = Self { root: folder.path().join("Mi Pokémon añil"), _folder: folder };
        FILES.iter().for_each(|(file, text)| pack.write(file, text));
        pack
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn append(&self, file: &str, text: &str) {
        self.write(file, self.read(file) + text);
    }
}
