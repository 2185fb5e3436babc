//! Notes, for editors, the names whose meaning follows from a section's header and keys alone.
//!
//! - This runs before layers are merged, so it also sees what a later layer replaces.
//! - Names inside values are noted where they are resolved.

use rulepack_base::Role::{Defines, Uses};

use crate::declare::is_declaration;
use crate::report::Report;
use crate::syntax::{Head, RawSection};

pub(crate) fn section(RawSection { header, lines, .. }: &RawSection<'_>, report: &Report) {
    let log = &report.mentions;
    if !log.is_recording() {
        return;
    }
    let sort = header.kind.text;
    let owner = header.name.map_or("", |name| name.text);
    let is_effect = !is_declaration(sort) && sort != "Template";
    if let Some(span) = header.name.map(|name| name.span) {
        match sort {
            "Hook" => log.note(Defines, "hook", span),
            "Template" => log.note(Defines, "template", span),
            "Table" => log.note(Defines, "table", span),
            "Vars" => log.note(Uses, "table", span),
            _ if is_effect => log.note_with(Defines, || sort.into(), span),
            _ => {}
        }
    }
    for line in lines {
        match (&line.head, sort) {
            (Head::Function(signature), _) => log.note(Defines, "function", signature.name.span),
            (Head::On { hooks, .. }, _) => {
                for hook in hooks {
                    log.note(Uses, "hook", hook.span);
                }
            }
            (Head::Word(name, _), "Constants") => log.note(Defines, "constant", name.span),
            (Head::Word(name, _), "Traits") => log.note(Defines, "trait", name.span),
            (Head::Word(name, _), "Messages") => {
                log.note(if owner == "en" { Defines } else { Uses }, "message", name.span);
            }
            (Head::Word(name, _), "Vars" | "Properties") => {
                log.note_with(Defines, || field_of(owner), name.span);
            }
            (Head::Word(name, _), _) if is_effect && !name.is_capital() => {
                log.note_with(Uses, || field_of(sort), name.span);
            }
            _ => {}
        }
    }
}

/// The kind of a mention of a table's field or a kind's property.
pub(crate) fn field_of(owner: &str) -> String {
    format!("field of {owner}")
}
