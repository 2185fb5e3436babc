//! Random setups, in which any form may have any move, ability and item.

use rulepack::lang::{Prng, Ty};
use rulepack::rules::Rules;
use rulepack::rules::battle::{BattleKind, Creature, Setup, Team};

/// The largest number that an input gets.
const MAX_INPUT: usize = 12;

/// A number below `count`.
pub fn below(dice: &mut Prng, count: usize) -> usize {
    dice.pick(count.max(1) as u32) as usize
}

/// One of these, evenly.
pub fn any<T>(dice: &mut Prng, among: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all = Vec::from_iter(among);
    (!all.is_empty()).then(|| all.swap_remove(below(dice, all.len())))
}

/// An ID of this kind, one time in `rarity`.
fn sometimes(rules: &Rules, dice: &mut Prng, kind: &str, rarity: usize) -> Option<String> {
    let kind = rules.program().kind(kind).filter(|_| below(dice, rarity) == 0)?;
    any(dice, rules.program().ids(kind)).map(|(_, name)| name.into())
}

fn creature(rules: &Rules, dice: &mut Prng) -> Option<Creature> {
    let data = rules.data();
    let (_, form) = any(dice, data.species.iter())?;
    let top = data.limits.max_level as usize;
    let level = if below(dice, 4) == 0 { 1 + below(dice, top) } else { top.div_ceil(2) };
    let mut creature = Creature::new(data.species.key(form.base), level as u32);
    // Half keep the ability, the moves or the stone of their own, which changes of form depend on.
    match form.mega_stone.filter(|_| below(dice, 2) == 0) {
        Some(stone) => creature.item = Some(data.items.key(stone).into()),
        None => (creature.form, creature.item) = (form.form, sometimes(rules, dice, "Item", 1)),
    }
    creature.ability = sometimes(rules, dice, "Ability", 2).map(Some);
    for _ in 0..data.limits.max_moves * u32::from(below(dice, 8) > 0) {
        let (id, _) = any(dice, data.moves.iter().filter(|(_, known)| !known.hidden))?;
        if !creature.moves.iter().any(|known| known == data.moves.key(id)) {
            creature.moves.push(data.moves.key(id).into());
        }
    }
    if below(dice, 8) == 0 {
        creature.pp = vec![1; creature.moves.len()];
    }
    creature.nature = sometimes(rules, dice, "Nature", 1);
    creature.status = sometimes(rules, dice, "Status", 10);
    creature.traded = below(dice, 2) == 0;
    give_inputs(rules, dice, &mut creature);
    if has_several_options(rules) && below(dice, 3) == 0 {
        suit_to_an_item(rules, dice, &mut creature);
    }
    Some(creature)
}

/// An option often needs a battle rule or a rare item. With several of them, chance alone gives those too seldom.
fn has_several_options(rules: &Rules) -> bool {
    rules.battle_options().count() > 1
}

/// Gives a value to about half of the pack's inputs.
fn give_inputs(rules: &Rules, dice: &mut Prng, creature: &mut Creature) {
    for input in rules.member_inputs() {
        if below(dice, 2) == 0 {
            continue;
        }
        let value = match input.ty() {
            Ty::Id(kind) => any(dice, rules.program().ids(kind)).map(|(_, name)| name).into(),
            Ty::Bool => (below(dice, 2) == 0).into(),
            _ => below(dice, MAX_INPUT + 1).into(),
        };
        creature.inputs.insert(input.name.clone(), value);
    }
}

/// Gives it an item that has keys of a plugin. It takes the moves and the species that those keys name.
fn suit_to_an_item(rules: &Rules, dice: &mut Prng, creature: &mut Creature) {
    let data = rules.data();
    let with_keys = data.items.iter().filter(|(_, item)| !item.origin.extras.is_empty());
    let Some((id, item)) = any(dice, with_keys) else { return };
    creature.item = Some(data.items.key(id).into());
    for name in item.origin.extras.iter().flat_map(|extra| extra.value.split(',')).map(str::trim) {
        if let Some(named) = data.species.get(name) {
            let forms = data.species.values().filter(|form| form.base == named.base);
            creature.species = data.species.key(named.base).into();
            creature.form = any(dice, forms).map_or(0, |form| form.form);
        } else if let Some(first) = creature.moves.first_mut()
            && data.moves.get(name).is_some_and(|known| !known.hidden)
        {
            *first = name.into();
        }
    }
}

/// A battle of any size and kind.
pub fn setup(rules: &Rules, dice: &mut Prng) -> Setup {
    let (size, wild) = (1 + below(dice, 3), below(dice, 3) == 0);
    let [player, foe] = [false, wild].map(|wild| {
        let slots = if below(dice, 6) == 0 { 1 + below(dice, 3) } else { size };
        let members = slots + if wild { 0 } else { below(dice, 4) };
        let mut team = Team::new((0..members).filter_map(|_| creature(rules, dice)));
        team.slots = Some(slots);
        team
    });
    let mut setup = Setup::new(player, foe);
    setup.kind = if wild { BattleKind::Wild } else { BattleKind::Trainer };
    setup.rules.extend(sometimes(rules, dice, "BattleRule", 3));
    if has_several_options(rules) {
        for _ in 0..3 {
            let rule = sometimes(rules, dice, "BattleRule", 1);
            let new_rule = rule.filter(|rule| !setup.rules.contains(rule));
            setup.rules.extend(new_rule);
        }
    }
    setup.weather = sometimes(rules, dice, "Weather", 8);
    setup.terrain = sometimes(rules, dice, "Terrain", 8);
    setup.environment = sometimes(rules, dice, "Environment", 2);
    setup
}
