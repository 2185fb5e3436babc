//! Generates the pages of `docs/reference/` that list what rules can use, from the rule files and their comments.
//!
//! A hook, a verb or a template without a comment above it fails here.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::manual::reference::keep;
use crate::manual::rule_text::{DEMO, LINES, Line, USES, first_word, is_balanced};

fn listed() -> impl Iterator<Item = &'static Line> {
    LINES.iter().filter(|line| line.is_listed())
}

#[track_caller]
fn assert_described<'a>(undescribed: impl Iterator<Item = &'a str>) {
    let names = Vec::from_iter(undescribed);
    assert!(names.is_empty(), "write a comment above each of these: {names:#?}");
}

/// The best real use of a name: one that `suits`, is a whole statement, stands in an effect, and is short.
fn example(name: &str, suits: impl Fn(&Line) -> bool) -> Option<String> {
    let flaws = |line: &&&Line| {
        let code = line.code.trim();
        let is_fragment =
            !is_balanced(code) || code.ends_with([':', ',']) || ["and", "or"].contains(&first_word(code));
        let is_core = ["[Define", "[Hook"].iter().any(|kind| line.section.starts_with(kind));
        (!suits(line), is_fragment, is_core, code.len())
    };
    let line = USES.get(name)?.iter().min_by_key(flaws)?;
    // A verb is a better address than its section.
    let place = match line.key.strip_prefix("Get ").or(line.key.strip_prefix("Do ")) {
        Some(verb) => first_word(verb),
        None => line.section.split('(').next().unwrap().trim_matches(['[', ']']),
    };
    Some(format!("`{}` in `{place}`", line.code.trim()))
}

/// A page with one table for each file.
struct Tables {
    page: String,
    columns: &'static [&'static str],
    path: &'static str,
}

impl Tables {
    fn new(opening: &str, columns: &'static [&'static str]) -> Self {
        Self { page: opening.to_owned(), columns, path: "" }
    }

    fn add(&mut self, line: &Line, cells: &[&str]) {
        if self.path != line.path {
            self.path = line.path;
            writeln!(self.page, "\n## `{}`\n", line.path).unwrap();
            writeln!(self.page, "| {} |", self.columns.join(" | ")).unwrap();
            writeln!(self.page, "|{}", "---|".repeat(self.columns.len())).unwrap();
        }
        writeln!(self.page, "| {} |", cells.join(" | ")).unwrap();
    }
}

