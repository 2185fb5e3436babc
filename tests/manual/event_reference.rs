//! Generates `docs/reference/events.md` from the types of events, and from the rule files and their comments.

use std::fmt::Write;

use rulepack::lang::{Field, Shape, Ty};
use rulepack::rules::battle::{Event, EventKind};
use serde_json::Value;

use crate::manual::reference::keep;
use crate::manual::rule_text::{DEMO, LINES, Line};

const OPENING: &str = "\
Every event of a battle, the messages that a screen may want to animate, and every condition. [Events](../events.md) says how to follow
them.
";

const MESSAGES: &str = "
## Messages

A `message` event has the name as its `id`, and each parameter under `values`. To show any [other message](messages.md), its `text` is enough.

| Message | Text | When |
|---|---|---|
";

const CONDITIONS: &str = "
## Conditions

A view and an event give a condition's name. A [situation](../bots.md#starting-from-a-situation) also gives its variables.

| Condition | Holder | Variables | Meaning |
|---|---|---|---|
";

/// A screen needs every message of these files. It needs one of any other file of a battle if that has a comment.
const ALL_NEEDED: [&str; 2] = ["/battle/bag/capture.txt", "/battle/growth/"];

/// The description of a part of a schema, on one line and without its links.
#[track_caller]
fn described(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_else(|| panic!("write a comment on {schema}"));
    let mut parts = text.split("](");
    let first = parts.next().unwrap().to_owned();
    let unlinked = parts.fold(first, |text, rest| text + rest.split_once(')').unwrap().1);
    unlinked.replace(['[', ']'], "").replace('\n', " ")
}

fn write_keys(schema: &Value, page: &mut String) {
    *page += "\n| Key | Meaning |\n|---|---|\n";
    for (key, about) in schema["properties"].as_object().unwrap().iter().filter(|(key, _)| *key != "event") {
        let is_required = schema["required"].as_array().is_some_and(|keys| keys.iter().any(|it| it == key));
        writeln!(page, "| `{key}`{} | {} |", if is_required { "" } else { "?" }, described(about)).unwrap();
    }
}

fn write_events(page: &mut String) {
    *page += "\n## Keys that any event may have\n\n`event` is its kind, and `text` its sentence. A key marked `?` may be left out.\n";
    write_keys(schemars::schema_for!(Event).as_value(), page);
    for kind in schemars::schema_for!(EventKind).as_value()["oneOf"].as_array().unwrap() {
        let name = kind["properties"]["event"]["const"].as_str().unwrap();
        writeln!(page, "\n## `{name}`\n\n{}", described(kind)).unwrap();
        write_keys(kind, page);
    }
}

fn battle_lines() -> impl Iterator<Item = &'static Line> {
    LINES.iter().filter(|line| line.path.starts_with("<essentials>/rules/battle/"))
}

fn write_messages(page: &mut String) {
    *page += MESSAGES;
    for line in battle_lines().filter(|line| line.key_in("[Messages,en]").is_some()) {
        let (signature, text) = line.sides();
        let is_needed = !line.about.is_empty() || ALL_NEEDED.iter().any(|path| line.path.contains(path));
        // A message with no words is for the host.
        if is_needed && text != "-" {
            writeln!(page, "| `{signature}` | {text} | {} |", line.about).unwrap();
        }
    }
}

fn write_conditions(page: &mut String) {
    *page += CONDITIONS;
    let program = DEMO.rules.as_ref().unwrap().program();
    let variable = |(name, field): (&str, Field)| {
        let ty = match field.ty {
            Ty::Id(kind) => program.kind_name(kind).to_owned(),
            Ty::Row(table) => program.table_name(table).to_owned(),
            plain => format!("{plain:?}"),
        };
        if field.shape == Shape::One {
            format!("`{name}: {ty}`")
        } else {
            format!("`{name}`: many of `{ty}`")
        }
    };
    for holder in ["Battler", "Slot", "Side", "Field"] {
        let table = program.table(holder).unwrap();
        let mut names = Vec::from_iter(program.conditions_of(table));
        names.sort_unstable();
        for name in names {
            let is_header = |line: &&Line| {
                line.header_of("Condition").is_some_and(|it| it.split(',').next() == Some(name))
            };
            let Some(about) =
                battle_lines().filter(is_header).map(|line| &line.about).max_by_key(|it| it.len())
            else {
                continue;
            };
            let variables = Vec::from_iter(program.condition_vars(table, name).map(variable)).join(", ");
            writeln!(page, "| `{name}` | {holder} | {variables} | {about} |").unwrap();
        }
    }
}

#[test]
fn the_reference_of_events_is_current() {
    let mut page = OPENING.to_owned();
    write_events(&mut page);
    write_messages(&mut page);
    write_conditions(&mut page);
    keep("events.md", "Events, messages and conditions", &page);
}
