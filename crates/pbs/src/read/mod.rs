//! Turns a stack's text into records.
//!
//! Every file is split into sections, with old layouts rewritten as today's. Then the IDs of every kind are
//! declared, and then each record is read from its sections, layer by layer.
//!
//! - Nothing here fails or opens a file.
//! - Time and memory grow in proportion to the text.

pub(crate) mod advice;
mod characters;
mod context;
mod conventions;
mod declare;
mod habit;
mod legacy;
mod recover;
mod section;

pub(crate) use context::Context;
pub(crate) use conventions::{CONVENTION_FILES, Conventions};
use declare::Plan;
use rustc_hash::FxHashMap;
pub(crate) use section::{Entry, Section};

use crate::data::{EachKind, FORMS_FILE, Record, each_kind};
use crate::pack::MACHINES_FILE;
use crate::schema::apply::apply;
use crate::{Data, Diagnostic, Known, Limits, Provenance, Severity, Species, Stack, checks};

/// The sections of each kind, by its file's base name.
type Sections<'a> = FxHashMap<&'static str, Vec<Section<'a>>>;

pub(crate) fn read(stack: &Stack, known: &Known) -> (Data, Vec<Diagnostic>) {
    let nothing = Conventions::default();
    let mut early = Context::new(stack, known, &nothing);
    let conventions = Conventions::read(stack, &mut early);
    let mut cx = Context::new(stack, known, &conventions);

    read_limits(stack, &mut cx);
    let sections = split_files(stack, &mut cx);
    let mut declarer = declare::Declarer { sections: &sections, cx: &mut cx, plans: Vec::new() };
    each_kind(&mut declarer);
    let plans = declarer.plans.into_iter();
    each_kind(&mut Reader { plans, cx: &mut cx });
    legacy::teach(sections.get(MACHINES_FILE).map_or(&[], Vec::as_slice), &mut cx);
    cx.leave_section();
    cx.data.link_families();
    checks::whole_pack(stack, &sections, &mut cx);

    let mut diagnostics = stack.diagnostics.clone();
    if known.tolerate_encodings {
        diagnostics.iter_mut().for_each(|report| report.severity = report.severity.max(Severity::Warning));
    }
    diagnostics.extend(early.finish().1);
    let (data, found) = cx.finish();
    diagnostics.extend(found);
    diagnostics.sort_by_key(|report| report.span);
    (data, diagnostics)
}

/// In rising order of weight: the built-in rule sets, the scripts, the other layers, and the caller.
fn read_limits(stack: &Stack, cx: &mut Context) {
    let (mut limits, known) = (Limits::unlimited(), cx.known);
    let sections = cx.conventions.sections("limits", "Limits", "");
    let is_built_in =
        |section: &Section| stack.layer_of(section.header.span).is_some_and(|layer| layer.built_in);
    let (built_in, stated) =
        sections.split_at(sections.iter().take_while(|section| is_built_in(section)).count());
    for (sections, later) in [(built_in, &known.script_limits), (stated, &known.limits)] {
        for section in sections {
            apply(&mut limits, &section.entries, cx);
        }
        for (key, limit) in limits.numbers() {
            *limit = later.get(key).copied().unwrap_or(*limit);
        }
    }
    cx.data.limits = limits;
}

fn split_files<'a>(stack: &'a Stack, cx: &mut Context<'a>) -> Sections<'a> {
    let mut sections = Sections::default();
    for layer in &stack.layers {
        for file in layer.record_files.iter().filter(|file| !CONVENTION_FILES.contains(&file.kind)) {
            if layer.fork
                && !file.suffix.is_empty()
                && !cx.conventions.knows("ForkSuffixes", "", &file.suffix)
            {
                continue;
            }
            legacy::split(file, layer, &mut sections, cx);
        }
    }
    let forms = sections.remove(FORMS_FILE).unwrap_or_default();
    sections.entry(Species::KIND.file).or_default().extend(forms);
    sections
}

struct Reader<'r, 's, 'a> {
    plans: std::vec::IntoIter<Plan<'s, 'a>>,
    cx: &'r mut Context<'a>,
}

impl EachKind for Reader<'_, '_, '_> {
    fn visit<T: Record>(&mut self) {
        let (cx, plan) = (&mut *self.cx, self.plans.next().unwrap_or_default());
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
        checks::usual::records::<T>(cx);
    }
}

/// A record with its kind's defaults. They may name what this game lacks.
fn template<T: Record>(cx: &mut Context) -> T {
    let mut template = T::default();
    cx.references_may_dangle = true;
    for section in cx.conventions.sections("defaults", T::KIND.file, "") {
        apply(&mut template, &section.entries, cx);
    }
    template.origin_mut().pass_on(Provenance::Default);
    template
}

fn read_record<T: Record>(template: &T, sections: &[&Section], cx: &mut Context) -> T {
    let mut record = template.clone();
    record.origin_mut().header = sections.first().map(|section| section.header.span);
    for (index, section) in sections.iter().enumerate() {
        cx.enter_section(section, index > 0);
        record.read(section, cx);
    }
    record
}
