//! A scratch copy of the fixtures, and the program run in it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fixtures");

pub struct Desk(TempDir);

pub struct Ran {
    pub status: i32,
    /// Each line of standard output.
    pub printed: Vec<Value>,
    pub messages: String,
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

impl Desk {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy_folder(Path::new(FIXTURES), folder.path());
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command line that prints JSON. A `~` in it stands for a space inside an argument.
    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, "")
    }

    pub fn run_with(&self, line: &str, input: &str) -> Ran {
        let program = env::var_os("RULEPACK_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_rulepack").into());
        let mut child = Command::new(program)
            .args(line.split(' ').map(|argument| argument.replace('~', " ")))
            .args(["--format", "json", "--lang", "en"])
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may answer before it has read everything, or end without reading.
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let printed = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        Ran {
            status: output.status.code().unwrap(),
            printed: printed.map(Result::unwrap).collect(),
            messages: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Sends requests to `rulepack serve`, and gives the responses.
    pub fn serve(&self, requests: &[Value]) -> Vec<Value> {
        let lines = Vec::from_iter(requests.iter().map(Value::to_string));
        self.run_with("serve", &lines.join("\n")).printed
    }
}
