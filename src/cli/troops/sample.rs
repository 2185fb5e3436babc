//! One match-up in a few lines, for `rulepack demo`.

use rulepack::pbs::{Lang, text};
use rulepack::rules::Rules;
use rulepack::rules::troops::{Blow, Edge, FightOptions, TroopError, TroopId, Troops};

use super::{Words, fight, hit};

/// The first troop that is strong against another: their hits, a fight at equal cost, and the numbers that turn it.
pub fn sample(rules: &Rules, lang: Lang) -> Result<Vec<String>, TroopError> {
    let (troops, options) = (&Troops::new(rules)?, FightOptions::default());
    let words = Words { troops, lang };
    let Some([counter, prey]) = first_counter(troops)? else { return Ok(Vec::new()) };
    let mut lines = Vec::new();
    for blow in [Blow::Troops(counter, prey), Blow::Troops(prey, counter)] {
        lines.push(hit::summary(words, blow, troops.hit(blow)?.as_ref()));
    }
    let armies = troops.at_equal_cost([counter, prey])?;
    let [own, enemy] = armies.each_ref().map(|army| words.army(army));
    lines
        .push(words.say(text!("At equal cost, {own} meet {enemy}.", "A igual coste: {own} contra {enemy}.")));
    lines.push(fight::outcome(words, armies.each_ref(), &troops.fight(armies.each_ref(), &options)?));
    let verdict = fight::verdict(words, prey, &troops.break_even(prey, &armies[0], &options)?);
    lines.push(words.say(text!("And the other way round? {verdict}", "¿Y al revés? {verdict}")));
    Ok(lines)
}

fn first_counter(troops: &Troops) -> Result<Option<[TroopId; 2]>, TroopError> {
    for attacker in troops.ids() {
        for defender in troops.ids() {
            if troops.hit(Blow::Troops(attacker, defender))?.is_some_and(|hit| hit.edge == Edge::Strong) {
                return Ok(Some([attacker, defender]));
            }
        }
    }
    Ok(None)
}
