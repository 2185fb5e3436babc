//! The kinds for troop battles: attack and armour types, troops, buildings and factions.
//!
//! - An attack type has one key for each armour type, so that a later layer can change one cell.

use indexmap::IndexMap;

use crate::schema::prelude::*;

record! {
    /// A column of the attack table.
    ArmorType {
        name: String = "Name" as Str,
        description: String = "Description" as Prose,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for ArmorType {}

record! {
    /// A row of the attack table.
    AttackType {
        name: String = "Name" as Str,
        description: String = "Description" as Prose,
        /// The percent against armour types that have no cell.
        default: Option<f64> = "Default" as Opt<Float>,
        flags: Vec<String> = "Flags" as Flags,
    }
    and {
        /// The percent against each armour type that has a cell, and where it is written.
        cells: IndexMap<Id<ArmorType>, (f64, Span)>,
    }
}

impl AttackType {
    /// The percent against an armour type: its cell, or else the stated default.
    pub fn percent(&self, armor: Id<ArmorType>) -> Option<f64> {
        self.cells.get(&armor).map(|&(percent, _)| percent).or(self.default)
    }
}

impl Behaviour for AttackType {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        let is_cell = |entry: &&Entry| Self::position(entry.key.text).is_none();
        apply(self, section.entries.iter().filter(|entry| !is_cell(entry)), cx);
        for entry in section.entries.iter().filter(is_cell) {
            let armor = read_value::<Ref<ArmorType>>(entry.key.text, entry.key, cx);
            if let (Some(armor), Some(percent)) =
                (armor, read_value::<Float>(entry.key.text, entry.value, cx))
            {
                self.cells.insert(armor, (percent, entry.value.span));
            }
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let armors = &cx.data.armor_types;
        if self.default.is_some() || self.cells.len() == armors.len() {
            return;
        }
        let missing = armors.ids().filter(|armor| !self.cells.contains_key(armor));
        let list = missing.take(8).map(|armor| armors.key(armor)).collect::<Vec<_>>().join(", ");
        let message = text!(
            "this attack type has no percent against {list}",
            "este tipo de ataque no tiene porcentaje contra {list}"
        );
        let help = text!(
            "add a line for each, or state a `Default`",
            "añade una línea para cada uno o indica un `Default`"
        );
        cx.report(Diagnostic::warning("missing-cell", self.span_of("Default"), message).help(help));
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        let cell = |(&armor, &(percent, span))| {
            FieldView::written(data.armor_types.key(armor), json!(percent), span)
        };
        fields.extend(self.cells.iter().map(cell));
    }
}

/// Declares the keys that troops and buildings share. They come first, so that their places are the same in both.
macro_rules! combatant {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        record! {
            $(#[$doc])*
            $name {
                name: String = "Name" as Str,
                description: String = "Description" as Prose,
                hit_points: f64 = "HitPoints" as Float,
                damage: f64 = "Damage" as Float,
                /// Attacks in a second.
                attack_rate: f64 = "AttackRate" as Float,
                range: f64 = "Range" as Float,
                cost: u32 = "Cost" as Uint,
                attack_type: Option<Id<AttackType>> = "AttackType" as Opt<Ref<AttackType>>,
                armor_type: Option<Id<ArmorType>> = "ArmorType" as Opt<Ref<ArmorType>>,
                armor_points: i32 = "ArmorPoints" as Int,
                /// In percent.
                magic_resistance: f64 = "MagicResistance" as Float,
                /// What its attack can hit, in the rules' words.
                reach: Vec<String> = "Reach" as List<Word>,
                /// Its effects, which the rules define.
                abilities: Vec<String> = "Abilities" as List<Word>,
                flags: Vec<String> = "Flags" as Flags,
                $($own)*
            }
        }

        impl Behaviour for $name {}
    };
}

combatant! {
    /// A kind of troop.
    Troop {
        move_speed: f64 = "MoveSpeed" as Float,
        flies: bool = "Flies" as Bool,
        /// The building that makes it.
        building: Option<Id<Building>> = "Building" as Opt<Ref<Building>>,
    }
}

combatant! {
    /// A kind of building. One with an attack is a tower.
    Building {}
}

impl From<&Building> for Troop {
    /// The building as a fight sees it: a troop that stands still on the ground.
    fn from(building: &Building) -> Self {
        macro_rules! copy {
            ($($field:ident)*) => { Self { $($field: Clone::clone(&building.$field),)* ..Self::default() } };
        }
        copy!(name description hit_points damage attack_rate range cost attack_type armor_type armor_points
            magic_resistance reach abilities flags origin)
    }
}

record! {
    /// A side that a player can take.
    Faction {
        name: String = "Name" as Str,
        description: String = "Description" as Prose,
        buildings: Vec<Id<Building>> = "Buildings" as Set<Ref<Building>>,
        troops: Vec<Id<Troop>> = "Troops" as Set<Ref<Troop>>,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for Faction {}
