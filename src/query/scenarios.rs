//! `test`: plays a pack's own scenarios.

use rulepack_base::{Diagnostic, Lang, text};
use rulepack_lang::Mode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, Findings, QueryError};
use crate::Pack;
use crate::render::narrate;
use crate::scenario::{self, Scenario, Verdict};

/// Which scenarios to play.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TestRequest {
    /// Only those whose file or title contains this, in any case.
    pub only: Option<String>,
    /// Whether to list every event of each scenario.
    pub log: bool,
}

/// How the scenarios went.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TestReport {
    /// How many passed.
    pub passed: usize,
    /// How many failed, plus one for each of `diagnostics`.
    pub failed: usize,
    /// Each scenario that could be read.
    pub scenarios: Vec<PlayedScenario>,
    /// Why the others could not be read.
    pub diagnostics: Findings,
}

/// How one scenario went.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlayedScenario {
    /// The rule that it states.
    pub title: String,
    /// Its file.
    pub file: String,
    /// The line of its header.
    pub line: u32,
    /// Whether all went as it says.
    pub passed: bool,
    /// Each check that did not hold, or what stopped the battle.
    pub diagnostics: Findings,
    /// With `log`, the events of the opening and of each round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<Vec<String>>>,
}

/// Plays the scenarios in the pack's own `tests` folder. It fails if there is none to play.
pub fn test(pack: &Pack, request: &TestRequest, context: &Context) -> Result<TestReport, QueryError> {
    let rules = pack.playable_rules()?;
    let sources = pack.sources();
    let lang = context.lang();
    let (chosen, mistakes) = read_chosen(pack, request.only.as_deref().unwrap_or_default());
    if chosen.is_empty() && mistakes.is_empty() {
        let reason = text!(
            "there is no scenario to run; put some in a .txt file in the pack's `tests` folder, or widen --only",
            "no hay ningún escenario que ejecutar; ponlos en un .txt de la carpeta `tests` del paquete o amplía --only"
        );
        return Err(QueryError::argument("only", reason));
    }

    let task = context.task(chosen.len() as u64);
    let mut scenarios = Vec::new();
    for scenario in chosen {
        let verdict = scenario.play(rules, Mode::Narrated);
        scenarios.push(PlayedScenario {
            title: scenario.title,
            file: sources.path(scenario.span.file).to_owned(),
            line: sources.line(scenario.span),
            passed: verdict.failures.is_empty(),
            log: request.log.then(|| log(&verdict, lang)),
            diagnostics: Findings::new(verdict.failures, sources, lang),
        });
        task.advance(1)?;
    }
    let passed = scenarios.iter().filter(|scenario| scenario.passed).count();
    let failed = scenarios.len() - passed + mistakes.len();
    Ok(TestReport { passed, failed, scenarios, diagnostics: Findings::new(mistakes, sources, lang) })
}

/// The scenarios that match `only`, and the mistakes in their files.
fn read_chosen(pack: &Pack, only: &str) -> (Vec<Scenario>, Vec<Diagnostic>) {
    let wanted = only.to_lowercase();
    let matches = |text: &str| text.to_lowercase().contains(&wanted);
    let mut chosen = Vec::new();
    let mut mistakes = Vec::new();
    let own_layer = pack.stack.layers.last();
    for &file in own_layer.iter().flat_map(|layer| &layer.test_files) {
        let (mut scenarios, unreadable) = scenario::read_in(pack, file);
        let takes_whole_file = matches(pack.sources().path(file));
        scenarios.retain(|scenario| takes_whole_file || matches(&scenario.title));
        if takes_whole_file || !scenarios.is_empty() {
            mistakes.extend(unreadable);
        }
        chosen.extend(scenarios);
    }
    (chosen, mistakes)
}

fn log(verdict: &Verdict, lang: Lang) -> Vec<Vec<String>> {
    let Some(battle) = &verdict.battle else { return Vec::new() };
    verdict.rounds.iter().map(|events| narrate::log(battle, events, lang)).collect()
}
