//! Explains a character that has no place in a rule. Most come from another language, or from pasted text.

use rulepack_base::{Diagnostic, Span, Text, text};

use crate::report::SYNTAX;

/// The error for `stray`, which follows `before` in its value.
pub(super) fn explain(stray: char, before: &str, span: Span) -> Diagnostic {
    if stray.is_control() || matches!(stray, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}') {
        let code = u32::from(stray);
        let message = text!(
            "there is an invisible character here (U+{code:04X})",
            "aquí hay un carácter invisible (U+{code:04X})"
        );
        let help = text!("delete it, or type the line again", "bórralo o vuelve a escribir la línea");
        return Diagnostic::error(SYNTAX, span, message).help(help);
    }
    let is_quote = matches!(stray, '"' | '\'' | '“' | '”' | '‘' | '’' | '«');
    let message = if is_quote {
        text!("a rule cannot hold text in quotes", "una regla no puede llevar texto entre comillas")
    } else {
        let shown = stray.escape_debug();
        text!("`{shown}` has no meaning in a rule", "`{shown}` no significa nada en una regla")
    };
    let help = if follows_say(before) || (is_quote && expects_message(before)) {
        how_to_say()
    } else if is_quote {
        text!("write names and IDs without quotes", "escribe los nombres y los ID sin comillas")
    } else {
        what_to_write(stray)
    };
    Diagnostic::error(SYNTAX, span, message).help(help)
}

/// The advice for a rule that spells out a message.
pub(super) fn how_to_say() -> Text {
    text!(
        "give the text a name: under [Messages,en] write `MyMessage = your text`, with no quotes, and write `MyMessage` here",
        "dale un nombre al texto: en [Messages,es] escribe `MiMensaje = tu texto`, sin comillas, y escribe aquí `MiMensaje`"
    )
}

/// For `say It hurts!`. Inside the brackets of `say Hurt(...)`, a stray is in a value and not in the wording.
fn follows_say(before: &str) -> bool {
    let statement = before.rsplit(['\n', '\r', ';', ':']).next().unwrap_or_default();
    statement.split_whitespace().next() == Some("say") && !statement.contains('(')
}

/// For `say("It hurts!")` and `require ready else "Not yet"`.
fn expects_message(before: &str) -> bool {
    let code = before.trim_end_matches(|letter: char| letter.is_whitespace() || letter == '(');
    let last_word = code.rsplit(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next();
    matches!(last_word, Some("say" | "fail" | "else" | "ask"))
}

fn what_to_write(stray: char) -> Text {
    let word = match stray {
        '&' => "and",
        '|' => "or",
        '!' => "not",
        '×' | '·' => "*",
        '÷' => "/",
        '–' | '—' | '−' => "-",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '%' => {
            return text!(
                "for a remainder write `mod`; for a percentage write a fraction, as in `50/100 of x`",
                "para un resto escribe `mod`; para un porcentaje escribe una fracción, como en `50/100 of x`"
            );
        }
        '^' => return text!("for a power write `pow(x, y)`", "para una potencia escribe `pow(x, y)`"),
        _ => {
            return text!(
                "remove it; a name has only digits, `_` and the letters from A to Z",
                "quítalo; un nombre solo lleva cifras, `_` y letras de la A a la Z, sin tildes ni eñes"
            );
        }
    };
    text!("write `{word}` in its place", "escribe `{word}` en su lugar")
}
