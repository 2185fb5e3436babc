//! Reads types, abilities and moves, with the targets and categories that moves name.

use super::prelude::*;
use crate::data::Record;

keys!(Type {
    "Name" => name: Str,
    "IconPosition" => icon_position: Uint,
    "IsSpecialType" => is_special_type: Bool,
    "IsPseudoType" => is_pseudo_type: Bool,
    "Weaknesses" => weaknesses: Set<Ref<Type>>,
    "Resistances" => resistances: Set<Ref<Type>>,
    "Immunities" => immunities: Set<Ref<Type>>,
    "Flags" => flags: Flags,
});

impl Behaviour for Type {
    fn finish(&mut self, cx: &mut Context) {
        checks::battle::type_lists(self, cx);
    }
}

keys!(Ability {
    "Name" => name: Str,
    "Description" => description: Prose,
    "Flags" => flags: Flags,
});

impl Behaviour for Ability {}

keys!(Target {
    "NumTargets" => num_targets: Uint,
    "TargetsFoe" => targets_foe: Bool,
    "TargetsAll" => targets_all: Bool,
    "AffectsFoeSide" => affects_foe_side: Bool,
    "LongRange" => long_range: Bool,
    "Flags" => flags: Flags,
});

impl Behaviour for Target {}

keys!(Category {
    "Damaging" => damaging: Bool,
});

impl Behaviour for Category {}

keys!(Move {
    "Name" => name: Str,
    "Type" => r#type: Opt<Ref<Type>>,
    "Category" => category: Opt<Ref<Category>>,
    "Power" => power: Uint,
    "Accuracy" => accuracy: Uint,
    "TotalPP" => total_pp: Uint,
    "Target" => target: Opt<Ref<Target>>,
    "Priority" => priority: Int,
    "FunctionCode" => function_code: FunctionCode,
    "Flags" => flags: Flags,
    "EffectChance" => effect_chance: Uint,
    "Description" => description: Prose,
    "Hidden" => hidden: Bool,
});

impl Behaviour for Move {
    fn finish(&mut self, cx: &mut Context) {
        checks::battle::power_and_category(self, cx);
        checks::battle::effect_chance(self, cx);
    }

    fn listed_as(&self, key: &str, _: &Data) -> Option<(&'static str, String)> {
        if self.hidden { None } else { Some((Self::KIND.table, key.to_owned())) }
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, _: &Data) {
        fields.retain(|field| field.key != "Hidden");
    }
}

/// The name of a move's effect.
struct FunctionCode;

impl Codec for FunctionCode {
    type Out = String;
    const MAY_BE_EMPTY: bool = true;

    fn grammar() -> String {
        "name".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = cells.next()?;
        cx.mentions.note(Role::Uses, "Code", cell.span);
        cx.mentions.offer(cell.text, "Code", cx.conventions.known("FunctionCodes", ""));
        Some(checks::names::function_code(cell, cx))
    }

    fn write(code: &String, data: &Data) -> Value {
        Str::write(code, data)
    }
}
