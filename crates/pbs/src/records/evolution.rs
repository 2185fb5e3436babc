//! Evolutions: their methods, their parameters, and the link back to the earlier stage.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Ability, Item, Move, Species, Type};
use crate::checks;
use crate::schema::prelude::*;

/// What an evolution method takes as its parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParameterKind {
    /// Not known: anything or nothing is accepted.
    #[default]
    Any,
    /// Nothing. A parameter that is given is dropped.
    None,
    /// A whole number.
    Number,
    /// A whole number that is a level.
    Level,
    /// Any text.
    Text,
    /// The ID of a move.
    Move,
    /// The ID of a type.
    Type,
    /// The ID of an item.
    Item,
    /// The ID of a species.
    Species,
    /// The ID of an ability.
    Ability,
}

impl Choice for ParameterKind {
    const WORDS: &'static [(Self, &'static [&'static str])] = &[
        (Self::Any, &["Any"]),
        (Self::None, &["None"]),
        (Self::Number, &["Number"]),
        (Self::Level, &["Level"]),
        (Self::Text, &["Text"]),
        (Self::Move, &["Move"]),
        (Self::Type, &["Type"]),
        (Self::Item, &["Item"]),
        (Self::Species, &["Species"]),
        (Self::Ability, &["Ability"]),
    ];
}

record! {
    /// A way of evolving.
    EvolutionMethod {
        parameter: ParameterKind = "Parameter" as OneOf<ParameterKind>,
        /// Whether it only ties a family together, and never makes anything evolve.
        placeholder: bool = "Placeholder" as Bool,
        /// Whether a plugin defines it, so that a game whose scripts lack it does not have it.
        from_plugin: bool = "FromPlugin" as Bool,
    }
}

impl Behaviour for EvolutionMethod {}

/// The parameter of one evolution.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Parameter {
    /// There is none.
    #[default]
    None,
    /// A level or another number.
    Number(u32),
    /// Text.
    Text(String),
    /// A move.
    Move(Id<Move>),
    /// A type.
    Type(Id<Type>),
    /// An item.
    Item(Id<Item>),
    /// A species.
    Species(Id<Species>),
    /// An ability.
    Ability(Id<Ability>),
}

/// A link between two stages of a family.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evolution {
    /// The species at the other end.
    pub species: Id<Species>,
    /// How the earlier stage evolves.
    pub method: Id<EvolutionMethod>,
    /// The method's parameter.
    pub parameter: Parameter,
    /// Where the later stage is named.
    pub span: Span,
}

/// `species,method,parameter`.
pub(super) struct Link;

impl Codec for Link {
    type Out = Evolution;

    fn grammar() -> String {
        "SPECIES,EVOLUTION_METHOD,parameter".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Evolution> {
        let span = cells.rest.first().map_or(cells.whole.span, |cell| cell.span);
        let species = Ref::<Species>::read(cells, cx);
        let method_name = cells.rest.first().copied().unwrap_or_default();
        let Some(method) = Ref::<EvolutionMethod>::read(cells, cx) else {
            cells.next();
            return None;
        };
        checks::evolution::plugin_method(method, method_name, cx);
        // A method that only old scripts define gets its parameter from them.
        if cx.data.evolution_methods[method].origin.header.is_none()
            && let Some(kind) = cx.known.schemas.parameter(method_name.text)
        {
            cx.data.evolution_methods.edit(method).parameter = kind;
        }
        let parameter = parameter(cx.data.evolution_methods[method].parameter, method_name, cells, cx)?;
        Some(Evolution { species: species?, method, parameter, span })
    }

    fn write(link: &Evolution, data: &Data) -> Value {
        let parameter = match &link.parameter {
            Parameter::None => Value::Null,
            Parameter::Number(number) => json!(number),
            Parameter::Text(text) => json!(text),
            Parameter::Move(id) => Ref::write(id, data),
            Parameter::Type(id) => Ref::write(id, data),
            Parameter::Item(id) => Ref::write(id, data),
            Parameter::Species(id) => Ref::write(id, data),
            Parameter::Ability(id) => Ref::write(id, data),
        };
        json!([data.species.key(link.species), data.evolution_methods.key(link.method), parameter])
    }
}

fn parameter(kind: ParameterKind, method: Cell, cells: &mut Cells, cx: &mut Context) -> Option<Parameter> {
    if cells.skip_blank() {
        if matches!(kind, ParameterKind::None | ParameterKind::Any) || cx.version < Version::V19 {
            return Some(Parameter::None);
        }
        let name = method.text;
        let message = text!(
            "the evolution method `{name}` needs a parameter",
            "el método de evolución `{name}` necesita un parámetro"
        );
        let help = text!(
            "add it after the method, with a comma between",
            "añádelo tras el método, separado por una coma"
        );
        cx.report(Diagnostic::error("missing-value", method.span, message).help(help));
        return None;
    }
    let cell = *cells.rest.first()?;
    if kind == ParameterKind::Any {
        cx.mentions.note(crate::Role::Opaque, "", cell.span);
    }
    match kind {
        ParameterKind::None => {
            checks::evolution::needless_parameter(method, cell, cx);
            cells.next().map(|_| Parameter::None)
        }
        ParameterKind::Any if cell.is_digits() => Uint::read(cells, cx).map(Parameter::Number),
        ParameterKind::Any | ParameterKind::Text => Str::read(cells, cx).map(Parameter::Text),
        ParameterKind::Number => Uint::read(cells, cx).map(Parameter::Number),
        ParameterKind::Level => {
            let level = Uint::read(cells, cx)?;
            checks::limits::unreachable_level(level, cell.span, cx);
            Some(Parameter::Number(level))
        }
        ParameterKind::Move => Ref::read(cells, cx).map(Parameter::Move),
        ParameterKind::Type => Ref::read(cells, cx).map(Parameter::Type),
        ParameterKind::Item => Ref::read(cells, cx).map(Parameter::Item),
        ParameterKind::Species => Ref::read(cells, cx).map(Parameter::Species),
        ParameterKind::Ability => Ref::read(cells, cx).map(Parameter::Ability),
    }
}

impl Data {
    /// Gives each species and form the first evolution that leads to it, and ties in families that only a
    /// form continues.
    pub(crate) fn link_families(&mut self) {
        let mut first = FxHashMap::default();
        let mut listed = FxHashSet::default();
        for (id, from) in self.species.iter() {
            for link in &from.evolutions {
                listed.insert((id, link.species));
                for form in [0, from.form] {
                    first
                        .entry((link.species, form))
                        .or_insert_with(|| Evolution { species: from.base, ..link.clone() });
                }
            }
        }
        let placeholder =
            self.evolution_methods.iter().find(|(_, method)| method.placeholder).map(|(id, _)| id);
        for id in self.species.ids() {
            let species = &self.species[id];
            let (base, default_form) = (species.base, species.flag_argument(&self.limits.default_form_flag));
            let form = default_form.and_then(|form| form.parse().ok()).unwrap_or(species.form);
            let Some(link) = first.get(&(base, form)).or_else(|| first.get(&(base, 0))) else { continue };
            self.species.edit(id).evolves_from = Some(link.clone());
            if let Some(method) = placeholder
                && listed.insert((link.species, base))
            {
                let tie = Evolution { species: base, method, parameter: Parameter::None, span: link.span };
                self.species.edit(link.species).evolutions.push(tie);
            }
        }
    }
}
