//! Reads attack and armour types, weapons, troops, buildings and factions.

use super::prelude::*;
use crate::values::is_decimal;

/// How many of the armour types that an attack type lacks are named.
const MISSING_SHOWN: usize = 8;

/// Armour points, which may be negative and may have decimals.
struct Points;

impl Codec for Points {
    type Out = f64;

    fn grammar() -> String {
        Float::grammar()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<f64> {
        if !cells.rest.first().is_some_and(|cell| cell.text.contains('.')) {
            return Int::read(cells, cx).map(f64::from);
        }
        let cell = take(cells, cx)?;
        let fits = |number: &f64| is_decimal(cell.text) && number.abs() <= f64::from(i32::MAX);
        let number = cell.text.parse().ok().filter(fits);
        if number.is_none() {
            reject(cell, &text!("a number such as 2 or -1.5", "un número como 2 o -1.5"), None, cells, cx);
        }
        number
    }

    fn write(points: &f64, _: &Data) -> Value {
        // Programs that were written for whole points still get those as whole numbers.
        if points.fract() == 0.0 { json!(*points as i64) } else { json!(points) }
    }
}

keys!(ArmorType {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Default" => default: Opt<Float>,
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
        for (id, armor) in armors.iter() {
            if let Some(percent) = armor.default {
                self.armor_defaults.insert(id, (percent, armor.place_of("Default")));
            }
        }
        let missing = armors.ids().filter(|&armor| self.percent(armor).is_none());
        let names: Vec<_> = missing.take(MISSING_SHOWN).map(|armor| armors.key(armor)).collect();
        if names.is_empty() {
            return;
        }
        let list = names.join(", ");
        let message = text!(
            "this attack type has no percent against {list}",
            "este tipo de ataque no tiene porcentaje contra {list}"
        );
        let help = text!(
            "add a line for each, or state a `Default` here or in that armour type",
            "añade una línea para cada uno o indica un `Default` aquí o en ese tipo de armadura"
        );
        cx.report(Diagnostic::warning("missing-cell", self.place_of("Default"), message).help(help));
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, data: &Data) {
        for (&armor, &(percent, span)) in &self.cells {
            fields.push(FieldView::written(data.armor_types.key(armor), json!(percent), span));
        }
    }
}

keys!(TroopWeapon {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Damage" => damage: Float,
    "MaxDamage" => max_damage: Opt<Float>,
    "BonusDamage" => bonus_damage: List<(Ref<ArmorType>, Float)>,
    "AttackRate" => attack_rate: Float,
    "Range" => range: Float,
    "AttackType" => attack_type: Opt<Ref<AttackType>>,
    "Reach" => reach: List<Word>,
    "Flags" => flags: Flags,
});

impl Behaviour for TroopWeapon {}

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
            "ArmorPoints" => exact_armor_points: Points,
            "MagicResistance" => magic_resistance: Float,
            "Reach" => reach: List<Word>,
            "Abilities" => abilities: List<Word>,
            "Flags" => flags: Flags,
            "MaxDamage" => max_damage: Opt<Float>,
            "BonusDamage" => bonus_damage: List<(Ref<ArmorType>, Float)>,
            "Weapons" => weapons: Set<Ref<TroopWeapon>>,
            "ArmorClasses" => armor_classes: Set<Ref<ArmorType>>,
            "ClassArmor" => class_armor: List<(Ref<ArmorType>, Points)>,
            "ArmorAgainst" => armor_against: List<(Ref<AttackType>, Points)>,
            $($own)*
        });

        impl Behaviour for $record {
            fn finish(&mut self, _cx: &mut Context) {
                self.armor_points = self.exact_armor_points as i32;
            }
        }
    };
}

combatant_keys!(Troop {
    "MoveSpeed" => move_speed: Float,
    "Flies" => flies: Bool,
    "Building" => building: Opt<Ref<Building>>,
});

combatant_keys!(Building {});

keys!(Faction {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Buildings" => buildings: Set<Ref<Building>>,
    "Troops" => troops: Set<Ref<Troop>>,
    "Flags" => flags: Flags,
});

impl Behaviour for Faction {}
