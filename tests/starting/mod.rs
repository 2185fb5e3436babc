//! `new`, `rules eject` and `completions`, `coverage`, `test`, and how every command writes files.

mod coverage;
mod folders;
mod scenarios;
mod writing;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The exit status, the output and the messages.
fn rulepack(folder: &Path, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let done = command.args(args.split(' ')).env("LANGUAGE", "en").current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn json(folder: &Path, args: &str) -> Value {
    let (status, output, messages) = rulepack(folder, &format!("{args} --format json"));
    assert_eq!(status, 0, "{output}{messages}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn a_new_pack_checks_clean_passes_its_scenarios_and_plays() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new mine");
    assert_eq!(json(here.path(), "check mine")["diagnostics"], serde_json::json!([]));
    assert_eq!(json(here.path(), "test mine")["passed"], 2);
    let (status, story, _) = rulepack(here.path(), "battle watch mine Tallow Brook --lang en");
    assert!(status == 0 && story.contains("Kindle") && story.contains("Puddle"), "{story}");
    let workflow = fs::read_to_string(here.path().join("mine/.github/workflows/check.yml")).unwrap();
    assert!(workflow.contains("rulepack check .") && workflow.contains("rulepack test ."));
}

#[test]
fn the_scenario_of_a_new_pack_pins_its_custom_move() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new .");
    let rule = here.path().join("rules/comeback.txt");
    fs::write(&rule, fs::read_to_string(&rule).unwrap().replace("*= 2", "*= 3")).unwrap();
    assert_eq!(rulepack(here.path(), "test .").0, 1);
}

#[test]
fn a_new_pack_has_comments_in_the_chosen_language_only() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new . --lang es");
    let manifest = fs::read_to_string(here.path().join("pack.txt")).unwrap();
    assert!(manifest.starts_with("# Un paquete") && !manifest.contains("A pack"), "{manifest}");
}

#[test]
fn nothing_is_written_if_one_file_exists() {
    for command in ["new mine", "rules eject fixes mine"] {
        let here = tempfile::tempdir().unwrap();
        let mine = here.path().join("mine");
        fs::create_dir(&mine).unwrap();
        fs::write(mine.join("pack.txt"), "my work").unwrap();
        let (status, _, message) = rulepack(here.path(), &format!("{command} --lang en"));
        assert!(status == 2 && message.contains("pack.txt` already exists"), "{message}");
        assert_eq!(fs::read_dir(&mine).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(mine.join("pack.txt")).unwrap(), "my work");
    }
}

#[test]
fn an_ejected_rule_set_plays_as_the_built_in_one() {
    let here = tempfile::tempdir().unwrap();
    json(here.path(), "new mine");
    json(here.path(), "rules eject essentials");
    let watch = |rules| rulepack(here.path(), &format!("battle watch mine --seed 3 --rules {rules}"));
    let ejected = watch("essentials-rules");
    assert_eq!(ejected.0, 0, "{}", ejected.2);
    assert_eq!(ejected, watch("essentials"));
}

#[test]
fn ejecting_an_unknown_rule_set_lists_the_known_ones() {
    let here = tempfile::tempdir().unwrap();
    let (status, _, message) = rulepack(here.path(), "rules eject nope");
    assert!(status == 2 && message.contains("essentials, fixes"), "{message}");
}

#[test]
fn completions_name_the_commands_in_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script, _) = rulepack(Path::new("."), &format!("completions {shell}"));
        assert!(status == 0 && script.contains("daycare") && script.contains("eject"), "{shell}");
    }
}
