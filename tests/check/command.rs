//! The program: exit statuses, languages, the built-in rule sets, and watching.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use rulepack::check::{Options, Stamp, check};
use rulepack::pbs::{Diagnostic, Span, text};

use crate::check::game::{Game, MOVES, NONE};

#[test]
fn warnings_fail_only_when_denied_and_new() {
    let game = Game::new().edit(MOVES, "Power = 40", "Power = 40\nSparkle = 3");
    let (status, out, _) = game.run("check --lang es");
    assert!(status == 0 && out.ends_with("errores: 0, avisos: 1, notas: 0\n"), "{out}");
    assert_eq!(game.run("check --deny warnings").0, 1);
    assert_eq!(game.run("check --write-baseline known.json").0, 0);
    assert_eq!(game.run("check PBS --deny warnings --baseline known.json").0, 0);
}

#[test]
fn what_cannot_run_exits_with_2() {
    for args in ["check nowhere", "check --baseline none.json", "check --format markdown", "explain encodng"]
    {
        let (status, out, messages) = Game::new().run(args);
        assert!(status == 2 && out.is_empty() && messages.starts_with("error: "), "{args}: {messages}");
    }
}

#[test]
fn explain_speaks_the_chosen_language() {
    let (status, out, _) = Game::new().run("explain decimal-comma --lang es");
    assert!(status == 0 && out.contains("coma decimal"), "{out}");
}

#[test]
fn both_ways_that_explain_gives_to_hide_a_finding_work_as_printed() {
    let (_, out, _) = Game::new().run("explain unknown-key");
    let mut advice = out.split("\n\n").skip(2).map(|paragraph| paragraph.split_once('\n').unwrap().1);
    let comment = advice.next().unwrap();
    let settings = advice.next().unwrap();
    let flawed = || Game::new().edit(MOVES, "Power = 40", "Power = 40\nSparkle = 3");
    assert_eq!(flawed().findings().len(), 1);
    assert_eq!(flawed().edit(MOVES, "Sparkle", &format!("{comment}\nSparkle")).findings(), NONE);
    assert_eq!(flawed().with("rulepack.txt", settings).findings(), NONE);
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulepack"));
    let output = command.env_clear().env("LANG", "es_MX.UTF-8").args(["explain", "decimal-comma"]).output();
    assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("coma decimal"));
}

#[test]
fn warnings_about_built_in_rule_sets_are_shown_only_on_request() {
    let (pack, mut options) = (Game::new().load(), Options::default());
    let built_in = Span::new(pack.stack.layers[0].record_files().next().unwrap(), 0, 0);
    options.extra.push(Diagnostic::warning("rule-order", built_in, text!("off", "apagado")));
    let report = check(&pack, &options);
    assert_eq!((report.findings.len(), report.built_in), (0, 1));
    options.built_in = true;
    assert_eq!(check(&pack, &options).findings.len(), 1);
}

#[test]
fn a_stamp_changes_with_records_scripts_and_settings_only() {
    let mut game = Game::new();
    let paths = [game.folder.clone()];
    for (file, matters) in
        [(MOVES, true), ("Plugins/a/a.rb", true), ("rulepack.txt", true), ("Audio/a.txt", false)]
    {
        let before = Stamp::take(&paths);
        game = game.with(file, "new");
        assert_eq!(Stamp::take(&paths) != before, matters, "{file}");
    }
}

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_checks_again_after_a_save() {
    let game = Game::new().edit(MOVES, "FIRE", "ICE");
    let mut command = game.command("check --watch");
    let mut watcher = Watcher(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (sender, summaries) = mpsc::channel();
    let lines = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.starts_with("errors:")).try_for_each(|line| sender.send(line))
    });
    let next = || summaries.recv_timeout(Duration::from_secs(300)).unwrap();
    assert!(next().starts_with("errors: 1,"));
    let _game = game.edit(MOVES, "ICE", "FIRE");
    // A check that catches the file half written is followed by another.
    while !next().starts_with("errors: 0,") {}
}
