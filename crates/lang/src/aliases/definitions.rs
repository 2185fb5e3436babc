//! Lists what one layer defines and which words it uses, from its text alone, before the layers are merged.

use rulepack_base::Sources;
use rustc_hash::FxHashSet;

use super::{NO_OWNER, Sort};
use crate::declare::is_declaration;
use crate::report::Report;
use crate::syntax::{Edit, Head, Line, Name, Parser, RawSection, Signature};

/// A header or a key that gives a name a meaning.
pub(super) struct Definition<'a, 's> {
    pub sort: Sort,
    pub owner: &'s str,
    pub name: Name<'s>,
    pub purpose: Purpose,
    /// For a function.
    pub signature: Option<&'a Signature<'s>>,
}

/// What the form of a definition tells of its purpose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It can only be meant as something new, as a trait or `Lifetimes += x` is.
    Creates,
    /// It may create something or replace the rule set's, as `Name = 3` under `[Constants]` may.
    Unclear,
    /// It lists what is there already, as `Lifetimes = a, b` mostly does.
    Restates,
}

/// What the key of a declaration defines, such as a constant for a key of `[Constants]`.
pub(crate) fn sort_of_keys(section_kind: &str) -> Option<Sort> {
    match section_kind {
        "Constants" => Some(Sort::Constant),
        "Traits" => Some(Sort::Trait),
        "Messages" => Some(Sort::Message),
        "Vars" => Some(Sort::Field),
        "Properties" => Some(Sort::Property),
        _ => None,
    }
}

/// What the name in a header stands for, and its owner.
pub(crate) fn sort_of_header(section_kind: &str) -> Option<(Sort, &str)> {
    match section_kind {
        "Hook" => Some((Sort::Hook, NO_OWNER)),
        "Template" => Some((Sort::Template, NO_OWNER)),
        _ if is_declaration(section_kind) => None,
        kind => Some((Sort::Id, kind)),
    }
}

/// Whether the section could create the thing in its header. One that edits a list extends an existing thing.
pub(crate) fn could_create(section: &RawSection<'_>) -> bool {
    section.lines.iter().all(|line| line.edit == Edit::Set)
}

pub(super) fn definitions<'a, 's>(
    sources: &'s Sources,
    sections: &'a [RawSection<'s>],
) -> Vec<Definition<'a, 's>> {
    let mut found = Vec::new();
    for section in sections {
        if let Some(name) = section.header.name
            && let Some((sort, owner)) = sort_of_header(section.header.kind.text)
            && could_create(section)
        {
            found.push(Definition { sort, owner, name, purpose: Purpose::Unclear, signature: None });
        }
        for line in section.lines.iter().filter(|line| line.has_value()) {
            add_key(sources, section, line, &mut found);
        }
    }
    found
}

fn add_key<'a, 's>(
    sources: &'s Sources,
    section: &RawSection<'s>,
    line: &'a Line<'s>,
    found: &mut Vec<Definition<'a, 's>>,
) {
    let kind = section.header.kind.text;
    let section_name = section.header.name.map_or(NO_OWNER, |name| name.text);
    let mut add = |sort: Sort, name, purpose, signature| {
        let owner = if sort.has_owner() { section_name } else { NO_OWNER };
        found.push(Definition { sort, owner, name, purpose, signature });
    };
    match (&line.head, kind) {
        (Head::Function(signature), _) => {
            add(Sort::Function, signature.name, Purpose::Unclear, Some(signature))
        }
        (Head::Step(name, _), _) => add(Sort::Step, *name, Purpose::Unclear, None),
        (Head::Gate(name), _) => add(Sort::Gate, *name, Purpose::Unclear, None),
        (Head::Word(Name { text: "Lifetimes", .. }, _), "Table")
        | (Head::Word(Name { text: "Values", .. }, _), "Kind") => {
            let sort = if kind == "Table" { Sort::Lifetime } else { Sort::Id };
            let purpose = if line.edit == Edit::Add { Purpose::Creates } else { Purpose::Restates };
            // Mistakes in the list are reported when its section is declared.
            let mut unheard = Report::default();
            let Ok(mut parser) = Parser::flat(sources, line.value, &mut unheard) else { return };
            for name in parser.list(Parser::name).unwrap_or_default() {
                add(sort, name, purpose, None);
            }
        }
        (Head::Word(name, _), "Traits") => add(Sort::Trait, *name, Purpose::Creates, None),
        // A translation is of a message that is there already.
        (Head::Word(..), "Messages") if section_name != "en" => {}
        (Head::Word(name, _), _) => {
            if let Some(sort) = sort_of_keys(kind) {
                add(sort, *name, Purpose::Unclear, None);
            }
        }
        (Head::On { .. }, _) => {}
    }
}

/// Every word in the values of these sections, but for comments and prose.
pub(super) fn words_used<'s>(sources: &'s Sources, sections: &[RawSection<'s>]) -> FxHashSet<&'s str> {
    let mut words = FxHashSet::default();
    for section in sections {
        let holds_prose = matches!(section.header.kind.text, "Messages" | "Traits");
        for line in &section.lines {
            if matches!(line.head, Head::Word(name, _) if holds_prose || name.text == "Inert") {
                continue;
            }
            for text in sources.slice(line.value).split(['\n', '\r']) {
                let code = text.split('#').next().unwrap_or_default();
                words.extend(code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
            }
        }
    }
    words
}
