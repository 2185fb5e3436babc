//! Follows a page from top to bottom in an empty folder, as a reader would.
//!
//! - An `ini` example whose first line is `# path` is added to that file.
//! - In a `console` example, each `$` line is run, and the lines below it must be in its output, in order.
//! - A command must succeed, unless its example shows an error.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn run(folder: &Path, typed: &str, shown: &[&str]) {
    let parts = typed.strip_prefix("rulepack ").unwrap().split('"').enumerate();
    let args =
        parts.flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulepack"));
    command.args(args).args(if typed.contains("--lang") { &[][..] } else { &["--lang", "en"] });
    let done = command.current_dir(folder).stdin(Stdio::null()).output().unwrap();
    let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap().replace('\\', "/");
    let shows_error = shown.iter().any(|line| line.starts_with("error["));
    assert!(done.status.success() || shows_error && done.status.code() == Some(1), "{typed}\n{output}");
    let mut lines = output.lines();
    for wanted in shown.iter().filter(|line| **line != "...") {
        assert!(lines.any(|line| line.trim_end() == *wanted), "{typed}\nlacks `{wanted}`:\n{output}");
    }
}

/// How many commands it ran.
fn follow(page: &str) -> usize {
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for block in fs::read_to_string(root().join(page)).unwrap().split("```").skip(1).step_by(2) {
        if let Some((path, text)) = block.strip_prefix("ini\n# ").and_then(|rest| rest.split_once('\n')) {
            let file = OpenOptions::new().create(true).append(true).open(folder.path().join(path));
            file.unwrap().write_all(text.as_bytes()).unwrap();
        }
        for step in block.strip_prefix("console").into_iter().flat_map(|steps| steps.split("\n$ ").skip(1)) {
            let lines = Vec::from_iter(step.lines());
            run(folder.path(), lines[0], &lines[1..]);
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_readme_works() {
    assert!(follow("README.md") > 0);
}

#[test]
fn the_spanish_readme_works() {
    assert!(follow("README.es.md") > 0);
}

#[test]
fn the_tutorial_works() {
    assert!(follow("docs/tutorial.md") > 0);
}

#[test]
fn the_spanish_tutorial_works() {
    assert!(follow("docs/es/tutorial.md") > 0);
}

#[test]
fn the_page_on_battles_works() {
    assert!(follow("docs/battles.md") > 0);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let folders =
        ["", "docs", "docs/es", "docs/reference"].map(|folder| root().join(folder).read_dir().unwrap());
    let pages = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let anchor = |line: &str| {
        let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        Some(title.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', ""))
    };
    for page in pages.filter(|path| path.extension() == Some("md".as_ref())) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split('`').step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().filter_map(anchor).any(|it| it == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
