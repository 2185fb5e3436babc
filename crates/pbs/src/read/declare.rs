//! Gives every record its ID, and decides which sections make it up.
//!
//! - Within a layer an ID is defined once. Across layers, later sections change earlier ones.
//! - Hidden moves come after all others, and give way to any other section with their ID.
//! - Only a header's shape is checked here. The names in it are resolved when the record is read.

use crate::context::{Context, Declared, Section, Sections};
use crate::csv::Cell;
use crate::data::{Class, EachKind, Header, Kind, each_kind};
use crate::kinds::Behaviour;
use crate::syntax::is_word;
use crate::{
    BerryPlant, Diagnostic, EvolutionMethod, MAX_RECORDS, Role, Severity, Span, Trainer, Version, text,
};

/// The sections of one kind.
#[derive(Default)]
pub(super) struct Plan<'s, 'a> {
    /// For each record, its sections, lowest layer first.
    pub records: Vec<Vec<&'s Section<'a>>>,
    /// Sections that define nothing.
    pub rejected: Vec<&'s Section<'a>>,
}

/// Declares the IDs of every kind, and gives a plan for each kind in turn.
pub(super) fn every_kind<'s, 'a>(sections: &'s Sections<'a>, cx: &mut Context<'a>) -> Vec<Plan<'s, 'a>> {
    let mut declarer = Declarer { sections, cx, plans: Vec::new() };
    each_kind(&mut declarer);
    declarer.plans
}

struct Declarer<'r, 's, 'a> {
    sections: &'s Sections<'a>,
    cx: &'r mut Context<'a>,
    plans: Vec<Plan<'s, 'a>>,
}

impl<T: Behaviour> EachKind<T> for Declarer<'_, '_, '_> {
    fn visit(&mut self) {
        let cx = &mut *self.cx;
        let kind = T::KIND;
        let sections = self.sections.get(kind.file).map_or(&[][..], Vec::as_slice);
        let may_hide = T::position("Hidden").is_some();
        let (hidden, visible): (Vec<_>, Vec<_>) =
            sections.iter().partition(|section| may_hide && section.is_hidden());
        let has_only_hidden = visible.is_empty() && !hidden.is_empty();

        T::registry_mut(&mut cx.data).reserve(sections.len());
        let mut plan = Plan::default();
        let mut labels = Vec::new();
        for section in visible.into_iter().chain(hidden) {
            cx.enter_section(section, false);
            if cx.mentions.is_recording() {
                note_header(kind, section, cx);
            }
            let key = if section.is_form {
                form_key(section, &plan, cx)
            } else {
                key(kind, section, plan.records.len(), cx)
            };
            let Some(key) = key else {
                plan.rejected.push(section);
                continue;
            };
            match T::registry_mut(&mut cx.data).declare(&key) {
                Some(id) => plan.add(id.index(), section, kind, cx),
                None => report_full(kind, section.header.span, cx),
            }
            if let Some(name) = section.get("Name") {
                labels.push((name.value.text, section.header.text));
            }
        }
        declare_known::<T>(cx);

        // A rule set's own moves must not hide that the game has no file of moves.
        let count = if has_only_hidden { 0 } else { T::registry(&cx.data).len() };
        cx.declared.insert(kind.table, Declared { count, labels });
        self.plans.push(plan);
    }
}

/// Declares the names that the caller found in scripts or settings.
fn declare_known<T: Behaviour>(cx: &mut Context) {
    if T::KIND.class != Class::Game
        && let Some(names) = cx.known.names.get(T::KIND.table)
    {
        for name in names {
            T::registry_mut(&mut cx.data).declare(name);
        }
    }
    if T::KIND.is::<EvolutionMethod>() {
        let methods = &mut cx.data.evolution_methods;
        for (name, &parameter) in &cx.known.evolution_methods {
            if let Some(id) = methods.declare(name) {
                methods.edit(id).parameter = parameter;
            }
        }
    }
}

impl<'s, 'a> Plan<'s, 'a> {
    fn is_form(&self, record: usize) -> bool {
        self.records[record].iter().any(|section| section.is_form)
    }

    /// Adds a section to the record at this position, which is new if it is past the last.
    fn add(&mut self, record: usize, section: &'s Section<'a>, kind: &Kind, cx: &mut Context) {
        let Some(sections) = self.records.get_mut(record) else {
            self.records.push(vec![section]);
            return;
        };
        let Some(last) = sections.last_mut() else { return };
        if section.is_hidden() && !last.is_hidden() {
            return;
        }
        let layer = |section: &Section| cx.sources.layer(section.header.span.file);
        if layer(last) != layer(section) {
            sections.push(section);
            return;
        }

        // The ID is repeated within one layer.
        let later_wins = kind.is::<Trainer>() || section.version < Version::V21;
        // Versions 19 and 20 refuse a repeat only in these files.
        let is_refused =
            matches!(kind.file, "abilities" | "moves" | "items" | "pokemon" | "ribbons" | "trainer_types")
                && section.version >= Version::V19
                && !section.is_form
                && !section.fork;
        report_duplicate(last.header.span, section.header, later_wins && !is_refused, cx);
        let loser = if later_wins { std::mem::replace(last, section) } else { section };
        self.rejected.push(loser);
    }
}

/// Notes what a header defines, for editors. A berry plant's header only names an item.
fn note_header(kind: &Kind, section: &Section, cx: &Context) {
    if section.is_form {
        cx.mentions.note(Role::Defines, "Form", section.header.span);
        if let Some(species) = section.header_cells().first() {
            cx.mentions.note(Role::Uses, kind.name, species.span);
        }
    } else if matches!(kind.header, Header::Id | Header::Species) && !kind.is::<BerryPlant>() {
        cx.mentions.note(Role::Defines, kind.name, section.header.span);
    }
}

