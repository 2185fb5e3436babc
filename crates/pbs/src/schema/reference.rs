//! The codec for the name of another record, and what is said when there is no such record.
//!
//! - All uses of one unknown name make one diagnostic.
//! - A name that a script could define is assumed to exist, unless it is a near miss of a known one or the
//!   scripts were searched.

use std::marker::PhantomData;

use serde_json::Value;

use super::Codec;
use super::scalar::{reject, take};
use crate::csv::{Cell, Cells};
use crate::data::{Class, Kind, Record};
use crate::read::Context;
use crate::syntax::is_invisible;
use crate::{Data, Diagnostic, Fix, Id, Role, Safety, Severity, Span, Version, closest, text};
use rulepack_base::near_miss;

/// The ID of a record of type `T`.
pub(crate) struct Ref<T>(PhantomData<T>);

impl<T: Record> Codec for Ref<T> {
    type Out = Id<T>;

    fn grammar() -> String {
        T::KIND.noun.to_uppercase().replace(' ', "_")
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Id<T>> {
        let cell = take(cells, cx)?;
        let registry = T::registry(&cx.data);
        cx.mentions.note(Role::Uses, T::KIND.name, cell.span);
        let found = registry.find(cell.text);
        if found.is_some() && (T::KIND.class != Class::Scripted || !cx.is_assumed(T::KIND, cell.text)) {
            return found;
        }
        cx.mentions.offer(cell.text, T::KIND.name, registry.keys());
        let today = cx.conventions.old_name("Names", T::KIND.file, cell.text);
        if cx.version < Version::V21
            && let Some(id) = today.and_then(|today| registry.find(today))
        {
            return Some(id);
        }
        // Old compilers put most names into capitals before looking them up.
        if found.is_none()
            && cx.version < Version::V20
            && let Some(id) = cx.find_in_any_case::<T>(cell.text)
        {
            return Some(id);
        }
        if !unknown(T::KIND, cell, cells, cx, &|data| T::registry(data).keys().collect()) {
            return None;
        }
        T::registry_mut(&mut cx.data).declare(cell.text)
    }

    fn write(id: &Id<T>, data: &Data) -> Value {
        T::registry(data).key(*id).into()
    }
}

type Names = dyn Fn(&Data) -> Vec<&str>;

/// Reports a name that is not defined, and says whether to carry on as if it were.
fn unknown(kind: &'static Kind, cell: Cell, cells: &mut Cells, cx: &mut Context, names: &Names) -> bool {
    let (name, span, Kind { noun, plural_es, file, .. }) = (cell.text, cell.span, kind);
    if cx.references_may_dangle {
        return false;
    }
    if name.is_empty() {
        report_gap(span, cx);
        return false;
    }
    if cell.is_digits() && cx.version >= Version::V19 {
        let expected = text!("a name from the {noun} list", "un nombre de la lista de {plural_es}");
        reject::<()>(cell, &expected, None, cells, cx);
        return false;
    }
    if kind.class != Class::Scripted && cx.declared(kind) == 0 {
        cx.report_shared(&["no records", file], span, |_| {
            let message = text!(
                "`{name}` cannot be found, because no {noun} is defined",
                "no se encuentra `{name}` porque no se han definido {plural_es}"
            );
            let help = text!(
                "check that {file}.txt is in the PBS folder",
                "comprueba que {file}.txt esté en la carpeta PBS"
            );
            Diagnostic::error("unknown-name", span, message).help(help)
        });
        return false;
    }
    if kind.class != Class::Scripted && cx.is_flooded() {
        cx.report_shared(&["flood", file], span, |_| {
            let message = text!(
                "`{name}` is not defined, nor are the other names listed with it",
                "`{name}` no está definido, ni tampoco los demás nombres que se indican con él"
            );
            let help = text!(
                "there are too many to report apart; mend the earlier ones first",
                "son demasiados para mostrarlos por separado; corrige antes los anteriores"
            );
            Diagnostic::error("unknown-name", span, message).help(help)
        });
        return false;
    }
    let today = cx.conventions.old_name("Names", file, name).filter(|_| cx.version >= Version::V21);
    let scriptable = kind.class == Class::Scripted && today.is_none() && (cell.is_id() || cell.is_digits());
    let assumed = scriptable && !cx.known.scripts_searched;
    if assumed {
        cx.assume(kind, name);
    }
    cx.report_shared(&["name", file, name], span, |cx| {
        let declared = cx.declared(kind);
        let affordable = cx.may_search(declared);
        let names = if affordable { names(&cx.data) } else { Vec::new() };
        let names = || names.iter().copied().take(declared);
        if assumed && near_miss(name, names()).is_none() {
            return not_in_pbs(kind, cell);
        }
        let mut report = undefined(kind, cell);
        // The name stands for an old number, which this game's scripts may well use for something else.
        if cx.sources.slice(span) != name {
            report.severity = Severity::Warning;
            return report;
        }
        let tidy = name.trim_matches(|c: char| is_invisible(c) || " \"'“”‘’:".contains(c));
        let same = names().find(|known| known.eq_ignore_ascii_case(tidy));
        match (today.or(same), separated(name, names())) {
            (Some(sure), _) => report.suggest(Some(sure)).fix(Fix::replace(span, sure, Safety::Safe)),
            (None, Some(list)) => report
                .help(text!(
                    "only a comma separates values: `{list}`",
                    "solo la coma separa valores: `{list}`"
                ))
                .fix(Fix::replace(span, list, Safety::NeedsReview)),
            (None, None) => report.suggest(closest(name, names()).or_else(|| cx.id_for_label(kind, name))),
        }
    });
    assumed
}

fn undefined(kind: &Kind, cell: Cell) -> Diagnostic {
    let (name, Kind { noun, plural_es, file, .. }) = (cell.text, kind);
    let mut message = text!("there is no {noun} named `{name}`", "no existe `{name}` entre {plural_es}");
    if let Some(odd) = name.chars().find(|&c| is_invisible(c)) {
        let code = u32::from(odd);
        message.en += &format!(": it holds an invisible character, U+{code:04X}");
        message.es += &format!(": lleva un carácter invisible, U+{code:04X}");
    }
    Diagnostic::error("unknown-name", cell.span, message).help(text!(
        "correct the name, or define it in {file}.txt",
        "corrige el nombre o defínelo en {file}.txt"
    ))
}

fn not_in_pbs(kind: &Kind, cell: Cell) -> Diagnostic {
    let (name, Kind { noun, plural_es, table, .. }) = (cell.text, kind);
    let message = text!(
        "`{name}` is not a known {noun}, so one of the game's scripts must define it",
        "`{name}` no está entre {plural_es} de serie, así que debe definirlo un script del juego"
    );
    Diagnostic::warning("script-defined-name", cell.span, message).help(text!(
        "check the game's whole folder so that its scripts are searched, or add `{table} = {name}` under `[Names]` in rulepack.txt",
        "comprueba la carpeta completa del juego para que se busque en sus scripts, o añade `{table} = {name}` bajo `[Names]` en rulepack.txt"
    ))
}

/// `text` with commas in place of other separators, if it is then a list of known names.
fn separated<'a>(text: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let parts: Vec<_> =
        text.split(['/', ';', ' ', '.', '|']).filter(|part| !part.is_empty()).take(9).collect();
    let known = |part: &&str| names.clone().any(|name| name == *part);
    ((2..9).contains(&parts.len()) && parts.iter().all(known)).then(|| parts.join(","))
}

/// Reports two commas with nothing between them, which versions before 21 let pass.
fn report_gap(span: Span, cx: &mut Context) {
    if cx.version >= Version::V21 {
        let comma = Span { end: span.end + 1, ..span };
        let message = text!("a name is missing before this comma", "falta un nombre antes de esta coma");
        let report = Diagnostic::error("missing-value", comma, message)
            .help(text!("add the name, or remove the comma", "añade el nombre o elimina la coma"));
        let is_comma = cx.sources.slice(comma) == ",";
        cx.report(if is_comma { report.fix(Fix::replace(comma, "", Safety::NeedsReview)) } else { report });
    }
}
