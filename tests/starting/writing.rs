//! No command loses the user's data when it writes a file.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::rulepack;

const TOURNAMENT: &str = "tournament mine --battles 1";
const TEAM: &str = "Kindle\n- Bump\n";

/// A folder with a new pack in `mine`.
fn desk() -> TempDir {
    let desk = tempfile::tempdir().unwrap();
    assert_eq!(rulepack(desk.path(), "new mine").0, 0);
    desk
}

fn read(desk: &TempDir, name: &str) -> String {
    fs::read_to_string(desk.path().join(name)).unwrap()
}

fn write(desk: &TempDir, name: &str, content: &str) {
    fs::write(desk.path().join(name), content).unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Runs a command whose last argument is `file`, and expects it to leave that file alone.
#[track_caller]
fn refuses(desk: &TempDir, command: &str, file: &str, reason: &str) {
    let before = read(desk, file);
    let (status, output, message) = rulepack(desk.path(), &format!("{command} {file}"));
    assert!(status == 2 && message.contains(reason), "{message}");
    assert_eq!(output, "");
    assert_eq!(read(desk, file), before);
}

#[test]
fn a_report_replaces_no_input_and_the_refusal_comes_before_the_work() {
    let desk = desk();
    write(&desk, "team.csv", TEAM);
    let endless = "tournament mine --battles 4000000000";
    refuses(&desk, &format!("{endless} --csv"), "mine/rules/../PBS/trainers.txt", "reads that file");
    refuses(&desk, &format!("{endless} --with team.csv#1 --html"), "./team.csv", "reads that file");
}

#[test]
fn a_report_replaces_no_file_of_another_pack_and_no_notes() {
    let desk = desk();
    write(&desk, "notes.txt", "my notes");
    refuses(&desk, "troops report demo --out", "mine/rules/comeback.txt", "a pack's own files");
    refuses(&desk, "troops report demo --out", "notes.txt", "not an earlier report");
}

#[test]
fn a_save_or_a_baseline_does_not_fill_an_empty_file_of_a_pack() {
    let desk = desk();
    write(&desk, "mine/PBS/items.txt", "");
    refuses(&desk, "battle play mine --save", "mine/PBS/items.txt", "a pack's own files");
    refuses(&desk, "check mine --write-baseline", "mine/PBS/items.txt", "reads that file");
}

#[test]
fn every_report_replaces_an_earlier_one_whatever_its_name() {
    let desk = desk();
    let tournament = format!("{TOURNAMENT} --html a.txt --csv b.txt --matches-csv c");
    let troops =
        ["--format json", "--csv matchups", "--csv fights", "--csv table", "--csv troops", "--csv table"];
    let troops = troops.map(|part| format!("troops report demo --faction WATCH {part} --out d"));
    for command in [&tournament, &tournament].into_iter().chain(&troops) {
        let (status, _, message) = rulepack(desk.path(), command);
        assert_eq!(status, 0, "{command}: {message}");
    }
    assert_eq!(names_in(desk.path()), ["a.txt", "b.txt", "c", "d", "mine"]);
}

#[test]
fn two_reports_cannot_share_a_file() {
    let desk = desk();
    let (status, _, message) = rulepack(desk.path(), &format!("{TOURNAMENT} --html x --csv mine/../x"));
    assert!(status == 2 && message.contains("two reports"), "{message}");
    assert_eq!(names_in(desk.path()), ["mine"]);
}

#[test]
fn nothing_is_written_if_a_file_stands_where_a_folder_must_go() {
    for command in ["new .", "rules eject essentials ."] {
        let desk = tempfile::tempdir().unwrap();
        write(&desk, "rules", "my work");
        let (status, _, message) = rulepack(desk.path(), command);
        assert!(status == 2 && message.contains("rules` already exists"), "{message}");
        assert_eq!(names_in(desk.path()), ["rules"]);
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    use std::process::Stdio;

    use super::*;

    /// A shell that runs `script`, in which `$0` is the program.
    fn shell(desk: &TempDir, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_rulepack")]).env("LANGUAGE", "en");
        command.current_dir(desk.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[test]
    fn links_to_a_packs_files_are_refused() {
        let desk = desk();
        symlink("mine/PBS/moves.txt", desk.path().join("soft.csv")).unwrap();
        fs::hard_link(desk.path().join("mine/pack.txt"), desk.path().join("hard.csv")).unwrap();
        refuses(&desk, "tournament mine --csv", "hard.csv", "reads that file");
        refuses(&desk, "troops report demo --out", "soft.csv", "a pack's own files");
    }

    #[test]
    fn a_report_to_an_open_stream_is_added_to_it() {
        let desk = desk();
        for redirection in ["/dev/stdout >>", "/dev/fd/3 3>>"] {
            write(&desk, "log", "my notes\n");
            let done =
                shell(&desk, &format!("\"$0\" {TOURNAMENT} --csv {redirection} log")).output().unwrap();
            assert!(done.status.success());
            let log = read(&desk, "log");
            assert!(log.starts_with("my notes\n\u{FEFF}rank,id,") && log.lines().count() == 4, "{log}");
        }
    }

    #[test]
    fn results_survive_a_report_that_cannot_be_put_in_its_place() {
        let desk = desk();
        let script = format!("\"$0\" {TOURNAMENT} --with team.txt --html r.html --csv r.csv");
        assert!(shell(&desk, "mkfifo team.txt").status().unwrap().success());
        let child = shell(&desk, &script).spawn().unwrap();
        // The pipe opens once the command reads its teams, which is after it has planned its reports.
        let mut team = fs::File::options().write(true).open(desk.path().join("team.txt")).unwrap();
        fs::create_dir(desk.path().join("r.html")).unwrap();
        team.write_all(TEAM.as_bytes()).unwrap();
        drop(team);
        let done = child.wait_with_output().unwrap();
        let message = String::from_utf8(done.stderr).unwrap();
        assert_eq!(done.status.code(), Some(2));
        assert!(
            message.contains("cannot write r.html") && message.contains("saved as r-2.html"),
            "{message}"
        );
        assert!(String::from_utf8(done.stdout).unwrap().contains("Tallow"));
        assert!(read(&desk, "r-2.html").contains("Tallow") && read(&desk, "r.csv").contains("Tallow"));
    }

    #[test]
    fn a_fix_keeps_the_owner_and_the_group() {
        let desk = desk();
        let name = "mine/PBS/moves.txt";
        let right = read(&desk, name);
        write(&desk, name, &right.replace("Type = FIRE", "Type = Fire"));
        let path = desk.path().join(name);
        // Only root can give the file away. For anyone else it stays their own.
        let _ = chown(&path, Some(1234), Some(4321));
        let owner = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        rulepack(desk.path(), "check mine --fix");
        assert_eq!(read(&desk, name), right);
        assert_eq!(owner(), before);
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_no_half_of_a_rule_set() {
        let desk = tempfile::tempdir().unwrap();
        let script = "trap '' XFSZ; ulimit -f 4; \"$0\" rules eject essentials deep/rules";
        let done = shell(&desk, script).output().unwrap();
        assert!(String::from_utf8(done.stderr).unwrap().contains("nothing was written"));
        assert_eq!(names_in(desk.path()), [""; 0]);
    }

    #[test]
    fn a_signal_while_writing_leaves_no_temporary_file() {
        let desk = tempfile::tempdir().unwrap();
        let mut child = shell(&desk, "exec \"$0\" rules eject essentials mine").spawn().unwrap();
        while names_in(desk.path()).is_empty() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        if child.try_wait().unwrap().is_none() {
            shell(&desk, &format!("kill -TERM {}", child.id())).output().unwrap();
        }
        child.wait().unwrap();
        assert_eq!(names_in(desk.path()), ["mine"]);
        let expected = rulepack::built_in()["essentials"].files().unwrap();
        assert!(expected.iter().all(|(name, _)| desk.path().join("mine").join(name).is_file()));
    }
}
