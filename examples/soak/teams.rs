//! Random setups, in which any form may have any move, ability and item.

use rulepack::lang::Prng;
use rulepack::rules::Rules;
use rulepack::rules::battle::{BattleKind, Creature, Setup, Team};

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
    Some(creature)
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
    setup.weather = sometimes(rules, dice, "Weather", 8);
    setup.terrain = sometimes(rules, dice, "Terrain", 8);
    setup.environment = sometimes(rules, dice, "Environment", 2);
    setup
}
