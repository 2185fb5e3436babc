//! Reports the keys that old compilers require of a species or a type. Version 21 has defaults for all.

use crate::context::{Context, Section};
use crate::{Diagnostic, Version, text};

/// `section` must still have its old keys. `game` is the version of the game's compiler.
pub(super) fn check(kind: &str, section: &Section, game: Version, cx: &mut Context) {
    let conventions = cx.conventions;
    let always = conventions.known("RequiredBeforeV21", kind);
    let oldest = conventions.known("RequiredBeforeV19", kind).filter(|_| game < Version::V19);
    let is_given = |key: &str| section.get(key).is_some_and(|entry| !entry.value.is_empty());
    for key in always.chain(oldest).filter(|key| !is_given(key)) {
        let message = text!(
            "this section needs a `{key}` line with a value",
            "esta sección necesita una línea `{key}` con un valor"
        );
        let help = text!(
            "add one: this version of Essentials has no default for it",
            "añádela: esta versión de Essentials no tiene un valor por defecto"
        );
        cx.report_alike(key, Diagnostic::error("missing-key", section.header.span, message).help(help));
        // The header that later checks see is the ID, which old sections have under a key.
        cx.mark_faulty(section.get("InternalName").map_or(section.header, |name| name.value).span);
    }
    let lacks_first_type = is_given("Type2") && !is_given("Type1") && !is_given("Types");
    if lacks_first_type
        && game >= Version::V19
        && let Some(second) = section.get("Type2")
    {
        let message = text!(
            "this section has `Type2` but no `Type1`, so its first type is the default one",
            "esta sección tiene `Type2` pero no `Type1`, así que su primer tipo es el predeterminado"
        );
        let help = text!("add a line for `Type1`", "añade una línea para `Type1`");
        cx.report_alike("Type1", Diagnostic::warning("missing-key", second.key.span, message).help(help));
    }
}
