//! Species and their forms, which share one registry.
//!
//! - Species come first, in file order, then forms, each under the key `SPECIES_n`.
//! - A form starts as a copy of its species. Lists replace, and never merge.

use super::evolution::Link;
use super::stat::{EveryStat, NamedStats};
use super::*;
use crate::data::FORMS_TABLE;
use crate::schema::prelude::*;
use crate::{Provenance, checks};

const SPECIES_ONLY: [&str; 4] = ["Name", "GenderRatio", "GrowthRate", "Incense"];
const FORMS_ONLY: [&str; 5] = ["PokedexForm", "MegaStone", "MegaMove", "UnmegaForm", "MegaMessage"];
const WILD_ITEMS: [&str; 3] = ["WildItemCommon", "WildItemUncommon", "WildItemRare"];

record! {
    /// A species, or one of its forms.
    Species {
        name: String = "Name" as Str,
        form_name: Option<String> = "FormName" as Opt<Prose>,
        types: Vec<Id<Type>> = "Types" as Set<Ref<Type>>,
        base_stats: StatValues = "BaseStats" as EveryStat,
        gender_ratio: Option<Id<GenderRatio>> = "GenderRatio" as Opt<Ref<GenderRatio>>,
        growth_rate: Option<Id<GrowthRate>> = "GrowthRate" as Opt<Ref<GrowthRate>>,
        base_exp: u32 = "BaseExp" as Pos,
        /// What defeating it gives.
        evs: StatValues = "EVs" as NamedStats,
        catch_rate: u32 = "CatchRate" as Uint,
        happiness: u32 = "Happiness" as Uint,
        abilities: Vec<Id<Ability>> = "Abilities" as List<Ref<Ability>>,
        hidden_abilities: Vec<Id<Ability>> = "HiddenAbilities" as List<Ref<Ability>>,
        /// Levels and moves, in file order. Level 0 is on evolving, and a negative one is never by level.
        moves: Vec<(i32, Id<Move>)> = "Moves" as List<(LearnLevel, Ref<Move>)>,
        tutor_moves: Vec<Id<Move>> = "TutorMoves" as List<Ref<Move>>,
        egg_moves: Vec<Id<Move>> = "EggMoves" as List<Ref<Move>>,
        egg_groups: Vec<Id<EggGroup>> = "EggGroups" as List<Ref<EggGroup>>,
        hatch_steps: u32 = "HatchSteps" as Pos,
        incense: Option<Id<Item>> = "Incense" as Opt<Ref<Item>>,
        offspring: Vec<Id<Species>> = "Offspring" as List<Ref<Species>>,
        /// In tenths of a metre.
        height: u32 = "Height" as Tenths,
        /// In tenths of a kilogram.
        weight: u32 = "Weight" as Tenths,
        color: Option<Id<Color>> = "Color" as Opt<Ref<Color>>,
        shape: Option<Id<Shape>> = "Shape" as Opt<Ref<Shape>>,
        habitat: Option<Id<Habitat>> = "Habitat" as Opt<Ref<Habitat>>,
        category: String = "Category" as Str,
        pokedex: String = "Pokedex" as Prose,
        generation: i32 = "Generation" as Int,
        flags: Vec<String> = "Flags" as Flags,
        wild_item_common: Vec<Id<Item>> = "WildItemCommon" as List<Ref<Item>>,
        wild_item_uncommon: Vec<Id<Item>> = "WildItemUncommon" as List<Ref<Item>>,
        wild_item_rare: Vec<Id<Item>> = "WildItemRare" as List<Ref<Item>>,
        /// Also what `Evolution` lines give, and the placeholders for what only its forms evolve into.
        evolutions: Vec<Evolution> = "Evolutions" as List<Link>,
        pokedex_form: u32 = "PokedexForm" as Uint,
        mega_stone: Option<Id<Item>> = "MegaStone" as Opt<Ref<Item>>,
        mega_move: Option<Id<Move>> = "MegaMove" as Opt<Ref<Move>>,
        unmega_form: i32 = "UnmegaForm" as Int,
        mega_message: u32 = "MegaMessage" as Uint,
    }
    and {
        /// The species that this is a form of, or itself.
        base: Id<Species>,
        /// The form's number, which is 0 for a species.
        form: u32,
        /// The earlier stage, which is never a form, and how it evolves into this one.
        evolves_from: Option<Evolution>,
    }
}