const VERBS: &str = "\
Every function that a handler can call. A `Get` only answers a question, and a `Do` can change the battle. An argument with `=` has a
default, and any argument can be given by name, as in `loud: true`. \"It\" is the first argument.
[The rules of a battle](../battle-rules.md#verbs) has the ones that most effects need.
";

#[test]
fn the_reference_of_verbs_is_current() {
    let verbs =
        Vec::from_iter(listed().filter(|line| line.code.starts_with("Get ") || line.code.starts_with("Do ")));
    assert_described(verbs.iter().filter(|verb| verb.about.is_empty()).map(|verb| verb.code));
    let mut tables = Tables::new(VERBS, &["Verb", "Meaning", "Example"]);
    for verb in verbs {
        let signature = verb.sides().0;
        let name = first_word(signature.split_once(' ').unwrap().1);
        let call = if signature.contains('(') { format!("{name}(") } else { name.to_owned() };
        let example =
            example(name, |line| line.code.contains(&call)).unwrap_or_else(|| panic!("nothing uses {name}"));
        tables.add(verb, &[&format!("`{signature}`"), &verb.about, &example]);
    }
    keep("verbs.md", "Verbs", &tables.page);
}

const TEMPLATES: &str = "\
A template holds what many effects share. An effect takes it with `Like = Name(arguments)`, and can take several. An argument with `=`
has a default. An argument can name the roles of a hook, as in `Like = Stronger(user.hp < target.hp)`.
";

#[test]
fn the_reference_of_templates_is_current() {
    let templates = Vec::from_iter(listed().filter_map(|line| Some((line, line.header_of("Template")?))));
    assert_described(templates.iter().filter(|(line, _)| line.about.is_empty()).map(|&(_, header)| header));
    let mut tables = Tables::new(TEMPLATES, &["Template", "Makes", "Example"]);
    for (line, signature) in templates {
        let name = first_word(signature);
        let example = example(name, |line| line.key.starts_with("Like "))
            .unwrap_or_else(|| panic!("nothing uses {name}"));
        tables.add(line, &[&format!("`{signature}`"), &line.about, &example]);
    }
    keep("templates.md", "Templates", &tables.page);
}

const TRAITS: &str = "\
A trait is a label that other rules test, with `has` or `lacks`. An effect gets one with `Traits = Name`. A flag in a PBS file counts
as the trait of the same name. A trait takes no arguments.
";

#[test]
fn the_reference_of_traits_is_current() {
    let mut tables = Tables::new(TRAITS, &["Trait", "Meaning", "Example"]);
    for line in listed() {
        let Some(name) = line.key_in("[Traits]") else { continue };
        let example = example(name, |line| line.key.starts_with("Traits "))
            .unwrap_or_else(|| panic!("nothing uses {name}"));
        tables.add(line, &[&format!("`{name}`"), line.sides().1, &example]);
    }
    keep("traits.md", "Traits", &tables.page);
}

const MESSAGES: &str = "\
Every message that a handler can `say`, or give as its reason after `fail` or `else`. Each also has a Spanish text. A pack changes the
words under `[Messages,en]` or `[Messages,es]`, and adds its own messages there. A message named `Kind_ID` is the name of that ID.
";

#[test]
fn the_reference_of_messages_is_current() {
    let says = |line: &Line| {
        ["say ", "fail ", "else ", "Like ", "Says "].iter().any(|word| line.code.contains(word))
    };
    let mut tables = Tables::new(MESSAGES, &["Message", "Text", "Example"]);
    for line in listed() {
        let Some(name) = line.key_in("[Messages,en]") else { continue };
        let (signature, text) = line.sides();
        let example = match (example(name, says), name.split_once('_')) {
            (Some(example), _) => example,
            (None, Some(("StandIn", id))) => {
                format!("It names `{id}` in a game with no move `{}`", id.to_uppercase())
            }
            (None, Some((_, id))) => format!("A message that is given `{id}` shows this text"),
            (None, None) => "The engine uses it in its own output".to_owned(),
        };
        tables.add(line, &[&format!("`{signature}`"), text, &example]);
    }
    keep("messages.md", "Messages", &tables.page);
}

const GENERATIONS: &str = "\
Every mechanic that depends on `Generation` has a constant. Set one under `[Constants]` in your pack to change that mechanic alone.
A description says what happens when the constant is `true`. [Rule sets](../rule-sets.md#switches) has an example.
";

fn names_generation(line: &Line) -> bool {
    USES["Generation"].iter().any(|&other| std::ptr::eq(other, line))
}

#[test]
fn the_reference_of_generations_is_current() {
    let switches = Vec::from_iter(listed().filter(|line| names_generation(line)));
    assert_described(switches.iter().filter(|line| line.about.is_empty()).map(|line| line.code));
    let mut tables = Tables::new(GENERATIONS, &["Constant", "Meaning", "Default"]);
    for line in switches {
        let (name, value) = line.sides();
        tables.add(line, &[&format!("`{name}`"), &line.about, &format!("`{value}`")]);
    }
    keep("generations.md", "Mechanics by generation", &tables.page);
}

#[test]
fn only_constants_test_the_generation() {
    let inline = USES["Generation"].iter().filter(|line| line.section != "[Constants]");
    let inline = Vec::from_iter(inline.map(|line| format!("{}: {}", line.path, line.code)));
    assert!(inline.is_empty(), "give each of these tests a constant: {inline:#?}");
}

const HOOKS: &str = "\
Every hook that a pack on `essentials` and `troops` can handle, as it is declared. [The language](../language.md) explains the keys,
and [The rules of a battle](../battle-rules.md) gives the order in which hooks fire. `rulepack rules eject` writes out the files.

## Expire

The language's own hook, for a condition whose turns have run out.
";

const HOOK_KEYS: [&str; 6] = ["Mode", "Roles", "Args", "Values", "Gives", "Order"];

/// All the sections of one hook, without their steps.
#[derive(Default)]
struct Hook {
    about: Vec<&'static str>,
    keys: Vec<&'static str>,
    files: Vec<String>,
}

fn hooks() -> BTreeMap<&'static str, Hook> {
    let mut hooks = BTreeMap::<&str, Hook>::new();
    for line in listed() {
        let Some(name) = line.section.strip_prefix("[Hook,") else { continue };
        let hook = hooks.entry(first_word(name)).or_default();
        if line.header_of("Hook").is_some() {
            hook.files.push(format!("`{}`", line.path));
            hook.files.dedup();
            if !line.about.is_empty() {
                hook.about.push(&line.about);
            }
        } else if HOOK_KEYS.contains(&first_word(line.key)) {
            hook.keys.push(line.code);
        }
    }
    hooks
}

#[test]
fn the_reference_of_hooks_is_current() {
    let hooks = hooks();
    assert_described(hooks.iter().filter(|(_, hook)| hook.about.is_empty()).map(|(&name, _)| name));
    for (_, site) in DEMO.rules.as_ref().unwrap().program().sites() {
        if let rulepack::lang::SiteKind::Hook(name) = &site.kind {
            assert!(hooks.contains_key(&name[..]) || &name[..] == "Expire", "{name} is left out");
        }
    }
    let mut page = HOOKS.to_owned();
    for (name, hook) in hooks {
        writeln!(page, "\n## {name}\n\n{}\nIn {}.", hook.about.join("\n"), hook.files.join(" and ")).unwrap();
        if !hook.keys.is_empty() {
            writeln!(page, "\n```ini\n{}\n```", hook.keys.join("\n")).unwrap();
        }
    }
    keep("hooks.md", "Hooks", &page);
}

const OLD_NAMES: &str = "\
Each old name still works, in rules, scenarios and saves. `rulepack check` gives a note where a rule uses one, and `--fix` writes the
new name.

| Sort | Old name | New name |
|---|---|---|
";

#[test]
fn the_reference_of_old_names_is_current() {
    let mut page = OLD_NAMES.to_owned();
    for line in listed().filter(|line| line.code.starts_with("Alias ")) {
        let (key, new) = line.sides();
        let (sort, old) = key["Alias ".len()..].split_once(' ').unwrap();
        writeln!(page, "| {sort} | `{old}` | `{new}` |").unwrap();
    }
    keep("old-names.md", "Old names", &page);
}
