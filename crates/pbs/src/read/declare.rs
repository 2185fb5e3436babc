//! Gives every record its ID, and decides which sections make it up.
//!
//! - Within a layer an ID is defined once. Across layers, later sections change earlier ones.
//! - Hidden moves come after all others, and give way to any other section with their ID.
//! - Only a header's shape is checked here. The names in it are resolved when the record is read.

use super::context::Declared;
use super::{Context, Section, Sections};
use crate::csv::Cell;
use crate::data::{Class, EachKind, Header, Kind, Record};
use crate::{BerryPlant, Diagnostic, EvolutionMethod, MAX_RECORDS, Role, Severity, Span, Version, text};

/// The sections of one kind.
#[derive(Default)]
pub(super) struct Plan<'s, 'a> {
    /// For each record, its sections, lowest layer first.
    pub records: Vec<Vec<&'s Section<'a>>>,
    /// Sections that define nothing.
    pub rejected: Vec<&'s Section<'a>>,
}

pub(super) struct Declarer<'r, 's, 'a> {
    pub sections: &'s Sections<'a>,
    pub cx: &'r mut Context<'a>,
    pub plans: Vec<Plan<'s, 'a>>,
}

impl EachKind for Declarer<'_, '_, '_> {
    fn visit<T: Record>(&mut self) {
        let (cx, kind) = (&mut *self.cx, T::KIND);
        let mut plan = Plan::default();
        let mut labels = Vec::new();
        let sections = self.sections.get(kind.file).map_or(&[][..], Vec::as_slice);
        let (hidden, open): (Vec<_>, Vec<_>) =
            sections.iter().partition(|section| T::position("Hidden").is_some() && section.is_hidden());
        let has_only_hidden = open.is_empty() && !hidden.is_empty();
        for section in open.into_iter().chain(hidden) {
            cx.enter_section(section, false);
            if cx.mentions.is_recording() {
                note_header(kind, section, cx);
            }
            let is_species =
                |key: &str| T::registry(&cx.data).find(key).is_some_and(|id| !plan.is_form(id.index()));
            let key = if section.is_form {
                form_key(section, is_species)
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
            labels.extend(section.get("Name").map(|name| (name.value.text, section.header.text)));
        }
        if kind.class != Class::Game {
            for name in cx.known.names.get(kind.table).into_iter().flatten() {
                T::registry_mut(&mut cx.data).declare(name);
            }
        }
        if kind.table == EvolutionMethod::KIND.table {
            for (name, &parameter) in &cx.known.evolution_methods {
                let methods = &mut cx.data.evolution_methods;
                if let Some(id) = methods.declare(name) {
                    methods.edit(id).parameter = parameter;
                }
            }
        }
        let count = if has_only_hidden { 0 } else { T::registry(&cx.data).len() };
        cx.declared.insert(kind.table, Declared { count, labels });
        self.plans.push(plan);
    }
}

impl<'s, 'a> Plan<'s, 'a> {
    fn is_form(&self, record: usize) -> bool {
        self.records[record].iter().any(|section| section.is_form)
    }

    fn add(&mut self, record: usize, section: &'s Section<'a>, kind: &Kind, cx: &mut Context) {
        let Some(sections) = self.records.get_mut(record) else { return self.records.push(vec![section]) };
        let Some(last) = sections.last_mut() else { return };
        let layer = |section: &Section| cx.sources.layer(section.header.span.file);
        if section.is_hidden() && !last.is_hidden() {
            return;
        }
        if layer(last) != layer(section) {
            return sections.push(section);
        }
        let replaces = kind.header == Header::Trainer && kind.table == crate::Trainer::KIND.table
            || section.version < Version::V21;
        // Versions 19 and 20 refuse a repeat only in these files.
        let is_checked =
            matches!(kind.file, "abilities" | "moves" | "items" | "pokemon" | "ribbons" | "trainer_types")
                && section.version >= Version::V19
                && !section.is_form
                && !section.fork;
        report_duplicate(last.header.span, section.header, replaces && !is_checked, cx);
        self.rejected.push(if replaces { std::mem::replace(last, section) } else { section });
    }
}

fn note_header(kind: &Kind, section: &Section, cx: &Context) {
    if section.is_form {
        cx.mentions.note(Role::Defines, "Form", section.header.span);
        if let Some(species) = section.header_cells().first() {
            cx.mentions.note(Role::Uses, kind.name, species.span);
        }
    } else if matches!(kind.header, Header::Id | Header::Species) && kind.name != BerryPlant::KIND.name {
        cx.mentions.note(Role::Defines, kind.name, section.header.span);
    }
}

/// A number as a key, which has no leading zeros. An absent one is 0.
fn number<'a>(cell: Option<&Cell<'a>>) -> &'a str {
    cell.map(|cell| cell.text.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0")
}

fn form_key(section: &Section, is_species: impl Fn(&str) -> bool) -> Option<String> {
    let cells = section.header_cells();
    let form = number(cells.get(1)).parse::<i32>().ok().filter(|&form| form > 0)?;
    is_species(cells[0].text).then(|| format!("{}_{form}", cells[0].text))
}

fn key(kind: &Kind, section: &Section, count: usize, cx: &mut Context) -> Option<String> {
    let header = section.header;
    let cells = section.header_cells();
    let text = |index: usize| cells.get(index).map_or("", |cell| cell.text);
    Some(match kind.header {
        Header::Counted => count.to_string(),
        Header::Id | Header::Species => {
            if !header.is_id_in(section.version) {
                report_bad_id(header, cx);
            } else if !header.text.starts_with(|c: char| c.is_ascii()) {
                report_accented_start(header, cx);
            }
            Some(header.text).filter(|id| !id.is_empty())?.to_owned()
        }
        Header::Number if !header.is_digits() => {
            let (found, noun) = (header.text, kind.file);
            let message = text!(
                "a header in {noun}.txt is a number, not `{found}`",
                "las cabeceras de {noun}.txt son números, no `{found}`"
            );
            cx.report(Diagnostic::error("invalid-id", header.span, message));
            return None;
        }
        Header::Number => number(Some(&header)).to_owned(),
        Header::Map => format!("{},{}", number(cells.first()), number(cells.get(1))),
        Header::Trainer if cells.len() < 2 => header.text.to_owned(),
        Header::Trainer => format!("{},{},{}", text(0), text(1), number(cells.get(2))),
        Header::Variant => match (number(cells.get(1)), text(2)) {
            ("0", "") => text(0).to_owned(),
            (variant, "") => format!("{},{variant}", text(0)),
            (variant, third) => format!("{},{variant},{third}", text(0)),
        },
    })
}

fn report_bad_id(header: Cell, cx: &mut Context) {
    let id = header.text;
    let plain: String = id.chars().filter(|&c| crate::syntax::is_word(c)).collect();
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
    let (severity, message) = match replaces {
        true => (
            Severity::Warning,
            text!(
                "`{id}` is defined twice, and only this one counts",
                "`{id}` está definido dos veces y solo cuenta este"
            ),
        ),
        false => (Severity::Error, text!("`{id}` is defined twice", "`{id}` está definido dos veces")),
    };
    let help = if first.file == header.span.file {
        text!(
            "change one of the two headers, or remove one section",
            "cambia una de las dos cabeceras o elimina una sección"
        )
    } else {
        text!(
            "an extra file can add records, but not change them: edit the first",
            "un archivo adicional puede añadir entradas, pero no cambiarlas: edita la primera"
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
            "un pack admite como máximo {MAX_RECORDS} entradas en {file}.txt, así que las demás se omiten"
        );
        Diagnostic::error("too-many-records", span, message)
    });
}
