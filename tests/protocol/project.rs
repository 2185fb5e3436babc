//! A game that an editor keeps open: its unsaved texts, and the bytes that saving must write.

use std::fs;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::protocol::client::{DEMO, list, ok, refused};

const ABILITIES: &str = "PBS/abilities.txt";

/// A folder with a small pack over the demo, and that pack as a project.
struct Opened {
    folder: TempDir,
    outline: Value,
}

impl Opened {
    fn new(abilities: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("PBS")).unwrap();
        fs::write(folder.path().join("pack.txt"), "Format = 1\nExtends = demo\n").unwrap();
        fs::write(folder.path().join(ABILITIES), abilities).unwrap();
        let outline = ok(json!({"op": "open_project", "source": folder.path()}));
        Self { folder, outline }
    }

    fn request(&self, op: &str, mut arguments: Value) -> Value {
        arguments["op"] = op.into();
        arguments["pack"] = self.outline["pack"].clone();
        arguments
    }

    fn ask(&self, op: &str, arguments: Value) -> Value {
        ok(self.request(op, arguments))
    }

    fn edit(&self, file: &str, text: Option<&str>) -> Value {
        self.ask("edit", json!({"texts": {file: text}}))
    }

    fn bytes(&self, file: &str) -> Vec<u8> {
        BASE64_STANDARD
            .decode(self.ask("file_bytes", json!({"file": file}))["bytes"].as_str().unwrap())
            .unwrap()
    }

    fn command_line_check(&self) -> Value {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
        command.args(["--lang", "en", "check", "--format", "json"]).arg(self.folder.path());
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
    }
}

#[test]
fn every_operation_sees_the_unsaved_texts_and_the_folder_does_not() {
    let game = Opened::new(b"[ECO]\r\nName = Eco\r\n");
    let name = || game.ask("names", json!({"kind": "Ability", "ids": ["ECO"]}))["names"][0].take();
    game.edit(ABILITIES, Some("[ECO]\r\nName = Echo\r\n"));
    assert_eq!(name(), "Echo");
    let hover = game.ask("hover", json!({"file": ABILITIES, "line": 1, "column": 2}));
    assert!(hover["markdown"].as_str().unwrap().contains("Name = Echo"), "{hover}");

    let diff = game.ask("diff", json!({"old": game.outline["folder"], "plain": true}));
    assert_eq!(diff["differences"][0]["fields"][0]["plain"], json!({"removed": ["Eco"], "added": ["Echo"]}));
    let lines = json!([
        {"status": "same", "line": 1, "text": "[ECO]"},
        {"status": "removed", "line": 2, "text": "Name = Eco"},
        {"status": "added", "line": 2, "text": "Name = Echo"},
    ]);
    assert_eq!(game.ask("file_changes", json!({"file": ABILITIES}))["stretches"], json!([lines]));
    let saved = game.ask("file_text", json!({"file": ABILITIES, "saved": true}));
    assert_eq!(saved, json!({"text": "[ECO]\r\nName = Eco\r\n", "encoding": "utf8"}));

    // Another program saves the file.
    fs::write(game.folder.path().join(ABILITIES), "[ECO]\nName = Reverb\n").unwrap();
    game.edit(ABILITIES, None);
    assert_eq!(name(), "Reverb");
}

#[test]
fn check_gives_the_findings_of_the_command_line_before_and_after_saving() {
    let game = Opened::new(b"[ECO]\nName = Ca\xF1a\n");
    let found = game.ask("check", json!({}));
    assert!(
        list(&found["diagnostics"]).iter().any(|it| it["code"] == "encoding" && it["severity"] == "error")
    );
    assert_eq!(found, game.command_line_check());

    game.edit(ABILITIES, Some("[ECO]\nName = Caña\nNmae = Eco\n"));
    let unsaved = game.ask("check", json!({}));
    assert_ne!(unsaved, found);
    fs::write(game.folder.path().join(ABILITIES), game.bytes(ABILITIES)).unwrap();
    assert_eq!(unsaved, game.command_line_check());
}

