//! `rulepack coverage`: the effects that a game uses and its rule set lacks, the most used first.

mod survey;

use std::io::Write;
use std::path::PathBuf;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::battle::Gap;

use self::survey::{Lack, Share, Survey, User};
use super::common::{Format, Globals, Outcome, print_json, stdout};
use super::render::safe;

/// How many gaps of each kind, and how many users of each sort, are shown without `--all`.
const GAPS_SHOWN: usize = 10;
const USERS_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, a game's folder or its PBS folder
    pack: PathBuf,
    /// List every gap and all who use it, not just the first few
    #[arg(long)]
    all: bool,
    /// Exit with status 1 if there is any gap
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let pack = globals.load(&args.pack)?;
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let survey = Survey::of(&pack, rules);
    if globals.format == Format::Text {
        let mut out = stdout();
        for line in lines(&survey, args.all, globals.lang()) {
            writeln!(out, "{}", safe(line.get(globals.lang())))?;
        }
        out.flush()?;
    } else {
        print_json(&survey)?;
    }
    Ok(Outcome::failed_if(pack.has_errors() || args.strict && !survey.gaps.is_empty()))
}

fn lines(survey: &Survey, all: bool, lang: Lang) -> Vec<Text> {
    let mut lines = Vec::new();
    for kind in survey.gaps.chunk_by(|a, b| a.gap.section() == b.gap.section()) {
        let count = kind.len();
        lines.push(match kind[0].gap {
            Gap::Code(_) => {
                text!("Function codes with no effect: {count}", "Códigos de función sin efecto: {count}")
            }
            Gap::Ability(_) => text!("Abilities with no effect: {count}", "Habilidades sin efecto: {count}"),
            _ => text!("Items with no effect: {count}", "Objetos sin efecto: {count}"),
        });
        let shown = if all { count } else { count.min(GAPS_SHOWN) };
        lines.extend(kind[..shown].iter().flat_map(|lack| entry(lack, all, lang)));
        if let more @ 1.. = count - shown {
            lines.push(text!("  and {more} more; --all lists them", "  y {more} más; --all los muestra"));
        }
        lines.push(Text::default());
    }
    let totals = &survey.totals;
    lines.push(text!("Covered by the rules:", "Cubierto por las reglas:"));
    for (Text { en, es }, &Share { covered, total }) in [
        (text!("moves", "movimientos"), &totals.moves),
        (text!("abilities", "habilidades"), &totals.abilities),
        (text!("items", "objetos"), &totals.items),
        (text!("trainers' teams", "equipos de entrenadores"), &totals.trainers),
    ] {
        // Rounded down, so that 100% means all.
        if let Some(percent) = (100 * covered).checked_div(total) {
            lines.push(text!(
                "  {percent:3}%  {covered} of {total} {en}",
                "  {percent:3}%  {covered} de {total} {es}"
            ));
        }
    }
    lines.push(if survey.gaps.is_empty() {
        text!("Nothing is missing.", "No falta nada.")
    } else {
        text!(
            "To close a gap, put its [header] in a file under rules/, with its effect or with `Inert = the reason`.",
            "Para cubrir un hueco, pon su [cabecera] en un archivo de rules/, con su efecto o con `Inert = el motivo`."
        )
    });
    lines
}

fn entry(lack: &Lack, all: bool, lang: Lang) -> Vec<Text> {
    let header = format!("  [{},{}]  {}:{}", lack.gap.section(), lack.gap.id(), lack.file, lack.line);
    let mut lines = vec![Text::new(&header, &header)];
    lines.extend(lack.similar.iter().map(|near| {
        text!(
            "      the rules have `{near}`; is it a misspelling?",
            "      las reglas tienen `{near}`; ¿es una errata?"
        )
    }));
    if lack.needs_data {
        lines.push(text!(
            "      the rules have this effect, but the game's files lack the data that its `On HasData` line asks for",
            "      las reglas tienen este efecto, pero a los archivos del juego les faltan los datos que pide su línea `On HasData`"
        ));
        lines.push(text!(
            "      add that data, or accept the effect as it is with `On HasData = stop` under this header",
            "      añade esos datos, o acepta el efecto tal cual con `On HasData = stop` bajo esta cabecera"
        ));
    }
    if let Some(first) = lack.moves.first().filter(|_| !lack.can_be_header) {
        let id = &first.id;
        lines.push(text!(
            "      a header cannot hold this code; write one for each of its moves, such as [Move,{id}]",
            "      una cabecera no admite este código; escribe una para cada movimiento, como [Move,{id}]"
        ));
    }
    let list = |label: Text, users: &[User]| {
        let shown = if all { users.len() } else { users.len().min(USERS_SHOWN) };
        let ids: Vec<_> = users[..shown].iter().map(|user| user.id.as_str()).collect();
        let start = format!("      {}: {}", label.get(lang), ids.join("; "));
        (shown > 0).then(|| match users.len() - shown {
            0 => Text::new(&start, &start),
            more => text!("{start} and {more} more", "{start} y {more} más"),
        })
    };
    lines.extend(list(text!("moves", "movimientos"), &lack.moves));
    lines.extend(list(text!("species", "especies"), &lack.species));
    lines.extend(list(text!("trainers", "entrenadores"), &lack.trainers));
    lines
}
