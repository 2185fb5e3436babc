//! Reads attack and armour types, troops, buildings and factions.

use super::prelude::*;

/// How many of the armour types that an attack type lacks are named.
const MISSING_SHOWN: usize = 8;

keys!(ArmorType {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Flags" => flags: Flags,
});

impl Behaviour for ArmorType {}

keys!(AttackType {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Default" => default: Opt<Float>,
    "Flags" => flags: Flags,
});

impl Behaviour for AttackType {
    fn read(&mut self, section: &Section, cx: &mut Context) {
        // Any other key is the ID of an armour type.
        let (own, cells): (Vec<_>, Vec<_>) =
            section.entries.iter().partition(|entry| Self::position(entry.key.text).is_some());
        apply(self, own, cx);
        for entry in cells {
            let armor = read_value::<Ref<ArmorType>>(entry.key.text, entry.key, cx);
            let percent = read_value::<Float>(entry.key.text, entry.value, cx);
            if let Some(armor) = armor
                && let Some(percent) = percent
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
        let names: Vec<_> = missing.take(MISSING_SHOWN).map(|armor| armors.key(armor)).collect();
        let list = names.join(", ");
        let message = text!(
            "this attack type has no percent against {list}",
            "este tipo de ataque no tiene porcentaje contra {list}"
        );
        let help = text!(
            "add a line for each, or state a `Default`",
            "añade una línea para cada uno o indica un `Default`"
        );
        cx.report(Diagnostic::warning("missing-cell", self.place_of("Default"), message).help(help));
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        for (&armor, &(percent, span)) in &self.cells {
            fields.push(FieldView::written(data.armor_types.key(armor), json!(percent), span));
        }
    }
}

/// Lists the keys that troops and buildings share, and then a kind's own.
///
/// The shared keys come first, so that a building's origin is still right when it is turned into a troop.
macro_rules! combatant_keys {
    ($record:ident { $($own:tt)* }) => {
        keys!($record {
            "Name" => name: Str,
            "Description" => description: Prose,
            "HitPoints" => hit_points: Float,
            "Damage" => damage: Float,
            "AttackRate" => attack_rate: Float,
            "Range" => range: Float,
            "Cost" => cost: Uint,
            "AttackType" => attack_type: Opt<Ref<AttackType>>,
            "ArmorType" => armor_type: Opt<Ref<ArmorType>>,
            "ArmorPoints" => armor_points: Int,
            "MagicResistance" => magic_resistance: Float,
            "Reach" => reach: List<Word>,
            "Abilities" => abilities: List<Word>,
            "Flags" => flags: Flags,
            $($own)*
        });
    };
}

combatant_keys!(Troop {
    "MoveSpeed" => move_speed: Float,
    "Flies" => flies: Bool,
    "Building" => building: Opt<Ref<Building>>,
});

impl Behaviour for Troop {}

combatant_keys!(Building {});

impl Behaviour for Building {}

keys!(Faction {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Buildings" => buildings: Set<Ref<Building>>,
    "Troops" => troops: Set<Ref<Troop>>,
    "Flags" => flags: Flags,
});

impl Behaviour for Faction {}
