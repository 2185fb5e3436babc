//! The balance lab: simulations, policies, Showdown's text format, tournaments, difficulty and rankings.

mod difficulty;
mod engine;
mod policies;
mod rank;
mod route;
mod sharing;
mod showdown;
mod showdown_forms;
mod sim;
mod tournament;
mod trainer;

use std::path::Path;
use std::process::Command;
use std::sync::{Arc, LazyLock};

use rulepack::Pack;
use rulepack::rules::Rules;
use rulepack::rules::battle::{Creature, Team};
use serde_json::Value;
use tempfile::TempDir;

/// A few creatures and moves on top of the demo.
const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab/pack");

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| load(PACK));

fn load(path: &str) -> Arc<Rules> {
    let pack = Pack::load(path).unwrap();
    assert!(!pack.has_errors(), "{:?}", pack.diagnostics);
    pack.rules.unwrap()
}

/// A team of level-50 members, each a species and its moves.
fn team(members: &[(&str, &[&str])]) -> Team {
    Team::new(members.iter().map(|(species, moves)| {
        let mut member = Creature::new(*species, 50);
        member.moves = moves.iter().map(|&id| id.into()).collect();
        member
    }))
}

/// A folder to run the program in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a command line, in which `PACK` stands for the tests' pack.
    fn run(&self, line: &str) -> Ran {
        let args = line.split(' ').map(|word| Path::new(if word == "PACK" { PACK } else { word }));
        let lang: &[&str] = if line.contains("--lang") { &[] } else { &["--lang", "en"] };
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        let done = command.args(args).args(lang).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: done.status.code().unwrap(), out, err }
    }

    fn json(&self, line: &str) -> Value {
        let Ran { status, out, err } = self.run(&format!("{line} --format json"));
        assert_eq!(status, 0, "{err}");
        serde_json::from_str(&out).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, reason: &str) {
        let Ran { status, err, .. } = self.run(line);
        assert!(status == 2 && err.contains(reason), "{line}: {status} {err}");
    }
}
