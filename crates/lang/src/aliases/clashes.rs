//! Finds the packs that have a rule set's new name for something of their own.
//!
//! Two packs may both hold `BurnShare = 8` under `[Constants]`. One was written before the rule set had that
//! constant, and reads it in its own handlers. The other means to change how much a burn hurts. Nothing says
//! when a pack was written, so use decides: a pack that defines a new name and also uses it has its own.
//! A `Replaces` key says otherwise.

use std::cell::OnceCell;

use rulepack_base::{Diagnostic, text};
use rustc_hash::FxHashSet;

use super::definitions::{Definition, Purpose, definitions, words_used};
use super::{Aliases, Clash, NewName, Sort};
use crate::merge::PRELUDE;
use crate::report::{NAME_CLASH, Report};
use crate::syntax::{RawSection, Signature};

/// What one layer defines and uses.
struct Layer<'a, 's> {
    sections: &'a [RawSection<'s>],
    /// Only those of new and old names.
    definitions: Vec<Definition<'a, 's>>,
    /// Worked out on demand, since few layers define a new name.
    words: OnceCell<FxHashSet<&'s str>>,
}

impl<'s> Aliases<'s> {
    pub(super) fn find_clashes(&mut self, sections_by_layer: &[Vec<RawSection<'s>>], report: &mut Report) {
        if self.names.is_empty() {
            return;
        }
        let layers: Vec<_> = sections_by_layer.iter().map(|sections| self.survey(sections)).collect();
        for (number, layer) in layers.iter().enumerate().filter(|(number, _)| *number != PRELUDE) {
            for definition in &layer.definitions {
                for index in self.by_word[definition.name.text].clone() {
                    if self.is_own(definition, &self.names[index], number, &layers) {
                        self.set_aside(index, number, definition, report);
                    }
                }
            }
        }
    }

    fn survey<'a>(&self, sections: &'a [RawSection<'s>]) -> Layer<'a, 's> {
        let mut definitions = definitions(self.sources, sections);
        definitions.retain(|definition| self.by_word.contains_key(definition.name.text));
        Layer { sections, definitions, words: OnceCell::new() }
    }

    /// Whether `definition`, of layer `number`, is of something else than `entry` that has the same name.
    fn is_own(
        &self,
        definition: &Definition<'_, 's>,
        entry: &NewName<'s>,
        number: usize,
        layers: &[Layer<'_, 's>],
    ) -> bool {
        if definition.name.text != entry.name || entry.is_known_in(number) {
            return false;
        }
        if definition.sort != entry.sort {
            return definition.sort.competes_with(entry.sort);
        }
        if !self.owns(definition.owner, entry) {
            // `b.x` may reach the field of another table, by `Forwards`, and a bare ID may be of any kind.
            return matches!(entry.sort, Sort::Field | Sort::Id);
        }
        let is_of_old_name = |other: &Definition<'_, 's>| {
            other.sort == entry.sort
                && entry.old_names.contains(&other.name.text)
                && self.owns(other.owner, entry)
        };
        if layers[number].definitions.iter().any(is_of_old_name) {
            return true;
        }
        match definition.purpose {
            Purpose::Creates => true,
            Purpose::Restates => false,
            Purpose::Unclear => {
                self.is_used_from(number, entry, layers) || has_other_parameters(definition, entry, layers)
            }
        }
    }

    /// Whether layer `first`, or a pack on top of it, uses the name. One that uses an old name predates the
    /// new.
    fn is_used_from(&self, first: usize, entry: &NewName<'s>, layers: &[Layer<'_, 's>]) -> bool {
        let mut unaware = (first..layers.len()).filter(|&number| !entry.is_known_in(number));
        unaware.any(|number| {
            let layer = &layers[number];
            let words = layer.words.get_or_init(|| words_used(self.sources, layer.sections));
            words.contains(entry.name)
                || (number == first && entry.old_names.iter().any(|old| words.contains(old)))
        })
    }

    /// Gives the name to the pack, and a spare one to the rule set's thing.
    fn set_aside(
        &mut self,
        index: usize,
        layer: usize,
        definition: &Definition<'_, 's>,
        report: &mut Report,
    ) {
        let entry = &mut self.names[index];
        let name = entry.name;
        // The old name keeps old saves readable. No rule can spell the other.
        let spare_name = entry.old_names.last().map_or_else(|| format!("{name}'"), |old| old.to_string());
        entry.clash.get_or_insert(Clash { layer, spare_name });
        let message = text!(
            "the rule set now has a `{name}` too; this one belongs to this pack, and does not replace it",
            "el conjunto de reglas ahora también usa el nombre `{name}`; este es propio de este paquete y no lo sustituye"
        );
        let help = if definition.sort == entry.sort && definition.owner == entry.owner {
            text!(
                "to replace the rule set's, add the line `{}` to this section; if not, nothing needs to change",
                "para sustituir el del conjunto de reglas, añade la línea `{}` a esta sección; si no, no hace falta cambiar nada",
                entry.replaces_key()
            )
        } else {
            text!(
                "rename this one if the pack needs both; if not, nothing needs to change",
                "cambia el nombre de este si el paquete necesita los dos; si no, no hace falta cambiar nada"
            )
        };
        report.add(Diagnostic::note(NAME_CLASH, definition.name.span, message).help(help));
    }
}

/// Whether a function could not stand in for the rule set's.
fn has_other_parameters(
    definition: &Definition<'_, '_>,
    entry: &NewName<'_>,
    layers: &[Layer<'_, '_>],
) -> bool {
    let Some(own) = definition.signature else { return false };
    let of_rule_set = entry.declared_in.iter().flat_map(|&number| &layers[number].definitions);
    let theirs = of_rule_set.filter_map(|other| other.signature).find(|other| other.name.text == entry.name);
    theirs.is_some_and(|theirs| own.pure != theirs.pure || parameter_names(own) != parameter_names(theirs))
}

fn parameter_names<'s>(signature: &Signature<'s>) -> Vec<&'s str> {
    signature.params.iter().map(|param| param.name.text).collect()
}
