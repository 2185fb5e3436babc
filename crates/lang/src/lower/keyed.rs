//! Fills a property from a key of the PBS files, for a line such as `sweetness = Int from key Sweetness`.
//!
//! - A value that is not of the property's type is an error at its own line, and is never guessed.

use rulepack_base::{Diagnostic, Role, Span, text};

use super::Lowerer;
use crate::declare::{Property, Type};
use crate::report::{Checked, MISPLACED, Reported, TYPE};
use crate::syntax::{KeyPart, Name};
use crate::{Cell, KindId, Ty};

impl<'s> Lowerer<'_, 's> {
    /// Writes the value of each ID that has the key. `cells` has one cell for `none`, and then one for each
    /// ID.
    pub(super) fn fill_from_key(
        &mut self,
        kind: KindId,
        property: &Property<'s>,
        key: Name<'s>,
        cells: &mut [Cell],
    ) -> Checked<()> {
        let kind_name = self.decls.kinds[kind.index()].name;
        let Some(column) = self.decls.keys.iter().find(|it| it.kind == kind_name && it.key == key.text)
        else {
            let message = text!(
                "rules cannot read the PBS keys of `{kind_name}`",
                "las reglas no pueden leer claves PBS en `[Properties,{kind_name}]`"
            );
            let help = text!(
                "remove `from key`, and set the property in each effect's own section",
                "quita `from key` y da valor a la propiedad en la sección de cada efecto"
            );
            return Err(self.report.advise(MISPLACED, key.span, message, help));
        };
        for (cell, written) in cells[1..].iter_mut().zip(&column.values) {
            let Some((value, span)) = written else { continue };
            let span = span.unwrap_or(key.span);
            let whole = value.as_str();
            // Editors are told where each ID is, unless the value is not in the file as it stands here.
            let place_of = |part: &str| {
                let start = span.start as usize + (part.as_ptr().addr() - whole.as_ptr().addr());
                (whole.len() == span.range().len()).then(|| Span::new(span.file, start, start + part.len()))
            };
            let (first, rest) = value.split_once(',').unwrap_or((value, ""));
            let value = match property.decl.key_part {
                KeyPart::All => value,
                KeyPart::First => first.trim(),
                KeyPart::Rest if rest.is_empty() => continue,
                KeyPart::Rest => rest.trim(),
            };
            // One bad value must not hide the next, so the loop goes on after an error.
            if let Type::List(ty) = property.ty {
                let parts = value.split(',').map(str::trim).filter(|part| !part.is_empty());
                let elements: Vec<Cell> =
                    parts.filter_map(|part| self.key_value(part, ty, span, place_of(part)).ok()).collect();
                *cell = self.rom.list(&elements, &[]);
            } else {
                let ty = self.scalar(property.ty, key.span)?;
                *cell = self.key_value(value, ty, span, place_of(value)).unwrap_or(*cell);
            }
        }
        Ok(())
    }

    /// A game that removes a record can leave its name in a plugin's key and still run, so this is no error.
    fn unknown_in_key(&mut self, value: &str, kind: &str, span: Span) -> Reported {
        let message = text!(
            "a rule reads this key as an ID of `{kind}`, and there is no `{value}`, so it is left out",
            "una regla lee esta clave como un ID de `[{kind}]`, y no existe `{value}`, así que se omite"
        );
        let help = text!("correct it, or remove it", "corrígelo o quítalo");
        self.report.add(Diagnostic::warning(TYPE, span, message).help(help))
    }

    fn key_value(&mut self, value: &str, ty: Ty, span: Span, place: Option<Span>) -> Checked<Cell> {
        let (cell, wanted) = match ty {
            Ty::Bool => (truth(value), text!("`true` or `false`", "`true` o `false`")),
            Ty::Int => (value.parse().ok(), text!("a whole number", "un número entero")),
            Ty::Num => {
                let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
                let cell = number.map(|number| number.to_bits() as Cell);
                (cell, text!("a number, such as 1.5", "un número con punto, como 1.5"))
            }
            Ty::Id(kind) => {
                let ids = &self.decls.kinds[kind.index()];
                if let Some(place) = place {
                    self.report.mentions.note_with(Role::Uses, || ids.name.to_owned(), place);
                }
                // A numbered ID may leave out its `_0`, as a species stands for its first form.
                let Some(id) = ids.find(value).or_else(|| ids.find(&format!("{value}_0"))) else {
                    return Err(self.unknown_in_key(value, ids.name, span));
                };
                return Ok(self.unless_lacking(ty, id));
            }
            Ty::Row(_) => (None, text!("a row, which no key can hold", "una fila, que no cabe en una clave")),
        };
        cell.ok_or_else(|| {
            let message = text!(
                "a rule reads this key as {wanted}, and `{value}` is not that",
                "una regla lee esta clave como {wanted}, y `{value}` no lo es";
                wanted
            );
            let help = text!(
                "correct the value, or the type on the line that has `from key`",
                "corrige el valor, o el tipo de la línea que tiene `from key`"
            );
            self.report.advise(TYPE, span, message, help)
        })
    }
}

/// Reads the words that PBS files use for true and false.
fn truth(value: &str) -> Option<Cell> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "yes" | "y" | "t" | "1" => Some(1),
        "false" | "no" | "n" | "f" | "0" => Some(0),
        _ => None,
    }
}
