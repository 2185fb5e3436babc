//! Splits a rule file into sections and keys, without reading the values.

use rulepack_base::{FileId, Sources, Span, text};

use super::whitespace::check_line_ends;
use super::{Head, Header, Naming, Parser};
use crate::report::{Checked, Report, SYNTAX};

pub(crate) struct RawSection<'s> {
    pub header: Header<'s>,
    pub lines: Vec<Line<'s>>,
    pub namings: Vec<NamingLine<'s>>,
}

/// An `Alias`, `Added` or `Replaces` key. It has nothing to do with the section that holds it.
pub(crate) struct NamingLine<'s> {
    pub naming: Naming<'s>,
    pub edit: Edit,
    pub value: Span,
}

/// A key, and its value with any indented lines.
pub(crate) struct Line<'s> {
    pub head: Head<'s>,
    pub head_span: Span,
    pub edit: Edit,
    pub value: Span,
}

impl Line<'_> {
    /// A key with no value deletes an earlier one.
    pub fn has_value(&self) -> bool {
        self.value.start < self.value.end
    }
}

/// `=`, `+=` or `-=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Set,
    Add,
    Remove,
}

/// What the indented lines that come next belong to.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Key,
    Naming,
    /// Something already reported.
    Mistake,
}

pub(crate) fn read<'s>(sources: &'s Sources, file: FileId, report: &mut Report) -> Vec<RawSection<'s>> {
    check_line_ends(sources, file, report);
    let mut sections: Vec<RawSection<'s>> = Vec::new();
    let mut open = Open::Nothing;
    // The keys under a bad header are skipped, since they would give errors that follow from the first.
    let mut skips_section = false;
    let mut next_start = 0;
    let text = sources.text(file);
    // A lone CR ends a line too. The last line may have no ending.
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    for end in line_ends {
        let start = next_start;
        let whole = &text[start..end];
        next_start = end + 1;
        let comment_start = memchr::memchr(b'#', whole.as_bytes()).unwrap_or(whole.len());
        let line = whole[..comment_start].trim_end();
        if line.is_empty() {
            continue;
        }
        let span = Span::new(file, start, start + line.len());
        if line.starts_with('[') {
            let header = Parser::flat(sources, span, report).and_then(|parser| parser.whole(Parser::header));
            open = Open::Nothing;
            skips_section = header.is_err();
            if let Ok(header) = header {
                sections.push(RawSection { header, lines: Vec::new(), namings: Vec::new() });
            }
            continue;
        }
        if skips_section {
            continue;
        }
        let Some(section) = sections.last_mut() else {
            let message = text!("this line is in no section", "esta línea no está en ninguna sección");
            let help =
                text!("start with a header such as [Constants]", "empieza con una cabecera como [Constants]");
            report.advise(SYNTAX, span, message, help);
            skips_section = true;
            continue;
        };
        open = if line.starts_with(char::is_whitespace) {
            continue_key(section, open, span, report)
        } else {
            add_key(section, sources, span, report).unwrap_or(Open::Mistake)
        };
    }
    sections
}

/// Adds an indented line to the value above it.
fn continue_key(section: &mut RawSection<'_>, open: Open, span: Span, report: &mut Report) -> Open {
    match (open, section.lines.last_mut(), section.namings.last_mut()) {
        (Open::Key, Some(line), _) => line.value.end = span.end,
        (Open::Naming, _, Some(line)) => line.value.end = span.end,
        (Open::Mistake, ..) => {}
        _ => {
            let message =
                text!("this indented line follows no key", "esta línea con sangría no sigue a ninguna clave");
            let help = text!("start a key in column 1", "empieza la clave en la columna 1");
            report.advise(SYNTAX, span, message, help);
            return Open::Mistake;
        }
    }
    open
}

fn add_key<'s>(
    section: &mut RawSection<'s>,
    sources: &'s Sources,
    span: Span,
    report: &mut Report,
) -> Checked<Open> {
    let line = sources.slice(span);
    let Some(equals) = find_equals(line) else {
        let message = text!("this line has no `=`", "a esta línea le falta el `=`");
        let help = text!(
            "write `Key = value`, or indent the line if it continues the one above",
            "escribe `Clave = valor`, o ponle sangría si continúa la línea anterior"
        );
        return Err(report.advise(SYNTAX, span, message, help));
    };
    let (head, edit) = split_edit(&line[..equals]);
    let head_span = Span { end: span.start + head.trim_end().len() as u32, ..span };

    let value = Span { start: span.end - line[equals + 1..].trim_start().len() as u32, ..span };
    let parser = Parser::flat(sources, head_span, report)?;
    if parser.is_naming() {
        section.namings.push(NamingLine { naming: parser.whole(Parser::naming)?, edit, value });
        return Ok(Open::Naming);
    }
    section.lines.push(Line { head: parser.whole(Parser::head)?, head_span, edit, value });
    Ok(Open::Key)
}

/// The `=` that ends a key. That of a default, as in `Do heal(amount: Int = 1) =`, is inside brackets.
fn find_equals(line: &str) -> Option<usize> {
    let mut open_brackets = 0;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'(' => open_brackets += 1,
            b')' => open_brackets -= 1,
            b'=' if open_brackets <= 0 => return Some(at),
            _ => {}
        }
    }
    None
}

/// Takes the `+` of a `+=`, or the `-` of a `-=`, from the end of what stands before the `=`.
fn split_edit(before_equals: &str) -> (&str, Edit) {
    if let Some(head) = before_equals.strip_suffix('+') {
        (head, Edit::Add)
    } else if let Some(head) = before_equals.strip_suffix('-') {
        (head, Edit::Remove)
    } else {
        (before_equals, Edit::Set)
    }
}
