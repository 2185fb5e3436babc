//! Warns of white space that an editor may show in one way while the rules read it in another.

use rulepack_base::{Diagnostic, Edit, FileId, Fix, Safety, Sources, Span, text};

use crate::report::{Report, WHITESPACE};

/// A tab goes to the next multiple of this many columns.
const TAB_WIDTH: u32 = 4;

/// How many columns an indentation takes.
pub(super) fn width(indentation: &str) -> u32 {
    if is_all_spaces(indentation) {
        return indentation.len() as u32;
    }
    let mut columns = 0;
    for blank in indentation.chars() {
        columns = if blank == '\t' { (columns / TAB_WIDTH + 1) * TAB_WIDTH } else { columns + 1 };
    }
    columns
}

fn is_all_spaces(indentation: &str) -> bool {
    indentation.bytes().all(|byte| byte == b' ')
}

/// Checks that the lines of one body are all indented with tabs, or all with spaces.
#[derive(Default)]
pub(super) struct Indentation {
    /// What the first indented line starts with.
    uses_tabs: Option<bool>,
}

impl Indentation {
    pub fn check(&mut self, indentation: &str, span: Span, report: &mut Report) {
        let uses_tabs = *self.uses_tabs.get_or_insert(indentation.starts_with('\t'));
        if !uses_tabs && is_all_spaces(indentation) {
            return;
        }
        // A no-break space is as wide as a space. Other blanks may be shown wider, narrower or not at all.
        let unusual = indentation.chars().find(|blank| !matches!(blank, ' ' | '\t' | '\u{a0}'));
        let message = if let Some(blank) = unusual {
            let code = u32::from(blank);
            text!(
                "this line is indented with an unusual space (U+{code:04X}), so it may not be in the block that it seems to be in",
                "la sangría de esta línea lleva un espacio poco común (U+{code:04X}), así que puede no estar en el bloque que parece"
            )
        } else if indentation.chars().any(|blank| (blank == '\t') != uses_tabs) {
            text!(
                "tabs and spaces are mixed in this rule's indentation, so this line may not be in the block that it seems to be in",
                "la sangría de esta regla mezcla tabuladores y espacios, así que esta línea puede no estar en el bloque que parece"
            )
        } else {
            return;
        };
        let columns = width(indentation);
        let help = text!(
            "indent the whole rule with spaces alone; this line is read as if it started with {columns} spaces",
            "usa solo espacios en la sangría de toda la regla; esta línea se lee como si empezara con {columns} espacios"
        );
        report.add(Diagnostic::warning(WHITESPACE, span, message).help(help));
    }
}

/// Reports the first line that ends with a CR alone. It ends a line here, but line numbers do not count it.
pub(super) fn check_line_ends(sources: &Sources, file: FileId, report: &mut Report) {
    let text = sources.text(file);
    let mut bare = Vec::new();
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        if !matches!(text.as_bytes().get(at + 1), None | Some(b'\r' | b'\n')) {
            bare.push(Span::new(file, at, at + 1));
        }
    }
    let Some(&first) = bare.first() else { return };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let edits = bare.into_iter().map(|span| Edit { span, replacement: line_end.into() });
    let fix = Fix { safety: Safety::Safe, edits: edits.collect() };
    let message = text!(
        "a line ends here with a carriage return (CR) alone, so line numbers in this file may be wrong",
        "aquí una línea acaba solo con un retorno de carro (CR), así que los números de línea de este archivo pueden estar mal"
    );
    let help = text!(
        "save the file with Windows (CRLF) or Unix (LF) line ends",
        "guarda el archivo con finales de línea de Windows (CRLF) o de Unix (LF)"
    );
    report.add(Diagnostic::warning(WHITESPACE, first, message).help(help).fix(fix));
}
