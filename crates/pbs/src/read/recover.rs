//! Reports lines that do not parse, and reads them as they were most likely meant.
//!
//! - Recovering keeps one slip from causing further findings.
//! - A file that is mostly noise gets one diagnostic, not one for each line.

use super::section::{Grammar, Piece};
use super::{Context, Entry};
use crate::csv::Cell;
use crate::syntax::{Line, is_invisible, is_word};
use crate::{Diagnostic, FileId, Fix, Safety, Severity, Span, Text, Version, text};

pub(super) struct Recovery {
    grammar: Grammar,
    /// Within a merge conflict: whether the first side has ended.
    conflict: Option<bool>,
    reported_headless: bool,
}

impl Recovery {
    pub fn new(grammar: Grammar) -> Self {
        Self { grammar, conflict: None, reported_headless: false }
    }

    /// Whether the line marks a merge conflict or is on its second side. Only the first side is read.
    pub fn skips(&mut self, line: Cell, cx: &mut Context) -> bool {
        match (line.text.get(..7), self.conflict) {
            (Some("<<<<<<<"), _) => {
                let message = text!(
                    "a merge conflict was left in the file",
                    "ha quedado un conflicto de fusión en el archivo"
                );
                let help = text!(
                    "keep one side, and remove the three marker lines",
                    "conserva una de las versiones y elimina las tres líneas de marca"
                );
                cx.report(Diagnostic::error("merge-conflict", line.span, message).help(help));
                self.conflict = Some(false);
            }
            (Some("=======" | "|||||||"), Some(_)) => self.conflict = Some(true),
            (Some(">>>>>>>"), Some(_)) => self.conflict = None,
            (_, conflict) => return conflict == Some(true),
        }
        true
    }

    pub fn blank<'a>(&mut self, line: &Line, file: FileId, cx: &mut Context) -> Piece<'a> {
        if self.grammar == Grammar::Entries && cx.version >= Version::V19 && cx.read_by_game {
            check_comment(line, file, cx);
        }
        Piece::Nothing
    }

    pub fn before_first_header(&mut self, line: Cell, cx: &mut Context) {
        if !std::mem::replace(&mut self.reported_headless, true) {
            let message = text!(
                "this line comes before any `[header]`",
                "esta línea va antes de cualquier `[cabecera]`"
            );
            let help =
                text!("put the header of its section above it", "pon encima la cabecera de su sección");
            cx.report(Diagnostic::error("misplaced-line", line.span, message).help(help));
        }
    }

    pub fn bad_line<'a>(&mut self, line: Cell<'a>, cx: &mut Context) -> Piece<'a> {
        let is_skipped = self.grammar == Grammar::LaxEntries || cx.version < Version::V19;
        let severity = if is_skipped { Severity::Warning } else { Severity::Error };
        let (piece, help, fix) = guess(line);
        let message = match (&piece, is_skipped) {
            (Piece::Header(_), _) => {
                text!("this header is not well formed", "esta cabecera está mal escrita")
            }
            (_, true) => text!(
                "this line is not `Key = value`, so the game skips it",
                "esta línea no es `Clave = valor`, así que el juego se la salta"
            ),
            (_, false) => text!(
                "this line is neither a `[header]` nor `Key = value`",
                "esta línea no es una `[cabecera]` ni `Clave = valor`"
            ),
        };
        let mut report = Diagnostic::new(severity, "bad-line", line.span, message);
        (report.help, report.fix) = (Some(help), fix);
        cx.report_alike("", report);
        match piece {
            Piece::Entry(_) if is_skipped => Piece::Nothing,
            piece => piece,
        }
    }
}

/// Reports a line with no content if it is an indented comment, in a file where the game refuses those.
pub(super) fn check_comment(line: &Line, file: FileId, cx: &mut Context) {
    if line.indent.is_empty() || line.comment.is_empty() {
        return;
    }
    let indent = Span::new(file, line.start, line.start + line.indent.len());
    let message = text!(
        "Essentials refuses an indented comment in this file",
        "Essentials no admite comentarios con sangría en este archivo"
    );
    let report = Diagnostic::error("indented-comment", indent, message)
        .help(text!("move the `#` to the start of the line", "lleva el `#` al principio de la línea"))
        .fix(Fix::replace(indent, "", Safety::Safe));
    cx.report_alike("", report);
}

/// What the line probably means, the advice to give, and a repair.
fn guess(line: Cell<'_>) -> (Piece<'_>, Text, Option<Fix>) {
    let text = line.text;
    let rewrite = |piece, better: String, safety| {
        (
            piece,
            text!("write `{better}`", "escribe `{better}`"),
            Some(Fix::replace(line.span, better, safety)),
        )
    };
    if let Some(odd) = text.chars().next().filter(|&c| is_invisible(c)) {
        let rest = text.trim_start_matches(is_invisible);
        let visible = line.part(text.len() - rest.len(), text.len());
        let code = u32::from(odd);
        let help = text!(
            "remove the invisible character U+{code:04X} at its start",
            "elimina el carácter invisible U+{code:04X} del principio"
        );
        return (guess(visible).0, help, Some(Fix::replace(line.span, rest, Safety::Safe)));
    }
    if let Some(comment) = text.strip_prefix("//").or_else(|| text.strip_prefix(';')) {
        let help = text!("a comment starts with `#`", "los comentarios empiezan por `#`");
        return (
            Piece::Nothing,
            help,
            Some(Fix::replace(line.span, format!("#{comment}"), Safety::NeedsReview)),
        );
    }
    if text.starts_with('[') || text.ends_with(']') && !text.contains([' ', '=']) {
        let start = usize::from(text.starts_with('['));
        let inside = line.part(start, text.find(']').unwrap_or(text.len()));
        let loses_nothing = text.find(']').is_none_or(|at| at + 1 == text.len());
        let safety = if loses_nothing && inside.is_id() { Safety::Safe } else { Safety::NeedsReview };
        return rewrite(Piece::Header(inside), format!("[{}]", inside.text), safety);
    }
    if let Some(at) = text.find(['=', ':']).filter(|&at| at < 30) {
        let key = line.part(0, text[..at].trim_end_matches(is_invisible).len());
        let value = line.part(at + 1, text.len());
        let plain: String = key.text.chars().map(unaccented).filter(|&c| is_word(c)).collect();
        if !plain.is_empty() && key.text.split_whitespace().count() <= 3 {
            let piece = if key.is_id() { Piece::Entry(Entry::new(key, value)) } else { Piece::Nothing };
            return rewrite(piece, format!("{plain} = {}", value.text), Safety::NeedsReview);
        }
    }
    let help = text!(
        "a value must fit on its key's line, and a comment starts with `#`",
        "cada valor debe caber en la línea de su clave, y los comentarios empiezan por `#`"
    );
    (Piece::Nothing, help, None)
}

fn unaccented(c: char) -> char {
    "áéíóú".chars().zip("aeiou".chars()).find(|&(accented, _)| accented == c).map_or(c, |(_, plain)| plain)
}