/// The key `SPECIES_n` of a form. There is none if its header does not name a species and a number above 0.
fn form_key(section: &Section, plan: &Plan, cx: &Context) -> Option<String> {
    let [species, number, ..] = section.header_cells()[..] else { return None };
    let form = number.text.parse::<i32>().ok().filter(|&form| form > 0)?;
    let base = cx.data.species.find(species.text)?;
    if plan.is_form(base.index()) {
        return None;
    }
    Some(format!("{}_{form}", species.text))
}

/// The key of the record that a section defines. `count` records of its kind come before it.
fn key(kind: &Kind, section: &Section, count: usize, cx: &mut Context) -> Option<String> {
    let header = section.header;
    let has_fields = matches!(kind.header, Header::Map | Header::Trainer | Header::Variant);
    let cells = if has_fields { section.header_cells() } else { Vec::new() };
    let field = |index: usize| cells.get(index).copied().unwrap_or_default();
    let key = match kind.header {
        Header::Counted => count.to_string(),
        Header::Id | Header::Species => return id_key(section, cx),
        Header::Number if header.is_digits() => header.without_zeros().to_owned(),
        Header::Number => {
            report_not_a_number(kind, header, cx);
            return None;
        }
        Header::Map => format!("{},{}", field(0).without_zeros(), field(1).without_zeros()),
        Header::Trainer if cells.len() < 2 => header.text.to_owned(),
        Header::Trainer => format!("{},{},{}", field(0).text, field(1).text, field(2).without_zeros()),
        Header::Variant => {
            let id = field(0).text;
            match (field(1).without_zeros(), field(2).text) {
                ("0", "") => id.to_owned(),
                (variant, "") => format!("{id},{variant}"),
                (variant, third) => format!("{id},{variant},{third}"),
            }
        }
    };
    Some(key)
}

/// A bad ID is reported but still defined, so that its uses are not reported too.
fn id_key(section: &Section, cx: &mut Context) -> Option<String> {
    let header = section.header;
    if !header.is_id_in(section.version) {
        report_bad_id(header, cx);
    } else if !header.text.starts_with(|c: char| c.is_ascii()) {
        report_accented_start(header, cx);
    }
    if header.is_empty() { None } else { Some(header.text.to_owned()) }
}

fn report_not_a_number(kind: &Kind, header: Cell, cx: &mut Context) {
    let found = header.text;
    let file = kind.file;
    let message = text!(
        "a header in {file}.txt is a number, not `{found}`",
        "las cabeceras de {file}.txt son números, no `{found}`"
    );
    let help = text!("write only digits between the brackets", "escribe solo cifras entre los corchetes");
    cx.report(Diagnostic::error("invalid-id", header.span, message).help(help));
}

fn report_bad_id(header: Cell, cx: &mut Context) {
    let id = header.text;
    let plain: String = id.chars().filter(|&c| is_word(c)).collect();
    let help = text!(
        "an ID has only unaccented letters, digits and `_`, and does not start with a digit",
        "un ID solo lleva letras sin tilde, cifras y `_`, y no empieza por una cifra"
    );
    let mut report = Diagnostic::error(
        "invalid-id",
        header.span,
        text!("`{id}` is not a valid ID", "`{id}` no es un ID válido"),
    );
    if id.is_ascii() && header.reading(&plain).is_id() {
        report = report.suggest(Some(&plain));
    }
    cx.report(report.help(help));
}

/// Old versions make a Ruby constant of each ID, and a constant must start with a plain capital.
fn report_accented_start(header: Cell, cx: &mut Context) {
    let id = header.text;
    let message = text!(
        "`{id}` starts with an accented letter, so the game cannot find it by its ID",
        "`{id}` empieza por una letra con tilde, así que el juego no puede encontrarlo por su ID"
    );
    let help =
        text!("start it with a capital from A to Z", "haz que empiece por una mayúscula de la A a la Z");
    cx.report(Diagnostic::warning("invalid-id", header.span, message).help(help));
}

fn report_duplicate(first: Span, header: Cell, replaces: bool, cx: &mut Context) {
    let id = header.text;
    let severity = if replaces { Severity::Warning } else { Severity::Error };
    let message = if replaces {
        text!(
            "`{id}` is defined twice, and only this one counts",
            "`{id}` está definido dos veces y solo cuenta este"
        )
    } else {
        text!("`{id}` is defined twice", "`{id}` está definido dos veces")
    };
    let help = if first.file == header.span.file {
        text!(
            "change one of the two headers, or remove one section",
            "cambia una de las dos cabeceras o elimina una sección"
        )
    } else {
        text!(
            "an extra file can add records, but not change them: edit the first",
            "un archivo adicional puede añadir registros, pero no cambiarlos: edita el primero"
        )
    };
    let report = Diagnostic::new(severity, "duplicate-id", header.span, message).help(help);
    cx.report(report.related(first, text!("first defined here", "definido primero aquí")));
}

fn report_full(kind: &Kind, span: Span, cx: &mut Context) {
    let file = kind.file;
    cx.report_shared(&["full", file], span, |_| {
        let message = text!(
            "a pack can have at most {MAX_RECORDS} records in {file}.txt, so the rest are left out",
            "un paquete admite como máximo {MAX_RECORDS} registros en {file}.txt, así que los demás se omiten"
        );
        Diagnostic::error("too-many-records", span, message)
    });
}
