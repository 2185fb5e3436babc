//! The state of one reading: the records so far, the section in hand, and the findings.
//!
//! - The search for near spellings has a budget, so a pack full of misspellings takes linear time.

mod conventions;
mod findings;
mod habit;
mod invisible;
mod section;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use conventions::Conventions;
use findings::{Cause, Findings};
pub(crate) use section::{Entry, Section, Sections};

use crate::csv::Cell;
use crate::data::{Class, KINDS, Kind, Record};
use crate::formats::Format;
use crate::{
    Data, Diagnostic, Edit, Fix, Id, Known, Layer, MentionLog, Safety, Severity, Sources, Span, Stack,
    Version, text,
};

/// How many names may be compared in all, in search of near spellings.
const SEARCH_BUDGET: usize = 3_000_000;

/// A list of up to this many names is searched without using the budget.
const SHORT_LIST: usize = 100;

/// A count that no habit reaches.
const NEVER: usize = usize::MAX;

/// How often a file of a core kind must do something for it to count as deliberate.
const THROUGHOUT: usize = 50;

/// The kinds whose grammar plugins seldom change.
const CORE_TABLES: [&str; 7] = ["types", "abilities", "moves", "items", "species", "trainers", "encounters"];

/// Whether a layer is an Essentials game. Every game has metadata, and few have a `pack.txt`.
pub(crate) fn is_game(layer: &Layer) -> bool {
    layer.manifest.is_none() || layer.record_files.iter().any(|file| file.kind == "metadata")
}

/// What the files and the caller define of one kind.
pub(crate) struct Declared<'a> {
    pub count: usize,
    /// The display name and the ID of each record that has a display name.
    pub labels: Vec<(&'a str, &'a str)>,
}

pub(crate) struct Context<'a> {
    stack: &'a Stack,
    pub sources: &'a Sources,
    pub known: &'a Known,
    pub mentions: &'a MentionLog,
    pub conventions: &'a Conventions<'a>,
    pub data: Data,
    /// The kind being read.
    pub kind: &'static Kind,
    /// The position in its registry of the record being read.
    pub record: usize,
    /// The version that the section in hand is written for.
    pub version: Version,
    /// The section in hand is from an engine that branched off Essentials.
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
    pub declared: FxHashMap<&'static str, Declared<'a>>,
    /// By table: the names that a script is taken to define.
    assumed: FxHashMap<&'static str, FxHashSet<String>>,
    findings: Findings,
    /// The header of the section in hand.
    header: Option<Span>,
    /// The headers of the sections in which a value could not be read.
    faulty: FxHashSet<Span>,
    search_budget: std::cell::Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(stack: &'a Stack, known: &'a Known, conventions: &'a Conventions<'a>) -> Self {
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
            findings: Findings::default(),
            header: None,
            faulty: FxHashSet::default(),
            search_budget: SEARCH_BUDGET.into(),
        }
    }

    /// A section of the file in hand.
    pub fn new_section<'t>(&self, header: Cell<'t>, entries: Vec<Entry<'t>>) -> Section<'t> {
        Section {
            header,
            header_parts: None,
            entries,
            version: self.version,
            fork: self.fork,
            is_form: false,
        }
    }

    pub fn enter_section(&mut self, section: &Section, is_overlay: bool) {
        self.version = section.version;
        self.fork = section.fork;
        self.is_overlay = is_overlay;
        self.empty_clears = is_overlay || self.kind.class != Class::Game;
        self.references_may_dangle = section.is_hidden();
        self.errors_are_warnings = section.fork;
        self.header = Some(section.header.span);
    }

    pub fn leave_section(&mut self) {
        self.version = Version::V21;
        self.fork = false;
        self.is_overlay = false;
        self.empty_clears = true;
        self.references_may_dangle = false;
        self.errors_are_warnings = false;
        self.header = None;
    }

    pub fn finish(self) -> (Data, Vec<Diagnostic>) {
        (self.data, self.findings.finish(self.known.scripts_searched))
    }
}