impl Data {
    /// The given form of a species (or of a form's species), if the pack defines it. Form 0 is the species.
    pub fn form(&self, species: Id<Species>, form: u32) -> Option<Id<Species>> {
        let base = self.species[species].base;
        if form == 0 { Some(base) } else { self.species.find(&format!("{}_{form}", self.species.key(base))) }
    }
}

struct Tenths;

impl Codec for Tenths {
    type Out = u32;

    fn grammar() -> String {
        "decimal".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<u32> {
        let span = cells.rest.first().map_or(cells.whole.span, |cell| cell.span);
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

impl Species {
    /// Makes this a copy of the species that a form's header names.
    fn inherit(&mut self, section: &Section, cx: &mut Context) {
        let Some((base, form)) =
            read_cells::<(Ref<Species>, Pos)>("[SPECIES,form]", section.header, &section.header_cells(), cx)
        else {
            return;
        };
        *self = Self { form, pokedex_form: form, ..cx.data.species[base].clone() };
        self.origin.header = Some(section.header.span);
        self.origin.pass_on(Provenance::Inherited);
        self.unset("FormName");
    }

    /// Reads the old key that changes the second type alone.
    fn read_second_type(&mut self, section: &Section, cx: &mut Context) {
        let entry =
            section.get("Type2").filter(|entry| section.version < Version::V21 && !entry.value.is_empty());
        if let Some(entry) = entry
            && let Some(second) = read_value::<Ref<Type>>("Type2", entry.value, cx)
        {
            self.types.truncate(1);
            self.types.push(second);
            self.types.dedup();
            self.mark_written("Types", entry.value.span);
        }
    }

    /// Adds the evolutions that are written one to a line.
    fn read_evolution_lines(&mut self, section: &Section, cx: &mut Context) {
        for (index, entry) in section.all("Evolution").enumerate() {
            if index == 0 && section.get("Evolutions").is_none() {
                self.evolutions.clear();
                self.mark_written("Evolutions", entry.value.span);
            }
            self.evolutions.extend(read_value::<Link>("Evolution", entry.value, cx));
        }
    }
}

impl Behaviour for Species {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        if !cx.is_overlay {
            self.base = Id::from_index(cx.record as u16);
            if section.is_form {
                self.inherit(section, cx);
            }
        }
        if section.is_form && section.entries.iter().any(|entry| WILD_ITEMS.contains(&entry.key.text)) {
            for key in WILD_ITEMS {
                if self.written(key).is_none() {
                    self.unset(key);
                }
            }
        }
        let elsewhere: &[&str] = if section.is_form { &SPECIES_ONLY } else { &FORMS_ONLY };
        let is_apart = |entry: &Entry| {
            entry.key.text == "Evolution" || entry.key.text == "Type2" && section.version < Version::V21
        };
        let misplaced = |entry: &&Entry| elsewhere.contains(&entry.key.text);
        for entry in section.entries.iter().filter(misplaced) {
            checks::evolution::misplaced_key(entry, section.is_form, cx);
        }
        apply(self, section.entries.iter().filter(|entry| !misplaced(entry) && !is_apart(entry)), cx);
        self.read_evolution_lines(section, cx);
        self.read_second_type(section, cx);
    }

    fn listed_as(&self, table: &'static str, key: &str, data: &Data) -> Option<(&'static str, String)> {
        Some(match self.form {
            0 => (table, key.to_owned()),
            form => (FORMS_TABLE, format!("{},{form}", data.species.key(self.base))),
        })
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        fields.retain(|field| self.form > 0 || !FORMS_ONLY.contains(&field.key.as_str()));
        let span = self.evolves_from.as_ref().map(|link| link.span);
        fields.push(FieldView::derived("EvolvesFrom", Opt::<Link>::write(&self.evolves_from, data), span));
    }
}
