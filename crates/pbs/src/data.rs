//! Every registry of a loaded pack, and the one list of the kinds of record.
//!
//! - Kinds are read in the order listed. All IDs are declared first, so any record may name any other,
//!   but only records of earlier kinds may be looked into while reading.
//! - A new kind needs a struct in `records`, a line here, and its keys in `kinds`.

use serde::{Deserialize, Serialize};

use crate::records::*;
use crate::{Id, Registry};

/// Who defines the records of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Essentials reads the same file.
    Game,
    /// Essentials defines them in scripts, so a game may have more than its PBS files show.
    Scripted,
    /// Only packs do.
    Own,
}

/// The shape of a section's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Header {
    /// `[ID]`
    Id,
    /// `[12]`
    Number,
    /// `[ID]`, or `[ID,form]` in a file of forms.
    Species,
    /// `[ID]` or `[ID,number]`, and perhaps a third field.
    Variant,
    /// `[TYPE,name]` or `[TYPE,name,version]`
    Trainer,
    /// `[map]` or `[map,version]`
    Map,
    /// Anything, repeats included: records are numbered as they come.
    Counted,
}

/// A kind of record.
#[derive(Debug)]
pub(crate) struct Kind {
    /// The name of its record type, which is also its name in rule files.
    pub name: &'static str,
    /// The name of its table in an export, and of its field in [`Data`].
    pub table: &'static str,
    /// The base name of its files.
    pub file: &'static str,
    pub class: Class,
    pub header: Header,
    /// One record, in English.
    pub noun: &'static str,
    /// All the records, in Spanish, with the article.
    pub plural_es: &'static str,
}

impl Kind {
    /// Whether Essentials has such records, in its files or in its scripts. It has none of the troop kinds.
    pub fn is_in_essentials(&self) -> bool {
        // These three are lists inside the compiler of Essentials, which scripts do not register names with.
        self.class != Class::Own || self.is::<Category>() || self.is::<FieldUse>() || self.is::<BattleUse>()
    }

    /// Whether this is the kind of the records of type `T`.
    pub fn is<T: Record>(&self) -> bool {
        self.table == T::KIND.table
    }
}

/// A record type that has a registry in [`Data`].
pub(crate) trait Record: Default {
    const KIND: &'static Kind;
    fn registry(data: &Data) -> &Registry<Self>;
    fn registry_mut(data: &mut Data) -> &mut Registry<Self>;
}

/// Something that [`each_kind`] does for the kind whose records are of type `T`.
pub(crate) trait EachKind<T> {
    fn visit(&mut self);
}

macro_rules! kinds {
    ($($table:ident: $record:ident, $file:literal, $class:ident, $header:ident, $noun:literal, $es:literal;)*) => {
        /// All the records of a pack, with every layer applied and every name resolved.
        ///
        /// What could not be read is left out, so every [`Id`] in it is valid.
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Data {
            /// The level cap and the like.
            pub limits: Limits,
            $(#[doc = concat!("Each ", $noun, ".")] pub $table: Registry<$record>,)*
        }

        $(impl Record for $record {
            const KIND: &'static Kind = &Kind {
                name: stringify!($record),
                table: stringify!($table),
                file: $file,
                class: Class::$class,
                header: Header::$header,
                noun: $noun,
                plural_es: $es,
            };

            fn registry(data: &Data) -> &Registry<Self> {
                &data.$table
            }

            fn registry_mut(data: &mut Data) -> &mut Registry<Self> {
                &mut data.$table
            }
        })*

        pub(crate) const KINDS: &[&Kind] = &[$($record::KIND),*];

        /// Does `action` for each kind in turn.
        pub(crate) fn each_kind<A>(action: &mut A)
        where
            $(A: EachKind<$record>,)*
        {
            $(EachKind::<$record>::visit(action);)*
        }
    };
}