/// Reporting.
impl Context<'_> {
    pub fn report(&mut self, mut report: Diagnostic) {
        if report.is_error() {
            self.faulty.extend(self.header);
            if self.errors_are_warnings {
                report.severity = Severity::Warning;
            }
        }
        let written = self.sources.slice(report.span);
        invisible::name_invisible(&mut report, written);
        self.findings.list.push(report);
    }

    /// Reports a finding the first time that `cause` is met. Later times add their place to it.
    pub fn report_shared(&mut self, cause: &[&str], span: Span, describe: impl FnOnce(&Self) -> Diagnostic) {
        let cause = self.cause(cause);
        let Some(&index) = self.findings.causes.get(&cause) else {
            self.findings.causes.insert(cause, self.findings.list.len());
            self.report(describe(self));
            return;
        };
        if self.findings.list[index].is_error() {
            self.faulty.extend(self.header);
        }
        self.findings.add_place(index, span, self.sources);
    }

    fn cause(&self, parts: &[&str]) -> Cause {
        Cause { parts: parts.join("\n"), is_harmless: self.errors_are_warnings }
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
        let index = self.findings.causes[&self.cause(cause)];
        let fix = self.findings.list[index].fix.get_or_insert(Fix { safety, edits: Vec::new() });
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
    pub fn report_value(&mut self, key: &str, value: Cell, report: Diagnostic) {
        let is_allowed = || self.script_formats(key).any(|format| format.accepts(&value.split()));
        let may_be_deliberate = !self.has_scripts(report.span) || is_allowed();
        self.report_habit(key, report, may_be_deliberate);
    }

    fn report_habit(&mut self, key: &str, report: Diagnostic, may_be_deliberate: bool) {
        // A finding with no key is about the shape of a line. No plugin changes that, or reads decimal commas.
        let is_always_a_mistake = !may_be_deliberate || key.is_empty() || report.code == "decimal-comma";
        let deliberate_from = if is_always_a_mistake || self.kind.class != Class::Game {
            NEVER
        } else if CORE_TABLES.contains(&self.kind.table) {
            THROUGHOUT
        } else {
            0
        };
        self.findings.count_in_habit(key, &report, deliberate_from);
        self.report(report);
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

    /// Whether so much has been found that further unknown names are not worth reporting apart.
    pub fn is_flooded(&self) -> bool {
        self.findings.is_flooded()
    }
}

/// What is known about the game.
impl<'a> Context<'a> {
    /// The formats that the game's scripts give for `key` in the kind being read.
    pub fn script_formats(&self, key: &str) -> impl Iterator<Item = &'a Format> {
        let own = self.kind.name;
        self.known.schemas.formats(key).filter(move |format| {
            // Many kinds share keys such as `Name`, so a format that takes anything must be this kind's own.
            let is_of_other_kind = KINDS.iter().any(|kind| kind.name == format.class);
            format.class == own || !is_of_other_kind && !format.is_open_ended()
        })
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
        let Some(own) = files.find(|file| file.kind == kind.file && file.suffix.is_empty()) else {
            return format!("{}.txt", kind.file);
        };
        let path = self.sources.path(own.file);
        path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
    }

    pub fn is_fork(&self, span: Span) -> bool {
        self.stack.layer_of(span).is_some_and(|layer| layer.fork)
    }

    /// How many records of a kind the files and the caller define.
    pub fn declared(&self, kind: &Kind) -> usize {
        self.declared.get(kind.table).map_or(0, |declared| declared.count)
    }

    /// The ID of the record that is displayed as `label`, ignoring case and spaces.
    pub fn id_for_label(&self, kind: &Kind, label: &str) -> Option<&'a str> {
        let declared = self.declared.get(kind.table)?;
        if !self.may_search(declared.count) {
            return None;
        }
        let wanted: Vec<_> = letters(label).collect();
        let (_, id) = declared.labels.iter().find(|(known, _)| letters(known).eq(wanted.iter().copied()))?;
        Some(*id)
    }

    /// The record whose key is `name`, ignoring case.
    pub fn find_in_any_case<T: Record>(&self, name: &str) -> Option<Id<T>> {
        let registry = T::registry(&self.data);
        // Nearly all IDs are in capitals, so the slow search is seldom needed.
        let found = registry.find(name).or_else(|| registry.find(&name.to_uppercase()));
        if found.is_none() && self.may_search(registry.len()) {
            return registry.find_ignoring_case(name);
        }
        found
    }

    /// Takes it that a script defines `name`. Each use is still reported.
    pub fn assume(&mut self, kind: &Kind, name: &str) {
        self.assumed.entry(kind.table).or_default().insert(name.to_owned());
    }

    pub fn is_assumed(&self, kind: &Kind, name: &str) -> bool {
        self.assumed.get(kind.table).is_some_and(|names| names.contains(name))
    }

    /// Whether the budget allows comparing a name with this many others. If so, they are taken from it.
    pub fn may_search(&self, names: usize) -> bool {
        if names <= SHORT_LIST {
            return true;
        }
        let Some(left) = self.search_budget.get().checked_sub(names) else { return false };
        self.search_budget.set(left);
        true
    }
}

/// The letters and digits of `text`, in lower case.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
