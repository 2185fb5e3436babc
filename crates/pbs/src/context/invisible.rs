//! Names the characters that cannot be seen in an editor, but change what the game reads.

use crate::syntax::is_invisible;
use crate::{Diagnostic, Text, text};

/// The checks whose span is the very text that could not be read.
const ABOUT_THEIR_TEXT: [&str; 7] = [
    "bad-line",
    "invalid-id",
    "invalid-value",
    "script-defined-name",
    "unknown-flag",
    "unknown-function-code",
    "unknown-name",
];

/// Says in the message that `written`, the text under the finding, holds an invisible character.
pub(super) fn name_invisible(report: &mut Diagnostic, written: &str) {
    if !ABOUT_THEIR_TEXT.contains(&report.code) {
        return;
    }
    // In a line that does not parse, the fault is before the value. Prose may well hold such spaces.
    let suspect =
        if report.code == "bad-line" { written.split('=').next().unwrap_or(written) } else { written };
    let Some(invisible) = suspect.chars().find(|&c| is_invisible(c)) else { return };
    let message = &report.message;
    let name = character_name(invisible);
    report.message = text!("{message}: it holds {name}", "{message}: lleva {name}"; message, name);
    if report.fix.is_none() {
        report.help = Some(text!(
            "delete that character, or type an ordinary space in its place",
            "borra ese carácter o escribe un espacio normal en su lugar"
        ));
    }
}

fn character_name(character: char) -> Text {
    let code = u32::from(character);
    if character == '\u{A0}' {
        return text!(
            "an invisible character, U+{code:04X} (a no-break space)",
            "un carácter invisible, U+{code:04X} (un espacio de no separación)"
        );
    }
    text!("an invisible character, U+{code:04X}", "un carácter invisible, U+{code:04X}")
}
