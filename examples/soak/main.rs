//! Plays random battles over all that a pack holds, and reports each fault and broken invariant.
//!
//! `cargo run --release --example soak -- PACK N [FIRST]` plays N battles, numbered from FIRST.
//! A battle depends on its number alone, and a run of one battle prints it.
//! With `--back-ends`, it compares the interpreter with machine code instead.

mod back_ends;
mod play;
mod teams;

use std::process::ExitCode;

use rulepack::Pack;
use rulepack::lang::Mode;
use rulepack::pbs::Lang;
use rulepack::rules::battle::Battle;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut args: Vec<String> = std::env::args().skip(1).collect();
    let compares_back_ends = args.pop_if(|last| last == "--back-ends").is_some();
    let [path, count, rest @ ..] = &args[..] else {
        return Err("usage: soak PACK N [FIRST] [--back-ends]".into());
    };
    let count: u64 = count.parse()?;
    let first: u64 = rest.first().map_or(Ok(0), |first| first.parse())?;
    let rules = Pack::load(path)?.rules.ok_or("the rules have errors; run `rulepack check` on the pack")?;
    if compares_back_ends {
        return Ok(status(back_ends::compare(&rules, first..first.saturating_add(count))?));
    }
    let mode = if count == 1 { Mode::Narrated } else { Mode::Quiet };
    let mut rounds = 0;
    let mut failures = 0;
    let mut uses: Vec<(&str, usize)> = rules.battle_options().map(|option| (option, 0)).collect();
    for number in (first..).take(count as usize) {
        let played = play::battle(&rules, number, mode, |battle, events| {
            if count == 1 && battle.rounds() == 0 {
                println!("{}", serde_json::json!(battle.setup()));
            }
            for (option, count) in &mut uses {
                *count += commands_with(battle, option);
            }
            events
                .iter()
                .filter_map(|event| battle.word(event, Lang::En))
                .for_each(|line| println!("{line}"));
        });
        match played {
            Ok(battle) => rounds += u64::from(battle.rounds()),
            Err(reason) => {
                failures += 1;
                println!("battle {number}: {reason}");
            }
        }
    }
    println!("{count} battles, {rounds} rounds, {failures} failures");
    for (option, count) in uses {
        println!("steps with the option {option}: {count}");
    }
    Ok(status(failures))
}

fn status(failures: u64) -> ExitCode {
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// How many of the latest commands have an option.
fn commands_with(battle: &Battle, option: &str) -> usize {
    let program = battle.rules().program();
    let Some(table) = program.table("Command") else { return 0 };
    let Some(field) = program.field(table, option) else { return 0 };
    program.rows(battle.state(), table).iter().filter(|&row| field.get(battle.state(), row) != 0).count()
}