#[test]
fn saving_keeps_the_encoding_and_every_untouched_byte() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cut_off = |text: &str| [utf16(text), vec![0x00, 0xD8, 0x41]].concat();
    let game = Opened::new(b"");
    for (saved, expected) in [
        (b"\xEF\xBB\xBF# \xC3\xB1 old\r\n#\n".to_vec(), b"\xEF\xBB\xBF# \xC3\xB1 n\xC3\xA9w\r\n#\n".to_vec()),
        (b"# \xF1\x81 old\r\n".to_vec(), b"# \xF1\x81 n\xE9w\r\n".to_vec()),
        (
            b"#\xF1\n#\xC3\xB1\n# \xF1 old \xE9\n".to_vec(),
            b"#\xF1\n#\xC3\xB1\n# \xF1 n\xC3\xA9w \xE9\n".to_vec(),
        ),
        (utf16("\u{FEFF}# 😀 old\r\n"), utf16("\u{FEFF}# 😀 néw\r\n")),
        (cut_off("# 😀 old\n#"), cut_off("# 😀 néw\n#")),
    ] {
        fs::write(game.folder.path().join(ABILITIES), &saved).unwrap();
        let text = game.ask("file_text", json!({"file": ABILITIES, "saved": true}))["text"].take();
        game.edit(ABILITIES, Some(&text.as_str().unwrap().replace("old", "néw")));
        assert_eq!(game.bytes(ABILITIES), expected, "{text}");
    }
}

#[test]
fn a_character_that_does_not_fit_is_refused_until_the_file_is_utf8() {
    let game = Opened::new(b"[ECO]\nName = Ca\xF1a\n");
    game.edit(ABILITIES, Some("[ECO]\nName = Caña♀\n"));
    let error = refused("invalid_input", game.request("file_bytes", json!({"file": ABILITIES})));
    assert!(
        error["message"].as_str().unwrap().contains("abilities.txt:2: the file's encoding cannot store `♀`")
    );

    let as_utf8 = "\u{FEFF}[ECO]\nName = Caña♀\n";
    game.edit(ABILITIES, Some(as_utf8));
    assert_eq!(game.bytes(ABILITIES), as_utf8.as_bytes());
}

#[test]
fn a_new_file_is_loaded_and_a_broken_text_is_kept_until_it_is_corrected() {
    let game = Opened::new(b"[ECO]\nName = Eco\n");
    let outline = game.edit("rules/mine.txt", Some("[Define,Mine]\nGet loud = nonsense\n"));
    let listed = list(&outline["files"]).iter().find(|it| it["file"].as_str().unwrap().ends_with("mine.txt"));
    assert_eq!(listed.map(|it| [&it["kind"], &it["built_in"]]), Some([&json!("rules"), &json!(false)]));
    assert!(game.ask("check", json!({})).to_string().contains("nonsense"));
    refused("pack_errors", game.request("trainers", json!({})));
    game.edit("rules/mine.txt", Some("[Define,Mine]\nGet loud = true\n"));
    game.ask("trainers", json!({}));
    assert!(!game.folder.path().join("rules").exists());

    let broken = "Format = 1\nExtends = nowhere\n";
    assert!(game.edit("pack.txt", Some(broken))["failure"].as_str().unwrap().contains("nowhere"));
    refused("load_failed", game.request("check", json!({})));
    assert_eq!(game.bytes("pack.txt"), broken.as_bytes());
    assert_eq!(game.edit("pack.txt", None)["failure"], Value::Null);
}

#[test]
fn a_built_in_file_can_be_read_and_not_changed() {
    let game = Opened::new(b"");
    let built_in =
        list(&game.outline["files"]).iter().find(|it| it["built_in"] == true && it["kind"] == "rules");
    let file = built_in.unwrap()["file"].as_str().unwrap();
    assert!(game.ask("file_text", json!({"file": file}))["text"].as_str().unwrap().contains('['));
    refused("invalid_input", game.request("edit", json!({"texts": {file: "", ABILITIES: "# typed"}})));
    assert_eq!(game.bytes(ABILITIES), b"");

    refused("invalid_input", game.request("file_text", json!({"file": "rules/none.txt"})));
    refused("bad_handle", json!({"op": "edit", "pack": *DEMO}));
    game.ask("close", json!({}));
    refused("bad_handle", game.request("check", json!({})));
}
