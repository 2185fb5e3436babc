//! Types, abilities and moves, with the targets and categories that moves name.

use crate::checks;
use crate::schema::prelude::*;

record! {
    /// An elemental type. Its three lists name attacking types.
    Type {
        name: String = "Name" as Str,
        icon_position: u32 = "IconPosition" as Uint,
        is_special_type: bool = "IsSpecialType" as Bool,
        is_pseudo_type: bool = "IsPseudoType" as Bool,
        weaknesses: Vec<Id<Type>> = "Weaknesses" as Set<Ref<Type>>,
        resistances: Vec<Id<Type>> = "Resistances" as Set<Ref<Type>>,
        immunities: Vec<Id<Type>> = "Immunities" as Set<Ref<Type>>,
        flags: Vec<String> = "Flags" as Flags,
    }
}

/// Which of a defending type's lists an attacking type is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Matchup {
    /// None of them.
    Neutral,
    /// Its weaknesses.
    Weak,
    /// Its resistances.
    Resistant,
    /// Its immunities.
    Immune,
}

impl Type {
    /// How this type takes an attack. If several lists name the attacker, the first counts.
    pub fn matchup(&self, attacker: Id<Type>) -> Matchup {
        [
            (&self.weaknesses, Matchup::Weak),
            (&self.resistances, Matchup::Resistant),
            (&self.immunities, Matchup::Immune),
        ]
        .into_iter()
        .find_map(|(list, matchup)| list.contains(&attacker).then_some(matchup))
        .unwrap_or(Matchup::Neutral)
    }
}

impl Behaviour for Type {
    fn finish(&mut self, cx: &mut Context) {
        checks::battle::type_lists(self, cx);
    }
}

record! {
    /// An ability. What it does belongs to the rules.
    Ability {
        name: String = "Name" as Str,
        description: String = "Description" as Prose,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for Ability {}

record! {
    /// Whom a move can be aimed at.
    Target {
        /// 0, 1, or 2 for any number above one.
        num_targets: u32 = "NumTargets" as Uint,
        /// Whether it can be aimed at a foe.
        targets_foe: bool = "TargetsFoe" as Bool,
        /// Whether it counts as aimed at everyone.
        targets_all: bool = "TargetsAll" as Bool,
        /// Whether it acts on the foe's side of the field.
        affects_foe_side: bool = "AffectsFoeSide" as Bool,
        /// Whether it reaches battlers that are not adjacent.
        long_range: bool = "LongRange" as Bool,
        flags: Vec<String> = "Flags" as Flags,
    }
}

impl Behaviour for Target {}

record! {
    /// A category of move.
    Category {
        /// Whether its moves have power. A move without power takes the first category that does not.
        damaging: bool = "Damaging" as Bool,
    }
}

impl Behaviour for Category {}

record! {
    /// A move. What its function code does belongs to the rules.
    Move {
        name: String = "Name" as Str,
        r#type: Option<Id<Type>> = "Type" as Opt<Ref<Type>>,
        category: Option<Id<Category>> = "Category" as Opt<Ref<Category>>,
        power: u32 = "Power" as Uint,
        /// In percent. A move with 0 cannot miss.
        accuracy: u32 = "Accuracy" as Uint,
        total_pp: u32 = "TotalPP" as Uint,
        target: Option<Id<Target>> = "Target" as Opt<Ref<Target>>,
        priority: i32 = "Priority" as Int,
        /// Today's name for it, if the file has an old one.
        function_code: String = "FunctionCode" as FunctionCode,
        flags: Vec<String> = "Flags" as Flags,
        effect_chance: u32 = "EffectChance" as Uint,
        description: String = "Description" as Prose,
        /// A rule set's own move: not exported, and never to be picked at random.
        hidden: bool = "Hidden" as Bool,
    }
}

struct FunctionCode;

impl Codec for FunctionCode {
    type Out = String;
    const MAY_BE_EMPTY: bool = true;

    fn grammar() -> String {
        "name".into()
    }

    fn read(cells: &mut Cells, cx: &mut Context) -> Option<String> {
        let cell = cells.next()?;
        cx.mentions.note(crate::Role::Uses, "Code", cell.span);
        cx.mentions.offer(cell.text, "Code", cx.conventions.known("FunctionCodes", ""));
        Some(checks::names::function_code(cell, cx))
    }

    fn write(code: &String, data: &Data) -> Value {
        Str::write(code, data)
    }
}

impl Behaviour for Move {
    fn finish(&mut self, cx: &mut Context) {
        checks::battle::power_and_category(self, cx);
        checks::battle::effect_chance(self, cx);
    }

    fn listed_as(&self, table: &'static str, key: &str, _: &Data) -> Option<(&'static str, String)> {
        (!self.hidden).then(|| (table, key.to_owned()))
    }

    fn adjust_view(&self, fields: &mut Vec<FieldView>, _: &Data) {
        fields.retain(|field| field.key != "Hidden");
    }
}
