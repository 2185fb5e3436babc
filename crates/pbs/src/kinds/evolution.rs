//! Reads evolutions, and links each species back to its earlier stage.

use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;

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

keys!(EvolutionMethod {
    "Parameter" => parameter: OneOf<ParameterKind>,
    "Placeholder" => placeholder: Bool,
    "FromPlugin" => from_plugin: Bool,
});

impl Behaviour for EvolutionMethod {}

/// `species,method,parameter`.
pub(super) struct Link;

impl Codec for Link {
    type Out = Evolution;

    fn grammar() -> String {
        "SPECIES,EVOLUTION_METHOD,parameter".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<Evolution> {
        let span = cells.next_span();
        let species = Ref::<Species>::read(cells, cx);
        let method_name = cells.rest.first().copied().unwrap_or_default();
        let Some(method) = Ref::<EvolutionMethod>::read(cells, cx) else {
            // Its parameter is skipped, so that the next evolution starts at the right value.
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
        cx.mentions.note(Role::Opaque, "", cell.span);
    }
    match kind {
        ParameterKind::None => {
            checks::evolution::needless_parameter(method, cell, cx);
            cells.next();
            Some(Parameter::None)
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

/// Gives each species and form the first evolution that leads to it, and ties in families that only a form continues.
pub(crate) fn link_families(data: &mut Data) {
    // By the later stage and the form that it gets: the link back to the earlier stage.
    let mut links_back = FxHashMap::default();
    // Each pair of an earlier and a later stage that the earlier one lists.
    let mut listed = FxHashSet::default();
    for (id, earlier) in data.species.iter() {
        for evolution in &earlier.evolutions {
            listed.insert((id, evolution.species));
            let back = Evolution { species: earlier.base, ..evolution.clone() };
            links_back.entry((evolution.species, 0)).or_insert_with(|| back.clone());
            links_back.entry((evolution.species, earlier.form)).or_insert(back);
        }
    }

    let placeholder = data.evolution_methods.ids().find(|&id| data.evolution_methods[id].placeholder);
    for id in data.species.ids() {
        let species = &data.species[id];
        let base = species.base;
        let default_form = species.flag_argument(&data.limits.default_form_flag);
        let form = default_form.and_then(|form| form.parse().ok()).unwrap_or(species.form);
        let Some(back) = links_back.get(&(base, form)).or_else(|| links_back.get(&(base, 0))) else {
            continue;
        };
        data.species.edit(id).evolves_from = Some(back.clone());

        // If only a form of the earlier stage evolves into this, the earlier species gets a link that never happens.
        if let Some(method) = placeholder
            && listed.insert((back.species, base))
        {
            let tie = Evolution { species: base, method, parameter: Parameter::None, span: back.span };
            data.species.edit(back.species).evolutions.push(tie);
        }
    }
}
