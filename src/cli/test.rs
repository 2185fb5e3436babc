//! `rulepack test`: runs a pack's own scenarios.

use std::io::{self, Write};
use std::path::PathBuf;

use rulepack::Pack;
use rulepack::lang::Mode;
use rulepack::pbs::{Diagnostic, Lang, text};
use rulepack::render::narrate;
use rulepack::scenario::{self, Scenario, Verdict};
use serde_json::json;

use super::common::{Failure, Format, Globals, Outcome, print_json, stdout, use_colour};
use super::render::{self, safe};

#[derive(clap::Args)]
pub struct Args {
    /// The pack whose `tests` folder holds the scenarios
    pack: PathBuf,
    /// Run only the scenarios whose file or title contains this, in any case
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Print every event of every scenario that runs
    #[arg(long)]
    log: bool,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<Outcome> {
    let (pack, lang) = (globals.load(&args.pack)?, globals.lang());
    let Some(rules) = &pack.rules else { return Ok(Outcome::Failed) };
    let (scenarios, mistakes) = chosen(&pack, args.only.as_deref().unwrap_or_default());
    if scenarios.is_empty() && mistakes.is_empty() {
        return Err(Failure(text!(
            "there is no scenario to run; put some in a .txt file in the pack's `tests` folder, or widen --only",
            "no hay ningún escenario que ejecutar; ponlos en un .txt de la carpeta `tests` del paquete o amplía --only"
        ))
        .into());
    }
    let results: Vec<_> =
        scenarios.iter().map(|scenario| (scenario, scenario.play(rules, Mode::Narrated))).collect();
    let passed = results.iter().filter(|(_, verdict)| verdict.failures.is_empty()).count();
    let failed = results.len() - passed + mistakes.len();
    if globals.format == Format::Json {
        let as_json = |found: &[Diagnostic]| {
            found
                .iter()
                .map(|report| render::diagnostic_json(report, pack.sources(), lang))
                .collect::<Vec<_>>()
        };
        let scenarios = results.iter().map(|(Scenario { title, span, .. }, Verdict { failures, .. })| {
            let (file, line) = (pack.sources().path(span.file), pack.sources().line(*span));
            json!({"title": title, "file": file, "line": line, "passed": failures.is_empty(), "diagnostics": as_json(failures)})
        });
        print_json(
            &json!({"passed": passed, "failed": failed, "scenarios": Vec::from_iter(scenarios), "diagnostics": as_json(&mistakes)}),
        )?;
    } else {
        let mut out = stdout();
        show(&mistakes, &pack, lang, &mut out)?;
        for (scenario, verdict) in
            results.iter().filter(|(_, verdict)| args.log || !verdict.failures.is_empty())
        {
            writeln!(out, "== {}", safe(&scenario.title))?;
            if args.log {
                log(verdict, lang, &mut out)?;
            }
            show(&verdict.failures, &pack, lang, &mut out)?;
        }
        writeln!(
            out,
            "{}",
            text!(
                "scenarios: {passed} passed, {failed} failed",
                "escenarios: {passed} superados, {failed} fallidos"
            )
            .get(lang)
        )?;
        out.flush()?;
    }
    Ok(Outcome::failed_if(failed > 0 || pack.has_errors()))
}

fn chosen(pack: &Pack, only: &str) -> (Vec<Scenario>, Vec<Diagnostic>) {
    let matches = |text: &str| text.to_lowercase().contains(&only.to_lowercase());
    let (mut scenarios, mut mistakes) = (Vec::new(), Vec::new());
    for &file in pack.stack.layers.last().map_or(&[][..], |own| &own.test_files) {
        let (read, wrong) = scenario::read(pack.sources(), file, &pack.data);
        let (whole_file, before) = (matches(pack.sources().path(file)), scenarios.len());
        scenarios.extend(read.into_iter().filter(|scenario| whole_file || matches(&scenario.title)));
        if whole_file || scenarios.len() > before {
            mistakes.extend(wrong);
        }
    }
    (scenarios, mistakes)
}

fn show(found: &[Diagnostic], pack: &Pack, lang: Lang, out: &mut impl Write) -> io::Result<()> {
    found.iter().try_for_each(|report| {
        writeln!(out, "{}\n", render::diagnostic(report, pack.sources(), lang, use_colour(&io::stdout())))
    })
}

fn log(verdict: &Verdict, lang: Lang, out: &mut impl Write) -> io::Result<()> {
    let Some(battle) = &verdict.battle else { return Ok(()) };
    for (round, events) in (0..).zip(&verdict.rounds) {
        writeln!(out, "{}", narrate::heading(round).get(lang))?;
        narrate::log(battle, events, lang).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}
