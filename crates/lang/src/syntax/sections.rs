//! Splits a rule file into sections and keys, without reading the values.

use rulepack_pbs::{FileId, Sources, Span, text};

use super::{Head, Header, Parser};
use crate::report::{Report, SYNTAX};

pub(crate) struct RawSection<'s> {
    pub header: Header<'s>,
    pub lines: Vec<Line<'s>>,
}

/// A key, and its value with any indented lines.
pub(crate) struct Line<'s> {
    pub head: Head<'s>,
    pub head_span: Span,
    pub edit: Edit,
    pub value: Span,
}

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
    /// Something already reported.
    Mistake,
}

pub(crate) fn read<'s>(sources: &'s Sources, file: FileId, report: &mut Report) -> Vec<RawSection<'s>> {
    let mut sections: Vec<RawSection<'s>> = Vec::new();
    let (mut open, mut bad_header, mut next) = (Open::Nothing, false, 0);
    for whole in sources.text(file).split_inclusive('\n') {
        let start = next;
        next += whole.len();
        let line = whole.split('#').next().unwrap_or_default().trim_end();
        if line.is_empty() {
            continue;
        }
        let span = Span::new(file, start, start + line.len());
        if line.starts_with('[') {
            let header = Parser::flat(sources, span, report).and_then(|p| p.whole(Parser::header));
            (open, bad_header) = (Open::Nothing, header.is_err());
            sections.extend(header.map(|header| RawSection { header, lines: Vec::new() }));
            continue;
        }
        if bad_header || (open == Open::Mistake && line.starts_with(char::is_whitespace)) {
            continue;
        }
        let Some(section) = sections.last_mut() else {
            let help =
                text!("start with a header such as [Constants]", "empieza con una cabecera como [Constants]");
            report.advise(
                SYNTAX,
                span,
                text!("this line is in no section", "esta línea no está en ninguna sección"),
                help,
            );
            bad_header = true;
            continue;
        };
        if !line.starts_with(char::is_whitespace) {
            let key = key(sources, span, report);
            open = if key.is_some() { Open::Key } else { Open::Mistake };
            section.lines.extend(key);
        } else if let (Open::Key, Some(last)) = (open, section.lines.last_mut()) {
            last.value.end = span.end;
        } else {
            let message =
                text!("this indented line follows no key", "esta línea con sangría no sigue a ninguna clave");
            report.advise(
                SYNTAX,
                span,
                message,
                text!("start a key in column 1", "empieza la clave en la columna 1"),
            );
            open = Open::Mistake;
        }
    }
    sections
}

fn key<'s>(sources: &'s Sources, span: Span, report: &mut Report) -> Option<Line<'s>> {
    let line = sources.slice(span);
    let mut depth = 0;
    let equals = line.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b'=' && depth <= 0
    });
    let Some(equals) = equals else {
        let help = text!(
            "write `Key = value`, or indent the line if it continues the one above",
            "escribe `Clave = valor`, o ponle sangría si continúa la línea anterior"
        );
        report.advise(SYNTAX, span, text!("this line has no `=`", "a esta línea le falta el `=`"), help);
        return None;
    };
    let (edit, head) = match (line[..equals].strip_suffix('+'), line[..equals].strip_suffix('-')) {
        (Some(head), _) => (Edit::Add, head),
        (_, Some(head)) => (Edit::Remove, head),
        _ => (Edit::Set, &line[..equals]),
    };
    let head_span = Span { end: span.start + head.trim_end().len() as u32, ..span };
    let head = Parser::flat(sources, head_span, report).and_then(|p| p.whole(Parser::head)).ok()?;
    let value = Span { start: span.end - line[equals + 1..].trim_start().len() as u32, ..span };
    Some(Line { head, head_span, edit, value })
}
