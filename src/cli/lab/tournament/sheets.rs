//! A tournament's results for programs and spreadsheets. Keys and headings are the same in every language.

use rulepack::lab::{Change, Match, Tally};
use serde_json::{Value, json};

use super::results::Results;
use rulepack::render::csv::{self, Cell};

const TALLY: [&str; 5] = ["battles", "wins", "losses", "draws", "score"];
const CHANGE: [&str; 5] = ["score_before", "score_after", "better", "worse", "beyond_noise"];

pub fn json(results: &Results) -> Value {
    let Results { args, now, before, played, .. } = results;
    let compared = |mut value: Value, change: Option<Change>| {
        if let Some(change) = change {
            value["change"] = json!(change);
            value["change"]["p_value"] = change.p_value().into();
        }
        value
    };
    let team = |&team: &usize| {
        let (standing, contender) = (&played.standings[team], &now.teams[team]);
        let mut value =
            json!({"id": results.id(team), "name": contender.entrant.name, "level": contender.level});
        value["rating"] = json!(standing.rating);
        value["tally"] = json!(standing.tally);
        value["exact"] = results.is_exact(&[team]).into();
        value["gaps"] = json!(results.gaps(team));
        compared(value, standing.change)
    };
    let one_match = |Match { teams, seed, run, change, .. }: &Match| {
        let mut value = json!(run);
        value["teams"] = json!(teams.map(|team| results.id(team)));
        value["seed"] = json!(seed);
        value["exact"] = results.is_exact(teams).into();
        compared(value, *change)
    };
    let mut value = json!({
        "format": 1,
        "seed": args.machine.seed,
        "policy": args.policy,
        "battles": args.battles,
        "size": args.terms.size.unwrap_or(1),
        "level": args.terms.level,
        "teams": Value::from_iter(results.ranking.iter().map(team)),
        "matches": Value::from_iter(played.matches.iter().map(one_match)),
        "left_out": Value::from_iter(now.left_out.iter().map(|why| results.say(why))),
    });
    if let Some(before) = before {
        value["added"] = json!(now.beyond(before));
        value["removed"] = json!(before.beyond(now));
    }
    value
}

pub fn teams(results: &Results) -> String {
    let rows = (1..).zip(&results.ranking).map(|(rank, &team): (u32, _)| {
        let (standing, contender) = (&results.played.standings[team], &results.now.teams[team]);
        let missing: Vec<_> = results.gaps(team).into_iter().map(|gap| gap.id()).collect();
        let own = vec![
            Cell::number(rank),
            Cell::text(results.id(team)),
            Cell::text(&contender.entrant.name),
            Cell::number(format!("{:.1}", contender.level)),
            Cell::number(standing.rating.points),
            Cell::number(standing.rating.margin),
            Cell::text(missing.join(" ")),
        ];
        (own, standing.tally, standing.change)
    });
    sheet(results, &["rank", "id", "name", "level", "rating", "margin", "missing_effects"], rows)
}

pub fn matches(results: &Results) -> String {
    let rows = results.played.matches.iter().map(|Match { teams, seed, run, change, .. }| {
        let [a, b] = teams.map(|team| Cell::text(results.id(team)));
        (vec![a, b, Cell::number(seed), Cell::text(results.is_exact(teams).to_string())], run.tally, *change)
    });
    sheet(results, &["team", "opponent", "seed", "exact"], rows)
}

fn sheet(
    results: &Results,
    head: &[&str],
    rows: impl Iterator<Item = (Vec<Cell>, Tally, Option<Change>)>,
) -> String {
    let compared = if results.before.is_some() { &CHANGE[..] } else { &[] };
    let score = |tally: Tally| Cell::number(format!("{:.4}", tally.score()));
    let lines = rows.map(|(mut row, tally, change)| {
        row.extend([tally.battles, tally.wins[0], tally.wins[1], tally.draws].map(Cell::number));
        row.push(score(tally));
        if let Some(Change { before, after, better, worse, beyond_noise, .. }) = change {
            row.extend([score(before), score(after), Cell::number(better), Cell::number(worse)]);
            row.push(Cell::text(beyond_noise.to_string()));
        }
        row.resize(head.len() + TALLY.len() + compared.len(), Cell::default());
        row
    });
    let mut all = vec![[head, &TALLY, compared].concat().into_iter().map(Cell::text).collect()];
    all.extend(lines);
    csv::write_marked(&all, results.args.csv_style.style())
}
