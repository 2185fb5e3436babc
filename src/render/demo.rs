//! The tour of `demo`, as text. Each part starts with the command that gives it.

use rulepack_base::{Lang, Text, text};

use super::{battle_watch_briefly, breed_odds, check, check_in_colour, troops_sample};
use crate::query::{DEMO_PACK, DemoReport};

/// The whole tour. `colour` adds the colours of a terminal.
pub fn demo(report: &DemoReport, lang: Lang, colour: bool) -> String {
    let heading = |number: u32, title: Text, command: String| {
        format!("== {number}. {}\n$ rulepack {command}\n", title.get(lang))
    };
    let write_check = if colour { check_in_colour } else { check };
    let aside = text!(
        "With a mod that has two mistakes, one run finds both:\n",
        "Con un mod que tiene dos errores, una sola pasada encuentra ambos:\n"
    );
    // Each part ends in a line break, so joining them leaves a blank line between two.
    let mut parts = vec![
        heading(1, text!("A check", "Una comprobación"), format!("check {DEMO_PACK}")),
        write_check(&report.check, lang),
        aside.say(lang),
        write_check(&report.check_with_mistakes, lang),
    ];
    let Some(played) = &report.played else { return parts.join("\n") };

    let watch = format!("battle watch {DEMO_PACK} --policy trainer --seed {}", played.battle.seed);
    parts.push(heading(2, text!("A battle", "Un combate"), watch));
    parts.push(battle_watch_briefly(&played.battle, lang));

    let odds = format!("breed odds {DEMO_PACK} {}", played.parents.join(" "));
    parts.push(heading(3, text!("An egg's exact odds", "Las probabilidades exactas de un huevo"), odds));
    parts.push(breed_odds(&played.eggs, lang));

    if let Some(matchup) = &played.troops {
        let table = format!("troops table {DEMO_PACK}");
        parts.push(heading(4, text!("A troop and its counter", "Una tropa y su contra"), table));
        parts.push(troops_sample(matchup, lang));
    }
    let next = text!(
        "Next: `rulepack battle play demo`, `rulepack check YOUR-GAME` or `rulepack new my-pack`.\n",
        "Sigue con `rulepack battle play demo`, `rulepack check TU-JUEGO` o `rulepack new mi-paquete`.\n"
    );
    parts.push(next.say(lang));
    parts.join("\n")
}
