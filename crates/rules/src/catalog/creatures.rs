//! Species, forms, and the small kinds that describe them.

use indexmap::IndexSet;
use rulepack_lang::{Cell, KindData};
use rulepack_pbs::{Data, Id, Nature, Parameter, Species, StatValues};

use super::{Kind, cell, cells, gender, optional};

pub(super) fn registries(data: &Data) -> [KindData; 9] {
    let flags = map_flags(data);
    let changed = |nature: &Nature, sign: i32| {
        optional(nature.stat_changes.iter().find(|(_, by)| by.signum() == sign).map(|(stat, _)| *stat))
    };
    let change = |nature: &Nature, stat| {
        let of_stat = nature.stat_changes.iter().filter(|(changed, _)| *changed == stat);
        of_stat.map(|(_, by)| Cell::from(*by)).sum()
    };
    [
        species(data),
        forms(data, &flags),
        KindData { kind: "MapFlag".into(), ids: flags.into_iter().collect(), ..Default::default() },
        Kind::new("Stat", &data.stats).done(),
        Kind::new("GrowthRate", &data.growth_rates).done(),
        Kind::new("EggGroup", &data.egg_groups).flags(|group| &group.flags).done(),
        Kind::new("EvolutionMethod", &data.evolution_methods).done(),
        Kind::new("Nature", &data.natures)
            .column("raises", |nature| changed(nature, 1))
            .column("lowers", |nature| changed(nature, -1))
            .lists("change", |nature| data.stats.ids().map(|stat| change(nature, stat)).collect())
            .done(),
        Kind::new("GenderRatio", &data.gender_ratios)
            .column("always", |ratio| ratio.always.map_or(0, gender))
            .column("female_chance", |ratio| ratio.female_chance.unwrap_or(0))
            .column("out_of", |ratio| ratio.out_of)
            .done(),
    ]
}

/// The species of a record that may be a form.
fn base(data: &Data, id: Id<Species>) -> Cell {
    cell(data.species[id].base)
}

fn species(data: &Data) -> KindData {
    let mut forms = vec![Vec::new(); data.species.len()];
    for (id, form) in data.species.iter() {
        forms[form.base.index()].push(cell(id));
    }
    // Only the records before the first form are species.
    let mut kind = Kind::new("Species", &data.species);
    kind.records.truncate(data.species.iter().take_while(|(id, record)| record.base == *id).count());
    kind.kind.ids.truncate(kind.records.len());
    kind.flags(|species| &species.flags)
        .lists("forms", |species| std::mem::take(&mut forms[species.base.index()]))
        .column("base", |species| cell(species.base))
        .column("gender_ratio", |species| optional(species.gender_ratio))
        .column("growth_rate", |species| optional(species.growth_rate))
        .column("incense", |species| optional(species.incense))
        .column("evolves_from", |species| {
            species.evolves_from.as_ref().map_or(0, |from| base(data, from.species))
        })
        .done()
}

/// The texts that evolutions take as parameters, in lower case, since Essentials compares flags so.
fn map_flags(data: &Data) -> IndexSet<String> {
    let ways = data.species.values().flat_map(|form| &form.evolutions);
    ways.filter_map(|way| map_flag(&way.parameter)).collect()
}

fn map_flag(parameter: &Parameter) -> Option<String> {
    if let Parameter::Text(text) = parameter { Some(text.to_lowercase()) } else { None }
}

fn forms(data: &Data, flags: &IndexSet<String>) -> KindData {
    let by_stat = |values: &StatValues| data.stats.ids().map(|stat| values.get(stat).into()).collect();
    let parameters = |form: &Species, read: &dyn Fn(&Parameter) -> Cell| {
        form.evolutions.iter().map(|way| read(&way.parameter)).collect()
    };
    let mut kind = Kind::new("Form", &data.species);
    // The PBS files call form 0 by its species' ID, but to the rules a form and a species are different things.
    for (name, form) in kind.kind.ids.iter_mut().zip(&kind.records) {
        if form.form == 0 {
            name.push_str("_0");
        }
    }
    kind.flags(|form| &form.flags)
        .column("species", |form| cell(form.base))
        .column("number", |form| form.form)
        .lists("types", |form| cells(&form.types))
        .lists("base_stats", |form| by_stat(&form.base_stats))
        .lists("evs", |form| by_stat(&form.evs))
        .column("base_exp", |form| form.base_exp)
        .column("catch_rate", |form| form.catch_rate)
        .column("happiness", |form| form.happiness)
        .lists("abilities", |form| cells(&form.abilities))
        .lists("hidden_abilities", |form| cells(&form.hidden_abilities))
        .lists("learn_levels", |form| form.moves.iter().map(|(level, _)| Cell::from(*level)).collect())
        .lists("learn_moves", |form| form.moves.iter().map(|(_, learnt)| cell(*learnt)).collect())
        .lists("tutor_moves", |form| cells(&form.tutor_moves))
        .lists("egg_moves", |form| cells(&form.egg_moves))
        .lists("egg_groups", |form| cells(&form.egg_groups))
        .column("hatch_steps", |form| form.hatch_steps)
        .lists("offspring", |form| form.offspring.iter().map(|&baby| base(data, baby)).collect())
        .lists("common_wild_items", |form| cells(&form.wild_item_common))
        .lists("uncommon_wild_items", |form| cells(&form.wild_item_uncommon))
        .lists("rare_wild_items", |form| cells(&form.wild_item_rare))
        .column("height", |form| form.height)
        .column("weight", |form| form.weight)
        .column("mega_stone", |form| optional(form.mega_stone))
        .column("mega_move", |form| optional(form.mega_move))
        .column("unmega_form", |form| form.unmega_form)
        .lists("evolves_into", |form| form.evolutions.iter().map(|way| base(data, way.species)).collect())
        .lists("evolution_methods", |form| form.evolutions.iter().map(|way| cell(way.method)).collect())
        .lists("evolution_numbers", |form| {
            parameters(form, &|given| if let Parameter::Number(n) = given { (*n).into() } else { 0 })
        })
        .lists("evolution_items", |form| {
            parameters(form, &|given| if let Parameter::Item(id) = given { cell(*id) } else { 0 })
        })
        .lists("evolution_moves", |form| {
            parameters(form, &|given| if let Parameter::Move(id) = given { cell(*id) } else { 0 })
        })
        .lists("evolution_types", |form| {
            parameters(form, &|given| if let Parameter::Type(id) = given { cell(*id) } else { 0 })
        })
        .lists("evolution_flags", |form| {
            let place = |given: &Parameter| flags.get_index_of(&map_flag(given)?);
            parameters(form, &|given| place(given).map_or(0, |at| at as Cell + 1))
        })
        .lists("evolution_species", |form| {
            parameters(form, &|given| if let Parameter::Species(id) = given { base(data, *id) } else { 0 })
        })
        .done()
}
