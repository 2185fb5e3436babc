//! `rulepack demo`: a tour of the built-in demo pack, through the code of the other commands.

use std::io::{self, Write};

use rulepack::check::{Options, check};
use rulepack::pbs::{Lang, PackSource, Text, text};
use rulepack::query::{self, BattleWatchRequest, Context};
use rulepack::rules::battle::Policy;
use rulepack::{Loader, Pack};

use super::common::{self, Globals, Outcome};

const PACK: &str = "demo";
/// A mod's `moves.txt`, for the check to find fault with.
const MISTAKES: &str = include_str!("mistakes.txt");
/// Two parents, a line each.
const PARENTS: &str = include_str!("parents.txt");

#[derive(clap::Args)]
pub struct Args {
    /// Decides who battles, and every roll
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (loader, lang, mut out) = (globals.loader(), globals.lang(), common::stdout());
    // A folder of the same name must not take its place.
    let source = rulepack::built_in().remove(PACK).unwrap_or_else(|| loader.locate(PACK));
    let pack = loader.load_source(&source)?;
    show_check(&pack, loader, &source, &mut out, lang)?;
    pack.playable_rules()?;
    show_battle(&pack, args.seed, &mut out, lang)?;

    let parents = [0, 1].map(|line| PARENTS.lines().nth(line).unwrap_or_default());
    let command = format!("breed odds {PACK} {}", parents.join(" "));
    heading(
        &mut out,
        3,
        &text!("An egg's exact odds", "Las probabilidades exactas de un huevo"),
        &command,
        lang,
    )?;
    let request = query::BreedOddsRequest::new(parents.map(Into::into));
    let odds = query::breed_odds(&pack, &request, &globals.context())?;
    write!(out, "{}", rulepack::render::breed_odds(&odds, lang))?;

    let title = text!("A troop and its counter", "Una tropa y su contra");
    heading(&mut out, 4, &title, &format!("troops table {PACK}"), lang)?;
    if let Some(sample) = query::troops_sample(&pack, &globals.context())? {
        write!(out, "{}", rulepack::render::troops_sample(&sample, lang))?;
    }
    let next = text!(
        "Next: `rulepack battle play demo`, `rulepack check YOUR-GAME` or `rulepack new my-pack`.",
        "Sigue con `rulepack battle play demo`, `rulepack check TU-JUEGO` o `rulepack new mi-paquete`."
    );
    writeln!(out, "\n{}", next.get(lang))?;
    out.flush()?;
    Ok(Outcome::failed_if(pack.has_errors()))
}

fn heading(out: &mut impl Write, number: u32, title: &Text, command: &str, lang: Lang) -> io::Result<()> {
    let gap = if number > 1 { "\n" } else { "" };
    writeln!(out, "{gap}== {number}. {}\n$ rulepack {command}\n", title.get(lang))
}

fn show_check(
    pack: &Pack,
    loader: Loader,
    source: &PackSource,
    out: &mut impl Write,
    lang: Lang,
) -> anyhow::Result<()> {
    heading(out, 1, &text!("A check", "Una revisión"), &format!("check {PACK}"), lang)?;
    let colour = common::use_colour(&io::stdout());
    let tell = |pack: &Pack, out: &mut dyn Write| {
        super::check::write_text(&check(pack, &Options::default()), pack, out, lang, colour)
    };
    tell(pack, out)?;
    let aside = text!(
        "With a mod that has two mistakes, one run finds both:",
        "Con un mod que tiene dos errores, una sola pasada encuentra ambos:"
    );
    writeln!(out, "\n{}\n", aside.get(lang))?;
    let faulty = PackSource::memory("mod", [("PBS/moves.txt", MISTAKES)]);
    Ok(tell(&loader.mods([faulty]).load_source(source)?, out)?)
}

fn show_battle(pack: &Pack, seed: u64, out: &mut impl Write, lang: Lang) -> anyhow::Result<()> {
    let command = format!("battle watch {PACK} --policy greedy --seed {seed}");
    heading(out, 2, &text!("A battle", "Un combate"), &command, lang)?;
    let mut request = BattleWatchRequest::default();
    request.seed = seed;
    request.policy = [Policy::Greedy; 2];
    let report = query::battle_watch(pack, &request, &Context::new(lang))?;
    Ok(out.write_all(rulepack::render::battle_watch_briefly(&report, lang).as_bytes())?)
}
