//! The help lines that send a modder to a file of settings or of names.
//!
//! - Each says all that the file needs in order to be read, so that following it works the first time.
//! - None offers a way to hide a fault that the game's own scripts confirm.

use crate::context::Context;
use crate::data::{Class, Kind};
use crate::{Span, Text, text};

/// With more names than this, a list of them would bury the advice.
const MOST_LISTED: usize = 20;

/// "add `list = name` under `[Names]`...", or `None` if the settings would refuse such a name.
pub(crate) fn add_to_names(list: &str, name: &str) -> Option<Text> {
    let is_one_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_one_name {
        return None;
    }
    Some(text!(
        "add `{list} = {name}` under `[Names]` in rulepack.txt, whose first line must be `Format = 1`",
        "añade `{list} = {name}` bajo `[Names]` en rulepack.txt, cuya primera línea debe ser `Format = 1`"
    ))
}

/// How to let rulepack see the game's scripts.
pub(crate) fn search_scripts() -> Text {
    text!(
        "check the game's whole folder so that its scripts are searched",
        "comprueba la carpeta completa del juego para que se busque en sus scripts"
    )
}

/// What to do about a value that is past the limit `key`.
pub(crate) fn raise_limit(key: &str, span: Span, cx: &Context) -> Text {
    if cx.has_scripts(span) && cx.known.script_limits.contains_key(key) {
        return text!(
            "stay within the limit, or raise it in the game's scripts",
            "no superes el límite o auméntalo en los scripts del juego"
        );
    }
    text!(
        "if the game's limit is another, set `{key}` under `[Limits]` in rulepack.txt, whose first line must be `Format = 1`",
        "si el límite del juego es otro, indica `{key}` bajo `[Limits]` en rulepack.txt, cuya primera línea debe ser `Format = 1`"
    )
}

/// Names a file of rulepack's own, with what else it takes for the pack at `span` to read it.
pub(crate) fn own_file(file: &str, span: Span, cx: &Context) -> Text {
    if cx.layer(span).is_some_and(|layer| layer.manifest.is_some()) {
        return Text::same(format!("{file}.txt"));
    }
    text!(
        "{file}.txt, and add a pack.txt with the line `Format = 1` beside the PBS folder",
        "{file}.txt, y añade un pack.txt con la línea `Format = 1` junto a la carpeta PBS"
    )
}

/// "use one of A, B", or "correct the name" if there are too many to list.
pub(crate) fn correct_name(names: &[&str]) -> Text {
    if names.is_empty() || names.len() > MOST_LISTED {
        return text!("correct the name", "corrige el nombre");
    }
    let list = names.join(", ");
    text!("use one of {list}", "usa uno de estos nombres ({list})")
}

/// What to do about a name of this kind that is not defined.
pub(crate) fn define_name(kind: &Kind, names: &[&str], span: Span, cx: &Context) -> Text {
    // Essentials never reads rulepack's files for these kinds, so one would only hide the fault.
    if kind.class != Class::Game && cx.is_in_game(span) && kind.is_in_essentials() {
        let correct = correct_name(names);
        return text!(
            "{correct}, or define it in one of the game's scripts",
            "{correct} o defínelo en un script del juego";
            correct
        );
    }
    let file = cx.file_name(kind, span);
    text!("correct the name, or define it in {file}", "corrige el nombre o defínelo en {file}")
}
