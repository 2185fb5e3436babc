//! The state of one reading: the records so far, the section in hand, and the findings.
//!
//! - Findings with one cause are gathered into one diagnostic, whose other places are `related`.
//! - The search for near spellings has a budget, so a pack full of misspellings takes linear time.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::habit::{self, Habit};
use super::{Conventions, Section, characters};
use crate::data::{Class, KINDS, Kind, Record};
use crate::formats::Format;
use crate::{
    Data, Diagnostic, Edit, FileId, Fix, Id, Known, Layer, Safety, Severity, Sources, Span, Stack, Version,
    checks, text,
};

/// How many names may be compared in all, in search of near spellings.
const SEARCH_BUDGET: usize = 3_000_000;

/// How many distinct causes are reported apart.
const FLOOD: usize = 1000;

/// How often a file of a core kind must do something for it to count as deliberate.
const THROUGHOUT: usize = 50;

/// The kinds whose grammar plugins seldom change.
const CORE_TABLES: [&str; 7] = ["types", "abilities", "moves", "items", "species", "trainers", "encounters"];

/// Whether a layer is an Essentials game. Every game has metadata, and few have a `pack.txt`.
pub(super) fn is_game(layer: &Layer) -> bool {
    layer.manifest.is_none() || layer.record_files.iter().any(|file| file.kind == "metadata")
}

/// What the files and the caller define of one kind.
pub(super) struct Declared<'a> {
    pub count: usize,
    /// The display name and the ID of each record that has a display name.
    pub labels: Vec<(&'a str, &'a str)>,
}

