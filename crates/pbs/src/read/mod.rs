//! Turns a stack's text into records.
//!
//! Every file is split into sections, with old layouts rewritten as today's. Then the IDs of every kind are
//! declared, and then each record is read from its sections, layer by layer.
//!
//! - Nothing here fails or opens a file.
//! - Time and memory grow in proportion to the text.

mod conventions;
mod declare;
pub(crate) mod legacy;
mod recover;
mod section;
mod usual;

use declare::Plan;

use crate::codecs::apply;
use crate::context::{Context, Conventions, Section, Sections};
use crate::data::{CONVENTION_FILES, EachKind, FORMS_FILE, Record, WHOLE_GAME_FILE, each_kind};
use crate::kinds::{Behaviour, link_families};
use crate::pack::{MACHINES_FILE, review_advice, review_removals};
use crate::{
    Data, Diagnostic, FieldView, Known, Limits, Provenance, Severity, Species, Stack, Version, checks,
};

impl Stack {
    /// Whether a field is one of an old game's keys that is also read into the record which holds it today.
    pub fn has_moved(&self, table: &str, field: &FieldView) -> bool {
        let layer = field.span.and_then(|span| self.layer_of(span));
        let is_old = layer.is_some_and(|layer| layer.version < Version::V20 && !layer.fork);
        is_old && legacy::is_moved_key(table, &field.key)
    }

    /// Reads every record. Diagnostics come sorted by file and position.
    pub fn read(&self, known: &Known) -> (Data, Vec<Diagnostic>) {
        let mut diagnostics = self.diagnostics.clone();
        if known.tolerate_encodings {
            for report in diagnostics.iter_mut().filter(|report| report.is_error()) {
                report.severity = Severity::Warning;
            }
        }

        // A context needs the conventions, so those are read first, with a context that has none.
        let no_conventions = Conventions::default();
        let mut early_cx = Context::new(self, known, &no_conventions);
        let conventions = conventions::read(self, &mut early_cx);
        let (_, in_conventions) = early_cx.finish();
        diagnostics.extend(in_conventions);

        let mut cx = Context::new(self, known, &conventions);
        read_records(self, &mut cx);
        let (data, in_records) = cx.finish();
        diagnostics.extend(in_records);

        diagnostics.sort_by_key(|report| report.span);
        review_removals(&mut diagnostics, &self.sources);
        review_advice(&mut diagnostics, &self.sources);
        (data, diagnostics)
    }
}

fn read_records<'a>(stack: &'a Stack, cx: &mut Context<'a>) {
    read_limits(cx);
    let sections = split_files(stack, cx);
    let sections_of = |file: &str| sections.get(file).map_or(&[][..], Vec::as_slice);

    let plans = declare::every_kind(&sections, cx);
    each_kind(&mut Reader { plans: plans.into_iter(), cx });
    legacy::teach(sections_of(MACHINES_FILE), cx);
    cx.leave_section();
    link_families(&mut cx.data);

    // These checks need every record.
    checks::cycles::evolutions(cx);
    checks::evolution::singular_key(sections_of(Species::KIND.file), cx);
    checks::metadata::required_sections(stack, cx);
}

/// Each source of limits overrides those before it: built-in rule sets, scripts, other layers, and the caller.
fn read_limits(cx: &mut Context) {
    let known = cx.known;
    let sections = cx.conventions.sections("limits", "Limits", "");
    let is_built_in = |section: &&Section| cx.layer(section.header.span).is_some_and(|layer| layer.built_in);
    let built_in_count = sections.iter().take_while(is_built_in).count();
    let (built_in, stated) = sections.split_at(built_in_count);

    let mut limits = Limits::unlimited();
    for (sections, overrides) in [(built_in, &known.script_limits), (stated, &known.limits)] {
        for section in sections {
            apply(&mut limits, &section.entries, cx);
        }
        for (key, limit) in limits.numbers() {
            if let Some(&value) = overrides.get(key) {
                *limit = value;
            }
        }
    }
    cx.data.limits = limits;
}

fn split_files<'a>(stack: &'a Stack, cx: &mut Context<'a>) -> Sections<'a> {
    let mut sections = Sections::default();
    for layer in &stack.layers {
        for file in &layer.record_files {
            // A fork reads only the extra files that its compiler names.
            let is_unread = layer.fork
                && !file.suffix.is_empty()
                && !cx.conventions.knows("ForkSuffixes", "", &file.suffix);
            let holds_records = !CONVENTION_FILES.contains(&file.kind) && file.kind != WHOLE_GAME_FILE;
            if !is_unread && holds_records {
                legacy::split(file, layer, &mut sections, cx);
            }
        }
    }
    // Forms come after all species, since each starts as a copy of one.
    let forms = sections.remove(FORMS_FILE).unwrap_or_default();
    sections.entry(Species::KIND.file).or_default().extend(forms);
    sections
}

struct Reader<'r, 's, 'a> {
    /// One for each kind that is still to be read.
    plans: std::vec::IntoIter<Plan<'s, 'a>>,
    cx: &'r mut Context<'a>,
}

impl<T: Behaviour> EachKind<T> for Reader<'_, '_, '_> {
    fn visit(&mut self) {
        let cx = &mut *self.cx;
        let plan = self.plans.next().unwrap_or_default();
        cx.leave_section();
        cx.kind = T::KIND;
        let template = template::<T>(cx);
        for (id, sections) in T::registry(&cx.data).ids().zip(&plan.records) {
            cx.record = id.index();
            let mut record = read_record(&template, sections, cx);
            record.finish(cx);
            *T::registry_mut(&mut cx.data).edit(id) = record;
        }
        // These define nothing, but their lines are checked so that one run finds every fault.
        for section in plan.rejected {
            read_record(&template, &[section], cx);
        }
        usual::records::<T>(cx);
    }
}

/// A record with its kind's defaults. They may name what this game lacks.
fn template<T: Behaviour>(cx: &mut Context) -> T {
    let mut template = T::default();
    cx.references_may_dangle = true;
    for section in cx.conventions.sections("defaults", T::KIND.file, "") {
        apply(&mut template, &section.entries, cx);
    }
    template.origin_mut().pass_on(Provenance::Default);
    template
}

fn read_record<T: Behaviour>(template: &T, sections: &[&Section], cx: &mut Context) -> T {
    let mut record = template.clone();
    record.origin_mut().header = sections.first().map(|section| section.header.span);
    for (index, section) in sections.iter().enumerate() {
        cx.enter_section(section, index > 0);
        record.read(section, cx);
    }
    record
}