// A file name that starts with `/` matches no file: `battle_facility_lists.txt` names the files of these kinds.
kinds! {
    stats: Stat, "stats", Scripted, Id, "stat", "las características";
    natures: Nature, "natures", Scripted, Id, "nature", "las naturalezas";
    egg_groups: EggGroup, "egg_groups", Scripted, Id, "egg group", "los grupos huevo";
    growth_rates: GrowthRate, "growth_rates", Scripted, Id, "growth rate", "los ritmos de crecimiento";
    gender_ratios: GenderRatio, "gender_ratios", Scripted, Id, "gender ratio", "las proporciones de sexo";
    targets: Target, "move_targets", Scripted, Id, "move target", "los objetivos de movimiento";
    categories: Category, "move_categories", Own, Id, "move category", "las categorías de movimiento";
    evolution_methods: EvolutionMethod, "evolution_methods", Scripted, Id, "evolution method", "los métodos de evolución";
    encounter_types: EncounterType, "encounter_types", Scripted, Id, "encounter type", "los tipos de encuentro";
    colors: Color, "body_colors", Scripted, Id, "colour", "los colores";
    shapes: Shape, "body_shapes", Scripted, Id, "body shape", "las formas corporales";
    habitats: Habitat, "habitats", Scripted, Id, "habitat", "los hábitats";
    map_weathers: MapWeather, "map_weathers", Scripted, Id, "map weather", "los climas de mapa";
    environments: Environment, "environments", Scripted, Id, "environment", "los entornos";
    field_uses: FieldUse, "field_uses", Own, Id, "field use", "los usos fuera de combate";
    battle_uses: BattleUse, "battle_uses", Own, Id, "battle use", "los usos en combate";

    types: Type, "types", Game, Id, "type", "los tipos";
    abilities: Ability, "abilities", Game, Id, "ability", "las habilidades";
    moves: Move, "moves", Game, Id, "move", "los movimientos";
    items: Item, "items", Game, Id, "item", "los objetos";
    species: Species, "pokemon", Game, Species, "species", "las especies";
    trainer_types: TrainerType, "trainer_types", Game, Id, "trainer type", "los tipos de entrenador";
    trainers: Trainer, "trainers", Game, Trainer, "trainer", "los entrenadores";
    encounters: EncounterTable, "encounters", Game, Map, "encounter table", "las tablas de encuentros";
    berry_plants: BerryPlant, "berry_plants", Game, Id, "berry plant", "las plantas de baya";
    metrics: Metrics, "pokemon_metrics", Game, Variant, "set of sprite metrics", "las métricas";
    shadow_species: ShadowSpecies, "shadow_pokemon", Game, Variant, "shadow species", "las especies oscuras";
    regional_dexes: RegionalDex, "regional_dexes", Game, Number, "regional dex", "las Pokédex regionales";
    ribbons: Ribbon, "ribbons", Game, Id, "ribbon", "las cintas";
    town_maps: TownMap, "town_map", Game, Number, "region map", "los mapas de región";
    map_connections: MapConnection, "map_connections", Game, Counted, "map connection", "las conexiones";
    metadata: Metadata, "metadata", Game, Number, "metadata section", "los metadatos";
    map_metadata: MapMetadata, "map_metadata", Game, Number, "map", "los mapas";
    phone: PhoneMessages, "phone", Game, Trainer, "phone contact", "los contactos";
    dungeon_tilesets: DungeonTileset, "dungeon_tilesets", Game, Number, "dungeon tileset", "los tilesets de mazmorra";
    dungeon_parameters: Dungeon, "dungeon_parameters", Game, Variant, "dungeon", "las mazmorras";
    facility_lists: FacilityList, "battle_facility_lists", Game, Counted, "facility list", "las listas de instalación";
    facility_trainers: FacilityTrainer, "/facility_trainers", Game, Counted, "facility trainer", "los entrenadores de instalación";
    facility_members: FacilityMember, "/facility_members", Game, Counted, "facility team member", "los Pokémon de instalación";

    armor_types: ArmorType, "armor_types", Own, Id, "armour type", "los tipos de armadura";
    attack_types: AttackType, "attack_types", Own, Id, "attack type", "los tipos de ataque";
    troop_weapons: TroopWeapon, "troop_weapons", Own, Id, "weapon", "las armas";
    buildings: Building, "buildings", Own, Id, "building", "los edificios";
    troops: Troop, "troops", Own, Id, "troop", "las tropas";
    factions: Faction, "factions", Own, Id, "faction", "las facciones";
}

/// The base name of the files of forms, whose records join the species.
pub(crate) const FORMS_FILE: &str = "pokemon_forms";
/// The table that an export lists forms in.
pub(crate) const FORMS_TABLE: &str = "forms";
/// The base names of the files that hold no records, but say how records are read.
pub(crate) const CONVENTION_FILES: [&str; 4] = ["defaults", "limits", "known_names", "old_names"];
/// The base name of the files that say how a game's events, pictures and sounds name its records.
pub(crate) const WHOLE_GAME_FILE: &str = "whole_game";

impl Data {
    /// The given form of a species (or of a form's species), if the pack defines it. Form 0 is the species.
    pub fn form(&self, species: Id<Species>, form: u32) -> Option<Id<Species>> {
        let base = self.species[species].base;
        if form == 0 {
            return Some(base);
        }
        self.species.find(&format!("{}_{form}", self.species.key(base)))
    }
}

impl Item {
    /// Whether it has one of the flags that make a ball.
    pub fn is_ball(&self, data: &Data) -> bool {
        data.limits.ball_flags.iter().any(|flag| self.has_flag(flag))
    }
}
