//! Says what is wrong with a name that no record has, and what was probably meant.
//!
//! - All uses of one unknown name make one diagnostic.
//! - A name that a script could define is assumed to exist, unless it is a near miss of a known one, a usual
//!   wrong name, or the scripts were searched.

use rulepack_base::near_miss;

use super::reject::reject;
use crate::checks::advice;
use crate::context::Context;
use crate::csv::{Cell, Cells};
use crate::data::{Class, Kind};
use crate::syntax::is_invisible;
use crate::{Data, Diagnostic, Fix, Safety, Severity, Span, Version, closest, text};

/// Text with more parts than this is not taken for a list whose commas are missing.
const LONGEST_LIST: usize = 8;

/// Lists the keys of one registry.
type ListNames = dyn Fn(&Data) -> Vec<&str>;

/// Reports a name that is not defined, and says whether to carry on as if it were.
pub(super) fn report(
    kind: &'static Kind,
    cell: Cell,
    cells: &mut Cells,
    cx: &mut Context,
    list_names: &ListNames,
) -> bool {
    if cx.references_may_dangle {
        return false;
    }
    if cell.is_empty() {
        report_gap(cell.span, cx);
    } else if cell.is_digits() && cx.version >= Version::V19 {
        let Kind { noun, plural_es, .. } = kind;
        let expected = text!("a name from the {noun} list", "un nombre de la lista de {plural_es}");
        reject(cell, &expected, None, cells, cx);
    } else if kind.class != Class::Scripted && cx.declared(kind) == 0 {
        report_no_records(kind, cell, cx);
    } else if kind.class != Class::Scripted && cx.is_flooded() {
        report_flood(kind, cell, cx);
    } else {
        let is_assumed = may_be_in_scripts(kind, cell, cx);
        if is_assumed {
            cx.assume(kind, cell.text);
        }
        cx.report_shared(&["name", kind.file, cell.text], cell.span, |cx| {
            let declared = cx.declared(kind);
            let mut names = if cx.may_search(declared) { list_names(&cx.data) } else { Vec::new() };
            // The names after these were only assumed.
            names.truncate(declared);
            if is_assumed && near_miss(cell.text, names.iter().copied()).is_none() {
                not_in_files(kind, cell, &names, cx)
            } else {
                undefined(kind, cell, &names, cx)
            }
        });
        return is_assumed;
    }
    false
}

/// Today's name for one that an older version had.
fn renamed<'a>(kind: &Kind, name: &str, cx: &Context<'a>) -> Option<&'a str> {
    cx.conventions.old_name("Names", kind.file, name).filter(|_| cx.version >= Version::V21)
}

/// The names that an abbreviation or a translation usually stands for, with commas between them.
fn usual_mistake<'a>(kind: &Kind, name: &str, cx: &Context<'a>) -> Option<&'a str> {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    cx.conventions.old_name("WrongNames", kind.file, &letters.to_ascii_uppercase())
}

fn may_be_in_scripts(kind: &Kind, cell: Cell, cx: &Context) -> bool {
    // The scripts of old versions are searched only for some kinds of name.
    let has_whole_list =
        cx.has_scripts(cell.span) && !cx.fork && cx.known.schemas.complete_tables.contains(kind.table);
    let was_searched = cx.known.scripts_searched || has_whole_list;
    kind.class == Class::Scripted
        && !was_searched
        && (cell.is_id_in(cx.version) || cell.is_digits())
        && renamed(kind, cell.text, cx).is_none()
        && usual_mistake(kind, cell.text, cx).is_none()
}

fn report_no_records(kind: &Kind, cell: Cell, cx: &mut Context) {
    let Kind { noun, plural_es, .. } = kind;
    let name = cell.text;
    cx.report_shared(&["no records", kind.file], cell.span, |cx| {
        let message = text!(
            "`{name}` cannot be found, because no {noun} is defined",
            "no se encuentra `{name}` porque no se han definido {plural_es}"
        );
        let file = cx.file_name(kind, cell.span);
        let help =
            text!("check that {file} is in the PBS folder", "comprueba que {file} esté en la carpeta PBS");
        Diagnostic::error("unknown-name", cell.span, message).help(help)
    });
}

fn report_flood(kind: &Kind, cell: Cell, cx: &mut Context) {
    let name = cell.text;
    cx.report_shared(&["flood", kind.file], cell.span, |_| {
        let message = text!(
            "`{name}` is not defined, nor are the other names listed with it",
            "`{name}` no está definido, ni tampoco los demás nombres que se indican con él"
        );
        let help = text!(
            "there are too many to report apart; correct the earlier ones first",
            "son demasiados para mostrarlos por separado; corrige antes los anteriores"
        );
        Diagnostic::error("unknown-name", cell.span, message).help(help)
    });
}

