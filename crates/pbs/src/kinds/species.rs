//! Reads species and their forms, which share one registry.
//!
//! - A form starts as a copy of its species. Lists replace, and never merge.

use super::evolution::Link;
use super::prelude::*;
use super::stat::{EveryStat, NamedStats};
use crate::Provenance;
use crate::data::{FORMS_TABLE, Record};

const SPECIES_ONLY: [&str; 4] = ["Name", "GenderRatio", "GrowthRate", "Incense"];
const FORMS_ONLY: [&str; 5] = ["PokedexForm", "MegaStone", "MegaMove", "UnmegaForm", "MegaMessage"];
const WILD_ITEMS: [&str; 3] = ["WildItemCommon", "WildItemUncommon", "WildItemRare"];

keys!(Species {
    "Name" => name: Str,
    "FormName" => form_name: Opt<Prose>,
    "Types" => types: Set<Ref<Type>>,
    "BaseStats" => base_stats: EveryStat,
    "GenderRatio" => gender_ratio: Opt<Ref<GenderRatio>>,
    "GrowthRate" => growth_rate: Opt<Ref<GrowthRate>>,
    "BaseExp" => base_exp: Pos,
    "EVs" => evs: NamedStats,
    "CatchRate" => catch_rate: Uint,
    "Happiness" => happiness: Uint,
    "Abilities" => abilities: List<Ref<Ability>>,
    "HiddenAbilities" => hidden_abilities: List<Ref<Ability>>,
    "Moves" => moves: List<(LearnLevel, Ref<Move>)>,
    "TutorMoves" => tutor_moves: List<Ref<Move>>,
    "EggMoves" => egg_moves: List<Ref<Move>>,
    "EggGroups" => egg_groups: List<Ref<EggGroup>>,
    "HatchSteps" => hatch_steps: Pos,
    "Incense" => incense: Opt<Ref<Item>>,
    "Offspring" => offspring: List<Ref<Species>>,
    "Height" => height: Tenths,
    "Weight" => weight: Tenths,
    "Color" => color: Opt<Ref<Color>>,
    "Shape" => shape: Opt<Ref<Shape>>,
    "Habitat" => habitat: Opt<Ref<Habitat>>,
    "Category" => category: Str,
    "Pokedex" => pokedex: Prose,
    "Generation" => generation: Int,
    "Flags" => flags: Flags,
    "WildItemCommon" => wild_item_common: List<Ref<Item>>,
    "WildItemUncommon" => wild_item_uncommon: List<Ref<Item>>,
    "WildItemRare" => wild_item_rare: List<Ref<Item>>,
    "Evolutions" => evolutions: List<Link>,
    "PokedexForm" => pokedex_form: Uint,
    "MegaStone" => mega_stone: Opt<Ref<Item>>,
    "MegaMove" => mega_move: Opt<Ref<Move>>,
    "UnmegaForm" => unmega_form: Int,
    "MegaMessage" => mega_message: Uint,
});

impl Behaviour for Species {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if !cx.is_overlay {
            self.base = Id::from_index(cx.record as u16);
            if section.is_form {
                inherit(self, section, cx);
            }
        }
        if section.is_form {
            drop_inherited_wild_items(self, section);
        }

        let misplaced_keys: &[&str] = if section.is_form { &SPECIES_ONLY } else { &FORMS_ONLY };
        let mut ordinary = Vec::with_capacity(section.entries.len());
        for entry in &section.entries {
            let key = entry.key.text;
            let is_read_below = key == "Evolution" || key == "Type2" && section.version < Version::V21;
            if misplaced_keys.contains(&key) {
                checks::evolution::misplaced_key(entry, section.is_form, cx);
            } else if !is_read_below {
                ordinary.push(entry);
            }
        }
        apply(self, ordinary, cx);
        read_evolution_lines(self, section, cx);
        read_second_type(self, section, cx);
    }

    fn listed_as(&self, key: &str, data: &Data) -> Option<(&'static str, String)> {
        if self.form == 0 {
            return Some((Self::KIND.table, key.to_owned()));
        }
        Some((FORMS_TABLE, format!("{},{}", data.species.key(self.base), self.form)))
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        if self.form == 0 {
            fields.retain(|field| !FORMS_ONLY.contains(&field.key.as_str()));
        }
        let span = self.evolves_from.as_ref().map(|link| link.span);
        fields.push(FieldView::derived("EvolvesFrom", Opt::<Link>::write(&self.evolves_from, data), span));
    }
}

/// Makes a form a copy of the species that its header names.
fn inherit(record: &mut Species, section: &Section, cx: &mut Context) {
    let Some((base, form)) = read_header::<(Ref<Species>, Pos)>(labels::FORM_HEADER, section, cx) else {
        return;
    };
    *record = Species { form, pokedex_form: form, ..cx.data.species[base].clone() };
    record.origin.header = Some(section.header.span);
    record.origin.pass_on(Provenance::Inherited);
    record.unset("FormName");
}

/// A form that gives any wild item keeps none of its species' three.
fn drop_inherited_wild_items(form: &mut Species, section: &Section) {
    if !section.entries.iter().any(|entry| WILD_ITEMS.contains(&entry.key.text)) {
        return;
    }
    for key in WILD_ITEMS {
        if form.written(key).is_none() {
            form.unset(key);
        }
    }
}

/// Adds the evolutions that are written one to a line.
fn read_evolution_lines(species: &mut Species, section: &Section, cx: &mut Context) {
    // With no `Evolutions` line to do so, these lines replace what was inherited.
    if let Some(first) = section.all("Evolution").next()
        && section.get("Evolutions").is_none()
    {
        species.evolutions.clear();
        species.mark_written("Evolutions", first.value.span);
    }
    for entry in section.all("Evolution") {
        species.evolutions.extend(read_value::<Link>("Evolution", entry.value, cx));
    }
}

/// Reads the old key that changes the second type alone.
fn read_second_type(species: &mut Species, section: &Section, cx: &mut Context) {
    if section.version < Version::V21
        && let Some(entry) = section.get("Type2")
        && !entry.value.is_empty()
        && let Some(second) = read_value::<Ref<Type>>("Type2", entry.value, cx)
    {
        species.types.truncate(1);
        species.types.push(second);
        species.types.dedup();
        species.mark_written("Types", entry.value.span);
    }
}

/// A height or a weight: a decimal number that is kept in tenths.
struct Tenths;

impl Codec for Tenths {
    type Out = u32;

    fn grammar() -> String {
        "decimal".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<u32> {
        let span = cells.next_span();
        let number = Float::read(cells, cx)?;
        let tenths = (number * 10.0).round() as u32;
        // Version 21 rounds a small size up. A spoilt line has a decimal comma, which is reported as such.
        let is_zero = if cx.version < Version::V21 { tenths == 0 } else { number == 0.0 };
        if is_zero && !cells.spoilt {
            checks::limits::zero(cells.key, span, Version::V16, cx);
        }
        Some(tenths.max(1))
    }

    fn write(tenths: &u32, _: &Data) -> Value {
        (f64::from(*tenths) / 10.0).into()
    }
}

/// The level at which a move is learned.
struct LearnLevel;

impl Codec for LearnLevel {
    type Out = i32;

    fn grammar() -> String {
        "level".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<i32> {
        let span = cells.rest.first()?.span;
        let level = Int::read(cells, cx)?;
        checks::limits::learnset_level(level, span, cx);
        Some(level)
    }

    fn write(level: &i32, data: &Data) -> Value {
        Int::write(level, data)
    }
}