pub(crate) struct Context<'a> {
    stack: &'a Stack,
    pub sources: &'a Sources,
    pub known: &'a Known,
    pub mentions: &'a crate::MentionLog,
    pub conventions: &'a Conventions<'a>,
    pub data: Data,
    /// The kind being read, and the position of the record in its registry.
    pub kind: &'static Kind,
    pub record: usize,
    /// The version that the section in hand is written for.
    pub version: Version,
    pub fork: bool,
    /// The file in hand is part of an Essentials game, and not only of a pack.
    pub read_by_game: bool,
    /// An earlier layer has a section for the same record.
    pub is_overlay: bool,
    /// `Key =` empties the field, where Essentials would refuse it.
    pub empty_clears: bool,
    /// An unknown name is dropped without a word.
    pub references_may_dangle: bool,
    /// The game survives any fault here.
    pub errors_are_warnings: bool,
    /// The caller's flags, in lower case.
    pub known_flags: FxHashSet<String>,
    /// By table.
    pub(super) declared: FxHashMap<&'static str, Declared<'a>>,
    assumed: FxHashMap<&'static str, FxHashSet<String>>,
    diagnostics: Vec<Diagnostic>,
    /// The header of the section in hand, and those of the sections in which a value could not be read.
    header: Option<Span>,
    faulty: FxHashSet<Span>,
    causes: FxHashMap<(String, bool), usize>,
    alike: FxHashMap<(&'static str, FileId, String), Habit>,
    search_budget: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn new(stack: &'a Stack, known: &'a Known, conventions: &'a Conventions<'a>) -> Self {
        Self {
            stack,
            sources: &stack.sources,
            known,
            mentions: &stack.mentions,
            conventions,
            data: Data::default(),
            kind: KINDS[0],
            record: 0,
            version: Version::V21,
            fork: false,
            read_by_game: false,
            is_overlay: false,
            empty_clears: true,
            references_may_dangle: false,
            errors_are_warnings: false,
            known_flags: known.flags.iter().map(|flag| flag.to_lowercase()).collect(),
            declared: FxHashMap::default(),
            assumed: FxHashMap::default(),
            diagnostics: Vec::new(),
            header: None,
            faulty: FxHashSet::default(),
            causes: FxHashMap::default(),
            alike: FxHashMap::default(),
            search_budget: Cell::new(SEARCH_BUDGET),
        }
    }

    pub(super) fn enter_section(&mut self, section: &Section, is_overlay: bool) {
        (self.version, self.fork, self.is_overlay) = (section.version, section.fork, is_overlay);
        self.empty_clears = is_overlay || self.kind.class != Class::Game;
        self.references_may_dangle = section.is_hidden();
        self.errors_are_warnings = section.fork;
        self.header = Some(section.header.span);
    }

    pub fn leave_section(&mut self) {
        (self.version, self.fork, self.is_overlay, self.empty_clears) = (Version::V21, false, false, true);
        (self.references_may_dangle, self.errors_are_warnings) = (false, false);
        self.header = None;
    }

    pub fn report(&mut self, mut report: Diagnostic) {
        let span = report.span;
        self.faulty.extend(self.header.filter(|_| report.is_error()));
        if self.errors_are_warnings {
            report.severity = report.severity.max(Severity::Warning);
        }
        characters::name_invisible(&mut report, self.sources.slice(span));
        self.diagnostics.push(report);
    }

    /// Reports a finding the first time that `cause` is met. Later times add their place to it.
    pub fn report_shared(&mut self, cause: &[&str], span: Span, describe: impl FnOnce(&Self) -> Diagnostic) {
        let cause = (cause.join("\n"), self.errors_are_warnings);
        let Some(&index) = self.causes.get(&cause) else {
            self.causes.insert(cause, self.diagnostics.len());
            return self.report(describe(self));
        };
        let report = &mut self.diagnostics[index];
        self.faulty.extend(self.header.filter(|_| report.is_error()));
        let message = text!("also here", "también aquí");
        report.related.push(crate::Related::new(crate::Relation::Same, span, message));
        if let Some(fix) = &mut report.fix
            && let Some(first) = fix.edits.first().filter(|first| first.span == report.span)
            && self.sources.slice(first.span) == self.sources.slice(span)
        {
            fix.edits.push(Edit { span, replacement: first.replacement.clone() });
        }
    }

    /// Like [`Self::report_shared`], for a cause whose every place has a repair of its own.
    pub fn report_with_edit(
        &mut self,
        cause: &[&str],
        edit: Edit,
        safety: Safety,
        describe: impl FnOnce() -> Diagnostic,
    ) {
        self.report_shared(cause, edit.span, |_| describe());
        let index = self.causes[&(cause.join("\n"), self.errors_are_warnings)];
        let fix = self.diagnostics[index].fix.get_or_insert(Fix { safety, edits: Vec::new() });
        // Where the text is the same as at the first place, `report_shared` has copied the first edit.
        if fix.edits.last().is_some_and(|copied| copied.span == edit.span) {
            fix.edits.pop();
        }
        fix.edits.push(edit);
    }

    /// Reports a finding about `key`. If a file has many alike, they become one diagnostic in the end.
    pub fn report_alike(&mut self, key: &str, report: Diagnostic) {
        // With all the scripts in sight, a changed layout would show. A changed test of a move's power would not.
        let may_be_deliberate =
            !self.has_scripts(report.span) || report.is_error() && report.code == "power-and-category";
        self.report_habit(key, report, may_be_deliberate);
    }

    /// Like [`Self::report_alike`], for a fault in `value` that a script's own format for `key` may allow.
    pub fn report_value(&mut self, key: &str, value: crate::csv::Cell, report: Diagnostic) {
        let is_allowed = || self.script_formats(key).any(|format| format.accepts(&value.split()));
        let may_be_deliberate = !self.has_scripts(report.span) || is_allowed();
        self.report_habit(key, report, may_be_deliberate);
    }

    fn report_habit(&mut self, key: &str, report: Diagnostic, may_be_deliberate: bool) {
        let habit = self.alike.entry((report.code, report.span.file, key.to_owned())).or_default();
        habit.findings.push(self.diagnostics.len());
        habit.deliberate_from = match self.kind.class {
            _ if !may_be_deliberate || key.is_empty() || report.code == "decimal-comma" => usize::MAX,
            Class::Game if CORE_TABLES.contains(&self.kind.table) => THROUGHOUT,
            Class::Game => 0,
            _ => usize::MAX,
        };
        self.report(report);
    }

    /// The formats that the game's scripts give for `key` in the kind being read.
    pub fn script_formats(&self, key: &str) -> impl Iterator<Item = &'a Format> {
        let own = self.kind.name;
        self.known.schemas.formats(key).filter(move |format| {
            // Many kinds share keys such as `Name`, so a format that takes anything must be this kind's own.
            let is_of_other_kind = KINDS.iter().any(|kind| kind.name == format.class);
            format.class == own || !is_of_other_kind && !format.is_open_ended()
        })
    }

    /// Reports that a section lacks a key without which the game does not compile.
    pub fn report_required(&mut self, key: &str, header: Span) {
        let message = text!("this section needs a `{key}` line", "esta sección necesita una línea `{key}`");
        let help = text!("add a line for `{key}`", "añade una línea para `{key}`");
        self.report(Diagnostic::error("missing-key", header, message).help(help));
    }

    /// Notes that an error was reported for the section with this header, before it was read.
    pub fn mark_faulty(&mut self, header: Span) {
        self.faulty.insert(header);
    }

    /// Whether the section with this header has had an error, which may be why a value is absent.
    pub fn was_faulty(&self, header: Option<Span>) -> bool {
        header.is_some_and(|header| self.faulty.contains(&header))
    }

    pub fn layer(&self, span: Span) -> Option<&'a Layer> {
        self.stack.layer_of(span)
    }

    /// Whether all the scripts of the game that `span` is in were searched.
    pub fn has_scripts(&self, span: Span) -> bool {
        self.sources.layer(span.file).is_some_and(|layer| self.known.scripted_layers.contains(&layer))
    }

    /// Whether `span` is in a file that Essentials compiles, and not in a pack made only for rulepack.
    pub fn is_in_game(&self, span: Span) -> bool {
        self.has_scripts(span) || self.layer(span).is_some_and(is_game)
    }

    /// What the pack that `span` is in calls its file of `kind`. Old versions have other names.
    pub fn file_name(&self, kind: &Kind, span: Span) -> String {
        let mut files = self.layer(span).into_iter().flat_map(|layer| &layer.record_files);
        let own = files.find(|file| file.kind == kind.file && file.suffix.is_empty());
        let name = own.and_then(|own| self.sources.path(own.file).rsplit(['/', '\\']).next());
        name.map_or_else(|| format!("{}.txt", kind.file), str::to_owned)
    }

    pub fn is_fork(&self, span: Span) -> bool {
        self.stack.layer_of(span).is_some_and(|layer| layer.fork)
    }

    /// How many records of a kind the files and the caller define.
    pub fn declared(&self, kind: &Kind) -> usize {
        self.declared.get(kind.table).map_or(0, |declared| declared.count)
    }

    /// The ID of the record that is displayed as `label`, give or take case and spaces.
    pub fn id_for_label(&self, kind: &Kind, label: &str) -> Option<&'a str> {
        let labels =
            &self.declared.get(kind.table).filter(|declared| self.may_search(declared.count))?.labels;
        let letters =
            |text: &'a str| text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        let wanted: Vec<_> =
            label.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        labels.iter().find(|(known, _)| letters(known).eq(wanted.iter().copied())).map(|&(_, id)| id)
    }

    /// The record whose key is `name`, give or take case.
    pub fn find_in_any_case<T: Record>(&self, name: &str) -> Option<Id<T>> {
        let registry = T::registry(&self.data);
        let slowly = || self.may_search(registry.len()).then(|| registry.find_ignoring_case(name))?;
        registry.find(name).or_else(|| registry.find(&name.to_uppercase())).or_else(slowly)
    }

    /// Takes it that a script defines `name`. Each use is still reported.
    pub fn assume(&mut self, kind: &Kind, name: &str) {
        self.assumed.entry(kind.table).or_default().insert(name.to_owned());
    }

    pub fn is_assumed(&self, kind: &Kind, name: &str) -> bool {
        self.assumed.get(kind.table).is_some_and(|names| names.contains(name))
    }

    /// Whether so much has been found that further unknown names are not worth reporting apart.
    pub fn is_flooded(&self) -> bool {
        self.causes.len() >= FLOOD
    }

    /// Whether the budget allows comparing a name with this many others. Short lists are free.
    pub fn may_search(&self, names: usize) -> bool {
        names <= 100
            || self.search_budget.get().checked_sub(names).map(|left| self.search_budget.set(left)).is_some()
    }

    pub(super) fn finish(mut self) -> (Data, Vec<Diagnostic>) {
        self.diagnostics = habit::collapse(self.diagnostics, self.alike.into_values());
        if !self.known.scripts_searched {
            self.diagnostics.iter_mut().for_each(checks::limits::allow_for_scripts);
        }
        (self.data, self.diagnostics)
    }
}
