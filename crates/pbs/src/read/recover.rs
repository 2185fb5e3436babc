//! Reports lines that do not parse, and reads them as they were most likely meant.
//!
//! - Recovering keeps one mistake from causing further findings.
//! - A file that is mostly noise gets one diagnostic, not one for each line.

use crate::context::{Context, Entry};
use crate::csv::Cell;
use crate::syntax::{Line, is_invisible, is_word};
use crate::{Diagnostic, FileId, Fix, Safety, Severity, Span, Text, text};

/// Text before an `=` or a `:` is not taken for a key if it has this many bytes.
const TOO_LONG_FOR_A_KEY: usize = 30;
/// Nor if it has more words than this.
const MOST_WORDS_IN_A_KEY: usize = 3;

/// What a line adds to the sections.
pub(super) enum Piece<'a> {
    Header(Cell<'a>),
    Entry(Entry<'a>),
    Nothing,
}

/// Where a line is, with respect to the markers that Git leaves in a file after a merge conflict.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conflict {
    Outside,
    FirstSide,
    SecondSide,
}

impl Conflict {
    /// Whether the line marks a merge conflict or is on its second side. Only the first side is read.
    #[inline]
    pub fn skips(&mut self, line: Cell, cx: &mut Context) -> bool {
        let may_matter = *self != Self::Outside || line.text.starts_with('<');
        may_matter && self.follow(line, cx)
    }

    #[cold]
    fn follow(&mut self, line: Cell, cx: &mut Context) -> bool {
        let is_inside = *self != Self::Outside;
        *self = match line.text.get(..7) {
            Some("<<<<<<<") => {
                report_conflict(line, cx);
                Self::FirstSide
            }
            Some("=======" | "|||||||") if is_inside => Self::SecondSide,
            Some(">>>>>>>") if is_inside => Self::Outside,
            _ => return *self == Self::SecondSide,
        };
        true
    }
}

fn report_conflict(line: Cell, cx: &mut Context) {
    let message =
        text!("a merge conflict was left in the file", "ha quedado un conflicto de fusión en el archivo");
    let help = text!(
        "keep one side, and remove the three marker lines",
        "conserva una de las versiones y elimina las tres líneas de marca"
    );
    cx.report(Diagnostic::error("merge-conflict", line.span, message).help(help));
}

pub(super) fn before_first_header(line: Cell, cx: &mut Context) {
    let message =
        text!("this line comes before any `[header]`", "esta línea va antes de cualquier `[cabecera]`");
    let help = text!("put the header of its section above it", "pon encima la cabecera de su sección");
    cx.report(Diagnostic::error("misplaced-line", line.span, message).help(help));
}

/// Reports a line that is neither a header nor an entry. `is_skipped` says that the game passes over such lines.
pub(super) fn bad_line<'a>(line: Cell<'a>, is_skipped: bool, cx: &mut Context) -> Piece<'a> {
    let Guess { piece, help, fix } = guess(line);
    let message = if matches!(piece, Piece::Header(_)) {
        text!("this header is not well formed", "esta cabecera está mal escrita")
    } else if is_skipped {
        text!(
            "this line is not `Key = value`, so the game skips it",
            "esta línea no es `Clave = valor`, así que el juego se la salta"
        )
    } else {
        text!(
            "this line is neither a `[header]` nor `Key = value`",
            "esta línea no es una `[cabecera]` ni `Clave = valor`"
        )
    };
    let severity = if is_skipped { Severity::Warning } else { Severity::Error };
    let mut report = Diagnostic::new(severity, "bad-line", line.span, message).help(help);
    report.fix = fix;
    cx.report_alike("", report);
    match piece {
        Piece::Entry(_) if is_skipped => Piece::Nothing,
        piece => piece,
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

/// What a bad line probably means, the advice to give, and a repair.
struct Guess<'a> {
    piece: Piece<'a>,
    help: Text,
    fix: Option<Fix>,
}

impl<'a> Guess<'a> {
    /// The guess that `line` should read `better`.
    fn rewritten(line: Cell, piece: Piece<'a>, better: String, safety: Safety) -> Self {
        let help = text!("write `{better}`", "escribe `{better}`");
        Self { piece, help, fix: Some(Fix::replace(line.span, better, safety)) }
    }
}

fn guess(line: Cell<'_>) -> Guess<'_> {
    for reading in [after_invisible, as_comment, as_header, as_entry] {
        if let Some(guess) = reading(line) {
            return guess;
        }
    }
    let help = text!(
        "a value must fit on its key's line, and a comment starts with `#`",
        "cada valor debe caber en la línea de su clave, y los comentarios empiezan por `#`"
    );
    Guess { piece: Piece::Nothing, help, fix: None }
}

/// A line that starts with an invisible character.
fn after_invisible(line: Cell<'_>) -> Option<Guess<'_>> {
    let invisible = line.text.chars().next().filter(|&c| is_invisible(c))?;
    let code = u32::from(invisible);
    let help = text!(
        "remove the invisible character U+{code:04X} at its start",
        "elimina el carácter invisible U+{code:04X} del principio"
    );
    // Ordinary spaces go too, or a line with many of both would be guessed at once for each.
    let visible = line.text.trim_start_matches(|c: char| is_invisible(c) || c.is_ascii_whitespace());
    let piece = guess(line.within(visible)).piece;
    Some(Guess { piece, help, fix: Some(Fix::replace(line.span, visible, Safety::Safe)) })
}

/// A comment as other languages write it.
fn as_comment(line: Cell<'_>) -> Option<Guess<'_>> {
    let comment = line.text.strip_prefix("//").or_else(|| line.text.strip_prefix(';'))?;
    let help = text!("a comment starts with `#`", "los comentarios empiezan por `#`");
    let fix = Fix::replace(line.span, format!("#{comment}"), Safety::NeedsReview);
    Some(Guess { piece: Piece::Nothing, help, fix: Some(fix) })
}

/// A header that lacks a bracket, or has text after it.
fn as_header(line: Cell<'_>) -> Option<Guess<'_>> {
    let text = line.text;
    let lacks_opening = text.ends_with(']') && !text.contains([' ', '=']);
    if !text.starts_with('[') && !lacks_opening {
        return None;
    }
    let rest = text.strip_prefix('[').unwrap_or(text);
    let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
    let header = line.within(inside);
    let safety = if after.is_empty() && header.is_id() { Safety::Safe } else { Safety::NeedsReview };
    Some(Guess::rewritten(line, Piece::Header(header), format!("[{}]", header.text), safety))
}

/// An entry with `:` for `=`, or with spaces or accents in its key.
fn as_entry(line: Cell<'_>) -> Option<Guess<'_>> {
    let (before, after) = line.text.split_once(['=', ':'])?;
    if before.len() >= TOO_LONG_FOR_A_KEY || before.split_whitespace().count() > MOST_WORDS_IN_A_KEY {
        return None;
    }
    let plain_key: String = before.chars().map(unaccented).filter(|&c| is_word(c)).collect();
    if plain_key.is_empty() {
        return None;
    }
    let key = line.within(before.trim_end_matches(is_invisible));
    let value = line.within(after);
    let piece = if key.is_id() { Piece::Entry(Entry::new(key, value)) } else { Piece::Nothing };
    Some(Guess::rewritten(line, piece, format!("{plain_key} = {}", value.text), Safety::NeedsReview))
}

fn unaccented(letter: char) -> char {
    match letter {
        'á' => 'a',
        'é' => 'e',
        'í' => 'i',
        'ó' => 'o',
        'ú' => 'u',
        other => other,
    }
}