fn undefined(kind: &Kind, cell: Cell, names: &[&str], cx: &Context) -> Diagnostic {
    let Kind { noun, plural_es, .. } = kind;
    let Cell { text: name, span } = cell;
    let message = text!("there is no {noun} named `{name}`", "no existe `{name}` entre {plural_es}");
    let report =
        Diagnostic::error("unknown-name", span, message).help(advice::define_name(kind, names, span, cx));
    // The name stands for an old number, which this game's scripts may well use for something else.
    if cx.sources.slice(span) != name {
        return report.with_severity(Severity::Warning);
    }

    let bare = name.trim_matches(|c: char| is_invisible(c) || " \"'“”‘’:".contains(c));
    let in_other_case = names.iter().copied().find(|known| known.eq_ignore_ascii_case(bare));
    if let Some(sure) = renamed(kind, name, cx).or(in_other_case) {
        return report.suggest(Some(sure)).fix(Fix::replace(span, sure, Safety::Safe));
    }
    if let Some(meant) = usual_mistake(kind, name, cx) {
        let Some((first, second)) = meant.split_once(',') else { return report.suggest(Some(meant)) };
        let second = second.trim();
        return report
            .help(text!("did you mean `{first}` or `{second}`?", "¿querías decir `{first}` o `{second}`?"));
    }
    if let Some(list) = with_commas(name, names) {
        let help = text!("only a comma separates values: `{list}`", "solo la coma separa valores: `{list}`");
        return report.help(help).fix(Fix::replace(span, list, Safety::NeedsReview));
    }
    report.suggest(closest(name, names.iter().copied()).or_else(|| cx.id_for_label(kind, name)))
}

fn not_in_files(kind: &Kind, cell: Cell, names: &[&str], cx: &Context) -> Diagnostic {
    let Kind { noun, plural_es, table, .. } = kind;
    let name = cell.text;
    let message = text!(
        "`{name}` is not a known {noun}, so one of the game's scripts must define it",
        "`{name}` no está entre {plural_es} de serie, así que debe definirlo un script del juego"
    );
    let mut help = advice::define_name(kind, names, cell.span, cx);
    if cx.is_in_game(cell.span)
        && let Some(add) = advice::add_to_names(table, name)
    {
        let correct = advice::correct_name(names);
        let search = advice::search_scripts();
        help = text!(
            "{correct}; only if a script does define it, {search}, or {add}",
            "{correct}; solo si de verdad lo define un script, {search}, o {add}";
            correct, search, add
        );
    }
    Diagnostic::warning("script-defined-name", cell.span, message).help(help)
}

/// Reports a name that the game defines in a file of rulepack's, but not in the scripts that Essentials runs.
pub(super) fn report_only_in_file(kind: &Kind, cell: Cell, cx: &mut Context) {
    let name = cell.text;
    let file = kind.file;
    cx.report_shared(&["only in file", file, name], cell.span, |_| {
        let message = text!(
            "only {file}.txt defines `{name}`, and Essentials never reads that file, so it cannot compile this",
            "solo {file}.txt define `{name}`, y Essentials nunca lee ese archivo, así que no puede compilar esto"
        );
        let help = text!(
            "use another name, or define it in one of the game's scripts too",
            "usa otro nombre o defínelo también en un script del juego"
        );
        Diagnostic::warning("script-defined-name", cell.span, message).help(help)
    });
}

/// `text` with commas in place of other separators, if it is then a short list of known names.
fn with_commas(text: &str, names: &[&str]) -> Option<String> {
    let parts = text.split(['/', ';', ' ', '.', '|']).filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.take(LONGEST_LIST + 1).collect();
    let is_list = (2..=LONGEST_LIST).contains(&parts.len()) && parts.iter().all(|part| names.contains(part));
    is_list.then(|| parts.join(","))
}

/// Reports two commas with nothing between them, which versions before 21 let pass.
fn report_gap(span: Span, cx: &mut Context) {
    if cx.version < Version::V21 {
        return;
    }
    let comma = Span { end: span.end + 1, ..span };
    let message = text!("a name is missing before this comma", "falta un nombre antes de esta coma");
    let mut report = Diagnostic::error("missing-value", comma, message)
        .help(text!("add the name, or remove the comma", "añade el nombre o elimina la coma"));
    if cx.sources.slice(comma) == "," {
        report = report.fix(Fix::replace(comma, "", Safety::NeedsReview));
    }
    cx.report(report);
}
