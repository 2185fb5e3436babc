//! `troops fight`: a skirmish, or the fewest troops that win one.

use rulepack::pbs::text;
use rulepack::rules::troops::{Army, BreakEven, Fight, SquadReport, TroopId, Troops};
use serde_json::{Value, json};

use super::words::BLANK;
use super::{Ground, Job, Words, grid};
use crate::cli::common::Failure;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// An army; give it twice. A troop with no number stands for 1
    #[arg(long, value_name = "ID:N[,ID:N...]", required = true)]
    army: Vec<String>,
    /// Find how many it takes to win; the first army is then one troop with no number
    #[arg(long)]
    break_even: bool,
    #[command(flatten)]
    ground: Ground,
}

pub fn run(args: &Args, job: &Job) -> anyhow::Result<()> {
    let (troops, words, options) = (job.troops, job.words, args.ground.options());
    let [first, second] = &args.army[..] else {
        return Err(Failure(text!(
            "a fight has two armies, not {}; give `--army` twice",
            "un combate tiene dos ejércitos, no {}; indica `--army` dos veces",
            args.army.len()
        ))
        .into());
    };
    let (own, enemy) = (troops.parse_army(first, 1)?, troops.parse_army(second, 1)?);
    if !args.break_even {
        let fight = troops.fight([&own, &enemy], &options)?;
        return job.answer(to_json(troops, &fight), &lines(words, [&own, &enemy], &fight));
    }
    let &[(troop, 1)] = own.squads() else {
        return Err(Failure(text!(
            "`--break-even` finds the number itself; make the first army one troop, as in `--army ID`",
            "`--break-even` busca la cantidad; pon una sola tropa como primer ejército, como en `--army ID`"
        ))
        .into());
    };
    let found = troops.break_even(troop, &enemy, &options)?;
    let (mut json, mut text) = (break_even_json(troops, troop, &found), vec![verdict(words, troop, &found)]);
    if let BreakEven::Takes(count, fight) = &found {
        json["fight"] = to_json(troops, fight);
        text.push(String::new());
        text.extend(lines(words, [&troops.army([(troop, *count)])?, &enemy], fight));
    }
    job.answer(json, &text)
}

/// A break-even in one line.
pub fn verdict(words: Words, troop: TroopId, found: &BreakEven) -> String {
    let name = words.troop(troop);
    words.say(match *found {
        BreakEven::Takes(count, _) => {
            text!(
                "It takes {count} × {name} to win.",
                "Para ganar hace falta un ejército de {count} × {name}."
            )
        }
        BreakEven::CannotHurt(target) => {
            text!("{name} cannot hurt {}.", "{name} no puede herir a {}.", words.troop(target))
        }
        BreakEven::MoreThan(count) => {
            text!("{name} does not win even with {count}.", "{name} no gana ni con {count}.")
        }
        _ => text!("{name} does not win.", "{name} no gana."),
    })
}

pub fn break_even_json(troops: &Troops, troop: TroopId, found: &BreakEven) -> Value {
    let mut json = json!({"troop": troops.key(troop), "break_even": null, "cost": null});
    match *found {
        BreakEven::Takes(count, _) => {
            json["break_even"] = count.into();
            json["cost"] = (u64::from(count) * u64::from(troops.record(troop).cost)).into();
        }
        BreakEven::CannotHurt(target) => json["cannot_hurt"] = troops.key(target).into(),
        BreakEven::MoreThan(count) => json["more_than"] = count.into(),
        _ => {}
    }
    json
}

fn to_json(troops: &Troops, fight: &Fight) -> Value {
    let squad = |squad: &SquadReport| {
        json!({
            "troop": troops.key(squad.troop),
            "count": squad.count,
            "survivors": squad.survivors,
            "hp": squad.hp,
            "damage": squad.damage,
            "extra_damage": squad.extra_damage,
            "damage_taken": squad.damage_taken,
            "kills": squad.kills,
            "effects": squad.effects,
        })
    };
    json!({
        "winner": fight.winner,
        "survivors": fight.survivors(),
        "best_counter": fight.best_counter.map(|best| best.map(|troop| troops.key(troop))),
        "ending": fight.ending,
        "ticks": fight.ticks,
        "seconds": fight.seconds,
        "armies": fight.squads.each_ref().map(|squads| Value::from_iter(squads.iter().map(squad))),
    })
}

/// How it ended, in one line.
pub fn outcome(words: Words, armies: [&Army; 2], fight: &Fight) -> String {
    let (time, why) = (words.seconds(fight.seconds), words.named("FightEnding", &fight.ending));
    words.say(match fight.winner {
        Some(side) => {
            let (army, left) = (words.army(armies[side]), fight.survivors()[side]);
            text!(
                "{army} win after {time}, with {left} left.",
                "Victoria de {army} en {time}; supervivientes: {left}."
            )
        }
        None => text!("A draw after {time}: {why}.", "Empate a los {time}: {why}."),
    })
}

fn lines(words: Words, armies: [&Army; 2], fight: &Fight) -> Vec<String> {
    let mut lines = vec![outcome(words, armies, fight)];
    for (side, squads) in fight.squads.iter().enumerate() {
        let (number, cost) = (side + 1, words.troops.cost(armies[side]));
        let mut title = words.say(text!("Army {number} (cost {cost})", "Ejército {number} (coste {cost})"));
        if fight.winner == Some(side) {
            title += &words.say(text!(", the winner", ", el ganador"));
        }
        let mut rows = vec![words.row([
            text!("Troop", "Tropa"),
            text!("Sent", "Enviadas"),
            text!("Left", "Quedan"),
            text!("HP left", "PV restantes"),
            text!("Kills", "Bajas causadas"),
            text!("Damage", "Daño"),
            text!("Extra by type", "Extra por tipo"),
        ])];
        let mut notes = Vec::new();
        for squad in squads {
            let (name, counts) =
                (words.troop(squad.troop), [squad.count, squad.survivors].map(|it| it.to_string()));
            let [hp, damage, extra] = [squad.hp, squad.damage, squad.extra_damage].map(|it| words.amount(it));
            if !squad.effects.is_empty() {
                let each = squad
                    .effects
                    .iter()
                    .map(|(id, count)| format!("{} ({count})", words.named("Condition", id)));
                let each = words.list(each);
                notes.push(
                    words.say(text!("  Active on {name}: {each}", "  Efectos activos en {name}: {each}")),
                );
            }
            rows.push([&[name][..], &counts, &[hp, squad.kills.to_string(), damage, extra]].concat());
        }
        let best = fight.best_counter[side].map_or(BLANK.into(), |troop| words.troop(troop));
        notes.push(words.say(text!("  Best counter: {best}", "  Mejor contra: {best}")));
        lines.extend([vec![String::new(), title], grid::lines(&rows), notes].concat());
    }
    lines
}
