//! Turns a file's bytes into the text that is read, and finds what would stop the game from reading them.
//!
//! - A file that the game could not decode is reported, and read all the same.

use super::{LoadError, MAX_LINE_BYTES};
use crate::{Decoded, Diagnostic, Encoding, FileId, Severity, Sources, Span, Text, text};

pub(super) struct FileText {
    pub text: String,
    pub encoding: Encoding,
    pub fault: Option<Fault>,
    /// Its lines end in bare carriage returns, which `text` has as line feeds.
    pub has_bare_returns: bool,
}

/// The first place where the game would not read a file as its author sees it.
pub(super) struct Fault {
    at: usize,
    message: Text,
    help: Text,
    /// The game still compiles the file.
    is_survived: bool,
}

impl Fault {
    pub fn diagnostic(self, severity: Severity, file: FileId, sources: &Sources) -> Diagnostic {
        let severity = if self.is_survived { Severity::Warning } else { severity };
        let end = sources.text(file).ceil_char_boundary(self.at + 1);
        Diagnostic::new(severity, "encoding", Span::new(file, self.at, end), self.message).help(self.help)
    }

    fn of_whole_file(at: usize, message: Text) -> Self {
        let help = text!(
            "save the file again as UTF-8, with Windows or Unix line endings",
            "guarda el archivo de nuevo como UTF-8, con saltos de línea de Windows o de Unix"
        );
        Self { at, message, help, is_survived: false }
    }
}

/// `shown_path` names the file if it is refused.
pub(super) fn decode(bytes: &[u8], shown_path: &str) -> Result<FileText, LoadError> {
    let decoded = Decoded::new(bytes);
    let encoding = decoded.encoding();
    let fault = not_utf8(&decoded);
    let mut file = FileText { text: decoded.into_text(), encoding, fault, has_bare_returns: false };
    let first_bare_return = bare_returns(&file.text).next();
    if let Some(first) = first_bare_return {
        let ends_its_lines = ends_lines_with_returns(&file.text);
        let fault = if ends_its_lines { all_one_line(first) } else { stray_return(first) };
        file.fault.get_or_insert(fault);
        if ends_its_lines {
            // It is read as its author sees it. The text no longer gives back the bytes, so no fix may write it.
            file.text = file.text.replace('\r', "\n");
            file.encoding = Encoding::Damaged;
            file.has_bare_returns = true;
        }
    }
    match first_long_line(&file.text) {
        Some(index) => Err(LoadError::line_too_long(format!("{shown_path}:{}", index + 1))),
        None => Ok(file),
    }
}

fn not_utf8(decoded: &Decoded) -> Option<Fault> {
    let at = decoded.first_not_utf8()?;
    let message = if decoded.is_utf16() {
        text!(
            "this file is saved as UTF-16 (\"Unicode\"), which Essentials cannot read",
            "este archivo está guardado como UTF-16 («Unicode»), que Essentials no puede leer"
        )
    } else {
        text!(
            "this character is saved as Windows-1252 (\"ANSI\"), but Essentials expects UTF-8",
            "este carácter está guardado como Windows-1252 («ANSI»), pero Essentials espera UTF-8"
        )
    };
    Some(Fault::of_whole_file(at, message))
}

/// Whether the lines end in bare carriage returns. A tool may have added one usual line end to such a file.
pub(crate) fn ends_lines_with_returns(text: &str) -> bool {
    bare_returns(text).count() > text.trim_end().matches('\n').count()
}

/// The offset of each carriage return that is not part of a usual line end, and has text after it.
fn bare_returns(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.trim_end().as_bytes();
    memchr::memchr_iter(b'\r', bytes).filter(|&at| !matches!(bytes.get(at + 1), Some(b'\r' | b'\n')))
}

fn all_one_line(at: usize) -> Fault {
    let message = text!(
        "lines here end in a bare carriage return, so Essentials sees the file as one line",
        "las líneas terminan en un retorno de carro suelto, así que Essentials ve el archivo como una sola línea"
    );
    Fault::of_whole_file(at, message)
}

fn stray_return(at: usize) -> Fault {
    let message = text!(
        "a bare carriage return is here; editors show a new line, but it is read as part of this one",
        "aquí hay un retorno de carro suelto; los editores muestran una línea nueva, pero se lee como parte de esta"
    );
    let help =
        text!("delete this line break and type it again", "borra este salto de línea y escríbelo de nuevo");
    Fault { at, message, help, is_survived: true }
}

/// The index of the first line that is over the limit.
fn first_long_line(text: &str) -> Option<usize> {
    // Each step looks at as many bytes as a line may have, and jumps to the last line break among them.
    let mut start = 0;
    while let Some(window) = text.as_bytes().get(start..=start + MAX_LINE_BYTES) {
        match memchr::memrchr(b'\n', window) {
            Some(last_break) => start += last_break + 1,
            None => return Some(text[..start].matches('\n').count()),
        }
    }
    None
}
